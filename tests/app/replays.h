/* Scenes that read input, and replays to feed them. */
#ifndef TESTS_REPLAYS_H
#define TESTS_REPLAYS_H

#include "app/scenes.h"

/* A line of a scene that runs `body` on every tick. It has the node `e`, and the number `tick`. */
#define EACH_TICK(body)                                                                                                \
    "rect{ name = 'e', width = 4, height = 4, scripts = { { update = function(e) "                                     \
    "local tick = math.floor(now() * 120 + 0.5) " body " end } } }\n"

#define REPLAY_START "brio replay 1\n"

/* `brio inspect` of "a.lua" with the text as "a.replay". */
static inline outcome inspect_replay(const char *text, const char *times) {
    write_text("a.replay", text);
    return run_brio("inspect", "a.lua", "--replay", "a.replay", "--at", times);
}

#endif
