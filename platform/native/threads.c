#include "native/threads.h"
#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct job {
    brio_task *task;
    void *context;
    uint32_t count;
    atomic_uint_fast64_t next; /* wider than `count`, because every thread steps past the end once */
} job;

struct thread_pool {
    pthread_mutex_t lock; /* guards the five fields after the conditions */
    pthread_cond_t posted, finished;
    job *current;    /* NULL once its last task has been taken */
    uint64_t serial; /* of the latest job, so that a thread joins each one once */
    uint32_t busy;   /* threads inside the job */
    uint32_t named;  /* worker numbers given out; 0 is the caller's */
    bool closing;
    uint32_t started;
    pthread_t threads[THREADS_MAX - 1];
};

static void take_tasks(job *work, uint32_t worker) {
    for (;;) {
        uint_fast64_t index = atomic_fetch_add_explicit(&work->next, 1, memory_order_relaxed);
        if (index >= work->count) return;
        work->task(work->context, (uint32_t)index, worker);
    }
}

static void *serve(void *user) {
    thread_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    uint32_t worker = ++pool->named;
    uint64_t served = 0;
    while (!pool->closing) {
        job *work = pool->current;
        if (!work || served == pool->serial) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        served = pool->serial;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_tasks(work, worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run(void *user, brio_task *task, void *context, uint32_t count) {
    thread_pool *pool = user;
    job work = {.task = task, .context = context, .count = count};
    if (pool->started == 0 || count <= 1) {
        take_tasks(&work, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->current = &work;
    pool->serial++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);

    take_tasks(&work, 0);

    /* Wait only for the threads that joined: on a busy machine, one that has not woken yet may take milliseconds. */
    pthread_mutex_lock(&pool->lock);
    pool->current = NULL;
    while (pool->busy > 0) pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static uint32_t processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > THREADS_MAX ? THREADS_MAX : (uint32_t)count;
}

brio_result thread_pool_create(uint32_t count, thread_pool **out, brio_error *error) {
    *out = NULL;
    if (count > THREADS_MAX) {
        return brio_fail(error, BRIO_ERROR_LIMIT, "threads is %u; it must be %d or less", count, THREADS_MAX);
    }
    if (count == 0) count = processor_count();
    thread_pool *pool = calloc(1, sizeof *pool);
    if (!pool) return BRIO_NO_MEMORY(error);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->finished, NULL);
    for (; pool->started + 1 < count; pool->started++) {
        int failure = pthread_create(&pool->threads[pool->started], NULL, serve, pool);
        if (failure) {
            thread_pool_destroy(pool);
            return brio_fail(error, BRIO_ERROR_LIMIT, "cannot start %u threads: %s", count, strerror(failure));
        }
    }
    *out = pool;
    return BRIO_OK;
}

void thread_pool_destroy(thread_pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);
    for (uint32_t i = 0; i < pool->started; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

brio_jobs thread_pool_jobs(thread_pool *pool) {
    return (brio_jobs){.run = run, .user = pool, .workers = pool->started + 1};
}
