/* The shapes between two outlines. */
#include "core/outline_support.h"

#define SQUARE "M20 20H70V70H20Z"

static brio_outline *between(brio_outline *from, brio_outline *to, bool in_order, double fraction) {
    brio_morph *morph;
    brio_outline *outline;
    assert_ok(brio_morph_create(from, to, in_order, &morph, &last_error));
    assert_ok(brio_morph_at(morph, fraction, &outline, &last_error));
    brio_morph_destroy(morph);
    return outline;
}

static const plate *plate_between(const char *from, const char *to, bool in_order, double fraction,
                                  const brio_stroke *stroke) {
    brio_outline *first = outline_of(from), *last = outline_of(to), *outline = between(first, last, in_order, fraction);
    const plate *result = plate_of(outline, stroke, brio_transform_identity());
    brio_outline_release(first);
    brio_outline_release(last);
    brio_outline_release(outline);
    return result;
}

static void assert_between(const char *from, const char *to, double fraction, const char *expected) {
    plate drawn = *plate_between(from, to, false, fraction, NULL);
    assert_near(plate_difference(&drawn, plate_of_text(expected, NULL)), 0, 0.1);
}

TEST(one_picture_written_in_two_ways_stands_still) {
    static const char *const ways[] = {"M70 20V70H20V20Z", "M70 70H20V20H70Z", "M20 20V70H70V20Z",
                                       "M33 70H70V41V20H60H20V70Z", "M70 20V70H20V20H70H70Z"};
    for (size_t i = 0; i < COUNT(ways); i++) {
        assert_between(SQUARE, ways[i], 0.5, SQUARE);
        assert_between(ways[i], SQUARE, 0.5, SQUARE);
    }
    const char *two = "M9 9h20v20H9zM50 50h30v30H50z";
    assert_between(two, "M50 50h30v30H50zM9 9h20v20H9z", 0.5, two);
}

TEST(poses_of_one_drawing_pair_point_by_point_and_overshoot) {
    const char *low = "M10 90V60L30 20 40 70 80 50V90Z", *high = "M10 90V20L30 60 40 30 80 70V90Z";
    assert_between(low, high, 0.5, "M10 90V40L30 40 40 50 80 60V90Z");
    assert_between(low, high, 1.25, "M10 90V10L30 70 40 20 80 75V90Z");
    assert_near(plate_between(SQUARE, "M70 20V70H20V20Z", true, 0.5, NULL)->area, 1250, 0.5);
}

TEST(a_missing_contour_grows_from_a_point) {
    assert_between(SQUARE, SQUARE "M35 35V55H55V35Z", 0.5, SQUARE "M40 40V50H50V40Z");
    assert_between(SQUARE, "M35 35H55V55H35ZM20 20V70H70V20Z", 0.5, SQUARE "M40 40V50H50V40Z");
    assert_between("M76 76h16v16h-16z" SQUARE, SQUARE, 0.5, SQUARE "M80 80h8v8h-8z");
    assert_between("", SQUARE, 0.2, "M40 40H50V50H40Z");
}

TEST(a_loop_without_a_close_keeps_its_holes) {
    const char *frame = SQUARE "M35 35V55H55V35Z", *loops = "M70 70V20H20V70H70M55 55H35V35H55V55";
    assert_between(frame, loops, 0.5, frame);
    assert_between(loops, frame, 0.5, frame);
}

static void assert_mirrored(const char *from, const char *to, bool across_level_line) {
    const plate *drawn = plate_between(from, to, false, 0.4, NULL);
    for (int y = 0; y < PLATE_SIZE; y++) {
        for (int x = 0; x < PLATE_SIZE; x++) {
            double image = across_level_line ? drawn->at[PLATE_SIZE - 1 - y][x] : drawn->at[y][PLATE_SIZE - 1 - x];
            if (fabs(drawn->at[y][x] - image) > 0.15) fail_msg("%s to %s leans at (%d, %d)", from, to, x, y);
        }
    }
}

TEST(symmetrical_shapes_stay_symmetrical) {
    static const char *const upright[] = {
        "M8 8H88V88H8Z",
        "M48 8L88 48 48 88 8 48Z",
        "M48 88C18 62 3 48 3 30A22.5 22.5 0 0 1 48 28A22.5 22.5 0 0 1 93 30C93 48 78 62 48 88Z",
        "M48 26C62 -10 128 20 48 94C-32 20 34 -10 48 26Z",
        "M48 8L58 36 86 36 64 54 72 82 48 66 24 82 32 54 10 36 38 36Z",
        "M88 48A40 40 0 0 1 8 48A40 40 0 0 1 88 48Z",
        "M8 80H88L48 10Z",
        "M8 16H88L48 86Z",
        "M8 8H28V68H68V8H88V88H8Z"};
    static const char *const level[] = {"M20 8L86 48 20 88Z", "M76 8V88L10 48Z", "M20 20H76V76H20Z",
                                        "M8 38H58V18L88 48 58 78V58H8Z", "M20 8H40V88H20ZM56 8H76V88H56Z"};
    for (size_t i = 0; i < COUNT(upright) * COUNT(upright); i++)
        assert_mirrored(upright[i / COUNT(upright)], upright[i % COUNT(upright)], false);
    for (size_t i = 0; i < COUNT(level) * COUNT(level); i++)
        assert_mirrored(level[i / COUNT(level)], level[i % COUNT(level)], true);
}

TEST(an_open_line_does_not_flip_over) {
    brio_stroke stroke = {.width = 2};
    assert_near(plate_between("M10 10H90", "M90 50H70H10", false, 0.5, &stroke)->area, 160, 0.01);
}

TEST(any_two_outlines_are_left_and_reached_without_a_jump) {
    uint64_t seed = 5;
    brio_stroke stroke = {.width = 3, .cap = BRIO_CAP_ROUND, .join = BRIO_JOIN_ROUND};
    for (int round = 0; round < 200; round++) {
        brio_outline *ends[2];
        for (int end = 0; end < 2; end++) ends[end] = random_outline(&seed, 1 + round % 3);
        for (int end = 0; end < 2; end++) {
            brio_outline *exact = between(ends[0], ends[1], false, end);
            brio_outline *near = between(ends[0], ends[1], false, fabs(end - 1e-9));
            assert_ptr_equal(exact, ends[end]);
            assert_near(brio_outline_length(near), brio_outline_length(exact), 1e-3);
            plate drawn = *plate_of(exact, &stroke, brio_transform_identity());
            const plate *nearly = plate_of(near, &stroke, brio_transform_identity());
            /* An edge pixel of a line that is retraced in parts may count several times. With more contours,
             * those that have shrunk to points show as dots. */
            if (round % 3 == 0) assert_near(plate_difference(nearly, &drawn), 0, 0.76);
            brio_outline_release(exact);
            brio_outline_release(near);
        }
        for (int end = 0; end < 2; end++) brio_outline_release(ends[end]);
    }
}

static brio_outline *polygon_of(size_t count, double degrees, double way) {
    brio_vec2 *points = calloc(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        brio_vec2 unit = brio_direction(degrees + way * 360 * (double)i / (double)count);
        points[i] = (brio_vec2){48 + 40 * unit.x, 48 + 40 * unit.y};
    }
    brio_outline *outline;
    assert_ok(brio_outline_from_points(NULL, points, count, true, &outline, &last_error));
    free(points);
    return outline;
}

TEST(convex_shapes_do_not_shrink_on_the_way) {
    static const size_t counts[] = {3, 4, 5, 7, 12, 100, 3000};
    for (size_t i = 0; i < COUNT(counts) * COUNT(counts); i++) {
        brio_outline *from = polygon_of(counts[i / COUNT(counts)], 0, 1);
        brio_outline *to = polygon_of(counts[i % COUNT(counts)], 77.0 * (double)i + 60, i % 2 ? 1 : -1);
        brio_outline *half = between(from, to, false, 0.5);
        double first = plate_of(from, NULL, brio_transform_identity())->area;
        double last = plate_of(to, NULL, brio_transform_identity())->area;
        /* Two triangles may differ by 60 degrees, and then their corners pass at cos(30) of the radius. */
        assert_true(plate_of(half, NULL, brio_transform_identity())->area >= 0.74 * fmin(first, last));
        brio_outline_release(from);
        brio_outline_release(to);
        brio_outline_release(half);
    }
}

TEST(morphs_that_interrupt_each_other_do_not_pile_up_segments) {
    brio_outline *now = outline_of(SQUARE);
    for (size_t i = 0; i < 300; i++) {
        brio_outline *to = polygon_of(3 + i % 9, 31.0 * (double)i, 1), *next = between(now, to, false, 0.2);
        brio_outline_release(now);
        brio_outline_release(to);
        now = next;
    }
    assert_true(brio_outline_read(now).verb_count < 40);
    brio_outline_release(now);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_picture_written_in_two_ways_stands_still),
        cmocka_unit_test(poses_of_one_drawing_pair_point_by_point_and_overshoot),
        cmocka_unit_test(a_missing_contour_grows_from_a_point),
        cmocka_unit_test(a_loop_without_a_close_keeps_its_holes),
        cmocka_unit_test(symmetrical_shapes_stay_symmetrical),
        cmocka_unit_test(an_open_line_does_not_flip_over),
        cmocka_unit_test(any_two_outlines_are_left_and_reached_without_a_jump),
        cmocka_unit_test(convex_shapes_do_not_shrink_on_the_way),
        cmocka_unit_test(morphs_that_interrupt_each_other_do_not_pile_up_segments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
