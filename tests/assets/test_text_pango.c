/* Line breaks and the places of letters, held against Pango's for the same font files. */
#include "support/check.h"

#include <brio/font_file.h>
#include <brio/text.h>

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

#define CJK_FONT "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
#define SIZE 100.0     /* pixels */
#define TOLERANCE 0.01 /* ems */

typedef struct typesetters {
    brio_font *font;
    PangoContext *context;
} typesetters;

static typesetters open_font(const char *path, const char *family) {
    typesetters both;
    assert_ok(brio_font_load(path, NULL, &both.font, &last_error));
    FcConfig *config = FcConfigCreate();
    assert_true(FcConfigAppFontAddFile(config, (const FcChar8 *)path));
    PangoFontMap *map = pango_ft2_font_map_new();
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    both.context = pango_font_map_create_context(map);
    g_object_unref(map);
    pango_context_set_round_glyph_positions(both.context, false);
    pango_context_set_language(both.context, pango_language_from_string("en"));
    PangoFontDescription *font = pango_font_description_from_string(family);
    pango_font_description_set_absolute_size(font, SIZE * PANGO_SCALE);
    pango_context_set_font_description(both.context, font);
    pango_font_description_free(font);
    return both;
}

static void close_font(typesetters both) {
    brio_font_destroy(both.font);
    g_object_unref(both.context);
}

static double ems(int length) {
    return length / (SIZE * PANGO_SCALE);
}

/* Each letter is in Pango's line, with its leading edge at Pango's. Pango aligns within the width that it is given. */
static void compare_letters(const brio_text *text, PangoLayout *layout, double indent) {
    for (size_t line = 0; line < brio_text_count(text, BRIO_TEXT_LINES, NULL); line++) {
        const brio_text_range letters = brio_text_piece(text, BRIO_TEXT_LINES, NULL, line);
        for (size_t i = 0; i < brio_text_count(text, BRIO_TEXT_LETTERS, &letters); i++) {
            const brio_text_range letter = brio_text_piece(text, BRIO_TEXT_LETTERS, &letters, i);
            const int offset = (int)brio_text_bytes(text, letter).first;
            const brio_rect box = brio_text_box(text, letter);
            PangoRectangle place;
            int its_line;
            pango_layout_index_to_line_x(layout, offset, false, &its_line, NULL);
            if ((int)line != its_line)
                fail_msg("\"%.12s\" is in line %zu, not %d", pango_layout_get_text(layout) + offset, line, its_line);
            pango_layout_index_to_pos(layout, offset, &place);
            assert_near(indent + box.x + (place.width < 0 ? box.width : 0), ems(place.x), TOLERANCE);
        }
    }
}

static void compare(typesetters both, const char *string, bool rtl, bool justified) {
    for (int step = 0; step < 24; step++) {
        const double width = 9.03 + 0.77 * step;
        brio_text *text;
        assert_ok(brio_text_create(&BRIO_TEXT_DESC(.font = both.font, .string = string, .max_width = width,
                                                   .align = justified ? BRIO_ALIGN_JUSTIFY : BRIO_ALIGN_START),
                                   &text, &last_error));
        PangoLayout *layout = pango_layout_new(both.context);
        pango_layout_set_text(layout, string, -1);
        pango_layout_set_width(layout, (int)(width * SIZE * PANGO_SCALE));
        pango_layout_set_justify(layout, justified);
        assert_int_equal(brio_text_measure(text).lines, pango_layout_get_line_count(layout));
        assert_near(brio_text_measure(text).baseline, ems(pango_layout_get_baseline(layout)), TOLERANCE);
        compare_letters(text, layout, rtl ? width - brio_text_extent(text).x : 0);
        g_object_unref(layout);
        brio_text_destroy(text);
    }
}

static const char english[] = "The office of AVATAR films is at 12 Wave Terrace; it's open (we hope) from 9:30 to "
                              "17:00. \"Difficult,\" she said, and paid $1,200.50 for a café\xc2\xa0table!";

TEST(latin_text_breaks_and_stands_as_in_pango) {
    typesetters both = open_font(DEFAULT_FONT, "DejaVu Sans");
    compare(both, english, false, false);
    compare(both, "A well-known, long-lived and/or state-of-the-art tool? Yes: see below.\nΚαλημέρα, и добрый день.",
            false, false);
    close_font(both);
}

TEST(justified_text_stands_as_in_pango) {
    typesetters both = open_font(DEFAULT_FONT, "DejaVu Sans");
    compare(both, "The quick brown fox jumps over the lazy dog, and then it runs on into the dark green wood.", false,
            true);
    close_font(both);
}

TEST(mixed_directions_break_and_stand_as_in_pango) {
    typesetters both = open_font(DEFAULT_FONT, "DejaVu Sans");
    compare(both, "مرحبا بالعالم، هذا نص طويل مع Brio version 2.0 يلتف على عدة أسطر (ثلاثة أو 4) في الصفحة.", true,
            false);
    compare(both, "שלום עולם, זהו משפט עם two English words ומספר 1,234 באמצע השורה.", true, false);
    compare(both, "She wrote שלום עולם ומה שלומך היום on the board, then مرحبا 25 مرة and left.", false, false);
    close_font(both);
}

TEST(chinese_and_japanese_break_and_stand_as_in_pango) {
    typesetters both = open_font(CJK_FONT, "WenQuanYi Micro Hei");
    compare(both, "今天天气很好，我们去公园散步。他说：「你也来吗？」我想了想（大约三秒），就答应了。", false, false);
    compare(both, "きょうは、ちょっと寒いですね。「コーヒーを飲みましょう」と彼女は言った。Brioで動画を作ります。",
            false, false);
    close_font(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latin_text_breaks_and_stands_as_in_pango),
        cmocka_unit_test(justified_text_stands_as_in_pango),
        cmocka_unit_test(mixed_directions_break_and_stand_as_in_pango),
        cmocka_unit_test(chinese_and_japanese_break_and_stand_as_in_pango),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
