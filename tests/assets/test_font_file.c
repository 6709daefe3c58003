/* The expected glyphs and lengths come from FreeType, asked directly about DejaVu Sans. */
#include <brio/font_file.h>

#include "assets/scratch_file.h"
#include "support/check.h"
#include "support/text_canvas.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <uchar.h>

static FT_Library library;
static FT_Face reference;
static brio_font *font;
static uint8_t file_bytes[1 << 20];
static size_t file_size;

static struct {
    int count;
    char last[512];
} warnings;

static void note_warning(void *user, const char *message) {
    assert_ptr_equal(user, &warnings);
    warnings.count++;
    (void)snprintf(warnings.last, sizeof warnings.last, "%s", message);
}

static brio_font *load(const char *path) {
    brio_font *loaded;
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.path = path, .warn = note_warning, .user = &warnings);
    assert_ok(brio_font_read(&desc, &loaded, &last_error));
    warnings.count = 0;
    return loaded;
}

static int set_up(void **state) {
    (void)state;
    FILE *file = fopen(DEFAULT_FONT, "rb");
    assert_non_null(file);
    file_size = fread(file_bytes, 1, sizeof file_bytes, file);
    (void)fclose(file);
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Face(library, DEFAULT_FONT, 0, &reference), 0);
    font = load(NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    brio_font_destroy(font);
    return FT_Done_FreeType(library);
}

static double ems(FT_Pos units) {
    return (double)units / reference->units_per_EM;
}

static FT_Glyph_Metrics metrics_of(char32_t character) {
    assert_int_equal(FT_Load_Char(reference, character, FT_LOAD_NO_SCALE), 0);
    return reference->glyph->metrics;
}

static brio_text *create(brio_font *with, const char *string) {
    brio_text *text;
    assert_ok(brio_text_create(&BRIO_TEXT_DESC(.font = with, .string = string), &text, &last_error));
    return text;
}

static brio_vec2 extent_of(brio_font *with, const char *string) {
    brio_text *text = create(with, string);
    brio_vec2 extent = brio_text_extent(text);
    brio_text_destroy(text);
    return extent;
}

/* `shown` names the expected glyphs from left to right, by the characters that the font maps to them. */
static const brio_glyph *check_glyphs(const char *string, bool spaced, const char32_t *shown) {
    const brio_glyph *glyphs;
    size_t count, expected = 0;
    assert_ok(font->shape(font->user, &(brio_text_run){.bytes = string, .size = strlen(string), .spaced = spaced},
                          &glyphs, &count, &last_error));
    while (shown[expected]) expected++;
    assert_int_equal(count, expected);
    for (size_t i = 0; i < count; i++) assert_int_equal(glyphs[i].id, FT_Get_Char_Index(reference, shown[i]));
    return glyphs;
}

TEST(lengths_are_the_fonts_own_unrounded) {
    brio_vec2 extent = extent_of(font, "Hill\nH");
    FT_Pos width = metrics_of('H').horiAdvance;
    width += metrics_of('i').horiAdvance;
    width += 2 * metrics_of('l').horiAdvance;
    assert_near(extent.x, ems(width), 1e-9);
    assert_near(extent.y, 2 * ems(reference->height), 1e-9);
    assert_near(font->ascent, ems(reference->ascender), 1e-9);
    assert_near(extent_of(font, "\t").x, 8 * ems(metrics_of(' ').horiAdvance), 1e-9);
}

TEST(pairs_are_kerned) {
    FT_Vector kerning;
    FT_Get_Kerning(reference, FT_Get_Char_Index(reference, 'A'), FT_Get_Char_Index(reference, 'V'), FT_KERNING_UNSCALED,
                   &kerning);
    assert_true(kerning.x < 0);
    assert_near(extent_of(font, "AV").x - extent_of(font, "A").x - extent_of(font, "V").x, ems(kerning.x), 1e-9);
}

TEST(ligatures_form_unless_letters_are_spaced) {
    check_glyphs("fin", false, U"\uFB01n");
    check_glyphs("fin", true, U"fin");
}

TEST(an_accent_composes_or_sits_on_its_letter) {
    check_glyphs("e\u0301", false, U"\u00E9");
    const brio_glyph *glyphs;
    size_t count;
    assert_ok(font->shape(font->user, &(brio_text_run){.bytes = "X\u0301x", .size = 4}, &glyphs, &count, &last_error));
    assert_int_equal(count, 3);
    assert_true(glyphs[0].cluster == glyphs[1].cluster && glyphs[1].cluster != glyphs[2].cluster);
    const brio_glyph *accent = &glyphs[1];
    double center = glyphs[0].advance + accent->offset.x + accent->ink.x + accent->ink.width / 2;
    assert_near(center, glyphs[0].advance / 2, 0.1);
    assert_true(accent->advance == 0 && accent->offset.y + accent->ink.y + accent->ink.height < glyphs[0].ink.y);
}

TEST(arabic_letters_join_and_run_from_the_right) {
    /* Beh, yeh and teh take their initial, medial and final forms, also after a word in another script. */
    check_glyphs("\u0628\u064A\u062A", false, U"\uFE96\uFEF4\uFE91");
    check_glyphs("\u05D0 \u0628\u064A\u062A", false, U"\uFE96\uFEF4\uFE91 \u05D0");
}

TEST(mixed_directions_follow_the_bidirectional_algorithm) {
    check_glyphs("ab \u05D0\u05D1 cd", false, U"ab \u05D1\u05D0 cd");
    check_glyphs("\u05D0\u05D1 123 \u05D2!", false, U"!\u05D2 123 \u05D1\u05D0");
    check_glyphs("\u05D0 (ab) \u05D1", false, U"\u05D1 (ab) \u05D0");
}

TEST(a_very_long_line_of_brackets_is_laid_out_unless_it_needs_reordering) {
    enum { PAIRS = 200000, LIMIT = 16384 };
    static char line[2 + 2 * PAIRS + 1] = "\u05D0";
    for (size_t i = 2; i < sizeof line - 1; i++) line[i] = i % 2 ? ')' : '(';
    double bracket = ems(metrics_of('(').horiAdvance);
    assert_near(extent_of(font, line + 2).x, 2 * PAIRS * bracket, 1e-6);
    brio_text *text;
    assert_fails(brio_text_create(&BRIO_TEXT_DESC(.font = font, .string = line), &text, &last_error), BRIO_ERROR_LIMIT,
                 "has 400001 characters");
    line[2 + LIMIT - 1] = '\0';
    assert_near(extent_of(font, line).x, ems(metrics_of(0x5D0).horiAdvance) + (LIMIT - 1) * bracket, 1e-6);
}

TEST(a_missing_character_warns_once_for_each_font_and_shows_a_box) {
    const char *paths[] = {NULL, DEFAULT_FONT}, *names[] = {"the default font (DejaVu Sans)", DEFAULT_FONT};
    for (size_t i = 0; i < COUNT(paths); i++) {
        brio_font *fresh = load(paths[i]);
        assert_near(extent_of(fresh, "\u6F22").x, ems(metrics_of(0x6F22).horiAdvance), 1e-9);
        extent_of(fresh, "a\u6F22\u0301\n\u6F22");
        assert_int_equal(warnings.count, 1);
        assert_contains(warnings.last, "\"\u6F22\" (U+6F22)");
        assert_contains(warnings.last, names[i]);
        extent_of(fresh, "\u6F22\U0001F9E0");
        assert_int_equal(warnings.count, 2);
        assert_contains(warnings.last, "\"\U0001F9E0\" (U+1F9E0)");
        extent_of(fresh, "\033");
        assert_contains(warnings.last, "control character U+001B");
        assert_null(strchr(warnings.last, '\033'));
        brio_font_destroy(fresh);
    }
}

TEST(formatting_characters_take_no_room_and_give_no_warning) {
    warnings.count = 0;
    /* A byte order mark, a soft hyphen, joiners, direction marks, a variation selector and a tag. */
    const char *string = "\uFEFFH\u00AD\u200B\u200C\u200D\u2060\u200E\u061C\uFE0F\U000E0067\U000E0100H";
    assert_near(extent_of(font, string).x, 2 * ems(metrics_of('H').horiAdvance), 1e-9);
    assert_near(extent_of(font, "\u200B").x, 0, 0);
    assert_near(extent_of(font, "\u3000").x, 1, 1e-9); /* a wide space, made from the plain one */
    assert_int_equal(warnings.count, 0);
}

/* FreeType's own unhinted rendering of a letter, with its origin at a corner of a pixel. */
static void paint_reference(text_canvas *canvas, char32_t character, int size, int x, int y) {
    static uint8_t coverage[TEXT_CANVAS_SIDE][TEXT_CANVAS_SIDE];
    memset(coverage, 0, sizeof coverage);
    assert_int_equal(FT_Set_Pixel_Sizes(reference, 0, (FT_UInt)size), 0);
    assert_int_equal(FT_Load_Char(reference, character, FT_LOAD_NO_HINTING), 0);
    FT_Outline_Translate(&reference->glyph->outline, x * 64, (TEXT_CANVAS_SIDE - y) * 64);
    FT_Bitmap bitmap = {TEXT_CANVAS_SIDE, TEXT_CANVAS_SIDE, TEXT_CANVAS_SIDE, *coverage, 256, FT_PIXEL_MODE_GRAY, 0, 0};
    assert_int_equal(FT_Outline_Get_Bitmap(library, &reference->glyph->outline, &bitmap), 0);
    for (int row = 0; row < TEXT_CANVAS_SIDE; row++) {
        for (int i = 0; i < TEXT_CANVAS_SIDE; i++) memset(canvas->pixels[row][i], coverage[row][i], 4);
    }
}

TEST(a_scaled_letter_is_what_freetype_draws_at_that_many_pixels) {
    text_canvas *canvas = text_canvas_create(NULL), *expected = text_canvas_create(NULL);
    brio_text *text = create(font, "g");
    const double scales[] = {0.5, 1, 1.5, 3, 10};
    for (size_t i = 0; i < COUNT(scales); i++) {
        brio_text_style_desc style = BRIO_TEXT_STYLE_DESC(.position = {0, -20 * font->ascent}, .size = 20);
        text_canvas_paint(canvas, text, style, pen_at(30, 180, 0, scales[i]));
        paint_reference(expected, 'g', (int)(20 * scales[i]), 30, 180);
        assert_near(text_canvas_difference(expected, 1, canvas), 0, 6); /* points round to 1/64 pixel, or 4 levels */
    }
    brio_text_destroy(text);
    text_canvas_destroy(expected);
    text_canvas_destroy(canvas);
}

TEST(a_font_file_draws_like_the_same_font_embedded_and_may_then_change) {
    brio_font *copy = load(scratch_file(file_bytes, file_size));
    brio_font *padded = load(scratch_file(file_bytes, file_size + 1));
    assert_true(copy->identity != padded->identity);
    scratch_file("", 0);
    brio_font *fonts[] = {font, copy};
    text_canvas *canvases[2];
    for (int i = 0; i < 2; i++) {
        brio_text *text = create(fonts[i], "Wavy fj\u00F6rd");
        canvases[i] = text_canvas_create(NULL);
        text_canvas_paint(canvases[i], text, BRIO_TEXT_STYLE_DESC(.size = 33), pen_at(3.3, 4.4, 0, 1));
        brio_text_destroy(text);
    }
    assert_true(text_canvas_measure(canvases[0], 3).area > 500);
    assert_true(text_canvas_difference(canvases[0], 1, canvases[1]) == 0);
    for (int i = 0; i < 2; i++) text_canvas_destroy(canvases[i]);
    brio_font_destroy(padded);
    brio_font_destroy(copy);
}

static void check_refused(const char *path, const char *words) {
    brio_font *loaded;
    assert_fails(brio_font_read(&BRIO_FONT_FILE_DESC(.path = path), &loaded, &last_error), BRIO_ERROR_FILE, words);
    assert_contains(last_error.message, path);
    assert_null(loaded);
}

TEST(what_is_no_scalable_font_is_named_with_the_cause) {
    const char *bitmap_font = "STARTFONT 2.1\nFONT dot\nSIZE 1 72 72\nFONTBOUNDINGBOX 1 1 0 0\nCHARS 1\nSTARTCHAR a\n"
                              "ENCODING 97\nSWIDTH 1 0\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n";
    check_refused(PROJECT_DIR "/no such font.ttf", "No such file");
    check_refused(PROJECT_DIR "/tests", "folder");
    check_refused(PROJECT_DIR "/LICENSE", "not a font");
    check_refused(scratch_file("", 0), "empty");
    check_refused(scratch_file(bitmap_font, strlen(bitmap_font)), "bitmap font that is not a BMFont");
    for (size_t size = 10; size < file_size * 9 / 10; size *= 2)
        check_refused(scratch_file(file_bytes, size), "damaged");
}

TEST(a_damaged_glyph_is_an_error_that_names_the_font) {
    static uint8_t damaged[sizeof file_bytes];
    memcpy(damaged, file_bytes, file_size);
    const uint8_t *entry = damaged + 12; /* the table directory: tag, checksum, offset and length */
    while (memcmp(entry, "glyf", 4) != 0) entry += 16;
    memset(damaged + (entry[9] << 16 | entry[10] << 8 | entry[11]), 0x7f, 50000);
    const char *path = scratch_file(damaged, file_size);
    brio_font *loaded = load(path);
    brio_text *text;
    assert_fails(brio_text_create(&BRIO_TEXT_DESC(.font = loaded, .string = "A"), &text, &last_error), BRIO_ERROR_FILE,
                 "is damaged");
    assert_contains(last_error.message, path);
    brio_font_destroy(loaded);
}

TEST(loading_and_shaping_survive_the_failure_of_any_allocation) {
    brio_result result = BRIO_ERROR_MEMORY;
    for (long failing = 1; result != BRIO_OK; failing++) {
        counter counts = {.fail_at = failing};
        brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.allocator = counting_allocator(&counts), .path = DEFAULT_FONT);
        brio_font *loaded;
        brio_text *text = NULL;
        result = brio_font_read(&desc, &loaded, &last_error);
        if (result == BRIO_OK) {
            result =
                brio_text_create(&BRIO_TEXT_DESC(.font = loaded, .string = "a \u05D0\u05D1 b"), &text, &last_error);
        }
        assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        brio_text_destroy(text);
        brio_font_destroy(loaded);
        assert_int_equal(counts.live, 0);
    }
}

TEST(a_font_from_bytes_is_that_of_its_file_and_keeps_its_own_copy) {
    brio_font *from_file, *from_bytes;
    assert_ok(brio_font_load(DEFAULT_FONT, NULL, &from_file, &last_error));
    uint8_t *lent = memcpy(test_malloc(file_size), file_bytes, file_size);
    assert_ok(brio_font_read(&BRIO_FONT_FILE_DESC(.bytes = lent, .size = file_size), &from_bytes, &last_error));
    test_free(memset(lent, 0, file_size));
    assert_true(from_bytes->identity == from_file->identity);
    assert_near(extent_of(from_bytes, "Wave").x, extent_of(from_file, "Wave").x, 0);
    brio_font_destroy(from_bytes);
    brio_font_destroy(from_file);
    for (size_t size = 0; size < 5; size += 4) {
        assert_fails(brio_font_read(&BRIO_FONT_FILE_DESC(.bytes = "junk", .size = size), &from_bytes, &last_error),
                     BRIO_ERROR_FILE, "font: it is not a font");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_the_fonts_own_unrounded),
        cmocka_unit_test(pairs_are_kerned),
        cmocka_unit_test(ligatures_form_unless_letters_are_spaced),
        cmocka_unit_test(an_accent_composes_or_sits_on_its_letter),
        cmocka_unit_test(arabic_letters_join_and_run_from_the_right),
        cmocka_unit_test(mixed_directions_follow_the_bidirectional_algorithm),
        cmocka_unit_test(a_very_long_line_of_brackets_is_laid_out_unless_it_needs_reordering),
        cmocka_unit_test(a_missing_character_warns_once_for_each_font_and_shows_a_box),
        cmocka_unit_test(formatting_characters_take_no_room_and_give_no_warning),
        cmocka_unit_test(a_scaled_letter_is_what_freetype_draws_at_that_many_pixels),
        cmocka_unit_test(a_font_file_draws_like_the_same_font_embedded_and_may_then_change),
        cmocka_unit_test(what_is_no_scalable_font_is_named_with_the_cause),
        cmocka_unit_test(a_damaged_glyph_is_an_error_that_names_the_font),
        cmocka_unit_test(loading_and_shaping_survive_the_failure_of_any_allocation),
        cmocka_unit_test(a_font_from_bytes_is_that_of_its_file_and_keeps_its_own_copy),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
