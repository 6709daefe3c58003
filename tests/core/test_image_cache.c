/* Which images a cache holds and reads, as a world shows them. */
#include "core/stage.h"

#include <brio/paint.h>

enum { PHOTOS = 12, SIDE = 1024 };
#define PHOTO_BYTES (SIDE * SIDE * 4 * 4 / 3) /* with its mipmaps, to within a row */
#define ROOM_FOR(count) ((uint64_t)(count) * (PHOTO_BYTES + 16 * SIDE))

typedef struct photo {
    brio_atlas *atlas;
    const brio_image *image;
    int side, shade, reads;
} photo;

static brio_image_cache *cache;
static photo photos[PHOTOS];

static brio_result make_atlas(brio_image *image, brio_atlas **out, brio_error *error) {
    brio_atlas_frame frame = {.image = image, .rect = {0, 0, brio_image_width(image), brio_image_height(image)}};
    return brio_atlas_create(
        &BRIO_ATLAS_DESC(.frames = &frame, .frame_count = 1, .adopted = &image, .adopted_count = 1), out, error);
}

static brio_result read_photo(void *user, brio_atlas **out, brio_error *error) {
    photo *self = user;
    size_t count = (size_t)self->side * (size_t)self->side;
    uint8_t *pixels = malloc(count * 4);
    for (size_t i = 0; i < count; i++) memcpy(pixels + 4 * i, (uint8_t[]){(uint8_t)self->shade, 0, 0, 255}, 4);
    brio_image *image;
    assert_ok(brio_image_create(&BRIO_IMAGE_DESC(.pixels = pixels, .width = self->side, .height = self->side), &image,
                                &last_error));
    free(pixels);
    self->reads++;
    return make_atlas(image, out, error);
}

static void begin(uint64_t budget, int side) {
    assert_ok(brio_image_cache_create(&BRIO_IMAGE_CACHE_DESC(.budget = budget, .remedy = "ask for more"), &cache,
                                      &last_error));
    brio_world_destroy(world);
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(.images = cache), &world, &last_error));
    set_scene({"size", BRIO_VEC2(16, 16)});
    for (int i = 0; i < PHOTOS; i++) {
        brio_image *blank;
        photos[i] = (photo){.side = side, .shade = 10 * (i + 1)};
        assert_ok(brio_image_create_blank(NULL, side, side, &blank, &last_error));
        assert_ok(make_atlas(blank, &photos[i].atlas, &last_error));
        assert_ok(brio_image_cache_add(cache, photos[i].atlas, read_photo, &photos[i], &last_error));
        photos[i].image = brio_atlas_image(photos[i].atlas);
    }
}

static int leave(void **state) {
    stage_leave(state);
    for (int i = 0; i < PHOTOS; i++) brio_atlas_destroy(photos[i].atlas);
    assert_int_equal(brio_image_cache_bytes(cache), 0);
    brio_image_cache_destroy(cache);
    return 0;
}

static int reads(void) {
    int total = 0;
    for (int i = 0; i < PHOTOS; i++) total += photos[i].reads;
    return total;
}

#define PHOTO(index)                                                                                                   \
    { "image", BRIO_IMAGE(photos[index].image) }
#define assert_shows(time, index)                                                                                      \
    assert_int_equal(color_at(render(time), 8, 8), (uint32_t)photos[index].shade << 24 | 255)

TEST(a_slide_show_holds_the_idle_bytes_and_one_photo) {
    const int side = 2 * SIDE;
    begin(0, side);
    assert_int_equal(reads(), BRIO_IDLE_IMAGE_BYTES / ROOM_FOR(4));
    brio_entity sprite = spawn("sprite", PHOTO(0));
    for (int i = 0; i < PHOTOS; i++) {
        set(sprite, PHOTO(i));
        assert_shows(i, i);
        assert_shows(i + 0.5, i);
        assert_in_range(brio_image_cache_bytes(cache), 1, BRIO_IDLE_IMAGE_BYTES + ROOM_FOR(4));
    }
    assert_int_equal(reads(), PHOTOS);
}

TEST(photos_that_take_quick_turns_stay_until_they_stop) {
    begin(0, 2 * SIDE);
    brio_entity sprite = spawn("sprite", PHOTO(0));
    for (int frame = 0, settled = 0; frame < 40; frame++) {
        set(sprite, PHOTO(frame % 8));
        assert_shows(frame / 30.0, frame % 8);
        if (frame < 16) settled = reads();
        assert_int_equal(reads(), settled);
    }
    assert_shows(10, 7);
    assert_in_range(brio_image_cache_bytes(cache), 1, BRIO_IDLE_IMAGE_BYTES + ROOM_FOR(4));
}

TEST(a_frame_past_the_budget_is_refused_before_it_is_decoded) {
    begin(ROOM_FOR(2), SIDE);
    spawn("sprite", PHOTO(0));
    spawn("sprite", PHOTO(1));
    spawn("sprite", PHOTO(1));
    spawn("sprite", PHOTO(3), {"x", N(SIDE)});
    spawn("sprite", PHOTO(4), {"opacity", N(0)});
    assert_shows(0, 1);
    assert_in_range(brio_image_cache_bytes(cache), 1, ROOM_FOR(2));
    int before = reads();
    spawn("sprite", PHOTO(2), {"source", S("here")});
    brio_draw_list list = {0};
    assert_fails(brio_world_draw(world, &BRIO_FRAME_DESC(), &list, &last_error), BRIO_ERROR_LIMIT,
                 "here: sprite: the images of one frame take 17 MB or more, and the limit for decoded images is 10 MB; "
                 "ask for more");
    assert_int_equal(reads(), before);
    brio_draw_list_free(&list);
}

TEST(particles_pans_masks_and_colour_keys_get_pixels_that_were_dropped) {
    begin(ROOM_FOR(2), SIDE);
    brio_entity node = spawn("emitter", PHOTO(0), {"rate", N(10)}, {"prewarm", N(1)}, {"size", N(64)});
    assert_shows(0, 0);
    assert_ok(brio_destroy(world, node, &last_error));
    node = spawn("pan", PHOTO(1));
    assert_shows(0, 1);
    assert_ok(brio_destroy(world, node, &last_error));
    spawn("emitter", {"area.image", BRIO_IMAGE(photos[2].image)}, {"inherit.color", N(1)}, {"rate", N(1)},
          {"shape", S("square")}, {"size", N(4 * SIDE)});
    assert_shows(0.75, 2);
    brio_entity sprite = spawn("sprite", PHOTO(3), {"color_key", S("blue")});
    assert_shows(0.75, 3);
    set(sprite, PHOTO(4), {"color_key", BRIO_COLOR(50 / 255.0F, 0, 0, 1)});
    assert_shows(5.75, 2);
}

TEST(every_sample_of_the_shutter_keeps_its_photo) {
    begin(ROOM_FOR(2), SIDE);
    set_scene({"shutter", N(360)}, {"shutter_samples", N(2)}, {"fps", N(1)});
    spawn("sprite", PHOTO(0), {"visible", BRIO_SIGNAL(keyed(KEYS({0, BRIO_FLAG(true)}, {0.5, BRIO_FLAG(false)})))});
    spawn("sprite", PHOTO(1), {"visible", BRIO_SIGNAL(keyed(KEYS({0, BRIO_FLAG(false)}, {0.5, BRIO_FLAG(true)})))});
    brio_exposure exposure = {0};
    assert_ok(brio_world_expose(world, &BRIO_FRAME_DESC(.time = 1), &exposure, &last_error));
    for (int i = 0; i < 2; i++)
        assert_int_equal(brio_image_pixels(exposure.lists[i].quads[0].image)[0], photos[i].shade);
    brio_exposure_free(&exposure);
}

TEST(colour_keys_that_are_no_longer_used_are_dropped) {
    begin(0, 64);
    uint64_t plain = brio_image_cache_bytes(cache);
    brio_entity sprite = spawn("sprite", PHOTO(0));
    for (int i = 0; i < 250; i++) {
        set(sprite, {"color_key", BRIO_COLOR(0, (float)i / 255, 0, 1)});
        assert_shows(i, 0);
    }
    assert_in_range(brio_image_cache_bytes(cache), plain, 4 * plain);
}

TEST(a_photo_that_comes_back_with_another_size_is_an_error) {
    begin(ROOM_FOR(1), SIDE);
    photos[0].side = 8;
    assert_fails(brio_image_fetch(photos[0].image, &last_error), BRIO_ERROR_FILE, "has changed its size");
    assert_null(brio_image_pixels(photos[0].image));
}

static brio_snapshot *take_snapshot(brio_snapshot_pool *pool) {
    brio_draw_list list = {0};
    brio_snapshot *snapshot;
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), &list, &last_error));
    assert_ok(brio_snapshot_create(pool, &list, 1, &snapshot, &last_error));
    brio_draw_list_free(&list);
    return snapshot;
}

TEST(a_snapshot_outlives_its_world_its_glyphs_and_the_pixels_of_its_photo) {
    begin(ROOM_FOR(1), SIDE);
    counter counts = {0};
    brio_allocator allocator = counting_allocator(&counts);
    brio_snapshot_pool *pool;
    assert_ok(brio_snapshot_pool_create(&allocator, &pool, &last_error));
    brio_entity sprite = spawn("sprite", PHOTO(0));
    brio_snapshot *of_photo = take_snapshot(pool);
    assert_true(brio_snapshot_pool_bytes(pool) < 1000); /* the photo is borrowed */
    set(sprite, PHOTO(1));
    assert_shows(0, 1);

    stage_leave(NULL);
    stage_enter(NULL);
    set_scene({"size", BRIO_VEC2(16, 16)});
    spawn("text", {"text", S("aa")}, {"x", N(8.3)}, {"y", N(8)});
    canvas letters = render(0);
    brio_snapshot *first = take_snapshot(pool);
    size_t with_one = brio_snapshot_pool_bytes(pool);
    brio_snapshot *second = take_snapshot(pool);
    assert_true(brio_snapshot_pool_bytes(pool) - with_one < 1000); /* the glyphs are shared */
    brio_snapshot_destroy(first);
    brio_world_destroy(world);
    world = NULL;

    const brio_draw_list *lists;
    size_t count;
    brio_raster *raster;
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(), &raster, &last_error));
    assert_ok(brio_snapshot_lists(second, &lists, &count, &last_error));
    assert_non_null(lists[0].quads[0].image);
    assert_int_equal(largest_difference(draw_mean(raster, lists, count, 16, 16), letters), 0);
    assert_ok(brio_snapshot_lists(of_photo, &lists, &count, &last_error));
    assert_int_equal(color_at(draw_mean(raster, lists, count, 16, 16), 8, 8), (uint32_t)photos[0].shade << 24 | 255);
    brio_raster_destroy(raster);
    brio_snapshot_destroy(second);
    brio_snapshot_destroy(of_photo);
    brio_snapshot_pool_destroy(pool);
    assert_int_equal(counts.live, 0);
}

#define cache_test(name) cmocka_unit_test_setup_teardown(name, stage_enter, leave)

static uint64_t pattern_hash(const brio_image *image) {
    brio_draw_list list = {0};
    assert_ok(brio_draw_list_add(&list, &(brio_quad){0}, &last_error));
    assert_ok(brio_paint_quads(&list, 0, 1, &(brio_paint_desc){BRIO_PAINT_PATTERN, .image = image}, NULL, &last_error));
    const uint64_t hash = brio_quad_detail_hash(list.quads);
    brio_draw_list_free(&list);
    return hash;
}

TEST(a_patterns_hash_follows_an_image_that_is_not_decoded_yet) {
    begin(0, 2 * SIDE);
    const photo *last = &photos[PHOTOS - 1];
    assert_int_equal(last->reads, 0);
    const uint64_t hash = pattern_hash(last->image);
    assert_int_not_equal(pattern_hash(last[-1].image), hash);
    assert_ok(brio_image_fetch(last->image, &last_error));
    assert_int_equal(pattern_hash(last->image), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(a_slide_show_holds_the_idle_bytes_and_one_photo),
        cache_test(photos_that_take_quick_turns_stay_until_they_stop),
        cache_test(a_frame_past_the_budget_is_refused_before_it_is_decoded),
        cache_test(particles_pans_masks_and_colour_keys_get_pixels_that_were_dropped),
        cache_test(every_sample_of_the_shutter_keeps_its_photo),
        cache_test(colour_keys_that_are_no_longer_used_are_dropped),
        cache_test(a_photo_that_comes_back_with_another_size_is_an_error),
        cache_test(a_snapshot_outlives_its_world_its_glyphs_and_the_pixels_of_its_photo),
        cache_test(a_patterns_hash_follows_an_image_that_is_not_decoded_yet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
