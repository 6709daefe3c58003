/* The scene is run twice. Every function is asked for the same times: in order in the first run, and out of order in
 * the second. Two runs also catch one that only remembers its first call. */
#include "check/purity.h"

#include "base/error.h"
#include "base/memory.h"
#include "check/reading.h"
#include "check/subject.h"

#include <brio/driver.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDS 5 /* of sampling every function, since a script's state may make one impure later */
#define TIMES 23
#define SHUFFLE 9   /* shares no factor with TIMES */
#define MOST_KEPT 8 /* of the functions from one line, on one property, whose values are kept for the message */
#define TALLY_SIZE 1024

/* Of all the values that a function gave. */
typedef struct digest {
    double sum; /* of their numbers, each with a weight of its own */
    uint64_t hash;
} digest;

typedef struct probe {
    double time;     /* at which it is sampled */
    double since;    /* in its world */
    subject *inside; /* from malloc; NULL unless it is in an instance */
    brio_entity entity;
    const char *property;
    digest first;
    reading *values; /* TIMES of them, or NULL */
} probe;

typedef struct tally {
    uint64_t key;
    int count;
} tally;

typedef struct purity_test {
    brio_scene *scene;
    double duration;
    double time, asked_until; /* while planning: functions that existed by then have been sampled */
    subject listing;          /* while planning: whose functions are being visited */
    tally tallies[TALLY_SIZE];
    probe *probes;
    size_t count, capacity;
} purity_test;

/* Off the round numbers, at which a periodic function has the same few values. */
static double sample_time(const purity_test *self, const probe *asked, int index) {
    return asked->since + fmax(self->duration - asked->since, 1e-3) * (index + 0.382) / TIMES;
}

static int shuffled(int i) {
    return (TIMES - 1 + i * SHUFFLE) % TIMES;
}

static brio_result add_probe(void *user, const brio_function_use *use, brio_error *error) {
    purity_test *self = user;
    uint64_t key = brio_hash_string(brio_hash_string(0, use->source ? use->source : ""), use->property);
    tally *alike = &self->tallies[key % TALLY_SIZE];
    /* An instance has another time, and many may be alike, so only the first few in each round are sampled. */
    bool inside = self->listing.depth > 0, is_old = use->since <= self->asked_until && self->asked_until > -HUGE_VAL;
    if (inside ? alike->key == key && alike->count >= MOST_KEPT : is_old) return BRIO_OK;
    brio_result result = brio_grow(NULL, &self->probes, &self->capacity, self->count + 1, sizeof(probe), error);
    if (result != BRIO_OK) return result;
    probe *added = &self->probes[self->count++];
    *added = (probe){self->time, fmax(use->since, 0), NULL, use->entity, use->property};
    if (inside && !(added->inside = brio_duplicate(NULL, &self->listing, sizeof(subject))))
        return BRIO_NO_MEMORY(error);
    *alike = (tally){key, alike->key == key ? alike->count + 1 : 1};
    if (alike->count > MOST_KEPT) return BRIO_OK;
    added->values = calloc(TIMES, sizeof *added->values);
    return added->values ? BRIO_OK : BRIO_NO_MEMORY(error);
}

static brio_result add_probes(purity_test *self, const subject *target, brio_error *error);

static brio_result add_probes_below(purity_test *self, const subject *target, brio_entity parent, brio_error *error) {
    const brio_world *world = subject_world(target);
    for (brio_entity node = brio_first_child(world, parent); node.bits; node = brio_next_sibling(world, node)) {
        if (brio_instance_world(world, node)) {
            const subject inner = subject_inside(target, node);
            BRIO_TRY(add_probes(self, &inner, error));
        }
        BRIO_TRY(add_probes_below(self, target, node, error));
    }
    return BRIO_OK;
}

static brio_result add_probes(purity_test *self, const subject *target, brio_error *error) {
    self->listing = *target;
    BRIO_TRY(brio_world_functions(subject_world(target), add_probe, self, error));
    return add_probes_below(self, target, brio_world_scene(subject_world(target)), error);
}

static brio_world *world_of(const purity_test *self, const probe *asked) {
    return asked->inside ? subject_world(asked->inside) : brio_scene_world(self->scene);
}

/* Stops at every frame, so that no function which a picture shows is left out. */
static brio_result plan_probes(purity_test *self, int64_t frames, double fps, brio_error *error) {
    brio_result result = brio_scene_restart(self->scene, HUGE_VAL, error);
    const subject whole = whole_scene(self->scene);
    int64_t round = -1;
    for (int64_t frame = 0; frame < frames && result == BRIO_OK; frame++) {
        int64_t reached = frames > 1 ? frame * (ROUNDS - 1) / (frames - 1) : 0;
        self->asked_until = reached > round ? -HUGE_VAL : self->time;
        if (reached > round) memset(self->tallies, 0, sizeof self->tallies);
        round = reached;
        self->time = (double)frame / fps;
        result = brio_scene_advance(self->scene, self->time, error);
        if (result == BRIO_OK) result = add_probes(self, &whole, error);
    }
    return result;
}

static void accuse(const purity_test *self, const probe *asked, const reading values[TIMES], findings *out) {
    brio_world *world = world_of(self, asked);
    brio_driver driver;
    label node = label_of(world, asked->entity);
    if (brio_driver_of(world, asked->entity, asked->property, asked->time, &driver, NULL) == BRIO_OK && driver.source) {
        node.source[0] = '\0';
        strncat(node.source, driver.source, sizeof node.source - 1);
    }
    finding *found = findings_add(out, &node, asked->property);
    if (!found) return;
    finding_problem(found, "%s depends on the order of seeking", asked->property);
    finding_advice(found, "compute it from t alone, and keep what must add up in a script's update");
    for (int i = 0; i < TIMES && asked->values; i++) {
        int index = shuffled(i);
        if (reading_distance(&values[index], &asked->values[index], 0) <= 1e-9) continue;
        finding_problem(found, "%s at %.3g s is %s or %s, by the order of seeking", asked->property,
                        sample_time(self, asked, index), reading_words(&asked->values[index]).text,
                        reading_words(&values[index]).text);
        return;
    }
}

static digest digest_of(const reading values[TIMES]) {
    digest all = {0};
    for (int i = 0; i < TIMES; i++) {
        all.hash = brio_hash(brio_hash(all.hash, values[i].type), values[i].hash);
        for (int k = 0; k < values[i].count; k++) {
            all.sum += values[i].numbers[k] * (1 + brio_hash_unit(brio_hash((uint64_t)i, (uint64_t)k)));
        }
    }
    return all;
}

/* The first run, which has no `out`, notes the values. */
static void ask(const purity_test *self, probe *asked, findings *out) {
    brio_world *world = world_of(self, asked);
    if (!world) return;
    reading values[TIMES];
    for (int i = 0; i < TIMES; i++) {
        int index = out ? shuffled(i) : i;
        values[index] = property_reading(world, asked->entity, asked->property, sample_time(self, asked, index));
    }
    digest found = digest_of(values);
    if (!out) {
        asked->first = found;
        if (asked->values) memcpy(asked->values, values, sizeof values);
    } else if (found.hash != asked->first.hash || fabs(found.sum - asked->first.sum) > 1e-9 * TIMES) {
        accuse(self, asked, values, out);
    }
}

static brio_result run_probes(purity_test *self, findings *out, brio_error *error) {
    brio_result result = brio_scene_restart(self->scene, HUGE_VAL, error);
    for (size_t i = 0; i < self->count && result == BRIO_OK; i++) {
        result = brio_scene_advance(self->scene, self->probes[i].time, error);
        if (result == BRIO_OK) ask(self, &self->probes[i], out);
    }
    return result;
}

brio_result purity_check(brio_scene *scene, int64_t frames, double fps, findings *out, brio_error *error) {
    purity_test self = {.scene = scene, .duration = fmax((double)frames - 1, 0.5) / fps};
    brio_result result = plan_probes(&self, frames, fps, error);
    if (result == BRIO_OK && self.count > 0) result = run_probes(&self, NULL, error);
    if (result == BRIO_OK && self.count > 0) result = run_probes(&self, out, error);
    for (size_t i = 0; i < out->count; i++) out->items[i].count = 1; /* they would count rounds, and not nodes */
    for (size_t i = 0; i < self.count; i++) {
        free(self.probes[i].values);
        free(self.probes[i].inside);
    }
    free(self.probes);
    return result;
}
