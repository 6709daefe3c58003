/* Reading the short strings that people type: names, and CSS's functions. None of it depends on the locale. */
#ifndef BRIO_BASE_WORDS_H
#define BRIO_BASE_WORDS_H

#include <brio/value.h>

/* Whether two names are the same apart from letter case, spaces, '-' and '_'. */
bool brio_same_word(const char *a, const char *b);

/* Each skips leading spaces and, if it finds what it looks for, moves *at past it. */
bool brio_scan_word(const char **at, const char *word); /* in any letter case */
bool brio_scan_number(const char **at, double *out);    /* plain decimals */
bool brio_scan_end(const char **at);

#endif
