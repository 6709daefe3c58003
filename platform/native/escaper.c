#include "native/escaper.h"

#include <string.h>

#define PIECE 4096
#define MAX_ESCAPE 6

/* Shows the first character at *out, which it moves on. Returns how many bytes of the text that took. */
static size_t show_character(const char *text, size_t size, char **out) {
    uint32_t code;
    size_t length = brio_utf8_decode(text, size, &code);
    if (brio_utf8_plain_length(text, size) > 0) {
        memcpy(*out, text, length);
        *out += length;
        return length;
    }
    bool as_byte = length == 0 || code < ' ';
    *(*out)++ = '\\';
    *(*out)++ = as_byte ? 'x' : 'u';
    for (int shift = as_byte ? 4 : 12; shift >= 0; shift -= 4) *(*out)++ = "0123456789abcdef"[code >> shift & 15];
    return length ? length : 1;
}

static bool show(const escaper *self, const char *text, size_t size) {
    char shown[PIECE + MAX_ESCAPE], *end = shown;
    for (size_t at = 0; at < size;) {
        if (text[at] >= ' ' && text[at] <= '~') {
            *end++ = text[at++];
        } else {
            char *moved = end;
            at += show_character(text + at, size - at, &moved);
            end = moved;
        }
        if (end - shown < PIECE && at < size) continue;
        if (!self->pass_on(self->user, shown, (size_t)(end - shown))) return false;
        end = shown;
    }
    return true;
}

bool escaper_finish(escaper *self) {
    size_t size = self->held_size;
    self->held_size = 0;
    return show(self, self->held, size);
}

bool escaper_write(escaper *self, const char *text, size_t size) {
    size_t at = 0;
    while (at < size && brio_utf8_is_continuation(text[at]) && brio_utf8_unfinished(self->held, self->held_size))
        self->held[self->held_size++] = text[at++];
    if (at == size && brio_utf8_unfinished(self->held, self->held_size)) return true;
    size_t rest = brio_utf8_unfinished(text + at, size - at);
    if (!escaper_finish(self) || !show(self, text + at, size - at - rest)) return false;
    memcpy(self->held, text + size - rest, rest);
    self->held_size = rest;
    return true;
}
