/* Particle Designer's effects: .plist as cocos2d-x plays it, with y up, and .pex as Starling does, with y down. */
#include "assets/effect/designer.h"
#include "assets/effect/xml.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define KEEPS_START (-1) /* as a .plist's last size or radius */

typedef struct reader {
    brio_effect_builder *builder;
    brio_xml_settings settings;
    brio_result result; /* the first failure; after it, all numbers read as 0 */
} reader;

/* A mean, and how far a draw may lie from it. */
typedef struct varied {
    double mean, variance;
} varied;

/* A .pex has `part` as an attribute of the element `name`. A .plist appends it to the key, unless it is "value". */
static const brio_xml_setting *find(const reader *source, const char *name, const char *part) {
    char whole[64];
    bool pex = source->settings.is_pex;
    (void)snprintf(whole, sizeof whole, "%s%s%s", name, pex ? "." : "", pex || strcmp(part, "value") != 0 ? part : "");
    return brio_find_xml_setting(&source->settings, whole);
}

/* It also makes the setting's line the one that a failure is about. */
static double part_or(reader *source, const char *name, const char *part, double usual) {
    if (source->result != BRIO_OK) return 0;
    const brio_xml_setting *setting = find(source, name, part);
    if (!setting) return usual;
    source->builder->line = setting->line;
    if (strcasecmp(setting->text, "true") == 0) return 1;
    if (strcasecmp(setting->text, "false") == 0 || !*setting->text) return 0;
    double value;
    source->result = brio_effect_number(source->builder, setting->name, setting->text, &value);
    return source->result == BRIO_OK ? value : 0;
}

static double number(reader *source, const char *name) {
    return part_or(source, name, "value", 0);
}

static varied varied_part(reader *source, const char *name, const char *part) {
    char variance[48];
    (void)snprintf(variance, sizeof variance, "%sVariance", name);
    double mean = part_or(source, name, part, 0);
    return (varied){mean, fabs(part_or(source, variance, part, 0))};
}

static varied varied_number(reader *source, const char *name) {
    return varied_part(source, name, "value");
}

static varied scaled(varied value, double factor) {
    return (varied){value.mean * factor, value.variance * fabs(factor)};
}

static brio_range range_of(varied first, varied second) {
    return brio_effect_terms(first.mean - first.variance, first.mean + first.variance, second.mean - second.variance,
                             second.mean + second.variance);
}

static brio_spread steady(varied value) {
    return (brio_spread){.type = BRIO_TYPE_NUMBER, .range = range_of(value, (varied){0})};
}

static brio_spread line_between(reader *source, brio_range start, brio_range end) {
    brio_spread spread = {0};
    if (source->result != BRIO_OK) return spread;
    source->result = brio_effect_spread(source->builder, (const brio_stop[]){{0, start}, {1, end}}, 2, &spread);
    return spread;
}

/* From one draw to another. */
static brio_spread changing(reader *source, varied start, varied end) {
    return line_between(source, range_of(start, (varied){0}), range_of((varied){0}, end));
}

static brio_spread changing_unless_kept(reader *source, varied start, varied end) {
    if (source->settings.is_pex || end.mean != KEEPS_START) return changing(source, start, end);
    return line_between(source, range_of(start, (varied){0}), range_of(start, (varied){0}));
}

static varied acceleration(reader *source, const char *name, const char *variance) {
    double mean = number(source, name);
    return (varied){mean, fabs(number(source, variance))};
}

/* Whatever its name says, `flip` multiplies the motion on both axes. */
static void read_gravity_mode(reader *source, double flip, brio_birth *birth) {
    birth->area = BRIO_AREA_BOX;
    birth->area_size[0] = 2 * fabs(part_or(source, "sourcePositionVariance", "x", 0));
    birth->area_size[1] = 2 * fabs(part_or(source, "sourcePositionVariance", "y", 0));
    birth->direction = steady(varied_number(source, "angle"));
    birth->speed = steady(scaled(varied_number(source, "speed"), flip));
    birth->gravity_x = steady((varied){flip * part_or(source, "gravity", "x", 0)});
    birth->gravity_y = steady((varied){flip * part_or(source, "gravity", "y", 0)});
    birth->radial = steady(scaled(acceleration(source, "radialAcceleration", "radialAccelVariance"), flip));
    birth->tangential = steady(scaled(acceleration(source, "tangentialAcceleration", "tangentialAccelVariance"), flip));
}

/* A particle is at (-r cos a, -flip r sin a). */
static void read_radius_mode(reader *source, double flip, brio_effect_layer *layer) {
    varied start = varied_number(source, "maxRadius"), end = varied_number(source, "minRadius");
    varied orbit = varied_number(source, "rotatePerSecond"), angle = varied_number(source, "angle");
    const brio_xml_setting *designer_2 = source->settings.is_pex ? NULL : find(source, "configName", "value");
    if (designer_2 && *designer_2->text) {
        start.mean = trunc(start.mean), end.mean = trunc(end.mean), orbit.mean = trunc(orbit.mean);
    }
    double sense = flip < 0 ? -1 : 1;
    layer->birth.direction = steady((varied){180 + sense * angle.mean, angle.variance});
    layer->birth.orbit = steady(scaled(orbit, sense));
    layer->birth.distance = changing_unless_kept(source, start, end);
    layer->desc.local = source->settings.is_pex; /* Starling's particles orbit the emitter wherever it goes */
}

/* Both turn sprites clockwise, and a .plist's flip would reverse that. */
static void read_rotation(reader *source, bool moves, brio_effect_layer *layer) {
    bool pex = source->settings.is_pex;
    varied start = scaled(varied_number(source, "rotationStart"), pex ? 1 : -1);
    varied end = scaled(varied_number(source, "rotationEnd"), pex ? 1 : -1);
    if (pex || !moves || number(source, "rotationIsDir") == 0) {
        layer->birth.angle = changing(source, start, end);
        return;
    }
    /* It starts along its velocity, and turns by as much as it would have. */
    varied speed = varied_number(source, "speed"), facing = {speed.mean < 0 ? 180 : 0};
    if (speed.mean != 0 || speed.variance != 0) layer->desc.align = BRIO_PARTICLE_ALIGN_DIRECTION;
    end.mean += facing.mean;
    layer->birth.angle = line_between(source, range_of(facing, (varied){0}), range_of(scaled(start, -1), end));
}

static brio_result read_motion(reader *source, brio_effect_layer *layer) {
    bool pex = source->settings.is_pex;
    double flip = pex ? 1 : trunc(part_or(source, "yCoordFlipped", "value", 1));
    double mode = trunc(number(source, "emitterType"));
    if (!pex && mode != 0 && mode != 1) {
        return BRIO_FAIL(source->builder->error, BRIO_ERROR_FILE,
                         "emitterType is %g; it must be 0 for gravity, or 1 for radius", mode);
    }
    layer->desc.flip_y = !pex;
    if (mode == 1) {
        read_radius_mode(source, flip, layer);
    } else {
        read_gravity_mode(source, flip, &layer->birth);
    }
    read_rotation(source, mode != 1, layer);
    return source->result;
}

static const char *const color_parts[] = {"red", "green", "blue", "alpha"};

static void read_looks(reader *source, brio_effect_layer *layer) {
    brio_birth *birth = &layer->birth;
    brio_spread *const channels[] = {&birth->red, &birth->green, &birth->blue, &birth->alpha};
    bool pex = source->settings.is_pex;
    for (size_t i = 0; i < BRIO_COUNT(color_parts); i++) {
        varied start = varied_part(source, "startColor", color_parts[i]);
        *channels[i] = changing(source, start, varied_part(source, "finishColor", color_parts[i]));
        if (!pex) channels[i]->least = 0, channels[i]->most = 1; /* Starling clamps only what it draws */
    }
    varied start = varied_number(source, "startParticleSize");
    birth->width = changing_unless_kept(source, start, varied_number(source, "finishParticleSize"));
    birth->width.least = pex ? 0.1F : 0;
    if (!pex) layer->desc.aspect = 1;
}

static brio_designer_blend read_blend(reader *source) {
    brio_designer_blend pair = {.source = trunc(number(source, "blendFuncSource")),
                                .premultiplied_tint = source->settings.is_pex};
    pair.destination = trunc(number(source, "blendFuncDestination"));
    for (size_t i = 0; i < BRIO_COUNT(color_parts); i++) {
        double start = part_or(source, "startColor", color_parts[i], 0);
        pair.tint[i] = (start + part_or(source, "finishColor", color_parts[i], 0)) / 2;
    }
    return pair;
}

static const char *text_of(const reader *source, const char *name) {
    const brio_xml_setting *setting = brio_find_xml_setting(&source->settings, name);
    return setting ? setting->text : "";
}

/* cocos2d-x prefers the file to the embedded image. Files of .pex effects share names, so there it is the reverse. */
static brio_result read_image(reader *source, const brio_image **out) {
    brio_effect_builder *builder = source->builder;
    bool pex = source->settings.is_pex;
    const char *name = text_of(source, pex ? "texture.name" : "textureFileName");
    const char *data = text_of(source, pex ? "texture.data" : "textureImageData");
    brio_result result = BRIO_OK;
    brio_error why, why_not_embedded;
    for (int turn = 0; turn < 2 && !*out && result != BRIO_ERROR_MEMORY; turn++) {
        if (turn == pex) {
            result = brio_effect_named_image(builder, name, false, out, &why);
        } else if (*data) {
            result = brio_effect_embedded_image(builder, data, out, &why_not_embedded);
        }
    }
    if (result != BRIO_OK && result != BRIO_ERROR_MEMORY && *data) {
        brio_fail(&why, result, "the embedded image \"%.100s\": %s", name, why_not_embedded.message);
    }
    return brio_effect_do_without(builder, result, &why);
}

static brio_result read_pool(reader *source, brio_effect_layer *layer) {
    brio_effect_builder *builder = source->builder;
    bool pex = source->settings.is_pex;
    if (!find(source, "maxParticles", "value")) {
        return BRIO_FAIL(builder->error, BRIO_ERROR_FILE, "it is no particle effect: it has no maxParticles%s",
                         !pex && find(source, "frames", "value") ? ", and looks like a sprite sheet" : "");
    }
    brio_designer_pool *pool = brio_effect_keep(builder, 1, sizeof *pool);
    if (!pool) return BRIO_NO_MEMORY(builder->error);
    pool->capacity = trunc(number(source, "maxParticles"));
    if (pool->capacity < 0 || (!pex && pool->capacity > BRIO_MAX_PARTICLES)) {
        return BRIO_FAIL(builder->error, pool->capacity < 0 ? BRIO_ERROR_FILE : BRIO_ERROR_LIMIT,
                         "maxParticles is %.0f; it must be from 0 to %d", pool->capacity, BRIO_MAX_PARTICLES);
    }
    varied life = varied_number(source, "particleLifespan");
    pool->lifespan = life.mean;
    pool->variance = life.variance;
    pool->duration = part_or(source, "duration", "value", pex ? -1 : 0);
    (pex ? brio_pex_schedule : brio_plist_schedule)(pool, layer);
    return source->result;
}

static brio_result translate(reader *source) {
    brio_effect_layer *layer;
    BRIO_TRY(brio_effect_add_layer(source->builder, &layer));
    BRIO_TRY(read_pool(source, layer));
    BRIO_TRY(read_motion(source, layer));
    read_looks(source, layer);
    brio_designer_blend pair = read_blend(source);
    BRIO_TRY(source->result);
    BRIO_TRY(read_image(source, &layer->desc.image));
    return brio_designer_apply_blend(source->builder, pair, &layer->desc);
}

brio_result brio_read_designer_effect(brio_effect_builder *builder, const char *text, size_t size) {
    reader source = {builder};
    brio_result result = brio_read_xml_settings(builder, text, size, &source.settings);
    if (result == BRIO_OK) result = translate(&source);
    brio_release_xml_settings(&source.settings, &builder->made->allocator);
    return result;
}
