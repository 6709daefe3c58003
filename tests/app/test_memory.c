/* A program of its own, because a child's peak memory starts from its parent's, and this parent stays small. */
#include "app/program.h"

#define SLACK_KILOBYTES 3000

static long peak_kilobytes(const char *output, const char *duration) {
    /* ASan would hold on to freed memory, to catch its use. */
    launch how = {.arguments = ARGUMENTS("render", "a.lua", "-o", output, "--duration", duration),
                  .environment = ARGUMENTS("ASAN_OPTIONS=quarantine_size_mb=0")};
    return assert_succeeds(run_program(how)).peak_kilobytes;
}

/* The 450 further frames would take 35 MB as pixels, and 8.6 MB as a GIF's indices. */
TEST(memory_does_not_grow_with_the_length) {
    write_text("a.lua", "scene{ size = {160, 120}, fps = 25 }\n"
                        "emitter{ x = function(t) return 80 + 40 * math.sin(t) end, y = 60, rate = 50, speed = 40 }\n");
    const char *const outputs[] = {"a.gif", "a.webp", "frames/%d.png", "/dev/null"};
    for (size_t i = 0; i < COUNT(outputs); i++) {
        long brief = peak_kilobytes(outputs[i], "2");
        assert_in_range(peak_kilobytes(outputs[i], "20"), 1, brief + SLACK_KILOBYTES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(memory_does_not_grow_with_the_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
