/* Where a scene's files come from. */
#include <brio/scene.h>

#include "support/check.h"

/* From Python's zipfile: game/main.lua, with `rect{ name = "a", x = 7 }`. */
static const uint8_t zipped[] = {
    0x50, 0x4b, 0x03, 0x04, 0x14, 0x00, 0x00, 0x00, 0x08, 0x00, 0x00, 0x00, 0x21, 0x00, 0x61, 0x89, 0x4f, 0x4a, 0x19,
    0x00, 0x00, 0x00, 0x19, 0x00, 0x00, 0x00, 0x0d, 0x00, 0x00, 0x00, 0x67, 0x61, 0x6d, 0x65, 0x2f, 0x6d, 0x61, 0x69,
    0x6e, 0x2e, 0x6c, 0x75, 0x61, 0x2b, 0x4a, 0x4d, 0x2e, 0xa9, 0x56, 0xc8, 0x4b, 0xcc, 0x4d, 0x55, 0xb0, 0x55, 0x50,
    0x4a, 0x54, 0xd2, 0x51, 0xa8, 0x00, 0x32, 0xcc, 0x15, 0x6a, 0x01, 0x50, 0x4b, 0x01, 0x02, 0x14, 0x03, 0x14, 0x00,
    0x00, 0x00, 0x08, 0x00, 0x00, 0x00, 0x21, 0x00, 0x61, 0x89, 0x4f, 0x4a, 0x19, 0x00, 0x00, 0x00, 0x19, 0x00, 0x00,
    0x00, 0x0d, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x01, 0x00, 0x00, 0x00, 0x00,
    0x67, 0x61, 0x6d, 0x65, 0x2f, 0x6d, 0x61, 0x69, 0x6e, 0x2e, 0x6c, 0x75, 0x61, 0x50, 0x4b, 0x05, 0x06, 0x00, 0x00,
    0x00, 0x00, 0x01, 0x00, 0x01, 0x00, 0x3b, 0x00, 0x00, 0x00, 0x44, 0x00, 0x00, 0x00, 0x00, 0x00};

static brio_scene *load(brio_files files, const char *path) {
    brio_scene *scene;
    assert_ok(brio_scene_load(&BRIO_SCENE_DESC(.path = path, .host.files = files), &scene, &last_error));
    return scene;
}

static double x_at(brio_scene *scene, double time) {
    brio_value value;
    assert_ok(brio_scene_advance(scene, time, &last_error));
    assert_ok(brio_scene_get(scene, brio_scene_find(scene, "a"), "x", &value, &last_error));
    return value.as.number;
}

TEST(an_archive_is_the_source_or_a_file_of_the_source) {
    brio_files sources[2];
    const char *const paths[] = {".", "a.brio"};
    assert_ok(brio_files_open_archive(zipped, sizeof zipped, NULL, &sources[0], &last_error));
    assert_ok(brio_files_open_memory(&(brio_memory_file){"a.brio", zipped, sizeof zipped}, 1, NULL, &sources[1],
                                     &last_error));
    for (size_t i = 0; i < COUNT(sources); i++) {
        brio_scene *scene = load(sources[i], paths[i]);
        assert_near(x_at(scene, 0), 7, 0);
        brio_scene_destroy(scene);
        brio_files_close(&sources[i]);
    }
}

TEST(going_back_runs_the_text_that_was_first_read) {
    char lua[] = "local a = rect{ name = 'a', x = 1 } after(1, function() a.x = require 'step' end)",
         step[] = "return 2";
    const brio_memory_file blocks[] = {{"main.lua", lua, strlen(lua)}, {"step.lua", step, strlen(step)}};
    brio_files files;
    assert_ok(brio_files_open_memory(blocks, COUNT(blocks), NULL, &files, &last_error));
    brio_scene *scene = load(files, "main.lua");
    assert_near(x_at(scene, 2), 2, 0);
    *strchr(lua, '1') = '5';
    *strchr(step, '2') = '6';
    assert_near(x_at(scene, 0), 1, 0);
    assert_near(x_at(scene, 2), 2, 0);
    brio_scene_destroy(scene);

    scene = load(files, "main.lua");
    assert_near(x_at(scene, 0), 5, 0);
    assert_near(x_at(scene, 2), 6, 0);
    brio_scene_destroy(scene);
    brio_files_close(&files);
}

TEST(a_host_without_files_is_told_what_to_give) {
    brio_scene *scene;
    assert_fails(brio_scene_load(&BRIO_SCENE_DESC(.path = "main.lua"), &scene, &last_error), BRIO_ERROR_INVALID,
                 "host.files is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_is_the_source_or_a_file_of_the_source),
        cmocka_unit_test(going_back_runs_the_text_that_was_first_read),
        cmocka_unit_test(a_host_without_files_is_told_what_to_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
