/* Entities: their handles, their place in the tree, and their beginning. */
#include <brio/component.h>

#include "world/property/binding.h"

#include "base/error.h"
#include "motion/signal.h"
#include "world/kinds/kinds.h"

#include <math.h>
#include <string.h>

bool brio_alive(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && record->died == HUGE_VAL;
}

static brio_entity first_living(const brio_record *record) {
    while (record && record->died != HUGE_VAL) record = record->next;
    return record ? record->entity : (brio_entity){0};
}

brio_entity brio_first_child(const brio_world *world, brio_entity parent) {
    const brio_record *record = brio_handles_find(&world->records, parent.bits);
    return first_living(record ? record->first_child : NULL);
}

brio_entity brio_next_sibling(const brio_world *world, brio_entity child) {
    const brio_record *record = brio_handles_find(&world->records, child.bits);
    return first_living(record && record->died == HUGE_VAL ? record->next : NULL);
}

brio_result brio_find_record(const brio_world *world, brio_entity entity, brio_record **out, brio_error *error) {
    *out = brio_handles_find(&world->records, entity.bits);
    if (*out && (*out)->died == HUGE_VAL) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_STALE, "the entity has been destroyed, or never existed");
}

const brio_kind *brio_entity_kind(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && (record->died == HUGE_VAL || world->call.number != 0) ? &record->class->kind : NULL;
}

bool brio_record_gone(const brio_record *record, double time) {
    return time + BRIO_INSTANT >= record->died;
}

brio_node brio_record_node(brio_world *world, const brio_record *record, double time) {
    uint64_t seed = brio_hash((uint64_t)(int64_t)world->settings.seed, record->identity);
    return (brio_node){
        world, record->entity, &world->allocator, record->state, seed, time, .user = record->class->kind.user};
}

brio_record *brio_node_record(const brio_node *node) {
    return brio_handles_find(&node->world->records, node->entity.bits);
}

brio_result brio_check_writable(const brio_world *world, brio_error *error) {
    if (world->reading == 0) return BRIO_OK;
    return BRIO_INVALID(error, "%s may read the scene, but not change it",
                        world->call.number != 0 ? "a signal's function"
                                                : "a function that draws, inspects or releases");
}

brio_result brio_record_create(brio_world *world, const brio_class *class, brio_record **out, brio_error *error) {
    BRIO_TRY(brio_handles_reserve(&world->records, &world->allocator, BRIO_MAX_ENTITIES, "entities", error));
    brio_record *record = brio_allocate(&world->allocator, 1, sizeof *record + class->size + class->kind.state_size);
    if (!record) return BRIO_NO_MEMORY(error);
    record->entity.bits = brio_handles_add(&world->records, record);
    record->born = world->live ? brio_world_now(world) : -HUGE_VAL;
    record->died = HUGE_VAL;
    record->class = class;
    record->carries = class->kind.particles || brio_record_is(record, &brio_attractor_kind);
    record->serial = world->next_serial++;
    record->state = record->values + class->size;
    memcpy(record->values, &class->defaults, class->size);
    *out = record;
    return BRIO_OK;
}

static void unlink_child(brio_record *record) {
    if (!record->parent) return;
    *(record->previous ? &record->previous->next : &record->parent->first_child) = record->next;
    *(record->next ? &record->next->previous : &record->parent->last_child) = record->previous;
}

static void unlink_leaver(brio_record *record) {
    if (!record->leaver_link) return;
    *record->leaver_link = record->next_leaver;
    if (record->next_leaver) record->next_leaver->leaver_link = record->leaver_link;
    record->leaver_link = NULL;
}

void brio_record_detach(brio_record *record) {
    unlink_child(record);
    unlink_leaver(record);
    while (record->first_leaver) unlink_leaver(record->first_leaver);
}

void brio_record_leave(brio_record *record, double time) {
    brio_record *parent = record->parent;
    record->former.until = time;
    record->former.parent = parent->entity;
    record->former.pin = brio_record_common(record)->pin;
    unlink_leaver(record);
    record->next_leaver = parent->first_leaver;
    if (parent->first_leaver) parent->first_leaver->leaver_link = &record->next_leaver;
    record->leaver_link = &parent->first_leaver;
    parent->first_leaver = record;
}

void brio_record_attach(brio_record *record, brio_record *parent) {
    if (record->parent == parent) return;
    unlink_child(record);
    record->parent = parent;
    record->previous = parent->last_child;
    record->next = NULL;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = record;
    parent->last_child = record;
    for (; record->carries && parent && !parent->carries; parent = parent->parent) {
        parent->carries = true;
        for (brio_binding *binding = parent->bindings; binding; binding = binding->next) brio_note_readers(binding);
    }
}

static int levels_below(const brio_record *record) {
    int most = 0;
    for (const brio_record *child = record->first_child; child; child = child->next) {
        int levels = 1 + levels_below(child);
        if (levels > most) most = levels;
    }
    return most;
}

brio_result brio_check_parent(const brio_world *world, const brio_record *record, brio_entity parent, brio_record **out,
                              brio_error *error) {
    *out = world->scene;
    if (parent.bits != 0) BRIO_TRY(brio_within(error, brio_find_record(world, parent, out, error), "parent"));
    if (*out == record->parent) return BRIO_OK;
    if (*out == world->camera) return BRIO_INVALID(error, "parent is the camera; it must be a node");
    if (*out != world->scene && !(*out)->class->node) return BRIO_INVALID(error, "parent must be a node");
    if ((*out)->dying || record->dying) {
        return BRIO_INVALID(error, "parent cannot be set while either of the two is being destroyed");
    }
    int depth = levels_below(record);
    for (const brio_record *above = *out; above != world->scene; above = above->parent, depth++) {
        if (above == record) return BRIO_INVALID(error, "parent is the node itself, or lies inside it");
    }
    if (depth <= BRIO_MAX_DEPTH) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "a node would have %d parents above it; the limit is %d", depth,
                     BRIO_MAX_DEPTH);
}

#define MAX_LIVE_TALLIES 1000

typedef struct tally {
    uint64_t key, count;
} tally;

/* By name and ordinal, not by serial: a new node of another kind or name must not reshuffle this one's randomness. */
static uint64_t take_identity(brio_world *world, const brio_record *record) {
    const char *name = brio_record_common(record)->name;
    uint64_t hash = brio_hash_string(brio_hash_string(0, record->class->kind.name), name ? name : "");
    tally *alike = brio_table_find(&world->tallies, sizeof *alike, brio_table_key(hash));
    /* A game may give each node a name of its own for ever. Past so many, new names share one count. */
    if (alike->count == 0 && world->live && world->live_names++ >= MAX_LIVE_TALLIES)
        return brio_hash(hash, world->live_names);
    if (alike->count == 0) world->tallies.count++;
    alike->key = brio_table_key(hash);
    return brio_hash(hash, alike->count++);
}

brio_result brio_spawn(brio_world *world, const char *kind, const brio_setting *settings, size_t count,
                       brio_entity *out, brio_error *error) {
    if (out) *out = (brio_entity){0};
    const brio_class *class;
    brio_record *record;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_find_class(world, kind, &class, error));
    if (class == world->scene->class || class == world->camera->class) {
        return BRIO_INVALID(error, "a world has one %s; set its properties instead", kind);
    }
    BRIO_TRY(brio_table_reserve(&world->tallies, &world->allocator, sizeof(tally), error));
    BRIO_TRY(brio_record_create(world, class, &record, error));
    brio_result result = brio_record_set(world, record, settings, count, error);
    if (result != BRIO_OK) {
        brio_record_destroy(world, record);
        return result;
    }
    record->identity = take_identity(world, record);
    if (out) *out = record->entity;
    return BRIO_OK;
}

brio_result brio_entity_create(brio_world *world, brio_entity *out, brio_error *error) {
    *out = (brio_entity){0};
    brio_record *record;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_record_create(world, world->bare_class, &record, error));
    *out = record->entity;
    return BRIO_OK;
}
