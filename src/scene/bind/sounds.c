/* The global `sound`. */
#include "scene/bind/bind.h"
#include "scene/vm/limits.h"

#include <brio/signal.h>

double brio_tune_volume(const brio_tune *tune, double time) {
    if (time >= tune->fade_end) return tune->to;
    if (time <= tune->fade_start) return tune->from;
    return tune->from + (tune->to - tune->from) * (time - tune->fade_start) / (tune->fade_end - tune->fade_start);
}

bool brio_tune_is_over(const brio_tune *tune, double time) {
    return !tune->music || (tune->stopping && time >= tune->fade_end) ||
           (tune->loops != BRIO_FOREVER && time >= tune->start + (double)tune->loops * tune->music->seconds);
}

static brio_soundtrack *track_of(lua_State *lua, const char *name) {
    brio_refuse_in_signal(lua, name);
    return &scene_of(lua)->run.sounds;
}

typedef struct known_sound {
    uint64_t key; /* from its kind and its name */
    const brio_sound *sound;
} known_sound;

/* Each is read once for all the scene's runs. NULL if the host has no sound. */
static const brio_sound *to_sound(lua_State *lua, int index, brio_sound_kind kind, const char *name) {
    const char *file = brio_text_argument(lua, index, name, "the file's name");
    brio_scene *scene = scene_of(lua);
    const brio_host *host = &scene->options.host;
    if (!host->load_sound) return NULL;
    brio_error error = {{0}};
    known_sound wanted = {brio_table_key(brio_hash_string(kind, file))};
    brio_raise_if_failed(lua, brio_table_reserve(&scene->owner->known_sounds, NULL, sizeof wanted, &error), &error);
    const known_sound *known = brio_table_find(&scene->owner->known_sounds, sizeof wanted, wanted.key);
    if (known->key) return known->sound;
    brio_result result =
        host->load_sound(host->user, &scene->owner->files, brio_push_path(lua, file), kind, &wanted.sound, &error);
    brio_exclude_time(scene);
    brio_raise_if_failed(lua, result, &error);
    lua_pop(lua, 1);
    /* Pushing the path may have run a finaliser that played a sound, so the table may have changed. */
    brio_raise_if_failed(lua, brio_table_reserve(&scene->owner->known_sounds, NULL, sizeof wanted, &error), &error);
    known_sound *entry = brio_table_find(&scene->owner->known_sounds, sizeof wanted, wanted.key);
    scene->owner->known_sounds.count += !entry->key;
    *entry = wanted;
    return wanted.sound;
}

static double within(lua_State *lua, double number, const char *key, double low, double high, const char *name) {
    if (!(number >= low && number <= high))
        brio_raise_error(lua, "%s: %s is %g; it must be from %g to %g", name, key, number, low, high);
    return number;
}

static double volume_field(lua_State *lua, int table, const char *key, double usual, const char *name) {
    return within(lua, brio_number_field(lua, table, key, usual, name), key, 0, 1, name);
}

static int load_effects(lua_State *lua) {
    brio_refuse_in_signal(lua, "sound.load");
    for (int i = 1; i == 1 || i <= lua_gettop(lua); i++) to_sound(lua, i, BRIO_SOUND_EFFECT, "sound.load");
    return 0;
}

static int play_effect(lua_State *lua) {
    const char *name = "sound.play";
    brio_refuse_in_signal(lua, name);
    brio_scene *heard = root_of(scene_of(lua)); /* an instance's effects sound, but not its music */
    brio_soundtrack *track = &heard->run.sounds;
    brio_options_argument(lua, 2, name, (const char *const[]){"volume", "pan", NULL});
    brio_cue note = {.effect = to_sound(lua, 1, BRIO_SOUND_EFFECT, name)};
    note.volume = volume_field(lua, 2, "volume", 1, name);
    note.pan = within(lua, brio_number_field(lua, 2, "pan", 0, name), "pan", -1, 1, name);
    note.time = (double)brio_present_tick(heard) / tick_rate_of(heard);
    if (note.effect) track->cues[track->cue_count++ % BRIO_MAX_CUES] = note;
    return 0;
}

static void fade_to(brio_tune *playing, double volume, double now, double seconds) {
    playing->from = brio_tune_volume(playing, now);
    playing->to = volume;
    playing->fade_start = now;
    playing->fade_end = now + seconds;
}

static int play_music(lua_State *lua) {
    const char *name = "sound.music";
    brio_tune *playing = &track_of(lua, name)->playing;
    brio_options_argument(lua, 2, name, (const char *const[]){"volume", "fade", "loops", NULL});
    const brio_sound *music = to_sound(lua, 1, BRIO_SOUND_MUSIC, name);
    double volume = volume_field(lua, 2, "volume", 1, name), now = brio_present_time(scene_of(lua));
    double fade = within(lua, brio_number_field(lua, 2, "fade", 0, name), "fade", 0, BRIO_MAX_TIME, name);
    int64_t loops = brio_loops_field(lua, 2, name);
    if (loops == 0) loops = BRIO_FOREVER;
    if (playing->music != music || playing->loops != loops || brio_tune_is_over(playing, now))
        *playing = (brio_tune){.music = music, .start = now, .loops = loops};
    playing->stopping = false;
    fade_to(playing, volume, now, fade);
    return 0;
}

static int stop_music(lua_State *lua) {
    const char *name = "sound.stop_music";
    brio_tune *playing = &track_of(lua, name)->playing;
    double fade = within(lua, luaL_optnumber(lua, 1, 0), "fade", 0, BRIO_MAX_TIME, name);
    double now = brio_present_time(scene_of(lua));
    if (playing->stopping && playing->fade_end <= now + fade) return 0; /* it may be called on every tick */
    fade_to(playing, 0, now, fade);
    playing->stopping = true;
    return 0;
}

static int set_volume(lua_State *lua) {
    const char *name = "sound.volume";
    brio_soundtrack *track = track_of(lua, name);
    brio_options_argument(lua, 1, name, (const char *const[]){"effects", "music", NULL});
    track->effects_volume = volume_field(lua, 1, "effects", track->effects_volume, name);
    track->music_volume = volume_field(lua, 1, "music", track->music_volume, name);
    return 0;
}

void brio_open_sounds(lua_State *lua) {
    static const luaL_Reg functions[] = {{"load", load_effects},     {"play", play_effect},  {"music", play_music},
                                         {"stop_music", stop_music}, {"volume", set_volume}, {NULL, NULL}};
    scene_of(lua)->run.sounds = (brio_soundtrack){.effects_volume = 1, .music_volume = 1};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_setglobal(lua, "sound");
}

const brio_soundtrack *brio_scene_soundtrack(const brio_scene *scene) {
    return &scene->run.sounds;
}
