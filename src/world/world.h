/* The inside of the world, for its own files. */
#ifndef BRIO_WORLD_WORLD_H
#define BRIO_WORLD_WORLD_H

#include <brio/image_cache.h>
#include <brio/kind.h>
#include <brio/particles.h>
#include <brio/shape.h>
#include <brio/system.h>
#include <brio/text.h>

#include "base/handles.h"
#include "base/pool.h"
#include "base/table.h"
#include "motion/integral.h"

#include <stdalign.h>

/* The values that every node has. Those of its pose come first, so that they can be sampled alone. */
typedef struct brio_common {
    double x, y, rotation, scale, scale_x, scale_y;
    double z;
    brio_vec2 origin;
    brio_color color;
    double opacity;
    int32_t blend;
    bool visible;
    struct {
        double amplitude, period, wavelength, slice, phase;
        int32_t axis;
    } wobble;
    struct {
        double count, interval, opacity;
    } trail;
    int32_t pin; /* 0 for none */
    const char *name, *source;
    brio_entity parent;
} brio_common;

/* A node's values: the common ones, then its kind's. A node stores only as much of this as its kind uses. */
typedef struct brio_values {
    brio_common common;
    alignas(max_align_t) unsigned char own[BRIO_MAX_VALUES_SIZE];
} brio_values;

#define BRIO_MAX_FIELDS (BRIO_MAX_PROPERTIES + 32)

/* A property of one kind, with all that follows from its row worked out once. */
struct brio_field {
    const struct brio_class *class;
    const brio_property *property;
    size_t offset;      /* in brio_values */
    double least, most; /* the range of its numbers */
    bool angle;
    bool stored_number; /* it is a number that is read as it is stored, while it is in range */
    bool free_number;   /* and no other value, check or cache of its node depends on it */
};

/* A kind, as the world keeps it. The public pointer to a kind is a pointer to this. */
typedef struct brio_class {
    brio_kind kind;
    bool node;   /* it has the common properties, and a place in the tree */
    size_t size; /* of a node's values */
    size_t field_count;
    brio_field fields[BRIO_MAX_FIELDS];
    uint8_t by_name[2 * BRIO_MAX_FIELDS]; /* a hash table of their indices plus 1 */
    brio_values defaults;
} brio_class;

typedef struct brio_binding brio_binding;
typedef struct brio_behaviour brio_behaviour;
typedef struct brio_column brio_column;
typedef struct brio_odometer brio_odometer;

/* One block: the node's values and then its kind's state lie behind it. */
typedef struct brio_record brio_record;
struct brio_record {
    brio_entity entity;
    const brio_class *class;
    uint64_t serial; /* order of creation */
    uint64_t identity;
    brio_record *parent, *first_child, *last_child, *previous, *next;
    /* A ring of the living nodes of its name; NULL if it is in none. */
    brio_record *older, *younger;
    brio_binding *bindings;   /* a list, of the properties that change with time */
    brio_odometer *odometers; /* a list */
    double born, died;        /* infinite for one that was authored; that has not been destroyed */
    bool lingers;             /* it has died, but particles of its own or of its children may live on */
    bool dying;               /* its scripts are being disposed of */
    bool carries;             /* particles take their pose from it, or once did */
    bool has_leapt;           /* a step of its x or its y has been taken for a teleport */
    bool spent, abandoned;    /* see spent.h */
    double spent_from;
    double reach; /* the seconds that trails look back at it */
    struct {
        double until;
        brio_entity parent; /* zero if neither has been changed live */
        int32_t pin;
    } former;                 /* what it hung from before its last change of parent or pin */
    struct brio_moves *moves; /* the changes before that one, if particles may need them; else NULL */
    /* A list of the nodes that have it as their former parent; its own place in such a list, if it is in one. */
    brio_record *first_leaver, *next_leaver, **leaver_link;
    uint32_t component_count;
    brio_behaviour *scripts;
    uint64_t revision; /* counts the live changes that have no past */
    void *state;
    alignas(max_align_t) unsigned char values[];
};

/* The signal function that is running. */
typedef struct brio_call {
    uint64_t number; /* of the outermost; 0 if there is none */
    double real_time, seen_time;
} brio_call;

/* The exposure that is being made. */
typedef struct brio_shutter {
    uint64_t number;
    double open;        /* seconds; 0 outside an exposure */
    double sample, end; /* the time that is being drawn, and the frame's */
} brio_shutter;

typedef struct brio_scripts {
    brio_handles handles;
    brio_pool pool;
    uint64_t *order; /* the handles of those with an update; some may have ended */
    size_t count, capacity;
    size_t updating; /* how many have not */
    size_t running;  /* how many of their functions are under way, one inside another */
    bool ticking;
} brio_scripts;

typedef struct brio_directory {
    brio_record **oldest; /* a hash table: of the living nodes of each name */
    size_t count, capacity;
} brio_directory;

typedef struct brio_sibling {
    double z;
    brio_record *record;
    uint64_t serial; /* the record's, so that sorting need not fetch it */
} brio_sibling;

/* What a draw or an inspection works with. None of it is state: between two of them it only keeps its memory, and
 * the shutter its count. */
typedef struct brio_drawing {
    const brio_frame_desc *frame; /* NULL outside a draw */
    const struct brio_pass *pass;
    brio_jobs jobs;
    brio_simd simd;
    brio_shutter shutter;
    brio_sibling *siblings; /* a stack of the sorted children of each node on the way down */
    size_t sibling_count, sibling_capacity;
    brio_draw_list measured; /* what a node drew, to find its shape */
    brio_particle *unpinned; /* pinned particles, moved into the scene for an inspection */
    size_t unpinned_capacity;
} brio_drawing;

struct brio_world {
    brio_allocator allocator;
    brio_font *font;
    brio_class **classes;
    size_t class_count, class_capacity;

    brio_handles records; /* one that has died stays here for as long as its past may be asked for */
    brio_record *scene;   /* the root of the tree */
    brio_record *camera;
    uint64_t next_serial;
    brio_table tallies;  /* how many nodes of each kind and name have been made */
    uint64_t live_names; /* live nodes whose kind and name had no tally */

    brio_directory directory;
    brio_class *bare_class; /* of entities that are no nodes */
    brio_entity *doomed;    /* a stack of those whose scripts are to be disposed of */
    size_t doomed_count, doomed_capacity;

    brio_column **columns;
    size_t column_count, column_capacity;
    int querying;
    bool has_holes;
    brio_system_desc *systems;
    size_t system_count, system_capacity;
    brio_scripts scripts;
    bool finished;

    brio_vec2 output_size; /* as given to brio_world_set_output */
    double output_ratio;
    bool view_given;                    /* the view was set by itself, and does not follow from the output */
    double longest_reach, shared_reach; /* of any record; and what all have, through functions and insets */

    brio_scene_settings settings;
    double authored_end; /* of the last authored animation, as brio_world_duration last found it */
    uint64_t edits;      /* counts the authored changes; what was cached under another is out of date */
    uint64_t changes;    /* counts the live ones, */
    uint64_t revision;   /* and those of them that have no past and may reach other nodes */
    int reading;         /* how many draws, inspections and reads are under way, one inside another */
    brio_call call;
    uint64_t call_count;
    int keeping; /* what is being read goes into a particle or a sum, which is kept for later frames */

    brio_binding *first_function; /* a list of the bindings that have one, or once had */
    double recorded_tick;         /* up to which their histories have been made */
    bool scripted, in_scripts;    /* a callback or a system has run; one has in the tick that is under way */

    brio_animator *animator; /* its clock is the world's */
    bool live;               /* it has been advanced */
    double tick;             /* the last that was run */
    double eventful_tick;    /* the last in which something live happened */
    bool advancing;
    bool stepping;   /* a system is running, so what is set now has moved since the last tick */
    bool jumping;    /* brio_teleport is at work */
    bool reads_past; /* a function may be asked for a time long gone, and it may read any property */
    bool untidy;     /* it has a past that can be forgotten one day */
    bool exhausted;  /* there was no memory for a tween's segment, so its pictures would be wrong */

    brio_drawing drawing;
    brio_spread spread;                    /* the last that brio_get gave */
    brio_image_cache *images, *own_images; /* the second, if it was given none */
    brio_table keyed;                      /* images with a colour key */
    size_t keyed_kept;                     /* by their last sweep */
    brio_image *soft_dot;
    brio_glyph_cache *glyphs;
};

static inline const brio_common *brio_record_common(const brio_record *record) {
    return (const brio_common *)record->values;
}

static inline const void *brio_record_own(const brio_record *record) {
    return record->values + offsetof(brio_values, own);
}

/* By its table, since the world keeps a copy of each kind. */
static inline bool brio_record_is(const brio_record *record, const brio_kind *kind) {
    return record->class->kind.properties == kind->properties;
}

/* Where a node's own time starts, for its keys, its integrals and its bursts. */
static inline double brio_record_origin(const brio_record *record) {
    return record->born > 0 ? record->born : 0;
}

/* Whether it has died by `time`. */
bool brio_record_gone(const brio_record *record, double time);

/* clock.c */
void brio_note_change(brio_world *world);

/* cuts.c: what switches just as the shutter closes. */
#define BRIO_CUT_PROBE 1e-6 /* seconds before that, at which to look for the old value */
bool brio_is_shutter_sample(const brio_world *world, double time);
/* The frame's time in place of a sample's, if `event` falls on it. */
double brio_cut_time(const brio_world *world, double time, double event);

/* tweens.c */
brio_result brio_create_animator(brio_world *world, brio_error *error);

/* sums.c: what an integral, or an emitter with its own, was made from. */
typedef struct brio_sum_state {
    const brio_signal *signal;
    double loop;
    uint64_t edits, changes;
    double settled; /* the node's time when it was last used; later changes touch nothing before that */
} brio_sum_state;

brio_sum_state brio_sum_state_now(const brio_world *world, const brio_record *record, const brio_integrand *integrand);
/* Whether it must be made anew. If not, but there have been changes, it must forget from `settled` on. */
bool brio_sum_outdated(const brio_sum_state *made, const brio_sum_state *now);

/* entities.c: handles and the tree. */
brio_result brio_find_record(const brio_world *world, brio_entity entity, brio_record **out, brio_error *error);
/* With its defaults, and outside the tree. */
brio_result brio_record_create(brio_world *world, const brio_class *class, brio_record **out, brio_error *error);
/* Out of the tree, and of the tree's past. */
void brio_record_detach(brio_record *record);
brio_result brio_check_parent(const brio_world *world, const brio_record *record, brio_entity parent, brio_record **out,
                              brio_error *error);
void brio_record_attach(brio_record *record, brio_record *parent);
/* Its present parent and pin become the former ones, which hold before `time`. */
void brio_record_leave(brio_record *record, double time);
brio_result brio_check_writable(const brio_world *world, brio_error *error);
brio_node brio_record_node(brio_world *world, const brio_record *record, double time);
/* The record of a node that is being drawn or read. */
brio_record *brio_node_record(const brio_node *node);

/* destroy.c. Its scripts must have ended. */
void brio_record_destroy(brio_world *world, brio_record *record);

/* names.c: a node is listed, after a reserve, once it has its name, and unlisted before it loses that or dies. */
brio_result brio_reserve_listing(brio_world *world, brio_error *error);
void brio_list_name(brio_world *world, brio_record *record);
void brio_unlist_name(brio_world *world, brio_record *record);

/* components.c */
void brio_detach_all(brio_world *world, brio_record *record);
void brio_release_columns(brio_world *world);

/* systems.c */
void brio_release_systems(brio_world *world);

/* scripts.c */
brio_result brio_add_script_system(brio_world *world, brio_error *error);
/* It ends them all. The first failure, unless `result` is one already, goes there and in `error`. */
void brio_end_scripts(brio_world *world, brio_entity entity, brio_result *result, brio_error *error);
void brio_release_scripts(brio_world *world);

/* hindsight.c */
/* Call it when a node's trail or its parent has changed. */
void brio_note_trail(brio_world *world, brio_record *record);
/* Lets go of the reach of trails that are no more. */
void brio_review_trails(brio_world *world);
/* How many seconds before a frame's time the record may be asked for. */
double brio_hindsight(const brio_world *world, const brio_record *record);
/* False if some of what it was at `time` has been forgotten. */
bool brio_record_recalls(const brio_record *record, double time);

/* input.c */
#define BRIO_INPUT_SYSTEM "input"

/* render.c */
#define BRIO_NODES_SYSTEM "nodes"
brio_result brio_add_render_system(brio_world *world, brio_error *error);

/* classes.c: the registry of kinds. `node` says whether the kind has the common properties. */
brio_result brio_register_class(brio_world *world, const brio_kind *kind, bool node, brio_error *error);
brio_result brio_find_class(const brio_world *world, const char *name, const brio_class **out, brio_error *error);
brio_result brio_find_field(const brio_class *class, const char *name, const brio_field **out, brio_error *error);

/* unknown_key.c */
brio_result brio_refuse_key(const brio_class *class, const char *name, bool for_reading, brio_error *error);

/* set.c */
brio_result brio_record_set(brio_world *world, brio_record *record, const brio_setting *settings, size_t count,
                            brio_error *error);
void brio_record_release_values(brio_world *world, brio_record *record);

/* sample.c: values at a time. */
/* Finds an entity that is to be read at `time`. */
brio_result brio_find_readable(const brio_world *world, brio_entity entity, double time, brio_record **out,
                               brio_error *error);
/* Writes the `size` bytes of the record's values that begin at `offset`, as they are at `time`. */
brio_result brio_sample(brio_record *record, double time, size_t offset, size_t size, void *out, brio_error *error);
/* The kind's own values, sampled and completed. */
brio_result brio_sample_own(const brio_node *node, void *out, brio_error *error);
brio_transform brio_local_transform(const brio_common *common);
/* From the record's space to the scene's, or to the view's if it is under a pin; that is what a canvas's `scene` takes.
 * The second pins to the given view, in place of the scene's. */
brio_result brio_sample_pose(const brio_world *world, brio_record *record, double time, brio_transform *out,
                             brio_error *error);
brio_result brio_sample_pose_in(const brio_world *world, brio_record *record, double time, const brio_rect *view,
                                brio_transform *out, brio_error *error);
/* What a node's x and y are measured from at a time: the pin if there is one, or else the parent. */
typedef struct brio_anchor {
    brio_record *parent;
    int32_t pin;
} brio_anchor;
brio_anchor brio_anchor_at(const brio_world *world, const brio_record *record, double time);
/* Only a node's last move is remembered, so parents of the past may form a ring. A way up ends after this many. */
#define BRIO_MAX_ANCHORS (BRIO_MAX_DEPTH + 1)
/* Whether it, or a node above it, is pinned. */
bool brio_is_on_view(const brio_world *world, const brio_record *record, double time);
/* Says which node a failure belongs to, unless it is a signal's, which has said where it is. */
brio_result brio_blame_record(const brio_record *record, brio_result result, brio_error *error);

/* moves.c */
/* Call it before the record's `former` is replaced. */
brio_result brio_keep_last_move(brio_world *world, brio_record *record, brio_error *error);
/* As brio_anchor_at, for a record that has `moves`. Only poses go back that far, and walks do not. */
brio_anchor brio_earlier_anchor(const brio_world *world, const brio_record *record, double time);
/* Those up to `cut`. */
void brio_forget_moves(brio_world *world, brio_record *record, double cut);

/* walk.c: visits the children that `parent` has at `time`, and those whose particles or ghosts may linger, by z,
 * then in order of creation. */
typedef brio_result brio_visit_record(void *user, brio_record *record, brio_error *error);
brio_result brio_visit_children(brio_world *world, const brio_record *parent, double time, brio_visit_record *visit,
                                void *user, brio_error *error);
/* Checks that a draw or an inspection may begin. */
brio_result brio_check_walk(const brio_world *world, double time, brio_error *error);

/* images.c: images that nodes share, made when they are first needed. */
void brio_begin_images(brio_world *world, double time); /* for a frame */
brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color color,
                                   const brio_image **out, brio_error *error);
brio_result brio_world_soft_dot(brio_world *world, const brio_image **out, brio_error *error);
void brio_release_images(brio_world *world);

#endif
