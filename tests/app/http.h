/* `brio serve`, and a client of HTTP on plain sockets, which shares no code with it. */
#ifndef TESTS_HTTP_H
#define TESTS_HTTP_H

#include "app/program.h"

#include <jansson.h>

typedef struct served {
    process program;
    int port;
} served;

/* On a free port of 127.0.0.1, with a few lines in place of the web runtime. It is killed when the test ends. */
#define start_server(...) start_server_with(ARGUMENTS("serve", "--port=0", "--runtimes=runtimes", __VA_ARGS__))
served start_server_with(const char *const *arguments);
outcome stop_server(served server, int signal_number);

typedef struct reply {
    int status; /* 0 if the connection ended without one */
    const char *head, *body;
    json_t *json; /* of the body; NULL if that is none */
} reply;

/* The two halves of a request, which is `text` as it stands. */
int send_request(served server, const char *text);
reply await_reply(int socket);

/* `headers` are whole lines. With a `body` it is a POST. */
const char *request_text(const char *path, const char *headers, const char *body);
reply ask_server(served server, const char *path, const char *headers, const char *body);

#endif
