/* Fills and strokes: colours, gradients and patterns. */
#include <brio/image_cache.h>

#include "assets/svg/build.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"

#include <math.h>

#define NO_PAINT ((brio_value){BRIO_TYPE_NONE})

#define MAX_TILE_TEXELS (4096.0 * 4096) /* that a world draws */

enum { MAX_STOPS = BRIO_MAX_PAINT_STOPS / 2 };

static brio_value plain(brio_color color) {
    return (brio_value){BRIO_TYPE_COLOR, {.color = color}};
}

static brio_value made(brio_paint *paint) {
    return paint ? (brio_value)BRIO_PAINT(paint) : NO_PAINT;
}

/* Gradients */

static uint32_t read_stops(const svg_style *gradient, float opacity, brio_paint_stop *stops, uint32_t capacity) {
    uint32_t count = 0;
    svg_style above, style;
    for (svg_element *stop = gradient->element->first; stop && count < capacity; stop = stop->next) {
        if (stop->tag != SVG_STOP || !brio_svg_spend(gradient->document, 32)) continue;
        if (count == 0) brio_svg_define(gradient, stop->parent, &above);
        brio_svg_inherit(&above, stop, &style);
        const double at = brio_svg_fraction(&style, brio_svg_attribute(stop, "offset"), 0);
        stops[count] =
            (brio_paint_stop){(float)brio_max(at, count ? (double)stops[count - 1].at : 0),
                              brio_svg_color(&style, style.values[SVG_STOP_COLOR], style.values[SVG_STOP_OPACITY])};
        stops[count++].color.a *= opacity;
    }
    return count;
}

static brio_vec2 point_of(const svg_style *style, const char *x, const char *y, brio_vec2 usual) {
    return (brio_vec2){brio_svg_size(style, x, SVG_X, usual.x), brio_svg_size(style, y, SVG_Y, usual.y)};
}

static brio_value make_gradient(svg_style *style, brio_rect box, brio_gradient_desc desc) {
    const svg_element *element = style->element;
    const char *transform = brio_svg_attribute(element, "gradientTransform");
    desc.transform = brio_svg_transform(style, transform ? transform : style->values[SVG_TRANSFORM]);
    if (brio_svg_is_relative(element, "gradientUnits", true)) {
        if (!brio_svg_has_area(box)) return NO_PAINT;
        style->viewport = (brio_vec2){1, 1};
        desc.transform = brio_svg_then(desc.transform, brio_svg_across(box));
    }
    if (!brio_transform_invert(&desc.transform, &(brio_transform){0})) return NO_PAINT;
    desc.extend =
        (brio_extend)brio_max(brio_svg_word(brio_svg_attribute(element, "spreadMethod"), "pad repeat reflect"), 0);
    const brio_vec2 whole = style->viewport;
    brio_vec2 from, to, radius, focus;
    desc.from = &from;
    if (element->tag == SVG_LINEAR_GRADIENT) {
        from = point_of(style, "x1", "y1", (brio_vec2){0, 0});
        to = point_of(style, "x2", "y2", (brio_vec2){whole.x, 0});
        desc.to = &to;
    } else {
        from = point_of(style, "cx", "cy", (brio_vec2){whole.x / 2, whole.y / 2});
        focus = point_of(style, "fx", "fy", from);
        radius.x = radius.y = brio_svg_size(style, "r", SVG_DIAGONAL, brio_svg_length(style, "50%", SVG_DIAGONAL, 0));
        if (radius.x < 1 / SVG_LARGEST) return plain(desc.stops[desc.stop_count - 1].color);
        desc.type = BRIO_PAINT_RADIAL, desc.radius = &radius;
        if (focus.x != from.x || focus.y != from.y) desc.focus = &focus;
        desc.focus_radius = brio_clamp(brio_svg_size(style, "fr", SVG_DIAGONAL, 0) / radius.x, 0, SVG_LARGEST);
    }
    return made(brio_import_gradient(style->document->importer, &desc));
}

static brio_value read_gradient(svg_style *style, brio_rect box, float opacity) {
    svg_document *document = style->document;
    uint32_t count = 0;
    for (const svg_element *stop = style->element->first; stop && brio_svg_spend(document, 1); stop = stop->next)
        count += stop->tag == SVG_STOP;
    if (count > MAX_STOPS)
        brio_svg_warn(document, style->element, "only its first %d stops are drawn", count = MAX_STOPS);
    if (count == 0) return NO_PAINT;
    brio_paint_stop *stops = brio_allocate(document->allocator, count, sizeof *stops);
    if (!stops) brio_import_fail(document->importer, BRIO_ERROR_MEMORY, "out of memory");
    count = stops ? read_stops(style, opacity, stops, count) : 0;
    const brio_value paint = count == 0 ? NO_PAINT
                             : count == 1
                                 ? plain(stops->color)
                                 : make_gradient(style, box, BRIO_GRADIENT_DESC(.stops = stops, .stop_count = count));
    brio_free(document->allocator, stops);
    return paint;
}

/* Patterns. A tile is a graphic of its own, which a world draws into an image at the size at which it shows. */

typedef struct tile_look {
    brio_vec2 size;
    brio_transform content; /* into the tile */
    double opacity;
} tile_look;

typedef struct known_tile {
    uint64_t key;
    brio_image *image;
} known_tile;

static brio_graphic *build_tile(const svg_style *style, const tile_look *look) {
    svg_document *document = style->document;
    brio_importer *outer = document->importer;
    brio_graphic_file_desc desc = *outer->desc;
    desc.allocator = *outer->allocator;
    brio_importer inner = {outer->files, &desc, .outer = outer, .warning_count = outer->warning_count};
    struct svg_recoloring *conversions[] = {document->conversions[0], document->conversions[1]};
    if (brio_import_begin(&inner) != BRIO_OK) {
        brio_import_fail(brio_svg_at(document, style->element), inner.result, "%s", inner.error.message);
        return NULL;
    }
    document->importer = &inner;
    inner.made->graphic = (brio_graphic){"svg", look->size};
    const uint32_t group = brio_svg_part(style, "group", 0, NULL);
    brio_svg_set_number(style, group, "opacity", look->opacity);
    brio_svg_build_children(style, brio_svg_group(style, group, look->content));
    document->importer = outer;
    document->conversions[0] = conversions[0], document->conversions[1] = conversions[1];
    if (outer->result == BRIO_OK) outer->result = inner.result, outer->error = inner.error;
    outer->warning_count = inner.warning_count;
    brio_graphic *graphic;
    (void)brio_import_finish(&inner, &graphic, NULL);
    return graphic;
}

/* A tile inside another is drawn again for that, and lasts only as long. So it is neither shared nor free. */
static const brio_image *find_tile(const svg_style *style, svg_element *pattern, const tile_look *look) {
    svg_document *document = style->document;
    const bool nested = document->importer->allocator != document->allocator;
    const uint64_t hash = brio_hash_bytes((uintptr_t)pattern, look, sizeof *look);
    const known_tile *known = nested ? NULL : brio_svg_entry(document, &document->tiles, sizeof *known, hash);
    if (known && known->image) return known->image;
    if (pattern->open) brio_import_fail(brio_svg_at(document, pattern), BRIO_ERROR_FILE, "it is painted with itself");
    if (!brio_svg_spend(document, nested ? 200000 : 4000)) return NULL;
    pattern->open = true;
    brio_graphic *graphic = build_tile(style, look);
    pattern->open = false;
    brio_image *image = NULL;
    brio_error error;
    if (graphic)
        brio_import_check(document->importer,
                          brio_image_create_blank(document->importer->allocator, 1, 1, &image, &error), &error);
    if (!image) {
        brio_graphic_destroy(graphic);
        return NULL;
    }
    if (!document->fingerprint) document->fingerprint = brio_hash_bytes(0, document->text, document->size);
    brio_svg_attach_drawing(image, graphic, document->fingerprint = brio_hash(document->fingerprint, 1));
    if (!brio_import_own_image(document->importer, image)) return NULL;
    known_tile *added = nested ? NULL : brio_svg_entry(document, &document->tiles, sizeof *added, hash);
    if (added) added->image = image;
    return image;
}

/* How much of a tile's side is drawn, if it is used up to the fraction `end`. Halves let shapes share the result. */
static double share_of_side(const svg_style *style, double side, double end) {
    const brio_vec2 picture = style->document->importer->made->graphic.size;
    const double least = brio_max(end * 1.01, brio_max(picture.x, picture.y) / (side * style->scale));
    double share = 1;
    while (share / 2 >= least && share > 0x1p-30) share /= 2;
    return share;
}

static brio_value read_pattern(svg_style *style, svg_element *pattern, bool strokes, brio_rect box, float opacity) {
    const svg_element *element = style->element;
    const brio_rect tile =
        brio_svg_region(style, brio_svg_is_relative(element, "patternUnits", true), box, (brio_rect){0});
    const char *transform = brio_svg_attribute(element, "patternTransform");
    brio_transform from_unit = brio_svg_then(brio_svg_across(tile), brio_svg_transform(style, transform)), to_unit;
    if (!element->first || brio_min(tile.width, tile.height) < 1 / SVG_LARGEST ||
        !brio_transform_invert(&from_unit, &to_unit))
        return NO_PAINT;
    tile_look look = {{tile.width, tile.height}, brio_transform_identity(), (double)opacity};
    if (brio_svg_view_box(element, &(brio_rect){0})) {
        look.content = brio_svg_enter_viewport(style, (brio_rect){0, 0, tile.width, tile.height});
    } else if (brio_svg_is_relative(element, "patternContentUnits", false)) {
        look.content.a = box.width, look.content.d = box.height;
    }
    /* Figma fills a shape with an image as one tile, whose far side must not show along the near one. */
    const brio_rect used = brio_transform_bounds(&to_unit, box);
    const bool once =
        !strokes && brio_min(used.x, used.y) > -1e-4 && brio_max(used.x + used.width, used.y + used.height) < 1 + 1e-4;
    const brio_extend extend = once ? BRIO_EXTEND_PAD : BRIO_EXTEND_REPEAT;
    if (once) {
        const brio_transform part = {.a = share_of_side(style, tile.width, used.x + used.width),
                                     .d = share_of_side(style, tile.height, used.y + used.height)};
        look.size = (brio_vec2){tile.width * part.a, tile.height * part.d};
        from_unit = brio_svg_then(part, from_unit);
    }
    if (fabs(from_unit.a * from_unit.d - from_unit.b * from_unit.c) * style->scale * style->scale > MAX_TILE_TEXELS)
        brio_svg_warn(style->document, pattern, "its tile is larger than 4096x4096 pixels, and so is drawn soft");
    const brio_image *image = find_tile(style, pattern, &look);
    if (!image) return NO_PAINT;
    brio_importer *importer = style->document->importer;
    brio_paint *paint;
    brio_error error;
    const brio_pattern_desc desc =
        BRIO_PATTERN_DESC(.allocator = *importer->allocator, .image = image, .extend = &extend, .transform = from_unit);
    brio_import_check(importer, brio_pattern_create(&desc, &paint, &error), &error);
    return made(paint);
}

static brio_value read_server(const svg_style *user, svg_element *server, bool strokes, brio_rect box, float opacity) {
    svg_element whole;
    svg_style style;
    brio_svg_complete(user->document, server, &whole);
    brio_svg_define(user, server, &style);
    style.element = &whole;
    return server->tag == SVG_PATTERN ? read_pattern(&style, server, strokes, box, opacity)
                                      : read_gradient(&style, box, opacity);
}

brio_value brio_svg_paint(const svg_style *style, svg_property property, brio_rect box) {
    const char *text = style->values[property], *opacity = style->values[property + 1];
    const bool strokes = property == SVG_STROKE;
    const svg_style *owner = style;
    while (text && brio_starts_with(text, "context-")) {
        if (!(owner = owner->context)) return NO_PAINT;
        text = owner->values[property = text[8] == 'f' ? SVG_FILL : SVG_STROKE];
    }
    if (text && brio_starts_with(text, "url(")) {
        const char *rest = text + strcspn(text, ")");
        rest += strspn(rest, ")" SVG_SPACES);
        svg_element *server = brio_svg_find(style->document, style->element, text);
        if (server && server->tag >= SVG_LINEAR_GRADIENT && server->tag <= SVG_PATTERN) {
            const brio_value paint =
                read_server(style, server, strokes, box, (float)brio_svg_fraction(style, opacity, 1));
            if (paint.type != BRIO_TYPE_NONE || brio_svg_has_area(box)) return paint;
        } else if (server) {
            brio_svg_warn(style->document, server, "this kind of paint is not drawn");
        }
        text = *rest ? rest : "none";
    }
    if (text ? strcmp(text, "none") == 0 : property == SVG_STROKE) return NO_PAINT;
    if (text && !owner->values[SVG_COLOR] && brio_same_word(text, "currentColor"))
        return (brio_value)BRIO_NUMBER(brio_svg_fraction(owner, opacity, 1)); /* of the node's colour */
    return plain(brio_svg_color(owner, text, opacity));
}
