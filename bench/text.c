/* Text nodes in a world, and the same strings through Pango on Cairo. Both use DejaVu Sans without hinting. */
#include "contestant.h"
#include "frames.h"

#include <brio/font_file.h>
#include <brio/raster.h>
#include <brio/world.h>

#include <pango/pangocairo.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 20, PAGE_CHARACTERS = 10000, LABELS = 500, LABEL_BYTES = 32 };
#define PANGO_TOLERANCE 16 /* it puts glyphs on whole pixels */

/* One wrapped text, or many labels. */
typedef struct job {
    int count; /* of texts */
    double size;
    char *page; /* NULL for labels */
    bool changes, zooms;
    int frame;
    uint8_t *pixels;
} job;

/* Words of one to nine letters in sentences, with the letters about as frequent as in English. */
static char *write_page(int characters) {
    static const char letters[] =
        "eeeeeeeeeeeetttttttttaaaaaaaaooooooooiiiiiiinnnnnnnssssssrrrrrrhhhhhllllddddcccuuummm"
        "ffppggwwyybvkxjqz";
    char *page = must_allocate((size_t)characters + 1);
    for (int at = 0, word = 0; at < characters; word++) {
        int length = 1 + (int)(brio_hash(1, (uint64_t)word) % 9);
        for (int i = 0; i < length && at < characters; i++, at++) {
            char letter = letters[brio_hash(2, (uint64_t)at) % (sizeof letters - 1)];
            page[at] = i == 0 && word % 12 == 0 ? (char)(letter - 'a' + 'A') : letter;
        }
        if (at < characters && word % 12 == 11) page[at++] = '.';
        if (at < characters) page[at++] = ' ';
    }
    page[characters] = '\0';
    return page;
}

static job make_job(int variant) {
    const int amount = variant & TEXT_TENFOLD ? 10 : 1;
    job made = {.count = variant & TEXT_LABELS ? LABELS * amount : 1,
                .size = variant & TEXT_TITLE   ? 96
                        : variant & TEXT_SMALL ? 5
                                               : 16,
                .changes = !(variant & (TEXT_STILL | TEXT_ZOOMING)),
                .zooms = variant & TEXT_ZOOMING,
                .pixels = must_allocate(FRAME_BYTES)};
    if (!(variant & TEXT_LABELS)) made.page = write_page(variant & TEXT_TITLE ? 60 : PAGE_CHARACTERS * amount);
    return made;
}

static const char *string_of(const job *work, int index, char label[LABEL_BYTES]) {
    const int frame = work->changes ? work->frame : 0;
    if (work->page) work->page[1] = (char)('a' + frame % 26);
    (void)snprintf(label, LABEL_BYTES, "Score %d", (index * 7919 + frame * 31) % 100000);
    return work->page ? work->page : label;
}

static brio_vec2 place_of(const job *work, int index) {
    if (work->page) return (brio_vec2){MARGIN, MARGIN};
    return (brio_vec2){(double)(brio_hash(3, (uint64_t)index) % (FRAME_WIDTH - 120)),
                       (double)(brio_hash(4, (uint64_t)index) % (FRAME_HEIGHT - MARGIN))};
}

typedef struct stage {
    job work;
    brio_font *font;
    brio_world *world;
    brio_entity *texts;
    brio_raster *raster;
    brio_draw_list list;
} stage;

static void open_stage(stage *out, int variant) {
    *out = (stage){make_job(variant)};
    const job *work = &out->work;
    must(brio_font_load(NULL, NULL, &out->font, &failure));
    must(brio_world_create(&BRIO_WORLD_DESC(.font = out->font), &out->world, &failure));
    must(brio_raster_create(&BRIO_RASTER_DESC(.simd = chosen_simd), &out->raster, &failure));
    must(brio_set(out->world, brio_world_scene(out->world),
                  BRIO_SETTINGS({"size", BRIO_VEC2(FRAME_WIDTH, FRAME_HEIGHT)}, {"background", BRIO_STRING("black")}),
                  &failure));
    /* It swings about the constant size, at a pace that never gives the same size twice. */
    const brio_key keys[] = {{0, BRIO_NUMBER(work->size * 0.9)}, {BRIO_PI, BRIO_NUMBER(work->size * 1.1)}};
    brio_signal *zoom;
    must(brio_signal_create_keys(&BRIO_KEYS_DESC(.keys = keys, .count = 2, .yoyo = true, .loops = BRIO_FOREVER), &zoom,
                                 &failure));
    out->texts = must_allocate((size_t)work->count * sizeof *out->texts);
    for (int i = 0; i < work->count; i++) {
        char label[LABEL_BYTES];
        const brio_vec2 place = place_of(work, i);
        const brio_setting settings[] = {
            {"text", BRIO_STRING(string_of(work, i, label))},
            {"x", BRIO_NUMBER(place.x)},
            {"y", BRIO_NUMBER(place.y)},
            {"origin", BRIO_VEC2(0, 0)},
            {"size", work->zooms ? (brio_value)BRIO_SIGNAL(zoom) : (brio_value)BRIO_NUMBER(work->size)},
            {"max_width", BRIO_NUMBER(FRAME_WIDTH - 2 * MARGIN)}};
        must(brio_spawn(out->world, "text", settings, work->page ? 6 : 5, &out->texts[i], &failure));
    }
    brio_signal_release(zoom);
}

static void fill_list(stage *on) {
    for (int i = 0; on->work.changes && i < on->work.count; i++) {
        char label[LABEL_BYTES];
        must(brio_set(on->world, on->texts[i], BRIO_SETTINGS({"text", BRIO_STRING(string_of(&on->work, i, label))}),
                      &failure));
    }
    brio_draw_list_clear(&on->list);
    must(brio_world_draw(on->world, &BRIO_FRAME_DESC(.time = on->work.frame * FRAME_SECONDS), &on->list, &failure));
}

static void draw_stage(void *context) {
    stage *on = context;
    on->work.frame++;
    fill_list(on);
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = on->work.pixels, .width = FRAME_WIDTH,
                                                     .height = FRAME_HEIGHT, .format = BRIO_PIXELS_PREMULTIPLIED);
    must(brio_raster_draw(on->raster, &on->list, &target, &failure));
}

static void close_stage(stage *on) {
    brio_draw_list_free(&on->list);
    brio_raster_destroy(on->raster);
    brio_world_destroy(on->world);
    brio_font_destroy(on->font);
    free(on->texts);
    free(on->work.page);
    free(on->work.pixels);
}

void draw_text(int variant) {
    stage on;
    open_stage(&on, variant);
    time_steps(draw_stage, &on);
    close_stage(&on);
}

typedef struct peer {
    job work;
    cairo_t *cairo;
    PangoLayout **layouts;
} peer;

static void draw_peer(void *context) {
    peer *on = context;
    on->work.frame++;
    cairo_set_source_rgb(on->cairo, 0, 0, 0);
    cairo_paint(on->cairo);
    cairo_set_source_rgb(on->cairo, 1, 1, 1);
    for (int i = 0; i < on->work.count; i++) {
        char label[LABEL_BYTES];
        const brio_vec2 place = place_of(&on->work, i);
        pango_layout_set_text(on->layouts[i], string_of(&on->work, i, label), -1);
        cairo_move_to(on->cairo, place.x, place.y);
        pango_cairo_show_layout(on->cairo, on->layouts[i]);
    }
    cairo_surface_flush(cairo_get_target(on->cairo));
}

static PangoContext *open_context(cairo_t *cairo, double size) {
    PangoContext *context = pango_cairo_create_context(cairo);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_context_set_font_description(context, font);
    pango_font_description_free(font);
    return context;
}

void draw_text_with_pango(int variant) {
    peer on = {make_job(variant)};
    cairo_surface_t *surface = cairo_image_surface_create_for_data(on.work.pixels, CAIRO_FORMAT_ARGB32, FRAME_WIDTH,
                                                                   FRAME_HEIGHT, FRAME_WIDTH * 4);
    on.cairo = cairo_create(surface);
    PangoContext *context = open_context(on.cairo, on.work.size);
    on.layouts = must_allocate((size_t)on.work.count * sizeof(PangoLayout *));
    for (int i = 0; i < on.work.count; i++) {
        on.layouts[i] = pango_layout_new(context);
        if (on.work.page) pango_layout_set_width(on.layouts[i], (FRAME_WIDTH - 2 * MARGIN) * PANGO_SCALE);
    }
    draw_peer(&on);
    stage own;
    open_stage(&own, variant);
    own.work.frame = on.work.frame;
    fill_list(&own);
    compare_with_brio(&own.list, on.work.pixels, PANGO_TOLERANCE);
    close_stage(&own);

    time_steps(draw_peer, &on);
    for (int i = 0; i < on.work.count; i++) g_object_unref(on.layouts[i]);
    g_object_unref(context);
    cairo_destroy(on.cairo);
    cairo_surface_destroy(surface);
    free(on.layouts);
    free(on.work.page);
    free(on.work.pixels);
}
