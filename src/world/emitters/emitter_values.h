/* The emitter node's values, for its table and for the file that plays it. */
#ifndef BRIO_WORLD_EMITTERS_EMITTER_VALUES_H
#define BRIO_WORLD_EMITTERS_EMITTER_VALUES_H

#include "particles/ribbon.h"
#include "world/emitters/emitting.h"

typedef struct brio_emitter_values {
    brio_emitting_values shared;
    const brio_image *image, *mask;
    const char *animation, *frame;
    struct {
        double columns, rows, spacing, margin;
    } grid;
    double fps;
    int32_t frame_order;
    int32_t shape, space, at_limit, align;
    double rate;
    brio_pairs bursts;
    brio_entity at_death_of, attractors;
    brio_outline *area_outline;
    brio_entity area_node;
    double turbulence_size, turbulence_period;
    brio_rect bounds; /* its width is -1 for the view */
    brio_birth birth;
    struct {
        double length, feather;
        brio_spread width, color;
        const brio_image *image;
    } ribbon;
} brio_emitter_values;

typedef struct brio_emitter_state {
    brio_emitting shared;
    bool attracted;  /* it has attractors, or once had */
    bool refreshing; /* detects a cycle of at_death_of */
    bool life_animated;
    double life_tick, longest_life; /* the longest on the ticks before that one */
} brio_emitter_state;

static inline brio_ribbon_style brio_emitter_ribbon_style(const brio_emitter_values *emitter) {
    return (brio_ribbon_style){.width = emitter->ribbon.width,
                               .color = emitter->ribbon.color,
                               .feather = emitter->ribbon.feather,
                               .image = emitter->ribbon.image};
}

/* emitter.c: the frames that its particles choose from; with `frames` NULL, only their count, which may be 0. */
brio_result brio_emitter_frames(const brio_emitter_values *emitter, brio_atlas_frame *frames, size_t *count,
                                brio_error *error);

/* area.c */
/* Whether its area is, or has been, given an outline or a node. */
bool brio_has_area_outline(const brio_emitting_version *version);
/* An emitter's `area_outline_at`, whose `user` is the version. */
brio_result brio_area_outline_at(void *user, double time, brio_area_outline *area, brio_error *error);
brio_result brio_check_area(const brio_node *node, const brio_emitter_values *emitter, brio_error *error);

#endif
