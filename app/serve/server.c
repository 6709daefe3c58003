#include "serve/server.h"

#include "base/strings.h"
#include "native/message.h"
#include "pack/server_address.h"
#include "serve/api.h"
#include "serve/site.h"
#include "json/values.h"

#include <brio/online.h>

#include <civetweb.h>

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/resource.h>

static const rate request_rate = {RATE_REQUESTS, 1000, 100};

typedef struct server {
    const serve_choices *choices;
    brio_files archive;
    brio_scene *scene;
    served_site site;
    service boards;
    struct mg_context *http;
    atomic_bool has_started, has_warned;
    brio_error start_failure; /* the first that civetweb tells of */
} server;

/* No request is logged. */
static int answer(struct mg_connection *connection) {
    server *self = mg_get_request_info(connection)->user_data;
    exchange request = http_begin(connection, self->choices->proxy);
    if (request.is_relayed && request.is_local && !atomic_exchange(&self->has_warned, true))
        tell(
            "warning: requests come through a proxy, so all players share one address's limits; add --proxy 127.0.0.1");
    if (!request.is_local && !http_admit(&request, rates_take(self->boards.rates, &request_rate, request.client, 1)))
        return (int)request.status;
    if (brio_starts_with(request.path, API_PATH)) {
        api_answer(&self->boards, &request);
    } else {
        site_answer(&self->site, &request);
    }
    return (int)request.status;
}

/* Later messages are about one client's connection, and would let any client fill the log. */
static int note_message(const struct mg_connection *connection, const char *message) {
    server *self = mg_get_user_data(mg_get_context(connection));
    if (!self->has_started && !self->start_failure.message[0])
        brio_fail(&self->start_failure, BRIO_ERROR_FILE, "%s", message);
    return 1;
}

static brio_result start_listening(server *self, const char *title, brio_error *error) {
    const char *host = self->choices->host ? self->choices->host : SERVE_HOST;
    char address[32];
    (void)snprintf(address, sizeof address, "%s:%d", host,
                   self->choices->has_port ? (int)self->choices->port : SERVE_PORT);
    /* A connection keeps a thread while it is open. There is no document root, so civetweb itself serves nothing. */
    // clang-format off
    const char *options[] = {"listening_ports", address,
                             "num_threads", "256",
                             "max_request_size", "16384",
                             "request_timeout_ms", "10000",
                             "enable_keep_alive", "yes",
                             "keep_alive_timeout_ms", "5000",
                             "tcp_nodelay", "1",
                             NULL};
    // clang-format on
    mg_init_library(0);
    self->http = mg_start(&(struct mg_callbacks){.begin_request = answer, .log_message = note_message}, self, options);
    self->has_started = true;
    struct mg_server_port bound;
    if (!self->http || mg_get_server_ports(self->http, 1, &bound) != 1)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.300s; --port and --host choose another address",
                         self->start_failure.message);
    if (self->boards.base) tell("the circles are kept in %s", database_path(self->boards.base));
    if (!self->boards.base) tell("there are no online boards, since the scene does not call runs.define");
    tell("serving %s at http://%s:%d/", title, host, bound.port);
    return BRIO_OK;
}

/* From the pack and not from the disk, so that runs are verified by the very rules that players are given. */
static brio_result load_scene(server *self, const package *scene, const brio_scene_desc *given, brio_error *error) {
    BRIO_TRY(brio_files_open_archive(scene->archive.bytes, scene->archive.size, NULL, &self->archive, error));
    const brio_host host = {.files = self->archive, .clock = given->host.clock, .store = given->host.store};
    BRIO_TRY(
        brio_scene_load(&BRIO_SCENE_DESC(.path = ".", .host = host, .script_time = given->script_time,
                                         .script_memory = given->script_memory, .image_memory = given->image_memory),
                        &self->scene, error));
    self->boards.game = brio_scene_game(self->scene);
    self->boards.rules = brio_scene_rules(self->scene);
    return BRIO_OK;
}

static brio_result start(server *self, package *scene, const runtime *with, brio_error *error) {
    service *boards = &self->boards;
    json_object_del(scene->manifest, "server");
    if (boards->rules) json_object_set_new(scene->manifest, "server", json_string(OWN_SERVER));
    BRIO_TRY(site_create(scene, with, &self->site, error));
    if (boards->rules) {
        struct rusage used = {0};
        getrusage(RUSAGE_SELF, &used);
        const int64_t seconds = self->choices->verify_time ? self->choices->verify_time : MAX_VERIFY_TIME;
        const worker_setup setup = {self->scene, seconds, used.ru_maxrss >> 10};
        BRIO_TRY(workers_start(&boards->workers, &setup, error));
        BRIO_TRY(database_open(self->choices->database, boards->game, &boards->base, error));
    }
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "there is no source of random numbers: %s", strerror(errno));
    if (!(boards->rates = rates_create(seed))) return BRIO_NO_MEMORY(error);
    return start_listening(self, text_member(scene->manifest, "title"), error);
}

static void stop(server *self) {
    workers_interrupt(&self->boards.workers);
    if (self->http) mg_stop(self->http);
    if (self->has_started) mg_exit_library();
    workers_stop(&self->boards.workers);
    rankings_release(&self->boards.rankings);
    rates_destroy(self->boards.rates);
    database_close(self->boards.base);
    site_release(&self->site);
    brio_scene_destroy(self->scene);
    brio_files_close(&self->archive);
}

/* Some systems drop a blocked signal that has no handler, if its default is to be ignored. */
static void do_nothing(int signal_number) {
    (void)signal_number;
}

/* The helper and the workers inherit the mask, so Ctrl-C reaches them only through this process. */
static sigset_t block_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static brio_result await_end(const server *self, const sigset_t *signals, brio_error *error) {
    for (int number = SIGCHLD; number == SIGCHLD; sigwait(signals, &number)) {
        if (workers_are_lost(&self->boards.workers))
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the process that starts the workers has been killed");
    }
    return BRIO_OK;
}

brio_result serve(package *scene, const runtime *with, const brio_scene_desc *given, const serve_choices *choices,
                  brio_error *error) {
    server self = {.choices = choices};
    brio_result result = load_scene(&self, scene, given, error);
    const sigset_t signals = block_signals();
    if (result == BRIO_OK) result = start(&self, scene, with, error);
    if (result == BRIO_OK) result = await_end(&self, &signals, error);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL); /* a second Ctrl-C ends it at once, which loses nothing */
    stop(&self);
    return result;
}
