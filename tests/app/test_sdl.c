/* brio/sdl.h on a real OpenGL renderer, beside the rasteriser. */
#include "app/display.h"
#include "app/sdl_version.h"
#include "core/layer_reference.h"

#include <brio/draw_outline.h>
#include <brio/mesh.h>
#include <brio/paint.h>
#include <brio/sdl.h>

enum { WIDTH = 160, HEIGHT = 120 };

static SDL_Renderer *renderer;
static brio_sdl *backend;

/* The graphics driver leaks, and is unloaded before the leak checker could tell that it was to blame. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) { // NOLINT
    return "detect_leaks=0";
}

static int open_renderer(void **state) {
    if (display_enter(state) != 0) return -1;
    use_display_here();
    SDL_Init(SDL_INIT_VIDEO);
    renderer = create_gpu_renderer(WIDTH, HEIGHT);
    if (!renderer) fail_msg("there is no OpenGL renderer: %s", SDL_GetError());
    SDL_Texture *target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, WIDTH, HEIGHT);
    SDL_SetRenderTarget(renderer, target);
    if (!SDL_GetRenderTarget(renderer)) return -1;
    return brio_sdl_create(&BRIO_SDL_DESC(.renderer = renderer), &backend, NULL) == BRIO_OK ? 0 : -1;
}

static int close_renderer(void **state) {
    brio_sdl_destroy(backend);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return display_leave(state);
}

static picture read_target(void) {
    picture shown = make_picture(WIDTH, HEIGHT, 0);
    assert_true(read_pixels(renderer, shown));
    return shown;
}

/* Of each pixel's worst channel, in levels. */
typedef struct difference {
    int worst;
    int far_off; /* pixels by more than 8 */
} difference;

static difference compare(brio_quad *quads, size_t count, brio_color background) {
    brio_draw_list list = {.quads = quads, .count = count, .background = background};
    assert_ok(brio_sdl_draw(backend, &list, &BRIO_SDL_TARGET_DESC(.keep = false), &last_error));
    picture shown = read_target(), expected = make_picture(WIDTH, HEIGHT, 0);
    brio_raster *raster = make_raster(BRIO_SIMD_AUTO);
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = expected.pixels, .width = WIDTH, .height = HEIGHT,
                                               .format = BRIO_PIXELS_PREMULTIPLIED);
    assert_ok(brio_raster_draw(raster, &list, &target, &last_error));
    brio_raster_destroy(raster);
    difference found = {0};
    for (size_t i = 0; i < picture_size(shown); i += 4) {
        int worst = 0;
        for (size_t c = i; c < i + 4; c++) worst = SDL_max(worst, abs(shown.pixels[c] - expected.pixels[c]));
        found.worst = SDL_max(found.worst, worst);
        found.far_off += worst > 8;
    }
    return found;
}

static const brio_color clear = {0}, slate = {0.2F, 0.4F, 0.6F, 1};

#define assert_within(quad, levels) assert_in_range(compare(&(quad), 1, clear).worst, 0, levels)

static brio_image *noise(int width, int height, uint64_t seed) {
    canvas texels = canvas_make(width, height);
    canvas_fill_noise(&texels, &seed, true);
    brio_image *image = canvas_image(&texels);
    canvas_free(&texels);
    return image;
}

TEST(boxes_have_the_same_edges_and_feathers) {
    for (int i = 0; i < 24; i++) {
        brio_quad quad = make_quad(NULL, -30, -20, i % 4 == 3 ? 0.3 : 60, 40);
        place_quad(&quad, 80.3, 60.6, i % 3 * 17, 1.2, i % 2 ? -0.9 : 0.9);
        quad.feather = i < 12 ? 0 : 4.0F * (float)(i - 11);
        assert_within(quad, 3);
    }
}

TEST(ellipses_match_from_a_speck_to_one_larger_than_the_target) {
    const double sizes[] = {0.6, 3, 20, 100, 170};
    for (int i = 0; i < 30; i++) {
        double size = sizes[i % 5];
        brio_quad quad = make_quad(NULL, -size / 2, -size / 2, size, size);
        place_quad(&quad, 80.3, 60.6, 25, 1, i % 2 ? 0.6 : 1);
        quad.flags = BRIO_QUAD_ELLIPSE;
        quad.feather = i % 3 == 1 ? 12 : 0;
        if (i % 3 == 2) brio_quad_crop(&quad, (brio_box){-999, -999, (float)size / 5, 999}, false);
        assert_within(quad, quad.feather > 0 ? 4 : 14);
    }
}

TEST(all_four_blends_match_over_opaque_and_translucent_pixels) {
    for (int i = 0; i < 8; i++) {
        brio_quad quads[3];
        for (int j = 0; j < 3; j++) {
            quads[j] = make_quad(NULL, 10 + 30.5 * j, 10 + 20 * j, 80, 60);
            quads[j].color = (brio_color){0.6F - 0.2F * (float)j, 0.3F, 0.25F * (float)j, 0.7F};
            quads[j].blend = j ? i % 4 : BRIO_BLEND_NORMAL;
        }
        assert_in_range(compare(quads, 3, i < 4 ? clear : slate).worst, 0, 3);
    }
}

TEST(an_aligned_image_and_pixel_art_are_exact) {
    brio_image *image = noise(23, 17, 1);
    brio_quad quad = make_quad(image, 5, 7, 23, 17);
    assert_within(quad, 0);
    quad = make_quad(image, 5.5, 7.25, 23 * 3, 17 * 5);
    quad.filter = BRIO_FILTER_NEAREST;
    quad.flags = BRIO_QUAD_CLIP;
    quad.clip = (brio_pixel_box){20, -5, 60, 50};
    assert_within(quad, 0);
    brio_image_destroy(image);
}

TEST(regions_extend_repeat_and_shrink_as_on_the_cpu) {
    brio_image *image = noise(61, 47, 2);
    const double scales[] = {3.7, 1, 0.7, 0.57, 0.5, 0.29, 0.2, 0.04};
    for (int i = 0; i < 32; i++) {
        double scale = scales[i % 8];
        brio_quad quad = make_quad(image, -5000, -5000, 10000, 10000);
        place_quad(&quad, 70.3, 50.6, i < 16 ? 0 : 20, scale, -scale);
        quad.source = quad.box;
        quad.region = (brio_pixel_box){3, 5, 50, 47};
        quad.flags = i / 8 % 2 ? BRIO_QUAD_REPEAT_X | BRIO_QUAD_REPEAT_Y : 0;
        const bool has_taps = scale == 0.7 || scale == 0.57 || scale == 0.29;
        assert_within(quad, has_taps ? 96 : 8);
    }
    brio_image_destroy(image);
}

TEST(outlines_and_paints_match_as_they_move_and_fade) {
    const char data[] = "M-50 -30 C90 -80 90 80 -40 40 L20 0 Z";
    const brio_paint_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {0, 1, 1, 0.5F}}};
    const brio_paint_desc paint = {BRIO_PAINT_RADIAL, .stops = stops, .stop_count = 2, .to = {70, 0}};
    brio_outline *outline;
    assert_ok(brio_outline_parse(NULL, data, sizeof data - 1, &outline, &last_error));
    brio_draw_list list = {0};
    for (int i = 0; i < 240; i++) { /* long enough for the pages to be emptied */
        brio_pen pen = brio_pen_make();
        pen.transform = brio_transform_make((brio_vec2){80.3, 60}, i % 8 ? i : 0, (brio_vec2){1.5, 1.5});
        pen.color = (brio_color){0.9F, 0.7F, 0.3F, 1 - (float)(i % 5) / 6};
        pen.blend = (brio_blend)(i % 17);
        brio_draw_list_clear(&list);
        assert_ok(brio_draw_fill(&list, &pen, outline, BRIO_FILL_NONZERO, &last_error));
        if (i % 2) assert_ok(brio_paint_quads(&list, 0, list.count, &paint, &pen.transform, &last_error));
        const brio_color backgrounds[3] = {slate, clear, {0.1F, 0.2F, 0.3F, 0.5F}};
        assert_in_range(compare(list.quads, list.count, backgrounds[i % 3]).worst, 0, 3);
    }
    brio_draw_list_free(&list);
    brio_outline_release(outline);
}

static void darken_odd_rows(const brio_filter_call *call) {
    const brio_pixel_box box = call->target.box;
    for (int32_t y = box.top | 1; y < box.bottom; y += 2) {
        for (int32_t x = box.left; x < box.right; x++) *brio_surface_at(&call->target, x, y) = 0;
    }
}

TEST(a_programs_own_filter_sees_the_pixels_of_the_output) {
    const brio_filter_desc filter = {BRIO_FILTER_CUSTOM, .custom = {darken_odd_rows}};
    const brio_layer layer = {.opacity = 1, .filters = &filter, .filter_count = 1};
    for (int top = 10; top < 12; top++) {
        brio_draw_list list = {0};
        const brio_quad box = make_quad(NULL, 10, top, 20, 20);
        assert_ok(brio_layer_begin(&list, &layer, &last_error));
        assert_ok(brio_draw_list_add(&list, &box, &last_error));
        assert_ok(brio_layer_end(&list, &last_error));
        assert_in_range(compare(list.quads, list.count, slate).worst, 0, 1);
        brio_draw_list_free(&list);
    }
}

TEST(random_trees_of_layers_match) {
    static layer_tree tree;
    brio_draw_list list = {0};
    for (uint64_t seed = 0; seed < 90; seed++) {
        make_layer_tree(&tree, seed);
        list_layer_tree(&tree, &list);
        assert_in_range(compare(list.quads, list.count, seed % 2 ? slate : clear).worst, 0, 4);
    }
    brio_draw_list_free(&list);
}

static void add_frosted_box(brio_draw_list *list, double x, double y) {
    const brio_filter_desc blur = {BRIO_FILTER_BLUR, .blur = {3, 3}};
    brio_layer layer = brio_layer_make();
    layer.backdrop = true;
    layer.filters = &blur;
    layer.filter_count = 1;
    const brio_quad shape = make_quad(NULL, x, y, 30, 20);
    assert_ok(brio_layer_begin(list, &layer, &last_error));
    assert_ok(brio_layer_mask(list, BRIO_MASK_ALPHA, &last_error));
    assert_ok(brio_draw_list_add(list, &shape, &last_error));
    assert_ok(brio_layer_end(list, &last_error));
}

TEST(a_small_backdrop_matches_and_only_its_own_pixels_are_uploaded) {
    brio_image *image = noise(WIDTH, HEIGHT, 3);
    brio_mesh *mesh;
    assert_ok(brio_mesh_create(&BRIO_MESH_DESC(.max_texture_side = 0), &mesh, &last_error));
    for (int frame = 0; frame < 3; frame++) {
        brio_draw_list list = {.background = slate};
        const brio_quad behind = make_quad(image, 0, 0, WIDTH, HEIGHT);
        assert_ok(brio_draw_list_add(&list, &behind, &last_error));
        add_frosted_box(&list, frame > 0, 5);
        add_frosted_box(&list, 120 + (frame > 0), 90);
        assert_in_range(compare(list.quads, list.count, slate).worst, 0, 2);
        brio_mesh_frame built;
        assert_ok(brio_mesh_build(mesh, &list, &BRIO_MESH_TARGET_DESC(.width = WIDTH, .height = HEIGHT), &built,
                                  &last_error));
        int uploaded = 0;
        for (size_t i = 0; i < built.upload_count; i++) {
            const brio_pixel_box box = built.uploads[i].box;
            uploaded += (box.right - box.left) * (box.bottom - box.top);
        }
        if (frame > 0) assert_int_equal(uploaded, frame == 1 ? 2 * 30 * 20 : 0);
        brio_draw_list_free(&list);
    }
    brio_mesh_destroy(mesh);
    brio_image_destroy(image);
}

TEST(random_quads_differ_in_few_pixels) {
    uint64_t seed = 7;
    brio_image *images[RANDOM_IMAGES];
    make_random_images(&seed, images);
    enum { ROUNDS = 300 };
    int far_off = 0;
    for (int i = 0; i < ROUNDS; i++) {
        brio_quad quad = random_quad(&seed, images, WIDTH, HEIGHT);
        far_off += compare(&quad, 1, i % 2 ? clear : slate).far_off;
    }
    assert_in_range(far_off, 0, ROUNDS * WIDTH * HEIGHT / 500);
    destroy_random_images(images);
}

/* `user` points to the next free address. */
static void *take_next_block(void *user, void *block, size_t size) {
    (void)block;
    char **next = user, *taken = *next;
    *next += (size + 63) / 64 * 64;
    return size ? taken : NULL;
}

TEST(a_new_image_at_an_old_address_shows_its_own_pixels) {
    char *memory = scratch_allocate(8192);
    for (uint8_t red = 1; red < 5; red++) {
        char *next = memory;
        brio_allocator one_address = {take_next_block, &next};
        brio_image *image;
        const uint8_t texel[4] = {red, 0, 0, 255};
        assert_ok(brio_image_create(
            &BRIO_IMAGE_DESC(.allocator = one_address, .pixels = texel, .width = 1, .height = 1), &image, &last_error));
        brio_quad quad = make_quad(image, 0, 0, 9, 9);
        if (red == 4) brio_sdl_forget_textures(backend);
        assert_ok(brio_sdl_draw(backend, &(brio_draw_list){.quads = &quad, .count = 1},
                                &BRIO_SDL_TARGET_DESC(.keep = false), &last_error));
        brio_image_destroy(image);
        assert_pixel(read_target(), 4, 4, (uint32_t)red << 24 | 255, 0);
    }
}

TEST(it_draws_within_the_callers_viewport_and_clip_and_leaves_them) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 255, 255);
    SDL_RenderClear(renderer);
    SDL_Rect clip = {0, 0, 20, 20}, after;
    SDL_SetRenderViewport(renderer, &(SDL_Rect){50, 50, 40, 40});
    SDL_SetRenderClipRect(renderer, &clip);
    brio_quad quad = make_quad(NULL, 10, 0, 99, 99);
    brio_draw_list list = {.quads = &quad, .count = 1, .background = {1, 0, 0, 1}};
    assert_ok(brio_sdl_draw(backend, &list, &BRIO_SDL_TARGET_DESC(.keep = false), &last_error));
    SDL_GetRenderClipRect(renderer, &after);
    assert_true(SDL_RectsEqual(&clip, &after));
    SDL_RenderPoint(renderer, 2, 2);
    SDL_SetRenderViewport(renderer, NULL);
    SDL_SetRenderClipRect(renderer, NULL);
    quad = make_quad(NULL, 0, 0, 1, 1);
    assert_ok(brio_sdl_draw(backend, &list, &BRIO_SDL_TARGET_DESC(.keep = true), &last_error));
    picture shown = read_target();
    assert_pixel(shown, 49, 55, 0x0000ffff, 0);
    assert_pixel(shown, 52, 52, 0x0000ffff, 0);
    assert_pixel(shown, 59, 55, 0xff0000ff, 0);
    assert_pixel(shown, 60, 55, 0xffffffff, 0);
    assert_pixel(shown, 70, 55, 0x0000ffff, 0);
}

TEST(the_software_renderer_is_refused) {
    SDL_Surface *surface = SDL_CreateSurface(8, 8, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *software = SDL_CreateSoftwareRenderer(surface);
    brio_sdl *refused;
    assert_fails(brio_sdl_create(&BRIO_SDL_DESC(.renderer = software), &refused, &last_error), BRIO_ERROR_INVALID,
                 "\"software\"");
    assert_fails(brio_sdl_create(&BRIO_SDL_DESC(.renderer = NULL), &refused, &last_error), BRIO_ERROR_INVALID,
                 "renderer");
    SDL_DestroyRenderer(software);
    SDL_DestroySurface(surface);
}

TEST(any_allocation_may_fail_without_a_leak) {
    brio_image *image = noise(23, 17, 1);
    brio_quad quad = make_quad(image, 5, 7, 23, 17);
    const brio_draw_list list = {.quads = &quad, .count = 1};
    for (counter counts = {0}; counts.calls >= counts.fail_at; assert_int_equal(counts.live, 0)) {
        counts = (counter){.fail_at = counts.fail_at + 1};
        brio_sdl *made;
        brio_sdl_desc desc = BRIO_SDL_DESC(.allocator = counting_allocator(&counts), .renderer = renderer);
        brio_result result = brio_sdl_create(&desc, &made, &last_error);
        if (result == BRIO_OK) result = brio_sdl_draw(made, &list, &BRIO_SDL_TARGET_DESC(.keep = false), &last_error);
        assert_int_equal(result, counts.calls >= counts.fail_at ? BRIO_ERROR_MEMORY : BRIO_OK);
        if (made) assert_ok(brio_sdl_draw(made, &list, &BRIO_SDL_TARGET_DESC(.keep = false), &last_error));
        brio_sdl_destroy(made);
    }
    brio_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_have_the_same_edges_and_feathers),
        cmocka_unit_test(ellipses_match_from_a_speck_to_one_larger_than_the_target),
        cmocka_unit_test(all_four_blends_match_over_opaque_and_translucent_pixels),
        cmocka_unit_test(an_aligned_image_and_pixel_art_are_exact),
        cmocka_unit_test(regions_extend_repeat_and_shrink_as_on_the_cpu),
        cmocka_unit_test(outlines_and_paints_match_as_they_move_and_fade),
        cmocka_unit_test(a_programs_own_filter_sees_the_pixels_of_the_output),
        cmocka_unit_test(random_trees_of_layers_match),
        cmocka_unit_test(a_small_backdrop_matches_and_only_its_own_pixels_are_uploaded),
        cmocka_unit_test(random_quads_differ_in_few_pixels),
        cmocka_unit_test(a_new_image_at_an_old_address_shows_its_own_pixels),
        cmocka_unit_test(it_draws_within_the_callers_viewport_and_clip_and_leaves_them),
        cmocka_unit_test(the_software_renderer_is_refused),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
