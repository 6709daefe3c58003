/* Spans, pieces, typewriters, counters and outlines of letters in scenes. */
#include "scene/scenes.h"

#define STAGE "scene{ size = {240, 90}, background = 'black' } local X, Y = 120, 45 "

static picture draw(const char *lua, const char *time) {
    return scene_picture(scratch_format(STAGE "%s", lua), time);
}

static int difference(picture one, picture other) {
    int most = 0;
    for (size_t i = 0; i < picture_size(one); i++) {
        if (abs(one.pixels[i] - other.pixels[i]) > most) most = abs(one.pixels[i] - other.pixels[i]);
    }
    return most;
}

#define assert_alike(one, other, levels) assert_in_range(difference(one, other), 0, levels)

/* Of the red channel. */
typedef struct ink {
    double area;
    int left, top, right, bottom;
} ink;

static ink ink_of(picture image) {
    ink found = {0, image.width, image.height, 0, 0};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const uint32_t red = get_pixel(image, x, y) >> 24;
            found.area += red / 255.0;
            if (red < 128) continue;
            found = (ink){found.area, x < found.left ? x : found.left, y < found.top ? y : found.top,
                          x >= found.right ? x + 1 : found.right, y + 1};
        }
    }
    return found;
}

TEST(spans_that_change_nothing_keep_kerning_and_joining) {
    assert_alike(draw("text{ { 'A', { 'V', color = 'white' }, 'ATAR' }, x = X, y = Y }", "0"),
                 draw("text{ 'AVATAR', x = X, y = Y }", "0"), 0);
    assert_alike(draw("text{ { 'مر', { 'حب', color = 'white' }, 'ا' }, x = X, y = Y }", "0"),
                 draw("text{ 'مرحبا', x = X, y = Y }", "0"), 0);
    assert_prints("local t = text{ { '<b>', { '&amp;', weight = 700 }, 3 } } print(t.text, t.length)",
                  "<b>&amp;3\t9\n");
}

TEST(a_ligature_does_not_take_a_spans_colour_away) {
    const picture both = draw("text{ { { 'f', color = 'red' }, { 'i', color = 'blue' } }, x = X, y = Y }", "0");
    assert_near(ink_of(both).area, ink_of(draw("text{ 'f', x = X, y = Y }", "0")).area, 1);
}

TEST(a_span_is_animated_and_replaced_as_any_node) {
    const char *lua = "local word = span{ 'b' } local t = text{ { 'a', word, 'c' }, size = 20 } "
                      "tween(word, { size = 40, color = 'red' }) "
                      "after(0.5, function() print(word.size, word.color.g) t.text = { word, 'd' } print(t.text) end) "
                      "after(0.7, function() t.text = 'e' print(t.text, word.alive) end)";
    assert_string_equal(printed_until(lua, "1"), "30\t0.5\nbd\ne\tfalse\n");
}

TEST(a_split_text_at_rest_is_the_same_picture) {
    static const char *const texts[] = {
        "'AVATAR office\\nTo you', size = 26, color = gradient{ 'red', 'cyan' }",
        "'مرحبا بالعالم 12', size = 28, outline = { 3, 'red' }",
        "{ 'a ', { 'big box', background = { 'blue', 6 }, underline = true }, ' of it' }, max_width = 150",
        "'Wave on', path = 'M-100 20 Q0 -40 100 20', align = 'center'",
        "'Wave on', wobble = { 5, slice = 'glyph' }, anchor = 'cap', rotation = 10"};
    static const char *const splits[] = {"t:split 'letters'", "t:split 'words'", "t:split 'lines' t:split 'letters'"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        const picture whole = draw(scratch_format("text{ %s, x = X, y = Y }", texts[i]), "0.3");
        for (size_t j = 0; j < COUNT(splits); j++) {
            const char *lua = scratch_format("local t = text{ %s, x = X, y = Y } %s", texts[i], splits[j]);
            assert_alike(draw(lua, "0.3"), whole, 2);
        }
    }
}

TEST(pieces_come_in_reading_order) {
    assert_prints(
        "local function list(words, unit) local all = {} "
        "for i, piece in ipairs(text{ words }:split(unit)) do all[i] = piece.text end "
        "print(table.concat(all, '|')) end "
        "list('e\\u{301}a b', 'letters') list('one שתיים שלוש, four', 'words') list('a b\\r\\n\\r\\nc', 'lines')",
        "e\xcc\x81|a|b\none|שתיים|שלוש,|four\na b|c\n");
}

TEST(a_piece_moves_from_its_place_and_follows_the_layout) {
    const char *lua = "local t = text{ 'H', x = X, y = Y, size = keys{ {0, 20}, {1, 60} } } "
                      "tween(t:split 'letters', { x = 30, rotation = 180 })";
    assert_alike(draw(lua, "1"), draw("text{ 'H', x = X + 30, y = Y, size = 60, rotation = 180 }", "0"), 2);
    assert_alike(draw("text{ 'ab', x = X, y = Y }:split('letters')[2]:destroy()", "0"),
                 draw("text{ 'ab', x = X, y = Y, reveal = 0.5 }", "0"), 2);
    assert_alike(draw("local t = text{ 'a', x = X, y = Y } t:split 'letters' t.text = 'abc'", "0"),
                 draw("text{ 'abc', x = X, y = Y }", "0"), 2);
}

TEST(a_clipped_piece_shows_only_in_its_place) {
    const char *lua = "local t = text{ 'jÅg', x = X, y = Y, size = 31.3 } "
                      "tween(t:split('lines', { clip = true }), { y = 0 }, { from = { y = 40 } })";
    assert_near(ink_of(draw(lua, "0")).area, 0, 0);
    assert_alike(draw(lua, "1"), draw("text{ 'jÅg', x = X, y = Y, size = 31.3 }", "0"), 2);
}

TEST(a_clip_cuts_nothing_of_a_span_at_rest) {
    const char *lua = "local t = text{ { 'a ', { 'box', background = { 'red', 8, 9.5, 5 } }, ' x', { '2', y = -20 } }, "
                      "x = X, y = Y, size = 31.3, line_height = 0.8 } t:split('words', { clip = %s })";
    assert_alike(draw(scratch_format(lua, "true"), "0"), draw(scratch_format(lua, "false"), "0"), 2);
}

TEST(justified_letters_fill_their_path) {
    const char *on_line = "text{ 'HHHH', x = X, y = Y, path = 'M-100 0 L100 0', align = '%s' }";
    const ink spread = ink_of(draw(scratch_format(on_line, "justify"), "0"));
    assert_int_equal(spread.left, ink_of(draw(scratch_format(on_line, "left"), "0")).left);
    assert_int_equal(spread.right, ink_of(draw(scratch_format(on_line, "right"), "0")).right);
    /* Five letters that are evenly round a ring look the same a fifth further on. */
    const char *on_ring =
        "text{ 'HHHHH', x = X, y = Y, size = 16, path = path.circle{ radius = 28 }, align = 'justify', "
        "letter_spacing = 0.1, path_offset = %s }";
    assert_alike(draw(scratch_format(on_ring, "0"), "0"), draw(scratch_format(on_ring, "0.2"), "0"), 2);
    assert_prints("local t = text{ 'HH', align = 'justify' } local width = t.width "
                  "t.path = function() return path.circle{ radius = t.width } end t:to_path() print(t.width == width)",
                  "true\n");
}

TEST(a_stroke_leaves_out_the_joins_between_letters) {
    const char *lua = "text{ '%s', x = X, y = Y, size = 80, anchor = 'baseline', stroke = 1 }";
    const picture bar = draw(scratch_format(lua, "ــــــ"), "0");
    const ink box = ink_of(bar);
    assert_true(box.right - box.left > 100);
    for (int x = box.left + 3; x < box.right - 3; x++)
        assert_int_equal(get_pixel(bar, x, (box.top + box.bottom) / 2) >> 24, 0);
}

TEST(a_typewriter_only_adds_ink_one_character_at_a_time) {
    static const char *const strings[] = {"مرحبالام", "office", "e\\u{301}x"};
    static const int characters[] = {8, 6, 2};
    for (size_t i = 0; i < COUNT(strings); i++) {
        const char *lua = scratch_format("local t = text{ '%s', x = X, y = Y } "
                                         "t.reveal = function(time) return time / t.length end",
                                         strings[i]);
        picture before = draw(lua, "0");
        assert_near(ink_of(before).area, 0, 0);
        for (int typed = 1; typed <= characters[i]; typed++) {
            const picture after = draw(lua, scratch_format("%d", typed));
            assert_true(ink_of(after).area > ink_of(before).area + 10);
            for (size_t at = 0; at < picture_size(after); at++) assert_true(after.pixels[at] + 1 >= before.pixels[at]);
            before = after;
        }
        assert_alike(before, draw(scratch_format("text{ '%s', x = X, y = Y }", strings[i]), "0"), 0);
    }
}

TEST(letter_spacing_eases_to_nothing_without_a_jump) {
    const char *keyed =
        "text{ 'office', x = X, y = Y, size = 31.3, letter_spacing = keys{ {0, 0.3}, {1, 0, 'out_cubic'} } }";
    const char *tweened =
        "local t = text{ 'office', x = X, y = Y, size = 31.3, letter_spacing = 0.3 } "
        "after(0.5, function() tween(t, { letter_spacing = 0 }, { duration = 0.5, ease = 'out_cubic' }) end)";
    assert_alike(draw(keyed, "0.98"), draw(keyed, "1"), 2);
    assert_alike(draw(tweened, "0.99"), draw(tweened, "1.5"), 2);
}

TEST(a_number_counts_in_its_format) {
    const char *lua =
        "local all = { text{ keys{ {0, 0}, {1, 101} } }, text{ 0, format = '$%,.2f' }, "
        "text{ function(t) return -2469 * t end, format = { '%.1f €', thousands = '.', decimal = ',' } }, "
        "text{ value = 7, format = '%03d%%' }, text{ -0.001, format = '%+.2f' }, text{ 2.5 } } "
        "tween(all[2], { text = 1999999.998 }) "
        "after(0.5, function() for _, t in ipairs(all) do print(t.text) end "
        "all[1].text = 'done' print(all[1].text) end)";
    assert_string_equal(printed_until(lua, "0.6"), "51\n$1,000,000.00\n-1.234,5 €\n007%\n+0.00\n2.5\ndone\n");
}

TEST(an_anchor_centres_capitals_or_holds_the_baseline) {
    const ink centred = ink_of(draw("text{ 'HE', x = X, y = Y, size = 60, anchor = 'cap' }", "0"));
    assert_int_equal(centred.top + centred.bottom, 90);
    assert_int_equal(ink_of(draw("text{ 'HE', x = X, y = Y, anchor = 'baseline' }", "0")).bottom, 45);
}

TEST(letters_are_outlines) {
    const char *words = "local t = text{ 'Ra', size = 70, visible = false } ";
    const picture filled = draw("text{ 'Ra', size = 70, x = X, y = Y, rotation = 30 }", "0");
    assert_alike(filled, draw(scratch_format("%s shape{ t:to_path(), x = X, y = Y, rotation = 30 }", words), "0"), 32);
    assert_alike(draw("text{ 'Ra', size = 70, x = X, y = Y, stroke = 2, trim = 0.7 }", "0"),
                 draw(scratch_format("%s shape{ t:to_path(), x = X, y = Y, stroke = 2, trim = 0.7 }", words), "0"), 0);
    const ink letters = ink_of(draw("text{ 'Ra', size = 70, x = X, y = Y }", "0"));
    const ink sparks = ink_of(draw("local t = text{ 'Ra', size = 70, x = X, y = Y, visible = false } "
                                   "emitter{ area = { 'inside', node = t }, burst = 6000, speed = 0, size = 2 }",
                                   "0.01"));
    assert_true(abs(sparks.left - letters.left) <= 2 && abs(sparks.bottom - letters.bottom) <= 2);
    assert_true(sparks.area < 0.75 * (letters.right - letters.left) * (letters.bottom - letters.top));
}

TEST(a_frame_does_not_depend_on_those_before_it) {
    const char *lua =
        STAGE "scene{ loop = 2, shutter = 180, shutter_samples = 3 } "
              "local t = text{ { 'We ', { keys{ {0, 'go'}, {1, 'wander'} }, color = 'gold' }, ' on' }, "
              "x = X, y = Y, max_width = keys{ {0, 230}, {2, 90} }, outline = 2, trail = 2 } "
              "tween(t:split 'letters', { y = 0, opacity = 1 }, { from = { y = 20, opacity = 0 }, stagger = 0.1 })";
    const picture fresh = scene_picture(lua, "0.7");
    brio_scene *scene = load_scene(scene_desc(lua));
    (void)draw_scene(scene, 1.9);
    (void)draw_scene(scene, 0.2);
    assert_same_picture(draw_scene(scene, 0.7), fresh);
    assert_alike(draw_scene(scene, 2.7), fresh, 1);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"text{ 'a ', { 'b', color = 'red' } }", "a.lua:1: text: its spans go in one list"},
        {"text{ { 'a', { 'b', colour = 'red' } } }", "a.lua:1: span: unknown key \"colour\"; did you mean \"color\""},
        {"text{ { 'a', rect{} } }", "a.lua:1: text: entry 2 is another kind of node"},
        {"text{ 'a' }:split 'chars'", "a.lua:1: split: unknown unit \"chars\""},
        {"local t = text{ 'a' } t:split 'letters' t:split 'words'", "split it into words first"},
        {"rect{}:split 'words'", "split is a method that only a text has"},
        {"text{ 1, format = '%s' }", "a.lua:1: text: format is \"%s\"; it must hold one number"},
        {"text{ 'a', features = 'ligatures' }", "a.lua:1: text: features is \"ligatures\""},
        {"text{ 'a', font_size = 20 }", "did you mean \"size\""},
        {"text{ 'a', font = 'DejaVu Sans-Black' }", "choose its face with weight"},
        {"text{ 'a', max_width = -1 }", "max_width is -1"},
        {"local t; t = text{ { { 'a', size = function() return t.width end } } }", "depends on itself"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(spans_that_change_nothing_keep_kerning_and_joining),
        scratch_test(a_ligature_does_not_take_a_spans_colour_away),
        scratch_test(a_span_is_animated_and_replaced_as_any_node),
        scratch_test(a_split_text_at_rest_is_the_same_picture),
        scratch_test(pieces_come_in_reading_order),
        scratch_test(a_piece_moves_from_its_place_and_follows_the_layout),
        scratch_test(a_clipped_piece_shows_only_in_its_place),
        scratch_test(a_clip_cuts_nothing_of_a_span_at_rest),
        scratch_test(justified_letters_fill_their_path),
        scratch_test(a_stroke_leaves_out_the_joins_between_letters),
        scratch_test(a_typewriter_only_adds_ink_one_character_at_a_time),
        scratch_test(letter_spacing_eases_to_nothing_without_a_jump),
        scratch_test(a_number_counts_in_its_format),
        scratch_test(an_anchor_centres_capitals_or_holds_the_baseline),
        scratch_test(letters_are_outlines),
        scratch_test(a_frame_does_not_depend_on_those_before_it),
        scratch_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
