/* Giving the properties of parts their values. */
#include <brio/signal.h>

#include "assets/files/read.h"
#include "assets/lottie/reader.h"

#include <stdio.h>

double brio_lottie_local_frame(lottie_timeline *timeline, double frame) {
    if (!timeline) return frame;
    if (timeline->asked == frame) return timeline->frame;
    double outer = brio_lottie_local_frame(timeline->outer, frame);
    double own = timeline->remap ? brio_lottie_number(timeline->remap, outer, 0) * timeline->fps
                                 : (outer - timeline->start) / timeline->stretch;
    timeline->asked = frame;
    return timeline->frame = brio_clamp(own, -LOTTIE_LARGEST, LOTTIE_LARGEST);
}

typedef struct placed_source {
    lottie_source source;
    const char *place; /* the file and the layer of an outline, which may pass a limit as it plays; else NULL */
} placed_source;

static brio_result call_source(void *user, double frame, brio_value *out, brio_error *error) {
    placed_source *self = user;
    const brio_result result =
        self->source.read(&self->source, brio_lottie_local_frame(self->source.timeline, frame), out, error);
    return self->place ? brio_within(error, result, self->place) : result;
}

static const char *keep_place(brio_importer *importer) {
    char place[280];
    const char *path = importer->desc->path;
    (void)snprintf(place, sizeof place, "%.100s: %s", path ? brio_file_name(path) : "graphic", importer->place);
    return brio_import_text(importer, place, strlen(place));
}

void brio_lottie_bind(lottie_reader *reader, uint32_t part, const char *name, lottie_source source, bool moves) {
    brio_importer *importer = reader->importer;
    placed_source once, *kept = moves ? brio_import_allocate(importer, 1, sizeof *kept) : &once;
    if (importer->result != BRIO_OK) return;
    source.timeline = reader->timeline;
    *kept = (placed_source){source, moves && strcmp(name, "outline") == 0 ? keep_place(importer) : NULL};
    brio_value value = {BRIO_TYPE_SIGNAL};
    brio_error error;
    const brio_function_desc function =
        BRIO_FUNCTION_DESC(.allocator = *importer->allocator, .call = call_source, .user = kept, .source = "");
    brio_result result = moves ? brio_signal_create_function(&function, &value.as.signal, &error)
                               : source.read(&source, 0, &value, &error);
    if (!brio_import_check(importer, result, &error)) return;
    brio_import_set(importer, part, name, value);
    if (moves) brio_signal_release(value.as.signal);
}

static brio_result read_amount(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    (void)error;
    double number = brio_lottie_number(source->object, frame, 0) * source->numbers[0];
    *out = (brio_value)BRIO_NUMBER(brio_clamp(number, 0, source->numbers[1]));
    return BRIO_OK;
}

void brio_lottie_bind_amount(lottie_reader *reader, uint32_t part, const char *name, lottie_track *track, double factor,
                             double most, double usual) {
    if (!track || (!track->moves && brio_lottie_number(track, 0, 0) * factor == usual)) return;
    brio_lottie_bind(reader, part, name, (lottie_source){read_amount, track, 0, {factor, most}}, track->moves);
}

void brio_lottie_bind_opacity(lottie_reader *reader, uint32_t part, lottie_track *percent) {
    brio_lottie_bind_amount(reader, part, "opacity", percent, 0.01, 1, 1);
}

/* No player uses a colour's fourth number. */
brio_color brio_lottie_color(lottie_track *track, double frame, double unit) {
    if (!track) return (brio_color){0, 0, 0, 1};
    const double *numbers = brio_lottie_sample(track, frame).numbers;
    return (brio_color){(float)brio_clamp(numbers[0] / unit, 0, 1), (float)brio_clamp(numbers[1] / unit, 0, 1),
                        (float)brio_clamp(numbers[2] / unit, 0, 1), 1};
}

static brio_result read_color(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    (void)error;
    *out = (brio_value){BRIO_TYPE_COLOR, {.color = brio_lottie_color(source->object, frame, source->numbers[0])}};
    return BRIO_OK;
}

void brio_lottie_bind_color(lottie_reader *reader, uint32_t part, const char *name, lottie_track *track) {
    brio_lottie_bind(reader, part, name, (lottie_source){read_color, track, 0, {reader->color_unit}},
                     track_moves(track));
}

static brio_result read_span(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    (void)error;
    *out = (brio_value)BRIO_FLAG(frame >= source->numbers[0] && frame < source->numbers[1]);
    return BRIO_OK;
}

void brio_lottie_bind_span(lottie_reader *reader, uint32_t part, double from, double to) {
    const brio_graphic *file = &reader->importer->made->graphic;
    if (!reader->timeline && from <= file->first_frame && to >= file->end_frame) return;
    brio_lottie_bind(reader, part, "visible", (lottie_source){read_span, NULL, 0, {from, to}}, true);
}

void brio_lottie_set_blend(lottie_reader *reader, uint32_t part, const json_t *object) {
    static const char *const modes[] = {
        "multiply",   "screen",     "overlay",   "darken", "lighten",    "color_dodge", "color_burn", "hard_light",
        "soft_light", "difference", "exclusion", "hue",    "saturation", "color",       "luminosity", "add"};
    int mode = whole_of(object, "bm", 0);
    if (mode > (int)BRIO_COUNT(modes) || mode < 0) {
        brio_import_warn(reader->importer, "the blend mode %d is drawn as normal", mode);
    } else if (mode > 0) {
        BRIO_IMPORT_SET(reader->importer, part, "blend", BRIO_STRING(modes[mode - 1]));
    }
}
