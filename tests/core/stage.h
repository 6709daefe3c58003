/* A fresh world for each test, with the font of boxes, and short ways to fill it, read it and draw it. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "core/raster_support.h"

#include <brio/brio.h>

extern brio_world *world;

/* In place of cmocka_unit_test. What the calls below return lasts until the test ends. */
#define world_test(name) cmocka_unit_test_setup_teardown(name, stage_enter, stage_leave)
int stage_enter(void **state);
int stage_leave(void **state);

// clang-format off
#define N(value) BRIO_NUMBER(value)
#define S(value) BRIO_STRING(value)
// clang-format on

#define spawn(kind, ...) spawn_settings(kind, BRIO_SETTINGS(__VA_ARGS__))
#define try_spawn(kind, ...) brio_spawn(world, kind, BRIO_SETTINGS(__VA_ARGS__), NULL, &last_error)
#define try_set(entity, ...) brio_set(world, entity, BRIO_SETTINGS(__VA_ARGS__), &last_error)
#define set(entity, ...) assert_ok(try_set(entity, __VA_ARGS__))
#define set_scene(...) set(brio_world_scene(world), __VA_ARGS__)
brio_entity spawn_settings(const char *kind, const brio_setting *settings, size_t count);

double number_at(brio_entity entity, const char *name, double time);

/* For a descriptor: BRIO_KEYS_DESC(KEYS({0, N(1)}, {2, N(5)}), .yoyo = true). */
#define KEYS(...) .keys = (brio_key[]){__VA_ARGS__}, .count = sizeof((brio_key[]){__VA_ARGS__}) / sizeof(brio_key)
#define keyed(...) keys_signal(BRIO_KEYS_DESC(__VA_ARGS__))
brio_signal *keys_signal(brio_keys_desc desc);
brio_signal *function_signal(brio_result (*call)(void *, double, brio_value *, brio_error *), void *user);

/* An image of random opaque colours; *pixels, if asked for, shows them. */
const brio_image *noise_image(int width, int height, canvas *pixels);
const brio_image *stage_image(const canvas *pixels);
canvas stage_canvas(int width, int height);

/* Premultiplied; a width and height of 0 mean the scene's. */
canvas render_sized(double time, int width, int height);
canvas render(double time);
canvas draw_mean(brio_raster *raster, const brio_draw_list *lists, size_t count, int width, int height);
/* With motion blur. */
canvas expose(double time);
/* As 0xRRGGBBAA. */
uint32_t color_at(canvas picture, int x, int y);
/* In any channel. */
int largest_difference(canvas a, canvas b);

typedef struct swarm {
    brio_particle *particles;
    size_t count;
} swarm;
swarm particles_at(brio_entity emitter, double time);
/* Its fields have expired. */
brio_report report_at(brio_entity entity, double time);

#endif
