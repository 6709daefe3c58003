#include "native/interrupt.h"

#include "native/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static sigset_t signals;

static void *await_signal(void *unused) {
    int number;
    sigwait(&signals, &number);
    interrupt_clean_up();

    /* From here a second signal ends the process at once, should the message get stuck in a full pipe. */
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    dprintf(STDERR_FILENO, "%sbrio: interrupted\n", isatty(STDERR_FILENO) ? "\n" : "");
    raise(number); /* not exit: a shell stops its loop only if its child died of the signal */
    return unused;
}

brio_result interrupt_watch(brio_error *error) {
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGQUIT);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP); /* under nohup, carry on */
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    pthread_t thread;
    int failure = pthread_create(&thread, NULL, await_signal, NULL);
    if (failure) return brio_fail(error, BRIO_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure));
    pthread_detach(thread);
    return BRIO_OK;
}
