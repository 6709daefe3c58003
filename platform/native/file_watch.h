/* The files of one version of a scene, and whether they have changed. */
#ifndef BRIO_NATIVE_FILE_WATCH_H
#define BRIO_NATIVE_FILE_WATCH_H

#include <brio/file.h>

typedef struct file_watch file_watch;

/* NULL if there is no memory. Destroy it after the scene whose host names it. */
file_watch *file_watch_create(void);
void file_watch_destroy(file_watch *watch);

/* The disk. It notes each file among the process's inputs, and also in `watch` unless that is NULL. */
brio_files watched_files(file_watch *watch);

/* Looks at every file. True if one is not as the scene found it, and none has changed for a moment, so that a save has
 * had time to finish. `now` is in seconds. */
bool file_watch_changed(file_watch *watch, double now);

#endif
