#include "pt-png.h"

#include <math.h>
#include <png.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void append(png_structp png, png_bytep bytes, size_t length) {
  g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)length);
}

static void flush(png_structp) {
}

/* Cairo keeps colours multiplied by their alpha, and PNG does not. */
static void divide_by_alpha(guchar *pixel, gsize width) {
  for (const guchar *end = pixel + 4 * width; pixel < end; pixel += 4)
    for (guint c = 0, alpha = pixel[3]; c < 3 && alpha > 0 && alpha < 255; c++)
      pixel[c] = (guchar)((pixel[c] * 255 + alpha / 2) / alpha);
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *image, guint dpi) {
  guint width = (guint)cairo_image_surface_get_width(image),
        height = (guint)cairo_image_surface_get_height(image);
  bool alpha = cairo_image_surface_get_format(image) == CAIRO_FORMAT_ARGB32;
  png_set_IHDR(png, info, width, height, 8, alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_uint_32 per_metre = (png_uint_32)lround(dpi / 0.0254);
  png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level(png, 1);
  png_write_info(png, info);
  png_set_bgr(png);
  if (!alpha)
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  guchar *row = cairo_image_surface_get_data(image);
  for (guint y = 0; y < height; y++, row += cairo_image_surface_get_stride(image)) {
    if (alpha)
      divide_by_alpha(row, width);
    png_write_row(png, row);
  }
  png_write_end(png, info);
}

cairo_status_t pt_png_append(GString *out, cairo_surface_t *image, guint dpi) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  volatile cairo_status_t status = CAIRO_STATUS_NO_MEMORY;
  cairo_surface_flush(image);
  if (info) {
    if (setjmp(png_jmpbuf(png)) == 0) {
      png_set_write_fn(png, out, append, flush);
      write_image(png, info, image, dpi);
      status = CAIRO_STATUS_SUCCESS;
    }
  }
  png_destroy_write_struct(&png, &info);
  return status;
}
