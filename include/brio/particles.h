/* Particles: an emitter whose particles at any time follow from its seed, in any order of asking. */
#ifndef BRIO_PARTICLES_H
#define BRIO_PARTICLES_H

#include <brio/draw.h>
#include <brio/signal.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_PARTICLES (1 << 22) /* born in one emitter within its longest life */
#define BRIO_MAX_LIFE 1e6            /* seconds */

/* A particle's own value lies a random fraction of the way from `low` to `high`. A number uses element 0, and a colour
 * is r, g, b, a. */
typedef struct brio_range {
    float low[4], high[4];
} brio_range;

typedef struct brio_stop {
    float at; /* a fraction of the life, from 0 to 1 */
    brio_range range;
    brio_ease ease; /* shapes the segment that ends here */
} brio_stop;

/* How a value differs between particles and, with stops, over each one's life. A particle keeps the same random
 * fraction at every stop. All zero means the default. */
typedef struct brio_spread {
    brio_type type;         /* BRIO_TYPE_NUMBER or BRIO_TYPE_COLOR */
    uint32_t stop_count;    /* if not 0, `range` is unused */
    const brio_stop *stops; /* in order; for size, colour and alpha only */
    brio_range range;
} brio_spread;

BRIO_API brio_spread brio_between(float low, float high);
BRIO_API brio_spread brio_between_colors(brio_color low, brio_color high);
/* It borrows the stops. */
BRIO_API brio_spread brio_over(brio_type type, const brio_stop *stops, uint32_t count);
/* Checks the type, the order of the stops, their eases, and that each number is in [low, high]. */
BRIO_API brio_result brio_spread_check(const brio_spread *spread, const char *name, double low, double high,
                                       brio_error *error);

typedef enum brio_area {
    BRIO_AREA_POINT = 0,
    BRIO_AREA_BOX = 1,  /* centred; the two sizes are its width and height */
    BRIO_AREA_LINE = 2, /* centred; from one end to the other is (first size, second size) */
    BRIO_AREA_DISC = 3, /* the first size is its radius */
    BRIO_AREA_RING = 4  /* the first size is its radius, and the second its thickness */
} brio_area;

/* What a particle takes at its birth. */
typedef struct brio_birth {
    int32_t area; /* brio_area */
    double area_size[2];
    brio_spread life;                   /* seconds; 1 */
    brio_spread speed;                  /* units per second; 0 */
    brio_spread direction;              /* degrees; any */
    brio_spread velocity_x, velocity_y; /* added to speed and direction; 0 */
    brio_spread gravity_x, gravity_y;   /* units per second squared, scaled but not turned by the pose; 0 */
    brio_spread angle;                  /* degrees; 0 */
    brio_spread spin;                   /* degrees per second; 0 */
    brio_spread width;                  /* 8 */
    brio_spread height;                 /* from the width, in the image's proportions */
    brio_spread color;                  /* white */
    brio_spread alpha;                  /* 1 */
} brio_birth;

typedef enum brio_shape { BRIO_SHAPE_SOFT = 0, BRIO_SHAPE_DISC = 1, BRIO_SHAPE_SQUARE = 2 } brio_shape;

typedef struct brio_emitter brio_emitter;

typedef struct brio_emitter_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    uint64_t seed;
    double rate;              /* per second; particle n is born when the rate's integral reaches n + 0.5 */
    brio_signal *rate_signal; /* in place of `rate`; retained; below 0 it counts as 0 */
    brio_pairs bursts;        /* (time, count), in any order */
    double loop;              /* the births of [0, loop) repeat in every period, earlier ones included; 0 for none */
    double tick_rate;         /* the grid that a function is integrated on; 0 means 120 */
    const brio_image *image;  /* borrowed for the emitter's life; NULL for `shape` */
    brio_shape shape;
    /* Optional and pure. For the particle born at `time` it may change *pose, which starts as the identity, and
     * *birth, which starts as below, except for its life and its stops. */
    brio_result (*at_birth)(void *user, double time, brio_transform *pose, brio_birth *birth, brio_error *error);
    void *user;
    const brio_birth *birth; /* NULL for the defaults */
    size_t birth_size;       /* set by the macro, so that brio_birth can grow */
} brio_emitter_desc;
#define BRIO_EMITTER_DESC(...)                                                                                         \
    ((brio_emitter_desc){.struct_size = sizeof(brio_emitter_desc), .birth_size = sizeof(brio_birth), __VA_ARGS__})

typedef struct brio_particle {
    float x, y; /* its centre */
    float width, height;
    float angle;
    float age;
    brio_color color; /* with its alpha */
} brio_particle;

BRIO_API brio_result brio_emitter_create(const brio_emitter_desc *desc, brio_emitter **out, brio_error *error);
BRIO_API void brio_emitter_destroy(brio_emitter *emitter);

/* The particles alive at `time`, in order of birth, until the emitter's next call. Going forward costs the births
 * since the last call, and any other seek those of one longest life. */
BRIO_API brio_result brio_emitter_particles(brio_emitter *emitter, double time, const brio_particle **particles,
                                            size_t *count, brio_error *error);

/* Appends a quad for each. */
BRIO_API brio_result brio_emitter_draw(brio_emitter *emitter, double time, const brio_pen *pen, brio_draw_list *list,
                                       brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
