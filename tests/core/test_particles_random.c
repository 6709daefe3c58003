/* Random emitters: the same bits for any order of seeking, kernel and order of tasks. */
#include "core/swarms.h"

typedef struct design {
    uint64_t seed;
    double extent; /* of its numbers: 1 for a plain emitter, more for a wild one */
    brio_birth birth;
    brio_stop stops[13][12];
    int curves;
    brio_vec2 bursts[2];
    brio_emitter_desc desc;
} design;

static bool one_in(design *plan, int count) {
    return random_below(&plan->seed, count) == 0;
}

static brio_range random_range(design *plan, double low, double high, bool color) {
    brio_range range = {{0}};
    bool single = one_in(plan, 3);
    for (int i = 0; i < (color ? 4 : 1); i++) {
        range.low[i] = random_between(&plan->seed, low, high);
        range.high[i] = single ? range.low[i] : random_between(&plan->seed, low, high);
    }
    return range;
}

/* Unset in `rarity` - 1 of `rarity` cases. */
static brio_spread random_spread(design *plan, int rarity, double low, double high, bool over, brio_type type) {
    if (!one_in(plan, rarity)) return (brio_spread){BRIO_TYPE_NONE};
    if (high > 3) low *= plan->extent, high *= plan->extent;
    brio_spread spread = {type, .range = random_range(plan, low, high, type == BRIO_TYPE_COLOR)};
    if (!over || !one_in(plan, 3)) return spread;
    brio_stop *stops = plan->stops[plan->curves++];
    int count = 1 + random_below(&plan->seed, 12);
    for (int i = 0; i < count; i++) {
        stops[i] = (brio_stop){(float)i / count, random_range(plan, low, high, type == BRIO_TYPE_COLOR)};
        if (one_in(plan, 4)) stops[i].ease = (brio_ease)BRIO_EASE(OUT, BACK);
    }
    return brio_over(type, stops, count);
}

static brio_result circling(void *user, double time, brio_transform *pose, brio_error *error) {
    (void)user, (void)error;
    *pose = brio_transform_make((brio_vec2){40 * sin(time), 9 * time}, 50 * time, (brio_vec2){1, 1 + sin(time) / 2});
    return BRIO_OK;
}

/* Forces come and go, so that which columns the store has depends on what has been asked. */
static brio_result fitful(void *user, double time, brio_birth *birth, brio_error *error) {
    (void)user, (void)error;
    brio_spread *const parts[] = {&birth->drag, &birth->radial,  &birth->orbit,        &birth->turbulence,
                                  &birth->sway, &birth->stretch, &birth->width_growth, &birth->distance};
    for (size_t i = 0; i < COUNT(parts); i++) {
        if (sin(time * (0.5 + 0.2 * i) + i) < 0.7) *parts[i] = brio_between(0, 0);
    }
    static brio_stop stops[2]; /* they change forty times a second, so that their styles are reused */
    float level = (float)floor(fabs(time) * 40);
    stops[0] = (brio_stop){0, {{level}, {2 * level}}};
    stops[1] = (brio_stop){1, {{5}, {5}}};
    if (sin(2 * time) > 0) *(sin(9 * time) > 0 ? &birth->speed : &birth->angle) = brio_over(BRIO_TYPE_NUMBER, stops, 2);
    return BRIO_OK;
}

static brio_result closing_in(void *user, double time, brio_surroundings *around, brio_error *error) {
    (void)user, (void)error;
    *around = (brio_surroundings){{-90, -70, 180, 200 - 20 * floor(time)}, time < 7 && sin(time) > -0.8, time > 2};
    around->attractors[0] = (brio_attractor){50 * cos(time), 0, 300, 150};
    return BRIO_OK;
}

static void draw_birth(design *plan) {
    brio_birth *birth = &plan->birth;
    const struct {
        brio_spread *spread;
        int rarity;
        double low, high;
        bool over;
    } numbers[] = {
        {&birth->life, 1, 0.05, 1.5},
        {&birth->speed, 2, -99, 200, true},
        {&birth->direction, 3, -400, 400, true},
        {&birth->velocity_y, 4, -99, 99, true},
        {&birth->distance, 4, -50, 50, true},
        {&birth->gravity_y, 2, -99, 400},
        {&birth->drag, 3, 0, 3},
        {&birth->radial, 4, -200, 200},
        {&birth->tangential, 6, -200, 200},
        {&birth->orbit, 4, -200, 200},
        {&birth->turbulence, 5, 0, 300},
        {&birth->sway, 4, 0, 20},
        {&birth->bounce, 2, 0, 1},
        {&birth->friction, 3, 0, 1},
        {&birth->angle, 3, -900, 900, true},
        {&birth->spin, 3, -900, 900},
        {&birth->stretch, 4, 0, 0.1},
        {&birth->width, 2, 0, 30, plan->desc.at_limit != BRIO_AT_LIMIT_DIE},
        {&birth->width_growth, 3, -40, 40},
        {&birth->height_growth, 5, -40, 40},
        {&birth->min_width, 4, 0, 9},
        {&birth->max_width, 3, 0, 40},
        {&birth->alpha, 2, 0, 1, true},
        {&birth->green, 4, 0, 1, true},
    };
    for (size_t i = 0; i < COUNT(numbers); i++) {
        *numbers[i].spread =
            random_spread(plan, numbers[i].rarity, numbers[i].low, numbers[i].high, numbers[i].over, BRIO_TYPE_NUMBER);
    }
    birth->color = random_spread(plan, 2, 0, 1, true, BRIO_TYPE_COLOR);
    birth->area = random_below(&plan->seed, BRIO_AREA_MASK);
    birth->outward = one_in(plan, 4);
    birth->area_size[0] = 60 * plan->extent, birth->area_size[1] = 20;
    birth->inherit_velocity = one_in(plan, 3);
    birth->inherit_color = one_in(plan, 3);
}

static void draw_design(design *plan, uint64_t seed, double loop) {
    *plan = (design){seed, .bursts = {{0.3, 9}, {1.1, 4}}, .desc = BRIO_EMITTER_DESC(.seed = seed, .loop = loop)};
    brio_emitter_desc *desc = &plan->desc;
    plan->extent = one_in(plan, 8) ? 1e12 : 1;
    desc->at_limit = random_below(&plan->seed, 3);
    desc->align = random_below(&plan->seed, 3);
    draw_birth(plan);
    desc->birth = &plan->birth;
    desc->rate = random_between(&plan->seed, 5, 60);
    desc->bursts = (brio_pairs){plan->bursts, random_below(&plan->seed, 3)};
    desc->local = one_in(plan, 5);
    desc->flip_y = one_in(plan, 5);
    if (one_in(plan, 4)) desc->delay = 0.4;
    if (one_in(plan, 4)) desc->duration = 1.3;
    if (one_in(plan, 4) && desc->delay == 0) desc->prewarm = 0.9;
    if (one_in(plan, 4)) desc->time_scale = random_between(&plan->seed, 0.3, 2);
    if (one_in(plan, 4)) {
        desc->time_scale_signal = keyed(KEYS({0, N(1.5)}, {1, N(0)}, {1.3, N(0)}), .yoyo = true, .loops = BRIO_FOREVER);
    }
    if (one_in(plan, 2)) desc->pose_at = circling;
    if (one_in(plan, 2)) desc->birth_at = fitful;
    if (one_in(plan, 4)) desc->surroundings = (brio_surroundings){{-40, -50, 80, 90}, true};
    if (one_in(plan, 4)) desc->surroundings_at = closing_in;
}

/* An emitter, and one that bears at its deaths. */
typedef struct family {
    brio_emitter *members[2];
} family;

static brio_result found_family(const design plans[2], brio_emitter_desc host, family *out) {
    *out = (family){{NULL, NULL}};
    brio_result result = BRIO_OK;
    for (int i = 0; i < 2 && result == BRIO_OK; i++) {
        brio_emitter_desc desc = plans[i].desc;
        desc.allocator = host.allocator, desc.jobs = host.jobs, desc.simd = host.simd;
        if (i == 1) desc.at_death_of = out->members[0], desc.rate = 0;
        result = brio_emitter_create(&desc, &out->members[i], &last_error);
    }
    return result;
}

static void end_family(family both) {
    brio_emitter_destroy(both.members[1]);
    brio_emitter_destroy(both.members[0]);
}

static size_t seen;

/* Of the particles and their quads, none of which may be out of range. */
static uint64_t picture_hash(brio_emitter *emitter, double time) {
    const brio_particle *particles;
    size_t count;
    brio_draw_list list = {0};
    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make((brio_vec2){3, 4}, 20, (brio_vec2){2, 1});
    assert_ok(brio_emitter_draw(emitter, time, &pen, &list, &last_error));
    assert_ok(brio_emitter_particles(emitter, time, &particles, &count, &last_error));
    assert_int_equal(list.count, count);
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        float numbers[16];
        memcpy(numbers, &particles[i], 10 * sizeof(float));
        memcpy(numbers + 10, list.quads[i].matrix, 6 * sizeof(float));
        for (int n = 0; n < 16; n++) {
            uint32_t bits;
            memcpy(&bits, &numbers[n], sizeof bits);
            if (!isfinite(numbers[n]) || (n >= 6 && n < 10 && (numbers[n] < 0 || numbers[n] > 1))) fail();
            hash = brio_hash(hash, bits);
        }
    }
    seen += count;
    brio_draw_list_free(&list);
    return hash;
}

TEST(playing_seeking_and_both_kernels_give_the_same_bits) {
    enum { FRAMES = 48 };
    const char *rounds = getenv("BRIO_ROUNDS");
    for (uint64_t round = 1; round <= (rounds ? strtoull(rounds, NULL, 10) : 40); round++) {
        design plans[2];
        for (int i = 0; i < 2; i++) draw_design(&plans[i], 2 * round + i, round % 4 ? 0 : 1.75);
        family played, sought;
        assert_ok(found_family(plans, (brio_emitter_desc){.simd = BRIO_SIMD_AUTO}, &played));
        assert_ok(found_family(plans, (brio_emitter_desc){.simd = BRIO_SIMD_SCALAR}, &sought));
        uint64_t hashes[FRAMES][2], seed = round;
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = 0; i < 2; i++) hashes[frame][i] = picture_hash(played.members[i], frame / 11.0);
        }
        for (int probe = 0, frame = 0; probe < 24; probe++) {
            int jump = random_below(&seed, probe % 3 ? 9 : FRAMES), i = random_below(&seed, 2);
            frame = (frame + FRAMES - 4 + jump) % FRAMES;
            if (picture_hash((probe % 4 ? sought : played).members[i], frame / 11.0) == hashes[frame][i]) continue;
            fail_msg("round %d, probe %d: emitter %d differs in frame %d", (int)round, probe, i, frame);
        }
        end_family(played);
        end_family(sought);
    }
    assert_true(seen > 100000);
}

/* Enough particles for whole blocks and several tasks, so that playing sifts the dead out of the store. */
TEST(a_crowd_has_the_same_bits_after_playing_as_after_a_seek) {
    const char *rounds = getenv("BRIO_ROUNDS");
    size_t before = seen;
    for (uint64_t round = 1; round <= (rounds ? strtoull(rounds, NULL, 10) : 6); round++) {
        design plans[2];
        for (int i = 0; i < 2; i++) draw_design(&plans[i], 2 * round + i, round % 4 ? 0 : 1.75);
        plans[0].birth.life = brio_between(0, 0.8F);
        plans[0].desc.rate = 6000;
        plans[0].bursts[0].y = plans[0].bursts[1].y = 1500;
        plans[1].birth.life = brio_between(0, 0.1F);
        plans[1].bursts[0] = (brio_vec2){0.05, 1};
        plans[1].desc.bursts.count = 1;
        shuffler jobs = {round, 3};
        family played, sought;
        assert_ok(found_family(plans, (brio_emitter_desc){.jobs = shuffled_jobs(&jobs)}, &played));
        const brio_particle *particles;
        size_t count;
        for (int frame = 0; frame < 14; frame++) {
            for (int i = 0; i < 2; i++) {
                assert_ok(brio_emitter_particles(played.members[i], frame / 11.0, &particles, &count, &last_error));
            }
        }
        assert_ok(found_family(plans, (brio_emitter_desc){.simd = BRIO_SIMD_SCALAR}, &sought));
        for (int i = 0; i < 2; i++) {
            if (picture_hash(sought.members[i], 1.3) == picture_hash(played.members[i], 1.3)) continue;
            fail_msg("round %d: emitter %d differs", (int)round, i);
        }
        end_family(sought);
        end_family(played);
    }
    assert_true(seen - before > 20000);
}

static void sum_batch(void *user, const brio_particle_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) ((float *)user)[batch->first + i] = batch->x[i];
}

TEST(tasks_in_any_order_give_the_same_bits) {
    shuffler jobs = {5, 3};
    brio_birth birth = {.life = brio_between(0.1F, 1), .speed = brio_between(0, 99), .radial = brio_between(-9, 9)};
    brio_emitter *alone, *shared;
    brio_emitter_desc desc = BRIO_EMITTER_DESC(.rate = 30000, .birth = &birth);
    assert_ok(brio_emitter_create(&desc, &alone, &last_error));
    desc.jobs = shuffled_jobs(&jobs);
    assert_ok(brio_emitter_create(&desc, &shared, &last_error));
    for (int frame = 10; frame < 13; frame++)
        assert_true(picture_hash(alone, frame / 9.0) == picture_hash(shared, frame / 9.0));

    static float visited[30000];
    const brio_particle *listed;
    size_t count;
    assert_ok(brio_emitter_visit(shared, 1.4, sum_batch, visited, &last_error));
    assert_ok(brio_emitter_particles(alone, 1.4, &listed, &count, &last_error));
    assert_near(count, 30000 * 0.55, 300);
    for (size_t i = 0; i < count; i++) assert_true(visited[i] == listed[i].x);
    memset(visited, 0, sizeof visited);
    assert_ok(brio_emitter_visit(alone, 1.4, sum_batch, visited, &last_error));
    assert_ok(brio_emitter_particles(shared, 1.4, &listed, &count, &last_error));
    for (size_t i = 0; i < count; i++) assert_true(visited[i] == listed[i].x);
    brio_emitter_destroy(alone);
    brio_emitter_destroy(shared);
}

TEST(a_failed_allocation_leaks_nothing_and_the_next_try_is_right) {
    for (uint64_t round = 3; round < 6; round++) {
        design plans[2];
        for (int i = 0; i < 2; i++) draw_design(&plans[i], 2 * round + i, 0);
        family both;
        assert_ok(found_family(plans, (brio_emitter_desc){0}, &both));
        uint64_t expected = picture_hash(both.members[1], 2);
        end_family(both);
        for (counter counts = {0}; counts.calls >= counts.fail_at; assert_int_equal(counts.live, 0)) {
            counts = (counter){.fail_at = counts.fail_at + 1};
            const brio_particle *particles;
            size_t count;
            brio_result result =
                found_family(plans, (brio_emitter_desc){.allocator = counting_allocator(&counts)}, &both);
            if (result == BRIO_OK) {
                result = brio_emitter_particles(both.members[1], 2, &particles, &count, &last_error);
                assert_true(picture_hash(both.members[1], 2) == expected);
            }
            assert_int_equal(result, counts.calls >= counts.fail_at ? BRIO_ERROR_MEMORY : BRIO_OK);
            end_family(both);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(playing_seeking_and_both_kernels_give_the_same_bits),
        world_test(a_crowd_has_the_same_bits_after_playing_as_after_a_seek),
        world_test(tasks_in_any_order_give_the_same_bits),
        world_test(a_failed_allocation_leaks_nothing_and_the_next_try_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
