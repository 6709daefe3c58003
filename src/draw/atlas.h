/* The inside of an atlas, and the playing of frames, which grids share with it. */
#ifndef BRIO_DRAW_ATLAS_H
#define BRIO_DRAW_ATLAS_H

#include <brio/atlas.h>

typedef struct brio_atlas_name {
    const char *name;
    size_t index;
} brio_atlas_name;

/* An animation, ready to play. */
typedef struct brio_frame_sequence {
    brio_atlas_animation animation;
    /* When each of its frames starts, and the last one ends, measured from any time. NULL if each takes `step`. */
    const double *times;
    double step;
} brio_frame_sequence;

struct brio_atlas {
    brio_allocator allocator;
    brio_atlas_frame *frames;
    size_t frame_count;
    brio_frame_sequence *sequences; /* the named ones, and then the unnamed one */
    size_t animation_count;
    brio_atlas_name *names; /* the frames', sorted, and then the animations', sorted */
    double *times;          /* for all frames in order, and then for each animation that has a list */
    uint32_t *lists;
    char *text;
    brio_image **images; /* those that it owns */
    size_t image_count;
    const brio_image *cover;
    struct brio_cache_entry *entry; /* owned; NULL unless it is in a cache */
};

/* atlas_frames.c */
brio_result brio_check_atlas_frame(const brio_atlas_frame *frame, brio_error *error);
/* A new image of this size, with the frame's stored pixels upright and their top left at `place`. It has the
 * denser versions that the page has. */
brio_result brio_copy_frame(const brio_atlas_frame *frame, brio_vec2 place, brio_vec2 size,
                            const brio_allocator *allocator, brio_image **out, brio_error *error);
/* Draws so that `part` of the untrimmed frame fills `rect`. */
brio_result brio_draw_frame_part(const brio_atlas_frame *frame, brio_rect part, const brio_pen *pen, brio_rect rect,
                                 brio_draw_list *list, brio_error *error);

/* sequence.c. Without an atlas, these are for a grid of `count` cells. */
brio_result brio_sequence_open(const brio_atlas *atlas, size_t count, const brio_flipbook_desc *desc,
                               brio_frame_sequence *out, brio_error *error);
/* As brio_atlas_find_frame. In an atlas, a position counts within `sequence`, unless that is NULL. */
brio_result brio_find_frame_index(const brio_atlas *atlas, size_t count, const brio_frame_sequence *sequence,
                                  const char *name, size_t *out, brio_error *error);
/* The seconds of the first pass, at a speed of 1. */
double brio_sequence_length(const brio_frame_sequence *sequence);
/* The seconds of all its passes, at a speed of 1; infinite if it never ends. */
double brio_sequence_duration(const brio_frame_sequence *sequence);
/* The passes made in this time, up to the sequence's loops. */
double brio_sequence_progress(const brio_frame_sequence *sequence, double time);
/* The seconds after which it repeats, at a speed of 1; 0 if it has ended or has a single frame. */
double brio_sequence_cycle(const brio_frame_sequence *sequence, double progress);
/* The index of the frame that shows after this many passes. */
size_t brio_sequence_frame(const brio_frame_sequence *sequence, double progress);

#endif
