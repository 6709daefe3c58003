/* Particles: an emitter whose particles at any time follow from its seed, in any order of asking. */
#ifndef BRIO_PARTICLES_H
#define BRIO_PARTICLES_H

#include <brio/atlas.h>
#include <brio/birth.h>
#include <brio/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_PARTICLES (1 << 22)    /* born in one emitter within its longest life */
#define BRIO_MAX_PARTICLE_STEPS 1e10    /* of 1/120 s, for all of an emitter's particles in one seek */
#define BRIO_MAX_EMITTER_GENERATIONS 16 /* emitters that each emit at the deaths of the one before */

typedef enum brio_particle_shape {
    BRIO_PARTICLE_SOFT = 0,
    BRIO_PARTICLE_DISC = 1,
    BRIO_PARTICLE_SQUARE = 2
} brio_particle_shape;

/* What a growing or shrinking size does at its minimum or maximum. */
typedef enum brio_at_limit {
    BRIO_AT_LIMIT_STOP = 0,
    BRIO_AT_LIMIT_REVERSE = 1,
    BRIO_AT_LIMIT_DIE = 2 /* it stops, and the particle dies when its width and its height both have */
} brio_at_limit;

/* What is added to a particle's angle. */
typedef enum brio_particle_align {
    BRIO_PARTICLE_ALIGN_NONE = 0,     /* the emitter's rotation at its birth; with a stretch, as the next */
    BRIO_PARTICLE_ALIGN_VELOCITY = 1, /* the way that it moves */
    BRIO_PARTICLE_ALIGN_DIRECTION = 2 /* its `direction`, whatever else moves it */
} brio_particle_align;

typedef enum brio_frame_order {
    BRIO_FRAMES_LIFE = 0,   /* all frames once, over its life */
    BRIO_FRAMES_RANDOM = 1, /* one frame for good */
    BRIO_FRAMES_LOOP = 2    /* round and round at `fps`, from a random frame */
} brio_frame_order;

/* How a particle's alpha dims its colour, or its coverage. Other engines' blend functions need the last two. */
typedef enum brio_fade { BRIO_FADE_LINEAR = 0, BRIO_FADE_NONE = 1, BRIO_FADE_SQUARED = 2 } brio_fade;

/* For BRIO_AREA_OUTLINE and BRIO_AREA_INSIDE. Without an outline, particles are born at the emitter's own place. */
typedef struct brio_area_outline {
    const brio_outline *outline;
    brio_fill_rule fill_rule;
    bool moved; /* `transform` leads from the outline's space to the emitter's */
    brio_transform transform;
    bool trimmed; /* only this part of the line bears particles, as in a brio_stroke */
    double trim_from, trim_to, trim_offset;
} brio_area_outline;

typedef struct brio_emitter brio_emitter;

typedef struct brio_emitter_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_jobs jobs; /* borrowed for the emitter's life */
    brio_simd simd;
    uint64_t seed;

    /* When particles are born. */
    double rate;              /* per second; particle n is born when the rate's integral reaches n + 0.5 */
    brio_signal *rate_signal; /* in place of `rate`; retained; below 0 it counts as 0 */
    brio_pairs bursts;        /* (time after the start, count), in any order */
    double delay;             /* before it starts */
    double duration;          /* for which it emits; 0 means for ever, though a node's "duration" of 0 is no time */
    double prewarm;           /* it has been emitting this long at time 0; a cadence plays all of that through */
    bool stopped;             /* it waits for brio_emitter_start */
    double loop;              /* the births of [0, loop) repeat in every period, earlier ones included; 0 for none */
    double tick_rate;         /* the grid that a function is integrated on; 0 means 120 */
    double time_scale;        /* speeds up the rate and the ageing; 0 means 1 */
    brio_signal *time_scale_signal;     /* in place of `time_scale`; retained; at 0 or below, time stands still */
    const struct brio_cadence *cadence; /* in place of the rate and the bursts; see brio/effect.h; borrowed */
    brio_emitter
        *at_death_of; /* its bursts are at each death of this one's particles, in place of its start; borrowed */

    /* What they are born with, and how they move. */
    const brio_birth *birth;        /* NULL for the defaults */
    uint32_t birth_size;            /* set by the macro */
    const brio_image *mask;         /* for BRIO_AREA_MASK; borrowed for the emitter's life */
    brio_area_outline area_outline; /* its outline is borrowed likewise */
    bool local;                     /* they follow the emitter, and their surroundings are in its space */
    bool flip_y;                    /* their motion is mirrored top to bottom */
    brio_at_limit at_limit;
    brio_particle_align align;
    double turbulence_size;   /* of one eddy, in units; 0 means 100 */
    double turbulence_period; /* seconds in which the eddies change; 0 means 4 */
    brio_surroundings surroundings;

    /* What they look like. Sizes are those of the first frame; others are drawn in proportion. */
    const brio_image *image; /* borrowed for the emitter's life; NULL for `shape` */
    brio_particle_shape shape;
    const brio_atlas_frame *frames; /* in place of `image`; upright, as an atlas or a grid gives them */
    size_t frame_count;
    brio_frame_order frame_order;
    double fps;                    /* 0 means 12 */
    brio_blend blend;              /* unless the pen's is other than normal */
    brio_fade fade, coverage_fade; /* of the light that it adds, and of how much it hides */
    double aspect;                 /* height over width, where the height is unset; 0 means the image's */
    bool mirrors; /* a width or height below 0 mirrors the image, and is not taken as 0; sizes then have no growth */

    /* Each is optional, is called on the caller's thread, and may be asked about any time, again and again. */
    void *user;
    /* Where the emitter is, in place of brio_emitter_step. */
    brio_result (*pose_at)(void *user, double time, brio_transform *pose, brio_error *error);
    /* May change *birth, which starts as above. Its stops are copied. A life is cut to `longest_life`. */
    brio_result (*birth_at)(void *user, double time, brio_birth *birth, brio_error *error);
    double longest_life; /* 0 means the longest of `birth` */
    /* May change *area, which starts as above. Its outline must last until any of these is next called. */
    brio_result (*area_outline_at)(void *user, double time, brio_area_outline *area, brio_error *error);
    /* May change *surroundings, which start as above. It is asked for every 1/120 s of the particles' time. */
    brio_result (*surroundings_at)(void *user, double time, brio_surroundings *surroundings, brio_error *error);
} brio_emitter_desc;
#define BRIO_EMITTER_DESC(...)                                                                                         \
    ((brio_emitter_desc){.struct_size = sizeof(brio_emitter_desc), .birth_size = sizeof(brio_birth), __VA_ARGS__})

BRIO_API brio_result brio_emitter_create(const brio_emitter_desc *desc, brio_emitter **out, brio_error *error);
BRIO_API void brio_emitter_destroy(brio_emitter *emitter);

/* An emitter that a game moves. It has a clock of its own, from 0, and remembers what it was told for as long as its
 * particles live, and ten seconds more. One that is only drawn at given times needs none of these. */
typedef struct brio_placement {
    double x, y;
    double rotation; /* it turns the short way */
    double scale;    /* 0 means 1 */
} brio_placement;

BRIO_API double brio_emitter_now(const brio_emitter *emitter);
/* Lets `seconds` pass, in which it moves evenly to `to`. With NULL it stays. */
BRIO_API brio_result brio_emitter_step(brio_emitter *emitter, double seconds, const brio_placement *to,
                                       brio_error *error);
/* Moves it at once, without emitting particles along the way. */
BRIO_API brio_result brio_emitter_teleport(brio_emitter *emitter, const brio_placement *to, brio_error *error);
/* A burst now, with the pose and the values that it has at this call. */
BRIO_API brio_result brio_emitter_emit(brio_emitter *emitter, int64_t count, brio_error *error);
/* The same at `place`, wherever the emitter is. `direction`, unless it is NULL, replaces its own, however it is turned,
 * and has no stops. */
BRIO_API brio_result brio_emitter_emit_at(brio_emitter *emitter, int64_t count, brio_vec2 place,
                                          const brio_spread *direction, brio_error *error);
/* Plays it from its beginning, delay and bursts included, unless it is still playing. */
BRIO_API brio_result brio_emitter_start(brio_emitter *emitter, brio_error *error);
/* Stops emitting. Its particles live on. */
BRIO_API brio_result brio_emitter_stop(brio_emitter *emitter, brio_error *error);

/* Each of the calls below is about the particles alive at `time`, in order of birth. Going forward, or up to a second
 * back, costs what has changed. Any other seek costs the births of one longest life. */

BRIO_API brio_result brio_emitter_count(brio_emitter *emitter, double time, size_t *count, brio_error *error);

/* Appends a quad for each. */
BRIO_API brio_result brio_emitter_draw(brio_emitter *emitter, double time, const brio_pen *pen, brio_draw_list *list,
                                       brio_error *error);

typedef struct brio_particle {
    float x, y; /* its centre */
    float width, height;
    float angle;
    float age;
    brio_color color; /* with its alpha */
    uint32_t frame;
} brio_particle;

/* Lists them. The list is valid until the emitter's next call. */
BRIO_API brio_result brio_emitter_particles(brio_emitter *emitter, double time, const brio_particle **particles,
                                            size_t *count, brio_error *error);

/* Some of them, as one array for each value. A local emitter's are in its own space. */
typedef struct brio_particle_batch {
    size_t first, count; /* their places among all */
    const float *x, *y, *width, *height, *angle, *age, *red, *green, *blue, *alpha;
    const float *frame; /* whole numbers */
} brio_particle_batch;

/* The fastest way to a renderer of your own: the batches are still in the cache. `visit` is called on the threads of
 * `jobs`, in any order, and a batch expires when it returns. */
BRIO_API brio_result brio_emitter_visit(brio_emitter *emitter, double time,
                                        void (*visit)(void *user, const brio_particle_batch *batch), void *user,
                                        brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
