/* Fallback, styles, colour and bitmap fonts. Expected values come from FreeType and utf8proc, or from the geometry of
 * color_font.py. The installed fonts are three of Debian's, listed here so that the machine's others do not count. */
#include <brio/font_file.h>
#include <brio/text.h>

#include "support/check.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include <png.h>
#include <strings.h>
#include <utf8proc.h>

#define FONTS "/usr/share/fonts/truetype/"
#define INTER FONTS "inter-vf/Inter-roman.var.ttf"
#define CHINESE FONTS "wqy/wqy-microhei.ttc"
#define EMOJI FONTS "noto/NotoColorEmoji.ttf"
#define BOLD FONTS "dejavu/DejaVuSans-Bold.ttf"
#define INPUTS PROJECT_DIR "/tests/fuzz/inputs/font/"

enum { SIDE = 100 };

static const struct {
    const char *family;
    brio_installed_face face;
} catalogue[] = {{"Broken", {PROJECT_DIR "/LICENSE", 0, 400, 400}},
                 {"Chinese", {CHINESE, 0, 400, 400}},
                 {"Emoji", {EMOJI, 0, 400, 400, .color = true}},
                 {"Sans", {DEFAULT_FONT, 0, 400, 400}},
                 {"Sans", {BOLD, 0, 700, 700}}};
static int questions, reads;
static uint32_t asked_for;

static void list_faces(void *user, const char *family, brio_face_visitor *visit, void *context) {
    (void)user;
    questions++;
    for (size_t i = 0; i < COUNT(catalogue); i++) {
        if (strcasecmp(catalogue[i].family, family) == 0) visit(context, &catalogue[i].face);
    }
}

static void list_families(void *user, uint32_t character, const char *language, brio_family_visitor *visit,
                          void *context) {
    (void)user, (void)language;
    asked_for = character;
    questions++;
    for (size_t i = 0; i < COUNT(catalogue) && !visit(context, catalogue[i].family);) i++;
}

static brio_result read_face(void *user, const char *path, const brio_allocator *allocator, char **bytes, size_t *size,
                             brio_error *error) {
    reads++;
    return brio_system_fonts().read(user, path, allocator, bytes, size, error);
}

static const brio_installed_fonts installed = {list_faces, list_families, read_face, NULL};

#define open_font(...) open_names((const char *const[]){__VA_ARGS__, NULL})
static brio_font *open_names(const char *const *names) {
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.names = names, .installed = installed, .strict = true);
    while (names[desc.name_count]) desc.name_count++;
    brio_font *font;
    assert_ok(brio_font_read(&desc, &font, &last_error));
    return font;
}

static size_t count;

static brio_result try_shape(brio_font *font, const char *text, const brio_font_style *style, const brio_glyph **out) {
    brio_text_run run = {.bytes = text, .size = strlen(text), .direction = BRIO_DIRECTION_LTR, .style = style};
    return font->shape(font->user, &run, out, &count, &last_error);
}

static const brio_glyph *shape(brio_font *font, const char *text, const brio_font_style *style) {
    const brio_glyph *glyphs;
    assert_ok(try_shape(font, text, style, &glyphs));
    return glyphs;
}

/* In ems. With a weight, the font's first axis is set to that. */
static double advance_in(const char *path, long member, FT_ULong character, int weight) {
    FT_Library library;
    FT_Face face;
    assert_int_equal(FT_Init_FreeType(&library) | FT_New_Face(library, path, member, &face), 0);
    if (weight) assert_int_equal(FT_Set_Var_Design_Coordinates(face, 1, &(FT_Fixed){weight << 16}), 0);
    assert_int_equal(FT_Load_Char(face, character, FT_LOAD_NO_SCALE), 0);
    double advance = (double)face->glyph->metrics.horiAdvance / face->units_per_EM;
    FT_Done_FreeType(library);
    return advance;
}

static uint8_t coverage[SIDE][SIDE], pixels[SIDE][SIDE][4];

/* In square ems. */
static double area_of(brio_glyph glyph, const brio_font_style *style) {
    memset(coverage, 0, sizeof coverage);
    brio_glyph_canvas canvas = {*coverage, SIDE, SIDE, {60, 60}, {10, 75}, style};
    assert_ok(glyph.face->rasterize(glyph.face->user, glyph.id, &canvas, &last_error));
    double sum = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) sum += coverage[y][x];
    }
    return sum / 255 / 60 / 60;
}

static void paint(const brio_glyph *glyph, double scale, brio_vec2 origin) {
    memset(pixels, 0, sizeof pixels);
    brio_glyph_canvas canvas = {**pixels, SIDE, SIDE, {scale, scale}, origin, NULL};
    assert_ok(glyph->face->paint(glyph->face->user, glyph->id, &canvas, (brio_color){0, 1, 0, 1}, &last_error));
}

static void check_pixel(int x, int y, uint32_t color, double tolerance) {
    for (int c = 0; c < 4; c++) assert_near(pixels[y][x][c], color >> (24 - 8 * c) & 255, tolerance);
}

TEST(the_installed_fonts_are_asked_only_for_what_the_others_lack) {
    brio_font *font = open_font(INTER);
    questions = reads = 0;
    const brio_glyph *glyphs = shape(font, "Łódź א", NULL);
    assert_int_equal(questions, 0);
    assert_near(glyphs[5].advance, advance_in(DEFAULT_FONT, 0, 0x5D0, 0), 1e-5);
    glyphs = shape(font, "a宮崎 b", NULL);
    assert_near(glyphs[1].advance, advance_in(CHINESE, 0, 0x5BAE, 0), 1e-5);
    assert_true(glyphs[1].face == glyphs[2].face && glyphs[0].face == glyphs[3].face &&
                glyphs[0].face != glyphs[1].face);
    assert_int_equal(glyphs[3].cluster, 7);

    brio_font *sibling;
    int before = reads;
    assert_ok(brio_font_read(&BRIO_FONT_FILE_DESC(.sibling = font), &sibling, &last_error));
    brio_font_destroy(font);
    shape(sibling, "駿", NULL);
    assert_int_equal(reads, before);
    assert_fails(try_shape(sibling, "a\U00013000", NULL, &glyphs), BRIO_ERROR_FILE, "\"\U00013000\" (U+13000)");
    shape(sibling, "\U0001F3FD", NULL);
    asked_for = 0;
    shape(sibling, "b\U0001F3FD", NULL);
    assert_int_equal(asked_for, 0x1F3FD); /* every installed font has the letter */
    brio_font_destroy(sibling);
}

TEST(an_emoji_sequence_is_one_glyph_in_colour) {
    brio_font *font = open_font(NULL), *named = open_font(DEFAULT_FONT);
    const char *const emoji[] = {
        "😀", "👍🏽", "🇯🇵", "👨\u200D👩\u200D👧", "❤\uFE0F", "1\uFE0F\u20E3", "🏳\uFE0F\u200D🌈"};
    for (size_t i = 0; i < COUNT(emoji); i++) {
        assert_int_equal(shape(font, emoji[i], NULL)->kind, BRIO_GLYPH_COLOR);
        assert_int_equal(count, 1);
    }
    const char *const plain[] = {"1", "❤", "😀\uFE0E", "©"};
    for (size_t i = 0; i < COUNT(plain); i++) assert_int_equal(shape(font, plain[i], NULL)->kind, BRIO_GLYPH_PLAIN);
    assert_int_equal(shape(named, "😀", NULL)->kind, BRIO_GLYPH_PLAIN);
    assert_int_equal(shape(named, "😀\uFE0F", NULL)->kind, BRIO_GLYPH_COLOR);

    const brio_glyph *disc = shape(font, "🔴", NULL);
    paint(disc, 60, (brio_vec2){10, 75});
    const uint8_t *middle =
        pixels[(int)(75 + 60 * (disc->ink.y + disc->ink.height / 2))][(int)(10 + 30 * disc->advance)];
    assert_true(middle[0] > 200 && middle[1] < 90 && middle[2] < 90 && middle[3] == 255);
    brio_font_destroy(named);
    brio_font_destroy(font);
}

TEST(a_weight_takes_the_nearest_face_of_a_family_or_a_list) {
    brio_font *fonts[] = {open_font("sans"), open_font(BOLD, DEFAULT_FONT)};
    for (size_t i = 0; i < COUNT(fonts); i++) {
        for (int weight = 100; weight <= 900; weight += 100) {
            double expected = advance_in(weight > 500 ? BOLD : DEFAULT_FONT, 0, 'n', 0);
            assert_near(shape(fonts[i], "n", &(brio_font_style){.weight = (float)weight})->advance, expected, 1e-5);
        }
        brio_font_destroy(fonts[i]);
    }
}

TEST(a_variable_weight_is_the_same_in_any_order) {
    brio_font *font = open_font(INTER);
    double areas[9] = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        int step = i < 9 ? i : random_below(&seed, 9), weight = 100 + 100 * step;
        brio_font_style style = {.weight = (float)weight};
        if (i % 2) style = (brio_font_style){.axis_count = 1, .axes = {{{'w', 'g', 'h', 't'}, (float)weight}}};
        brio_glyph glyph = *shape(font, "n", &style);
        shape(font, "n", &(brio_font_style){.weight = 333});
        if (i < 9) assert_near(glyph.advance, advance_in(INTER, 0, 'n', weight), 1e-5);
        if (i < 9) areas[i] = area_of(glyph, &style);
        assert_true(area_of(glyph, &style) == areas[step] && (step == 0 || areas[step] > areas[step - 1]));
    }
    brio_font_destroy(font);
}

TEST(a_face_without_bold_or_italic_is_thickened_and_slanted) {
    brio_font *font = open_font(NULL);
    const brio_font_style bold = {.weight = 700}, italic = {.italic = true};
    brio_glyph plain = *shape(font, "l", NULL), thick = *shape(font, "l", &bold), slanted = *shape(font, "l", &italic);
    assert_near(thick.ink.width - plain.ink.width, 0.05, 1e-3);
    assert_near(thick.advance - plain.advance, 0.05, 1e-3);
    assert_near(area_of(thick, &bold), thick.ink.width * thick.ink.height, 2e-3);
    assert_near(slanted.ink.width - plain.ink.width, plain.ink.height * 0.21256, 1e-3); /* the tangent of 12 degrees */
    assert_near(area_of(slanted, &italic), area_of(plain, NULL), 1e-3);
    brio_outline *outline;
    assert_ok(thick.face->outline(thick.face->user, thick.id, &bold, NULL, &outline, &last_error));
    assert_near(brio_outline_length(outline), 2 * (thick.ink.width + thick.ink.height), 1e-3);
    brio_outline_release(outline);
    brio_font_destroy(font);
}

TEST(features_and_members_are_chosen) {
    brio_font *font = open_font(INTER);
    const brio_glyph *digits = shape(font, "1 0", NULL);
    assert_true(digits[0].advance < digits[2].advance);
    digits = shape(font, "1 0", &(brio_font_style){.feature_count = 1, .features = {{{'t', 'n', 'u', 'm'}, 1}}});
    assert_true(digits[0].advance == digits[2].advance);
    brio_font_destroy(font);

    const char *const names[] = {CHINESE, CHINESE "#2", CHINESE "#wenquanyi micro hei mono"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_near(shape(font = open_font(names[i]), "i", NULL)->advance, advance_in(CHINESE, i > 0, 'i', 0), 1e-5);
        brio_font_destroy(font);
    }
    assert_fails(brio_font_load(CHINESE "#3", NULL, &font, &last_error), BRIO_ERROR_FILE, "#1 to #2");
}

TEST(each_colr_paint_has_the_colours_of_its_geometry) {
    enum { NONE = 0, BLUE = 0x0000ffff, GREEN = 0x00ff00ff };
    const uint32_t red = 0xff0000ff, yellow = 0xffff00ff, half = 0x7f007fff;
    const struct {
        const char *letter;
        uint32_t quarters[4]; /* at (25, 25), (75, 25), (25, 75) and (75, 75) */
    } cases[] = {{"a", {GREEN, red, GREEN, red}},
                 {"b", {red, BLUE, red, BLUE}},
                 {"d", {0x4000bfff, 0xbf0040ff, BLUE, BLUE}},
                 {"e", {red, NONE, NONE, yellow}},
                 {"f", {red, NONE, GREEN, yellow}},
                 {"g", {NONE, NONE, BLUE, BLUE}},
                 {"h", {NONE, NONE, red, BLUE}},
                 {"j", {red, BLUE, NONE, NONE}}};
    brio_font *font = open_font(INPUTS "colors.ttf");
    for (size_t i = 0; i < COUNT(cases); i++) {
        const brio_glyph *glyph = shape(font, cases[i].letter, NULL);
        assert_int_equal(glyph->kind, i == 0 ? BRIO_GLYPH_MIXED : BRIO_GLYPH_COLOR);
        paint(glyph, SIDE, (brio_vec2){0, SIDE});
        for (int k = 0; k < 4; k++) check_pixel(25 + k % 2 * 50, 25 + k / 2 * 50, cases[i].quarters[k], 4);
    }
    paint(shape(font, "b", NULL), SIDE, (brio_vec2){0.5, SIDE});
    check_pixel(50, 10, half, 2);
    paint(shape(font, "c", NULL), SIDE, (brio_vec2){0.5, SIDE + 0.5});
    for (int radius = 20; radius <= 40; radius += 10) check_pixel(50 + radius, 50, radius == 30 ? red : half, 4);
    const brio_glyph *skewed = shape(font, "i", NULL);
    assert_near(skewed->ink.width, 1.5, 1e-3);
    assert_near(skewed->ink.x, 0, 1e-3);
    assert_near(area_of(*shape(font, "e", NULL), NULL), 0.5, 1e-3);
    const brio_glyph *grouped = shape(font, "e", NULL);
    const brio_glyph_canvas huge = {**pixels, 16000, 16000, {16000, 16000}, {0, 16000}, NULL}; /* it is never touched */
    assert_fails(grouped->face->paint(grouped->face->user, grouped->id, &huge, (brio_color){0}, &last_error),
                 BRIO_ERROR_LIMIT, "more layers than the limit for 16000x16000 pixels");
    assert_fails(try_shape(font, "k", NULL, &skewed), BRIO_ERROR_FILE, "colors.ttf (Colors) is damaged");
    brio_font_destroy(font);
}

/* A page of 4x4 on which every second pixel is white. The rest are clear, or else black. */
static brio_result read_bmfont(const char *bytes, size_t size, bool opaque, brio_font **out) {
    uint8_t page[16][4], png[200];
    for (int i = 0; i < 16; i++) {
        memset(page[i], (i + i / 4) % 2 ? 0 : 255, 4);
        if (opaque) page[i][3] = 255;
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 4, .height = 4, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t png_size = sizeof png;
    assert_true(png_image_write_to_memory(&image, png, &png_size, 0, page, 0, NULL));
    const brio_memory_file contents[] = {{"art/a.fnt", bytes, size}, {"art/Page.png", png, png_size}};
    brio_files files;
    assert_ok(brio_files_open_memory(contents, COUNT(contents), NULL, &files, &last_error));
    brio_result result = brio_font_read_from(&files, &BRIO_FONT_FILE_DESC(.path = "art/a.fnt"), out, &last_error);
    brio_files_close(&files);
    return result;
}

/* Its "a" is three squares of a quarter em that touch at their corners. */
static void check_traced(brio_font *font) {
    brio_text *text;
    brio_glyph_cache *cache;
    brio_outline *outline;
    assert_ok(brio_text_create(&BRIO_TEXT_DESC(.font = font, .string = "a"), &text, &last_error));
    assert_ok(brio_glyph_cache_create(NULL, &cache, &last_error));
    assert_ok(brio_text_outline(text, &BRIO_TEXT_STYLE_DESC(.size = 4), cache, &outline, &last_error));
    assert_near(brio_outline_length(outline), 12, 1e-9);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 2; x++)
            assert_int_equal(brio_outline_contains(outline, BRIO_FILL_NONZERO, (brio_vec2){x + 0.5, y + 1.5}),
                             (x + y) % 2 == 0);
    }
    brio_outline_release(outline);
    brio_glyph_cache_destroy(cache);
    brio_text_destroy(text);
}

TEST(a_bmfont_is_the_same_in_each_form_and_stays_sharp) {
    const char *const paths[] = {INPUTS "text.fnt", INPUTS "xml.fnt", INPUTS "binary.fnt"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        char *bytes;
        size_t size;
        brio_font *font;
        assert_ok(read_face(NULL, paths[i], NULL, &bytes, &size, &last_error));
        assert_ok(read_bmfont(bytes, size, i == 1, &font));
        assert_true(font->pixel_size == 4 && font->ascent == 1 && font->descent == 0.25);
        const brio_glyph *glyphs = shape(font, "aba", NULL);
        assert_true(glyphs[0].advance == 0.5 && glyphs[1].advance == 1 && glyphs[2].advance == 0.75);
        assert_true(glyphs[1].ink.x == -0.25 && glyphs[0].ink.y == -0.75 && glyphs[0].kind == BRIO_GLYPH_PLAIN);
        assert_near(area_of(glyphs[0], NULL), 3.0 / 16, 1e-9);
        for (int y = 0; y < 45; y++) {
            for (int x = 0; x < 30; x++) assert_int_equal(coverage[30 + y][10 + x], (x / 15 + y / 15) % 2 ? 0 : 255);
        }
        check_traced(font);
        brio_font_destroy(font);
        brio_free(NULL, bytes);
    }
}

static brio_text_metrics measure(brio_font *font, const char *string, double line_height) {
    brio_text *text;
    assert_ok(brio_text_create(&BRIO_TEXT_DESC(.font = font, .string = string, .line_height = line_height), &text,
                               &last_error));
    const brio_text_metrics metrics = brio_text_measure(text);
    brio_text_destroy(text);
    return metrics;
}

TEST(a_tall_fallback_lowers_the_next_line_and_never_the_first) {
    static const char low[] =
        "info size=8\ncommon lineHeight=4 base=3\npage file=page.png\nchar id=97 width=2 height=2";
    const double cap_height = 1493.0 / 2048; /* of the default font, whose H stands on the baseline */
    brio_font *font;
    assert_ok(read_bmfont(low, strlen(low), false, &font));
    assert_near(measure(font, "H\nH", 1).baseline, 3.0 / 8, 1e-9);
    assert_near(measure(font, "H\nH", 1).last_baseline, 3.0 / 8 + cap_height + 0.1, 1e-5);
    assert_near(measure(font, "H\na", 1).last_baseline, 3.0 / 8 + 0.5, 1e-9);
    assert_near(measure(font, "H\nH", 2).last_baseline, 5.0 / 8 + 1, 1e-9);
    brio_font_destroy(font);
}

TEST(a_bad_bmfont_names_its_line) {
#define START "\xef\xbb\xbfinfo size=4\r\ncommon lineHeight=5\r\n\r\n"
    const char *const cases[][2] = {{START "page id=0 file=page.png\r\nchar id=97 x=3 width=2 height=1",
                                     "a.fnt: line 5: character 97 lies outside"},
                                    {START "char id=97 x=one", "line 4: x must be a number"},
                                    {START "page id=0 file=\"gone.png\"", "gone.png"},
                                    {START, "no characters"},
                                    {"<font>\n<char id='97'>\n</font>", "line 3: mismatched tag"},
                                    {"BMF\3\4\377", "cut short"}};
    brio_font *font;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(read_bmfont(cases[i][0], strlen(cases[i][0]), false, &font), BRIO_ERROR_FILE, cases[i][1]);
}

static brio_paragraph analyze(brio_font *font, const char *text) {
    static uint8_t levels[200], breaks[200];
    brio_paragraph paragraph = {.bytes = text, .size = strlen(text), .levels = levels, .breaks = breaks, .wraps = true};
    assert_ok(font->analyze(font->user, &paragraph, &last_error));
    return paragraph;
}

TEST(graphemes_are_those_of_utf8proc) {
    const char *const parts[] = {"a",        " ",      "é",       "\u0301",       "宮",     "👍",  "👍🏽",
                                 "👨\u200D👩", "🇯",      "❤\uFE0F", "가",           "각",     "ᄀ", "\u1161",
                                 "\u11A8",   "\u0E01", "\u0E33",  "\u0915\u093F", "\u200C", "א"};
    brio_font *font = open_font(NULL);
    uint64_t seed = 5;
    for (int round = 0; round < 500; round++) {
        char text[200] = "";
        for (size_t i = 0, end = 0; i < 8; i++)
            end += (size_t)snprintf(text + end, sizeof text - end, "%s", parts[random_below(&seed, COUNT(parts))]);
        brio_paragraph paragraph = analyze(font, text);
        utf8proc_int32_t before = 1, code, machine = 0;
        for (size_t at = 0, length; text[at]; at += length, before = code) {
            length = (size_t)utf8proc_iterate((const uint8_t *)text + at, -1, &code);
            assert_int_equal(paragraph.breaks[at] & BRIO_BREAK_GRAPHEME,
                             utf8proc_grapheme_break_stateful(before, code, &machine));
        }
    }
    brio_font_destroy(font);
}

TEST(a_paragraph_has_levels_and_line_breaks) {
    brio_font *font = open_font(NULL);
    brio_paragraph mixed = analyze(font, "א ab-c 宮崎。駿");
    assert_int_equal(mixed.direction, BRIO_DIRECTION_RTL);
    assert_memory_equal(mixed.levels, "\1\1\1\2\2\2\2", 7);
    for (size_t i = 0; i < mixed.size; i++)
        assert_int_equal((mixed.breaks[i] & BRIO_BREAK_LINE) != 0, i == 3 || i == 6 || i == 8 || i == 11 || i == 17);
    brio_paragraph flags = analyze(font, "a 🇧🇷🇯🇵🧠");
    for (size_t i = 0; i < flags.size; i++)
        assert_int_equal((flags.breaks[i] & BRIO_BREAK_LINE) != 0, i == 2 || i == 10 || i == 18);
    brio_font_destroy(font);
}

TEST(fallback_and_colour_survive_the_failure_of_any_allocation) {
    for (long failing = 1, calls = 1; calls >= failing - 1; failing++) {
        counter counts = {.fail_at = failing};
        brio_font *font;
        const brio_glyph *glyphs;
        brio_result result = brio_font_read(&BRIO_FONT_FILE_DESC(.allocator = counting_allocator(&counts),
                                                                 .path = INPUTS "colors.ttf", .installed = installed),
                                            &font, &last_error);
        if (result == BRIO_OK) result = try_shape(font, "fz宮", NULL, &glyphs);
        brio_glyph_canvas canvas = {**pixels, 8, 8, {8, 8}, {0, 8}, NULL};
        if (result == BRIO_OK)
            result = glyphs->face->paint(glyphs->face->user, glyphs->id, &canvas, (brio_color){0}, NULL);
        calls = counts.calls;
        assert_true(result == BRIO_OK || (result == BRIO_ERROR_MEMORY && calls >= failing));
        brio_font_destroy(font);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_installed_fonts_are_asked_only_for_what_the_others_lack),
        cmocka_unit_test(an_emoji_sequence_is_one_glyph_in_colour),
        cmocka_unit_test(a_weight_takes_the_nearest_face_of_a_family_or_a_list),
        cmocka_unit_test(a_variable_weight_is_the_same_in_any_order),
        cmocka_unit_test(a_face_without_bold_or_italic_is_thickened_and_slanted),
        cmocka_unit_test(features_and_members_are_chosen),
        cmocka_unit_test(each_colr_paint_has_the_colours_of_its_geometry),
        cmocka_unit_test(a_bmfont_is_the_same_in_each_form_and_stays_sharp),
        cmocka_unit_test(a_tall_fallback_lowers_the_next_line_and_never_the_first),
        cmocka_unit_test(a_bad_bmfont_names_its_line),
        cmocka_unit_test(graphemes_are_those_of_utf8proc),
        cmocka_unit_test(a_paragraph_has_levels_and_line_breaks),
        cmocka_unit_test(fallback_and_colour_survive_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
