/* What the emitter and the effect node share: each keeps brio_emitters in step with its properties. */
#ifndef BRIO_WORLD_EMITTERS_EMITTING_H
#define BRIO_WORLD_EMITTERS_EMITTING_H

#include "particles/spent.h"
#include "world/entity/builtin.h"
#include "world/entity/kind_table.h"
#include "world/property/binding.h"

#define BRIO_NO_DURATION 1e-12 /* since a descriptor's 0 means for ever */

enum { SPACE_WORLD, SPACE_LOCAL };

/* At the start of both kinds' values. */
typedef struct brio_emitting_values {
    double delay, duration, prewarm;
    bool autostart, emitting;
    double count;
} brio_emitting_values;

#define EMITTING_AT(member) .offset = offsetof(brio_emitting_values, member)
// clang-format off
#define EMITTING_PROPERTIES \
    {"delay", BRIO_TYPE_NUMBER, EMITTING_AT(delay), 0, BRIO_NUMBER(0), "seconds", .high = HUGE_VAL, \
     .help = "Before it starts. Its bursts count from then."}, \
    {"duration", BRIO_TYPE_NUMBER, EMITTING_AT(duration), .unit = "seconds", .high = HUGE_VAL, \
     .help = "For which it emits; for ever if unset."}, \
    {"prewarm", BRIO_TYPE_NUMBER, EMITTING_AT(prewarm), SWITCH, BRIO_NUMBER(0), "seconds", .high = BRIO_MAX_LIFE, \
     .help = "It has been emitting this long when it appears; true makes it full."}, \
    {"autostart", BRIO_TYPE_FLAG, EMITTING_AT(autostart), 0, BRIO_FLAG(true), \
     .help = "False makes it wait for `e:start()`."}, \
    {"emitting", BRIO_TYPE_FLAG, EMITTING_AT(emitting), READ_ONLY, .follows = (const char *const[]){NULL}, \
     .help = "Whether it is between its start, after any `delay`, and its stop or the end of its `duration`."}, \
    {"count", BRIO_TYPE_NUMBER, EMITTING_AT(count), READ_ONLY | WHOLE, .report = "count", \
     .help = "How many of its particles are alive.", .follows = (const char *const[]){NULL}}
// clang-format on

typedef struct brio_emitting brio_emitting;

/* The node between two live changes of properties that keep no past. Each version keeps the particles that were born in
 * it. */
typedef struct brio_emitting_version brio_emitting_version;
struct brio_emitting_version {
    brio_emitting *node;
    brio_emitting_version *earlier, *later;
    void *kept;   /* the kind's values as it ended; NULL for the present one */
    double until; /* the world's time then */
    brio_emitter **emitters;
    size_t count;
    uint64_t revision;    /* of what they were made from; 0 until they are */
    brio_emitter *source; /* at whose deaths they emit, */
    double source_offset; /* and how far its time is ahead */
};

/* At the start of both kinds' states. */
struct brio_emitting {
    brio_world *world;
    brio_record *record;
    brio_emitting_version present, *oldest; /* the second is NULL if there is no other */
    brio_sum_state rate;                    /* what their emitters were made from */
    uint64_t shapes;                        /* how many times emitters have been configured */
    double reach;                           /* as brio_particles_reach last gave it */
    bool drifts;                            /* it is in a loop, but its rate no longer repeats */
    bool still;                             /* its pose is `pose` at all times */
    brio_transform pose;
    bool bursts_on_frame;  /* particles are born just as the shutter closes, */
    uint64_t exposure;     /* in this one */
    brio_particle *listed; /* those of several emitters */
    size_t listed_capacity;
    brio_outline *area_outline; /* that its last particle was born on */

    brio_dormant_emitter *dormant; /* replaces the present emitters while a spent node is suspended; else NULL */
    size_t dormant_count;
    bool quiet; /* its rate has reached 0, first seen at `quiet_since` */
    double quiet_since;
    double needed_tick; /* the last at which pruning found another that emits at its deaths */
};

#define EACH_VERSION(version, state)                                                                                   \
    for (brio_emitting_version * (version) = (state)->oldest ? (state)->oldest : &(state)->present; (version);         \
         (version) = (version)->later)

static inline const void *brio_version_values(const brio_emitting_version *version) {
    return version->kept ? version->kept : brio_record_own(version->node->record);
}

/* The part of updating a node's emitters that differs between the two kinds. */
typedef struct brio_emitting_plan {
    bool breaks_loop; /* something live, besides the pose, makes one period of the loop differ from the next */
    /* Says how many emitters a version has, and gives a revision of all else that `make` depends on. */
    brio_result (*count_emitters)(const brio_node *node, brio_emitting_version *version, size_t *count,
                                  uint64_t *revision, brio_error *error);
    /* The descriptor comes with all that the two kinds share. */
    brio_result (*make)(brio_emitting_version *version, size_t index, brio_emitter_desc *desc, bool same_past,
                        brio_error *error);
} brio_emitting_plan;

/* A kind's refresh calls this first. */
void brio_emitting_attach(const brio_node *node);
brio_result brio_emitting_refresh(const brio_node *node, const brio_emitting_plan *plan, brio_error *error);
/* A plan's `make` calls this last. */
brio_result brio_emitting_configure(brio_emitting_version *version, size_t index, brio_emitter_desc *desc,
                                    bool same_past, brio_error *error);
/* Calls the refresh function of the node's kind. */
brio_result brio_refresh_particles(const brio_node *node, brio_error *error);

/* How far back the living particles of a node may ask about; 0 if it has none. */
brio_result brio_particles_reach(brio_world *world, brio_record *record, double *seconds, brio_error *error);

/* emitting_versions.c */
/* Call it before a live change gives this cell to a field that has no past. The node's particles then stay as they are.
 */
brio_result brio_particles_keep(brio_world *world, brio_record *record, const brio_field *field, const void *cell,
                                brio_error *error);
/* Frees what that has kept, once its particles are dead. `cut` allows for the longest reach of any node. */
void brio_particles_prune(brio_world *world, brio_record *record, double cut, double longest_reach);
void brio_version_release_emitters(brio_emitting_version *version, const brio_allocator *allocator);
/* Frees the versions that ended by `cut`. */
void brio_drop_versions(brio_emitting *state, double cut, const brio_allocator *allocator);

/* The refresh function of each kind. */
brio_result brio_refresh_emitter(const brio_node *node, brio_error *error);
brio_result brio_refresh_effect(const brio_node *node, brio_error *error);

/* The functions of both kinds. */
brio_result brio_emitting_check(const brio_emitting_values *values, brio_error *error);
brio_result brio_emitting_complete(const brio_node *node, void *values, brio_error *error);
brio_result brio_emitting_draw(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error);
brio_result brio_emitting_list(const brio_node *node, const void *values, const brio_particle **particles,
                               size_t *count, brio_error *error);
double brio_emitting_end(const brio_node *node); /* in ending.c */
void brio_emitting_release(const brio_node *node);

#define EMITTING_FUNCTIONS                                                                                             \
    .complete = brio_emitting_complete, .draw = brio_emitting_draw, .particles = brio_emitting_list,                   \
    .end = brio_emitting_end, .release = brio_emitting_release

static inline bool brio_has_particles(const brio_record *record) {
    return record->class->kind.draw == brio_emitting_draw;
}

static inline bool brio_is_emitter(const brio_record *record) {
    return brio_record_is(record, &brio_emitter_kind);
}

/* attractor.c: adds those that the entity is, or has inside it, in the space that `inverse` leads to. */
brio_result brio_gather_attractors(brio_world *world, brio_entity entity, double time, const brio_transform *inverse,
                                   brio_surroundings *around, brio_error *error);

#endif
