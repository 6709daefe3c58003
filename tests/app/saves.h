/* Scenes with a save, and that save as the sqlite3 program sees it. */
#ifndef TESTS_SAVES_H
#define TESTS_SAVES_H

#include "app/display.h"
#include "app/scenes.h"

#define SAVE "data/brio/game/save.db"
#define OPEN "scene{ size = {64, 64} } local problem = store.open 'game' "

/* Plays "a.lua", which must quit by itself, and gives what it printed. */
#define play_to_end(...) printed_by(ARGUMENTS("play", "a.lua", "--no-reload", __VA_ARGS__))
static inline const char *printed_by(const char *const *arguments) {
    return assert_succeeds(finish_program(start_on_display(arguments))).err;
}

static inline const char *printed_in_window(const char *lua) {
    write_text("a.lua", lua);
    return play_to_end("--record", "a.replay");
}

static inline const char *ask_save(const char *sql) {
    launch how = {.program = "sqlite3", .arguments = ARGUMENTS("-cmd", ".timeout 20000", SAVE, sql)};
    return assert_succeeds(run_program(how)).out;
}

#endif
