#include "core/box_font.h"
#include "support/check.h"
#include "support/text_canvas.h"

enum { SIZE = 64 }; /* every box then has its edges on whole pixels */

static box_font boxes;

static brio_text *create(brio_text_desc desc) {
    brio_text *text;
    desc.font = &boxes.font;
    assert_ok(brio_text_create(&desc, &text, &last_error));
    return text;
}

static void check_extent(brio_text_desc desc, double width, double height) {
    brio_text *text = create(desc);
    assert_near(brio_text_extent(text).x, width, 1e-12);
    assert_near(brio_text_extent(text).y, height, 1e-12);
    brio_text_destroy(text);
}

/* `cells` are the top left corners of the letters that show, in ems. */
static void check_cells(const brio_text *text, const brio_wobble_desc *wobble, const brio_vec2 *cells, size_t count) {
    text_canvas *canvas = text_canvas_create(NULL);
    brio_text_style_desc style = BRIO_TEXT_STYLE_DESC(.position = {7, 9}, .size = SIZE, .wobble = wobble);
    assert_ok(text_canvas_record(canvas, text, style, brio_pen_make()));
    assert_int_equal(canvas->list.count, count);
    for (size_t i = 0; i < count; i++) {
        brio_box box = canvas->list.quads[i].box;
        assert_near((box.left + box.right) / 2, 7 + (cells[i].x + 0.25) * SIZE, 1e-4);
        assert_near((box.top + box.bottom) / 2, 9 + (cells[i].y + 0.5) * SIZE, 1e-4);
    }
    text_canvas_destroy(canvas);
}

static void check_layout(brio_text_desc desc, const brio_vec2 *cells, size_t count) {
    brio_text *text = create(desc);
    check_cells(text, NULL, cells, count);
    brio_text_destroy(text);
}

TEST(every_kind_of_line_end_starts_one_line) {
    check_layout(BRIO_TEXT_DESC(.string = "a\nb\r\nc\rd\n\re"), (brio_vec2[]){{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 5}},
                 5);
    check_extent(BRIO_TEXT_DESC(.string = "ab\r\n\r\nabc\n"), 1.5, 4);
}

TEST(blank_text_has_a_height_and_draws_nothing) {
    check_extent(BRIO_TEXT_DESC(.string = ""), 0, 1);
    check_extent(BRIO_TEXT_DESC(.string = "  \n"), 1, 2);
    check_layout(BRIO_TEXT_DESC(.string = ""), NULL, 0);
    check_layout(BRIO_TEXT_DESC(.string = " \t\n "), NULL, 0);
}

TEST(lines_align_within_the_widest) {
    const double indents[] = {0, 0.5, 1};
    for (brio_align align = BRIO_ALIGN_LEFT; align <= BRIO_ALIGN_RIGHT; align++) {
        check_layout(BRIO_TEXT_DESC(.string = "a\nb c", .align = align),
                     (brio_vec2[]){{indents[align], 0}, {0, 1}, {1, 1}}, 3);
    }
}

TEST(a_tab_goes_to_the_next_multiple_of_eight_spaces) {
    check_layout(BRIO_TEXT_DESC(.string = "a\tb       \tc\n\t\td"), (brio_vec2[]){{0, 0}, {4, 0}, {12, 0}, {8, 1}}, 4);
}

TEST(extra_line_height_is_shared_above_and_below) {
    check_extent(BRIO_TEXT_DESC(.string = "a\nb", .line_height = 1.5), 0.5, 3);
    check_layout(BRIO_TEXT_DESC(.string = "a\nb", .line_height = 1.5), (brio_vec2[]){{0, 0.25}, {0, 1.75}}, 2);
}

TEST(letter_spacing_goes_between_letters_and_keeps_accents_on_them) {
    brio_text_desc desc = BRIO_TEXT_DESC(.string = "a^bc", .letter_spacing = 0.25);
    check_extent(desc, 2, 1);
    check_layout(desc, (brio_vec2[]){{0, 0}, {0, -0.5}, {0.75, 0}, {1.5, 0}}, 4);
    assert_true(boxes.spaced);
    check_extent(BRIO_TEXT_DESC(.string = "abc", .letter_spacing = -2), 0, 1);
}

TEST(wobble_moves_each_letter_whole_by_the_wave_at_its_centre) {
    brio_text *text = create(BRIO_TEXT_DESC(.string = "a^b\nc"));
    /* The centres are at 1/4 and 3/4 of the first wave, and at 1/4 and 3/4 of the second. */
    brio_wobble_desc columns = BRIO_WOBBLE_DESC(.amplitude = SIZE / 8.0, .wavelength = SIZE);
    check_cells(text, &columns, (brio_vec2[]){{0, 0.125}, {0, -0.375}, {0.5, -0.125}, {0, 1.125}}, 4);
    brio_wobble_desc rows = BRIO_WOBBLE_DESC(.amplitude = SIZE / 8.0, .wavelength = 2 * SIZE, .axis = BRIO_AXIS_X);
    check_cells(text, &rows, (brio_vec2[]){{0.125, 0}, {0.125, -0.5}, {0.625, 0}, {-0.125, 1}}, 4);
    brio_text_destroy(text);
}

TEST(an_update_replaces_the_content_and_a_failed_one_keeps_it) {
    brio_text *text = create(BRIO_TEXT_DESC(.string = "abcdef"));
    brio_text_desc desc = BRIO_TEXT_DESC(.font = &boxes.font, .string = " a\nb", .align = BRIO_ALIGN_RIGHT);
    assert_ok(brio_text_update(text, &desc, &last_error));
    desc.string = "xyz\n#";
    assert_fails(brio_text_update(text, &desc, &last_error), BRIO_ERROR_SCRIPT, "text: no shape");
    assert_true(brio_text_extent(text).x == 1 && brio_text_extent(text).y == 2);
    check_cells(text, NULL, (brio_vec2[]){{0.5, 0}, {0.5, 1}}, 2);
    brio_text_destroy(text);
}

TEST(a_changing_counter_stops_allocating) {
    counter counts = {0};
    brio_text *text = create(BRIO_TEXT_DESC(.allocator = counting_allocator(&counts), .string = "000"));
    long warm = 0;
    for (int score = 100; score < 200; score++) {
        char digits[16];
        (void)snprintf(digits, sizeof digits, "%d", score);
        assert_ok(brio_text_update(text, &BRIO_TEXT_DESC(.font = &boxes.font, .string = digits), &last_error));
        if (score == 100) warm = counts.calls;
    }
    assert_int_equal(counts.calls, warm);
    brio_text_destroy(text);
    assert_int_equal(counts.live, 0);
}

static void check_refused(brio_text_desc desc, brio_result result, const char *words) {
    brio_text *text;
    assert_fails(brio_text_create(&desc, &text, &last_error), result, words);
    assert_null(text);
}

TEST(bad_content_is_refused_by_name) {
    brio_font *font = &boxes.font;
    check_refused(BRIO_TEXT_DESC(.string = "a"), BRIO_ERROR_INVALID, "font is NULL");
    check_refused(BRIO_TEXT_DESC(.font = font), BRIO_ERROR_INVALID, "string is NULL");
    check_refused(BRIO_TEXT_DESC(.font = font, .string = "caf\xe9"), BRIO_ERROR_INVALID, "not UTF-8 (byte 4 is 0xE9)");
    check_refused(BRIO_TEXT_DESC(.font = font, .string = "a", .align = 6), BRIO_ERROR_INVALID, "align is 6");
    check_refused(BRIO_TEXT_DESC(.font = font, .string = "a", .line_height = -1), BRIO_ERROR_INVALID, "line_height");
    check_refused(BRIO_TEXT_DESC(.font = font, .string = "a", .letter_spacing = NAN), BRIO_ERROR_INVALID,
                  "letter_spacing is NaN");

    static char lines[BRIO_MAX_TEXT_BYTES + 2];
    memset(lines, '\n', BRIO_MAX_TEXT_BYTES + 1);
    check_refused(BRIO_TEXT_DESC(.font = font, .string = lines), BRIO_ERROR_LIMIT, "1048577 bytes");
    check_extent(BRIO_TEXT_DESC(.string = lines + 1), 0, BRIO_MAX_TEXT_BYTES + 1);
}

TEST(a_faulty_font_is_refused) {
    box_font faulty;
    box_font_init(&faulty);
    brio_text_desc desc = BRIO_TEXT_DESC(.font = &faulty.font, .string = "a");
    faulty.ink_width = NAN;
    check_refused(desc, BRIO_ERROR_INVALID, "a glyph's length");
    faulty.font.ascent = INFINITY;
    check_refused(desc, BRIO_ERROR_INVALID, "ascent");
    faulty.font.identity = 0;
    check_refused(desc, BRIO_ERROR_INVALID, "identity");
    faulty.font.rasterize = NULL;
    check_refused(desc, BRIO_ERROR_INVALID, "rasterize");
}

int main(void) {
    box_font_init(&boxes);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_line_end_starts_one_line),
        cmocka_unit_test(blank_text_has_a_height_and_draws_nothing),
        cmocka_unit_test(lines_align_within_the_widest),
        cmocka_unit_test(a_tab_goes_to_the_next_multiple_of_eight_spaces),
        cmocka_unit_test(extra_line_height_is_shared_above_and_below),
        cmocka_unit_test(letter_spacing_goes_between_letters_and_keeps_accents_on_them),
        cmocka_unit_test(wobble_moves_each_letter_whole_by_the_wave_at_its_centre),
        cmocka_unit_test(an_update_replaces_the_content_and_a_failed_one_keeps_it),
        cmocka_unit_test(a_changing_counter_stops_allocating),
        cmocka_unit_test(bad_content_is_refused_by_name),
        cmocka_unit_test(a_faulty_font_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
