/* Making outlines, and measuring them. */
#include <brio/path.h>

#include "core/box_font.h"
#include "core/outline_support.h"

static void assert_reads_as(const char *given, const char *expected) {
    brio_outline *outline = outline_of(given);
    char text[400];
    assert_int_equal(brio_outline_format(outline, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
    brio_outline_release(outline);
}

TEST(path_data_follows_the_grammar_of_svg) {
    assert_reads_as("m1 2 3 4 5 6h1v-2H0V1z", "M1 2 L4 6 L9 12 L10 12 L10 10 L0 10 L0 1 Z");
    assert_reads_as("M.5.5-1e1+2.E-1,3.,4", "M0.5 0.5 L-10 0.2 L3 4");
    assert_reads_as("\xef\xbb\xbf\r\n M 1,1\r\n\tL 2 , 2\r\n", "M1 1 L2 2");
    assert_reads_as("M0 0C1 1 2 1 3 0s2-1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0");
    assert_reads_as("M0 0Q3 3 6 0t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0");
    assert_reads_as("M0 0Q3 3 6 0S7 1 8 0", "M0 0 C2 2 4 2 6 0 C6 0 7 1 8 0");
    assert_reads_as("M1 1h2zzl0 3", "M1 1 L3 1 Z M1 1 L1 4");
    assert_reads_as("M9 9M1 1zm1 1", "M1 1 Z");
    assert_reads_as("M0 0A0 5 0 0 0 4 4A5 5 0 0 0 4 4", "M0 0 L4 4");
    assert_reads_as(" ", "");
}

TEST(numbers_are_read_as_the_c_library_reads_them) {
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        char text[80];
        double number = random_between(&seed, -1, 1) * pow(10, i % 12 - 4);
        (void)snprintf(text, sizeof text, "M%.*g 0z", 1 + i % 15, number);
        brio_outline *outline = outline_of(text);
        assert_true(brio_outline_read(outline).points[0].x == strtod(text + 1, NULL));
        brio_outline_release(outline);
    }
}

TEST(an_error_names_its_place) {
    static const char *const cases[][2] = {
        {"L1 1", "character 1 (\"L1 1\"): it must start with M"},
        {"M0 0 L10", "character 9 (its end): expected a number; L takes x y"},
        {"M0 0 X1 1", "character 6 (\"X1 1\"): expected a command"},
        {"M0 0 C1 2 3 4 L5 6", "character 15 (\"L5 6\"): expected a number; C takes x1 y1 x2 y2 x y"},
        {"M0 0A1 1 0 2 0 1 1", "character 12 (\"2 0 1 1\"): expected an arc's flag"},
        {"M0 0z 4 4", "character 7 (\"4 4\"): expected a command; Z takes no numbers"},
        {"M0 0L1e999 0", "character 6 (\"1e999 0\"): the number must be within"},
        {"M9e99 0l9e99 0", "character 8 (\"l9e99 0\"): the segment must stay within"},
        {"M0 0\r\nL1 1\r\n  L5 x", "line 3, character 6 (\"x\")"},
        {"M0\u00a00 L1 \u22121", "character 9 (\"?1\"): it is not ASCII"},
        {"<path d=\"M0 0\"/>", "paste what is between the quotes"},
        {"10,10 50,10", "put an M before a list of points"},
        {"M0 0 &#1", "character 6 (\"&#1\")"},
        {"M0 0\x1b[2J", "character 5 (\"?[2J\")"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        brio_outline *outline;
        assert_fails(brio_outline_parse(NULL, cases[i][0], strlen(cases[i][0]), &outline, &last_error),
                     BRIO_ERROR_INVALID, cases[i][1]);
        assert_null(outline);
    }
}

static void assert_measures(brio_outline *outline, double length, brio_rect bounds) {
    brio_rect found = brio_outline_bounds(outline);
    assert_near(brio_outline_length(outline), length, 1e-3);
    assert_near(found.x, bounds.x, 1e-3);
    assert_near(found.y, bounds.y, 1e-3);
    assert_near(found.width, bounds.width, 1e-3);
    assert_near(found.height, bounds.height, 1e-3);
    brio_outline_release(outline);
}

TEST(an_arc_takes_the_way_that_its_flags_choose) {
    assert_measures(outline_of("M10 0A10 10 0 0 1 0 10"), 5 * BRIO_PI, (brio_rect){0, 0, 10, 10});
    assert_measures(outline_of("M10 0a10 10 0 10-10 10"), 15 * BRIO_PI, (brio_rect){-10, -10, 20, 20});
    assert_measures(outline_of("M10 0A10 10 0 110 10"), 15 * BRIO_PI, (brio_rect){0, 0, 20, 20});
    assert_measures(outline_of("M0 0A1 1 0 0 1 20 0"), 10 * BRIO_PI, (brio_rect){0, -10, 20, 10});
    /* Half the perimeter of an ellipse with radii 20 and 10, from the elliptic integral. */
    assert_measures(outline_of("M0 0A20 10 90 0 1 0 40"), 48.44224, (brio_rect){0, 0, 10, 40});
    assert_measures(outline_of("M0 0A1e60 1e60 0 0 1 30 40"), 50, (brio_rect){0, 0, 30, 40});
}

TEST(round_corners_shrink_together_as_in_css) {
    brio_outline *outline, *square = outline_of("M0 0H20V20H0Z");
    brio_rect rect = {1, 2, 100, 20};
    assert_ok(brio_outline_rect(NULL, rect, (double[]){30, 0, 0, 10}, &outline, &last_error));
    assert_measures(outline, 240 - (15 + 5) * (2 - BRIO_PI / 2), rect);
    assert_ok(brio_outline_round(square, 4, &outline, &last_error));
    assert_measures(outline, 48 + 8 * BRIO_PI, (brio_rect){0, 0, 20, 20});
    assert_ok(brio_outline_round(square, 99, &outline, &last_error));
    assert_measures(outline, 20 * BRIO_PI, (brio_rect){0, 0, 20, 20});
    brio_outline_release(square);
}

TEST(length_and_bounds_are_those_of_the_curves) {
    static brio_vec2 points[40000];
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        brio_outline *outline = random_outline(&seed, 2);
        size_t count = trace_outline(outline, 3000, points, COUNT(points));
        brio_vec2 low = points[0], high = low;
        double length = 0;
        for (size_t i = 1; i < count; i++) {
            length += fmax(hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y), 0);
            low = (brio_vec2){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
            high = (brio_vec2){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
        }
        assert_measures(outline, length, (brio_rect){low.x, low.y, high.x - low.x, high.y - low.y});
    }
}

TEST(containment_follows_the_curves_and_the_rule) {
    brio_outline *rings = outline_of("M9 0A9 9 0 0 1-9 0A9 9 0 0 1 9 0M4 0A4 4 0 0 1-4 0A4 4 0 0 1 4 0");
    for (int degrees = 0; degrees < 360; degrees += 5) {
        static const double radii[] = {0, 3.999, 4.001, 8.999, 9.001};
        for (size_t i = 0; i < COUNT(radii); i++) {
            brio_vec2 point = {radii[i] * brio_direction(degrees).x, radii[i] * brio_direction(degrees).y};
            assert_int_equal(brio_outline_contains(rings, BRIO_FILL_NONZERO, point), i < 4);
            assert_int_equal(brio_outline_contains(rings, BRIO_FILL_EVENODD, point), i == 2 || i == 3);
        }
    }
    assert_true(brio_outline_contains(rings, BRIO_FILL_EVENODD, (brio_vec2){9, 0}));
    brio_outline_release(rings);
}

TEST(one_outline_is_drawn_and_travelled) {
    brio_outline *outline = outline_of("M0 0h30M0 10v10"), *back;
    brio_path *path;
    assert_ok(brio_path_from_outline(outline, &path, &last_error));
    assert_near(brio_path_at(path, 0.5).x, 20, 1e-9);
    assert_near(brio_path_at(path, 0.875).y, 15, 1e-9);
    assert_near(brio_path_at(path, 0.875).angle, 90, 1e-9);
    brio_path_release(path);
    brio_outline_release(outline);

    const brio_vec2 points[] = {{0, 0}, {40, 5}, {30, 50}, {-9, 20}};
    for (int closed = 0; closed < 2; closed++) {
        assert_ok(brio_path_create(&BRIO_PATH_DESC(.points = points, .count = 4, .closed = closed), &path, NULL));
        assert_ok(brio_path_outline(path, &back, &last_error));
        assert_near(brio_outline_length(back), brio_path_length(path), 1e-6);
        brio_path_release(path);
        brio_outline_release(back);
    }
}

TEST(too_many_segments_are_refused) {
    size_t length = 4 + 2 * (size_t)BRIO_MAX_OUTLINE_VERBS;
    char *text = malloc(length);
    for (size_t i = 0; i < length; i++) text[i] = i < 4 ? "M0 0"[i] : "h1"[i % 2];
    brio_outline *outline;
    assert_fails(brio_outline_parse(NULL, text, length, &outline, &last_error), BRIO_ERROR_LIMIT, "1000000 segments");
    free(text);
}

static const char *letter_data;

static brio_result letter_outline(void *user, uint32_t id, const brio_font_style *style,
                                  const brio_allocator *allocator, brio_outline **out, brio_error *error) {
    (void)user, (void)id, (void)style;
    return brio_outline_parse(allocator, letter_data, strlen(letter_data), out, error);
}

/* The outline of a text whose one letter has these contours. */
static brio_outline *united(const char *path_data) {
    static box_font boxes;
    box_font_init(&boxes);
    boxes.font.outline = letter_outline;
    letter_data = path_data;
    brio_text *text = box_text(&boxes, "a");
    brio_glyph_cache *cache;
    brio_outline *whole;
    assert_ok(brio_glyph_cache_create(NULL, &cache, &last_error));
    assert_ok(
        brio_text_outline(text, &BRIO_TEXT_STYLE_DESC(.position = {0, -0.75}, .size = 1), cache, &whole, &last_error));
    brio_glyph_cache_destroy(cache);
    brio_text_destroy(text);
    return whole;
}

/* On a small grid, edges often coincide and corners touch. */
TEST(united_boxes_keep_only_the_edges_of_their_cells) {
    enum { CELLS = 9 };
    for (uint64_t round = 1; round <= 300; round++) {
        uint64_t seed = round;
        bool filled[CELLS][CELLS] = {0};
        char data[400] = "";
        for (int boxes = 2 + random_below(&seed, 5); boxes > 0; boxes--) {
            const int x = 1 + random_below(&seed, 4), y = 1 + random_below(&seed, 4);
            const int width = 1 + random_below(&seed, 4), height = 1 + random_below(&seed, 4);
            (void)snprintf(data + strlen(data), 64, "M%d %dh%dv%dh%dz", x, y, width, height, -width);
            for (int i = 0; i < width * height; i++) filled[y + i / width][x + i % width] = true;
        }
        brio_outline *whole = united(data);
        int edges = 0;
        for (int y = 1; y < CELLS; y++) {
            for (int x = 1; x < CELLS; x++) {
                edges += (filled[y][x] != filled[y][x - 1]) + (filled[y][x] != filled[y - 1][x]);
                assert_true(brio_outline_contains(whole, BRIO_FILL_NONZERO, (brio_vec2){x + 0.5, y + 0.5}) ==
                            filled[y][x]);
            }
        }
        assert_near(brio_outline_length(whole), edges, 1e-6);
        brio_outline_release(whole);
    }
}

TEST(united_circles_keep_their_outer_arcs) {
    brio_outline *pair = united("M0 0a10 10 0 0 1 20 0a10 10 0 0 1-20 0z M10 0a10 10 0 0 1 20 0a10 10 0 0 1-20 0z");
    assert_near(brio_outline_length(pair), 2 * 10 * (4 * M_PI / 3), 0.05);
    brio_outline_release(pair);
    brio_outline *ring =
        united("M0 0a10 10 0 0 1 20 0a10 10 0 0 1-20 0z M5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0z M1 0h1v1z");
    assert_near(brio_outline_length(ring), 2 * M_PI * 15, 0.05);
    brio_outline_release(ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_data_follows_the_grammar_of_svg),
        cmocka_unit_test(numbers_are_read_as_the_c_library_reads_them),
        cmocka_unit_test(an_error_names_its_place),
        cmocka_unit_test(an_arc_takes_the_way_that_its_flags_choose),
        cmocka_unit_test(round_corners_shrink_together_as_in_css),
        cmocka_unit_test(length_and_bounds_are_those_of_the_curves),
        cmocka_unit_test(containment_follows_the_curves_and_the_rule),
        cmocka_unit_test(one_outline_is_drawn_and_travelled),
        cmocka_unit_test(united_boxes_keep_only_the_edges_of_their_cells),
        cmocka_unit_test(united_circles_keep_their_outer_arcs),
        cmocka_unit_test(too_many_segments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
