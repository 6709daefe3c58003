/* Fonts: BMFonts and COLR tables, which Brio parses itself. Each is read, and its first letters are drawn.
 */
#include <brio/font_file.h>
#include <brio/text.h>

#include "fuzz/fuzz.h"

static void draw(brio_font *font, const char *string) {
    brio_error error = {0};
    brio_text *text;
    if (!accepted(brio_text_create(&BRIO_TEXT_DESC(.font = font, .string = string), &text, &error), &error)) return;
    brio_glyph_cache *cache;
    brio_allocator allocator = modest_allocator();
    REQUIRE(brio_glyph_cache_create(&allocator, &cache, &error) == BRIO_OK);
    brio_draw_list list = {.allocator = allocator};
    brio_pen pen = brio_pen_make();
    accepted(brio_text_draw(text, &BRIO_TEXT_STYLE_DESC(.size = 5), &pen, cache, &list, &error), &error);
    brio_draw_list_free(&list);
    brio_glyph_cache_destroy(cache);
    brio_text_destroy(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_font *font;
    brio_error error = {0};
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.allocator = modest_allocator(), .bytes = bytes, .size = size,
                                                   .path = INPUTS_DIR "/images/input");
    if (!accepted(brio_font_read(&desc, &font, &error), &error)) return 0;
    draw(font, "abcde");
    draw(font, "fghij?");
    draw(font, "k");
    brio_font_destroy(font);
    return 0;
}
