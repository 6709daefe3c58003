/* Batches, textures and memory. tests/app/test_sdl.c looks at the pictures. */
#include "raster_support.h"

#include <brio/mesh.h>

enum { WIDTH = 200, HEIGHT = 100 };

static brio_mesh *make_mesh(counter *counts, int32_t max_side) {
    brio_mesh *mesh;
    brio_mesh_desc desc = BRIO_MESH_DESC(.allocator = counting_allocator(counts), .max_texture_side = max_side);
    assert_ok(brio_mesh_create(&desc, &mesh, &last_error));
    return mesh;
}

static brio_result try_build(brio_mesh *mesh, brio_quad *quads, size_t count, brio_mesh_frame *out) {
    return brio_mesh_build(mesh, &(brio_draw_list){.quads = quads, .count = count},
                           &BRIO_MESH_TARGET_DESC(.width = WIDTH, .height = HEIGHT), out, &last_error);
}

static brio_mesh_frame build(brio_mesh *mesh, brio_quad *quads, size_t count) {
    brio_mesh_frame frame;
    assert_ok(try_build(mesh, quads, count, &frame));
    return frame;
}

/* Noise inside a transparent margin. */
static brio_image *make_image(int side, int margin, uint64_t seed) {
    canvas texels = canvas_make(side, side);
    for (int i = margin; i < side - margin; i++) {
        for (int j = margin; j < side - margin; j++) memset(canvas_at(&texels, j, i), 9 + random_below(&seed, 240), 4);
    }
    brio_image *image = canvas_image(&texels);
    canvas_free(&texels);
    return image;
}

TEST(images_shapes_and_added_light_share_one_batch_and_a_warm_frame_costs_nothing) {
    counter counts = {0};
    brio_mesh *mesh = make_mesh(&counts, 0);
    brio_image *images[] = {make_image(16, 0, 1), make_image(16, 1, 2), NULL};
    brio_quad quads[90];
    for (int i = 0; i < 90; i++) {
        quads[i] = make_quad(images[i % 3], i + 0.3, 5.3, 16, 16);
        quads[i].blend = i % 2 ? BRIO_BLEND_ADD : BRIO_BLEND_NORMAL;
        if (i % 5 == 0) quads[i].flags = BRIO_QUAD_ELLIPSE;
    }
    brio_mesh_frame frame = build(mesh, quads, COUNT(quads));
    assert_true(frame.batch_count == 1 && frame.texture_count == 1 && frame.upload_count == 3);
    long calls = counts.calls;
    frame = build(mesh, quads, COUNT(quads));
    assert_true(frame.upload_count == 0 && !frame.textures[0].changed && counts.calls == calls);
    assert_int_equal(build(mesh, &quads[1], 1).index_count, 6); /* its rim is transparent */
    brio_mesh_forget_textures(mesh);
    frame = build(mesh, quads, COUNT(quads));
    assert_true(frame.upload_count == 3 && frame.textures[0].changed);
    brio_mesh_destroy(mesh);
    assert_int_equal(counts.live, 0);
    for (int i = 0; i < 2; i++) brio_image_destroy(images[i]);
}

TEST(textures_of_images_that_have_gone_are_given_back_and_those_in_use_stay) {
    counter counts = {0};
    brio_mesh *mesh = make_mesh(&counts, 512);
    brio_image *lasting = make_image(8, 0, 0);
    for (int i = 1; i <= 1200; i++) {
        brio_image *passing = make_image(60, 0, (uint64_t)i); /* 64 fill a page */
        brio_quad quads[] = {make_quad(lasting, 0, 0, 8, 8), make_quad(passing, 0, 0, 60, 60)};
        brio_mesh_frame frame = build(mesh, quads, 2);
        assert_int_equal(frame.upload_count, i == 1 ? 2 : 1);
        assert_in_range(frame.texture_count, 1, 7);
        brio_image_destroy(passing);
    }
    brio_image_destroy(lasting);
    brio_mesh_destroy(mesh);
}

TEST(an_image_larger_than_a_texture_is_drawn_from_a_smaller_level) {
    counter counts = {0};
    brio_mesh *mesh = make_mesh(&counts, 512);
    brio_image *image = make_image(600, 0, 1);
    brio_quad quad = make_quad(image, 0, 0, 600, 600);
    assert_in_range(build(mesh, &quad, 1).textures[0].width, 300, 512);
    brio_image_destroy(image);
    brio_mesh_destroy(mesh);
}

static void assert_sound(const brio_mesh_frame *frame) {
    bool sound = true;
    for (size_t i = 0; i < frame->vertex_count; i++) {
        brio_mesh_vertex vertex = frame->vertices[i];
        sound =
            sound && isfinite(vertex.x + vertex.y) && vertex.u >= 0 && vertex.u <= 1 && vertex.v >= 0 && vertex.v <= 1;
    }
    for (size_t i = 0; i < frame->index_count; i++) sound = sound && frame->indices[i] < frame->vertex_count;
    for (size_t i = 0; i < frame->batch_count; i++) {
        brio_mesh_batch batch = frame->batches[i];
        sound = sound && batch.first_index + batch.index_count <= frame->index_count &&
                frame->textures[batch.texture].width > 0 && batch.clip.left >= 0 && batch.clip.right <= WIDTH;
    }
    assert_true(sound);
}

TEST(any_valid_quad_gives_coordinates_that_a_gpu_takes) {
    counter counts = {0};
    brio_mesh *mesh = make_mesh(&counts, 0);
    uint64_t seed = 5;
    brio_image *images[RANDOM_IMAGES];
    make_random_images(&seed, images);
    const float extremes[] = {1e38F, -1e38F, 1e-38F, 1e9F, 0};
    for (int i = 0; i < 3000; i++) {
        brio_quad quad = random_quad(&seed, images, WIDTH, HEIGHT);
        float *numbers[] = {&quad.matrix[0], &quad.matrix[2],   &quad.matrix[4],
                            &quad.box.right, &quad.source.left, &quad.source.bottom};
        for (int j = 0; j < i % 3; j++) {
            float *number = numbers[random_below(&seed, COUNT(numbers))];
            *number = extremes[random_below(&seed, COUNT(extremes))];
        }
        if (i % 50 == 0) quad.feather = 1e30F;
        brio_mesh_frame frame = build(mesh, &quad, 1);
        assert_sound(&frame);
    }
    destroy_random_images(images);
    brio_mesh_destroy(mesh);
}

TEST(after_a_bad_quad_or_no_memory_the_next_frame_is_whole) {
    brio_image *image = make_image(16, 0, 1);
    brio_quad quads[] = {make_quad(image, 0, 0, 16, 16), make_quad(NULL, 0, 0, 16, 16)};
    for (long failing = 2; failing <= 11; failing++) {
        counter counts = {.fail_at = failing};
        brio_mesh *mesh = make_mesh(&counts, 0);
        brio_mesh_frame frame;
        quads[1].feather = -1;
        brio_result result = try_build(mesh, quads, 2, &frame);
        if (counts.calls < failing) assert_fails(result, BRIO_ERROR_INVALID, "quad 1: feather is -1");
        if (counts.calls >= failing) assert_fails(result, BRIO_ERROR_MEMORY, "out of memory");
        quads[1].feather = 0;
        counts.fail_at = 0;
        frame = build(mesh, quads, 2);
        assert_true(frame.upload_count == 2 && frame.textures[0].changed);
        brio_mesh_destroy(mesh);
        assert_int_equal(counts.live, 0);
    }
    brio_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_shapes_and_added_light_share_one_batch_and_a_warm_frame_costs_nothing),
        cmocka_unit_test(textures_of_images_that_have_gone_are_given_back_and_those_in_use_stay),
        cmocka_unit_test(an_image_larger_than_a_texture_is_drawn_from_a_smaller_level),
        cmocka_unit_test(any_valid_quad_gives_coordinates_that_a_gpu_takes),
        cmocka_unit_test(after_a_bad_quad_or_no_memory_the_next_frame_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
