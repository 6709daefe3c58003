/* Replays: what can be read can be written, and that reads back to the same text. */
#include "fuzz/fuzz.h"

#include "scene/replay/replay.h"

/* Without bytes if the replay is refused. */
static replay_text rewrite(const void *bytes, size_t size, brio_error *error) {
    replay tape = {0};
    replay_text text = {0};
    if (accepted(replay_read(&tape, file_with(bytes, size), error), error)) {
        tape.tick_rate = 120; /* a file need not have one, but it is the scene's by the time that it is written */
        REQUIRE(replay_format(&tape, true, &(replay_place){0}, &text, error) == BRIO_OK);
    }
    replay_release(&tape);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_error error = {0};
    replay_text first = rewrite(bytes, size, &error);
    if (!first.bytes) return 0;
    replay_text second = rewrite(first.bytes, first.size, &error);
    if (!second.bytes) (void)fprintf(stderr, "%s\n", error.message);
    REQUIRE(second.bytes && second.size == first.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    free(first.bytes);
    free(second.bytes);
    return 0;
}
