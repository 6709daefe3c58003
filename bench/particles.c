/* Particles with gravity, spin, and a size and a colour that change. love/main.lua makes the same ones. */
#include "contestant.h"
#include "frames.h"

#include <brio/particles.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEEKING_PARTICLES = 100000, STEADY_AFTER = 6 /* seconds */ };

/* A steady emitter removes its dead about every 18 steps. The best of shorter turns would be one that left that out. */
enum { STEADY_STEPS = 36 };

typedef struct spray {
    brio_emitter *emitter;
    double time;
    size_t seen;
    float sum; /* so that a batch is used */
} spray;

static brio_birth make_birth(float shortest_life, float longest_life) {
    static const brio_stop sizes[] = {{0, {{4}, {4}}}, {1, {{16}, {16}}}};
    static const brio_stop colors[] = {{0, {{1, 0.8f, 0.2f, 1}, {1, 0.8f, 0.2f, 1}}},
                                       {1, {{1, 0.1f, 0, 0}, {1, 0.1f, 0, 0}}}};
    return (brio_birth){.life = brio_between(shortest_life, longest_life),
                        .speed = brio_between(50, 200),
                        .gravity_y = brio_between(100, 100),
                        .spin = brio_between(-180, 180),
                        .width = brio_over(BRIO_TYPE_NUMBER, sizes, 2),
                        .color = brio_over(BRIO_TYPE_COLOR, colors, 2)};
}

static spray start_spray(brio_emitter_desc desc, double time) {
    spray made = {.time = time};
    desc.simd = chosen_simd;
    must(brio_emitter_create(&desc, &made.emitter, &failure));
    return made;
}

static spray start_lasting(int count) {
    const brio_birth birth = make_birth(1000, 3000);
    const brio_vec2 burst = {0, count};
    return start_spray(BRIO_EMITTER_DESC(.birth = &birth, .bursts = {&burst, 1}), 0);
}

/* Each has an age of its own, where those of a burst share one. */
static spray start_ageing(int count) {
    const brio_birth birth = make_birth(1000, 3000);
    return start_spray(BRIO_EMITTER_DESC(.birth = &birth, .rate = count, .duration = 1), 1);
}

/* The mean life is two seconds. */
static spray start_steady(int count, double time, brio_allocator allocator) {
    const brio_birth birth = make_birth(1, 3);
    return start_spray(BRIO_EMITTER_DESC(.allocator = allocator, .birth = &birth, .rate = count / 2.0), time);
}

static void receive(void *user, const brio_particle_batch *batch) {
    spray *work = user;
    work->seen += batch->count;
    if (batch->count > 0) work->sum += batch->x[0];
}

static void advance(void *context) {
    spray *work = context;
    work->time += FRAME_SECONDS;
    work->seen = 0;
    must(brio_emitter_visit(work->emitter, work->time, receive, work, &failure));
}

static void finish(spray *work, int count) {
    if (fabs((double)work->seen / count - 1) > 0.02) give_up("%zu particles are alive, not %d", work->seen, count);
    brio_emitter_destroy(work->emitter);
}

static void time_spray(spray work, int count, int least_steps) {
    advance(&work);
    time_many_steps(advance, &work, least_steps);
    finish(&work, count);
}

void move_lasting_particles(int variant) {
    time_spray(start_lasting(variant), variant, 1);
}

void move_ageing_particles(int variant) {
    time_spray(start_ageing(variant), variant, 1);
}

void move_steady_particles(int variant) {
    time_spray(start_steady(variant, STEADY_AFTER, (brio_allocator){0}), variant, STEADY_STEPS);
}

static void hand_to_love(const char *kind, int count) {
    char number[16];
    snprintf(number, sizeof number, "%d", count);
    hand_over(COMMAND("xvfb-run", "--auto-servernum", "love", "bench/love", kind, number));
}

void love_lasting_particles(int variant) {
    hand_to_love("lasting", variant);
}

void love_steady_particles(int variant) {
    hand_to_love("steady", variant);
}

/* Memory */

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *resize_and_count(void *user, void *block, size_t size) {
    size_t *total = user;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    *total += size - (header ? header->size : 0);
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header) give_up("out of memory");
    header->size = size;
    return header + 1;
}

/* All that a steady emitter holds after playing for a while, spare room included, for each living particle. */
void weigh_particle(int variant) {
    size_t bytes = 0;
    spray work = start_steady(variant, STEADY_AFTER, (brio_allocator){resize_and_count, &bytes});
    while (work.time < STEADY_AFTER + 4) advance(&work);
    answer_once((double)bytes / (double)work.seen);
    finish(&work, variant);
}

/* Seeking */

static void seek_afresh(void *context) {
    spray work = start_steady(SEEKING_PARTICLES, *(const int *)context, (brio_allocator){0});
    advance(&work);
    finish(&work, SEEKING_PARTICLES);
}

void seek_emitter(int variant) {
    time_steps(seek_afresh, &variant);
}

/* The rasteriser's part of scenes/sprites.lua. */
void draw_particle_quads(int variant) {
    const brio_birth birth = {.area = BRIO_AREA_BOX,
                              .area_size = {FRAME_WIDTH, FRAME_HEIGHT},
                              .life = brio_between(2, 2),
                              .speed = brio_between(5, 20),
                              .width = brio_between(32, 32),
                              .color =
                                  brio_between_colors((brio_color){1, 0.4f, 0.2f, 1}, (brio_color){0.2f, 0.6f, 1, 1}),
                              .alpha = brio_between(0.2f, 0.9f)};
    spray work = start_spray(BRIO_EMITTER_DESC(.birth = &birth, .rate = variant / 2.0), STEADY_AFTER);
    brio_pen pen = brio_pen_make();
    pen.transform.tx = FRAME_WIDTH / 2.0;
    pen.transform.ty = FRAME_HEIGHT / 2.0;
    brio_draw_list list = {.background = {0.2f, 0.2f, 0.4f, 1}};
    must(brio_emitter_draw(work.emitter, work.time, &pen, &list, &failure));
    time_drawing(&list, 1);
    work.seen = list.count;
    brio_draw_list_free(&list);
    finish(&work, variant);
}
