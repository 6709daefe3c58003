/* A game's save: its values and its score boards, in SQLite. docs/formats.md has the schema. */
#ifndef APP_STORE_SAVE_H
#define APP_STORE_SAVE_H

#include <brio/base.h>

#include <jansson.h>

#define SAVE_VERSION 2
#define SAVE_MAX_NAME 64
#define OWN_BOARD "mine"
#define FRIENDS_BOARD "friends"

typedef struct save save;

/* The game's save in the user's data folder, which is made if there is none. NULL gives an empty one in memory. One
 * that is damaged, newer or another program's is refused, and left as it is. */
brio_result save_open(const char *game, save **out, brio_error *error);
void save_close(save *self);
/* With its closing slash. NULL for one in memory. */
const char *save_folder(const save *self);

/* Each *out is the caller's, and is JSON's null where there is nothing. A change is on the disk when its call
 * returns. */
brio_result save_get(save *self, const char *key, json_t **out, brio_error *error);
/* JSON's null removes it. */
brio_result save_set(save *self, const char *key, const json_t *value, brio_error *error);

/* `entry` has a score, a name, a date and perhaps details; if it has input, it is a run (store/run_file.h). Gives its
 * row, or null for a friend's run that is there already. */
brio_result save_add(save *self, const char *board, json_t *entry, json_t **out, brio_error *error);
/* {"page", "pages", "total", "rows"}. A page past the end gives the last. */
brio_result save_page(save *self, const char *board, int64_t page, int64_t size, json_t **out, brio_error *error);
/* The run of a score. */
brio_result save_run(save *self, int64_t id, json_t **out, brio_error *error);

#endif
