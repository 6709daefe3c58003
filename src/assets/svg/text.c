/* Gathering a text's characters, and making its glyphs into shapes. */
#include "assets/svg/text.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "vector/builder.h"

#include <math.h>
#include <string.h>

enum { PICTURE_EM = 192 }; /* texels, for a glyph that has no outline, such as an emoji */

/* Characters */

static bool keeps_spaces(const svg_span *span) {
    return brio_svg_word(span->style.values[SVG_XML_SPACE], "preserve") == 0 ||
           brio_svg_word(span->style.values[SVG_WHITE_SPACE], "pre pre-wrap break-spaces") >= 0;
}

static void add_characters(svg_text *text, svg_span *span, const char *string) {
    const size_t size = strlen(string);
    const bool keeps = keeps_spaces(span);
    brio_error error;
    if (!brio_svg_spend(text->document, 64 * (double)size)) return;
    brio_result result =
        brio_grow(text->document->allocator, &text->bytes, &text->byte_capacity, text->size + size, 1, &error);
    if (result == BRIO_OK) {
        result = brio_grow(text->document->allocator, &text->characters, &text->capacity, text->count + size,
                           sizeof *text->characters, &error);
    }
    if (!brio_import_check(text->document->importer, result, &error)) return;
    for (; *string; string++) {
        const bool space = (unsigned char)*string <= ' ';
        if (space && !keeps && (text->size == 0 || text->bytes[text->size - 1] == ' ')) continue;
        if (!span->font && (brio_svg_choose_font(span), !span->font)) return;
        if (!brio_utf8_is_continuation(*string)) {
            svg_character *added = &text->characters[text->count++];
            *added = (svg_character){span, text->size};
            for (int i = 0; i < SVG_PLACINGS; i++) added->placing[i] = (double)NAN;
        }
        text->bytes[text->size++] = space ? ' ' : *string;
    }
}

/* The lists of an element inside this one have been read already, and win. The last angle holds for the rest. */
static void read_placings(svg_text *text, const svg_span *span, size_t first) {
    static const char *const names[] = {"x", "y", "dx", "dy", "rotate"};
    for (int kind = 0; kind < SVG_PLACINGS; kind++) {
        const char *at = brio_svg_attribute(span->style.element, names[kind]);
        double value = (double)NAN;
        for (size_t i = first; at && i < text->count && brio_svg_spend(text->document, 1); i++) {
            if (!brio_svg_next_length(&span->style, &at, kind % 2 ? SVG_Y : SVG_X, &value) && kind != SVG_TURN) break;
            if (isnan(text->characters[i].placing[kind])) text->characters[i].placing[kind] = value;
        }
    }
    if (first < text->count && brio_svg_attribute(span->style.element, "textLength"))
        text->characters[first].fitted = span;
}

static void read_path(svg_span *span) {
    svg_style style = span->style;
    const char *reference = brio_svg_attribute(style.element, "href");
    svg_element *target = brio_svg_find(style.document, style.element, reference ? reference : "");
    span->on_path = span;
    if (!target) return;
    brio_svg_inherit(&style, target, &style);
    const brio_transform own = brio_svg_transform(&style, style.values[SVG_TRANSFORM]);
    brio_outline *outline = brio_svg_outline(&style), *placed = NULL;
    brio_error error;
    if (outline &&
        brio_import_check(style.document->importer, brio_outline_transform(outline, &own, &placed, &error), &error))
        brio_import_check(style.document->importer, brio_path_from_outline(placed, &span->path, &error), &error);
    brio_outline_release(outline);
    brio_outline_release(placed);
}

static void enter_span(svg_span *span, const svg_span *outer) {
    const svg_style *style = &span->style;
    svg_style ems = *style;
    ems.viewport.x = style->font_size;
    const char *shift = style->values[SVG_BASELINE_SHIFT];
    const int named = brio_svg_word(shift, "baseline super sub");
    span->rise = outer->rise + (named < 0 ? brio_svg_length(&ems, shift, SVG_X, 0)
                                          : outer->style.font_size * (named == 1   ? 0.4
                                                                      : named == 2 ? -0.2
                                                                                   : 0));
    span->opacity = outer->opacity * brio_svg_fraction(style, style->values[SVG_OPACITY], 1);
    span->on_path = outer->on_path;
    if (style->element->tag == SVG_TEXT_PATH) read_path(span);
    if (brio_svg_has(style, SVG_CLIPPED_BY) || brio_svg_has(style, SVG_MASKED_BY) ||
        brio_svg_has(style, SVG_FILTERED_BY))
        brio_svg_warn(style->document, style->element, "a clip, a mask or a filter on a part of a text is left out");
}

static void gather(svg_text *text, const svg_style *style, const svg_span *outer) {
    svg_span *span = brio_svg_allocate(text->document, sizeof *span);
    if (!span || !brio_svg_descend(style)) return;
    *span = (svg_span){*style, .opacity = 1, .earlier = text->spans};
    text->spans = span;
    if (outer) enter_span(span, outer);
    const char *mode = style->values[SVG_WRITING_MODE];
    if (mode && (*mode == 't' || *mode == 'v'))
        brio_svg_warn(text->document, style->element, "vertical text is set as a line");
    if (brio_svg_has(style, SVG_TEXT_TRANSFORM))
        brio_svg_warn(text->document, style->element, "text-transform is left out");
    const size_t first = text->count;
    for (svg_element *child = style->element->first; child && brio_svg_spend(text->document, 32); child = child->next) {
        if (child->tag == SVG_CHARACTERS) add_characters(text, span, child->name);
        if (child->tag == SVG_OTHER && strncmp(child->name, "animate", 7) != 0)
            brio_svg_warn(text->document, child, "this kind of element is not drawn");
        if (child->tag != SVG_TSPAN && child->tag != SVG_TEXT_PATH && child->tag != SVG_A) continue;
        svg_style inner;
        brio_svg_inherit(style, child, &inner);
        if (brio_svg_is_shown(&inner)) gather(text, &inner, span);
    }
    read_placings(text, span, first);
    text->document->depth--;
}

/* Shapes */

static void add_outline(brio_builder *builder, brio_outline_data data, const brio_transform *place) {
    for (const uint8_t *verb = data.verbs; verb < data.verbs + data.verb_count; verb++) {
        brio_vec2 p[3];
        const int count = *verb == BRIO_VERB_CUBIC ? 3 : *verb != BRIO_VERB_CLOSE;
        for (int i = 0; i < count; i++) p[i] = brio_transform_point(place, *data.points++);
        if (count == 0) brio_builder_close(builder);
        if (count == 1) (*verb == BRIO_VERB_MOVE ? brio_builder_move : brio_builder_line)(builder, p[0]);
        if (count == 3) brio_builder_cubic(builder, p[0], p[1], p[2]);
    }
}

static void add_decorations(brio_builder *builder, const svg_glyph *glyph) {
    static const char *const names[] = {"underline", "line-through", "overline"};
    static const uint8_t verbs[] = {BRIO_VERB_MOVE, BRIO_VERB_LINE, BRIO_VERB_LINE, BRIO_VERB_LINE, BRIO_VERB_CLOSE};
    const char *wanted = glyph->span->style.values[SVG_TEXT_DECORATION];
    const brio_font *font = glyph->span->font;
    const svg_style *style = &glyph->span->style;
    const double middles[] = {font->underline_offset, font->strike_offset, -font->ascent};
    for (size_t i = 0; wanted && i < BRIO_COUNT(names); i++) {
        const double top = middles[i] - font->underline_thickness / 2, bottom = top + font->underline_thickness;
        const double spacing = brio_svg_length(style, style->values[SVG_LETTER_SPACING], SVG_X, 0);
        const double width = glyph->glyph.advance + spacing / brio_max(style->font_size, 1 / SVG_LARGEST);
        const brio_vec2 corners[] = {{0, top}, {width, top}, {width, bottom}, {0, bottom}};
        if (strstr(wanted, names[i])) add_outline(builder, (brio_outline_data){verbs, 5, corners, 4}, &glyph->place);
    }
}

static void add_picture(const svg_glyph *glyph, const brio_font *face, brio_transform place, uint32_t parent) {
    const svg_style *style = &glyph->span->style;
    brio_importer *importer = style->document->importer;
    const brio_rect ink = glyph->glyph.ink;
    const double em = PICTURE_EM / brio_max(brio_max(ink.width, ink.height) / 2, 1);
    brio_glyph_canvas canvas = {.width = (int32_t)(ink.width * em) + 3,
                                .height = (int32_t)(ink.height * em) + 3,
                                .scale = {em, em},
                                .origin = {1 - ink.x * em, 1 - ink.y * em},
                                .style = &glyph->span->form};
    if (!face->paint || !brio_svg_spend(style->document, 20000)) return;
    brio_error error;
    canvas.coverage = brio_allocate(importer->allocator, (size_t)canvas.width * 4, (size_t)canvas.height);
    if (canvas.coverage)
        brio_import_check(importer, face->paint(face->user, glyph->glyph.id, &canvas, (brio_color){0, 0, 0, 1}, &error),
                          &error);
    const brio_image *image = brio_svg_make_image(style, canvas.coverage, canvas.width, canvas.height);
    brio_free(importer->allocator, canvas.coverage);
    if (!image) return;
    const brio_transform to_ems = {1 / em, 0, 0, 1 / em, -canvas.origin.x / em, -canvas.origin.y / em};
    brio_svg_sprite(style, parent, image, brio_svg_then(to_ems, place));
}

static void add_glyph(const svg_glyph *glyph, brio_builder *builder, uint32_t parent) {
    svg_document *document = glyph->span->style.document;
    const brio_font *face = glyph->glyph.face ? glyph->glyph.face : glyph->span->font;
    const brio_transform place =
        brio_svg_then(brio_svg_move(glyph->glyph.offset.x, glyph->glyph.offset.y), glyph->place);
    brio_outline *outline = NULL;
    brio_error error;
    if (!brio_svg_has_area(glyph->glyph.ink)) return;
    if (glyph->glyph.kind != BRIO_GLYPH_PLAIN || !face->outline) {
        add_picture(glyph, face, place, parent);
        return;
    }
    const brio_result result =
        face->outline(face->user, glyph->glyph.id, &glyph->span->form, document->allocator, &outline, &error);
    if (brio_import_check(document->importer, result, &error) &&
        brio_svg_spend(document, 4 * (double)brio_outline_read(outline).verb_count))
        add_outline(builder, brio_outline_read(outline), &place);
    brio_outline_release(outline);
}

static uint32_t finish_shape(const svg_span *span, brio_builder *builder, brio_rect box, uint32_t parent,
                             const char *name) {
    brio_outline *outline;
    brio_error error;
    uint32_t part = 0;
    const bool empty = builder->verb_count == 0;
    if (brio_import_check(span->style.document->importer, brio_builder_finish(builder, &outline, &error), &error) &&
        !empty)
        part = brio_svg_build_outline(&span->style, outline, box, parent, name);
    brio_outline_release(outline);
    return part;
}

static bool look_alike(const svg_span *a, const svg_span *b) {
    for (int i = SVG_FILL; a != b && i <= SVG_PAINT_ORDER; i++) {
        const char *ours = a->style.values[i], *theirs = b->style.values[i];
        if (ours != theirs && (!ours || !theirs || strcmp(ours, theirs) != 0)) return false;
    }
    return a->opacity == b->opacity;
}

/* Glyphs in a row that look alike are one shape, so a plain text is one, which a scene can recolour or draw on. */
static uint32_t build_shapes(const svg_text *text, const svg_style *style, brio_rect box, uint32_t parent,
                             const char *name) {
    const svg_glyph *glyphs = text->glyphs, *end = glyphs + text->glyph_count;
    bool plain = true;
    for (const svg_glyph *each = glyphs; each < end; each++)
        plain = plain && each->glyph.kind == BRIO_GLYPH_PLAIN && each->span->opacity == 1 &&
                look_alike(each->span, glyphs->span);
    uint32_t top = plain ? 0 : (parent = brio_svg_part(style, "group", parent, name));
    for (const svg_glyph *each = glyphs; each < end && brio_svg_spend(text->document, 1);) {
        const svg_span *span = each->span;
        brio_builder letters = brio_builder_make(text->document->allocator), lines = letters;
        const uint32_t faded = span->opacity < 1 ? brio_svg_part(style, "group", parent, NULL) : 0;
        brio_svg_set_number(style, faded, "opacity", span->opacity);
        for (; each < end && look_alike(span, each->span) && brio_svg_spend(text->document, 64); each++) {
            add_glyph(each, &letters, faded ? faded : parent);
            add_decorations(&lines, each);
        }
        const char *own_name = plain ? name : span->earlier ? brio_svg_attribute(span->style.element, "id") : NULL;
        const uint32_t part = finish_shape(span, &letters, box, faded ? faded : parent, own_name);
        const uint32_t line = finish_shape(span, &lines, box, part ? part : parent, NULL);
        if (plain) top = part ? part : line;
    }
    return top;
}

brio_rect brio_svg_build_text(const svg_style *style, uint32_t parent, const char *name, uint32_t *top) {
    svg_text text = {style->document};
    gather(&text, style, NULL);
    if (text.count > 0 && text.bytes[text.size - 1] == ' ' && !keeps_spaces(text.characters[text.count - 1].span))
        text.count--, text.size--;
    if (text.count > 0) brio_svg_lay_out(&text);
    brio_rect box = SVG_NO_BOX;
    for (size_t i = 0; i < text.glyph_count; i++) {
        const svg_glyph *glyph = &text.glyphs[i];
        const brio_font *font = glyph->span->font;
        const brio_rect cell = {0, -font->ascent, brio_max(glyph->glyph.advance, 0), font->ascent + font->descent};
        box = brio_svg_union(box, brio_svg_box_through(glyph->place, cell));
    }
    if (text.glyph_count > 0 && !style->measuring) *top = build_shapes(&text, style, box, parent, name);
    for (const svg_span *span = text.spans; span; span = span->earlier) brio_path_release(span->path);
    brio_free(text.document->allocator, text.bytes);
    brio_free(text.document->allocator, text.characters);
    brio_free(text.document->allocator, text.glyphs);
    return box;
}
