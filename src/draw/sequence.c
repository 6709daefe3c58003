/* Finding frames and animations by name, and the frame that an animation shows at a time. */
#include "draw/atlas.h"

#include <brio/value.h>

#include "base/error.h"
#include "base/number.h"
#include "base/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* As a fraction of a pass. Without it 0.3 s, which is 2.999... frames of 0.1 s, would show a frame late. */
#define SLACK 1e-9

/* The first of the sorted names that does not come before `name`, or NULL. */
static const brio_atlas_name *first_from(const brio_atlas_name *names, size_t count, const char *name) {
    size_t at = 0;
    for (size_t end = count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (strcmp(names[middle].name, name) < 0) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at < count ? &names[at] : NULL;
}

static const brio_frame_sequence *sequence_named(const brio_atlas *atlas, const char *name) {
    if (!atlas) return NULL;
    const brio_atlas_name *found = first_from(atlas->names + atlas->frame_count, atlas->animation_count, name);
    return found && strcmp(found->name, name) == 0 ? &atlas->sequences[found->index] : NULL;
}

static const brio_atlas_name *frame_named(const brio_atlas *atlas, const char *name) {
    if (!atlas) return NULL;
    const brio_atlas_name *found = first_from(atlas->names, atlas->frame_count, name);
    if (found && strcmp(found->name, name) == 0) return found;
    char stem[256];
    size_t length = strlen(name) + 1;
    if (length >= sizeof stem) return NULL;
    (void)snprintf(stem, sizeof stem, "%s.", name);
    /* "run.1.png" comes before "run.png". */
    for (found = first_from(atlas->names, atlas->frame_count, stem);
         found && found < atlas->names + atlas->frame_count && strncmp(found->name, stem, length) == 0; found++) {
        if (!strchr(found->name + length, '.')) return found;
    }
    return NULL;
}

static brio_result unknown_name(const char *what, const char *name, const brio_atlas_name *names, size_t count,
                                brio_error *error) {
    const char *nearest = names[0].name;
    for (size_t i = 1; i < count; i++) {
        const char *const pair[] = {nearest, names[i].name};
        nearest = pair[brio_nearest_word(name, pair, 2)];
    }
    if (!brio_near_word(name, nearest))
        return BRIO_INVALID(error, "unknown %s \"%.100s\"; the file has names such as \"%.100s\"", what, name,
                            names[0].name);
    return BRIO_INVALID(error, "unknown %s \"%.100s\"; did you mean \"%.100s\"?", what, name, nearest);
}

static bool is_position(double number, size_t count) {
    return number >= 1 && number <= (double)count && number == floor(number);
}

/* The atlas's index of the frame that the sequence shows at `step`, from 0, of a forward pass. */
static size_t frame_of(const brio_frame_sequence *sequence, size_t step) {
    const brio_atlas_animation *animation = &sequence->animation;
    if (animation->reverse) step = animation->count - 1 - step;
    return animation->frames ? animation->frames[step] : animation->first + step;
}

brio_result brio_find_frame_index(const brio_atlas *atlas, size_t count, const brio_frame_sequence *sequence,
                                  const char *name, size_t *out, brio_error *error) {
    double number = 0;
    const char *digits = name + (name[0] == '#'), *at = digits;
    bool numbered = brio_scan_number(&at, &number) && brio_scan_end(&at);
    const brio_atlas_name *found = frame_named(atlas, name);
    const brio_frame_sequence *named = sequence_named(atlas, name);
    if (found || named) {
        *out = found ? found->index : frame_of(named, 0);
        return BRIO_OK;
    }
    if (!numbered && atlas) return unknown_name("frame", name, atlas->names, atlas->frame_count, error);
    /* The frames of a grid or an animated image are named by their positions in the whole, and count likewise. */
    if (!atlas || (atlas->animation_count == 0 && strcmp(atlas->frames[0].name, "1") == 0)) sequence = NULL;
    if (sequence) count = sequence->animation.count;
    if (!numbered || !is_position(number, count)) {
        return BRIO_INVALID(error, "frame is %.100s; it must be a whole number from 1 to %zu", numbered ? digits : name,
                            count);
    }
    *out = sequence ? frame_of(sequence, (size_t)number - 1) : (size_t)number - 1;
    return BRIO_OK;
}

static brio_frame_sequence range_sequence(const brio_atlas *atlas, size_t first, size_t count) {
    return (brio_frame_sequence){.animation = {.first = (uint32_t)first, .count = (uint32_t)count},
                                 .times = atlas ? atlas->times + first : NULL,
                                 .step = 1.0 / BRIO_ATLAS_FPS};
}

static bool scan_range(const char *at, double *from, double *to) {
    if (!brio_scan_number(&at, from)) return false;
    *to = *from;
    return (!brio_scan_word(&at, "-") || brio_scan_number(&at, to)) && brio_scan_end(&at);
}

static brio_result find_sequence(const brio_atlas *atlas, size_t count, const char *name, brio_frame_sequence *out,
                                 brio_error *error) {
    const brio_frame_sequence *named = sequence_named(atlas, name);
    double from, to;
    if (named) {
        *out = *named;
        return BRIO_OK;
    }
    if (!scan_range(name, &from, &to)) {
        if (atlas && atlas->animation_count > 0) {
            return unknown_name("animation", name, atlas->names + atlas->frame_count, atlas->animation_count, error);
        }
        return BRIO_INVALID(error, "unknown animation \"%.100s\"; none has a name, so give frames, such as \"1-%zu\"",
                            name, count);
    }
    if (!is_position(from, count) || !is_position(to, count)) {
        return BRIO_INVALID(error, "animation is \"%.100s\"; the frames go from 1 to %zu", name, count);
    }
    *out = range_sequence(atlas, (size_t)brio_min(from, to) - 1, (size_t)fabs(to - from) + 1);
    out->animation.reverse = to < from;
    return BRIO_OK;
}

brio_result brio_sequence_open(const brio_atlas *atlas, size_t count, const brio_flipbook_desc *desc,
                               brio_frame_sequence *out, brio_error *error) {
    *out = range_sequence(atlas, 0, atlas && desc->fps == 0 ? 1 : count);
    if (desc->animation) {
        BRIO_TRY(find_sequence(atlas, count, desc->animation, out, error));
    } else if (atlas && atlas->sequences[atlas->animation_count].animation.count > 0) {
        *out = atlas->sequences[atlas->animation_count];
    }
    if (desc->fps > 0) out->times = NULL, out->step = 1 / desc->fps;
    if (desc->loops != 0) out->animation.loops = desc->loops;
    if (desc->speed < 0) out->animation.reverse = !out->animation.reverse;
    return BRIO_OK;
}

/* When `step` starts in a forward pass. The step after the last gives the pass's length. */
static double start_of(const brio_frame_sequence *sequence, size_t step) {
    const double *times = sequence->times;
    size_t count = sequence->animation.count;
    if (!times) return (double)step * sequence->step;
    return sequence->animation.reverse ? times[count] - times[count - step] : times[step] - times[0];
}

double brio_sequence_length(const brio_frame_sequence *sequence) {
    return start_of(sequence, sequence->animation.count);
}

static bool turns(const brio_frame_sequence *sequence) {
    return sequence->animation.yoyo && sequence->animation.count > 1;
}

double brio_sequence_duration(const brio_frame_sequence *sequence) {
    double length = brio_sequence_length(sequence), loops = (double)sequence->animation.loops;
    if (loops <= 0) return HUGE_VAL;
    if (!turns(sequence)) return loops * length;
    return length + floor(loops / 2) * start_of(sequence, sequence->animation.count - 1) +
           floor((loops - 1) / 2) * (length - start_of(sequence, 1));
}

static bool has_ended(const brio_frame_sequence *sequence, double progress) {
    return sequence->animation.loops > 0 && progress + SLACK >= (double)sequence->animation.loops;
}

double brio_sequence_progress(const brio_frame_sequence *sequence, double time) {
    double length = brio_sequence_length(sequence), progress = brio_max(time, 0) / length;
    if (turns(sequence) && progress > 1) {
        /* Each pass after the first leaves out the frame at which it turned. */
        double back = start_of(sequence, sequence->animation.count - 1), forth = length - start_of(sequence, 1);
        double trips = floor((time - length) / (back + forth)), rest = time - length - trips * (back + forth);
        progress = 1 + 2 * trips + (rest < back ? rest / back : 1 + (rest - back) / forth);
    }
    return has_ended(sequence, progress) ? (double)sequence->animation.loops : progress;
}

double brio_sequence_cycle(const brio_frame_sequence *sequence, double progress) {
    if (sequence->animation.count < 2 || has_ended(sequence, progress)) return 0;
    double length = brio_sequence_length(sequence);
    return turns(sequence) ? start_of(sequence, sequence->animation.count - 1) + length - start_of(sequence, 1)
                           : length;
}

size_t brio_sequence_frame(const brio_frame_sequence *sequence, double progress) {
    size_t last = sequence->animation.count - 1;
    if (has_ended(sequence, progress))
        return frame_of(sequence, turns(sequence) && sequence->animation.loops % 2 == 0 ? 0 : last);
    double pass = floor(progress + SLACK), fraction = progress + SLACK - pass;
    double from = 0, to = brio_sequence_length(sequence);
    if (turns(sequence) && fmod(pass, 2) == 1) {
        from = start_of(sequence, last);
        to = 0;
    } else if (turns(sequence) && pass > 0) {
        from = start_of(sequence, 1);
    }
    double time = brio_lerp(from, to, fraction);
    size_t step = 0;
    for (size_t end = last + 1; end - step > 1;) {
        size_t middle = step + (end - step) / 2;
        *(start_of(sequence, middle) <= time ? &step : &end) = middle;
    }
    return frame_of(sequence, step);
}

brio_result brio_atlas_find_frame(const brio_atlas *atlas, const char *name, const brio_atlas_frame **out,
                                  brio_error *error) {
    *out = NULL;
    if (!atlas || !name) return BRIO_INVALID(error, "atlas: the atlas or the name is NULL");
    size_t index = 0;
    BRIO_TRY(brio_find_frame_index(atlas, atlas->frame_count, NULL, name, &index, error));
    *out = &atlas->frames[index];
    return BRIO_OK;
}

brio_result brio_atlas_frame_at(const brio_atlas *atlas, const brio_flipbook_desc *desc, double time,
                                const brio_atlas_frame **out, brio_error *error) {
    *out = NULL;
    brio_flipbook_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "flipbook", error));
    if (!atlas) return BRIO_INVALID(error, "flipbook: the atlas is NULL");
    BRIO_TRY(brio_check_range("flipbook: the time", time, -1e15, 1e15, error));
    BRIO_TRY(brio_check_range("flipbook: fps", given.fps, given.fps == 0 ? 0 : 1e-6, 1e6, error));
    BRIO_TRY(brio_check_range("flipbook: speed", given.speed, -1e6, 1e6, error));
    if (given.loops != BRIO_FOREVER) BRIO_TRY(brio_check_range("flipbook: loops", (double)given.loops, 0, 1e15, error));
    brio_frame_sequence sequence = {0};
    BRIO_TRY(brio_sequence_open(atlas, atlas->frame_count, &given, &sequence, error));
    double progress = brio_sequence_progress(&sequence, given.speed != 0 ? time * fabs(given.speed) : time);
    *out = &atlas->frames[brio_sequence_frame(&sequence, progress)];
    return BRIO_OK;
}
