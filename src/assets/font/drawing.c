/* A face's glyphs as coverage, as outlines and in colour. */
#include "assets/font/bmfont.h"
#include "assets/font/colr.h"
#include "assets/font/face.h"
#include "base/error.h"
#include "base/memory.h"

#include FT_OUTLINE_H

static brio_result fill_outline(brio_face_instance *instance, uint32_t id, const brio_glyph_canvas *canvas,
                                brio_error *error) {
    const brio_font_face *face = instance->face;
    BRIO_TRY(brio_instance_load(instance, id, error));
    /* FreeType's own transform is in 16.16, which is too coarse for scaling down so far. Its y points up. */
    FT_Outline *outline = &face->outlines->glyph->outline;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        double x = canvas->origin.x + (double)point->x / BRIO_FACE_EM * canvas->scale.x;
        double y = canvas->height - canvas->origin.y + (double)point->y / BRIO_FACE_EM * canvas->scale.y;
        *point = (FT_Vector){brio_face_units(x * 64), brio_face_units(y * 64)};
    }
    FT_Bitmap bitmap = {.rows = (unsigned)canvas->height,
                        .width = (unsigned)canvas->width,
                        .pitch = canvas->width,
                        .buffer = canvas->coverage,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Error code = FT_Outline_Get_Bitmap(face->tools->freetype, outline, &bitmap);
    return code ? brio_face_fail_on_glyph(face, id, code, error) : BRIO_OK;
}

static brio_result draw_bitmap(const brio_font_face *face, uint32_t id, const brio_glyph_canvas *canvas, bool in_color,
                               brio_error *error) {
    brio_glyph_bitmap bitmap;
    if (face->bmfont) {
        bitmap = brio_bmfont_bitmap(face->bmfont, id);
    } else {
        FT_GlyphSlot slot = face->outlines->glyph;
        FT_Error code = FT_Load_Glyph(face->outlines, id, FT_LOAD_COLOR);
        if (!code && (slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA || !slot->bitmap.buffer || slot->bitmap.pitch < 0))
            code = FT_Err_Invalid_Glyph_Format;
        if (code) return brio_face_fail_on_glyph(face, id, code, error);
        bitmap = (brio_glyph_bitmap){.pixels = slot->bitmap.buffer,
                                     .width = (int32_t)slot->bitmap.width,
                                     .height = (int32_t)slot->bitmap.rows,
                                     .stride = slot->bitmap.pitch,
                                     .order = {2, 1, 0, 3},
                                     .corner = {slot->bitmap_left, -slot->bitmap_top},
                                     .pixel_size = face->outlines->size->metrics.y_ppem,
                                     .smooth = true};
    }
    brio_bitmap_draw(&bitmap, canvas, in_color);
    return BRIO_OK;
}

static brio_result draw_colr_alpha(brio_face_instance *instance, uint32_t id, const brio_glyph_canvas *canvas,
                                   brio_error *error) {
    const brio_allocator *allocator = &instance->face->tools->allocator;
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    brio_glyph_canvas colored = *canvas;
    colored.coverage = brio_allocate(allocator, count, 4);
    if (!colored.coverage) return BRIO_NO_MEMORY(error);
    brio_result result = brio_colr_paint(instance, id, &colored, (brio_color){1, 1, 1, 1}, error);
    for (size_t i = 0; i < count; i++) canvas->coverage[i] = colored.coverage[4 * i + 3];
    brio_free(allocator, colored.coverage);
    return result;
}

/* *plain tells whether the glyph is an outline and nothing more. */
static brio_result find_instance(brio_font_face *face, uint32_t id, const brio_font_style *style,
                                 brio_face_instance **out, bool *plain, brio_error *error) {
    const brio_glyph_metrics *metrics = NULL;
    BRIO_TRY(brio_face_instance_for(face, style, out, error));
    if (face->colr) BRIO_TRY(brio_instance_metrics(*out, id, &metrics, error));
    *plain = face->type == BRIO_FACE_OUTLINES && (!metrics || metrics->kind == BRIO_GLYPH_PLAIN);
    return BRIO_OK;
}

brio_result brio_face_rasterize(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error) {
    brio_font_face *face = user;
    if (face->type != BRIO_FACE_OUTLINES) return draw_bitmap(face, id, canvas, false, error);
    brio_face_instance *instance;
    bool plain;
    BRIO_TRY(find_instance(face, id, canvas->style, &instance, &plain, error));
    return plain ? fill_outline(instance, id, canvas, error) : draw_colr_alpha(instance, id, canvas, error);
}

brio_result brio_face_paint(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_color text_color,
                            brio_error *error) {
    brio_font_face *face = user;
    if (face->type != BRIO_FACE_OUTLINES) return draw_bitmap(face, id, canvas, true, error);
    brio_face_instance *instance;
    BRIO_TRY(brio_face_instance_for(face, canvas->style, &instance, error));
    return brio_colr_paint(instance, id, canvas, text_color, error);
}

/* It has room for all that the glyph can give. */
typedef struct outline_builder {
    uint8_t *verbs;
    brio_vec2 *points;
    size_t verb_count, point_count;
} outline_builder;

static int add_verb(outline_builder *builder, brio_verb verb, const FT_Vector *const *points, size_t count) {
    if (verb == BRIO_VERB_MOVE && builder->verb_count > 0) builder->verbs[builder->verb_count++] = BRIO_VERB_CLOSE;
    builder->verbs[builder->verb_count++] = (uint8_t)verb;
    for (size_t i = 0; i < count; i++) {
        builder->points[builder->point_count++] =
            (brio_vec2){(double)points[i]->x / BRIO_FACE_EM, -(double)points[i]->y / BRIO_FACE_EM};
    }
    return 0;
}

static int add_move(const FT_Vector *to, void *builder) {
    return add_verb(builder, BRIO_VERB_MOVE, &to, 1);
}

static int add_line(const FT_Vector *to, void *builder) {
    return add_verb(builder, BRIO_VERB_LINE, &to, 1);
}

static int add_quadratic(const FT_Vector *control, const FT_Vector *to, void *builder) {
    return add_verb(builder, BRIO_VERB_QUADRATIC, (const FT_Vector *[]){control, to}, 2);
}

static int add_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *builder) {
    return add_verb(builder, BRIO_VERB_CUBIC, (const FT_Vector *[]){first, second, to}, 3);
}

brio_result brio_face_loaded_outline(const brio_font_face *face, const brio_allocator *allocator, brio_outline **out,
                                     brio_error *error) {
    static const FT_Outline_Funcs functions = {add_move, add_line, add_quadratic, add_cubic, 0, 0};
    FT_GlyphSlot slot = face->outlines->glyph;
    /* A point gives at most one verb, and a contour a move, a last line and a close. A verb has at most three points.
     */
    size_t most = (size_t)slot->outline.n_points + 3 * (size_t)slot->outline.n_contours + 1;
    outline_builder builder = {.points = brio_allocate(allocator, most, 3 * sizeof(brio_vec2) + 1)};
    if (!builder.points) return BRIO_NO_MEMORY(error);
    builder.verbs = (uint8_t *)(builder.points + 3 * most);
    FT_Error code = FT_Outline_Decompose(&slot->outline, &functions, &builder);
    if (builder.verb_count > 0) builder.verbs[builder.verb_count++] = BRIO_VERB_CLOSE;
    brio_outline_data data = {builder.verbs, builder.verb_count, builder.points, builder.point_count};
    brio_result result = code ? brio_face_fail_on_glyph(face, slot->glyph_index, code, error)
                              : brio_outline_create(allocator, &data, out, error);
    brio_free(allocator, builder.points);
    return result;
}

brio_result brio_face_outline(void *user, uint32_t id, const brio_font_style *style, const brio_allocator *allocator,
                              brio_outline **out, brio_error *error) {
    *out = NULL;
    brio_face_instance *instance;
    bool plain;
    BRIO_TRY(find_instance(user, id, style, &instance, &plain, error));
    if (!plain) return BRIO_OK;
    BRIO_TRY(brio_instance_load(instance, id, error));
    return brio_face_loaded_outline(user, allocator, out, error);
}
