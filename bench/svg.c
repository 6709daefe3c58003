/* Reading each of the corpus's SVG files from memory and drawing it at 512x512, beside librsvg and resvg. Nothing is
 * kept from one time to the next. A figure is the geometric mean of the files' processor times. */
#include "contestant.h"

#include <brio/graphic_file.h>
#include <brio/raster.h>

#include <glob.h>
#include <librsvg/rsvg.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CORPUS "../shared/corpus/vector/svg"
enum { SIDE = 512, PASSES = 9 }; /* resvg.js has the same */

static const char *const lists[] = {[SVG_BY_BRIO] = WORK_FOLDER "/svg-brio.txt",
                                    [SVG_BY_LIBRSVG] = WORK_FOLDER "/svg-librsvg.txt",
                                    [SVG_BY_RESVG] = WORK_FOLDER "/svg-resvg.txt"};

/* Each side's picture has the file's proportions, and its longer side is SIDE. */
static brio_vec2 fitted(double width, double height) {
    const double scale = SIDE / fmax(width, height);
    return (brio_vec2){round(width * scale), round(height * scale)};
}

static void draw_with_brio(const char *bytes, size_t size, uint8_t *pixels) {
    brio_graphic *graphic;
    brio_world *world;
    brio_raster *raster;
    brio_draw_list list = {0};
    must(brio_graphic_read(&BRIO_GRAPHIC_FILE_DESC(.bytes = bytes, .size = size), &graphic, &failure));
    const brio_vec2 shown = fitted(graphic->size.x, graphic->size.y);
    must(brio_world_create(&BRIO_WORLD_DESC(), &world, &failure));
    must(brio_set(world, brio_world_scene(world),
                  BRIO_SETTINGS({"size", BRIO_VEC2(shown.x, shown.y)}, {"background", BRIO_COLOR(0, 0, 0, 0)}),
                  &failure));
    must(brio_spawn(world, "svg",
                    BRIO_SETTINGS({"file", BRIO_GRAPHIC(graphic)}, {"origin", BRIO_VEC2(0, 0)},
                                  {"width", BRIO_NUMBER(shown.x)}, {"height", BRIO_NUMBER(shown.y)}),
                    NULL, &failure));
    must(brio_world_draw(world, &BRIO_FRAME_DESC(.simd = chosen_simd), &list, &failure));
    must(brio_raster_create(&BRIO_RASTER_DESC(.simd = chosen_simd), &raster, &failure));
    must(brio_raster_draw(raster, &list,
                          &BRIO_TARGET_DESC(.pixels = pixels, .width = (int32_t)shown.x, .height = (int32_t)shown.y,
                                            .format = BRIO_PIXELS_PREMULTIPLIED),
                          &failure));
    brio_raster_destroy(raster);
    brio_draw_list_free(&list);
    brio_world_destroy(world);
    brio_graphic_destroy(graphic);
}

static void draw_with_librsvg(const char *bytes, size_t size, uint8_t *pixels) {
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)bytes, size, NULL);
    if (!handle) give_up("librsvg cannot read a file");
    brio_vec2 own;
    if (!rsvg_handle_get_intrinsic_size_in_pixels(handle, &own.x, &own.y)) {
        RsvgRectangle view = {0, 0, 1, 1};
        rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, NULL, &view);
        own = (brio_vec2){view.width, view.height};
    }
    const brio_vec2 shown = fitted(own.x, own.y);
    memset(pixels, 0, (size_t)(shown.x * shown.y) * 4);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, (int)shown.x, (int)shown.y, (int)shown.x * 4);
    cairo_t *cairo = cairo_create(surface);
    if (!rsvg_handle_render_document(handle, cairo, &(RsvgRectangle){0, 0, shown.x, shown.y}, NULL))
        give_up("librsvg cannot draw a file");
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_object_unref(handle);
}

/* Leaves each file's best time in the side's list. */
void draw_svg_files(int side) {
    setenv("NODE_PATH", WORK_FOLDER "/node_modules", true);
    setenv("RAYON_NUM_THREADS", "1", true); /* librsvg's filters */
    if (side == SVG_BY_RESVG) hand_over(COMMAND("node", "bench/resvg.js", CORPUS, lists[side]));
    glob_t corpus;
    if (glob(CORPUS "/*.svg", 0, NULL, &corpus) != 0) give_up("the corpus is not at " CORPUS);
    FILE *list = fopen(lists[side], "w");
    if (!list) give_up("cannot write %s", lists[side]);
    const brio_files disk = brio_files_folder(NULL);
    uint8_t *pixels = must_allocate((size_t)SIDE * SIDE * 4);
    double logarithms = 0;
    for (size_t i = 0; i < corpus.gl_pathc; i++) {
        char *bytes;
        size_t size;
        must(brio_files_read(&disk, corpus.gl_pathv[i], SIZE_MAX, NULL, &bytes, &size, &failure));
        double least = HUGE_VAL;
        for (int pass = 0; pass < PASSES; pass++) {
            const clock_t start = clock();
            (side == SVG_BY_BRIO ? draw_with_brio : draw_with_librsvg)(bytes, size, pixels);
            least = fmin(least, (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC);
        }
        fprintf(list, "%.6f %s\n", least, strrchr(corpus.gl_pathv[i], '/') + 1);
        logarithms += log(least) / (double)corpus.gl_pathc;
        free(bytes);
    }
    fclose(list);
    globfree(&corpus);
    free(pixels);
    answer_once(exp(logarithms));
}

void draw_worst_svg_file(int peer) {
    answer_worst_file(lists[SVG_BY_BRIO], lists[peer], false);
}

void draw_worst_svg_file_with_peer(int peer) {
    answer_worst_file(lists[SVG_BY_BRIO], lists[peer], true);
}
