/* What only a C caller sees of atlas files. Their pictures are tested through the command. */
#include <brio/atlas_file.h>

#include "assets/scratch_file.h"
#include "support/check.h"

#include <png.h>

/* Around the path of the page. */
static const char *const texts[][2] = {
    {"", "\nsize: 4,4\nrun\nindex: 1\nbounds: 0,0,2,3\nrotate: true\noffsets: 1,1,5,5\nrun\nxy: 1, 1\nsize: 2, 2\n"},
    {"{\"frames\":{\"a1\":{\"frame\":{\"x\":0,\"y\":0,\"w\":2,\"h\":3},\"rotated\":true},"
     "\"a2\":{\"frame\":{\"x\":1,\"y\":1,\"w\":2,\"h\":2},\"duration\":20}},\"animations\":{\"b\":[\"a2\"]},"
     "\"meta\":{\"image\":\"",
     "\",\"frameTags\":[{\"name\":\"t\",\"from\":0,\"to\":1,\"repeat\":\"2\"}],"
     "\"slices\":[{\"name\":\"s\",\"keys\":[{\"frame\":1,\"bounds\":{\"x\":1,\"y\":1,\"w\":4,\"h\":4}}]}]}}"}};

static char denser_page[512];

static const char *write_page(void) {
    const char *path = scratch_file("", 0);
    png_image page = {.version = PNG_IMAGE_VERSION, .width = 4, .height = 4, .format = PNG_FORMAT_GRAY};
    assert_true(png_image_write_to_file(&page, path, 0, (uint8_t[16]){0}, 0, NULL));
    page.width = page.height = 8;
    (void)snprintf(denser_page, sizeof denser_page, "%s@2x", path);
    assert_true(png_image_write_to_file(&page, denser_page, 0, (uint8_t[64]){0}, 0, NULL));
    return path;
}

static size_t write_atlas(size_t index, char text[512]) {
    return (size_t)snprintf(text, 512, "%s%s%s", texts[index][0], write_page(), texts[index][1]);
}

static brio_result try_text(const char *text, size_t size, counter *counts) {
    brio_atlas *atlas;
    brio_image_file_desc desc =
        BRIO_IMAGE_FILE_DESC(.allocator = counting_allocator(counts), .bytes = text, .size = size, .densities = true);
    brio_result result = brio_atlas_read(&desc, &atlas, &last_error);
    assert_true((result == BRIO_OK) == (atlas != NULL));
    brio_atlas_destroy(atlas);
    assert_int_equal(counts->live, 0);
    return result;
}

TEST(reading_survives_the_failure_of_any_allocation) {
    for (size_t i = 0; i < COUNT(texts); i++) {
        char text[512];
        size_t size = write_atlas(i, text);
        brio_result result = BRIO_ERROR_MEMORY;
        for (long failing = 1; result != BRIO_OK; failing++) {
            counter counts = {.fail_at = failing};
            result = try_text(text, size, &counts);
            assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        }
    }
}

TEST(any_slip_in_the_text_gives_an_atlas_or_a_fault_of_the_file) {
    for (size_t i = 0; i < COUNT(texts); i++) {
        char text[512];
        size_t size = write_atlas(i, text);
        for (size_t at = 0; at < size; at++) {
            char kept = text[at];
            for (const char *slip = "09-\n:,"; *slip; slip++) {
                text[at] = *slip;
                brio_result result = try_text(text, *slip == ',' ? at + 1 : size, &(counter){0});
                assert_true(result == BRIO_OK || result == BRIO_ERROR_FILE);
            }
            text[at] = kept;
        }
    }
}

TEST(the_limit_of_frames_is_exact) {
    const char *region = "\nr\nbounds:0,0,1,1";
    char *text = malloc(100 + (BRIO_MAX_FRAMES + 1) * strlen(region)), *end = stpcpy(text, write_page());
    for (int i = 0; i < BRIO_MAX_FRAMES; i++) end = stpcpy(end, region);
    assert_ok(try_text(text, (size_t)(end - text), &(counter){0}));
    end = stpcpy(end, region);
    assert_fails(try_text(text, (size_t)(end - text), &(counter){0}), BRIO_ERROR_LIMIT, "65536 frames");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_survives_the_failure_of_any_allocation),
        cmocka_unit_test(any_slip_in_the_text_gives_an_atlas_or_a_fault_of_the_file),
        cmocka_unit_test(the_limit_of_frames_is_exact),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    (void)remove(denser_page);
    return failures;
}
