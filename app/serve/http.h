/* One request and its response, over civetweb. Its threads have stacks of 100 KB, so nothing here may go deep. */
#ifndef APP_SERVE_HTTP_H
#define APP_SERVE_HTTP_H

#include "pack/buffer.h"

#include <jansson.h>

struct mg_connection;

typedef enum http_status {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_NO_CONTENT = 204,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_UNPROCESSABLE = 422,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_UNAVAILABLE = 503
} http_status;

typedef struct exchange {
    struct mg_connection *connection;
    const char *method, *path, *query;
    uint64_t client;    /* a hash of its address */
    bool is_local;      /* it is on this machine, as far as can be told */
    bool is_relayed;    /* it names a client, but does not come from the proxy */
    bool body_unread;   /* then the connection is closed, so that the rest need not be waited for */
    http_status status; /* 0 until it has been answered */
} exchange;

/* `proxy` is the address whose X-Forwarded-For is believed, or NULL. */
exchange http_begin(struct mg_connection *connection, const char *proxy);
/* Never NULL. */
const char *http_header(const exchange *self, const char *name);

/* Those that give false have answered with a refusal. */

/* *out stays as it is if the query has no such name. */
bool http_read_whole(exchange *self, const char *name, int64_t high, int64_t *out);
/* Refuses a length past the limit without reading any of it. Release *out either way. */
bool http_read_body(exchange *self, size_t limit, buffer *out);
/* Unless `wait`, the seconds until the client may try again, is 0. */
bool http_admit(exchange *self, double wait);

/* `headers` are whole lines. */
void http_respond(exchange *self, http_status status, const char *headers, const void *body, size_t size);
void http_respond_json_text(exchange *self, http_status status, const char *text);
/* It takes over `value`. */
void http_respond_json(exchange *self, http_status status, json_t *value);
/* Always false. */
bool http_refuse(exchange *self, http_status status, const char *format, ...) BRIO_PRINTF(3);

#endif
