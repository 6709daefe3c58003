/* Choosing what goes into a pack: what the scene has read, and what its sources can name. */
#ifndef APP_PACK_GATHER_H
#define APP_PACK_GATHER_H

#include "pack/view.h"

typedef struct gather_desc {
    const char *main;       /* the scene's file */
    const char *top;        /* its folder, which is empty or ends in a slash */
    json_t *params;         /* an object of strings */
    const json_t *includes; /* a list of names, from that folder on, in which * is a wildcard */
} gather_desc;

/* Adds to the view's set `read`, with which the scene has run. Fails if a file that is named is missing or damaged, or
 * is one that no pack may hold. */
brio_result gather_files(scene_view *view, const gather_desc *desc, brio_error *error);

/* Whether a file's name is that of a licence or a notice. */
bool is_notice_name(const char *path);

#endif
