#include "serve/http.h"

#include "base/hash.h"
#include "base/strings.h"
#include "native/clock.h"
#include "json/values.h"

#include <civetweb.h>

#include <arpa/inet.h>
#include <stdarg.h>
#include <stdio.h>

#define UPLOAD_TIME 120  /* seconds */
#define MAX_JOINED 65536 /* bytes of a body that goes in one write with its head */

/* The secrets are in a header that a page must set itself, and never in a cookie. So any origin may ask: an app's, and
 * that of a site which is hosted elsewhere. */
#define JSON_HEADERS "Content-Type: application/json\r\nCache-Control: no-store\r\nAccess-Control-Allow-Origin: *\r\n"

/* One subscriber has all the IPv6 addresses that start with the same 64 bits. False if it is no address. */
static bool hash_address(const char *text, uint64_t *out) {
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, text, &four) == 1) {
        *out = brio_hash_bytes(0, &four, 4);
    } else if (inet_pton(AF_INET6, text, &six) == 1) {
        *out = IN6_IS_ADDR_V4MAPPED(&six) ? brio_hash_bytes(0, six.s6_addr + 12, 4) : brio_hash_bytes(0, &six, 8);
    } else {
        return false;
    }
    return true;
}

/* Only the last entry is the proxy's own; a client can write all before it. NULL if there is none. */
static const char *forwarded_address(const struct mg_request_info *request) {
    for (int i = request->num_headers; i-- > 0;) {
        if (mg_strcasecmp(request->http_headers[i].name, "X-Forwarded-For") != 0) continue;
        const char *list = request->http_headers[i].value, *last = strrchr(list, ',');
        return last ? last + 1 + strspn(last + 1, " \t") : list;
    }
    return NULL;
}

exchange http_begin(struct mg_connection *connection, const char *proxy) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    exchange self = {.connection = connection,
                     .method = request->request_method,
                     .path = request->local_uri,
                     .query = request->query_string ? request->query_string : ""};
    self.body_unread = request->content_length > 0 || *http_header(&self, "Transfer-Encoding");
    const char *forwarded = forwarded_address(request);
    const bool from_proxy = proxy && strcmp(request->remote_addr, proxy) == 0;
    self.is_relayed = forwarded && !from_proxy;
    if (forwarded && from_proxy && hash_address(forwarded, &self.client)) return self;
    hash_address(request->remote_addr, &self.client);
    self.is_local = brio_starts_with(request->remote_addr, "127.");
    return self;
}

const char *http_header(const exchange *self, const char *name) {
    const char *value = mg_get_header(self->connection, name);
    return value ? value : "";
}

bool http_read_whole(exchange *self, const char *name, int64_t high, int64_t *out) {
    char text[24];
    const char *digits = text;
    const int length = mg_get_var(self->query, strlen(self->query), name, text, sizeof text);
    if (length == -1 || (length > 0 && brio_parse_integer(&digits, '\0', 1, high, out))) return true;
    return http_refuse(self, HTTP_BAD_REQUEST, "%s must be a whole number from 1 to %lld", name, (long long)high);
}

bool http_read_body(exchange *self, size_t limit, buffer *out) {
    const long long stated = mg_get_request_info(self->connection)->content_length;
    bool fits = stated <= (long long)limit;
    if (fits && mg_strcasecmp(http_header(self, "Expect"), "100-continue") == 0)
        mg_printf(self->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    int size = 1;
    for (const double end = clock_seconds() + UPLOAD_TIME; fits && size > 0 && clock_seconds() < end;) {
        char piece[2048];
        size = mg_read(self->connection, piece, sizeof piece);
        if (size > 0) buffer_add(out, piece, (size_t)size);
        fits = out->size <= limit;
    }
    if (!fits) return http_refuse(self, HTTP_TOO_LARGE, "the body can have %zu bytes at most", limit);
    if (out->failed) return http_refuse(self, HTTP_UNAVAILABLE, "the server is out of memory");
    if (size != 0 || out->size == 0 || (long long)out->size < stated)
        return http_refuse(self, HTTP_BAD_REQUEST, "the body is missing, or did not arrive whole");
    self->body_unread = false;
    return true;
}

void http_respond(exchange *self, http_status status, const char *headers, const void *body, size_t size) {
    if (self->body_unread) mg_disable_connection_keep_alive(self->connection);
    char length[48] = "", head[1024];
    if (status != HTTP_NO_CONTENT && status != HTTP_NOT_MODIFIED)
        (void)snprintf(length, sizeof length, "Content-Length: %zu\r\n", size);
    (void)snprintf(head, sizeof head,
                   "HTTP/1.1 %d %s\r\n%s%s%sX-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n\r\n",
                   (int)status, mg_get_response_code_text(NULL, (int)status), headers, length,
                   self->body_unread ? "Connection: close\r\n" : "");
    if (strcmp(self->method, "HEAD") == 0) size = 0;
    buffer whole = {0};
    buffer_add_text(&whole, head);
    if (size > 0 && size <= MAX_JOINED) buffer_add(&whole, body, size);
    if (whole.failed) mg_disable_connection_keep_alive(self->connection);
    if (!whole.failed) mg_write(self->connection, whole.bytes, whole.size);
    if (!whole.failed && size > MAX_JOINED) mg_write(self->connection, body, size);
    buffer_release(&whole);
    self->status = status;
}

void http_respond_json_text(exchange *self, http_status status, const char *text) {
    http_respond(self, status, JSON_HEADERS, text, strlen(text));
}

static void respond_with(exchange *self, http_status status, const char *headers, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    if (text) http_respond(self, status, headers, text, strlen(text));
    if (!text) http_respond_json_text(self, HTTP_UNAVAILABLE, "{\"problem\":\"the server is out of memory\"}");
    free(text);
}

void http_respond_json(exchange *self, http_status status, json_t *value) {
    respond_with(self, status, status == HTTP_UNAUTHORIZED ? JSON_HEADERS "WWW-Authenticate: Bearer\r\n" : JSON_HEADERS,
                 value);
}

bool http_refuse(exchange *self, http_status status, const char *format, ...) {
    char problem[sizeof(brio_error)];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(problem, sizeof problem, format, values);
    va_end(values);
    http_respond_json(self, status, json_pack("{so}", "problem", text_json(problem)));
    return false;
}

bool http_admit(exchange *self, double wait) {
    if (wait == 0) return true;
    char headers[sizeof JSON_HEADERS + 48];
    const int seconds = (int)ceil(wait);
    (void)snprintf(headers, sizeof headers, JSON_HEADERS "Retry-After: %d\r\n", seconds);
    respond_with(self, HTTP_TOO_MANY_REQUESTS, headers,
                 json_pack("{so}", "problem", json_sprintf("too many requests; try again in %d s", seconds)));
    return false;
}
