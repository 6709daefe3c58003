/* Wrapping, fitting, spans and pieces, in a font whose letters are half an em wide and one em high. */
#include "core/box_font.h"
#include "support/check.h"
#include "support/text_canvas.h"

static box_font boxes;

static brio_text *create(brio_text_desc desc) {
    brio_text *text;
    desc.font = &boxes.font;
    assert_ok(brio_text_create(&desc, &text, &last_error));
    return text;
}

static brio_rect box_of(const brio_text *text, brio_text_unit unit, size_t index) {
    return brio_text_box(text, brio_text_piece(text, unit, NULL, index));
}

/* The pieces' strings with a bar after each. */
static void check_pieces(brio_text_desc desc, brio_text_unit unit, const char *expected) {
    brio_text *text = create(desc);
    char found[256] = "";
    for (size_t i = 0; i < brio_text_count(text, unit, NULL); i++) {
        const brio_text_range bytes = brio_text_bytes(text, brio_text_piece(text, unit, NULL, i));
        (void)snprintf(found + strlen(found), sizeof found - strlen(found), "%.*s|", (int)(bytes.end - bytes.first),
                       desc.string + bytes.first);
    }
    assert_string_equal(found, expected);
    brio_text_destroy(text);
}

#define check_lines(expected, ...) check_pieces(BRIO_TEXT_DESC(__VA_ARGS__), BRIO_TEXT_LINES, expected)

TEST(a_line_takes_the_words_that_fit_and_its_last_spaces_hang) {
    check_lines("aa bb|cc|", .string = "aa bb   cc", .max_width = 2.5);
    check_lines("aa|bb|cc|", .string = "aa bb cc", .max_width = 2.49);
    check_lines("a|bbbb|bb c|", .string = "a bbbbbb c", .max_width = 2);
    check_lines("a|b|", .string = "ab", .max_width = 0.01);
    check_lines("aa|bb|", .string = "aa bb", .max_width = 2.5, .letter_spacing = 0.01);
    check_lines("a|b|c|", .string = "a\xe2\x80\xa8"
                                    "b\n\nc");
}

TEST(justified_lines_fill_the_width_but_for_a_paragraphs_last) {
    brio_text *text = create(BRIO_TEXT_DESC(.string = "a b c ddd e", .max_width = 3.5, .align = BRIO_ALIGN_JUSTIFY));
    const double lefts[] = {0, 1.5, 3, 0, 2};
    for (size_t i = 0; i < COUNT(lefts); i++) assert_near(box_of(text, BRIO_TEXT_WORDS, i).x, lefts[i], 1e-9);
    assert_near(brio_text_extent(text).x, 3.5, 1e-9);
    brio_text_destroy(text);
}

TEST(balanced_lines_are_as_many_and_more_even) {
    check_lines("aa bb cc dd ee|ff|", .string = "aa bb cc dd ee ff", .max_width = 7);
    check_lines("aa bb cc|dd ee ff|", .string = "aa bb cc dd ee ff", .max_width = 7, .balance = true);
    check_lines("aaaaaaaa|b|", .string = "aaaaaaaa b", .max_width = 4.5, .balance = true);
}

/* This font draws each of an ellipsis's three bytes. */
TEST(an_ellipsis_ends_what_fits) {
    check_lines("aa bb|cc|", .string = "aa bb cc dd ee", .max_width = 3, .max_lines = 2, .fit = BRIO_TEXT_ELLIPSIS);
    check_lines("aaaaa|b|", .string = "aaaaaaaaa\nb", .max_width = 4, .fit = BRIO_TEXT_ELLIPSIS);
    check_lines("aaaaaaaa|", .string = "aaaaaaaa", .max_width = 4, .fit = BRIO_TEXT_ELLIPSIS);
    check_lines("aa bb|cc dd|", .string = "aa bb cc dd ee", .max_width = 3, .max_height = 2.9);
    brio_text *text = create(BRIO_TEXT_DESC(.string = "a\nb", .max_lines = 1, .fit = BRIO_TEXT_ELLIPSIS));
    assert_true(brio_text_extent(text).x == 2 && brio_text_measure(text).truncated);
    brio_text_destroy(text);
}

static double scale_of(brio_text_desc desc) {
    desc.fit = BRIO_TEXT_SHRINK;
    brio_text *text = create(desc);
    double scale = brio_text_measure(text).scale;
    brio_text_destroy(text);
    return scale;
}

TEST(a_text_shrinks_no_more_than_it_must) {
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aa bb", .max_width = 3)), 1, 0);
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aa bb", .max_width = 1)), 0.4, 1e-9);
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aa bb cc dd", .max_width = 2, .max_lines = 2)), 0.8, 1e-9);
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aa bb cc dd", .max_width = 2, .max_height = 1.5)), 0.75, 1e-9);
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aaaaaaaa", .max_width = 2, .max_lines = 3)), 0.5, 1e-9);
    assert_near(scale_of(BRIO_TEXT_DESC(.string = "aa\nb\ncccccccc", .max_width = 2, .max_lines = 2)), 1, 0);
    check_lines("aaaaa|", .string = "aaaaaaaaaaaa", .max_width = 2, .fit = BRIO_TEXT_SHRINK, .min_scale = 0.5);
}

TEST(any_text_keeps_inside_its_limits_and_loses_no_letter_unless_it_says_so) {
    uint64_t seed = 21;
    brio_text *text = create(BRIO_TEXT_DESC(.string = ""));
    for (int round = 0; round < 3000; round++) {
        char strings[2][40] = {""};
        size_t letters = 0;
        for (int i = 0, count = random_below(&seed, 78); i < count; i++) {
            const char letter = strings[i % 2][i / 2] = "aaaaaaab-   \t\n"[random_below(&seed, 14)];
            letters += letter > ' ';
        }
        const brio_text_span span = {strings[1], .scale = random_between(&seed, 0.5, 1.5)};
        brio_text_desc desc =
            BRIO_TEXT_DESC(.font = &boxes.font, .string = strings[0], .spans = &span, .span_count = 1);
        desc.max_width = random_between(&seed, 3, 12);
        desc.max_height = random_below(&seed, 2) * 4.5;
        desc.max_lines = (uint32_t)random_below(&seed, 5);
        desc.fit = (brio_text_fit)random_below(&seed, 3);
        desc.align = (brio_align)random_below(&seed, 6);
        desc.letter_spacing = random_below(&seed, 2) * 0.1;
        desc.balance = random_below(&seed, 2);
        assert_ok(brio_text_update(text, &desc, &last_error));
        const brio_text_metrics metrics = brio_text_measure(text);
        assert_true(brio_text_extent(text).x <= desc.max_width + 1e-6);
        assert_true(desc.max_height == 0 || brio_text_extent(text).y <= desc.max_height + 1e-6);
        assert_true(desc.max_lines == 0 || metrics.lines <= desc.max_lines);
        if (!metrics.truncated) assert_int_equal(brio_text_count(text, BRIO_TEXT_LETTERS, NULL), letters);
    }
    brio_text_destroy(text);
}

TEST(spans_share_a_baseline_and_the_largest_sets_the_height) {
    const brio_text_span spans[] = {{"B", .scale = 2}, {"c\nd"}};
    brio_text *text = create(BRIO_TEXT_DESC(.string = "a", .spans = spans, .span_count = 2));
    const brio_text_metrics metrics = brio_text_measure(text);
    assert_true(brio_text_extent(text).x == 2 && brio_text_extent(text).y == 3);
    assert_true(metrics.baseline == 1.5 && metrics.last_baseline == 2.75);
    assert_near(metrics.cap_top, 1.5 - 2 * 0.6, 1e-12);
    brio_text_destroy(text);
}

TEST(a_span_has_its_own_colour_and_background) {
    const brio_text_span spans[] = {{"b"}, {"c"}};
    const brio_span_look look = {true, {1, 0, 0, 1}, .background = {{0, 0, 1, 1}}};
    brio_text *text = create(BRIO_TEXT_DESC(.string = "a", .spans = spans, .span_count = 2));
    text_canvas *canvas = text_canvas_create(NULL);
    text_canvas_paint(canvas, text, BRIO_TEXT_STYLE_DESC(.size = 64, .looks = &look, .look_count = 1), brio_pen_make());
    const double letter = 16 * 32, cell = 32 * 64;
    assert_near(text_canvas_measure(canvas, 0).area, 3 * letter, 0.01);
    assert_near(text_canvas_measure(canvas, 1).area, 2 * letter, 0.01);
    assert_near(text_canvas_measure(canvas, 2).area, 2 * letter + cell - letter, 0.01);
    text_canvas_destroy(canvas);
    brio_text_destroy(text);
}

TEST(pieces_leave_out_spaces_and_keep_accents) {
    check_pieces(BRIO_TEXT_DESC(.string = " ab  c-d\n\ne"), BRIO_TEXT_LETTERS, "a|b|c|-|d|e|");
    check_pieces(BRIO_TEXT_DESC(.string = " ab  c-d\n\ne"), BRIO_TEXT_WORDS, "ab|c-d|e|");
    check_pieces(BRIO_TEXT_DESC(.string = "ba^"), BRIO_TEXT_LETTERS, "b|a^|");
    check_pieces(BRIO_TEXT_DESC(.string = " \n"), BRIO_TEXT_WORDS, "");
}

TEST(letters_on_a_path_stand_on_it_and_turn_with_it) {
    const brio_vec2 corner[] = {{20, 100}, {84, 100}, {84, 200}};
    brio_path *path;
    assert_ok(
        brio_path_create(&BRIO_PATH_DESC(.points = corner, .count = 3, .curve = BRIO_PATH_LINES), &path, &last_error));
    brio_text *text = create(BRIO_TEXT_DESC(.string = "abc"));
    text_canvas *canvas = text_canvas_create(NULL);
    /* A letter's ink is centred on its advance, a quarter of an em above the baseline. */
    const brio_vec2 centres[] = {{36, 84}, {68, 84}, {100, 116}};
    for (size_t i = 0; i < COUNT(centres); i++) {
        const brio_text_range letter = {i, i + 1};
        text_canvas_paint(canvas, text, BRIO_TEXT_STYLE_DESC(.size = 64, .path = path, .letters = &letter),
                          brio_pen_make());
        const ink_moments ink = text_canvas_measure(canvas, 3);
        assert_near(ink.center.x, centres[i].x, 0.01);
        assert_near(ink.center.y, centres[i].y, 0.01);
        assert_true(i < 2 ? ink.variance.x < ink.variance.y : ink.variance.x > ink.variance.y);
    }
    text_canvas_destroy(canvas);
    brio_text_destroy(text);
    brio_path_release(path);
}

TEST(a_failed_allocation_leaves_the_old_layout) {
    const brio_text_span span = {"bb cc\ndd ee ff", .scale = 2};
    const brio_text_desc desc = BRIO_TEXT_DESC(.font = &boxes.font, .string = "a ", .spans = &span, .span_count = 1,
                                               .max_width = 4, .max_lines = 3, .fit = BRIO_TEXT_ELLIPSIS);
    brio_result result = BRIO_ERROR_MEMORY;
    for (long call = 1; result != BRIO_OK; call++) {
        counter counts = {0};
        brio_text *text = create(BRIO_TEXT_DESC(.allocator = counting_allocator(&counts), .string = "x"));
        counts.fail_at = counts.calls + call;
        result = brio_text_update(text, &desc, &last_error);
        if (result != BRIO_OK) assert_true(result == BRIO_ERROR_MEMORY && brio_text_extent(text).x == 0.5);
        counts.fail_at = 0;
        assert_ok(brio_text_update(text, &desc, &last_error));
        assert_int_equal(brio_text_measure(text).lines, 3);
        brio_text_destroy(text);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    box_font_init(&boxes);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_takes_the_words_that_fit_and_its_last_spaces_hang),
        cmocka_unit_test(justified_lines_fill_the_width_but_for_a_paragraphs_last),
        cmocka_unit_test(balanced_lines_are_as_many_and_more_even),
        cmocka_unit_test(an_ellipsis_ends_what_fits),
        cmocka_unit_test(a_text_shrinks_no_more_than_it_must),
        cmocka_unit_test(any_text_keeps_inside_its_limits_and_loses_no_letter_unless_it_says_so),
        cmocka_unit_test(spans_share_a_baseline_and_the_largest_sets_the_height),
        cmocka_unit_test(a_span_has_its_own_colour_and_background),
        cmocka_unit_test(pieces_leave_out_spaces_and_keep_accents),
        cmocka_unit_test(letters_on_a_path_stand_on_it_and_turn_with_it),
        cmocka_unit_test(a_failed_allocation_leaves_the_old_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
