/* Counting instructions with a hook would halve Lua's speed, and reading a clock around each call would cost as much as
 * a small call. So a thread looks now and then whether Lua is running, and sends a signal when it has run too long. */
#include "scene/vm/limits.h"

#include "posix/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define INTERVAL 20000 /* microseconds between looks */
#define MILLION 1000000

/* A signal's handler takes no argument, so this cannot belong to a scene. */
static struct {
    bool started;
    _Atomic(pthread_t) runner;
    atomic_bool counting, ending;
    atomic_llong left; /* microseconds */
} watchdog;

static long long processor_time(void) {
    struct timespec time = {0};
    (void)clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (long long)time.tv_sec * MILLION + time.tv_nsec / 1000;
}

static void *watch(void *unused) {
    (void)unused;
    for (long long before = processor_time(); !atomic_load(&watchdog.ending);) {
        (void)nanosleep(&(struct timespec){.tv_nsec = INTERVAL * 1000L}, NULL);
        /* The processor's time, so that a busy machine, a suspended process or a full pipe is not the scene's fault;
         * but at most the interval, since the other threads count in it too. */
        long long now = processor_time(), spent = now - before < INTERVAL ? now - before : INTERVAL;
        before = now;
        if (atomic_load(&watchdog.counting) && atomic_fetch_sub(&watchdog.left, spent) <= spent)
            (void)pthread_kill(atomic_load(&watchdog.runner), SIGVTALRM);
    }
    interrupt_clean_up();
    _exit(1);
}

brio_result start_watchdog(void (*interrupt)(int), brio_error *error) {
    if (watchdog.started) return BRIO_OK;
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, NULL);
    /* The thread inherits a full mask, or it would take a Ctrl-C that another is waiting for. */
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, watch, NULL);
    sigdelset(&usual, SIGVTALRM);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (failure) return brio_fail(error, BRIO_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    pthread_detach(thread);
    watchdog.started = true;
    return BRIO_OK;
}

void renew_time(double seconds) {
    atomic_store(&watchdog.left, (long long)(seconds * MILLION));
}

void count_time(bool counting) {
    if (counting) atomic_store_explicit(&watchdog.runner, pthread_self(), memory_order_relaxed);
    atomic_store_explicit(&watchdog.counting, counting, memory_order_release);
}

bool pause_time(void) {
    return atomic_exchange(&watchdog.counting, false);
}

double time_over(void) {
    return (double)-atomic_load(&watchdog.left) / MILLION;
}

void end_process(void) {
    atomic_store(&watchdog.ending, true); /* cleaning up takes a lock, so it is left to the thread */
    for (;;) pause();
}
