/* A COLR glyph is a graph of paints. It is walked once to measure it and once for each drawing.
 *
 * Nearly every outline is filled with one colour or gradient, and becomes one quad. So an outline is handed down as a
 * pending clip, and only where it meets a whole group of paints is that group drawn apart and cut to it. */
#include "assets/font/colr.h"

#include "assets/font/colr_table.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <brio/draw_outline.h>

#include <math.h>

enum { MAX_DEPTH = 64, MAX_PAINTS = 20000, MAX_GROUPS = 200 }; /* of one glyph, whose graph may have cycles */

/* Of one drawing. A group costs several passes over the canvas, and holds two copies of it while it is open. */
enum { MAX_TEXELS = 1 << 30, GROUP_PASSES = 4, MAX_GROUP_BYTES = 512 << 20 };

/* Quads wait in the list until the pixels are needed. While a glyph is measured there are no pixels. */
typedef struct surface {
    uint8_t *pixels;
    brio_draw_list list;
} surface;

typedef struct painter {
    brio_face_instance *instance;
    const brio_allocator *allocator;
    uint32_t id;
    const brio_glyph_canvas *canvas; /* NULL while measuring */
    brio_rect bounds;                /* in ems: of the outlines so far while measuring, and else the ink */
    int depth, paints, groups;
    int open_groups, most_open_groups;
    brio_vec2 view; /* in ems: the size of the canvas for which it is measured, if any */
    double covered; /* square ems of that, summed over the fills */
    brio_error *error;
    brio_colr_reader reader;
} painter;

typedef struct clip {
    uint32_t id;
    brio_transform transform;
} clip;

/* Transforms lead from the font's units, with y up, to ems, with y down. */
static brio_result walk(painter *job, surface *target, brio_place paint, brio_transform transform, const clip *within);

static brio_result fail(const painter *job) {
    return brio_face_fail_on_glyph(job->instance->face, job->id, FT_Err_Invalid_Table, job->error);
}

static brio_transform unit_transform(const painter *job) {
    double unit = 1.0 / job->instance->face->outlines->units_per_EM;
    return (brio_transform){unit, 0, 0, -unit, 0, 0};
}

static brio_transform to_texels(const painter *job, brio_transform transform) {
    const brio_glyph_canvas *canvas = job->canvas;
    brio_transform placing = {canvas->scale.x, 0, 0, canvas->scale.y, canvas->origin.x, canvas->origin.y};
    return brio_transform_multiply(&placing, &transform);
}

static void include(painter *job, brio_rect rect) {
    brio_rect old = job->bounds;
    if (!(rect.width > 0 && rect.height > 0)) return;
    if (old.width == 0) old = rect;
    double left = brio_min(old.x, rect.x), top = brio_min(old.y, rect.y);
    job->bounds = (brio_rect){left, top, brio_max(old.x + old.width, rect.x + rect.width) - left,
                              brio_max(old.y + old.height, rect.y + rect.height) - top};
}

/* Fills the clip, or without one all of the glyph. */
static brio_result fill(painter *job, surface *target, const clip *within, brio_color color) {
    brio_pen pen = brio_pen_make();
    pen.color = color;
    if (!within) {
        job->covered += job->view.x * job->view.y;
        if (!job->canvas) return BRIO_OK;
        pen.transform = to_texels(job, brio_transform_identity());
        brio_quad quad = brio_pen_quad(&pen, NULL, job->bounds);
        return brio_draw_list_add(&target->list, &quad, job->error);
    }
    brio_outline *outline;
    BRIO_TRY(brio_instance_load(job->instance, within->id, job->error));
    BRIO_TRY(brio_face_loaded_outline(job->instance->face, job->allocator, &outline, job->error));
    double units = job->instance->face->outlines->units_per_EM;
    brio_transform transform =
        brio_transform_multiply(&within->transform, &(brio_transform){units, 0, 0, -units, 0, 0});
    brio_result result = BRIO_OK;
    if (job->canvas) {
        pen.transform = to_texels(job, transform);
        pen.clipped = true;
        pen.clip = (brio_pixel_box){0, 0, (int16_t)job->canvas->width, (int16_t)job->canvas->height};
        result = brio_draw_fill(&target->list, &pen, outline, BRIO_FILL_NONZERO, job->error);
    } else {
        brio_rect box = brio_transform_bounds(&transform, brio_outline_bounds(outline));
        include(job, box);
        job->covered += brio_min(box.width, job->view.x) * brio_min(box.height, job->view.y);
    }
    brio_outline_release(outline);
    return result;
}

static brio_result fill_gradient(painter *job, surface *target, brio_place gradient, brio_transform transform,
                                 const clip *within) {
    brio_paint_desc paint;
    if (!brio_colr_gradient(&job->reader, gradient, &paint)) return BRIO_OK;
    size_t first = target->list.count;
    BRIO_TRY(fill(job, target, within, (brio_color){1, 1, 1, 1}));
    if (target->list.count == first) return BRIO_OK;
    transform = to_texels(job, transform);
    return brio_paint_quads(&target->list, first, target->list.count - first, &paint, &transform, job->error);
}

static brio_result flush(const painter *job, surface *target) {
    brio_face_tools *tools = job->instance->face->tools;
    if (target->list.count == 0) return BRIO_OK;
    if (!tools->raster)
        BRIO_TRY(brio_raster_create(&BRIO_RASTER_DESC(.allocator = tools->allocator), &tools->raster, job->error));
    brio_target_desc desc =
        BRIO_TARGET_DESC(.pixels = target->pixels, .width = job->canvas->width, .height = job->canvas->height,
                         .format = BRIO_PIXELS_PREMULTIPLIED, .keep = true);
    BRIO_TRY(brio_raster_draw(tools->raster, &target->list, &desc, job->error));
    brio_draw_list_clear(&target->list);
    return BRIO_OK;
}

static size_t texel_count(const painter *job) {
    return (size_t)job->canvas->width * (size_t)job->canvas->height;
}

static brio_result blend(const painter *job, const surface *source, surface *backdrop, brio_colr_mode mode) {
    brio_image *image;
    brio_image_desc desc =
        BRIO_IMAGE_DESC(.allocator = *job->allocator, .pixels = source->pixels, .width = job->canvas->width,
                        .height = job->canvas->height, .format = BRIO_PIXELS_PREMULTIPLIED);
    BRIO_TRY(brio_image_create(&desc, &image, job->error));
    brio_pen pen = brio_pen_make();
    /* Apart from multiply, the two count their modes in one order. */
    int after_screen = (int)mode - BRIO_COLR_PLUS - 1 - (mode > BRIO_COLR_MULTIPLY);
    pen.blend = mode == BRIO_COLR_MULTIPLY ? BRIO_BLEND_MULTIPLY : (brio_blend)(BRIO_BLEND_SCREEN + after_screen);
    brio_quad quad = brio_pen_quad(&pen, image, (brio_rect){0, 0, desc.width, desc.height});
    brio_result result = brio_draw_list_add(&backdrop->list, &quad, job->error);
    if (result == BRIO_OK) result = flush(job, backdrop);
    brio_image_destroy(image);
    return result;
}

static brio_result merge(const painter *job, surface *source, surface *backdrop, brio_colr_mode mode) {
    if (!job->canvas) return BRIO_OK;
    BRIO_TRY(flush(job, source));
    BRIO_TRY(flush(job, backdrop));
    if (mode > BRIO_COLR_PLUS) return blend(job, source, backdrop, mode);
    brio_colr_composite(mode, source->pixels, backdrop->pixels, texel_count(job));
    return BRIO_OK;
}

/* Draws a source and a backdrop apart, combines them, and lays that over the target. Without a clip the paint is a
 * composite, which names both. With one the paint is the source, and shows inside the clip. */
static brio_result draw_group(painter *job, surface *target, brio_place paint, brio_transform transform,
                              const clip *within) {
    brio_font_table *colr = &job->reader.colr;
    brio_colr_mode mode = within ? BRIO_COLR_IN : (brio_colr_mode)brio_table_number(colr, paint + 4, 1);
    if (++job->groups > MAX_GROUPS || mode >= BRIO_COLR_MODES) return fail(job);
    surface source = {.list.allocator = *job->allocator}, backdrop = source;
    if (job->canvas) {
        source.pixels = brio_allocate(job->allocator, texel_count(job), 8);
        if (!source.pixels) return BRIO_NO_MEMORY(job->error);
        backdrop.pixels = source.pixels + 4 * texel_count(job);
    }
    if (++job->open_groups > job->most_open_groups) job->most_open_groups = job->open_groups;
    brio_result result = within ? fill(job, &backdrop, within, (brio_color){1, 1, 1, 1})
                                : walk(job, &backdrop, brio_colr_child(colr, paint, 5), transform, NULL);
    if (result == BRIO_OK)
        result = walk(job, &source, within ? paint : brio_colr_child(colr, paint, 1), transform, NULL);
    if (result == BRIO_OK) result = merge(job, &source, &backdrop, mode);
    if (result == BRIO_OK) result = merge(job, &backdrop, target, BRIO_COLR_OVER);
    job->open_groups--;
    brio_draw_list_free(&source.list);
    brio_draw_list_free(&backdrop.list);
    brio_free(job->allocator, source.pixels);
    return result;
}

static brio_result draw_paint(painter *job, surface *target, brio_place paint, brio_transform transform,
                              const clip *within) {
    brio_font_table *colr = &job->reader.colr;
    brio_colr_format format = brio_colr_format_of(colr, paint);
    if (format >= BRIO_COLR_MATRIX && format < BRIO_COLR_COMPOSITE) {
        brio_transform inner = brio_colr_transform(colr, paint);
        return walk(job, target, brio_colr_child(colr, paint, 1), brio_transform_multiply(&transform, &inner), within);
    }
    if (format == BRIO_COLR_SOLID)
        return fill(job, target, within,
                    brio_colr_color(&job->reader, paint + 1, brio_table_fraction(colr, paint + 3)));
    if (format >= BRIO_COLR_LINEAR && format <= BRIO_COLR_SWEEP)
        return fill_gradient(job, target, paint, transform, within);
    if (within || format == BRIO_COLR_COMPOSITE) return draw_group(job, target, paint, transform, within);
    if (format == BRIO_COLR_OUTLINE) {
        clip outline = {brio_table_number(colr, paint + 4, 2), transform};
        return walk(job, target, brio_colr_child(colr, paint, 1), transform, &outline);
    }
    if (format == BRIO_COLR_GLYPH)
        return walk(job, target, brio_colr_root(colr, brio_table_number(colr, paint + 1, 2)), transform, NULL);
    if (format != BRIO_COLR_LAYERS) return fail(job);
    for (uint32_t i = 0, count = brio_table_number(colr, paint + 1, 1); i < count; i++)
        BRIO_TRY(walk(job, target, brio_colr_layer(colr, paint, i), transform, NULL));
    return BRIO_OK;
}

static brio_result walk(painter *job, surface *target, brio_place paint, brio_transform transform, const clip *within) {
    double size = fabs(transform.a) + fabs(transform.b) + fabs(transform.c) + fabs(transform.d);
    if (job->depth == MAX_DEPTH || ++job->paints > MAX_PAINTS || size + fabs(transform.tx) + fabs(transform.ty) > 1e6)
        return fail(job);
    job->depth++;
    brio_result result = draw_paint(job, target, paint, transform, within);
    job->depth--;
    return result;
}

/* job->paints stays 0 for a glyph that has no colours. */
static brio_result draw_glyph(painter *job, surface *target) {
    brio_font_table *colr = &job->reader.colr;
    brio_place root = brio_colr_root(colr, job->id), layer = 0;
    if (root) BRIO_TRY(walk(job, target, root, unit_transform(job), NULL));
    for (uint32_t count = root ? 0 : brio_colr_plain_layers(colr, job->id, &layer); count > 0; count--, layer += 4) {
        if (++job->paints > MAX_PAINTS) return fail(job);
        clip outline = {brio_table_number(colr, layer, 2), unit_transform(job)};
        BRIO_TRY(fill(job, target, &outline, brio_colr_color(&job->reader, layer + 2, 1)));
    }
    return colr->overrun || job->reader.cpal.overrun ? fail(job) : BRIO_OK;
}

static brio_font_table table_of(hb_blob_t *blob) {
    unsigned size;
    const char *bytes = hb_blob_get_data(blob, &size);
    return (brio_font_table){(const uint8_t *)bytes, size, false};
}

static painter *create_painter(brio_face_instance *instance, uint32_t id, brio_error *error) {
    const brio_allocator *allocator = &instance->face->tools->allocator;
    painter *job = brio_allocate(allocator, 1, sizeof *job);
    if (!job) return NULL;
    job->instance = instance;
    job->allocator = allocator;
    job->id = id;
    job->error = error;
    job->reader.colr = table_of(instance->face->colr);
    job->reader.cpal = table_of(instance->face->cpal);
    return job;
}

brio_result brio_colr_measure(brio_face_instance *instance, uint32_t id, brio_glyph_metrics *metrics,
                              brio_error *error) {
    painter *job = create_painter(instance, id, error);
    if (!job) return BRIO_NO_MEMORY(error);
    brio_result result = draw_glyph(job, &(surface){0});
    brio_rect ink = job->bounds, box;
    brio_transform to_ems = unit_transform(job);
    if (brio_colr_clip_box(&job->reader.colr, id, &box)) ink = brio_transform_bounds(&to_ems, box);
    if (job->paints > 0) {
        metrics->kind = job->reader.uses_text_color ? BRIO_GLYPH_MIXED : BRIO_GLYPH_COLOR;
        metrics->left = brio_face_units(ink.x * BRIO_FACE_EM);
        metrics->top = brio_face_units(ink.y * BRIO_FACE_EM);
        metrics->right = brio_face_units((ink.x + ink.width) * BRIO_FACE_EM);
        metrics->bottom = brio_face_units((ink.y + ink.height) * BRIO_FACE_EM);
    }
    brio_free(job->allocator, job);
    return result;
}

/* A clip box may cut through what is painted. */
static void clear_outside(const brio_glyph_canvas *canvas, brio_rect ink) {
    double left = canvas->origin.x + ink.x * canvas->scale.x, right = left + ink.width * canvas->scale.x;
    double top = canvas->origin.y + ink.y * canvas->scale.y, bottom = top + ink.height * canvas->scale.y;
    uint8_t *texel = canvas->coverage;
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++, texel += 4) {
            if (x + 1 <= left || x >= right || y + 1 <= top || y >= bottom)
                texel[0] = texel[1] = texel[2] = texel[3] = 0;
        }
    }
}

/* Walks the glyph without drawing it, unless the canvas is too small for any glyph to pass the limits. */
static brio_result check_work(brio_face_instance *instance, uint32_t id, const brio_glyph_canvas *canvas,
                              brio_error *error) {
    double texels = (double)canvas->width * canvas->height;
    if (texels * (MAX_PAINTS + MAX_GROUPS * (GROUP_PASSES + 1)) <= MAX_TEXELS) return BRIO_OK;
    painter *job = create_painter(instance, id, error);
    if (!job) return BRIO_NO_MEMORY(error);
    job->view = (brio_vec2){canvas->width / fabs(canvas->scale.x), canvas->height / fabs(canvas->scale.y)};
    brio_result result = draw_glyph(job, &(surface){0});
    double work = job->covered * fabs(canvas->scale.x * canvas->scale.y) + texels * GROUP_PASSES * job->groups;
    if (result == BRIO_OK && (work > MAX_TEXELS || texels * 8 * job->most_open_groups > MAX_GROUP_BYTES)) {
        result = BRIO_FAIL(error, BRIO_ERROR_LIMIT, "%s: its glyph %u has more layers than the limit for %dx%d pixels",
                           instance->face->name, (unsigned)id, (int)canvas->width, (int)canvas->height);
    }
    brio_free(job->allocator, job);
    return result;
}

brio_result brio_colr_paint(brio_face_instance *instance, uint32_t id, const brio_glyph_canvas *canvas,
                            brio_color text_color, brio_error *error) {
    const brio_glyph_metrics *metrics;
    BRIO_TRY(check_work(instance, id, canvas, error));
    BRIO_TRY(brio_instance_metrics(instance, id, &metrics, error));
    painter *job = create_painter(instance, id, error);
    if (!job) return BRIO_NO_MEMORY(error);
    job->canvas = canvas;
    job->bounds = brio_metrics_ink(metrics, BRIO_FACE_EM);
    job->reader.text_color = text_color;
    surface target = {canvas->coverage, {.allocator = *job->allocator}};
    brio_result result = draw_glyph(job, &target);
    if (result == BRIO_OK) result = flush(job, &target);
    clear_outside(canvas, job->bounds);
    brio_draw_list_free(&target.list);
    brio_free(job->allocator, job);
    return result;
}
