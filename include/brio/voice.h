/* Sound in a world. A voice is an entity that is no node, with the properties "volume", "pan" and "pitch". They take
 * keys, functions and tweens as any do. As the world advances, it writes its voices and those of its instances into a
 * mixer's log. */
#ifndef BRIO_VOICE_H
#define BRIO_VOICE_H

#include <brio/audio.h>
#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Call it before the first advance; without a mixer, voices are silent and cost no ticks. The mixer is borrowed for the
 * world's life, and its samples are final up to BRIO_AUDIO_LOOKAHEAD frames before brio_world_now. The world has it
 * forget what lies more than `history` seconds before the last live change; HUGE_VAL keeps all. */
BRIO_API brio_result brio_world_set_mixer(brio_world *world, brio_mixer *mixer, double history, brio_error *error);

typedef struct brio_voice_desc {
    uint32_t struct_size;
    brio_sound *sound; /* borrowed for the life of the mixer's log */
    bool has_at;
    double at;                      /* on its clock; else now. If that has passed, it joins in part of the way. */
    double from, fade_in, fade_out; /* as in brio_cue_desc */
    int64_t loops;
    /* It runs on this node's clock, and stops when that is destroyed. Without one it runs on the clock of the current
     * entity (see brio/clock.h). A slow clock lowers its pitch. */
    brio_entity parent;
    bool real_time; /* it follows no clock */
    bool once;      /* if it is authored, it does not start again with the scene's loop; nor does its tail wrap */
    const brio_setting *settings;
    size_t setting_count;
} brio_voice_desc;
#define BRIO_VOICE_DESC(...) ((brio_voice_desc){.struct_size = sizeof(brio_voice_desc), __VA_ARGS__})

/* The entity stays after its sound has ended, until it is destroyed; see brio_voice_is_spent. */
BRIO_API brio_result brio_voice_play(brio_world *world, const brio_voice_desc *desc, brio_entity *out,
                                     brio_error *error);
/* Fades it out, and ends it. A later stop cannot make it last longer. */
BRIO_API brio_result brio_voice_stop(brio_world *world, brio_entity voice, double fade, brio_error *error);

/* Two more factors of its volume, from 0 to 1, which leave the property alone. Both start at 1. The first is for a
 * mixing desk's setting. The second moves evenly to its goal, and takes back a stop that is still fading. */
BRIO_API brio_result brio_voice_set_level(brio_world *world, brio_entity voice, double level, brio_error *error);
BRIO_API brio_result brio_voice_fade(brio_world *world, brio_entity voice, double goal, double seconds,
                                     brio_error *error);

/* Whether it has yet to end, reckoned at the pitch that it was made with, so that no mixer is needed. */
BRIO_API bool brio_voice_is_playing(const brio_world *world, brio_entity voice);
/* Whether it is a voice that nothing would miss: it has ended for good, and has no tween or script. */
BRIO_API bool brio_voice_is_spent(const brio_world *world, brio_entity entity);

#ifdef __cplusplus
}
#endif

#endif
