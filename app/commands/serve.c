/* brio serve */
#include "base/error.h"
#include "cli/command.h"
#include "serve/server.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

static brio_result read_port(const char *text, arguments *out, brio_error *error) {
    out->serve.has_port = true;
    return read_whole(text, 0, UINT16_MAX, &out->serve.port, error);
}
static const option port_option = {"--port", NULL, "N", "where to listen; 0 takes a free one (default: 8080)",
                                   read_port};

static brio_result read_address(const char *text, const char **out, brio_error *error) {
    *out = strcmp(text, "localhost") == 0 ? SERVE_HOST : text;
    return inet_pton(AF_INET, *out, &(struct in_addr){0}) == 1
               ? BRIO_OK
               : BRIO_INVALID(error, "an IPv4 address, such as " SERVE_HOST);
}

static brio_result read_host(const char *text, arguments *out, brio_error *error) {
    return read_address(text, &out->serve.host, error);
}
static const option host_option = {"--host", NULL, "ADDRESS",
                                   "0.0.0.0 lets other machines in (default: " SERVE_HOST ")", read_host};

static brio_result read_proxy(const char *text, arguments *out, brio_error *error) {
    return read_address(text, &out->serve.proxy, error);
}
static const option proxy_option = {"--proxy", NULL, "ADDRESS", "the proxy whose X-Forwarded-For names the client",
                                    read_proxy};

static brio_result read_database(const char *text, arguments *out, brio_error *error) {
    out->serve.database = text;
    return *text ? BRIO_OK : BRIO_INVALID(error, "the name of a file");
}
static const option database_option = {"--database", NULL, "FILE", "for the circles (default: beside the game's save)",
                                       read_database};

static brio_result read_verify_time(const char *text, arguments *out, brio_error *error) {
    return read_whole(text, 1, MAX_VERIFY_TIME, &out->serve.verify_time, error);
}
static const option verify_time_option = {"--verify-time", NULL, "S",
                                          "the processor's seconds for one run (default: 60)", read_verify_time};

static exit_status run(const arguments *given, brio_error *error) {
    runtime with;
    if (runtime_find(given->pack.runtimes, site_target.runtime, &with, error) != BRIO_OK) return STATUS_FAILED;
    package scene;
    brio_result result = package_create(&given->scene, &given->pack, &scene, error);
    if (result == BRIO_OK) result = serve(&scene, &with, &given->scene, &given->serve, error);
    package_release(&scene);
    return status_of(result);
}

static void explain(void) {
    puts("It packs the scene as a site, and serves that until Ctrl-C. A game with runs also gets circles of friends,\n"
         "whose boards take a run only after playing it to its score. For the internet, put it behind a TLS proxy.");
}

static const option *const options[] = {
    &port_option,          &host_option,         &proxy_option,    &database_option,
    &verify_time_option,   &title_option,        &icon_option,     &version_option,
    &set_option,           &include_option,      &runtimes_option, &script_time_option,
    &script_memory_option, &image_memory_option, &help_option,     NULL};

static const example examples[] = {
    {"serve game", "the game and its boards, at http://127.0.0.1:8080/"},
    {"serve game --port 9000 --proxy 127.0.0.1", "behind a proxy on this machine"},
    {0},
};

const command serve_command = {
    .name = "serve",
    .synopsis = "SCENE [OPTION...]",
    .summary = "Serve the scene as a web page, with online score boards.",
    .explain = explain,
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
