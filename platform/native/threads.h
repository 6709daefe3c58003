/* A pool of threads to lend to the library, which starts none of its own. */
#ifndef BRIO_NATIVE_THREADS_H
#define BRIO_NATIVE_THREADS_H

#include <brio/base.h>

#define THREADS_MAX 256

typedef struct thread_pool thread_pool;

/* `count` includes the thread that asks for the work, so 1 starts none. 0 means one for each processor. */
brio_result thread_pool_create(uint32_t count, thread_pool **out, brio_error *error);
void thread_pool_destroy(thread_pool *pool);

/* Valid for the pool's life. One thread at a time may run jobs, and a task may not run any. */
brio_jobs thread_pool_jobs(thread_pool *pool);

#endif
