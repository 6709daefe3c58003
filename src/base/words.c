#include "base/words.h"

#include <string.h>

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t\r\n");
}

bool brio_same_word(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " -_");
        b += strspn(b, " -_");
        if (lower(*a) != lower(*b)) return false;
        if (!*a) return true;
    }
}

bool brio_scan_word(const char **at, const char *word) {
    const char *next = skip_spaces(*at);
    for (; *word; word++, next++) {
        if (lower(*next) != lower(*word)) return false;
    }
    *at = next;
    return true;
}

bool brio_scan_number(const char **at, double *out) {
    const char *next = skip_spaces(*at);
    double sign = *next == '-' ? -1 : 1, digits = 0, divisor = 1;
    if (*next == '-' || *next == '+') next++;
    int count = 0;
    for (bool fraction = false;; next++) {
        if (*next == '.' && !fraction) {
            fraction = true;
        } else if (*next >= '0' && *next <= '9' && count < 100) {
            digits = digits * 10 + (*next - '0');
            if (fraction) divisor *= 10;
            count++;
        } else {
            break;
        }
    }
    if (count == 0) return false;
    *out = sign * digits / divisor;
    *at = next;
    return true;
}

bool brio_scan_end(const char **at) {
    return *skip_spaces(*at) == '\0';
}

enum { COMPARED = 40 }; /* letters; no name of ours is longer */

static size_t compared_length(const char *word) {
    size_t length = 0;
    while (length < COMPARED && word[length]) length++;
    return length;
}

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* The cost of turning `typed` into `word`. Letters left out cost least, so that "rot" is nearer to "rotation" than
 * to "x". */
static unsigned edit_cost(const char *typed, const char *word) {
    enum { MISSING = 2, SWAPPED = 3, EXTRA = 4, WRONG = 5 };
    size_t rows = compared_length(typed), columns = compared_length(word);
    unsigned cost[COMPARED + 1][COMPARED + 1];
    for (size_t j = 0; j <= columns; j++) cost[0][j] = (unsigned)j * MISSING;
    for (size_t i = 1; i <= rows; i++) {
        cost[i][0] = (unsigned)i * EXTRA;
        for (size_t j = 1; j <= columns; j++) {
            unsigned best = cost[i - 1][j - 1] + (lower(typed[i - 1]) == lower(word[j - 1]) ? 0 : WRONG);
            best = least(best, least(cost[i - 1][j] + EXTRA, cost[i][j - 1] + MISSING));
            if (i > 1 && j > 1 && typed[i - 1] == word[j - 2] && typed[i - 2] == word[j - 1]) {
                best = least(best, cost[i - 2][j - 2] + SWAPPED);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

static bool begins_word(const char *typed, const char *word) {
    return compared_length(typed) >= 3 && brio_scan_word(&word, typed);
}

bool brio_near_word(const char *typed, const char *word) {
    size_t length = compared_length(typed), longer = compared_length(word);
    if (begins_word(typed, word)) return true;
    if (length > longer) longer = length;
    return 3 * edit_cost(typed, word) <= 4 * longer; /* about one wrong letter in four */
}

size_t brio_nearest_word(const char *given, const char *const *words, size_t count) {
    size_t nearest = 0;
    unsigned lowest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        unsigned cost = edit_cost(given, words[i]);
        if (cost < lowest) lowest = cost, nearest = i;
    }
    /* A short word that is nothing like it, as "pivot" is for "rot", must not hide a long one that it begins. */
    for (size_t i = 0; i < count && !brio_near_word(given, words[nearest]); i++) {
        if (begins_word(given, words[i])) nearest = i;
    }
    return nearest;
}
