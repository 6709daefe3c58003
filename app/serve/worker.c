#include "serve/worker.h"

#include "base/error.h"
#include "json/values.h"

#include <brio/online.h>

#include <sha2.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define SPARE_MEMORY 256 /* megabytes, for the run as JSON */
#define NICENESS 3       /* so that the server's threads come first; much more would starve it on a busy machine */
#define PATIENCE 20      /* times its seconds of the processor, by the wall's clock */
#define SLICE 0.05       /* seconds of play between two looks at the parent */

/* For the handler of a signal. */
static struct {
    int socket;
    char text[128];
} too_slow;

bool worker_send(int socket, const void *bytes, size_t size) {
    for (const char *rest = bytes; size > 0;) {
        const ssize_t sent = write(socket, rest, size);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return false;
        rest += sent;
        size -= (size_t)sent;
    }
    return true;
}

bool worker_receive(int socket, buffer *out) {
    char piece[8192];
    for (ssize_t size; (size = read(socket, piece, sizeof piece)) != 0;) {
        if (size < 0 && errno != EINTR) return false;
        if (size > 0) buffer_add(out, piece, (size_t)size);
    }
    return out->size > 0 && !out->failed;
}

static void give_up(int signal_number) {
    (void)signal_number;
    _exit(write(too_slow.socket, too_slow.text, strlen(too_slow.text)) < 0);
}

/* A limit that is lower already stays. */
static void lower_limit(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    if (hard < limit.rlim_max) limit.rlim_max = hard;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* The scene has limits of its own, with better messages. These hold where the time or the memory is not Lua's. */
static void limit_process(const worker_setup *setup, int socket) {
    const long long seconds = setup->seconds;
    too_slow.socket = socket;
    (void)snprintf(too_slow.text, sizeof too_slow.text,
                   "{\"seconds\": %lld, \"problem\": \"it takes more than %lld s to verify\"}\n", seconds, seconds);
    signal(SIGXCPU, give_up);
    lower_limit(RLIMIT_CPU, (rlim_t)seconds, (rlim_t)seconds + 2);
    lower_limit(RLIMIT_CORE, 0, 0);
#ifndef __SANITIZE_ADDRESS__ /* which maps terabytes */
    const int64_t chosen = brio_scene_desc_of(setup->scene)->script_memory;
    /* It has inherited one load of the scene, and makes another. */
    const rlim_t bytes = (rlim_t)((chosen ? chosen : BRIO_SCRIPT_MEMORY) + 2 * setup->load_memory + SPARE_MEMORY) << 20;
    lower_limit(RLIMIT_DATA, bytes, bytes);
#endif
    signal(SIGALRM, SIG_DFL);
    alarm((unsigned)(PATIENCE * (seconds + 5)));
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

/* Its identity is the same whoever sends it, and whenever. */
static json_t *describe(const char *text) {
    static const char *const kept[] = {"score", "details", "seed", "params"}, *const personal[] = {"name", "date",
                                                                                                   "checksum"};
    json_t *run = json_loads(text, 0, NULL);
    for (size_t i = 0; i < BRIO_COUNT(personal); i++) json_object_del(run, personal[i]);
    char identity[SHA256_DIGEST_STRING_LENGTH], *rest = canonical_json(run);
    json_t *outcome = rest ? json_pack("{ss}", "identity", SHA256Data((uint8_t *)rest, strlen(rest), identity)) : NULL;
    for (size_t i = 0; i < BRIO_COUNT(kept); i++) {
        json_t *value = json_object_get(run, kept[i]);
        if (value && json_object_set(outcome, kept[i], value) != 0) return NULL;
    }
    return outcome;
}

/* Nothing is freed, since the process ends here. Without an answer the run is neither accepted nor refused. */
void worker_run(const worker_setup *setup, int socket, pid_t parent) {
    limit_process(setup, socket);
    buffer job = {0};
    if (!worker_receive(socket, &job)) _exit(1);
    char *name = job.bytes, *date = strchr(name, '\n'), *text = date ? strchr(date + 1, '\n') : NULL, *run;
    if (!text) _exit(1);
    *date++ = *text++ = '\0';

    brio_verifier *verifier;
    brio_error error;
    if (brio_verifier_create(setup->scene, text, job.size - (size_t)(text - name), &verifier, &error) != BRIO_OK)
        _exit(1);
    while (!brio_verifier_work(verifier, SLICE)) {
        if (getppid() != parent) _exit(1);
    }
    json_t *outcome = brio_verifier_run(verifier, name, date, &run, &error) == BRIO_OK
                          ? describe(run)
                          : json_pack("{so}", "problem", text_json(error.message));
    json_object_set_new(outcome, "seconds", json_real((double)clock() / CLOCKS_PER_SEC));
    if (run) json_object_set_new(outcome, "size", json_integer((json_int_t)strlen(run)));
    const char *line = canonical_json(outcome);
    signal(SIGXCPU, SIG_IGN); /* its answer must not land inside this one */
    _exit(!(line && worker_send(socket, line, strlen(line)) && worker_send(socket, "\n", 1) &&
            (!run || worker_send(socket, run, strlen(run)))));
}
