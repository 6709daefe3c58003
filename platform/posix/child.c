#include "native/child.h"

#include "native/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static int spawn(pid_t *id, const char *const *words, int input, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    /* In a process group of its own it does not see Ctrl-C, so its death is never reported ahead of the interruption.
     */
    sigset_t blocked;
    sigemptyset(&blocked);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char *const *vector; /* POSIX promises not to change the words, but cannot say so in C */
    memcpy(&vector, &words, sizeof vector);
    int failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
    if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    if (!failure) failure = posix_spawnp(id, words[0], &actions, &attributes, vector, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* On a thread of its own, or the child could wait for room in this pipe while we wait for room in the other. */
static void *pass_messages_on(void *user) {
    const child *self = user;
    char text[1024];
    for (ssize_t size; (size = read(self->messages, text, sizeof text)) != 0;) {
        if (size < 0 && errno != EINTR) break;
        if (size > 0) (void)fwrite(text, 1, (size_t)size, stderr);
    }
    return NULL;
}

static void stop_listening(const child *self) {
    pthread_join(self->listener, NULL);
    close(self->messages);
}

/* With `messages` as the end of the pipe that it prints to. */
static int start_with(child *self, const char *const *words, int messages) {
    int ends[2];
    if (pipe(ends) != 0) return errno;
    fcntl(ends[1], F_SETFD, FD_CLOEXEC); /* with a copy of our end, it would wait for input for ever */
    signal(SIGCHLD, SIG_DFL);            /* if our parent left it ignored, there would be no status to wait for */
    FILE *input = fdopen(ends[1], "wb");
    pid_t id = 0;
    interrupt_hold();
    int failure = input ? spawn(&id, words, ends[0], messages) : ENOMEM;
    if (!failure) interrupt_set_child(id);
    interrupt_allow();
    close(ends[0]);
    if (!failure) {
        self->id = id;
        self->input = input;
    } else if (input) {
        fclose(input);
    } else {
        close(ends[1]);
    }
    return failure;
}

int child_start(child *self, const char *const *words) {
    int ends[2];
    if (pipe(ends) != 0) return errno;
    self->messages = ends[0];
    int failure = pthread_create(&self->listener, NULL, pass_messages_on, self);
    if (failure) {
        close(ends[0]);
        close(ends[1]);
        return failure;
    }
    failure = start_with(self, words, ends[1]);
    close(ends[1]);
    if (failure) stop_listening(self);
    return failure;
}

int child_finish(child *self) {
    fclose(self->input);
    /* The long wait does not reap it, or another process could get the number that an interruption would kill. */
    siginfo_t unused;
    while (waitid(P_PID, (id_t)self->id, &unused, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    int status = -1;
    interrupt_hold();
    waitpid(self->id, &status, 0);
    interrupt_set_child(0);
    interrupt_allow();
    stop_listening(self);
    *self = (child){0};
    return status;
}

void child_kill(child *self) {
    if (!self->id) return;
    interrupt_hold();
    kill(-self->id, SIGKILL);
    interrupt_allow();
    child_finish(self);
}
