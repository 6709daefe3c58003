/* What the command's tests cannot arrange from outside Wine. */
#include "native/child.h"
#include "native/output.h"
#include "native/stage.h"
#include "support/check.h"

#include <share.h>

static const char *text_of(const char *path) {
    static char text[1024];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

TEST(a_child_gets_each_word_as_it_was_given) {
    const char *const words[] = {"ffmpeg", "",       "a b",  "\"", "a\\\"b\\\\\" c", "C:\\my folder\\",
                                 "\\\\",   "%PATH%", "&|^>", "*",  "é宮😀\t",         NULL};
    char expected[256] = "";
    for (size_t i = 1; words[i]; i++) strcat(strcat(expected, words[i]), "\n");
    child program = {0};
    assert_int_equal(child_start(&program, words), 0);
    assert_int_equal(child_finish(&program), 3);
    assert_string_equal(text_of("ffmpeg.log"), expected);
}

TEST(a_file_that_another_program_has_open_is_refused_at_once_and_kept) {
    assert_ok(output_replace("held.png", OUTPUT_PICTURES, "old\n", 4, &last_error));
    FILE *viewer = _fsopen("held.png", "rb", _SH_DENYNO);
    output *sink;
    assert_fails(output_create(&(output_name){.text = "held.png"}, &sink, &last_error), BRIO_ERROR_FILE,
                 "Another program has it open");
    fclose(viewer);
    assert_string_equal(text_of("held.png"), "old\n");
    assert_ok(output_replace("held.png", OUTPUT_PICTURES, "new\n", 4, &last_error));
    assert_string_equal(text_of("held.png"), "new\n");
}

TEST(a_stage_that_is_in_use_outlasts_the_next_one) {
    stage first, second;
    assert_true(stage_open(&first, "") && stage_open(&second, ""));
    const stage opened = first;
    stage_close(&second);
    assert_int_equal(access(opened.path, F_OK), 0);
    stage_close(&first);
    assert_int_equal(access(opened.path, F_OK), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gets_each_word_as_it_was_given),
        cmocka_unit_test(a_file_that_another_program_has_open_is_refused_at_once_and_kept),
        cmocka_unit_test(a_stage_that_is_in_use_outlasts_the_next_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
