#include "support/check.h"

#include <brio/path.h>

#define PATH(kind, is_closed, ...)                                                                                     \
    make_path(BRIO_PATH_##kind, is_closed, (const brio_vec2[]){__VA_ARGS__}, COUNT(((const brio_vec2[]){__VA_ARGS__})))

static brio_path *make_path(brio_path_curve curve, bool closed, const brio_vec2 *points, size_t count) {
    brio_path *path;
    brio_path_desc desc = BRIO_PATH_DESC(.points = points, .count = count, .curve = curve, .closed = closed);
    assert_ok(brio_path_create(&desc, &path, &last_error));
    return path;
}

static void expect_point(const brio_path *path, double fraction, double x, double y, double angle) {
    brio_path_point point = brio_path_at(path, fraction);
    assert_near(point.x, x, 1e-6);
    assert_near(point.y, y, 1e-6);
    assert_near(point.angle, angle, 1e-6);
}

static brio_vec2 between(brio_vec2 from, brio_vec2 to, double start, double end, double t) {
    double part = (t - start) / (end - start);
    return (brio_vec2){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

/* De Casteljau's construction. */
static brio_vec2 on_bezier(const brio_vec2 p[4], double t) {
    brio_vec2 a = between(p[0], p[1], 0, 1, t), b = between(p[1], p[2], 0, 1, t), c = between(p[2], p[3], 0, 1, t);
    return between(between(a, b, 0, 1, t), between(b, c, 0, 1, t), 0, 1, t);
}

/* Barry and Goldman's pyramid, from p[1] to p[2]. */
static brio_vec2 on_spline(const brio_vec2 p[4], double fraction) {
    double k[4] = {0};
    for (int i = 1; i < 4; i++) k[i] = k[i - 1] + sqrt(hypot(p[i].x - p[i - 1].x, p[i].y - p[i - 1].y));
    double t = k[1] + (k[2] - k[1]) * fraction;
    brio_vec2 a = between(p[0], p[1], k[0], k[1], t), b = between(p[1], p[2], k[1], k[2], t);
    brio_vec2 c = between(p[2], p[3], k[2], k[3], t);
    return between(between(a, b, k[0], k[2], t), between(b, c, k[1], k[3], t), k[1], k[2], t);
}

/* Walks one segment in tiny chords from `distance` on, and expects the path at each sum. Returns the last sum. */
static double follow(const brio_path *path, brio_vec2 (*curve)(const brio_vec2 *, double), const brio_vec2 p[4],
                     double distance) {
    double length = brio_path_length(path);
    brio_vec2 before = curve(p, 0);
    for (int i = 1; i <= 20000; i++) {
        brio_vec2 now = curve(p, i / 20000.0);
        distance += hypot(now.x - before.x, now.y - before.y);
        before = now;
        if (i % 200) continue;
        brio_path_point point = brio_path_at(path, distance / length);
        assert_near(hypot(point.x - now.x, point.y - now.y), 0, 1e-6 * length);
    }
    return distance;
}

static void scatter(uint64_t *seed, brio_vec2 *points, size_t count, double decades) {
    brio_vec2 at = {0, 0};
    for (size_t i = 0; i < count; i++) {
        double reach = 300 * pow(10, -random_between(seed, 0, decades));
        at.x += random_between(seed, -reach, reach);
        at.y += random_between(seed, -reach, reach);
        points[i] = at;
    }
}

TEST(a_bezier_path_is_travelled_by_its_length) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        brio_vec2 points[10];
        scatter(&seed, points, 9, round % 5);
        points[9] = points[0];
        brio_path *path = make_path(BRIO_PATH_BEZIER, round % 2, points, round % 2 ? 9 : 10);
        double distance = 0;
        for (size_t i = 0; i < 9; i += 3) distance = follow(path, on_bezier, points + i, distance);
        assert_near(brio_path_length(path) / distance, 1, 1e-6);
        brio_path_release(path);
    }
}

TEST(a_smooth_path_is_the_centripetal_spline) {
    uint64_t seed = 2;
    for (int round = 0; round < 40; round++) {
        bool closed = round % 2;
        brio_vec2 p[8]; /* five points, with their neighbours round the loop or their mirror images */
        scatter(&seed, p + 1, 5, round % 5);
        p[0] = closed ? p[5] : between(p[1], p[2], 0, 1, -1);
        p[6] = closed ? p[1] : between(p[4], p[5], 0, 1, 2);
        p[7] = p[2];
        brio_path *path = make_path(BRIO_PATH_SMOOTH, closed, p + 1, 5);
        double distance = 0;
        for (int i = 0; i < 4 + closed; i++) distance = follow(path, on_spline, p + i, distance);
        assert_near(brio_path_length(path) / distance, 1, 1e-6);
        brio_path_point first = brio_path_at(path, 0), last = brio_path_at(path, 1);
        assert_true(first.x == p[1].x && first.y == p[1].y && last.x == p[5 + closed].x && last.y == p[5 + closed].y);
        brio_path_release(path);
    }
}

TEST(the_speed_is_even_and_the_heading_is_the_direction_of_travel) {
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        brio_vec2 points[10];
        scatter(&seed, points, 10, round % 5);
        brio_path *path = make_path(round % 2 ? BRIO_PATH_SMOOTH : BRIO_PATH_BEZIER, false, points, 10);
        for (int i = 0; i < 500; i++) {
            double fraction = random_between(&seed, 0, 1), step = 1e-7 * brio_path_length(path);
            brio_path_point from = brio_path_at(path, fraction), to = brio_path_at(path, fraction + 1e-7);
            if (fabs(to.angle - from.angle) > 0.1) continue; /* a chord cuts the corner */
            assert_near(hypot(to.x - from.x, to.y - from.y) / step, 1, 1e-4);
            double travel = atan2(to.y - from.y, to.x - from.x) * 180 / BRIO_PI;
            assert_near(remainder(travel - from.angle, 360), 0, 0.1);
        }
        brio_path_release(path);
    }
}

TEST(the_heading_keeps_counting_round_a_spiral) {
    brio_vec2 points[37];
    for (int way = -1; way <= 1; way += 2) {
        for (int i = 0; i < 37; i++) {
            points[i] = (brio_vec2){(50 + i) * cos(i * BRIO_PI / 6), way * (50 + i) * sin(i * BRIO_PI / 6)};
        }
        brio_path *path = make_path(BRIO_PATH_SMOOTH, false, points, 37);
        for (int i = 0; i < 2000; i++) {
            assert_near(brio_path_at(path, (i + 1) / 2000.0).angle, brio_path_at(path, i / 2000.0).angle, 3);
        }
        assert_near(brio_path_at(path, 1).angle - brio_path_at(path, 0).angle, way * (1080 - 30), 1);
        brio_path_release(path);
    }
}

TEST(past_its_ends_an_open_path_goes_straight_on_and_a_closed_one_round_again) {
    brio_path *path = PATH(LINES, false, {0, 0}, {30, 0}, {30, 0}, {30, 70});
    assert_near(brio_path_length(path), 100, 1e-12);
    expect_point(path, -0.1, -10, 0, 0);
    expect_point(path, 0.5, 30, 20, 90);
    expect_point(path, 1.2, 30, 90, 90);
    brio_path_release(path);
    path = PATH(LINES, true, {0, 0}, {10, 0}, {10, 10}, {0, 10});
    for (int lap = -2; lap <= 2; lap++) {
        expect_point(path, lap + 0.125, 5, 0, 360 * lap);
        expect_point(path, lap + 0.875, 0, 5, 360 * lap + 270);
    }
    brio_path_release(path);
}

TEST(a_figure_of_eight_turns_by_nothing_in_a_lap) {
    brio_path *path = PATH(SMOOTH, true, {-9, -5}, {9, 5}, {9, -5}, {-9, 5});
    assert_near(brio_path_at(path, 1).angle, brio_path_at(path, 0).angle, 1e-9);
    assert_near(brio_path_at(path, 3.3).angle, brio_path_at(path, 0.3).angle, 1e-6);
    brio_path_release(path);
}

TEST(a_cusp_reverses_the_heading) {
    /* The speed is 3 |u| sqrt(u^2 + 1) with u = 1 - 2t, whose integral is 2 sqrt(2) - 1. */
    brio_path *path = PATH(BEZIER, false, {0, 0}, {1, 1}, {0, 1}, {1, 0});
    assert_near(brio_path_length(path), 2 * sqrt(2) - 1, 1e-7);
    assert_near(brio_path_at(path, 0.5).y, 0.75, 1e-9);
    assert_near(brio_path_at(path, 0.5 - 1e-9).angle, 90, 0.01);
    assert_near(fabs(brio_path_at(path, 0.5 + 1e-9).angle - 90), 180, 0.01);
    brio_path_release(path);
}

TEST(controls_on_top_of_the_ends_leave_the_heading_along_the_curve) {
    brio_path *lines[] = {
        PATH(BEZIER, false, {0, 0}, {0, 0}, {8, 8}, {8, 8}), PATH(BEZIER, false, {0, 0}, {0, 0}, {0, 0}, {8, 8}),
        PATH(BEZIER, false, {0, 0}, {8, 8}, {8, 8}, {8, 8}), PATH(BEZIER, false, {0, 0}, {8, 8}, {0, 0}, {8, 8}),
        PATH(SMOOTH, false, {0, 0}, {0, 0}, {1, 1}, {1, 1}, {8, 8}, {8, 8})};
    for (size_t l = 0; l < COUNT(lines); l++) {
        for (int i = -2; i <= 10; i++) expect_point(lines[l], i / 8.0, i, i, 45);
        brio_path_release(lines[l]);
    }
    brio_path *path = PATH(BEZIER, false, {0, 0}, {0, 0}, {0, 5}, {-5, 5});
    expect_point(path, 0, 0, 0, 90);
    expect_point(path, 1, -5, 5, 180);
    brio_path_release(path);
}

TEST(a_path_of_no_length_stays_at_its_point) {
    brio_path *paths[] = {PATH(SMOOTH, false, {3, 4}), PATH(SMOOTH, true, {3, 4}, {3, 4}), PATH(LINES, true, {3, 4}),
                          PATH(BEZIER, true, {3, 4}, {3, 4}, {3, 4})};
    for (size_t p = 0; p < COUNT(paths); p++) {
        assert_true(brio_path_length(paths[p]) == 0);
        for (int i = -1; i <= 3; i++) expect_point(paths[p], i / 2.0, 3, 4, 0);
        brio_path_release(paths[p]);
    }
}

/* A small grid is full of repeats, reversals and cusps. */
TEST(degenerate_paths_of_any_size_stay_finite_and_never_spin) {
    const double scales[] = {1, 0.1, 1e-161, 1e-320, 5e99}, fractions[] = {NAN, INFINITY, -INFINITY, -1e-300, 1e-300};
    uint64_t seed = 4;
    for (int round = 0; round < 3000; round++) {
        brio_vec2 points[7];
        double scale = scales[round % 5];
        for (int i = 0; i < 7; i++) {
            points[i].x = scale * random_below(&seed, 3);
            points[i].y = scale * random_below(&seed, 3);
        }
        brio_path *path = make_path((brio_path_curve)(round % 3), round % 2, points, round % 2 ? 6 : 7);
        for (size_t i = 0; i < COUNT(fractions); i++) {
            brio_path_point point = brio_path_at(path, fractions[i]);
            assert_true(isfinite(point.x + point.y + point.angle));
        }
        for (int i = -5; i < 205; i++) {
            brio_path_point from = brio_path_at(path, i / 200.0), to = brio_path_at(path, (i + 1) / 200.0);
            assert_true(isfinite(to.x + to.y + to.angle));
            if (scale < 0.1) continue;
            assert_true(hypot(to.x - from.x, to.y - from.y) <= 1.0001 * brio_path_length(path) / 200);
            assert_near(to.angle, from.angle, 270);
        }
        brio_path_release(path);
    }
}

TEST(the_most_points_make_a_circle) {
    static brio_vec2 points[BRIO_MAX_PATH_POINTS];
    for (int i = 0; i < BRIO_MAX_PATH_POINTS; i++) {
        double angle = 2 * BRIO_PI * i / BRIO_MAX_PATH_POINTS;
        points[i] = (brio_vec2){100 * cos(angle), 100 * sin(angle)};
    }
    brio_path *path = make_path(BRIO_PATH_SMOOTH, true, points, BRIO_MAX_PATH_POINTS);
    assert_near(brio_path_length(path), 200 * BRIO_PI, 1e-7);
    for (int i = -7; i < 14; i++) {
        expect_point(path, i / 7.0, 100 * cos(2 * BRIO_PI * i / 7), 100 * sin(2 * BRIO_PI * i / 7), 90 + 360.0 * i / 7);
    }
    brio_path_release(path);
}

TEST(memory_is_the_callers_and_sampling_takes_none) {
    const brio_vec2 points[] = {{0, 0}, {50, 10}, {20, 80}, {-40, 5}};
    brio_path *path = NULL;
    counter counts;
    for (long fail_at = 1; !path; fail_at++) {
        counts = (counter){.fail_at = fail_at};
        brio_path_desc desc = BRIO_PATH_DESC(.allocator = counting_allocator(&counts), .points = points, .count = 4);
        brio_result result = brio_path_create(&desc, &path, &last_error);
        assert_true(path ? result == BRIO_OK : result == BRIO_ERROR_MEMORY && counts.live == 0);
    }
    long calls = counts.calls;
    brio_path_release(brio_path_retain(path));
    assert_true(isfinite(brio_path_at(path, 0.3).x) && counts.calls == calls && counts.live > 0);
    brio_path_release(path);
    assert_int_equal(counts.live, 0);
}

TEST(bad_input_is_named) {
    const brio_vec2 points[] = {{0, 0}, {1, 1}, {2, 0}, {3, NAN}};
    const struct {
        brio_path_desc desc;
        const char *words;
    } cases[] = {
        {BRIO_PATH_DESC(.points = points), "path: there are no points"},
        {BRIO_PATH_DESC(.count = 2), "points is NULL"},
        {BRIO_PATH_DESC(.points = points, .count = 4), "path: point 4: y is NaN"},
        {BRIO_PATH_DESC(.points = points, .count = 2, .curve = (brio_path_curve)3), "curve is 3"},
        {BRIO_PATH_DESC(.points = points, .count = 3, .curve = BRIO_PATH_BEZIER), "is 3; an open Bezier path needs"},
        {BRIO_PATH_DESC(.points = points, .count = 4, .curve = BRIO_PATH_BEZIER, .closed = true), "needs 3n"},
    };
    brio_path *path;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_fails(brio_path_create(&cases[i].desc, &path, &last_error), BRIO_ERROR_INVALID, cases[i].words);
        assert_int_equal(brio_path_create(&cases[i].desc, &path, NULL), BRIO_ERROR_INVALID);
        assert_null(path);
    }
    assert_fails(brio_path_create(&BRIO_PATH_DESC(.points = points, .count = 100001), &path, &last_error),
                 BRIO_ERROR_LIMIT, "100001 points; the limit is 100000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bezier_path_is_travelled_by_its_length),
        cmocka_unit_test(a_smooth_path_is_the_centripetal_spline),
        cmocka_unit_test(the_speed_is_even_and_the_heading_is_the_direction_of_travel),
        cmocka_unit_test(the_heading_keeps_counting_round_a_spiral),
        cmocka_unit_test(past_its_ends_an_open_path_goes_straight_on_and_a_closed_one_round_again),
        cmocka_unit_test(a_figure_of_eight_turns_by_nothing_in_a_lap),
        cmocka_unit_test(a_cusp_reverses_the_heading),
        cmocka_unit_test(controls_on_top_of_the_ends_leave_the_heading_along_the_curve),
        cmocka_unit_test(a_path_of_no_length_stays_at_its_point),
        cmocka_unit_test(degenerate_paths_of_any_size_stay_finite_and_never_spin),
        cmocka_unit_test(the_most_points_make_a_circle),
        cmocka_unit_test(memory_is_the_callers_and_sampling_takes_none),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
