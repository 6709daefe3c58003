#include "scene/lexer/tokens.h"

#include "base/strings.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

/* [[...]] or [==[...]==], if one starts there. */
static bool read_long_string(const char **at, token *out) {
    if (**at != '[') return false;
    size_t level = strspn(*at + 1, "=");
    if ((*at)[level + 1] != '[') return false;
    const char *start = *at + level + 2, *end = start + strcspn(start, "]");
    while (*end && !(strspn(end + 1, "=") == level && end[level + 1] == ']')) end += 1 + strcspn(end + 1, "]");
    *out = (token){TOKEN_STRING, start, (size_t)(end - start)};
    *at = *end ? end + level + 2 : end;
    return true;
}

static token read_quoted(const char **at) {
    const char *start = *at + 1, *end = start;
    while (*end && *end != **at) end += end[0] == '\\' && end[1] ? 2 : 1;
    *at = *end ? end + 1 : end;
    return (token){TOKEN_STRING, start, (size_t)(end - start)};
}

token brio_token_next(const char **at) {
    token item;
    for (*at += strspn(*at, " \t\r\n\f\v"); brio_starts_with(*at, "--"); *at += strspn(*at, " \t\r\n\f\v")) {
        *at += 2;
        if (!read_long_string(at, &item)) *at += strcspn(*at, "\r\n");
    }
    if (!**at) return (token){TOKEN_END, *at, 0};
    if (**at == '"' || **at == '\'') return read_quoted(at);
    if (read_long_string(at, &item)) return item;
    item = (token){TOKEN_WORD, *at, strspn(*at, LETTERS)};
    if (item.length == 0) {
        bool compares = strchr("=~<>", **at) && (*at)[1] == '=';
        item = (token){TOKEN_SYMBOL, *at, compares ? 2 : **at == '.' ? strspn(*at, ".") : 1};
    }
    *at += item.length;
    return item;
}

bool brio_token_is(token item, const char *text) {
    return item.kind != TOKEN_STRING && item.length == strlen(text) && memcmp(item.text, text, item.length) == 0;
}
