/* Random forests of animations give the same values and the same callbacks however time is cut, and wherever their
 * variables live. The smallest forests come first, so that the first failure is the easiest to read. */
#include "core/forest.h"

enum { LARGEST = 7, SECONDS = 8, EIGHTHS = 8 * SECONDS };

static void for_each_forest(forest_callbacks callbacks, int per_size, void (*check)(forest_desc)) {
    for (int size = 1; size <= LARGEST; size++) {
        for (int i = 0; i < per_size; i++) check((forest_desc){(uint64_t)size * 100000 + (uint64_t)i, size, callbacks});
    }
}

static void print_entry(const char *title, const forest_entry *log, size_t count, size_t index) {
    forest_entry entry = index < count ? log[index] : (forest_entry){.what = "nothing"};
    print_error("%s: %s of %d at %.17g, fraction %.17g, pass %lld, value %.17g, result %d\n", title, entry.what,
                entry.who, entry.time, entry.fraction, (long long)entry.pass, entry.value, entry.result);
}

/* What a callback reads from a property where two passes meet has a test of its own, in test_world_time.c. */
static bool same_entry(const forest_entry *a, const forest_entry *b, bool in_world) {
    return strcmp(a->what, b->what) == 0 && a->who == b->who && a->time == b->time && a->fraction == b->fraction &&
           a->pass == b->pass && a->result == b->result && (in_world || a->value == b->value);
}

static void assert_same_log(forest_desc desc, const forest *expected, const forest *actual) {
    size_t expected_count, actual_count, i = 0;
    const forest_entry *a = forest_log(expected, &expected_count), *b = forest_log(actual, &actual_count);
    while (i < expected_count && i < actual_count && same_entry(&a[i], &b[i], forest_in_world(actual))) i++;
    if (i == expected_count && i == actual_count) return;
    print_entry("expected", a, expected_count, i);
    print_entry("   found", b, actual_count, i);
    fail_msg("the logs of seed %llu part at entry %zu", (unsigned long long)desc.seed, i);
}

static void read_values(forest *trees, double time, double *values) {
    for (int i = 0; i < FOREST_VARIABLES; i++) values[i] = forest_value(trees, i, time);
}

static void assert_values(forest_desc desc, forest *trees, double time, const double *expected) {
    /* A spring measures the speed that it takes over, and on a property that rounds differently. */
    double tolerance = forest_in_world(trees) ? 1e-6 : 0;
    for (int i = 0; i < FOREST_VARIABLES; i++) {
        double value = forest_value(trees, i, time);
        if (fabs(value - expected[i]) <= tolerance) continue;
        fail_msg("variable %d of seed %llu is %.17g at %.17g, and not %.17g", i, (unsigned long long)desc.seed, value,
                 time, expected[i]);
    }
}

static void assert_same(forest_desc desc, forest *expected, forest *actual, double time) {
    double values[FOREST_VARIABLES];
    assert_same_log(desc, expected, actual);
    read_values(expected, time, values);
    assert_values(desc, actual, time, values);
}

/* Steps of no length, frames, leaps, and steps that end on an eighth or a hair before one. */
static double next_cut(uint64_t *seed, double time) {
    double eighth = floor(time * 8 + 1) / 8;
    switch (random_below(seed, 6)) {
    case 0: return time;
    case 1: return time + 1.0 / 60;
    case 2: return time + random_between(seed, 0, 1);
    case 3: return nextafter(eighth, 0);
    default: return eighth;
    }
}

static void check_splits(forest_desc desc) {
    uint64_t seed = ~desc.seed;
    forest *split = forest_grow(desc);
    double time = 0;
    for (int stop = 1; stop <= 4; stop++) {
        double end = stop * SECONDS / 4.0 - (stop % 2 ? random_between(&seed, 0, 1) : 0);
        while (time < end) {
            time = fmin(next_cut(&seed, time), end);
            forest_advance(split, time);
        }
        forest *whole = forest_grow(desc);
        forest_advance(whole, end);
        assert_same(desc, whole, split, end);
        forest_free(whole);
    }
    forest_free(split);
}

TEST(any_split_gives_the_values_of_one_step) {
    for_each_forest(FOREST_SILENT, 100, check_splits);
}

TEST(any_split_gives_the_callbacks_of_one_step) {
    for_each_forest(FOREST_LOGGING, 100, check_splits);
}

TEST(any_split_is_the_same_when_callbacks_start_steer_and_cancel) {
    for_each_forest(FOREST_MEDDLING, 300, check_splits);
}

static forest *grow_in_world(forest_desc desc) {
    desc.in_world = true;
    return forest_grow(desc);
}

/* An eighth of a second is 15 ticks. */
static void check_world(forest_desc desc) {
    uint64_t seed = ~desc.seed;
    forest *plain = forest_grow(desc), *nodes = grow_in_world(desc);
    for (int eighth = 1; eighth <= EIGHTHS; eighth += 1 + random_below(&seed, 6)) {
        forest_advance(plain, eighth / 8.0);
        forest_advance(nodes, eighth / 8.0);
        assert_same(desc, plain, nodes, eighth / 8.0);
    }
    forest_free(plain);
    forest_free(nodes);
}

TEST(properties_move_as_plain_doubles_do) {
    for_each_forest(FOREST_LOGGING, 30, check_world);
}

TEST(properties_move_as_plain_doubles_do_when_callbacks_start_steer_and_cancel) {
    for_each_forest(FOREST_MEDDLING, 60, check_world);
    check_world((forest_desc){332459, 3, FOREST_MEDDLING}); /* two steps of one timeline are cancelled at one instant */
    check_world((forest_desc){728465, 7, FOREST_MEDDLING}); /* a seek leaves a step's mark inside its pass */
}

/* Reads `nodes`, in a random order, at the eighths from `first` to `last`. */
static void assert_reads_as_played(forest_desc desc, forest *nodes, int first, int last) {
    static double played[EIGHTHS + 1][FOREST_VARIABLES];
    forest *plain = forest_grow(desc);
    for (int eighth = first; eighth <= last; eighth++) {
        forest_advance(plain, eighth / 8.0);
        read_values(plain, eighth / 8.0, played[eighth]);
    }
    forest_free(plain);
    uint64_t seed = ~desc.seed;
    for (int i = 0; i < 16; i++) {
        int eighth = first + random_below(&seed, last - first + 1);
        assert_values(desc, nodes, eighth / 8.0, played[eighth]);
    }
}

static void check_unadvanced(forest_desc desc) {
    forest *nodes = grow_in_world(desc);
    assert_reads_as_played(desc, nodes, 0, EIGHTHS);
    forest_free(nodes);
}

TEST(a_world_without_callbacks_gives_any_time_without_advancing) {
    for_each_forest(FOREST_SILENT, 30, check_unadvanced);
}

static void check_past(forest_desc desc) {
    forest *nodes = grow_in_world(desc);
    forest_advance(nodes, 3);
    assert_reads_as_played(desc, nodes, 9, 24);
    forest_free(nodes);
}

TEST(a_live_world_remembers_its_last_two_seconds_as_they_were) {
    for_each_forest(FOREST_MEDDLING, 60, check_past);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_gives_the_values_of_one_step),
        cmocka_unit_test(any_split_gives_the_callbacks_of_one_step),
        cmocka_unit_test(any_split_is_the_same_when_callbacks_start_steer_and_cancel),
        cmocka_unit_test(properties_move_as_plain_doubles_do),
        cmocka_unit_test(properties_move_as_plain_doubles_do_when_callbacks_start_steer_and_cancel),
        cmocka_unit_test(a_world_without_callbacks_gives_any_time_without_advancing),
        cmocka_unit_test(a_live_world_remembers_its_last_two_seconds_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
