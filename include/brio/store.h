/* Saves, score boards and runs for scenes, in SQLite. Link brio::store, and put one in the host's table. */
#ifndef BRIO_STORE_H
#define BRIO_STORE_H

#include <brio/replay.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_OWN_BOARD "mine" /* where a player's own runs go */

typedef struct brio_store brio_store;

typedef enum brio_store_news {
    BRIO_STORE_NOTE,
    BRIO_STORE_PROBLEM,
    BRIO_STORE_SAME_PROBLEM /* it may come on every tick, so keep it out of a log */
} brio_store_news;

typedef struct brio_store_desc {
    uint32_t struct_size;
    /* Each game gets a folder in this one. Without it or `in_user_folder`, each run of a scene starts with an empty
     * save in memory. */
    const char *folder;
    bool in_user_folder; /* the brio command's: brio/ in $XDG_DATA_HOME, or else in ~/.local/share */
    void *user;
    /* Optional: what the player should know, such as that the save is damaged and the game goes on without it. */
    void (*notify)(void *user, brio_store_news news, const char *message);
    /* Optional: writes an exported run. Without it, none can be exported. */
    brio_result (*write_file)(void *user, const char *path, const void *bytes, size_t size, brio_error *error);
    void (*on_file)(void *user, const char *path); /* optional; hears of the saves and the runs that are read */
} brio_store_desc;
#define BRIO_STORE_DESC(...) ((brio_store_desc){.struct_size = sizeof(brio_store_desc), __VA_ARGS__})

/* It touches no file until a scene opens its save. It serves one game at a time, and outlives its scenes. */
BRIO_API brio_result brio_store_create(const brio_store_desc *desc, brio_store **out, brio_error *error);
BRIO_API void brio_store_destroy(brio_store *store);

/* Call it before you cut a replay yourself. A score that is then earned again gets the row that it got at first. */
BRIO_API void brio_store_undo_after(brio_store *store, const brio_replay *replay, int64_t tick);

/* Reads a friend's run; `path` may also be a link. Only if it earns its score in a fresh load of the scene does it join
 * the board "friends". The scene is told either way. `row` is optional, and gets JSON to free(). A failure's message
 * leaves out the path. */
BRIO_API brio_result brio_store_import(brio_store *store, brio_scene *scene, const char *path, char **row,
                                       brio_error *error);
/* The same for what such a file holds, or for a link. A link whose run is on the board already gives that row. */
BRIO_API brio_result brio_store_import_text(brio_store *store, brio_scene *scene, const char *text, size_t size,
                                            char **row, brio_error *error);
/* The same in slices. The first is brio_verifier_create for a file or a link, and a file that cannot be read is its
 * verdict. The second takes any verifier's run. That stays the caller's. */
BRIO_API brio_result brio_store_begin_import(brio_store *store, const brio_scene *scene, const char *path,
                                             brio_verifier **out, brio_error *error);
BRIO_API brio_result brio_store_finish_import(brio_store *store, brio_scene *scene, brio_verifier *verifier, char **row,
                                              brio_error *error);

/* Opens a game's save for the two calls below. Unless it is `for_writing`, a copy will do for one that is too old. */
BRIO_API brio_result brio_store_open(brio_store *store, const char *game, bool for_writing, brio_error *error);
/* *out is JSON to free(): {"page", "pages", "total", "rows"}. Pages count from 1; one past the end gives the last. */
BRIO_API brio_result brio_store_scores(brio_store *store, const char *board, int64_t page, int64_t size, char **out,
                                       brio_error *error);
/* Writes the run of the score with that id. */
BRIO_API brio_result brio_store_export(brio_store *store, int64_t id, const char *path, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
