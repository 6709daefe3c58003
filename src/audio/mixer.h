/* The inside of a mixer. Time is counted in frames of the mix.
 *
 * Cues are summed in blocks that lie on a fixed grid, so no rounding depends on the span that was asked for. The last
 * blocks are kept for the limiter, which looks around each frame, until the log changes under them. */
#ifndef BRIO_AUDIO_MIXER_H
#define BRIO_AUDIO_MIXER_H

#include "audio/filter.h"
#include "audio/sound.h"
#include "base/number.h"

#include <math.h>

enum {
    BRIO_BLOCK_FRAMES = 256,
    BRIO_CELL_FRAMES = 64, /* the limiter's unit */
    BRIO_BLOCK_CELLS = BRIO_BLOCK_FRAMES / BRIO_CELL_FRAMES,
    BRIO_KEPT_BLOCKS = 32,
    BRIO_WINDOW_FRAMES = 8192 /* of the source, for one call of the kernel */
};

#define BRIO_NEVER (INT64_C(1) << 60)

/* From here to the next one, the cue moves at `step` and its gains run straight. After the last they hold. */
typedef struct brio_control_point {
    int64_t frame;
    double position, step; /* in frames of the unrolled sound */
    float gains[2];
} brio_control_point;

typedef struct brio_logged_cue {
    uint64_t number;
    const brio_sound *sound;
    int64_t loops;
    int64_t start, end;           /* the end may be BRIO_NEVER */
    int64_t stop_start, stop_end; /* likewise */
    double from, length;          /* positions */
    double fade_in, fade_out;     /* in frames of the sound */
    bool wraps;
    brio_value controls[3]; /* volume, pan and pitch: numbers and signals */
    int64_t sampled_until;  /* of its signals; BRIO_NEVER if it has none */
    brio_control_point *points;
    size_t point_count, point_capacity;
} brio_logged_cue;

typedef struct brio_mix_block {
    int64_t first; /* BRIO_NEVER if it holds nothing */
    float samples[2][BRIO_BLOCK_FRAMES];
    float safe_gains[BRIO_BLOCK_CELLS]; /* that keep each cell within full scale */
} brio_mix_block;

struct brio_mixer {
    brio_allocator allocator;
    const brio_audio_kernel *kernel;
    brio_filters filters;

    brio_logged_cue *cues; /* in order of their numbers */
    size_t cue_count, cue_capacity;
    uint64_t last_number;
    int64_t earliest; /* the first frame that can be mixed */

    /* What follows from the log. */
    int64_t changed_from; /* the first frame that has changed since the last mix, or BRIO_NEVER */
    int64_t loop;         /* that the rest is for */
    size_t *near;         /* the cues that may be heard in the next span, so that a long log is not searched for each */
    size_t near_count, near_capacity;
    int64_t near_first, near_end;
    brio_mix_block blocks[BRIO_KEPT_BLOCKS];

    float window[2][BRIO_WINDOW_FRAMES];
    float resampled[2][BRIO_BLOCK_FRAMES];
};

static inline int64_t brio_to_frame(double seconds) {
    return (int64_t)floor(brio_clamp(seconds * BRIO_AUDIO_RATE, -0x1p52, 0x1p52) + 0.5);
}

/* Rounds down, below 0 too. */
static inline int64_t brio_floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* log.c */
/* The last one at or before `frame`, or else the first. */
size_t brio_find_control_point(const brio_logged_cue *cue, int64_t frame);
/* Turns the cue's signals into control points, up to `frame` at least. */
brio_result brio_sample_cue(brio_mixer *mixer, brio_logged_cue *cue, int64_t frame, brio_error *error);

/* render.c */
/* Adds what the cue plays in the block of frames that begins at `first`. */
brio_result brio_render_cue(brio_mixer *mixer, brio_logged_cue *cue, int64_t first, brio_mix_block *sum,
                            brio_error *error);

/* mix.c: the frames before one that the limiter looks at. */
enum { BRIO_LIMITER_MEMORY = 24 * BRIO_BLOCK_FRAMES };

#endif
