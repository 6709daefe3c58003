#include "pack/server_address.h"

#include "base/error.h"
#include "base/strings.h"

#include <ctype.h>

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-."
#define PATH_CHARACTERS HOST_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ_~%/"

static bool is_host(const char *host, size_t length, const char *name) {
    return length == strlen(name) && brio_starts_with(host, name);
}

brio_result server_address_read(const char *text, server_address *out, brio_error *error) {
    const size_t length = strlen(text);
    const char *slashes = strstr(text, "://");
    if (!slashes || length > BRIO_MAX_LINK) return BRIO_INVALID(error, "an address such as https://example.org/game/");
    *out = (server_address){.origin_length = (size_t)(slashes - text) + 3 + strcspn(slashes + 3, "/")};
    for (size_t i = 0; i < length; i++)
        out->text[i] = (char)(i < out->origin_length ? tolower((unsigned char)text[i]) : text[i]);
    if (out->origin_length == length || text[length - 1] != '/') out->text[length] = '/';

    const char *host = out->text + (slashes - text) + 3, *path = out->text + out->origin_length;
    const size_t host_length = strspn(host, HOST_CHARACTERS);
    const char *port = host + host_length + 1;
    int64_t number;
    const bool has_port = host[host_length] == ':' && brio_parse_integer(&port, '/', 1, 65535, &number);
    if (host_length == 0 || (host + host_length != path && !has_port) || path[strspn(path, PATH_CHARACTERS)])
        return BRIO_INVALID(error, "an address such as https://example.org/game/, in ASCII and without a query");
    const bool is_local = is_host(host, host_length, "localhost") || is_host(host, host_length, "127.0.0.1");
    if (brio_starts_with(out->text, "https://") || (is_local && brio_starts_with(out->text, "http://"))) return BRIO_OK;
    return BRIO_INVALID(error, "an https address, since circles' keys go there; only localhost may have http");
}
