#include "core/box_font.h"
#include "support/check.h"
#include "support/text_canvas.h"

static box_font boxes;

static brio_text_style_desc decorated(double size) {
    return BRIO_TEXT_STYLE_DESC(.size = size, .outline_width = 2, .outline_color = {0, 0, 1, 1},
                                .shadow_offset = {2, 3}, .shadow_blur = 2, .shadow_color = {0, 1, 0, 1});
}

static double either(uint64_t *seed, double one, double other) {
    return random_below(seed, 2) ? one : other;
}

/* Few values for each setting, so that frames often differ in only one, which a key might have left out. */
TEST(the_picture_does_not_depend_on_earlier_frames) {
    brio_text *texts[] = {box_text(&boxes, "ab"), box_text(&boxes, "a^b")};
    text_canvas *used = text_canvas_create(NULL);
    uint64_t seed = 1;
    for (int frame = 0; frame < 400; frame++) {
        brio_text_style_desc style = decorated(either(&seed, 20, 20.01));
        style.position.x = either(&seed, 0, 0.3);
        style.outline_width = either(&seed, 2, 2.1);
        style.shadow_blur = either(&seed, 2, 2.1);
        style.shadow_offset.y = either(&seed, 3, 3.04);
        style.outline_color.r = (float)either(&seed, 0, 1);
        brio_pen pen = pen_at(30, 30, either(&seed, 0, 25), 1);
        pen.opacity = (float)either(&seed, 1, 0.5);
        const brio_text *text = texts[random_below(&seed, 2)];

        text_canvas *fresh = text_canvas_create(NULL);
        text_canvas_paint(fresh, text, style, pen);
        text_canvas_paint(used, text, style, pen);
        assert_true(memcmp(fresh->pixels, used->pixels, sizeof used->pixels) == 0);
        text_canvas_destroy(fresh);
        /* Large letters now and then make the cache start over. */
        if (frame % 20 == 0) {
            assert_ok(text_canvas_record(used, text, BRIO_TEXT_STYLE_DESC(.size = 2000 + frame), brio_pen_make()));
        }
    }
    text_canvas_destroy(used);
    for (size_t i = 0; i < COUNT(texts); i++) brio_text_destroy(texts[i]);
}

TEST(a_new_font_at_an_old_address_gets_its_own_glyphs) {
    text_canvas *canvas = text_canvas_create(NULL);
    box_font reused;
    for (int weight = 1; weight <= 2; weight++) {
        box_font_init(&reused);
        reused.font.identity = (uint64_t)weight;
        reused.ink_width = weight / 8.0;
        brio_text *text = box_text(&reused, "a");
        text_canvas_paint(canvas, text, BRIO_TEXT_STYLE_DESC(.size = 64), brio_pen_make());
        assert_true(text_canvas_measure(canvas, 3).area == weight * 8 * 32);
        brio_text_destroy(text);
    }
    text_canvas_destroy(canvas);
}

TEST(still_turning_and_fading_text_is_rasterised_once_and_then_allocates_nothing) {
    brio_text *text = box_text(&boxes, "abcabc");
    for (int fading = 0; fading < 2; fading++) {
        counter counts = {0};
        brio_allocator allocator = counting_allocator(&counts);
        text_canvas *canvas = text_canvas_create(&allocator);
        long calls = 0, rasterized = 0;
        for (int frame = 0; frame < 50; frame++) {
            brio_pen pen = pen_at(0.3, 0.4, 20 + frame, 1.7);
            if (fading) pen.opacity = (float)(frame + 1) / 100;
            assert_ok(text_canvas_record(canvas, text, decorated(40), pen));
            if (frame == 0) calls = counts.calls, rasterized = boxes.rasterized;
        }
        assert_int_equal(counts.calls, calls);
        assert_int_equal(boxes.rasterized, rasterized);
        text_canvas_destroy(canvas);
        assert_int_equal(counts.live, 0);
    }
    brio_text_destroy(text);
}

/* Adds up every size that is asked for, which bounds the memory in use. */
static void *tally(void *user, void *block, size_t size) {
    *(size_t *)user += size;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

TEST(a_size_that_never_repeats_stays_in_bounded_memory_and_stops_allocating) {
    size_t asked = 0, warm = 0;
    text_canvas *canvas = text_canvas_create(&(brio_allocator){tally, &asked});
    brio_text *text = box_text(&boxes, "abcd");
    for (int frame = 0; frame < 1500; frame++) { /* about 250 MB of masks in all */
        brio_text_style_desc style = BRIO_TEXT_STYLE_DESC(.size = 240 + 60 * sin(frame));
        assert_ok(text_canvas_record(canvas, text, style, brio_pen_make()));
        if (frame == 300) warm = asked;
    }
    assert_int_equal(asked, warm);
    assert_in_range(asked, 1, 36 << 20);
    brio_text_destroy(text);
    text_canvas_destroy(canvas);
}

TEST(a_frame_larger_than_the_cache_keeps_its_images_and_is_not_rasterised_again) {
    text_canvas *canvas = text_canvas_create(NULL);
    brio_text *text = box_text(&boxes, "abcdefghijkl"); /* 32 MB at this size */
    long before = boxes.rasterized;
    for (int frame = 0; frame < 3; frame++) {
        text_canvas_paint(canvas, text, BRIO_TEXT_STYLE_DESC(.size = 2000, .position = {-122, -500}), brio_pen_make());
        assert_true(text_canvas_measure(canvas, 3).area == 128 * 256);
    }
    assert_int_equal(boxes.rasterized - before, 12);
    brio_text_destroy(text);
    text_canvas_destroy(canvas);
}

TEST(letters_outside_the_clip_are_not_rasterised) {
    text_canvas *canvas = text_canvas_create(NULL);
    brio_text *text = box_text(&boxes, "abcdefghijklmnopqrstuvwxyz\nABCDEFGHIJKLMNOPQRSTUVWXYZ");
    brio_pen pen = brio_pen_make();
    pen.clipped = true;
    pen.clip = (brio_pixel_box){64, 0, 128, 64};
    long before = boxes.rasterized;
    assert_ok(text_canvas_record(canvas, text, BRIO_TEXT_STYLE_DESC(.size = 64), pen));
    assert_int_equal(boxes.rasterized - before, 2);
    assert_int_equal(canvas->list.count, 2);
    brio_text_destroy(text);
    text_canvas_destroy(canvas);
}

TEST(a_failed_draw_leaves_the_list_as_it_was) {
    text_canvas *canvas = text_canvas_create(NULL);
    brio_text *good = box_text(&boxes, "a"), *bad = box_text(&boxes, "bc!");
    brio_text_style_desc style = BRIO_TEXT_STYLE_DESC(.size = 20);
    brio_pen pen = brio_pen_make();
    assert_ok(text_canvas_record(canvas, good, style, pen));
    assert_fails(brio_text_draw(bad, &style, &pen, canvas->cache, &canvas->list, &last_error), BRIO_ERROR_SCRIPT,
                 "text: no ink");
    assert_int_equal(canvas->list.count, 1);
    brio_text_destroy(bad);
    brio_text_destroy(good);
    text_canvas_destroy(canvas);
}

TEST(creation_survives_the_failure_of_any_allocation) {
    brio_result result = BRIO_ERROR_MEMORY;
    for (long failing = 1; result != BRIO_OK; failing++) {
        counter counts = {.fail_at = failing};
        brio_allocator allocator = counting_allocator(&counts);
        brio_text_desc desc = BRIO_TEXT_DESC(.allocator = allocator, .font = &boxes.font, .string = "a\nbcd\nefghijk");
        brio_text *text;
        brio_glyph_cache *cache = NULL;
        result = brio_text_create(&desc, &text, &last_error);
        if (result == BRIO_OK) result = brio_glyph_cache_create(&allocator, &cache, &last_error);
        assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        brio_glyph_cache_destroy(cache);
        brio_text_destroy(text);
        assert_int_equal(counts.live, 0);
    }
}

TEST(drawing_recovers_from_the_failure_of_any_allocation) {
    brio_text *text = box_text(&boxes, "abc");
    text_canvas *expected = text_canvas_create(NULL);
    for (int fading = 0; fading < 2; fading++) {
        brio_pen pen = pen_at(5, 5, 0, 1);
        pen.opacity = fading ? 0.5F : 1;
        text_canvas_paint(expected, text, decorated(300), pen);
        brio_result result = BRIO_ERROR_MEMORY;
        for (long failing = 2; result != BRIO_OK; failing++) { /* the first call makes the cache */
            counter counts = {.fail_at = failing};
            brio_allocator allocator = counting_allocator(&counts);
            text_canvas *canvas = text_canvas_create(&allocator);
            result = text_canvas_record(canvas, text, decorated(300), pen);
            assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
            if (result != BRIO_OK) assert_int_equal(canvas->list.count, 0);
            text_canvas_paint(canvas, text, decorated(300), pen);
            assert_true(text_canvas_difference(expected, 1, canvas) == 0);
            text_canvas_destroy(canvas);
            assert_int_equal(counts.live, 0);
        }
    }
    text_canvas_destroy(expected);
    brio_text_destroy(text);
}

int main(void) {
    box_font_init(&boxes);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_does_not_depend_on_earlier_frames),
        cmocka_unit_test(a_new_font_at_an_old_address_gets_its_own_glyphs),
        cmocka_unit_test(still_turning_and_fading_text_is_rasterised_once_and_then_allocates_nothing),
        cmocka_unit_test(a_size_that_never_repeats_stays_in_bounded_memory_and_stops_allocating),
        cmocka_unit_test(a_frame_larger_than_the_cache_keeps_its_images_and_is_not_rasterised_again),
        cmocka_unit_test(letters_outside_the_clip_are_not_rasterised),
        cmocka_unit_test(a_failed_draw_leaves_the_list_as_it_was),
        cmocka_unit_test(creation_survives_the_failure_of_any_allocation),
        cmocka_unit_test(drawing_recovers_from_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
