/* Replays: what can be read can be written, and that reads back to the same text. */
#include "fuzz/fuzz.h"

#include <brio/replay.h>

/* Without bytes if the replay is refused. */
static brio_replay_text rewrite(const void *bytes, size_t size, brio_error *error) {
    brio_replay tape = {0};
    brio_replay_text text = {0};
    if (accepted(brio_replay_parse(&tape, "a.replay", bytes, size, error), error)) {
        tape.tick_rate = 120; /* a file need not have one, but it is the scene's by the time that it is written */
        REQUIRE(brio_replay_format(&tape, true, &(brio_replay_place){0}, &text, error) == BRIO_OK);
    }
    brio_replay_release(&tape);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_error error = {0};
    brio_replay_text first = rewrite(bytes, size, &error);
    if (!first.bytes) return 0;
    brio_replay_text second = rewrite(first.bytes, first.size, &error);
    if (!second.bytes) (void)fprintf(stderr, "%s\n", error.message);
    REQUIRE(second.bytes && second.size == first.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    free(first.bytes);
    free(second.bytes);
    return 0;
}
