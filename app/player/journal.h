/* A copy of a recording that grows beside its file, and is a whole replay after every frame. It is what remains of the
 * run when the process gets no chance to write the file, or the writing fails. */
#ifndef APP_PLAYER_JOURNAL_H
#define APP_PLAYER_JOURNAL_H

#include "native/replay_file.h"

#include <limits.h>
#include <sys/types.h>

/* All zero is none. A failure is reported, and does not end the run. */
typedef struct player_journal {
    char path[PATH_MAX];
    int file;
    bool exists, stopped;
    brio_replay_place written;
    int64_t end;     /* the tick on its last line */
    off_t last_line; /* where that starts; 0 while the file is empty */
} player_journal;

void journal_open(player_journal *self, const char *path);
void journal_update(player_journal *self, const brio_replay *recording);
/* For a recording whose past has changed. */
void journal_rewrite(player_journal *self, const char *path, const brio_replay *recording);
/* Removes the file, or tells the user where it is. */
void journal_close(player_journal *self, bool keep);

#endif
