#include "native/threads.h"
#include "support/check.h"

#include <sched.h>
#include <stdatomic.h>

#define MAX_TASKS 40

typedef struct tally {
    int calls[MAX_TASKS];
    atomic_int inside[THREADS_MAX];
    atomic_int faults;
    uint32_t workers;
} tally;

static void count_call(void *context, uint32_t index, uint32_t worker) {
    tally *seen = context;
    if (worker >= seen->workers || seen->inside[worker]++ != 0) seen->faults++;
    if (index % 16 == 0) sched_yield();
    seen->calls[index]++;
    seen->inside[worker]--;
}

TEST(every_task_runs_once_on_a_worker_of_its_own) {
    for (uint32_t threads = 0; threads <= 5; threads++) {
        thread_pool *pool;
        assert_ok(thread_pool_create(threads, &pool, &last_error));
        brio_jobs jobs = thread_pool_jobs(pool);
        assert_true(threads ? jobs.workers == threads : jobs.workers >= 1);
        for (uint32_t count = 0; count <= MAX_TASKS; count++) {
            tally seen = {.workers = jobs.workers};
            jobs.run(jobs.user, count_call, &seen, count);
            assert_int_equal(seen.faults, 0);
            for (uint32_t i = 0; i < MAX_TASKS; i++) assert_int_equal(seen.calls[i], i < count);
        }
        thread_pool_destroy(pool);
    }
}

static void meet(void *context, uint32_t index, uint32_t worker) {
    (void)index, (void)worker;
    atomic_int *arrived = context;
    for (++*arrived; *arrived < 3;) sched_yield();
}

TEST(tasks_run_at_the_same_time) {
    thread_pool *pool;
    assert_ok(thread_pool_create(3, &pool, &last_error));
    brio_jobs jobs = thread_pool_jobs(pool);
    atomic_int arrived = 0;
    jobs.run(jobs.user, meet, &arrived, 3);
    assert_int_equal(arrived, 3);
    thread_pool_destroy(pool);
}

TEST(too_many_threads_are_refused) {
    thread_pool *pool;
    assert_fails(thread_pool_create(THREADS_MAX + 1, &pool, &last_error), BRIO_ERROR_LIMIT, "256 or less");
    assert_null(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(tasks_run_at_the_same_time),
        cmocka_unit_test(too_many_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
