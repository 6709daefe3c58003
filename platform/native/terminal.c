#define _GNU_SOURCE /* NOLINT: for fopencookie */
#include "native/terminal.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_ESCAPE 6

/* Shows the first character at *out, which it moves on. Returns how many bytes of the text that took. */
static size_t show_character(const char *text, size_t size, char **out) {
    uint32_t code;
    size_t length = brio_utf8_decode(text, size, &code);
    if (brio_utf8_plain_length(text, size) > 0) {
        *out = mempcpy(*out, text, length);
        return length;
    }
    bool as_byte = length == 0 || code < ' ';
    *out = mempcpy(*out, as_byte ? "\\x" : "\\u", 2);
    for (int shift = as_byte ? 4 : 12; shift >= 0; shift -= 4) *(*out)++ = "0123456789abcdef"[code >> shift & 15];
    return length ? length : 1;
}

static bool write_all(int descriptor, const char *from, const char *to) {
    while (from < to) {
        ssize_t count = write(descriptor, from, (size_t)(to - from));
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) from += count;
    }
    return true;
}

/* False leaves errno. */
static bool terminal_write(int descriptor, const char *text, size_t size) {
    char shown[BUFSIZ + MAX_ESCAPE], *end = shown;
    for (size_t at = 0; at < size;) {
        if (text[at] >= ' ' && text[at] <= '~') {
            *end++ = text[at++];
        } else {
            char *moved = end;
            at += show_character(text + at, size - at, &moved);
            end = moved;
        }
        if (end - shown < BUFSIZ && at < size) continue;
        if (!write_all(descriptor, shown, end)) return false;
        end = shown;
    }
    return true;
}

typedef struct stream {
    int descriptor;
    char held[BRIO_UTF8_MAX]; /* the start of a character that the end of stdio's buffer has cut */
    size_t held_size;
} stream;

static bool write_held(stream *self) {
    size_t size = self->held_size;
    self->held_size = 0;
    return terminal_write(self->descriptor, self->held, size);
}

static ssize_t on_write(void *cookie, const char *text, size_t size) {
    stream *self = cookie;
    size_t at = 0;
    while (at < size && brio_utf8_is_continuation(text[at]) && brio_utf8_unfinished(self->held, self->held_size))
        self->held[self->held_size++] = text[at++];
    if (at == size && brio_utf8_unfinished(self->held, self->held_size)) return (ssize_t)size;
    size_t rest = brio_utf8_unfinished(text + at, size - at);
    if (!write_held(self) || !terminal_write(self->descriptor, text + at, size - at - rest)) return 0;
    memcpy(self->held, text + size - rest, rest);
    self->held_size = rest;
    return (ssize_t)size;
}

static int on_close(void *cookie) {
    stream *self = cookie;
    bool written = write_held(self), closed = close(self->descriptor) == 0;
    free(self);
    return written && closed ? 0 : EOF;
}

FILE *terminal_open(int descriptor) {
    stream *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->descriptor = descriptor;
    FILE *file = fopencookie(self, "w", (cookie_io_functions_t){.write = on_write, .close = on_close});
    if (!file) free(self);
    return file;
}

bool terminal_protect(void) {
    static stream standard[] = {{STDOUT_FILENO}, {STDERR_FILENO}};
    const cookie_io_functions_t functions = {.write = on_write};
    FILE *out = fopencookie(&standard[0], "w", functions), *err = fopencookie(&standard[1], "w", functions);
    if (out) stdout = out;
    if (err) stderr = err;
    (void)setvbuf(stdout, NULL, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, BUFSIZ);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    return out && err;
}
