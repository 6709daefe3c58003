/* A <filter> as a tree of groups with the engine's filters, masks and blends, built back from its last primitive. The
 * element's content is built once. Wherever else the graph reads it, a group copies it, so a part that a scene moves
 * takes its shadow along. */
#include "assets/svg/filters.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum { MAX_PRIMITIVES = 128, MAX_READS = 64, MAX_RUN = 4, MAX_NOISE_PICTURES = 25 };
enum { GRAPHIC = -1, ALPHA = -2, NOTHING = -3 }; /* inputs that are no primitive's result */
enum { OFFSET, BLUR, MATRIX, FLOOD, COMPOSITE, BLEND, MERGE, MORPH, SHADOW, TRANSFER, IMAGE, NOISE, DISPLACE, UNKNOWN };
static const char kind_names[] =
    "feOffset feGaussianBlur feColorMatrix feFlood feComposite feBlend feMerge feMorphology "
    "feDropShadow feComponentTransfer feImage feTurbulence feDisplacementMap";

typedef struct primitive {
    svg_element *element;
    const char *result;
    int kind, inputs[2];
    bool flat; /* it is all of one colour, so no colour space is better for it than another */
} primitive;

typedef struct graph {
    svg_style style;
    brio_rect box, region;
    bool relative; /* the primitives' lengths are fractions of the box */
    primitive primitives[MAX_PRIMITIVES];
    uint32_t reads[MAX_READS]; /* the groups that show the content */
    int read_count, original;  /* and the one of those that holds it */
} graph;

/* Where a result goes: into an empty group, to which it may add filters. */
typedef struct output {
    uint32_t group;
    svg_space space;
    int run; /* primitives whose filters that group will get after these */
} output;

static void emit(graph *self, int index, output to);

static int find_input(graph *self, const svg_element *user, const char *attribute, int before) {
    const char *name = brio_svg_attribute(user, attribute);
    const int standard =
        brio_svg_word(name, "SourceGraphic SourceAlpha BackgroundImage BackgroundAlpha FillPaint StrokePaint");
    if (standard > 1) brio_svg_warn(self->style.document, user, "its input %s is left out", name);
    if (standard >= 0) return standard == 0 ? GRAPHIC : standard == 1 ? ALPHA : NOTHING;
    for (int i = before; name && i-- > 0;) {
        if (self->primitives[i].result && strcmp(self->primitives[i].result, name) == 0) return i;
    }
    return before - 1; /* the first one's is GRAPHIC */
}

static bool is_flat(const graph *self, int index) {
    return index < 0 ? index != GRAPHIC : self->primitives[index].flat;
}

static output inside(const graph *self, uint32_t parent, svg_space space) {
    return (output){brio_svg_part(&self->style, "group", parent, NULL), space};
}

/* Emits a result as the next child of a group, and returns that child. */
static uint32_t add_child(graph *self, int index, uint32_t parent, svg_space space) {
    const output child = inside(self, parent, space);
    emit(self, index, child);
    return child.group;
}

static brio_vec2 in_units(const graph *self, double x, double y) {
    const brio_vec2 unit = self->relative ? (brio_vec2){self->box.width, self->box.height} : (brio_vec2){1, 1};
    return (brio_vec2){brio_clamp(x * unit.x, -1e9, 1e9), brio_clamp(y * unit.y, -1e9, 1e9)};
}

static double number_of(const svg_style *style, const char *name, double usual) {
    return brio_svg_number(style, brio_svg_attribute(style->element, name), usual);
}

/* One number for both axes, or two. */
static brio_vec2 radii_of(const graph *self, const svg_style *style, const char *name, double usual) {
    double v[2] = {usual};
    if (brio_svg_numbers(brio_svg_attribute(style->element, name), v, 2) < 2) v[1] = v[0];
    return v[0] < 0 || v[1] < 0 ? (brio_vec2){0, 0} : in_units(self, v[0], v[1]);
}

static brio_color flood_of(const svg_style *style, svg_space space) {
    brio_color color = brio_svg_color(style, style->values[SVG_FLOOD_COLOR], style->values[SVG_FLOOD_OPACITY]);
    float *channels[] = {&color.r, &color.g, &color.b};
    for (int c = 0; c < 3; c++)
        *channels[c] = (float)brio_clamp(brio_svg_convert((double)*channels[c], SVG_SRGB, space), 0, 1);
    return color;
}

/* The engine's filters leave what is transparent alone. So for one that fills it, the region gets a trace of alpha. */
static void emit_recolored(graph *self, int input, output to, svg_recoloring *how, bool fills) {
    if (fills) brio_svg_rect(&self->style, to.group, self->region, (brio_color){0, 0, 0, 1.0F / 1024});
    emit(self, input, fills ? inside(self, to.group, to.space) : to);
    brio_svg_add_kernel(&self->style, to.group, brio_svg_recolor, how);
}

/* Whether it gives one colour, and an alpha that follows from alpha alone. */
static bool only_tints(const brio_filter_desc *filter) {
    float sum = 0;
    for (int i = 0; i < 15; i++) sum += fabsf(filter->matrix[i / 4][i % 4]);
    return filter->kind == BRIO_FILTER_MATRIX && sum == 0;
}

static void emit_matrix(graph *self, const svg_style *style, int input, output to, svg_space own) {
    brio_filter_desc filter = brio_svg_color_matrix(style);
    if (only_tints(&filter)) {
        for (int c = 0; c < 3; c++)
            filter.matrix[c][4] = (float)brio_svg_convert(brio_clamp((double)filter.matrix[c][4], 0, 1), own, to.space);
        to.space = SVG_ANY_SPACE;
    }
    if (filter.kind == BRIO_FILTER_MATRIX && filter.matrix[3][4] > 0) {
        svg_recoloring *how = brio_svg_recoloring(style);
        if (how) how->has_matrix = true, memcpy(how->matrix, filter.matrix, sizeof how->matrix);
        emit_recolored(self, input, to, how, true);
    } else {
        emit(self, input, to);
        brio_svg_add_filter(style, to.group, filter);
    }
}

/* Whether much of it is neither opaque nor transparent. */
static bool is_soft(const graph *self, int index) {
    while (index >= 0 && self->primitives[index].kind == OFFSET) index = self->primitives[index].inputs[0];
    const int kind = index < 0 ? UNKNOWN : self->primitives[index].kind;
    return kind == BLUR || kind == SHADOW || kind == NOISE;
}

static void warn_if_soft(const graph *self, const svg_style *style, const int in[2]) {
    if (is_soft(self, in[0]) && is_soft(self, in[1]))
        brio_svg_warn(style->document, style->element, "it is approximate where both its inputs are translucent");
}

static void add_masked(graph *self, int shown, int mask, bool inverted, output to) {
    const uint32_t part = add_child(self, shown, to.group, to.space);
    brio_svg_set_mask(&self->style, part, add_child(self, mask, to.group, SVG_ANY_SPACE));
    if (inverted) brio_svg_set_flag(&self->style, part, "mask.invert");
}

/* Inner shadows take one picture from another, which is cutting it out where the other is opaque. */
static void emit_arithmetic(graph *self, const svg_style *style, const int in[2], output to) {
    const double k[] = {number_of(style, "k1", 0), number_of(style, "k2", 0), number_of(style, "k3", 0),
                        number_of(style, "k4", 0)};
    const bool sums = k[0] == 0 && k[3] == 0;
    if (sums && k[1] * k[2] == -1 && fabs(k[1]) == 1) {
        warn_if_soft(self, style, in);
        add_masked(self, in[k[1] < 0], in[k[1] > 0], true, to);
        return;
    }
    if (!sums || k[1] * k[2] != 0 || brio_max(k[1], k[2]) > 1)
        brio_svg_warn(style->document, style->element, "its arithmetic is left out; one input is drawn over the other");
    for (int i = 2; i-- > 0;) {
        const uint32_t part = add_child(self, in[i], to.group, to.space);
        if (sums) brio_svg_set_number(style, part, "opacity", brio_clamp(k[1 + i], 0, 1));
    }
}

static void emit_composite(graph *self, const svg_style *style, const int in[2], output to) {
    enum { OVER, IN, OUT, ATOP, XOR, ARITHMETIC };
    const char *name = brio_svg_attribute(style->element, "operator");
    const int mode = name ? brio_svg_word(name, "over in out atop xor arithmetic") : OVER;
    if (mode < 0) brio_svg_refuse(style, name);
    if (mode == ATOP || mode == XOR) warn_if_soft(self, style, in);
    if (mode <= OVER || mode == ATOP) add_child(self, in[1], to.group, to.space);
    if (mode <= OVER) add_child(self, in[0], to.group, to.space);
    if (mode == XOR) add_masked(self, in[1], in[0], true, to);
    if (mode >= IN && mode <= XOR) add_masked(self, in[0], in[1], mode == OUT || mode == XOR, to);
    if (mode == ARITHMETIC) emit_arithmetic(self, style, in, to);
}

static void emit_image(graph *self, const svg_style *style, brio_rect area, output to) {
    const char *reference = brio_svg_attribute(style->element, "href");
    if (!reference || *reference != '#') {
        brio_svg_build_image(style, to.group, area);
        return;
    }
    svg_element *target = brio_svg_find(style->document, style->element, reference);
    if (!target || !target->parent) return;
    svg_style above;
    brio_svg_define(&self->style, target->parent, &above);
    brio_svg_build(&above, target, to.group);
}

/* The engine moves points by red and green, so the chosen channels are put there. */
static void emit_displaced(graph *self, const svg_style *style, const int in[2], output to, svg_space own) {
    brio_filter_desc choice = {BRIO_FILTER_MATRIX, .matrix = {[3] = {0, 0, 0, 1e6F}}};
    for (int i = 0; i < 2; i++) {
        const int channel =
            brio_svg_word(brio_svg_attribute(style->element, i ? "yChannelSelector" : "xChannelSelector"), "R G B");
        choice.matrix[i][channel < 0 ? 3 : channel] = 1;
    }
    const uint32_t part = add_child(self, in[0], inside(self, to.group, to.space).group, to.space);
    const output map = inside(self, to.group, own);
    add_child(self, in[1], map.group, own);
    brio_svg_add_filter(style, map.group, choice);
    brio_svg_set(style, part, "displace.node", (brio_value)BRIO_PART(map.group));
    brio_svg_set_number(style, part, "displace.amount",
                        brio_clamp(in_units(self, number_of(style, "scale", 0), 0).x / 2, -1e6, 1e6));
}

static void add_morph(const graph *self, const svg_style *style, uint32_t group) {
    const brio_vec2 radii = radii_of(self, style, "radius", 0);
    const float dilates = (float)(brio_svg_word(brio_svg_attribute(style->element, "operator"), "dilate") == 0);
    for (int axis = 0; axis < 2; axis++) {
        brio_filter_desc filter = {BRIO_FILTER_CUSTOM, .custom = {brio_svg_morph, .parameters = {0, 0, dilates}}};
        filter.custom.reach = filter.custom.parameters[axis] = (float)(axis ? radii.y : radii.x);
        if (filter.custom.reach > 0) brio_svg_add_filter(style, group, filter);
    }
}

/* `to` has the space in which the primitive is worked out, and `own` is the one that the file asks for. */
static void emit_primitive(graph *self, int index, const svg_style *style, brio_rect area, output to, svg_space own) {
    const int kind = self->primitives[index].kind, *in = self->primitives[index].inputs;
    const double usual = kind == SHADOW ? 2 : 0;
    const brio_vec2 shift = in_units(self, number_of(style, "dx", usual), number_of(style, "dy", usual));
    const brio_vec2 spread = radii_of(self, style, "stdDeviation", usual);
    svg_recoloring *curves;
    switch (kind) {
    case OFFSET:
        add_child(self, in[0], brio_svg_group(style, to.group, brio_svg_move(shift.x, shift.y)), to.space);
        return;
    case MATRIX: emit_matrix(self, style, in[0], to, own); return;
    case COMPOSITE: emit_composite(self, style, in, to); return;
    case IMAGE: emit_image(self, style, area, to); return;
    case DISPLACE: emit_displaced(self, style, in, to, own); return;
    case FLOOD:
        if (flood_of(style, SVG_SRGB).a > 0) brio_svg_rect(style, to.group, area, flood_of(style, to.space));
        return;
    case NOISE:
        brio_svg_rect(style, to.group, area, (brio_color){0, 0, 0, 1});
        brio_svg_add_kernel(style, to.group, brio_svg_draw_noise, brio_svg_turbulence(style));
        return;
    case TRANSFER:
        if ((curves = brio_svg_transfer(style))) emit_recolored(self, in[0], to, curves, curves->curves[3][0] > 0);
        return;
    case BLEND:
        add_child(self, in[1], to.group, to.space);
        brio_svg_set_blend(style, add_child(self, in[0], to.group, to.space),
                           brio_svg_attribute(style->element, "mode"));
        return;
    case MERGE:
        for (const svg_element *node = style->element->first; node && brio_svg_spend(style->document, 8);
             node = node->next) {
            if (node->tag == SVG_OTHER) add_child(self, find_input(self, node, "in", index), to.group, to.space);
        }
        return;
    case UNKNOWN:
        brio_svg_warn(style->document, style->element, "this kind of filter is left out");
        if (strstr(style->element->name, "Lighting")) return; /* its result looks nothing like its input */
        break;
    default: break;
    }
    emit(self, in[0], to);
    if (kind == MORPH) add_morph(self, style, to.group);
    if (kind == BLUR)
        brio_svg_add_filter(style, to.group,
                            (brio_filter_desc){BRIO_FILTER_BLUR, .blur = {(float)spread.x, (float)spread.y}});
    if (kind == SHADOW) {
        brio_svg_add_filter(style, to.group,
                            (brio_filter_desc){BRIO_FILTER_SHADOW, .shadow = {(float)shift.x, (float)shift.y,
                                                                              (float)sqrt(spread.x * spread.y),
                                                                              flood_of(style, to.space)}});
    }
}

static void emit_source(graph *self, int index, output to) {
    if (self->read_count == MAX_READS) {
        brio_import_fail(brio_svg_at(self->style.document, self->style.element), BRIO_ERROR_LIMIT,
                         "it reads its source more than the limit of %d times", MAX_READS);
        return;
    }
    if (index == GRAPHIC && to.space != SVG_ANY_SPACE) self->original = self->read_count;
    self->reads[self->read_count++] = inside(self, to.group, to.space).group;
    if (index == GRAPHIC) brio_svg_add_conversion(&self->style, to.group, SVG_SRGB, to.space);
    if (index == ALPHA && to.space != SVG_ANY_SPACE)
        brio_svg_add_filter(&self->style, to.group, (brio_filter_desc){BRIO_FILTER_FLASH, .flash = {1, {0, 0, 0, 1}}});
}

/* Conversions cost a pass over the pixels, so a primitive works in the space that is wanted where that is the same. */
static svg_space working_space(const primitive *step, svg_space wanted, svg_space own) {
    if (step->kind == IMAGE) return SVG_SRGB;
    const bool reads_color = step->kind == MATRIX || step->kind == NOISE;
    return step->flat || step->kind == OFFSET || step->kind == DISPLACE || (wanted == SVG_ANY_SPACE && !reads_color)
               ? wanted
               : own;
}

static void emit(graph *self, int index, output to) {
    if (index == NOTHING || !to.group || !brio_svg_spend(self->style.document, 64)) return;
    if (index < 0) {
        emit_source(self, index, to);
        return;
    }
    const primitive *step = &self->primitives[index];
    svg_style style;
    brio_svg_inherit(&self->style, step->element, &style);
    const svg_space own = brio_svg_word(style.values[SVG_FILTER_COLORS], "sRGB auto") >= 0 ? SVG_SRGB : SVG_LINEAR;
    const brio_rect whole = self->relative ? self->box : (brio_rect){0, 0, style.viewport.x, style.viewport.y},
                    all = self->region;
    const brio_rect area =
        brio_svg_region(&style, self->relative, self->box,
                        (brio_rect){(all.x - whole.x) / whole.width, (all.y - whole.y) / whole.height,
                                    all.width / whole.width, all.height / whole.height});
    const bool cut = area.width * area.height < all.width * all.height * (1 - 1e-9);
    if (cut || to.run == MAX_RUN)
        to = inside(self, cut ? brio_svg_cut_region(&style, to.group, area) : to.group, to.space);
    const svg_space space = working_space(step, to.space, own);
    if (step->kind == BLEND && brio_svg_word(brio_svg_attribute(step->element, "mode"), "normal") < 0)
        brio_svg_set_flag(&style, to.group, "apart");
    emit_primitive(self, index, &style, area, (output){to.group, space, to.run + 1}, own);
    brio_svg_add_conversion(&style, to.group, space, to.space);
}

/* Returns how many there are. */
static int read_primitives(graph *self) {
    int count = 0;
    for (svg_element *child = self->style.element->first; child && brio_svg_spend(self->style.document, 64);
         child = child->next) {
        if (strncmp(child->name, "fe", 2) != 0) continue;
        if (count == MAX_PRIMITIVES) {
            brio_svg_warn(self->style.document, child, "a filter's steps are left out past the limit of %d", count);
            break;
        }
        const int kind = brio_svg_word(child->name, kind_names);
        primitive *step = &self->primitives[count];
        *step = (primitive){child,
                            brio_svg_attribute(child, "result"),
                            kind < 0 ? UNKNOWN : kind,
                            {find_input(self, child, "in", count), find_input(self, child, "in2", count)}};
        const bool keeps_color =
            kind == OFFSET || kind == BLUR || kind == MORPH ||
            (kind == COMPOSITE && brio_svg_word(brio_svg_attribute(child, "operator"), "in out") >= 0);
        const brio_filter_desc matrix =
            kind == MATRIX ? brio_svg_color_matrix(&(svg_style){.element = child}) : (brio_filter_desc){0};
        step->flat = kind == FLOOD || only_tints(&matrix) || (keeps_color && is_flat(self, step->inputs[0]));
        count++;
    }
    return count;
}

/* Noise is slow to work out, and what spreads it needs it far beyond the picture. */
static void check_noise(graph *self, int count) {
    const brio_importer *file = self->style.document->importer;
    while (file->outer) file = file->outer;
    const double side = brio_max(file->made->graphic.size.x, file->made->graphic.size.y) / self->style.scale;
    const svg_element *noise = NULL;
    double reach = 0;
    for (const primitive *step = self->primitives; step < self->primitives + count; step++) {
        if (step->kind == NOISE) noise = step->element;
        if (!noise || (step->kind != BLUR && step->kind != SHADOW && step->kind != MORPH)) continue;
        const bool blurs = step->kind != MORPH;
        const brio_vec2 radii =
            radii_of(self, &(svg_style){.element = step->element}, blurs ? "stdDeviation" : "radius", 0);
        reach += brio_max(radii.x, radii.y) * (blurs ? 3 : 1);
    }
    const double area =
        brio_min(self->region.width, side + 2 * reach) * brio_min(self->region.height, side + 2 * reach);
    if (noise && side > 0 && area > MAX_NOISE_PICTURES * side * side) {
        brio_import_fail(brio_svg_at(self->style.document, noise), BRIO_ERROR_LIMIT,
                         "its noise is needed over more than the limit of %d times the picture", MAX_NOISE_PICTURES);
    }
}

uint32_t brio_svg_build_graph(const svg_style *user, svg_element *filter, uint32_t parent, brio_rect box) {
    svg_document *document = user->document;
    graph *self = brio_allocate(document->allocator, 1, sizeof *self); /* too large for a stack that recurses */
    if (!self) {
        brio_import_fail(document->importer, BRIO_ERROR_MEMORY, "out of memory");
        return 0;
    }
    svg_element whole;
    brio_svg_complete(document, filter, &whole);
    brio_svg_define(user, filter, &self->style);
    self->style.element = &whole;
    self->box = box;
    self->relative = brio_svg_is_relative(&whole, "primitiveUnits", false) && brio_svg_has_area(box);
    self->region = brio_svg_region(&self->style, brio_svg_is_relative(&whole, "filterUnits", true), box,
                                   (brio_rect){-0.1, -0.1, 1.2, 1.2});
    const int count = brio_svg_has_area(self->region) ? read_primitives(self) : 0;
    check_noise(self, count);
    filter->open = true;
    if (count > 0) add_child(self, count - 1, brio_svg_cut_region(user, parent, self->region), SVG_SRGB);
    filter->open = false;
    uint32_t content = self->reads[self->original];
    if (!content)
        brio_svg_set(user, content = inside(self, parent, SVG_SRGB).group, "visible", (brio_value)BRIO_FLAG(false));
    for (int i = 0; i < self->read_count; i++) {
        if (i != self->original) brio_svg_set(user, self->reads[i], "copy_of", (brio_value)BRIO_PART(content));
    }
    document->weight *= brio_max(self->read_count, 1);
    brio_free(document->allocator, self);
    return content;
}
