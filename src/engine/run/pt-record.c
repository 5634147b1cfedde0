#include "pt-record.h"

PtRecord *pt_record_next_row(PtTrainer *trainer) {
  g_autoptr(PtRecord) record = g_atomic_rc_box_new0(PtRecord);
  record->before = pt_trainer_dup_state(trainer);
  record->data_row = pt_trainer_next_row(trainer);
  if (pt_trainer_advance(trainer, 1, false, nullptr) == PT_STOP_DIVERGED)
    return nullptr;
  record->after = pt_trainer_dup_state(trainer);
  record->pass = pt_pass_copy_row(trainer->learner.pass, &trainer->network);
  record->rate = trainer->learner.update.rate;
  record->updated = trainer->progress.batch_rows == 0;
  memcpy(record->corrections, trainer->learner.update.corrections, sizeof record->corrections);
  if (record->updated && trainer->learner.update.descent == trainer->learner.descent_space)
    record->descent =
        g_memdup2(trainer->learner.descent_space, trainer->network.length * sizeof(double));
  return g_steal_pointer(&record);
}

PtRecord *pt_record_look_at_row(const PtTrainer *trainer, guint row) {
  PtRecord *record = g_atomic_rc_box_new0(PtRecord);
  record->before = pt_trainer_dup_state(trainer);
  record->before->progress.row = record->data_row = row;
  record->after = pt_state_ref(record->before);
  record->pass = pt_pass_new(&trainer->network, 1);
  pt_kernel()->load(record->pass, trainer->data, &row, 0, 1);
  pt_kernel()->forward(&trainer->network, record->pass, 1);
  pt_kernel()->compare(pt_network_output(&trainer->network), record->pass, 1);
  return record;
}

PtRecord *pt_record_ref(PtRecord *record) {
  return g_atomic_rc_box_acquire(record);
}

static void clear_record(gpointer pointer) {
  PtRecord *record = pointer;
  g_clear_pointer(&record->before, pt_state_unref);
  g_clear_pointer(&record->after, pt_state_unref);
  g_clear_pointer(&record->pass, pt_pass_free);
  g_free(record->descent);
}

void pt_record_unref(PtRecord *record) {
  g_atomic_rc_box_release_full(record, clear_record);
}

const double *pt_record_deltas(const PtRecord *record, guint layer) {
  bool perceptron = record->before->training.rule->is_perceptron;
  return perceptron ? record->pass->errors : record->pass->layers[layer].delta;
}

guint pt_phase_count(const PtNetwork *network, const PtTraining *training) {
  return 4 + network->n_layers * (training->rule->is_perceptron ? 1 : 2);
}

PtPhase pt_phase(const PtNetwork *network, const PtTraining *training, guint number) {
  guint count = pt_phase_count(network, training), layers = network->n_layers;
  if (number <= 1)
    return (PtPhase){.kind = PT_PHASE_INPUTS};
  if (number <= layers + 1)
    return (PtPhase){PT_PHASE_FORWARD, number - 2};
  if (number == layers + 2)
    return (PtPhase){PT_PHASE_ERROR, layers - 1};
  if (number < count - 1)
    return (PtPhase){PT_PHASE_BACKWARD, count - 2 - number};
  return (PtPhase){.kind = number < count ? PT_PHASE_CHANGES : PT_PHASE_UPDATE};
}

const char *pt_phase_label(PtPhaseKind kind) {
  static const char *const labels[] = {N_("inputs"),   N_("forward"), N_("error"),
                                       N_("backward"), N_("changes"), N_("update")};
  return _(labels[kind]);
}
