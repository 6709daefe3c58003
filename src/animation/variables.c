/* The host's variables: finding one's target by its address, and reading and writing it. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/number.h"
#include "base/value.h"

/* The targets whose addresses have one hash: usually one, but a struct and its first member share an address. */
typedef struct variable_entry {
    uint64_t key;
    brio_target *first;
} variable_entry;

/* The address decides where a target is stored, and nothing else: no order follows from it. */
static uint64_t key_of(const void *address) {
    return brio_table_key(brio_hash(0, (uint64_t)(uintptr_t)address));
}

static variable_entry *entry_of(const brio_animator *animator, const void *address) {
    return brio_table_find(&animator->variables, sizeof(variable_entry), key_of(address));
}

brio_result brio_variable_target(brio_animator *animator, brio_target wanted, brio_target **out, brio_error *error) {
    BRIO_TRY(brio_table_reserve(&animator->variables, &animator->allocator, sizeof(variable_entry), error));
    uint64_t key = key_of(wanted.address);
    variable_entry *entry = brio_table_find(&animator->variables, sizeof *entry, key);
    for (*out = entry->first; *out; *out = (*out)->next) {
        const brio_target *found = *out;
        if (found->address != wanted.address || found->variable != wanted.variable) continue;
        if (found->converter == wanted.converter) return BRIO_OK;
    }
    *out = brio_pool_take(&animator->pool, &animator->allocator, sizeof wanted);
    if (!*out) return BRIO_NO_MEMORY(error);
    **out = wanted;
    (*out)->next = entry->first;
    if (!entry->key) animator->variables.count++;
    *entry = (variable_entry){key, *out};
    return BRIO_OK;
}

void brio_variable_remove(brio_animator *animator, brio_target *target) {
    variable_entry *entry = entry_of(animator, target->address);
    brio_target **link = &entry->first;
    while (*link != target) link = &(*link)->next;
    *link = target->next;
    if (!entry->first) brio_table_remove(&animator->variables, sizeof *entry, entry);
    brio_pool_give(&animator->pool, target, sizeof *target);
}

void brio_animator_forget(brio_animator *animator, const void *variable) {
    if (!animator || animator->variables.count == 0) return;
    /* Start over after each drop, since an animation that ends with one target may remove others. */
    for (brio_target *target = entry_of(animator, variable)->first; target;) {
        bool found = target->address == variable;
        if (found) brio_target_drop(animator, target);
        target = found ? entry_of(animator, variable)->first : target->next;
    }
}

void brio_variable_read(const brio_target *target, const void *address, double *numbers) {
    if (target->variable == BRIO_VARIABLE_FLOAT) {
        numbers[0] = (double)*(const float *)address;
    } else if (target->variable == BRIO_VARIABLE_DOUBLE) {
        numbers[0] = *(const double *)address;
    } else if (target->variable == BRIO_VARIABLE_VEC2) {
        numbers[0] = ((const brio_vec2 *)address)->x;
        numbers[1] = ((const brio_vec2 *)address)->y;
    } else if (target->variable == BRIO_VARIABLE_COLOR) {
        brio_value_numbers(&(brio_value){BRIO_TYPE_COLOR, {.color = *(const brio_color *)address}}, numbers);
    } else {
        float floats[BRIO_MAX_CONVERTED] = {0};
        target->converter->read(target->converter->user, address, floats);
        for (uint32_t i = 0; i < target->converter->count; i++) numbers[i] = (double)floats[i];
    }
}

void brio_variable_write(const brio_target *target, const double *numbers) {
    if (target->variable == BRIO_VARIABLE_FLOAT) {
        *(float *)target->address = brio_to_float(numbers[0]);
    } else if (target->variable == BRIO_VARIABLE_DOUBLE) {
        *(double *)target->address = numbers[0];
    } else if (target->variable == BRIO_VARIABLE_VEC2) {
        *(brio_vec2 *)target->address = (brio_vec2){numbers[0], numbers[1]};
    } else if (target->variable == BRIO_VARIABLE_COLOR) {
        *(brio_color *)target->address = brio_value_from_numbers(BRIO_TYPE_COLOR, numbers).as.color;
    } else {
        float floats[BRIO_MAX_CONVERTED];
        for (uint32_t i = 0; i < target->converter->count; i++) floats[i] = brio_to_float(numbers[i]);
        target->converter->write(target->converter->user, target->address, floats);
    }
}

static void write_at(const brio_track *track, double position, double now, brio_view view) {
    brio_target *target = track->target;
    if (!target || target->owner != track || target->variable == BRIO_VARIABLE_NONE) return;
    brio_place place;
    const brio_track *chosen = brio_track_choose(track, position, now, view, &place);
    /* A step that has finished must not undo what the game does with its variable while the timeline plays on. */
    if (target->written == chosen && target->written_at == place.fraction) return;
    target->written = chosen;
    target->written_at = place.fraction;
    double numbers[BRIO_MAX_CONVERTED];
    brio_track_numbers(chosen, &place, numbers);
    brio_variable_write(target, numbers);
}

void brio_track_write(const brio_animator *animator, const brio_track *track, brio_view view) {
    brio_glide_end(animator, track->playable->root);
    double now = brio_root_now(animator, track->playable->root);
    write_at(track, brio_playhead_shown(&track->playable->root->playhead, now), now, view);
}

void brio_root_write(const brio_animator *animator, const brio_playable *root) {
    if (root->counts.variables == 0) return;
    brio_glide_end(animator, root);
    double now = brio_root_now(animator, root), position = brio_playhead_shown(&root->playhead, now);
    for (const brio_track *track = root->first_track; track; track = track->next) {
        write_at(track, position, now, BRIO_VIEW_SHOWN);
    }
}
