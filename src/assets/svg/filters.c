/* The property `filter`, with CSS's functions, and the filters that change each pixel's colour. */
#include "assets/svg/filters.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { MAX_FILTERS = 16, MAX_TABLE = 256, MAX_OCTAVES = 10 };

void brio_svg_add_filter(const svg_style *style, uint32_t part, brio_filter_desc filter) {
    if (part && brio_svg_spend(style->document, 1000))
        brio_import_filter(style->document->importer, part, &(brio_part_filter){filter});
}

void brio_svg_add_kernel(const svg_style *style, uint32_t part, brio_filter_function *function, void *user) {
    if (user) brio_svg_add_filter(style, part, (brio_filter_desc){BRIO_FILTER_CUSTOM, .custom = {function, user}});
}

double brio_svg_convert(double channel, svg_space from, svg_space to) {
    if (from == SVG_SRGB && to == SVG_LINEAR)
        return channel <= 0.04045 ? channel / 12.92 : brio_pow((channel + 0.055) / 1.055, 2.4);
    if (from == SVG_LINEAR && to == SVG_SRGB)
        return channel <= 0.0031308 ? channel * 12.92 : brio_min(1.055 * brio_pow(channel, 1 / 2.4) - 0.055, 1);
    return channel;
}

static int16_t to_channel(double value) {
    return (int16_t)(brio_clamp(value, 0, 1) * BRIO_SURFACE_WHITE + 0.5);
}

svg_recoloring *brio_svg_recoloring(const svg_style *style) {
    svg_recoloring *how = brio_import_allocate(style->document->importer, 1, sizeof *how);
    for (int i = 0; how && i < 4 * SVG_LEVELS; i++)
        how->curves[i / SVG_LEVELS][i % SVG_LEVELS] = (int16_t)(i % SVG_LEVELS << 7);
    return how;
}

void brio_svg_add_conversion(const svg_style *style, uint32_t part, svg_space from, svg_space to) {
    if (from == to || from == SVG_ANY_SPACE || to == SVG_ANY_SPACE) return;
    svg_recoloring **known = &style->document->conversions[from];
    if (!*known && (*known = brio_svg_recoloring(style))) {
        int16_t(*curves)[SVG_LEVELS + 1] = (*known)->curves;
        for (int i = 0; i < SVG_LEVELS; i++)
            curves[0][i] = curves[1][i] = curves[2][i] = to_channel(brio_svg_convert(i / 255.0, from, to));
    }
    brio_svg_add_kernel(style, part, brio_svg_recolor, *known);
}

static brio_filter_desc adjustment(double saturation, double hue) {
    return (brio_filter_desc){BRIO_FILTER_ADJUST,
                              .adjust = {1, 1, (float)brio_max(saturation, 0), (float)brio_wrap(hue, 360)}};
}

brio_filter_desc brio_svg_color_matrix(const svg_style *style) {
    double values[20];
    const size_t count = brio_svg_numbers(brio_svg_attribute(style->element, "values"), values, 20);
    const int type = brio_svg_word(brio_svg_attribute(style->element, "type"), "saturate hueRotate luminanceToAlpha");
    if (type == 2) return (brio_filter_desc){BRIO_FILTER_MATRIX, .matrix = {[3] = {0.2125F, 0.7154F, 0.0721F}}};
    if (type >= 0 || count < 20)
        return adjustment(type == 0 && count ? values[0] : 1, type == 1 && count ? values[0] : 0);
    brio_filter_desc filter = {BRIO_FILTER_MATRIX};
    for (int i = 0; i < 20; i++) filter.matrix[i / 5][i % 5] = (float)values[i];
    return filter;
}

static void read_curve(const svg_style *style, int16_t *curve) {
    static const char *const names[] = {"slope", "intercept", "amplitude", "exponent", "offset"};
    enum { TABLE, DISCRETE, LINEAR, GAMMA };
    const int type = brio_svg_word(brio_svg_attribute(style->element, "type"), "table discrete linear gamma");
    double table[MAX_TABLE], v[5];
    const size_t count = brio_svg_numbers(brio_svg_attribute(style->element, "tableValues"), table, MAX_TABLE);
    for (int i = 0; i < 5; i++)
        v[i] = brio_svg_number(style, brio_svg_attribute(style->element, names[i]), i != 1 && i != 4);
    for (int i = 0; (type >= LINEAR || (type >= 0 && count > 0)) && i < SVG_LEVELS; i++) {
        const double x = i / 255.0, place = x * (double)(count - (type == TABLE));
        const size_t low = (size_t)brio_clamp(place, 0, brio_max((double)count - 1, 0)), high = low + (low + 1 < count);
        curve[i] =
            to_channel(type == LINEAR  ? v[0] * x + v[1]
                       : type == GAMMA ? v[2] * brio_pow(x, v[3]) + v[4]
                                       : brio_lerp(table[low], table[high], type == TABLE ? place - (double)low : 0));
    }
}

svg_recoloring *brio_svg_transfer(const svg_style *style) {
    svg_recoloring *how = brio_svg_recoloring(style);
    svg_style function = *style;
    for (svg_element *child = style->element->first; how && child && brio_svg_spend(style->document, 1000);
         child = child->next) {
        const int channel = brio_svg_word((function.element = child)->name, "feFuncR feFuncG feFuncB feFuncA");
        if (channel >= 0) read_curve(&function, how->curves[channel]);
    }
    return how;
}

svg_noise *brio_svg_turbulence(const svg_style *style) {
    const svg_element *element = style->element;
    svg_noise *noise = brio_import_allocate(style->document->importer, 1, sizeof *noise);
    if (!noise || !brio_svg_spend(style->document, 10000)) return NULL;
    if (brio_svg_numbers(brio_svg_attribute(element, "baseFrequency"), noise->frequency, 2) == 1)
        noise->frequency[1] = noise->frequency[0];
    noise->octaves =
        (int)brio_clamp(brio_svg_number(style, brio_svg_attribute(element, "numOctaves"), 1), 0, MAX_OCTAVES);
    noise->fractal = brio_svg_word(brio_svg_attribute(element, "type"), "fractalNoise") == 0;
    brio_svg_seed_noise(noise, brio_svg_number(style, brio_svg_attribute(element, "seed"), 0));
    if (brio_svg_word(brio_svg_attribute(element, "stitchTiles"), "stitch") == 0)
        brio_svg_warn(style->document, element, "stitchTiles is left out, so the noise differs in detail");
    return noise;
}

/* CSS's functions */

/* The bracket that closes the first that opens, or the text's end. */
static const char *closing_bracket(const char *at) {
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')'), *at != ')' || depth > 0);) at++;
    return at;
}

/* Its colour may come before its lengths or after them. */
static brio_filter_desc read_shadow(const svg_style *style, const char *at) {
    double lengths[3] = {0};
    const char *color = "currentColor";
    for (int count = 0; at && *(at += strspn(at, SVG_SPACES));) {
        if (count < 3 && brio_svg_next_length(style, &at, SVG_X, &lengths[count])) {
            count++;
            continue;
        }
        const char *end = at + strcspn(at, SVG_SPACES "(");
        if (*end == '(') end = closing_bracket(end), end += *end != '\0';
        color = brio_svg_substitute(style, brio_svg_copy(style->document, at, (size_t)(end - at)));
        at = end;
    }
    return (brio_filter_desc){BRIO_FILTER_SHADOW,
                              .shadow = {(float)lengths[0], (float)lengths[1], (float)brio_max(lengths[2], 0),
                                         brio_svg_color(style, color, NULL)}};
}

static brio_filter_desc mix_towards(const float full[3][5], double amount) {
    brio_filter_desc filter = {BRIO_FILTER_MATRIX, .matrix = {[3] = {0, 0, 0, 1}}};
    for (int i = 0; i < 15; i++)
        filter.matrix[i / 5][i % 5] = (float)brio_lerp(i / 5 == i % 5, (double)full[i / 5][i % 5], brio_min(amount, 1));
    return filter;
}

static brio_filter_desc read_function(const svg_style *style, const char *name, const char *argument) {
    static const float sepia[3][5] = {{0.393F, 0.769F, 0.189F}, {0.349F, 0.686F, 0.168F}, {0.272F, 0.534F, 0.131F}};
    static const float inverse[3][5] = {{-1, 0, 0, 0, 1}, {0, -1, 0, 0, 1}, {0, 0, -1, 0, 1}};
    enum { SHADOW, BLUR, HUE, BRIGHTNESS, CONTRAST, SATURATE, GRAYSCALE, OPACITY, SEPIA, INVERT };
    const int kind =
        brio_svg_word(name, "drop-shadow blur hue-rotate brightness contrast saturate grayscale opacity sepia invert");
    double amount = 0;
    if (kind == BLUR) amount = brio_max(brio_svg_length(style, argument, SVG_X, 0), 0);
    if (kind == HUE) brio_svg_next_angle(&argument, &amount);
    if (kind > HUE) amount = brio_max(brio_svg_number(style, argument, 1), 0);
    brio_filter_desc filter = adjustment(kind == SATURATE    ? amount
                                         : kind == GRAYSCALE ? 1 - amount
                                                             : 1,
                                         kind == HUE ? amount : 0);
    switch (kind) {
    case SHADOW: return read_shadow(style, argument);
    case BLUR: return (brio_filter_desc){BRIO_FILTER_BLUR, .blur = {(float)amount, (float)amount}};
    case BRIGHTNESS: filter.adjust.brightness = (float)amount; break;
    case CONTRAST: filter.adjust.contrast = (float)amount; break;
    case OPACITY: filter = mix_towards(sepia, 0), filter.matrix[3][3] = (float)brio_min(amount, 1); break;
    case SEPIA:
    case INVERT: return mix_towards(kind == SEPIA ? sepia : inverse, amount);
    case -1: brio_svg_refuse(style, name); break;
    default: break;
    }
    return filter;
}

/* The first of the list is applied first, and so lies innermost. */
uint32_t brio_svg_build_filters(const svg_style *style, const char *list, uint32_t parent, brio_rect box) {
    const char *starts[MAX_FILTERS];
    int count = 0;
    for (; *(list += strspn(list, SVG_SPACES ")")) && count < MAX_FILTERS; list = closing_bracket(list))
        starts[count++] = list;
    if (*list) brio_svg_warn(style->document, style->element, "only its first %d filters are drawn", MAX_FILTERS);
    while (count-- > 0) {
        char *name =
            brio_svg_copy(style->document, starts[count], (size_t)(closing_bracket(starts[count]) - starts[count]));
        if (!name) break;
        if (strncmp(name, "url(", 4) == 0) {
            svg_element *filter = brio_svg_target(style, name, SVG_FILTER);
            if (filter) parent = brio_svg_build_graph(style, filter, parent, box);
            continue;
        }
        char *argument = name + strcspn(name, "(");
        if (*argument) *argument++ = '\0';
        brio_svg_add_filter(style, parent = brio_svg_part(style, "group", parent, NULL),
                            read_function(style, name, argument));
    }
    return parent;
}
