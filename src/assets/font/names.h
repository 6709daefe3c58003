/* Telling a font's file from an installed family. */
#ifndef BRIO_ASSETS_FONT_NAMES_H
#define BRIO_ASSETS_FONT_NAMES_H

#include "base/strings.h"

/* How much of a name is left without the "#member" of a collection. */
static inline size_t brio_font_path_length(const char *name) {
    for (const char *mark = name; (mark = strchr(mark, '#')); mark++) {
        const char *end = mark - name >= 4 ? mark - 4 : "";
        if (*end == '.' && strchr("tToO", end[1]) && (end[2] | 0x20) == 't' && (end[3] | 0x20) == 'c')
            return (size_t)(mark - name);
    }
    return strlen(name);
}

/* A family's name may end in a version, as "Exo 2.0" does, but not in a word after a dot. */
static inline bool brio_is_font_path(const char *name) {
    const char *dot = strrchr(name, '.');
    return strpbrk(name, "/\\") || name[brio_font_path_length(name)] ||
           (dot && (dot[1] | 0x20) >= 'a' && (dot[1] | 0x20) <= 'z' && !strchr(dot, ' '));
}

#endif
