#include "assets/played_effect.h"

played_effect played;

static void note_warning(void *user, const char *message) {
    size_t length = strlen(played.warnings);
    (void)user;
    (void)snprintf(played.warnings + length, sizeof played.warnings - length, "%s\n", message);
}

int stop_playing(void **state) {
    (void)state;
    brio_emitter_destroy(played.emitter);
    brio_effect_destroy(played.effect);
    played = (played_effect){0};
    return 0;
}

brio_result read_effect(const char *text, size_t size) {
    stop_playing(NULL);
    return brio_effect_read(
        &BRIO_EFFECT_FILE_DESC(.path = "missing/a.fx", .bytes = text, .size = size, .warn = note_warning),
        &played.effect, &last_error);
}

void play_again(brio_emitter_desc changes) {
    brio_emitter_desc desc = BRIO_EMITTER_DESC();
    assert_ok(brio_effect_emitter_desc(played.effect, 0, &desc, &last_error));
    desc.seed = changes.seed;
    desc.loop = changes.loop;
    desc.prewarm = changes.prewarm;
    desc.time_scale = changes.time_scale;
    brio_emitter_destroy(played.emitter);
    assert_ok(brio_emitter_create(&desc, &played.emitter, &last_error));
}

void play(const char *text) {
    assert_ok(read_effect(text, strlen(text)));
    play_again((brio_emitter_desc){0});
}

size_t look(double time) {
    assert_ok(brio_emitter_particles(played.emitter, time, &played.particles, &played.count, &last_error));
    return played.count;
}

brio_particle only_particle(double time) {
    assert_int_equal(look(time), 1);
    return played.particles[0];
}
