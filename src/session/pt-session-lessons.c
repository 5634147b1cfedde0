/* Remedies and lessons, as the commands that a user would give. */
#include "pt-session-private.h"
#include "pt-session.h"

void pt_session_fix(PtSession *self, const PtRemedy *remedy) {
  if (pt_remedy_restarts(remedy)) {
    pt_session_redesign(self, pt_remedy_apply, g_memdup2(remedy, sizeof *remedy), g_free, 0);
    pt_session_set_running(self, true);
  } else {
    pt_session_seek(self, pt_diagnosis_best_step(pt_session_get_report(self)->snapshot));
  }
}

static void set_page(PtWorker *worker, const PtCommand *command) {
  worker->state.revision += worker->state.work.page != command->step;
  worker->state.work.page = (guint)command->step;
}

void pt_session_set_page(PtSession *self, guint page) {
  pt_session_send(self, (PtCommand){.carry_out = set_page, .step = page});
}

static bool take_scene(PtExperiment *experiment, gconstpointer scene, GError **) {
  PtExperiment *copy = pt_experiment_copy(scene), old = *experiment;
  *experiment = *copy;
  *copy = old;
  if (!experiment->title)
    experiment->title = g_steal_pointer(&copy->title);
  pt_experiment_unref(copy);
  return true;
}

void pt_session_set_scene(PtSession *self, const PtPage *page) {
  if (!page->scene)
    return;
  pt_session_set_running(self, false);
  pt_session_redesign(self, take_scene, pt_experiment_ref(page->scene),
                      (GDestroyNotify)pt_experiment_unref, 0);
}

static void bring_about(PtSession *self, const PtGoal *goal) {
  const PtSnapshot *snapshot = pt_session_get_report(self)->snapshot;
  PtStride stride = g_str_equal(goal->name, "phases") ? PT_STRIDE_PHASE
                    : g_str_equal(goal->name, "rows") ? PT_STRIDE_ROW
                                                      : PT_STRIDE_EPOCH;
  const PtFinding *finding =
      g_str_equal(goal->name, "finding") ? pt_choices_get(&pt_findings, (guint)goal->low) : nullptr;
  const PtRemedy *tried = &pt_session_get_diagnosis(self)->remedy;
  PtVariable variable;
  if (!pt_variable_find(&variable, goal->name, snapshot->network))
    return;
  if (variable.design)
    pt_session_change_design(self, variable.design, 0, goal->low, false);
  else if (variable.setting)
    pt_session_set_setting(self, variable.setting, goal->low);
  else if (variable.is_parameter)
    pt_session_set_weight(self, variable.parameter, goal->low, 0);
  else if (finding)
    pt_session_fix(self, tried->finding == finding ? tried : &(PtRemedy){.finding = finding});
  else if (g_str_equal(goal->name, "stopped"))
    pt_session_set_running(self, true);
  else if (stride != PT_STRIDE_EPOCH || g_str_equal(goal->name, "epochs"))
    for (int i = 0; i < CLAMP(goal->low, 0, 1000); i++)
      pt_session_step(self, stride, true);
}

void pt_session_solve(PtSession *self, const PtPage *page) {
  for (guint i = 0; i < page->solution->len; i++)
    bring_about(self, &g_array_index(page->solution, PtGoal, i));
}
