#include "pt-undo.h"

enum { MAX_ENTRIES = 200, MAX_BYTES = 256 << 20 };

typedef struct {
  PtBookmark *bookmark;
  PtWork work;
} Entry;

static void free_entry(gpointer entry) {
  pt_bookmark_free(((Entry *)entry)->bookmark);
  g_free(entry);
}

static const PtData *data_of(const GList *link) {
  return ((const Entry *)link->data)->bookmark->history->experiment->data;
}

static gsize bytes_of(const GList *link) {
  const PtBookmark *bookmark = ((const Entry *)link->data)->bookmark;
  const PtData *data = data_of(link);
  gsize doubles =
      (bookmark->history->checkpoints->len + 1) * bookmark->state->length * PT_N_VECTORS +
      (gsize)5 * bookmark->history->curve->len;
  if (link->prev && data_of(link->prev) != data)
    doubles += (gsize)pt_data_n_rows(data) * (data->n_features + pt_table_width(data->table));
  return doubles * sizeof(double);
}

/* Only the latest entry keeps all its checkpoints, and the oldest go when memory runs short. */
static void push(GQueue *stack, PtBookmark *bookmark, const PtWork *work) {
  if (stack->head)
    pt_history_shrink(((Entry *)stack->head->data)->bookmark->history);
  g_queue_push_head(stack, g_memdup2(&(Entry){bookmark, *work}, sizeof(Entry)));
  guint kept = 1;
  gsize bytes = 0;
  for (const GList *link = stack->head->next;
       link && kept < MAX_ENTRIES && (bytes += bytes_of(link)) < MAX_BYTES; link = link->next)
    kept++;
  while (stack->length > kept)
    free_entry(g_queue_pop_tail(stack));
}

void pt_undo_remember(PtUndo *undo, PtBookmark *bookmark, const PtWork *work) {
  g_queue_clear_full(&undo->undone, free_entry);
  push(&undo->done, bookmark, work);
}

PtBookmark *pt_undo_swap(PtUndo *undo, bool back, PtBookmark *bookmark, PtWork *work) {
  g_autofree Entry *entry = g_queue_pop_head(back ? &undo->done : &undo->undone);
  push(back ? &undo->undone : &undo->done, bookmark, work);
  /* Within one piece of work the file stays, and may have been saved since. */
  if (entry->work.id == work->id)
    work->unsaved = work->by_hand = true;
  else
    *work = entry->work;
  return entry->bookmark;
}

void pt_undo_clear(PtUndo *undo) {
  g_queue_clear_full(&undo->done, free_entry);
  g_queue_clear_full(&undo->undone, free_entry);
}
