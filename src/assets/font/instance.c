/* A face in one style: its variation, its synthetic bold and slant, and the measurements of its glyphs. HarfBuzz gets
 * those from here too, so that it shapes every type of face alike and loads no glyph twice. */
#include "assets/font/bmfont.h"
#include "assets/font/colr.h"
#include "assets/font/face.h"
#include "base/error.h"
#include "base/number.h"

#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include <string.h>

#define BOLD_STEM 0.05 /* ems that a weight of 700 adds */
#define ITALIC_DEGREES (-12.0)
#define ITALIC_SHEAR 0x366A /* their tangent, in 16.16 */

static double axis_value(const brio_font_face *face, const FT_Var_Axis *axis, const brio_font_style *style) {
    for (size_t i = style->axis_count; i-- > 0;) {
        if (hb_tag_from_string(style->axes[i].tag, 4) == axis->tag) return (double)style->axes[i].value;
    }
    if (axis->tag == HB_TAG('w', 'g', 'h', 't') && face->traits.min_weight < face->traits.max_weight)
        return style->weight != 0 ? (double)style->weight : 400;
    if (style->italic && axis->tag == HB_TAG('i', 't', 'a', 'l')) return 1;
    if (style->italic && axis->tag == HB_TAG('s', 'l', 'n', 't')) return ITALIC_DEGREES;
    return (double)axis->def / 65536;
}

static size_t axis_count(const brio_font_face *face) {
    size_t count = face->variations ? face->variations->num_axis : 0;
    return count < BRIO_FACE_AXES ? count : BRIO_FACE_AXES;
}

/* As in CSS, only a face of 500 or less is made bolder. It grows from there without a step, so that it can be tweened.
 */
static brio_face_form form_of(const brio_font_face *face, const brio_font_style *style) {
    static const brio_font_style regular = {0};
    if (!style) style = &regular;
    brio_face_form form = {0};
    bool has_italic = face->traits.italic;
    for (size_t i = 0; i < axis_count(face); i++) {
        const FT_Var_Axis *axis = &face->variations->axis[i];
        double value = brio_clamp(axis_value(face, axis, style) * 65536, (double)axis->minimum, (double)axis->maximum);
        form.coordinates[i] = brio_face_units(value);
        has_italic |= axis->tag == HB_TAG('i', 't', 'a', 'l') || axis->tag == HB_TAG('s', 'l', 'n', 't');
    }
    if (face->type != BRIO_FACE_OUTLINES || face->traits.color) return form;
    double beyond = face->traits.max_weight > 500 ? 0 : brio_clamp((double)style->weight - 500, 0, 500) / 200;
    form.boldness = brio_face_units(brio_min(beyond, (1 + beyond) / 2) * BOLD_STEM * BRIO_FACE_EM);
    form.slanted = style->italic && !has_italic;
    return form;
}

static brio_result renew(brio_face_instance *instance, brio_font_face *face, const brio_face_form *form,
                         brio_error *error) {
    hb_font_t *shaper = hb_font_create(face->tables);
    if (shaper == hb_font_get_empty()) return BRIO_NO_MEMORY(error);
    hb_font_destroy(instance->shaper);
    *instance = (brio_face_instance){face, *form, 0, shaper, instance->glyphs};
    if (instance->glyphs.count > 0)
        memset(instance->glyphs.entries, 0, instance->glyphs.capacity * sizeof(brio_glyph_metrics));
    instance->glyphs.count = 0;
    hb_font_set_funcs(shaper, face->tools->shaper_functions, instance, NULL);
    hb_font_set_scale(shaper, (int)face->em, (int)face->em);
    float design[BRIO_FACE_AXES];
    for (size_t i = 0; i < axis_count(face); i++) design[i] = (float)form->coordinates[i] / 65536;
    if (face->variations) hb_font_set_var_coords_design(shaper, design, (unsigned)axis_count(face));
    return BRIO_OK;
}

brio_result brio_face_instance_for(brio_font_face *face, const brio_font_style *style, brio_face_instance **out,
                                   brio_error *error) {
    brio_face_form form = form_of(face, style);
    brio_face_instance *oldest = face->instances, *found = NULL;
    for (brio_face_instance *each = face->instances; !found && each < face->instances + BRIO_FACE_INSTANCES; each++) {
        if (each->shaper && memcmp(&each->form, &form, sizeof form) == 0) found = each;
        if (each->last_use < oldest->last_use) oldest = each;
    }
    if (!found) BRIO_TRY(renew(found = oldest, face, &form, error));
    found->last_use = ++face->uses;
    *out = found;
    return BRIO_OK;
}

static FT_Error vary(brio_face_instance *instance) {
    brio_font_face *face = instance->face;
    /* No form is slanted twice, so that marks FreeType's coordinates as known. */
    brio_face_form wanted = instance->form;
    wanted.boldness = 0;
    wanted.slanted = 2;
    if (!face->variations || memcmp(&face->varied, &wanted, sizeof wanted) == 0) return 0;
    face->varied.slanted = 0;
    FT_Error code = FT_Set_Var_Design_Coordinates(face->outlines, (FT_UInt)axis_count(face), wanted.coordinates);
    if (!code) face->varied = wanted;
    return code;
}

static bool keeps_advance(const brio_font_face *face, FT_Pos advance) {
    return advance == 0 || FT_IS_FIXED_WIDTH(face->outlines);
}

brio_result brio_instance_load(brio_face_instance *instance, uint32_t id, brio_error *error) {
    const brio_font_face *face = instance->face;
    FT_GlyphSlot slot = face->outlines->glyph;
    FT_Error code = id < (uint32_t)face->outlines->num_glyphs ? vary(instance) : FT_Err_Invalid_Glyph_Index;
    if (!code) code = FT_Load_Glyph(face->outlines, id, BRIO_FACE_LOAD_FLAGS);
    if (!code && slot->format != FT_GLYPH_FORMAT_OUTLINE) code = FT_Err_Invalid_Glyph_Format;
    if (code) return brio_face_fail_on_glyph(face, id, code, error);
    FT_Pos boldness = instance->form.boldness;
    if (boldness > 0) {
        /* It grows to the right and upwards, and refuses only an outline without area. */
        (void)FT_Outline_EmboldenXY(&slot->outline, boldness, boldness / 2);
        if (keeps_advance(face, slot->advance.x)) FT_Outline_Translate(&slot->outline, -boldness / 2, 0);
    }
    if (instance->form.slanted) FT_Outline_Transform(&slot->outline, &(FT_Matrix){0x10000, ITALIC_SHEAR, 0, 0x10000});
    return BRIO_OK;
}

static brio_result measure_outline(brio_face_instance *instance, uint32_t id, brio_glyph_metrics *out,
                                   brio_error *error) {
    const brio_font_face *face = instance->face;
    BRIO_TRY(brio_instance_load(instance, id, error));
    FT_BBox box;
    FT_Outline_Get_CBox(&face->outlines->glyph->outline, &box);
    /* In units of the design, since a scaled advance overflows 32 bits from 16 ems on. */
    FT_Fixed advance;
    FT_Error code = FT_Get_Advance(face->outlines, id, FT_LOAD_NO_SCALE, &advance);
    if (code) return brio_face_fail_on_glyph(face, id, code, error);
    double width = (double)advance * BRIO_FACE_EM / face->outlines->units_per_EM;
    *out = (brio_glyph_metrics){
        .advance = brio_face_units(width + (keeps_advance(face, advance) ? 0 : instance->form.boldness)),
        .left = brio_face_units((double)box.xMin),
        .top = brio_face_units(-(double)box.yMax),
        .right = brio_face_units((double)box.xMax),
        .bottom = brio_face_units(-(double)box.yMin)};
    return face->colr ? brio_colr_measure(instance, id, out, error) : BRIO_OK;
}

static brio_result measure_strike(const brio_font_face *face, uint32_t id, brio_glyph_metrics *out, brio_error *error) {
    FT_Fixed advance;
    FT_Error code = FT_Get_Advance(face->outlines, id, FT_LOAD_NO_SCALE, &advance);
    if (code) return brio_face_fail_on_glyph(face, id, code, error);
    *out =
        (brio_glyph_metrics){.advance = brio_face_units((double)advance * face->em / hb_face_get_upem(face->tables))};
    code = FT_Load_Glyph(face->outlines, id, FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY);
    /* The strike has no picture of it, as of a space. */
    if (code == FT_Err_Missing_Bitmap || code == FT_Err_Invalid_Argument) return BRIO_OK;
    if (code) return brio_face_fail_on_glyph(face, id, code, error);
    FT_GlyphSlot slot = face->outlines->glyph;
    double pixel = face->em / face->outlines->size->metrics.y_ppem;
    out->left = brio_face_units(slot->bitmap_left * pixel);
    out->top = brio_face_units(-slot->bitmap_top * pixel);
    out->right = brio_face_units(((double)slot->bitmap_left + slot->bitmap.width) * pixel);
    out->bottom = brio_face_units(((double)slot->bitmap.rows - slot->bitmap_top) * pixel);
    out->kind = BRIO_GLYPH_COLOR;
    return BRIO_OK;
}

brio_result brio_instance_metrics(brio_face_instance *instance, uint32_t id, const brio_glyph_metrics **out,
                                  brio_error *error) {
    const brio_font_face *face = instance->face;
    uint64_t key = brio_table_key(id);
    if (instance->glyphs.count > 0) {
        *out = brio_table_find(&instance->glyphs, sizeof **out, key);
        if ((*out)->key) return BRIO_OK;
    }
    brio_glyph_metrics metrics = {0};
    if (face->type == BRIO_FACE_OUTLINES) BRIO_TRY(measure_outline(instance, id, &metrics, error));
    if (face->type == BRIO_FACE_STRIKE) BRIO_TRY(measure_strike(face, id, &metrics, error));
    if (face->type == BRIO_FACE_BMFONT) metrics = brio_bmfont_measure(face->bmfont, id);
    BRIO_TRY(brio_table_reserve(&instance->glyphs, &face->tools->allocator, sizeof metrics, error));
    brio_glyph_metrics *entry = brio_table_find(&instance->glyphs, sizeof metrics, key);
    *entry = metrics;
    entry->key = key;
    instance->glyphs.count++;
    *out = entry;
    return BRIO_OK;
}

/* A damaged glyph fails again, and is reported, when the run's glyphs are collected. */
static const brio_glyph_metrics *metrics_for_shaper(void *data, hb_codepoint_t id) {
    static const brio_glyph_metrics nothing = {0};
    brio_face_instance *instance = data;
    const brio_glyph_metrics *metrics;
    brio_result result = brio_instance_metrics(instance, id, &metrics, NULL);
    if (result == BRIO_ERROR_MEMORY) instance->face->out_of_memory = true;
    return result == BRIO_OK ? metrics : &nothing;
}

static hb_bool_t give_glyph(hb_font_t *font, void *data, hb_codepoint_t character, hb_codepoint_t *id, void *user) {
    (void)font, (void)user;
    *id = brio_face_glyph(((brio_face_instance *)data)->face, character);
    return *id != 0;
}

static hb_bool_t give_variant(hb_font_t *font, void *data, hb_codepoint_t character, hb_codepoint_t selector,
                              hb_codepoint_t *id, void *user) {
    (void)font, (void)user;
    FT_Face outlines = ((brio_face_instance *)data)->face->outlines;
    *id = outlines ? FT_Face_GetCharVariantIndex(outlines, character, selector) : 0;
    return *id != 0;
}

static hb_position_t give_advance(hb_font_t *font, void *data, hb_codepoint_t id, void *user) {
    (void)font, (void)user;
    return metrics_for_shaper(data, id)->advance;
}

static hb_bool_t give_extents(hb_font_t *font, void *data, hb_codepoint_t id, hb_glyph_extents_t *out, void *user) {
    (void)font, (void)user;
    const brio_glyph_metrics *ink = metrics_for_shaper(data, id);
    *out = (hb_glyph_extents_t){ink->left, brio_face_units(-(double)ink->top),
                                brio_face_units((double)ink->right - ink->left),
                                brio_face_units((double)ink->top - ink->bottom)};
    return true;
}

hb_font_funcs_t *brio_shaper_functions_create(void) {
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, give_glyph, NULL, NULL);
    hb_font_funcs_set_variation_glyph_func(functions, give_variant, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, give_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, give_extents, NULL, NULL);
    return functions;
}
