/* A graphic: a tree of nodes as plain data, which the kinds "svg" and "lottie" make into nodes of their own.
 * brio/graphic_file.h reads one from a file.
 *
 *     brio_spawn(world, "lottie", BRIO_SETTINGS({"file", BRIO_GRAPHIC(graphic)}), &node, &error); */
#ifndef BRIO_GRAPHIC_H
#define BRIO_GRAPHIC_H

#include <brio/filter.h>
#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_PARTS 200000   /* in one graphic */
#define BRIO_MAX_PART_DEPTH 128 /* parts above a part */

typedef struct brio_part_filter {
    brio_filter_desc desc;
    void (*animate)(void *user, double frame, brio_filter_desc *desc); /* optional: changes a copy of `desc` */
    void *user;
} brio_part_filter;

/* Parts are numbered from 1, and siblings draw in that order. */
typedef struct brio_part {
    const char *kind;
    uint32_t parent; /* an earlier part, or 0 for the graphic's rectangle */
    /* As for brio_spawn. An entity's `bits` are the number of any part, and a signal's time is the graphic's frame. */
    const brio_setting *settings;
    size_t setting_count;
    const brio_part_filter *filters; /* as for brio_set_filters */
    size_t filter_count;
} brio_part;

typedef struct brio_marker {
    const char *name;
    double frame, length; /* both in frames */
} brio_marker;

/* Nodes borrow it for their world's life. They share its outlines and signals, so all must be on one thread. */
typedef struct brio_graphic {
    const char *kind;              /* of the node that shows it: "svg" or "lottie" */
    brio_vec2 size;                /* of its rectangle, whose top left is (0, 0); above 0 */
    double fps;                    /* 0 if it is still */
    double first_frame, end_frame; /* it lasts until just before the second */
    const brio_marker *markers;
    size_t marker_count;
    const brio_part *parts;
    size_t part_count;
} brio_graphic;

/* The living node of that name inside any node: the least deep, and of those the first. Zero if there is none. The
 * parts of a graphic are found only so. If no name is exact, letter case, spaces, - and _ do not count. */
BRIO_API brio_entity brio_find_inside(const brio_world *world, brio_entity node, const char *name);

#ifdef __cplusplus
}
#endif

#endif
