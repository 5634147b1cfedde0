#include "pt-paint-thread.h"

typedef struct {
  PtPicture *picture; /* NULL to end the thread */
  PtPictureFunc done;
  gpointer data;
  cairo_surface_t *image;
} Order;

static GThread *thread;
static GAsyncQueue *orders;

/* Not a texture, whose every pixel GTK 4.8 converts to floats and back in each frame. */
static GskRenderNode *take_image(const PtPicture *picture, cairo_surface_t *image) {
  GskRenderNode *node =
      gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, (float)picture->width, (float)picture->height));
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_scale(cr, 1.0 / picture->scale, 1.0 / picture->scale);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
  return node;
}

static gboolean deliver(gpointer data) {
  g_autofree Order *order = data;
  order->picture->node = take_image(order->picture, order->image);
  order->done(order->picture, order->data);
  return G_SOURCE_REMOVE;
}

static cairo_surface_t *paint(PtPicture *picture, PtCanvas *canvas) {
  gint64 start = g_get_monotonic_time();
  int width = picture->width * picture->scale, height = picture->height * picture->scale;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create(surface);
  PtColour paper = picture->palette.paper;
  cairo_set_source_rgb(cr, paper.red, paper.green, paper.blue);
  cairo_paint(cr);
  cairo_scale(cr, picture->zoom * picture->scale, picture->zoom * picture->scale);
  pt_canvas_move(canvas, cr, &picture->palette);
  picture->painter->paint(canvas, picture->area, picture->scene);
  cairo_destroy(cr);
  picture->took = g_get_monotonic_time() - start;
  return surface;
}

static void load_fonts(PtCanvas *canvas) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create(surface);
  pt_canvas_move(canvas, cr, pt_palettes.entries);
  pt_canvas_measure(canvas, "w₁", (PtFont){.bold = false});
  pt_canvas_measure(canvas, "w₁", (PtFont){.bold = true});
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

static gpointer work(gpointer) {
  PtCanvas canvas = {};
  load_fonts(&canvas);
  for (Order *order; (order = g_async_queue_pop(orders))->picture;) {
    order->image = paint(order->picture, &canvas);
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, deliver, order, nullptr);
  }
  pt_canvas_clear(&canvas);
  return nullptr;
}

/* As the program exits, pixman frees what a picture under way would still use. */
static void stop(void) {
  g_async_queue_push_front(orders, &(Order){});
  g_thread_join(thread);
}

void pt_paint_thread_start(void) {
  orders = g_async_queue_new();
  thread = g_thread_new("paint thread", work, nullptr);
  atexit(stop);
}

void pt_paint_thread_paint(const PtPicture *picture, PtPictureFunc done, gpointer data) {
  Order order = {.picture = g_memdup2(picture, sizeof *picture), .done = done, .data = data};
  g_async_queue_push(orders, g_memdup2(&order, sizeof order));
}

void pt_picture_free(PtPicture *picture) {
  pt_scene_free(picture->scene);
  gsk_render_node_unref(picture->node);
  g_free(picture);
}
