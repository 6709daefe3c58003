/* The calls of brio_emitter_emit that may still have particles. Calls in a row share the values that they agree in. */
#ifndef BRIO_PARTICLES_EMISSIONS_H
#define BRIO_PARTICLES_EMISSIONS_H

#include <brio/particles.h>

typedef struct brio_emission {
    double time, own_time;
    uint64_t first, count;
    brio_transform pose; /* at the burst's place */
    brio_vec2 offset;    /* that place, in the emitter's own space */
    size_t values;       /* an index */
} brio_emission;

typedef struct brio_emission_values {
    brio_birth birth;
    brio_stop *stops; /* those of `birth`; the last in a row to have them owns them */
} brio_emission_values;

typedef struct brio_emissions {
    brio_emission *calls; /* in order of time */
    size_t count, capacity;
    brio_emission_values *values;
    size_t value_count, value_capacity;
} brio_emissions;

/* It checks and copies `birth`, and may drop calls whose own time is before `horizon`. */
brio_result brio_emissions_add(brio_emissions *list, brio_emission call, const brio_birth *birth, double horizon,
                               const brio_allocator *allocator, brio_error *error);
/* The first call after `time`. */
size_t brio_emissions_after(const brio_emissions *list, double time);
void brio_emissions_release(brio_emissions *list, const brio_allocator *allocator);

#endif
