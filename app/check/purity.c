/* The scene is run twice. At each of a few stops, every function is asked for the same times: in order in the first
 * run, and out of order in the second. Two runs also catch one that only remembers its first call. */
#include "check/purity.h"

#include "array.h"
#include "check/reading.h"

#include <brio/driver.h>
#include <brio/kind.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STOPS 5 /* for the functions that scripts bring in */
#define TIMES 23
#define SHUFFLE 9    /* shares no factor with TIMES */
#define MOST_ALIKE 8 /* of the functions from one line, on one property, at one stop */
#define TALLY_SIZE 1024

typedef struct probe {
    int stop;
    brio_entity entity;
    const char *property;
    reading values[TIMES];
} probe;

typedef struct trial {
    scene *loaded;
    double duration;
    brio_entity *entities;
    size_t entity_count, entity_capacity;
    probe *probes;
    size_t count, capacity;
} trial;

static double stop_time(const trial *self, int stop) {
    return self->duration * stop / (STOPS - 1);
}

/* Off the round numbers, at which a periodic function has the same few values. */
static double sample_time(const trial *self, int index) {
    return self->duration * (index + 0.382) / TIMES;
}

static brio_result add_entity(void *user, const brio_report *report, brio_error *error) {
    trial *self = user;
    brio_result result =
        make_room(&self->entities, &self->entity_capacity, self->entity_count, sizeof(brio_entity), error);
    if (result == BRIO_OK) self->entities[self->entity_count++] = report->entity;
    return result;
}

typedef struct tally {
    uint64_t key;
    int count;
} tally;

static brio_result add_probes(trial *self, int stop, brio_entity entity, tally *tallies, brio_error *error) {
    brio_world *world = scene_world(self->loaded);
    const brio_kind *kind = brio_entity_kind(world, entity);
    const brio_property *property;
    for (size_t i = 0; kind && (property = brio_kind_property(kind, i)); i++) {
        brio_driver driver;
        if (!(property->flags & BRIO_PROPERTY_ANIMATED)) continue;
        brio_result result = brio_driver_of(world, entity, property->name, stop_time(self, stop), &driver, error);
        if (result != BRIO_OK) return result;
        if (driver.type != BRIO_DRIVER_FUNCTION) continue;
        uint64_t key = brio_hash_string(brio_hash_string(0, driver.source ? driver.source : ""), property->name);
        tally *alike = &tallies[key % TALLY_SIZE];
        *alike = (tally){key, alike->key == key ? alike->count + 1 : 1};
        if (alike->count > MOST_ALIKE) continue;
        result = make_room(&self->probes, &self->capacity, self->count, sizeof(probe), error);
        if (result != BRIO_OK) return result;
        self->probes[self->count++] = (probe){stop, entity, property->name};
    }
    return BRIO_OK;
}

/* It runs a scene of its own, because to inspect one is to call its functions. */
static brio_result plan_probes(trial *self, brio_error *error) {
    brio_result result = scene_rerun(self->loaded, HUGE_VAL, error);
    for (int stop = 0; stop < STOPS && result == BRIO_OK; stop++) {
        result = scene_advance(self->loaded, stop_time(self, stop), error);
        if (result != BRIO_OK) break;
        brio_world *world = scene_world(self->loaded);
        self->entity_count = 0;
        brio_inspect_desc visit = BRIO_INSPECT_DESC(.time = stop_time(self, stop), .visit = add_entity, .user = self);
        result = add_entity(self, &(brio_report){.entity = brio_world_scene(world)}, error);
        if (result == BRIO_OK) result = add_entity(self, &(brio_report){.entity = brio_world_camera(world)}, error);
        if (result == BRIO_OK) result = brio_world_inspect(world, &visit, error);
        tally tallies[TALLY_SIZE] = {{0}};
        for (size_t i = 0; i < self->entity_count && result == BRIO_OK; i++)
            result = add_probes(self, stop, self->entities[i], tallies, error);
    }
    return result;
}

static void accuse(const trial *self, const probe *asked, int index, const reading *other, findings *out) {
    brio_world *world = scene_world(self->loaded);
    brio_driver driver;
    label node = label_of(world, asked->entity);
    if (brio_driver_of(world, asked->entity, asked->property, stop_time(self, asked->stop), &driver, NULL) == BRIO_OK &&
        driver.source) {
        node.source[0] = '\0';
        strncat(node.source, driver.source, sizeof node.source - 1);
    }
    finding *found = findings_add(out, &node, asked->property);
    if (!found) return;
    finding_problem(found, "%s at %.3g s is %s or %s, by the order of seeking", asked->property,
                    sample_time(self, index), reading_words(&asked->values[index]).text, reading_words(other).text);
    finding_advice(found, "compute it from t alone, and keep what must add up in a script's update");
}

/* The first run, which has no `out`, notes the values. */
static void ask(const trial *self, probe *asked, findings *out) {
    brio_world *world = scene_world(self->loaded);
    for (int i = 0; i < TIMES; i++) {
        int index = out ? (TIMES - 1 + i * SHUFFLE) % TIMES : i;
        reading value = property_reading(world, asked->entity, asked->property, sample_time(self, index));
        if (!out) asked->values[index] = value;
        if (!out || reading_distance(&value, &asked->values[index], 0) <= 1e-9) continue;
        accuse(self, asked, index, &value, out);
        return;
    }
}

static brio_result run_probes(trial *self, findings *out, brio_error *error) {
    brio_result result = scene_rerun(self->loaded, HUGE_VAL, error);
    for (size_t i = 0; i < self->count && result == BRIO_OK; i++) {
        result = scene_advance(self->loaded, stop_time(self, self->probes[i].stop), error);
        if (result == BRIO_OK) ask(self, &self->probes[i], out);
    }
    return result;
}

brio_result purity_check(scene *loaded, double duration, findings *out, brio_error *error) {
    trial self = {.loaded = loaded, .duration = duration};
    brio_result result = plan_probes(&self, error);
    if (result == BRIO_OK && self.count > 0) result = run_probes(&self, NULL, error);
    if (result == BRIO_OK && self.count > 0) result = run_probes(&self, out, error);
    for (size_t i = 0; i < out->count; i++) out->items[i].count = 1; /* they would count stops, and not nodes */
    free(self.entities);
    free(self.probes);
    return result;
}
