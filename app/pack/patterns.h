/* The files that a name which is put together at run time can turn out to be. */
#ifndef APP_PACK_PATTERNS_H
#define APP_PACK_PATTERNS_H

#include "pack/view.h"

/* Adds a string of the scene's to a set of words, with each of its parts between slashes and dots. */
void patterns_add_words(json_t *words, const char *text, size_t length);

/* Whether it says where to look or how a name starts, as "level*.png" and "art/" do, and "*.png" does not. */
bool pattern_is_anchored(const char *pattern);

/* Adds to the set `found` the path of each file that matches a pattern of sources/names.h, from `folder` on. A wildcard
 * stands for any part of one name; or for more, if the folders that it crosses are among the `words`. If the pattern is
 * not anchored, the names must be made of those words and of numbers, since any file beside the scene would fit.
 * If it is, a folder that matches is added too, with its slash.
 *
 * Without `words`, a wildcard crosses no folder, but a folder that matches gives all the files under it. */
void pattern_expand(const scene_view *view, const char *folder, const char *pattern, const json_t *words,
                    json_t *found);

#endif
