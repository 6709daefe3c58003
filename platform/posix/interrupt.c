#include "native/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Signals belong to the process, so this does too. */
static struct {
    pthread_mutex_t lock;
    sigset_t signals;
    cleanup *cleanups;
    pid_t child;
} watcher = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void clean_up(void) {
    interrupt_hold(); /* for good, so that no file is made after the cleanup */
    if (watcher.child && kill(-watcher.child, SIGKILL) == 0) waitpid(watcher.child, NULL, 0);
    for (const cleanup *job = watcher.cleanups; job; job = job->next) job->run(job->user);
}

static void *await_signal(void *unused) {
    int number;
    sigwait(&watcher.signals, &number);
    clean_up();

    /* From here a second signal ends the process at once, should the message get stuck in a full pipe. */
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watcher.signals, NULL);
    dprintf(STDERR_FILENO, "%sbrio: interrupted\n", isatty(STDERR_FILENO) ? "\n" : "");
    raise(number); /* not exit: a shell stops its loop only if its child died of the signal */
    return unused;
}

brio_result interrupt_watch(brio_error *error) {
    sigemptyset(&watcher.signals);
    sigaddset(&watcher.signals, SIGINT);
    sigaddset(&watcher.signals, SIGTERM);
    sigaddset(&watcher.signals, SIGQUIT);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&watcher.signals, SIGHUP); /* under nohup, carry on */
    pthread_sigmask(SIG_BLOCK, &watcher.signals, NULL);

    pthread_t thread;
    int failure = pthread_create(&thread, NULL, await_signal, NULL);
    if (failure) return brio_fail(error, BRIO_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure));
    pthread_detach(thread);
    return BRIO_OK;
}

static _Thread_local int holds;

void interrupt_hold(void) {
    if (holds++ == 0) pthread_mutex_lock(&watcher.lock);
}

void interrupt_allow(void) {
    if (--holds == 0) pthread_mutex_unlock(&watcher.lock);
}

void interrupt_add_cleanup(cleanup *job) {
    interrupt_hold();
    job->next = watcher.cleanups;
    watcher.cleanups = job;
    interrupt_allow();
}

void interrupt_remove_cleanup(const cleanup *job) {
    interrupt_hold();
    cleanup **link = &watcher.cleanups;
    while (*link && *link != job) link = &(*link)->next;
    if (*link) *link = job->next;
    interrupt_allow();
}

void interrupt_set_child(pid_t child) {
    watcher.child = child;
}
