/* The hidden folder in which an output's files wait until all are complete.
 *
 * Its owner holds a lock on a file in it. The system drops that when the owner dies, however it dies, so a stage whose
 * lock is free is abandoned. */
#ifndef BRIO_NATIVE_STAGE_H
#define BRIO_NATIVE_STAGE_H

#include <brio/base.h>

#include <limits.h>

#define STAGE_NAME ".brio-XXXXXX"

typedef struct stage {
    char path[PATH_MAX]; /* empty if there is none */
    int lock;
} stage;

typedef struct file_path {
    char text[PATH_MAX + 64]; /* the system refuses a name before it would be cut short here */
} file_path;

/* Removes the abandoned stages in `folder`, which is empty or ends in a slash, and makes one. False leaves errno. */
bool stage_open(stage *self, const char *folder);
/* Removes it, with its files. It does nothing to a stage that is all zero, or closed. */
void stage_close(stage *self);

/* The places of an output's file, and of the one that it replaces. */
file_path stage_new_file(const stage *self, int64_t index);
file_path stage_old_file(const stage *self, int64_t index);

#endif
