#include "particles/cadence.h"

#include "base/error.h"
#include "base/memory.h"
#include "particles/limit.h"
#include "particles/spread.h"

#include <math.h>
#include <string.h>

#define FIRST_SPACING 8 /* seconds */
#define FAIR_SAMPLE 60  /* seconds */
#define KEPT 0.25       /* seconds of births before those asked for, since a live host goes back a few ticks */

brio_result brio_cadence_check(const brio_cadence *cadence, brio_error *error) {
    brio_cadence given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, cadence, "cadence", error));
    if (!given.step) return BRIO_INVALID(error, "cadence: step is NULL");
    BRIO_TRY(brio_check_range("cadence: state_size", (double)given.state_size, 0, BRIO_MAX_CADENCE_STATE, error));
    return brio_check_range("cadence: longest_life", given.longest_life, 0, BRIO_MAX_LIFE, error);
}

static void push_death(brio_cadence_place *place, double time) {
    size_t at = place->alive++;
    for (; at > 0 && place->deaths[(at - 1) / 2] > time; at = (at - 1) / 2) {
        place->deaths[at] = place->deaths[(at - 1) / 2];
    }
    place->deaths[at] = time;
}

static void pop_death(brio_cadence_place *place) {
    double *deaths = place->deaths, last = deaths[--place->alive];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < place->alive; at = child) {
        if (child + 1 < place->alive && deaths[child + 1] < deaths[child]) child++;
        if (last <= deaths[child]) break;
        deaths[at] = deaths[child];
    }
    deaths[at] = last;
}

static brio_result check_birth(const brio_cadence_player *player, const brio_cadence_birth *birth, brio_error *error) {
    const float numbers[] = {birth->life, birth->age, birth->x, birth->y, birth->direction};
    bool sound = birth->time >= player->place.last_birth && birth->time >= player->step.start &&
                 isfinite(birth->time) && birth->place_time <= birth->time && isfinite(birth->place_time) &&
                 !isnan(birth->frees_at) && birth->age >= 0;
    for (size_t i = 0; i < BRIO_COUNT(numbers); i++) sound = sound && fabsf(numbers[i]) <= BRIO_FAR;
    if (!sound) return BRIO_INVALID(error, "cadence: the birth at %g s is out of order, or out of range", birth->time);
    if (player->place.alive < BRIO_MAX_PARTICLES && player->count < BRIO_MAX_PARTICLES) return BRIO_OK;
    return brio_too_many_particles(error);
}

static brio_result too_far(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                     "the effect's births depend on each other, and the limit for playing "
                     "them through is %g steps and births at a time",
                     BRIO_MAX_CADENCE_STEPS);
}

static brio_result count_work(brio_cadence_player *player, brio_error *error) {
    return ++player->work <= BRIO_MAX_CADENCE_STEPS ? BRIO_OK : too_far(error);
}

brio_result brio_cadence_bear(brio_cadence_step *step, const brio_cadence_birth *birth, brio_error *error) {
    brio_cadence_player *player = (brio_cadence_player *)step;
    brio_cadence_place *place = &player->place;
    const brio_allocator *allocator = &player->desc->allocator;
    BRIO_TRY(check_birth(player, birth, error));
    BRIO_TRY(count_work(player, error));
    BRIO_TRY(brio_grow(allocator, &place->deaths, &place->capacity, place->alive + 1, sizeof(double), error));
    if (birth->life > 0 && birth->time > player->kept_from) {
        BRIO_TRY(
            brio_grow(allocator, &player->births, &player->capacity, player->count + 1, sizeof *player->births, error));
        player->births[player->count++] = (brio_played_birth){*birth, place->born};
    }
    push_death(place, birth->frees_at);
    place->last_birth = birth->time;
    step->born = ++place->born;
    step->alive++;
    return BRIO_OK;
}

double brio_cadence_next_death(const brio_cadence_step *step) {
    const brio_cadence_place *place = &((const brio_cadence_player *)step)->place;
    return place->alive > 0 ? place->deaths[0] : HUGE_VAL;
}

static brio_result copy_place(brio_cadence_place *to, const brio_cadence_place *from, const brio_allocator *allocator,
                              brio_error *error) {
    BRIO_TRY(brio_grow(allocator, &to->deaths, &to->capacity, from->alive, sizeof(double), error));
    brio_cadence_place own = *to;
    *to = *from;
    to->deaths = own.deaths;
    to->capacity = own.capacity;
    if (from->alive > 0) memcpy(to->deaths, from->deaths, from->alive * sizeof(double));
    return BRIO_OK;
}

static brio_result keep_checkpoint(brio_cadence_player *player, brio_error *error) {
    brio_cadence_place *kept = player->checkpoints;
    if (player->place.start < kept[player->checkpoint_count - 1].start + player->spacing) return BRIO_OK;
    if (player->checkpoint_count == BRIO_CHECKPOINTS) {
        for (size_t i = 1; i < BRIO_CHECKPOINTS / 2; i++) { /* by swapping, since each owns its heap */
            brio_cadence_place dropped = kept[i];
            kept[i] = kept[2 * i];
            kept[2 * i] = dropped;
        }
        player->checkpoint_count /= 2;
        player->spacing *= 2;
    }
    BRIO_TRY(copy_place(&kept[player->checkpoint_count], &player->place, &player->desc->allocator, error));
    player->checkpoint_count++;
    return BRIO_OK;
}

static brio_result take_step(brio_cadence_player *player, brio_error *error) {
    const brio_cadence *cadence = player->desc->cadence;
    brio_cadence_place *place = &player->place;
    BRIO_TRY(count_work(player, error));
    BRIO_TRY(keep_checkpoint(player, error));
    while (place->alive > 0 && place->deaths[0] <= place->start) pop_death(place);
    player->step = (brio_cadence_step){place->state,           player->step.seed, place->born,
                                       (uint32_t)place->alive, place->start,      HUGE_VAL};
    BRIO_TRY(cadence->step(cadence->user, &player->step, error));
    if (!(player->step.next >= place->start)) {
        return BRIO_INVALID(error, "cadence: the step after the one at %g s starts before it", place->start);
    }
    place->start = player->step.next;
    return BRIO_OK;
}

static size_t birth_after(const brio_cadence_player *player, double time) {
    size_t at = 0;
    for (size_t end = player->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (player->births[middle].cadence_birth.time <= time) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

/* Goes back to the last checkpoint that has made no birth after `from`. */
static brio_result go_before(brio_cadence_player *player, double from, brio_error *error) {
    size_t index = player->checkpoint_count - 1;
    while (index > 0 && player->checkpoints[index].last_birth > from - KEPT) index--;
    const brio_cadence_place *checkpoint = &player->checkpoints[index];
    if (from < player->kept_from || checkpoint->start > player->place.start) {
        player->count = 0;
        player->kept_from = from - KEPT;
        return copy_place(&player->place, checkpoint, &player->desc->allocator, error);
    }
    size_t old = birth_after(player, from - KEPT);
    if (old >= player->count / 2 && from - KEPT > player->kept_from) {
        player->count -= old;
        if (old > 0) memmove(player->births, player->births + old, player->count * sizeof *player->births);
        player->kept_from = from - KEPT;
    }
    return BRIO_OK;
}

/* Refuses a seek that is clearly too far as soon as a sample of the work shows it, without first using up the limit. */
static brio_result run_to(brio_cadence_player *player, double to, brio_error *error) {
    for (double from = player->place.start; player->place.start <= to;) {
        double played = player->place.start - from;
        bool sampled = player->work > BRIO_MAX_CADENCE_STEPS / 100 && played > FAIR_SAMPLE;
        if (sampled && player->work * (to - from) > 2 * BRIO_MAX_CADENCE_STEPS * played) return too_far(error);
        BRIO_TRY(take_step(player, error));
    }
    return BRIO_OK;
}

brio_result brio_cadence_cover(brio_cadence_player *player, const brio_emitter_desc *desc, uint64_t seed, double from,
                               double to, size_t *first, brio_error *error) {
    player->desc = desc;
    player->work = 0;
    if (!player->begun || player->step.seed != seed) {
        brio_cadence_place *start = &player->checkpoints[0];
        *start = (brio_cadence_place){.deaths = start->deaths, .capacity = start->capacity};
        player->step.seed = seed;
        player->checkpoint_count = 1;
        player->spacing = FIRST_SPACING;
        player->kept_from = HUGE_VAL;
    }
    player->begun = false; /* so that the next call starts afresh if this one fails half way */
    BRIO_TRY(go_before(player, from, error));
    BRIO_TRY(run_to(player, to, error));
    player->begun = true;
    *first = birth_after(player, from);
    return BRIO_OK;
}

void brio_cadence_release(brio_cadence_player *player, const brio_allocator *allocator) {
    brio_free(allocator, player->place.deaths);
    brio_free(allocator, player->births);
    for (size_t i = 0; i < BRIO_CHECKPOINTS; i++) brio_free(allocator, player->checkpoints[i].deaths);
}
