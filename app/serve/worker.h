/* The process that plays one run. It reads a job from its socket up to the end: the member's name, a line break, the
 * date, a line break, and the run. It answers with a line of JSON, which has the processor's `seconds`, and a
 * `problem`, or else the run's `identity`, `score`, `details`, `seed`, `params` and `size`. The run then follows. */
#ifndef APP_SERVE_WORKER_H
#define APP_SERVE_WORKER_H

#include "pack/buffer.h"

#include <brio/scene.h>

#include <sys/types.h>

typedef struct worker_setup {
    const brio_scene *scene; /* of which each run gets a fresh load */
    int64_t seconds;         /* of the processor, for one run */
    int64_t load_memory;     /* the most megabytes that the server has taken, to pack and load the scene */
} worker_setup;

/* For a process that has just been forked. It also ends, without an answer, once `parent` has. */
_Noreturn void worker_run(const worker_setup *setup, int socket, pid_t parent);

/* For both ends of the socket. The second reads up to the end. */
bool worker_send(int socket, const void *bytes, size_t size);
bool worker_receive(int socket, buffer *out);

#endif
