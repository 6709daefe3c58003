/* Tweens, queries, nodes and keys. */
#include "contestant.h"

#include <brio/component.h>

#include <stdio.h>
#include <stdlib.h>

/* Tweens: gsap.js makes the same ones. */

static void update_animator(void *context) {
    must(brio_animator_step(context, FRAME_SECONDS, &failure));
}

static void time_tweens(int count, bool looping) {
    static const brio_ease eases[] = {{0}, BRIO_EASE(IN_OUT, QUAD), BRIO_EASE(OUT, CUBIC), BRIO_EASE(OUT, BACK)};
    float *values = must_allocate((size_t)count * sizeof *values);
    brio_animator *animator;
    must(brio_animator_create(NULL, &animator, &failure));
    for (int i = 0; i < count; i++) {
        double length = 1 + i % 997 / 498.0;
        const brio_animation_desc desc = BRIO_ANIMATION_DESC(
            BRIO_MOVES({.real32 = &values[i], .to = BRIO_NUMBER(100)}), .ease = eases[i % 4],
            .duration = looping ? length : length * 1000, .loops = looping ? BRIO_FOREVER : 1, .yoyo = looping);
        must(brio_tween(animator, &desc, NULL, &failure));
    }
    update_animator(animator);
    time_steps(update_animator, animator);
    if (!(values[count - 1] > 0)) give_up("the tweens have not moved");
    brio_animator_destroy(animator);
    free(values);
}

void run_tweens(int variant) {
    time_tweens(variant, false);
}

void run_looping_tweens(int variant) {
    time_tweens(variant, true);
}

static void hand_to_gsap(const char *kind, int count) {
    char number[16];
    snprintf(number, sizeof number, "%d", count);
    setenv("NODE_PATH", WORK_FOLDER "/node_modules", true);
    hand_over(COMMAND("node", "bench/gsap.js", kind, number));
}

void gsap_tweens(int variant) {
    hand_to_gsap("lasting", variant);
}

void gsap_looping_tweens(int variant) {
    hand_to_gsap("looping", variant);
}

/* Queries */

typedef struct point {
    float x, y;
} point;

/* Both sides run this very code. */
static __attribute__((noinline)) void add_velocities(point *restrict positions, const point *restrict velocities,
                                                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x;
        positions[i].y += velocities[i].y;
    }
}

typedef struct crowd {
    brio_world *world;
    brio_component position, velocity;
} crowd;

static brio_result move_batch(void *user, const brio_batch *batch, brio_error *error) {
    (void)user, (void)error;
    add_velocities(batch->values[0], batch->values[1], batch->count);
    return BRIO_OK;
}

static void query_crowd(void *context) {
    const crowd *all = context;
    must(brio_query(all->world, &BRIO_QUERY_DESC(.with = {all->position, all->velocity}, .visit = move_batch),
                    &failure));
}

static brio_component register_point(brio_world *world, const char *name) {
    brio_component made;
    must(brio_component_register(world, &BRIO_COMPONENT_DESC(.name = name, .size = sizeof(point)), &made, &failure));
    return made;
}

void move_entities(int variant) {
    crowd all;
    must(brio_world_create(&BRIO_WORLD_DESC(), &all.world, &failure));
    all.position = register_point(all.world, "position");
    all.velocity = register_point(all.world, "velocity");
    for (int i = 0; i < variant; i++) {
        brio_entity entity;
        must(brio_entity_create(all.world, &entity, &failure));
        must(brio_attach(all.world, entity, all.position, NULL, &failure));
        must(brio_attach(all.world, entity, all.velocity, &(point){1, 2}, &failure));
    }
    time_steps(query_crowd, &all);
    brio_world_destroy(all.world);
}

typedef struct arrays {
    point *positions, *velocities;
    size_t count;
} arrays;

static void add_arrays(void *context) {
    const arrays *all = context;
    add_velocities(all->positions, all->velocities, all->count);
}

void move_arrays(int variant) {
    size_t count = (size_t)variant;
    arrays all = {must_allocate(count * sizeof(point)), must_allocate(count * sizeof(point)), count};
    for (size_t i = 0; i < count; i++) all.velocities[i] = (point){1, 2};
    time_steps(add_arrays, &all);
    free(all.positions);
    free(all.velocities);
}

/* Growth */

static void live_one_world(void *context) {
    brio_world *world;
    must(brio_world_create(&BRIO_WORLD_DESC(), &world, &failure));
    for (int i = 0; i < *(const int *)context; i++) {
        must(brio_spawn(world, "rect", BRIO_SETTINGS({"x", BRIO_NUMBER(i % 640)}, {"y", BRIO_NUMBER(i % 359)}), NULL,
                        &failure));
    }
    brio_draw_list list = {0};
    for (int frame = 0; frame < 10; frame++) {
        brio_draw_list_clear(&list);
        must(brio_world_draw(world, &BRIO_FRAME_DESC(.time = frame * FRAME_SECONDS), &list, &failure));
    }
    brio_draw_list_free(&list);
    brio_world_destroy(world);
}

void spawn_and_draw_nodes(int variant) {
    time_steps(live_one_world, &variant);
}

static void live_one_signal(void *context) {
    const brio_keys_desc *desc = context;
    brio_signal *signal;
    must(brio_signal_create_keys(desc, &signal, &failure));
    for (size_t i = 0; i < desc->count; i++) {
        brio_value value;
        must(brio_signal_at(signal, (double)i + 0.5, &value, &failure));
    }
    brio_signal_release(signal);
}

void make_and_read_keys(int variant) {
    brio_key *keys = must_allocate((size_t)variant * sizeof *keys);
    for (int i = 0; i < variant; i++) keys[i] = (brio_key){i, BRIO_NUMBER(i % 100), BRIO_EASE(IN_OUT, SINE)};
    time_steps(live_one_signal, &BRIO_KEYS_DESC(.keys = keys, .count = (size_t)variant));
    free(keys);
}
