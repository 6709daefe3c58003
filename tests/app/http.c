#include "app/http.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process that has been waited for is no child any more, so its number is left alone. */
static void kill_if_running(void *id) {
    if (waitpid(*(pid_t *)id, NULL, WNOHANG) == 0 && kill(*(pid_t *)id, SIGKILL) == 0) waitpid(*(pid_t *)id, NULL, 0);
}

served start_server_with(const char *const *arguments) {
    static const char *const files[][2] = {{"brio.wasm", "the runtime"},
                                           {"NOTICES.txt", "Lua"},
                                           {"site/index.html", "[{{server_origin}}] {{settings}}"},
                                           {"site/manifest.webmanifest", "{}"},
                                           {"site/worker.js", "{{version}}"}};
    for (size_t i = 0; i < COUNT(files); i++) write_text(scratch_format("runtimes/web/%s", files[i][0]), files[i][1]);
    served server = {start_program((launch){.arguments = arguments}), 0};
    scratch_defer(kill_if_running, memcpy(scratch_allocate(sizeof(pid_t)), &server.program.id, sizeof(pid_t)));
    await_words(server.program, "/\n");
    char said[4096] = {0};
    assert_true(pread(fileno(server.program.err), said, sizeof said - 1, 0) > 0);
    assert_contains(said, "at http://127.0.0.1:");
    server.port = (int)strtol(strrchr(said, ':') + 1, NULL, 10);
    return server;
}

outcome stop_server(served server, int signal_number) {
    assert_int_equal(kill(server.program.id, signal_number), 0);
    return finish_program(server.program);
}

int send_request(served server, const char *text) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)server.port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    (void)send(connection, text, strlen(text), MSG_NOSIGNAL); /* the server may refuse before it has all */
    return connection;
}

static void release_json(void *value) {
    json_decref(value);
}

reply await_reply(int socket) {
    enum { ROOM = 1 << 16 };
    char *text = scratch_allocate(ROOM);
    size_t size = 0;
    for (ssize_t more; (more = read(socket, text + size, ROOM - 1 - size)) > 0;) size += (size_t)more;
    close(socket);
    char *gap = strstr(text, "\r\n\r\n");
    if (!gap) return (reply){.head = "", .body = ""};
    gap[2] = '\0';
    const reply made = {(int)strtol(text + strlen("HTTP/1.1 "), NULL, 10), text, gap + 4, json_loads(gap + 4, 0, NULL)};
    scratch_defer(release_json, made.json);
    return made;
}

const char *request_text(const char *path, const char *headers, const char *body) {
    return scratch_format("%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n%s%s\r\n%s", body ? "POST" : "GET",
                          path, headers, body ? scratch_format("Content-Length: %zu\r\n", strlen(body)) : "",
                          body ? body : "");
}

reply ask_server(served server, const char *path, const char *headers, const char *body) {
    return await_reply(send_request(server, request_text(path, headers, body)));
}
