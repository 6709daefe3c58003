/* Fills and strokes, against exact areas and distances. */
#include <brio/snapshot.h>

#include "core/outline_support.h"

#define RING "M48 18A30 30 0 0 1 48 78A30 30 0 0 1 48 18Z"
#define SQUARE "M20 20H70V70H20Z"
#define STROKE(...) (&(brio_stroke){__VA_ARGS__})
#define DASHES(...) .dashes = (double[]){__VA_ARGS__}, .dash_count = COUNT(((double[]){__VA_ARGS__}))
#define TRIM(from, to) .trimmed = true, .trim_from = (from), .trim_to = (to)

static void assert_same_stroke(const char *path, const brio_stroke *stroke, const char *other,
                               const brio_stroke *plain) {
    plate first = *plate_of_text(path, stroke);
    assert_true(first.area > 0);
    assert_near(plate_difference(&first, plate_of_text(other, plain)), 0, 0.1);
}

TEST(discs_and_rings_of_any_size_have_their_area) {
    for (int i = 0; i < 12; i++) {
        double radius = 0.7 * pow(1.43, i), disc = BRIO_PI * radius * radius;
        brio_outline *circle, *dot = outline_of("M48.3 48.1z");
        assert_ok(brio_outline_ellipse(NULL, (brio_rect){48.3 - radius, 48.1 - radius, 2 * radius, 2 * radius}, &circle,
                                       &last_error));
        brio_transform still = brio_transform_identity();
        assert_near(plate_of(circle, NULL, still)->area, disc, 0.02 + disc * 0.003);
        assert_near(plate_of(circle, STROKE(.width = radius / 2), still)->area, disc, 0.05 + disc * 0.01);
        assert_near(plate_of(dot, STROKE(.width = 2 * radius, .cap = BRIO_CAP_ROUND), still)->area, disc,
                    0.02 + disc * 0.003);
        brio_outline_release(circle);
        brio_outline_release(dot);
    }
}

TEST(caps_and_joins_have_their_areas) {
    assert_near(plate_of_text("M20 20l30 40", STROKE(.width = 10))->area, 500, 0.2);
    assert_near(plate_of_text("M20 20l30 40", STROKE(.width = 10, .cap = BRIO_CAP_SQUARE))->area, 600, 0.2);
    assert_near(plate_of_text("M20 20l30 40", STROKE(.width = 10, .cap = BRIO_CAP_ROUND))->area, 500 + 25 * BRIO_PI,
                0.3);
    assert_near(plate_of_text("M20 20h0", STROKE(.width = 10, .cap = BRIO_CAP_SQUARE))->area, 100, 0.01);
    assert_near(plate_of_text("M20 20h0", STROKE(.width = 10))->area, 0, 0);
    /* Its edges lie inside pixels, where an overlap at the inner corners would count twice. */
    assert_near(plate_of_text(SQUARE, STROKE(.width = 9))->area, 1800, 0.8);
    assert_near(plate_of_text(SQUARE, STROKE(.width = 9))->at[24][24], 0.75, 0.005);
    assert_near(plate_of_text(SQUARE, STROKE(.width = 10, .miter_limit = 1.42))->area, 2000, 0.01);
    assert_near(plate_of_text(SQUARE, STROKE(.width = 10, .miter_limit = 1.41))->area, 1950, 0.1);
    assert_near(plate_of_text(SQUARE, STROKE(.width = 10, .join = BRIO_JOIN_BEVEL))->area, 1950, 0.1);
    assert_near(plate_of_text(SQUARE, STROKE(.width = 10, .join = BRIO_JOIN_ROUND))->area, 1900 + 25 * BRIO_PI, 0.3);
}

TEST(a_stroke_wider_than_its_shape_has_no_hole) {
    assert_near(plate_of_text("M40 40h10v10h-10z", STROKE(.width = 16))->area, 26 * 26, 0.01);
    assert_near(plate_of_text("M48 43a5 5 0 0 1 0 10a5 5 0 0 1 0-10z", STROKE(.width = 40))->area, 625 * BRIO_PI, 3);
    /* A quarter turn sweeps a quarter disc on each side of its centre. */
    assert_near(plate_of_text("M48 43a5 5 0 0 1 5 5", STROKE(.width = 40))->area, (625 + 225) * BRIO_PI / 4, 2);
}

TEST(a_hairline_keeps_its_weight_as_it_moves) {
    brio_outline *wave = outline_of("M-30 0C-10-40 10 40 30 0l-9 20");
    for (int i = 0; i < 20; i++) {
        brio_transform pose = brio_transform_make((brio_vec2){48 + i * 0.13, 48}, i * 17, (brio_vec2){1, 1});
        assert_near(plate_of(wave, STROKE(.width = 0.25), pose)->area / brio_outline_length(wave), 0.25, 0.0025);
    }
    brio_outline_release(wave);
}

static double distance_to(const brio_vec2 *points, size_t count, brio_vec2 point) {
    double least = HUGE_VAL;
    for (size_t i = 1; i < count; i++) {
        double dx = points[i].x - points[i - 1].x, dy = points[i].y - points[i - 1].y;
        double x = point.x - points[i - 1].x, y = point.y - points[i - 1].y,
               t = (x * dx + y * dy) / (dx * dx + dy * dy);
        t = t > 0 ? (t < 1 ? t : 1) : 0;
        double square = (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy);
        if (square < least) least = square;
    }
    return sqrt(least);
}

TEST(a_round_stroke_covers_all_within_its_radius_and_no_more) {
    uint64_t seed = 3;
    for (int round = 0; round < 150; round++) {
        brio_outline *outline = random_outline(&seed, 2);
        brio_vec2 points[1000];
        size_t count = trace_outline(outline, 64, points, COUNT(points));
        double radius = random_between(&seed, 1, round % 3 ? 6 : 30), margin = round % 2 ? 0.9 : 1.5;
        brio_transform pose = round % 2 ? brio_transform_identity() : (brio_transform){-1.5, 0.1, 0.4, 0.8, 100, 0},
                       back;
        assert_true(brio_transform_invert(&pose, &back));
        const plate *drawn =
            plate_of(outline, STROKE(.width = 2 * radius, .cap = BRIO_CAP_ROUND, .join = BRIO_JOIN_ROUND), pose);
        for (int i = round % 5; i < PLATE_SIZE * PLATE_SIZE; i += 5) {
            int x = i % PLATE_SIZE, y = i / PLATE_SIZE;
            double distance = distance_to(points, count, brio_transform_point(&back, (brio_vec2){x + 0.5, y + 0.5}));
            if (fabs(distance - radius) < margin || fabs(drawn->at[y][x] - (distance < radius)) < 0.01) continue;
            char text[2000];
            brio_outline_format(outline, text, sizeof text);
            fail_msg("round %d, radius %g: %g at %d, %d, which is %g from %s", round, radius, drawn->at[y][x], x, y,
                     distance, text);
        }
        brio_outline_release(outline);
    }
}

static void shaky_line(uint64_t *seed, double shake, brio_vec2 *points, size_t count) {
    double heading = random_between(seed, 0, 360), bend = random_between(seed, -6, 6);
    brio_vec2 at = {48, 48};
    for (size_t i = 0; i < count; i++) {
        double x = random_between(seed, -shake, shake), y = random_between(seed, -shake, shake);
        brio_vec2 way = brio_direction(heading + bend * (double)i);
        at = (brio_vec2){at.x + 0.4 * way.x, at.y + 0.4 * way.y};
        points[i] = (brio_vec2){at.x + x, at.y + y};
    }
}

TEST(a_dense_shaky_line_has_clean_edges) {
    uint64_t seed = 6;
    brio_vec2 points[50];
    brio_outline *line;
    shaky_line(&seed, 0.2, points, COUNT(points));
    assert_ok(brio_outline_from_points(NULL, points, COUNT(points), false, &line, &last_error));
    const plate *drawn =
        plate_of(line, STROKE(.width = 6, .cap = BRIO_CAP_ROUND, .join = BRIO_JOIN_ROUND), brio_transform_identity());
    double wrong = 0, edges = 0;
    for (int i = 0; i < PLATE_SIZE * PLATE_SIZE; i++) {
        int x = i % PLATE_SIZE, y = i / PLATE_SIZE, inside = 0;
        for (int j = 0; j < 256 && drawn->at[y][x] > 0; j++) {
            brio_vec2 point = {x + (j + 0.5) / 256, y + fmod(j * 0.618034, 1)};
            inside += distance_to(points, COUNT(points), point) < 3;
        }
        wrong += fabs(drawn->at[y][x] - inside / 256.0);
        edges += inside > 0 && inside < 256;
    }
    assert_near(wrong / edges, 0, 0.08);
    brio_outline_release(line);
}

/* Whatever the caps and joins, a stroke holds the band along each of its lines. */
TEST(short_lines_under_a_wide_stroke_leave_no_holes) {
    uint64_t seed = 7;
    for (int round = 0; round < 360; round++) {
        brio_vec2 points[80];
        size_t count = 3 + (size_t)random_below(&seed, 77);
        shaky_line(&seed, pow(2, round % 5 - 4), points, count);
        brio_outline *line;
        assert_ok(brio_outline_from_points(NULL, points, count, round % 2, &line, &last_error));
        double radius = random_between(&seed, 0.5, 5), zoom = 12;
        brio_stroke stroke = {2 * radius, (brio_cap)(round % 3), .join = (brio_join)(round / 3 % 3)};
        brio_vec2 middle = points[random_below(&seed, (int)count)];
        brio_transform pose = {zoom, 0, 0, zoom, 48 - zoom * middle.x, 48 - zoom * middle.y};
        const plate *drawn = plate_of(line, &stroke, pose);
        for (size_t i = 1; i < count; i++) {
            brio_vec2 a = brio_transform_point(&pose, points[i - 1]), b = brio_transform_point(&pose, points[i]);
            double length = hypot(b.x - a.x, b.y - a.y);
            for (int across = (int)(2 - radius * zoom); across < radius * zoom - 2 && length > 3; across++) {
                double x = (a.x + b.x) / 2 + across * (a.y - b.y) / length;
                double y = (a.y + b.y) / 2 + across * (b.x - a.x) / length;
                if (fmin(x, y) >= 0 && fmax(x, y) < PLATE_SIZE) assert_near(drawn->at[(int)y][(int)x], 1, 0.02);
            }
        }
        brio_outline_release(line);
    }
}

TEST(a_line_that_goes_back_over_itself_is_no_heavier) {
    const brio_stroke *plain = STROKE(.width = 1.5);
    assert_same_stroke("M10 20L90 47Z", plain, "M10 20L90 47", plain);
    assert_same_stroke("M10 20l80 28l-20-7", plain, "M10 20l80 28", plain);
}

TEST(dashes_follow_the_rules_of_svg) {
    const brio_stroke *plain = STROKE(.width = 6), *dots = STROKE(.width = 6, .cap = BRIO_CAP_ROUND);
    assert_same_stroke("M10 9h50M10 30h14", STROKE(.width = 6, DASHES(10), .dash_offset = -3),
                       "M13 9h10m10 0h10m10 0h7M13 30h10", plain);
    assert_same_stroke("M10 9h60", STROKE(.width = 6, .cap = BRIO_CAP_ROUND, DASHES(0, 20)), "M10 9zm20 0zm20 0z",
                       dots);
    assert_same_stroke(SQUARE, STROKE(.width = 6, DASHES(20, 80), .dash_offset = 10), "M20 30V20H30M70 60V70H60",
                       plain);
    assert_same_stroke(SQUARE, STROKE(.width = 6, DASHES(50)), "M20 20H70M70 70H20", plain);
    assert_same_stroke(SQUARE, STROKE(.width = 6, DASHES(0, 0)), SQUARE, plain);
    assert_same_stroke(SQUARE, STROKE(.width = 6, DASHES(999, 1)), SQUARE, plain);
}

TEST(a_trim_shows_its_share_of_the_length) {
    const brio_stroke *plain = STROKE(.width = 20);
    assert_same_stroke(RING, STROKE(.width = 20, TRIM(0, 0.75)), "M48 18A30 30 0 1 1 18 48", plain);
    assert_same_stroke(RING, STROKE(.width = 20, TRIM(1.0 / 6, 0)), "M48 18A30 30 0 0 1 73.980762 33", plain);
    assert_same_stroke(SQUARE, STROKE(.width = 20, TRIM(0, 0.2), .trim_offset = -3.1), "M20 40V20H40", plain);
    assert_same_stroke("M9 20h60M9 60h20", STROKE(.width = 20, TRIM(0.5, 0.875)), "M49 20h20M9 60h10", plain);
    assert_same_stroke("M9 20h80", STROKE(.width = 20, DASHES(10), TRIM(0.3, 0.6)), "M33 20h6m10 0h8", plain);
    assert_near(plate_of_text(RING, STROKE(.width = 9, .cap = BRIO_CAP_ROUND, TRIM(0.3, 0.3)))->area, 0, 0);
}

TEST(too_many_dashes_are_refused) {
    brio_outline *line = outline_of("M0 0h90");
    brio_draw_list list = {0};
    brio_pen pen = brio_pen_make();
    assert_fails(brio_draw_stroke(&list, &pen, line, STROKE(.width = 1, DASHES(1e-9)), &last_error), BRIO_ERROR_LIMIT,
                 "dashes; the limit is 1000000");
    assert_fails(brio_draw_stroke(&list, &pen, line, STROKE(.width = 1, DASHES(1, -1)), &last_error),
                 BRIO_ERROR_INVALID, "length is -1");
    brio_draw_list_free(&list);
    brio_outline_release(line);
}

TEST(huge_coordinates_and_deep_zooms_are_exact) {
    assert_near(plate_of_text("M0 0L2e30 1e30H0Z", NULL)->area, 96 * 96 * 0.75, 0.5);
    assert_near(plate_of_text("M-1e90 40.25H1e90", STROKE(.width = 3))->area, 96 * 3, 0.5);
    assert_same_stroke("M-4000000 9H4000000", STROKE(.width = 6, DASHES(30, 10)), "M0 9h30m10 0h30m10 0h30",
                       STROKE(.width = 6));
    brio_outline *far = outline_of("M1e12 1e12h10.5v10h-10.5z"), *ring = outline_of(RING), *dot = outline_of("M0 0z");
    assert_near(plate_of(far, NULL, (brio_transform){1, 0, 0, 1, 5 - 1e12, 5 - 1e12})->area, 105, 0.05);
    for (int power = 5; power <= 11; power += 2) {
        /* So close, the top of a circle is a level line. */
        double zoom = pow(10, power);
        brio_transform pose = {zoom, 0, 0, zoom, 48 - 48 * zoom, 40.5 - 18 * zoom};
        assert_near(plate_of(ring, NULL, pose)->area / 96, 55.5, 0.07);
        assert_near(plate_of(ring, STROKE(.width = 7 / zoom), pose)->area / 96, 7, 0.07);
        pose.ty += 2 * zoom;
        assert_near(plate_of(ring, STROKE(.width = 4), pose)->area / 96, 55.5, 0.1);
        pose = (brio_transform){zoom, 0, 0, zoom, 48 - 3 * zoom, 48 - 4 * zoom};
        assert_near(plate_of(dot, STROKE(.width = 10, .cap = BRIO_CAP_ROUND), pose)->area / 96, 48, 0.15);
    }
    brio_outline_release(far);
    brio_outline_release(ring);
    brio_outline_release(dot);
}

/* A far contour makes the whole too large for floats, so it is built for the clip alone. */
TEST(building_only_what_shows_changes_no_picture) {
    uint64_t seed = 4;
    for (int round = 0; round < 100; round++) {
        brio_outline *outline = random_outline(&seed, 2);
        char text[2000];
        size_t length = brio_outline_format(outline, text, sizeof text);
        (void)snprintf(text + length, sizeof text - length, "M1e7 1e7h1v1");
        brio_outline *wider = outline_of(text);
        double width = random_between(&seed, 0.5, 9);
        brio_stroke stroke = {width, (brio_cap)(round % 3), (brio_join)(round / 3 % 3), DASHES(9, 4)};
        if (round % 4 > 1) stroke.dash_count = 0;
        brio_transform pose = brio_transform_make((brio_vec2){48, -400}, 45, (brio_vec2){7, 7});
        plate whole = *plate_of(outline, round % 4 ? &stroke : NULL, pose);
        assert_near(plate_difference(&whole, plate_of(wider, round % 4 ? &stroke : NULL, pose)), 0, 0.3);
        brio_outline_release(outline);
        brio_outline_release(wider);
    }
}

TEST(an_outline_that_only_moves_is_built_once_and_one_off_screen_never) {
    counter counts = {0};
    brio_draw_list list = {.allocator = counting_allocator(&counts)};
    brio_outline *ring = outline_of(RING);
    brio_pen pen = plate_pen((brio_transform){1, 0, 0, 1, 200, 0});
    assert_ok(brio_draw_fill(&list, &pen, ring, BRIO_FILL_NONZERO, &last_error));
    assert_int_equal(counts.calls, 0);
    long calls = 0;
    for (int frame = 0; frame < 50; frame++) {
        brio_draw_list_clear(&list);
        pen = plate_pen(brio_transform_make((brio_vec2){frame, 3}, frame, (brio_vec2){1, 1}));
        assert_ok(brio_draw_stroke(&list, &pen, ring, STROKE(.width = 3), &last_error));
        assert_int_equal(list.count, 1);
        if (frame == 0) calls = counts.calls;
    }
    assert_int_equal(counts.calls, calls);
    brio_draw_list_free(&list);
    assert_int_equal(counts.live, 0);
    brio_outline_release(ring);
}

TEST(a_changing_shape_takes_bounded_memory_and_leaves_no_trace) {
    counter counts = {0};
    brio_draw_list list = {.allocator = counting_allocator(&counts)};
    brio_outline *ring = outline_of(RING);
    brio_stroke stroke = {.width = 5, TRIM(0, 1)};
    brio_pen pen;
    for (int frame = 0; frame < 8000; frame++) {
        brio_draw_list_clear(&list);
        pen = plate_pen((brio_transform){0.5 + frame / 12000.0, 0, 0, 1, 0, 0});
        stroke.trim_from = frame % 4000 / 8000.0;
        assert_ok(brio_draw_stroke(&list, &pen, ring, &stroke, &last_error));
        assert_true(counts.live < 2500);
    }
    plate kept = *plate_of_list(&list);
    assert_near(plate_difference(&kept, plate_of(ring, &stroke, pen.transform)), 0, 0);
    brio_draw_list_free(&list);
    brio_outline_release(ring);
}

TEST(a_snapshot_outlives_the_list_and_shares_its_polygons) {
    brio_draw_list list = {0};
    brio_outline *ring = outline_of(RING);
    for (int i = 0; i < 200; i++) {
        brio_pen pen = plate_pen((brio_transform){1, 0, 0, 1, i * 0.05, 0});
        assert_ok(brio_draw_fill(&list, &pen, ring, BRIO_FILL_NONZERO, &last_error));
        assert_ok(brio_draw_stroke(&list, &pen, ring, STROKE(.width = 3), &last_error));
    }
    plate before = *plate_of_list(&list);
    brio_snapshot_pool *pool;
    brio_snapshot *snapshot;
    assert_ok(brio_snapshot_pool_create(NULL, &pool, &last_error));
    assert_ok(brio_snapshot_create(pool, &list, 1, &snapshot, &last_error));
    assert_true(brio_snapshot_pool_bytes(pool) < 400 * 2 * sizeof(brio_quad));
    brio_draw_list_free(&list);
    brio_outline_release(ring);
    const brio_draw_list *lists;
    size_t count;
    assert_ok(brio_snapshot_lists(snapshot, &lists, &count, &last_error));
    assert_near(plate_difference(&before, plate_of_list(lists)), 0, 0);
    brio_snapshot_destroy(snapshot);
    brio_snapshot_pool_destroy(pool);
}

TEST(any_allocation_may_fail) {
    const char *text = RING SQUARE "M10 10C90 90 10 90 90 10";
    brio_result result = BRIO_ERROR_MEMORY;
    for (long fail_at = 1; result != BRIO_OK; fail_at++) {
        counter counts = {.fail_at = fail_at};
        brio_draw_list list = {.allocator = counting_allocator(&counts)};
        brio_outline *outline, *ring = outline_of(RING), *between = NULL;
        brio_morph *morph = NULL;
        brio_pen pen = plate_pen((brio_transform){9, 0, 0, 9, -400, -400});
        result = brio_outline_parse(&list.allocator, text, strlen(text), &outline, NULL);
        if (result == BRIO_OK) result = brio_morph_create(outline, ring, false, &morph, NULL);
        if (result == BRIO_OK) result = brio_morph_at(morph, 0.1, &between, NULL);
        if (result == BRIO_OK) result = brio_draw_fill(&list, &pen, between, BRIO_FILL_EVENODD, NULL);
        if (result == BRIO_OK)
            result = brio_draw_stroke(&list, &pen, between, STROKE(.width = 90, .join = BRIO_JOIN_ROUND), NULL);
        assert_int_equal(result, counts.calls >= fail_at ? BRIO_ERROR_MEMORY : BRIO_OK);
        brio_morph_destroy(morph);
        brio_outline_release(outline);
        brio_outline_release(ring);
        brio_outline_release(between);
        brio_draw_list_free(&list);
        assert_int_equal(counts.live, 0);
    }
}

TEST(contours_that_abut_leave_no_seam_whichever_way_they_run) {
    static const char *const cases[][2] = {
        {"M10 10H50.5V80H10ZM50.5 10V80H80V10Z", "M10 10H80V80H10Z"},
        {"M10 10H80V80ZM10 10V80H80ZM20 50H30V60H20Z", "M10 10H80V80H10ZM20 50V60H30V50Z"},
        {"M10 10H80V40.5H10ZM30 40.5V70H60V40.5Z", "M10 10H80V40.5H60V70H30V40.5H10Z"},
        {"M10 10H40C70 30 20 60 40 80H10ZM80 10H40C70 30 20 60 40 80H80Z", "M10 10H80V80H10Z"}};
    const brio_transform turned = brio_transform_make((brio_vec2){9, -3}, 7, (brio_vec2){1, 1});
    for (size_t i = 0; i < COUNT(cases); i++) {
        brio_outline *parts = outline_of(cases[i][0]), *whole = outline_of(cases[i][1]);
        plate drawn = *plate_of(parts, NULL, turned);
        assert_near(plate_difference(&drawn, plate_of(whole, NULL, turned)), 0, 0.01);
        brio_outline_release(parts);
        brio_outline_release(whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_and_rings_of_any_size_have_their_area),
        cmocka_unit_test(caps_and_joins_have_their_areas),
        cmocka_unit_test(a_stroke_wider_than_its_shape_has_no_hole),
        cmocka_unit_test(a_hairline_keeps_its_weight_as_it_moves),
        cmocka_unit_test(a_round_stroke_covers_all_within_its_radius_and_no_more),
        cmocka_unit_test(a_dense_shaky_line_has_clean_edges),
        cmocka_unit_test(short_lines_under_a_wide_stroke_leave_no_holes),
        cmocka_unit_test(a_line_that_goes_back_over_itself_is_no_heavier),
        cmocka_unit_test(dashes_follow_the_rules_of_svg),
        cmocka_unit_test(a_trim_shows_its_share_of_the_length),
        cmocka_unit_test(too_many_dashes_are_refused),
        cmocka_unit_test(huge_coordinates_and_deep_zooms_are_exact),
        cmocka_unit_test(building_only_what_shows_changes_no_picture),
        cmocka_unit_test(an_outline_that_only_moves_is_built_once_and_one_off_screen_never),
        cmocka_unit_test(a_changing_shape_takes_bounded_memory_and_leaves_no_trace),
        cmocka_unit_test(a_snapshot_outlives_the_list_and_shares_its_polygons),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(contours_that_abut_leave_no_seam_whichever_way_they_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
