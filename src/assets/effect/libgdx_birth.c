/* What a libGDX particle does over its life, as a brio_birth. It is worked out with y up, and then flipped. */
#include "assets/effect/libgdx.h"

#include <math.h>

/* low + (high - low) s is low (1 - s) + high s: one term for each draw. */
static brio_stop stop_of(const brio_gdx_curve *curve, double at, double scaling) {
    double weight = curve->relative ? 1 : 1 - scaling;
    return (brio_stop){(float)at, brio_effect_terms(curve->low[0] * weight, curve->low[1] * weight,
                                                    curve->high[0] * scaling, curve->high[1] * scaling)};
}

static brio_result spread_of(brio_effect_builder *builder, const brio_gdx_curve *curve, brio_spread *out) {
    const brio_gdx_keys *keys = &curve->keys;
    brio_stop *stops = brio_allocate(&builder->made->allocator, keys->count + 2, sizeof *stops);
    if (!stops) return BRIO_NO_MEMORY(builder->error);
    size_t count = 0;
    stops[count++] = stop_of(curve, 0, brio_gdx_keys_at(keys, 0));
    for (size_t i = 0; i < keys->count; i++) {
        double at = keys->timeline[i];
        if (at > 0 && at <= 1) stops[count++] = stop_of(curve, at, keys->values[i * keys->stride]);
    }
    if (stops[count - 1].at < 1) stops[count++] = stop_of(curve, 1, brio_gdx_keys_at(keys, 1));
    brio_result result = brio_effect_spread(builder, stops, count, out);
    brio_free(&builder->made->allocator, stops);
    return result;
}

/* libGDX adds the direction in some of its branches only, and effects were tuned by eye to what it does. */
static bool follows_direction(const brio_gdx_emitter *emitter) {
    bool turns = brio_gdx_varies(&emitter->angle), spins = brio_gdx_varies(&emitter->rotation);
    if (!emitter->aligned) return false;
    return emitter->velocity.active ? !turns || spins : emitter->rotation.active && !spins && !turns;
}

static brio_result translate_motion(brio_effect_builder *builder, const brio_gdx_emitter *emitter,
                                    brio_effect_layer *layer) {
    brio_birth *birth = &layer->birth;
    BRIO_TRY(spread_of(builder, &emitter->rotation, &birth->angle));
    if (follows_direction(emitter)) layer->desc.align = BRIO_PARTICLE_ALIGN_DIRECTION;
    if (emitter->velocity.active || follows_direction(emitter)) {
        BRIO_TRY(spread_of(builder, &emitter->angle, &birth->direction));
    }
    if (!emitter->velocity.active) return BRIO_OK; /* which turns wind and gravity off too */
    BRIO_TRY(spread_of(builder, &emitter->velocity, &birth->speed));
    BRIO_TRY(spread_of(builder, &emitter->wind, &birth->velocity_x));
    return spread_of(builder, &emitter->gravity, &birth->velocity_y);
}

static brio_result translate_looks(brio_effect_builder *builder, const brio_gdx_emitter *emitter, brio_birth *birth) {
    BRIO_TRY(spread_of(builder, &emitter->x_scale, &birth->width));
    if (emitter->y_scale.active) BRIO_TRY(spread_of(builder, &emitter->y_scale, &birth->height));
    brio_spread *const channels[] = {&birth->red, &birth->green, &birth->blue};
    for (size_t i = 0; i < BRIO_COUNT(channels); i++) {
        brio_gdx_curve channel = {.high = {1, 1}, .keys = emitter->tint};
        channel.keys.values += i;
        BRIO_TRY(spread_of(builder, &channel, channels[i]));
    }
    brio_gdx_curve opacity = emitter->transparency;
    opacity.relative = false;
    return spread_of(builder, &opacity, &birth->alpha);
}

brio_result brio_gdx_translate(brio_effect_builder *builder, const brio_gdx_emitter *emitter,
                               brio_effect_layer *layer) {
    brio_emitter_desc *desc = &layer->desc;
    desc->flip_y = true;
    desc->mirrors = true;
    desc->local = emitter->attached;
    desc->blend = emitter->additive ? BRIO_BLEND_ADD : BRIO_BLEND_NORMAL;
    desc->frame_order = emitter->sprite_mode == BRIO_GDX_RANDOM ? BRIO_FRAMES_RANDOM : BRIO_FRAMES_LIFE;
    brio_gdx_schedule(emitter, layer);
    if (emitter->continuous) builder->made->cycle = fmax(builder->made->cycle, brio_gdx_longest_cycle(emitter));
    BRIO_TRY(translate_motion(builder, emitter, layer));
    return translate_looks(builder, emitter, &layer->birth);
}
