/* Lua source as tokens, for looking at what a scene says without running it. Any text gives some tokens. */
#ifndef BRIO_SCENE_LEXER_TOKENS_H
#define BRIO_SCENE_LEXER_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SYMBOL } token_kind;

typedef struct token {
    token_kind kind;  /* keywords and numbers are words */
    const char *text; /* in the source; a string's is without its quotes, and with its escapes as written */
    size_t length;
} token;

/* Steps *at over spaces, comments and one token. */
token brio_token_next(const char **at);

/* Whether it is that word or symbol. */
bool brio_token_is(token item, const char *text);

#endif
