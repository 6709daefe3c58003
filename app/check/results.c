#include "check/results.h"

#include "base/error.h"
#include "formats/frame_rate.h"
#include "json/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JSON_VERSION 1
#define MAX_TIPS 3
#define FEATHERED_SPEED 16 /* pixels a frame, over which a feather would have to dissolve the shape */
#define SMOOTH_SPEED 2     /* pixels a frame, under which even a hard edge does not seem to jump */

typedef struct tips {
    char items[MAX_TIPS][LABEL_TEXT_SIZE + 200];
    int count;
} tips;

#define ADD_TIP(list, ...) (void)snprintf((list).items[(list).count++], sizeof(list).items[0], __VA_ARGS__)

static tips smoothness_advice(const check_results *found) {
    tips list = {0};
    const smoothness *change = &found->change;
    const fast_node *fastest = NULL;
    for (size_t i = change->fastest.count; i > 0; i--) {
        const fast_node *next = &change->fastest.items[i - 1];
        if (next->speed > SMOOTH_SPEED && next->feather < 2 * next->speed) fastest = next;
    }
    if (change->overall.harsh == 0) return list;
    if (!fastest) {
        ADD_TIP(list, "nothing with a hard edge moves fast; if the change at %.3g s is a cut or a flash, fade it",
                change->largest_time);
        return list;
    }
    char buffer[LABEL_TEXT_SIZE];
    const char *name = label_text(&fastest->node, buffer);
    if (fastest->takes_feather && fastest->speed <= FEATHERED_SPEED) {
        ADD_TIP(list, "%s: a feather of %.0f pixels would spread its edge's change over two frames", name,
                ceil(2 * fastest->speed));
    } else {
        ADD_TIP(list, "%s: slow it down, or give it softer edges, a trail or less contrast", name);
    }
    if (!found->blurred) {
        ADD_TIP(list, "scene{ shutter = 360, shutter_samples = %.0f } would blur all motion over a frame",
                fmin(fmax(ceil(fastest->speed), 4), 256));
    }
    if (found->range.fps < 50) {
        ADD_TIP(list, "at 50 fps each step would be %.0f%% as long", 100 * found->range.fps / 50);
    }
    return list;
}

static double loop_frames(const check_results *found) {
    return found->loop * found->range.fps;
}

static bool is_whole(const check_results *found) {
    return fabs(loop_frames(found) - round(loop_frames(found))) < 1e-4 && loop_frames(found) > 0.5;
}

static double whole_frames(const check_results *found) {
    return fmax(round(loop_frames(found)), 1);
}

static void print_findings(const findings *list) {
    for (size_t i = 0; i < list->count; i++) {
        const finding *item = &list->items[i];
        printf("  %s: %s", label_text(&item->node, (char[LABEL_TEXT_SIZE]){0}), item->problem);
        if (item->count > 1) printf(" (and %zu more from this line)", item->count - 1);
        printf("\n      %s\n", item->advice);
    }
    if (list->left_out > 0) printf("  and %zu more\n", list->left_out);
}

static void print_smoothness(const check_results *found) {
    const smoothness *change = &found->change;
    printf("\nColour change of a pixel from one frame to the next, of 255:\n");
    printf("  largest  %.0f, at %.3g s\n", change->overall.largest, change->largest_time);
    printf("  mean     %.2f over all pixels, and %.1f over those that change\n", change->overall.mean,
           change->mean_of_changed);
    printf("  harsh    %.0f pixels a frame change by more than %d\n", change->overall.harsh, HARSH_CHANGE);
    if (change->fastest.count > 0) printf("\nFastest, in pixels a frame:\n");
    for (size_t i = 0; i < change->fastest.count; i++) {
        const fast_node *item = &change->fastest.items[i];
        printf("  %6.1f  %s, at %.3g s\n", item->speed, label_text(&item->node, (char[LABEL_TEXT_SIZE]){0}),
               item->time);
    }
    tips advice = smoothness_advice(found);
    if (advice.count > 0) printf("\nFor smoother motion:\n");
    for (int i = 0; i < advice.count; i++) printf("  %s\n", advice.items[i]);
}

void check_print(const check_results *found) {
    const frame_range *range = &found->range;
    printf("%s: %lld frames of %dx%d at %s fps\n\n", found->path, (long long)range->frames, range->picture.width,
           range->picture.height, frame_rate_spell(range->fps).text);
    if (found->loop == 0) {
        printf("Loop: none\n");
    } else {
        const char *closed = is_whole(found) ? "seamless" : "which closes between two frames";
        printf("Loop: %g s, %s\n", found->loop, found->seams.count ? "with a broken seam" : closed);
        print_findings(&found->seams);
    }
    if (found->loop > 0 && !is_whole(found)) {
        printf("  it is %.6g frames long, not a whole number of frames, so a file stumbles as it starts again\n"
               "      use loop = %.7g, or fps = %.7g\n",
               loop_frames(found), whole_frames(found) / range->fps, whole_frames(found) / found->loop);
    }
    printf("Signals: %s\n", found->impure.count ? "impure" : "pure");
    print_findings(&found->impure);
    print_smoothness(found);
}

static json_t *text_or_null(const char *text) {
    return text && *text ? text_json(text) : json_null();
}

/* Takes ownership of both arguments, and returns NULL if either is NULL. */
static json_t *joined(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *label_object(const label *node) {
    char file[sizeof node->source];
    char *colon = strrchr(memcpy(file, node->source, sizeof file), ':');
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    if (line > 0) *colon = '\0';
    return json_pack("{s:o, s:o, s:s, s:o}", "file", text_or_null(file), "line",
                     line > 0 ? json_integer(line) : json_null(), "kind", node->kind, "name", text_or_null(node->name));
}

static json_t *findings_array(const findings *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const finding *item = &list->items[i];
        json_t *fix = item->fix ? json_pack("{s:o}", item->fix, number_json(item->fix_value)) : json_null();
        json_t *rest =
            json_pack("{s:s?, s:I, s:o, s:o, s:o}", "property", item->property, "count", (json_int_t)item->count,
                      "problem", text_or_null(item->problem), "advice", text_or_null(item->advice), "fix", fix);
        array = appended(array, joined(label_object(&item->node), rest));
    }
    return array;
}

static json_t *loop_object(const check_results *found) {
    if (found->loop == 0) return json_null();
    return json_pack("{s:o, s:o, s:b, s:o, s:o}", "duration", number_json(found->loop), "frames",
                     number_json(loop_frames(found)), "whole", is_whole(found), "nearest_duration",
                     number_json(whole_frames(found) / found->range.fps), "nearest_fps",
                     number_json(whole_frames(found) / found->loop));
}

static json_t *smoothness_object(const check_results *found) {
    const smoothness *change = &found->change;
    json_t *fastest = json_array(), *advice = json_array(), *steps = json_array();
    for (size_t i = 0; i < change->fastest.count; i++) {
        const fast_node *item = &change->fastest.items[i];
        json_t *rest = json_pack("{s:o, s:o}", "speed", number_json(item->speed), "time", number_json(item->time));
        fastest = appended(fastest, joined(label_object(&item->node), rest));
    }
    tips list = smoothness_advice(found);
    for (int i = 0; i < list.count; i++) advice = appended(advice, text_or_null(list.items[i]));
    for (size_t i = 0; i < change->count; i++) {
        const frame_change *step = &change->steps[i];
        steps =
            appended(steps, json_pack("{s:o, s:o, s:o, s:o}", "time", number_json((double)(i + 1) / found->range.fps),
                                      "largest", number_json(step->largest), "mean", number_json(step->mean), "harsh",
                                      number_json(step->harsh)));
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "largest", number_json(change->overall.largest),
                     "largest_time", number_json(change->largest_time), "mean", number_json(change->overall.mean),
                     "mean_of_changed", number_json(change->mean_of_changed), "harsh",
                     number_json(change->overall.harsh), "fastest", fastest, "advice", advice, "steps", steps);
}

brio_result check_print_json(const check_results *found, brio_error *error) {
    const frame_range *range = &found->range;
    json_t *all = json_pack("{s:i, s:o, s:b, s:i, s:i, s:o, s:I, s:o, s:o, s:o, s:I, s:o}", "version", JSON_VERSION,
                            "scene", text_or_null(found->path), "ok", found->seams.count + found->impure.count == 0,
                            "width", range->picture.width, "height", range->picture.height, "fps",
                            number_json(range->fps), "frames", (json_int_t)range->frames, "loop", loop_object(found),
                            "seams", findings_array(&found->seams), "impure", findings_array(&found->impure),
                            "left_out", (json_int_t)found->seams.left_out + (json_int_t)found->impure.left_out,
                            "smoothness", smoothness_object(found));
    size_t digits = (size_t)frame_rate_digits(range->fps, 9);
    char *text = all ? json_dumps(all, JSON_REAL_PRECISION(digits)) : NULL;
    json_decref(all);
    if (!text) return BRIO_NO_MEMORY(error);
    puts(text);
    free(text);
    return BRIO_OK;
}
