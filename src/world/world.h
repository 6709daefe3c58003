/* The inside of the world, for its own files. */
#ifndef BRIO_WORLD_WORLD_H
#define BRIO_WORLD_WORLD_H

#include <brio/kind.h>
#include <brio/particles.h>
#include <brio/text.h>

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
    const char *name, *source;
    brio_entity parent;
} brio_common;

/* A node's values: the common ones, then its kind's. A node stores only as much of this as its kind uses. */
typedef struct brio_values {
    brio_common common;
    alignas(max_align_t) unsigned char own[BRIO_MAX_VALUES_SIZE];
} brio_values;

#define BRIO_MAX_FIELDS (BRIO_MAX_PROPERTIES + 32)

/* A property, with its place in brio_values. */
typedef struct brio_field {
    const brio_property *property;
    size_t offset;
} brio_field;

/* A kind, as the world keeps it. The public pointer to a kind is a pointer to this. */
typedef struct brio_class {
    brio_kind kind;
    size_t size; /* of a node's values */
    size_t field_count;
    brio_field fields[BRIO_MAX_FIELDS];
    brio_values defaults;
} brio_class;

/* An animated property. */
typedef struct brio_binding {
    const brio_field *field;
    brio_signal *signal;
    brio_integral *integral; /* made when it is first needed */
    uint64_t integral_revision;
    bool busy; /* its function is running, so to come here again is a cycle */
} brio_binding;

/* One block: the node's values and then its kind's state lie behind it. */
typedef struct brio_record brio_record;
struct brio_record {
    brio_entity entity;
    const brio_class *class;
    uint64_t serial; /* order of creation */
    uint64_t identity;
    brio_record *parent, *first_child, *last_child, *previous, *next;
    brio_binding *bindings;
    size_t binding_count, binding_capacity;
    void *state;
    alignas(max_align_t) unsigned char values[];
};

typedef struct brio_slot {
    brio_record *record;
    uint32_t generation;
    uint32_t next_free; /* as an index plus 1 */
} brio_slot;

typedef struct brio_tally {
    uint64_t key, count;
} brio_tally;

typedef struct brio_keyed_image {
    const brio_image *source;
    brio_color key;
    brio_image *image;
} brio_keyed_image;

typedef struct brio_sibling {
    double z;
    brio_record *record;
} brio_sibling;

struct brio_world {
    brio_allocator allocator;
    brio_font *font;
    brio_class **classes;
    size_t class_count, class_capacity;

    brio_slot *slots;
    size_t slot_count, slot_capacity;
    uint32_t first_free;
    brio_record *scene; /* the root of the tree */
    brio_record *camera;
    uint64_t next_serial;
    brio_tally *names; /* a hash table: how many nodes of each kind and name have been made */
    size_t name_count, name_capacity;

    brio_scene_settings settings;
    uint64_t revision; /* counts changes; what was cached under another is out of date */
    int reading;       /* how many draws, inspections and reads are under way, one inside another */

    brio_spread spread;     /* the last that brio_get gave */
    brio_sibling *siblings; /* a stack of the sorted children of each node on the way down */
    size_t sibling_count, sibling_capacity;
    brio_keyed_image *keyed;
    size_t keyed_count, keyed_capacity;
    brio_image *soft_dot;
    brio_glyph_cache *glyphs;
};

static inline const brio_common *brio_record_common(const brio_record *record) {
    return (const brio_common *)record->values;
}

static inline const void *brio_record_own(const brio_record *record) {
    return record->values + offsetof(brio_values, own);
}

/* entities.c: handles and the tree. */
brio_result brio_find_record(const brio_world *world, brio_entity entity, brio_record **out, brio_error *error);
/* With its defaults, and outside the tree. */
brio_result brio_record_create(brio_world *world, const brio_class *class, brio_record **out, brio_error *error);
void brio_record_destroy(brio_world *world, brio_record *record);
brio_result brio_check_parent(const brio_world *world, const brio_record *record, brio_entity parent, brio_record **out,
                              brio_error *error);
void brio_record_attach(brio_record *record, brio_record *parent);
brio_result brio_check_writable(const brio_world *world, brio_error *error);
brio_node brio_record_node(brio_world *world, const brio_record *record, double time);
/* The record of a node that is being drawn or read. */
brio_record *brio_node_record(const brio_node *node);

/* classes.c: the registry of kinds. `node` says whether the kind has the common properties. */
brio_result brio_register_class(brio_world *world, const brio_kind *kind, bool node, brio_error *error);
brio_result brio_find_class(const brio_world *world, const char *name, const brio_class **out, brio_error *error);
brio_result brio_find_field(const brio_class *class, const char *name, const brio_field **out, brio_error *error);

/* set.c */
brio_result brio_record_set(brio_world *world, brio_record *record, const brio_setting *settings, size_t count,
                            brio_error *error);
void brio_record_release_values(brio_world *world, brio_record *record);

/* sample.c: values at a time. */
brio_binding *brio_find_binding(const brio_record *record, const brio_field *field);
/* Writes the `size` bytes of the record's values that begin at `offset`, as they are at `time`. */
brio_result brio_sample(brio_world *world, brio_record *record, double time, size_t offset, size_t size, void *out,
                        brio_error *error);
/* The kind's own values, sampled and completed. */
brio_result brio_sample_own(const brio_node *node, void *out, brio_error *error);
brio_transform brio_local_transform(const brio_common *common);
/* From the record's space to the scene's. */
brio_result brio_sample_pose(brio_world *world, brio_record *record, double time, brio_transform *out,
                             brio_error *error);
/* Says which node a failure belongs to, unless it is a signal's, which has said where it is. */
brio_result brio_blame_record(const brio_record *record, brio_result result, brio_error *error);

/* walk.c: visits the children of `parent` by z, then in order of creation. */
typedef brio_result brio_visit_record(void *user, brio_record *record, brio_error *error);
brio_result brio_visit_children(brio_world *world, const brio_record *parent, double time, brio_visit_record *visit,
                                void *user, brio_error *error);
/* Checks that a draw or an inspection may begin. */
brio_result brio_check_walk(const brio_world *world, double time, brio_error *error);

/* images.c: images that nodes share, made when they are first needed and kept for the world's life. */
brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color key, const brio_image **out,
                                   brio_error *error);
brio_result brio_world_soft_dot(brio_world *world, const brio_image **out, brio_error *error);
void brio_world_release_images(brio_world *world);

#endif
