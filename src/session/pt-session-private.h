#pragma once

#include "pt-worker.h"

void pt_session_send(PtSession *self, PtCommand command);
