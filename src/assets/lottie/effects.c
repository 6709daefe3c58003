/* A layer's effects and styles, as filters. An effect's values are a list in a fixed order. */
#include "assets/lottie/reader.h"
#include "base/strings.h"

#define BLUR_DEVIATION 0.3 /* of After Effects' blurriness */
enum { VALUES = 7 };

typedef struct effect effect;
typedef void filter_maker(const effect *self, double frame, brio_filter_desc *desc);

struct effect {
    filter_maker *make;
    lottie_track *values[VALUES];
    lottie_timeline *timeline;
    double color_unit;
};

static float number_at(const effect *self, int index, double frame, double low, double high) {
    return (float)brio_clamp(brio_lottie_number(self->values[index], frame, 0), low, high);
}

static brio_color color_at(const effect *self, int index, double frame) {
    return brio_lottie_color(self->values[index], frame, self->color_unit);
}

static void make_fill(const effect *self, double frame, brio_filter_desc *desc) {
    const brio_color color = color_at(self, 2, frame);
    const float opacity = self->values[6] ? number_at(self, 6, frame, 0, 1) : 1;
    *desc = (brio_filter_desc){BRIO_FILTER_MATRIX,
                               .matrix = {{[4] = color.r}, {[4] = color.g}, {[4] = color.b}, {[3] = opacity}}};
}

static const float luma_weights[] = {0.2126F, 0.7152F, 0.0722F};

static void make_tint(const effect *self, double frame, brio_filter_desc *desc) {
    const brio_color dark = color_at(self, 0, frame), light = color_at(self, 1, frame);
    const float amount = number_at(self, 2, frame, 0, 100) / 100;
    const float from[] = {dark.r, dark.g, dark.b}, to[] = {light.r, light.g, light.b};
    *desc = (brio_filter_desc){BRIO_FILTER_MATRIX, .matrix = {[3] = {[3] = 1}}};
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) desc->matrix[row][i] = (to[row] - from[row]) * luma_weights[i] * amount;
        desc->matrix[row][row] += 1 - amount;
        desc->matrix[row][4] = from[row] * amount;
    }
}

/* Its parameters are the colours for highlights, midtones and shadows, and how much of the original stays. */
static void apply_tritone(const brio_filter_call *call) {
    const float *numbers = call->parameters;
    for (int32_t y = call->target.box.top; y < call->target.box.bottom; y++) {
        int16_t *pixel = brio_surface_at(&call->target, call->target.box.left, y);
        for (int32_t x = call->target.box.left; x < call->target.box.right; x++, pixel += 4) {
            float alpha = pixel[3], luma = 0;
            for (int i = 0; i < 3; i++) luma += luma_weights[i] * pixel[i];
            const float away = fminf(2 * luma - alpha, alpha), *end = away > 0 ? numbers : numbers + 6;
            for (int i = 0; i < 3; i++) {
                const float toned = numbers[3 + i] * alpha + (end[i] - numbers[3 + i]) * fabsf(away);
                pixel[i] = (int16_t)(toned + (pixel[i] - toned) * numbers[9] + 0.5F);
            }
        }
    }
}

static void make_tritone(const effect *self, double frame, brio_filter_desc *desc) {
    *desc = (brio_filter_desc){BRIO_FILTER_CUSTOM, .custom = {apply_tritone}};
    for (size_t i = 0; i < 3; i++) {
        const brio_color color = color_at(self, (int)i, frame);
        memcpy(desc->custom.parameters + 3 * i, &color, 3 * sizeof(float));
    }
    desc->custom.parameters[9] = number_at(self, 3, frame, 0, 100) / 100;
}

/* Its second value is 2 for a level blur, and 3 for an upright one. */
static void make_blur(const effect *self, double frame, brio_filter_desc *desc) {
    const float deviation = number_at(self, 0, frame, 0, 1e4) * (float)BLUR_DEVIATION,
                axes = number_at(self, 1, frame, 0, 3);
    *desc = (brio_filter_desc){BRIO_FILTER_BLUR, .blur = {axes == 3 ? 0 : deviation, axes == 2 ? 0 : deviation}};
}

/* Its values: colour, opacity, angle, distance and softness. */
static void cast_shadow(const effect *self, double frame, float full, brio_vec2 way, brio_filter_desc *desc) {
    const float distance = number_at(self, 3, frame, -1e4, 1e4);
    *desc = (brio_filter_desc){BRIO_FILTER_SHADOW, .shadow = {(float)way.x * distance, (float)way.y * distance,
                                                              number_at(self, 4, frame, 0, 1e4) * (float)BLUR_DEVIATION,
                                                              color_at(self, 0, frame)}};
    desc->shadow.color.a = number_at(self, 1, frame, 0, (double)full) / full;
}

static void make_shadow(const effect *self, double frame, brio_filter_desc *desc) {
    cast_shadow(self, frame, 255, brio_direction(brio_lottie_number(self->values[2], frame, 0) - 90), desc);
}

/* A style's angle is that of the light. Without a distance, it is an outer glow. */
static void make_style_shadow(const effect *self, double frame, brio_filter_desc *desc) {
    cast_shadow(self, frame, 100, brio_direction(180 - brio_lottie_number(self->values[2], frame, 0)), desc);
}

static void make_border(const effect *self, double frame, brio_filter_desc *desc) {
    *desc = (brio_filter_desc){BRIO_FILTER_OUTLINE,
                               .outline = {number_at(self, 4, frame, 0, 1e3), color_at(self, 0, frame)}};
    if (self->values[1]) desc->outline.color.a = number_at(self, 1, frame, 0, 100) / 100;
}

static void make_overlay(const effect *self, double frame, brio_filter_desc *desc) {
    *desc = (brio_filter_desc){BRIO_FILTER_FLASH,
                               .flash = {number_at(self, 5, frame, 0, 100) / 100, color_at(self, 0, frame)}};
}

static void animate(void *user, double frame, brio_filter_desc *desc) {
    const effect *self = user;
    self->make(self, brio_lottie_local_frame(self->timeline, frame), desc);
}

static void add_filter(lottie_reader *reader, uint32_t part, effect model) {
    effect *self = brio_import_allocate(reader->importer, 1, sizeof *self);
    if (!self) return;
    *self = model;
    self->timeline = reader->timeline;
    self->color_unit = reader->color_unit;
    brio_import_filter(reader->importer, part, &(brio_part_filter){{BRIO_FILTER_BLUR}, animate, self});
}

static void add_effect(lottie_reader *reader, uint32_t part, const json_t *json) {
    static const struct {
        int type;
        const char *name;
        filter_maker *make;
    } kinds[] = {{20, "ADBE Tint", make_tint},          {21, "ADBE Fill", make_fill},
                 {23, "ADBE Tritone", make_tritone},    {25, "ADBE Drop Shadow", make_shadow},
                 {29, "ADBE Gaussian Blur", make_blur}, {29, "ADBE Fast Blur", make_blur}};
    const char *name = brio_lottie_string(json, "mn");
    const int type = whole_of(json, "ty", 5);
    effect model = {0};
    for (size_t i = 0; i < BRIO_COUNT(kinds); i++) {
        if (type == kinds[i].type || brio_starts_with(name, kinds[i].name)) model.make = kinds[i].make;
    }
    if (!model.make) { /* a control is there for expressions; without its match name, it is told by its one value */
        const bool has_values = json_array_size(member(json, "ef")) > 1;
        if (!strstr(name, " Control") && !brio_starts_with(name, "Pseudo/") && (*name || type > 10 || has_values))
            brio_import_warn(reader->importer, "the effect \"%.60s\" is left out",
                             *name ? name : brio_lottie_string(json, "nm"));
        return;
    }
    for (size_t i = 0; i < VALUES; i++)
        model.values[i] = brio_lottie_track(reader, json_array_get(member(json, "ef"), i), "v");
    if (model.make == make_shadow && track_differs(model.values[5], 0))
        brio_import_warn(reader->importer, "it is drawn with its shadow, and not as the shadow only");
    if (model.make == make_fill && (track_differs(model.values[0], 0) || track_differs(model.values[1], 0)))
        brio_import_warn(reader->importer, "its fill effect covers all of it, and not only a mask");
    add_filter(reader, part, model);
}

/* The format has no key for a stroke's position, so any that an exporter adds is named. */
static void warn_of_style(lottie_reader *reader, json_t *json, int type) {
    static const char *const unused[][2] = {{"ch", "spread"}, {"no", "noise"}, {"j", "jitter"}};
    const char *name = brio_lottie_string(json, "nm"), *key;
    for (size_t i = 0; i < BRIO_COUNT(unused); i++) {
        if (track_differs(brio_lottie_track(reader, json, unused[i][0]), 0))
            brio_import_warn(reader->importer, "the %s of the layer style \"%.60s\" is left out", unused[i][1], name);
    }
    if (type == 7 && brio_lottie_number(brio_lottie_track(reader, json, "bm"), 0, 1) > 1)
        brio_import_warn(reader->importer, "the blend mode of the layer style \"%.60s\" is left out", name);
    if (type != 0) return;
    const json_t *value;
    json_object_foreach(json, key, value) {
        const bool known = !strcmp(key, "c") || !strcmp(key, "s") || !strcmp(key, "o") || !strcmp(key, "bm");
        if (brio_lottie_spend(reader, 1) && !known && member(value, "k"))
            brio_import_warn(reader->importer, "its stroke style is drawn outside it, and without \"%.20s\"", key);
    }
}

static void add_style(lottie_reader *reader, uint32_t part, json_t *json, int type) {
    static filter_maker *const makers[8] = {make_border,
                                            make_style_shadow, [3] = make_style_shadow, [7] = make_overlay};
    static const char *const keys[] = {"c", "o", "a", "d", "s", "so"};
    effect model = {type >= 0 && type < 8 ? makers[type] : NULL};
    for (size_t i = 0; i < BRIO_COUNT(keys) && model.make; i++)
        model.values[i] = brio_lottie_track(reader, json, keys[i]);
    if (!model.make) {
        brio_import_warn(reader->importer, "the layer style \"%.60s\" is left out", brio_lottie_string(json, "nm"));
        return;
    }
    warn_of_style(reader, json, type);
    add_filter(reader, part, model);
}

void brio_lottie_effects(lottie_reader *reader, uint32_t part) {
    const json_t *effects = member(reader->layer, "ef"), *styles = member(reader->layer, "sy");
    for (size_t i = 0; i < json_array_size(effects) && brio_lottie_spend(reader, 1); i++) {
        if (brio_lottie_member(json_array_get(effects, i), "en", 1) != 0)
            add_effect(reader, part, json_array_get(effects, i));
    }
    for (int stage = 0; stage < 3; stage++) { /* overlays, then the border, then what lies behind */
        for (size_t i = 0; i < json_array_size(styles) && brio_lottie_spend(reader, 1); i++) {
            const int type = whole_of(json_array_get(styles, i), "ty", -1);
            if (stage == (type == 7 ? 0 : type == 0 ? 1 : 2)) add_style(reader, part, json_array_get(styles, i), type);
        }
    }
}
