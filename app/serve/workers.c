#include "serve/workers.h"

#include "base/error.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define MIN_WORKERS 2 /* so that one long run holds up no other */
#define MAX_WORKERS 8

/* One byte, which carries a worker's end of its socket. */
typedef struct letter {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char control[64];
} letter;

static void letter_begin(letter *self) {
    *self = (letter){.part = {&self->byte, 1}};
    self->message = (struct msghdr){.msg_iov = &self->part,
                                    .msg_iovlen = 1,
                                    .msg_control = self->control,
                                    .msg_controllen = CMSG_SPACE(sizeof(int))};
}

static bool send_socket(int through, int socket) {
    letter out;
    letter_begin(&out);
    struct cmsghdr *header = (struct cmsghdr *)(void *)out.control;
    header->cmsg_len = CMSG_LEN(sizeof socket);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), &socket, sizeof socket);
    return sendmsg(through, &out.message, 0) == 1;
}

/* It ends when the server closes its end, also by being killed. */
static _Noreturn void run_helper(const worker_setup *setup, int from_server) {
    signal(SIGCHLD, SIG_IGN); /* so workers leave no zombies */
    const pid_t self = getpid();
    for (;;) {
        letter in;
        letter_begin(&in);
        const ssize_t size = recvmsg(from_server, &in.message, 0);
        if (size == 0 || (size < 0 && errno != EINTR)) _exit(0);
        const struct cmsghdr *header = size > 0 ? CMSG_FIRSTHDR(&in.message) : NULL;
        if (!header) continue;
        int socket;
        memcpy(&socket, CMSG_DATA(header), sizeof socket);
        if (fork() == 0) {
            close(from_server);
            worker_run(setup, socket, self);
        }
        close(socket);
    }
}

brio_result workers_start(workers *self, const worker_setup *setup, brio_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "cannot make a socket: %s", strerror(errno));
    (void)fflush(NULL);
    const pid_t helper = fork();
    const int failure = errno;
    if (helper <= 0) close(ends[0]);
    if (helper == 0) run_helper(setup, ends[1]);
    close(ends[1]);
    if (helper < 0) return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "cannot start a process: %s", strerror(failure));
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const long count = cores < MIN_WORKERS ? MIN_WORKERS : cores > MAX_WORKERS ? MAX_WORKERS : cores;
    *self = (workers){.helper = helper, .socket = ends[0], .turns_allowed = (uint64_t)count};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->turn_ended, NULL);
    return BRIO_OK;
}

bool workers_are_lost(const workers *self) {
    siginfo_t info = {0};
    return self->helper && waitid(P_PID, (id_t)self->helper, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

void workers_interrupt(const workers *self) {
    if (self->helper) shutdown(self->socket, SHUT_RDWR);
}

void workers_stop(workers *self) {
    if (!self->helper) return;
    close(self->socket);
    waitpid(self->helper, NULL, 0);
    pthread_cond_destroy(&self->turn_ended);
    pthread_mutex_destroy(&self->lock);
    *self = (workers){0};
}

void workers_await_turn(workers *self) {
    pthread_mutex_lock(&self->lock);
    for (const uint64_t turn = self->turns_asked++; turn >= self->turns_allowed;)
        pthread_cond_wait(&self->turn_ended, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

void workers_end_turn(workers *self) {
    pthread_mutex_lock(&self->lock);
    self->turns_allowed++;
    pthread_cond_broadcast(&self->turn_ended);
    pthread_mutex_unlock(&self->lock);
}

/* An answer that was cut short has less than its line says, and so is none. */
static void read_answer(verdict *self) {
    const char *end = strchr(self->answer.bytes, '\n');
    if (!end) return;
    json_t *outcome = json_loadb(self->answer.bytes, (size_t)(end - self->answer.bytes), 0, NULL);
    const size_t size = strlen(end + 1);
    if (json_integer_value(json_object_get(outcome, "size")) == (json_int_t)size) {
        self->outcome = json_incref(outcome);
        self->run = size > 0 ? end + 1 : NULL;
    }
    json_decref(outcome);
}

verdict workers_verify(workers *self, const char *name, const char *date, const buffer *run) {
    verdict made = {0};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return made;
    const bool started = send_socket(self->socket, ends[1]);
    close(ends[1]);
    if (started && dprintf(ends[0], "%s\n%s\n", name, date) > 0 && worker_send(ends[0], run->bytes, run->size) &&
        shutdown(ends[0], SHUT_WR) == 0 && worker_receive(ends[0], &made.answer))
        read_answer(&made);
    close(ends[0]);
    return made;
}

void verdict_release(verdict *self) {
    json_decref(self->outcome);
    buffer_release(&self->answer);
}
