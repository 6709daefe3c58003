/* The text of a libGDX effect. It has no version number, so each later addition is recognised by itself. */
#include "assets/effect/libgdx.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_KEYS (BRIO_MAX_STOPS - 2) /* a spread may need a stop more at each end */
#define SPACES " \t"

typedef struct reader {
    brio_effect_builder *builder;
    char *rest;
    const char *line; /* the next that is not empty, trimmed; NULL after the last */
    int number;       /* its own */
    bool after_gap;   /* an empty line came before it */
    size_t image_names;
} reader;

static void advance(reader *source) {
    for (source->after_gap = false; *source->rest; source->after_gap = true) {
        char *start = source->rest + strspn(source->rest, SPACES), *end = start + strcspn(start, "\r\n");
        source->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        source->number++;
        while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
        *end = '\0';
        source->line = start;
        if (*start) return;
    }
    source->line = NULL;
}

/* Takes the line, so that a failure from here on is about it. */
static void consume(reader *source) {
    source->builder->line = source->number;
    advance(source);
}

static brio_result expected(const reader *source, const char *before, const char *name, const char *after) {
    brio_error *error = source->builder->error;
    source->builder->line = source->number;
    if (!source->line) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "the file ends where \"%s%s%s\" should follow", before, name, after);
    }
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "expected \"%s%s%s\", but found \"%.60s\"", before, name, after,
                     source->line);
}

/* What follows `name` and then `mark` in the text, or NULL. */
static const char *after(const char *text, const char *name, char mark) {
    text += strspn(text, SPACES);
    if (strncasecmp(text, name, strlen(name)) != 0) return NULL;
    text += strlen(name);
    text += strspn(text, SPACES);
    return *text == mark ? text + 1 + strspn(text + 1, SPACES) : NULL;
}

static bool at_header(const reader *source, const char *name) {
    return source->line && *source->line == '-' && after(source->line + 1, name, '-');
}

static bool at_key(const reader *source, const char *key) {
    return source->line && after(source->line, key, ':');
}

static brio_result read_header(reader *source, const char *name) {
    if (!at_header(source, name)) return expected(source, "- ", name, " -");
    consume(source);
    return BRIO_OK;
}

static brio_result read_text(reader *source, const char *key, const char **out) {
    const char *value = source->line ? after(source->line, key, ':') : NULL;
    if (!value) return expected(source, "", key, ":");
    *out = value;
    consume(source);
    return BRIO_OK;
}

static brio_result read_number(reader *source, const char *key, double *out) {
    const char *text = "";
    BRIO_TRY(read_text(source, key, &text));
    return brio_effect_number(source->builder, key, text, out);
}

static brio_result read_count(reader *source, const char *key, size_t least, size_t most, size_t *out) {
    double count;
    BRIO_TRY(read_number(source, key, &count));
    if (count != floor(count) || count < (double)least || count > (double)most) {
        return BRIO_FAIL(source->builder->error, count > (double)most ? BRIO_ERROR_LIMIT : BRIO_ERROR_FILE,
                         "%s is %.10g; it must be a whole number from %zu to %zu", key, count, least, most);
    }
    *out = (size_t)count;
    return BRIO_OK;
}

static brio_result read_flag(reader *source, const char *key, bool *out) {
    const char *text = "";
    BRIO_TRY(read_text(source, key, &text));
    *out = strcasecmp(text, "true") == 0;
    return BRIO_OK;
}

/* For those that older revisions lack. */
static brio_result read_flag_if_there(reader *source, const char *key, bool *out) {
    return at_key(source, key) ? read_flag(source, key, out) : BRIO_OK;
}

/* `words` is a list such as "a, b, c". */
static brio_result read_choice(reader *source, const char *key, const char *words, int *out) {
    const char *text = "";
    BRIO_TRY(read_text(source, key, &text));
    *out = 0;
    for (const char *word = words; *word; ++*out) {
        size_t length = strcspn(word, ",");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0) return BRIO_OK;
        word += length + strspn(word + length, ", ");
    }
    return BRIO_FAIL(source->builder->error, BRIO_ERROR_FILE, "%s is \"%.40s\"; it must be one of %s", key, text,
                     words);
}

/* "nameCount", and then "name0" and so on. */
static brio_result read_list(reader *source, const char *name, size_t stride, double **out, size_t *count) {
    char key[40];
    (void)snprintf(key, sizeof key, "%sCount", name);
    BRIO_TRY(read_count(source, key, stride, stride * MAX_KEYS, count));
    *out = brio_effect_keep(source->builder, *count, sizeof **out);
    if (!*out) return BRIO_NO_MEMORY(source->builder->error);
    for (size_t i = 0; i < *count; i++) {
        (void)snprintf(key, sizeof key, "%s%zu", name, i);
        BRIO_TRY(read_number(source, key, *out + i));
    }
    return BRIO_OK;
}

static brio_result read_keys(reader *source, const char *name, size_t stride, brio_gdx_keys *out) {
    double *values, *timeline;
    size_t value_count, count;
    BRIO_TRY(read_list(source, name, stride, &values, &value_count));
    int line = source->number;
    BRIO_TRY(read_list(source, "timeline", 1, &timeline, &count));
    if (value_count < count * stride) {
        source->builder->line = line;
        return BRIO_FAIL(source->builder->error, BRIO_ERROR_FILE, "timelineCount is %zu, but %sCount is only %zu",
                         count, name, value_count);
    }
    for (size_t i = 1; i < count; i++) timeline[i] = fmax(timeline[i], timeline[i - 1]);
    *out = (brio_gdx_keys){count, stride, values, timeline};
    return BRIO_OK;
}

/* A header, and the low range unless the section says that it is inactive. */
static brio_result read_range(reader *source, const char *header, brio_gdx_curve *out) {
    BRIO_TRY(read_header(source, header));
    out->active = true;
    BRIO_TRY(read_flag_if_there(source, "active", &out->active));
    if (!out->active) return BRIO_OK;
    BRIO_TRY(read_number(source, "lowMin", &out->low[0]));
    return read_number(source, "lowMax", &out->low[1]);
}

static brio_result read_curve(reader *source, const char *header, brio_gdx_curve *out) {
    BRIO_TRY(read_range(source, header, out));
    if (out->active) {
        BRIO_TRY(read_number(source, "highMin", &out->high[0]));
        BRIO_TRY(read_number(source, "highMax", &out->high[1]));
        BRIO_TRY(read_flag(source, "relative", &out->relative));
        BRIO_TRY(read_keys(source, "scaling", 1, &out->keys));
    }
    return read_flag_if_there(source, "independent", &out->independent);
}

static brio_result read_timing(reader *source, brio_gdx_emitter *emitter) {
    BRIO_TRY(read_range(source, "Delay", &emitter->delay));
    BRIO_TRY(read_range(source, "Duration", &emitter->duration));
    BRIO_TRY(read_header(source, "Count"));
    BRIO_TRY(read_count(source, "min", 0, INT32_MAX, &emitter->least));
    BRIO_TRY(read_count(source, "max", 0, INT32_MAX, &emitter->most));
    BRIO_TRY(read_curve(source, "Emission", &emitter->emission));
    BRIO_TRY(read_curve(source, "Life", &emitter->life));
    return read_curve(source, "Life Offset", &emitter->life_offset);
}

static brio_result read_place(reader *source, brio_gdx_emitter *emitter) {
    BRIO_TRY(read_curve(source, "X Offset", &emitter->x_offset));
    BRIO_TRY(read_curve(source, "Y Offset", &emitter->y_offset));
    BRIO_TRY(read_header(source, "Spawn Shape"));
    BRIO_TRY(read_choice(source, "shape", "point, line, square, ellipse", &emitter->shape));
    if (emitter->shape == BRIO_GDX_ELLIPSE) {
        BRIO_TRY(read_flag(source, "edges", &emitter->edges));
        BRIO_TRY(read_choice(source, "side", "both, top, bottom", &emitter->side));
    }
    BRIO_TRY(read_curve(source, "Spawn Width", &emitter->spawn_width));
    return read_curve(source, "Spawn Height", &emitter->spawn_height);
}

static brio_result read_life_curves(reader *source, brio_gdx_emitter *emitter) {
    bool one_scale = at_header(source, "Scale");
    BRIO_TRY(read_curve(source, one_scale ? "Scale" : "X Scale", &emitter->x_scale));
    if (!one_scale) BRIO_TRY(read_curve(source, "Y Scale", &emitter->y_scale));
    BRIO_TRY(read_curve(source, "Velocity", &emitter->velocity));
    BRIO_TRY(read_curve(source, "Angle", &emitter->angle));
    BRIO_TRY(read_curve(source, "Rotation", &emitter->rotation));
    BRIO_TRY(read_curve(source, "Wind", &emitter->wind));
    BRIO_TRY(read_curve(source, "Gravity", &emitter->gravity));
    BRIO_TRY(read_header(source, "Tint"));
    BRIO_TRY(read_keys(source, "colors", 3, &emitter->tint));
    return read_curve(source, "Transparency", &emitter->transparency);
}

static brio_result read_options(reader *source, brio_gdx_emitter *emitter) {
    bool behind; /* a hint for the game */
    BRIO_TRY(read_header(source, "Options"));
    BRIO_TRY(read_flag(source, "attached", &emitter->attached));
    BRIO_TRY(read_flag(source, "continuous", &emitter->continuous));
    BRIO_TRY(read_flag(source, "aligned", &emitter->aligned));
    BRIO_TRY(read_flag(source, "additive", &emitter->additive));
    BRIO_TRY(read_flag(source, "behind", &behind));
    BRIO_TRY(read_flag_if_there(source, "premultipliedAlpha", &emitter->premultiplied));
    if (!at_key(source, "spriteMode")) return BRIO_OK;
    return read_choice(source, "spriteMode", "single, random, animated", &emitter->sprite_mode);
}

static brio_result load_frames(brio_effect_builder *builder, const char *const *paths, size_t count, bool premultiplied,
                               brio_emitter_desc *desc) {
    brio_atlas_frame *frames = brio_effect_keep(builder, count, sizeof *frames);
    if (!frames) return BRIO_NO_MEMORY(builder->error);
    desc->frames = frames;
    desc->frame_count = count;
    for (size_t i = 0; i < count; i++) {
        const brio_image *image;
        brio_error why;
        brio_result result = brio_effect_named_image(builder, paths[i], premultiplied, &image, &why);
        BRIO_TRY(brio_effect_do_without(builder, result, &why));
        if (image) BRIO_TRY(brio_grid_frame(image, (brio_grid){1, 1}, 0, &frames[i], builder->error));
        if (!image) desc->frame_count = 0;
    }
    return BRIO_OK;
}

static brio_result read_images(reader *source, const brio_gdx_emitter *emitter, brio_emitter_desc *desc) {
    const char *paths[BRIO_MAX_EFFECT_IMAGES] = {""};
    size_t count = 0;
    BRIO_TRY(read_header(source, at_header(source, "Image Path") ? "Image Path" : "Image Paths"));
    while (source->line && !source->after_gap) {
        const char *path = source->line;
        consume(source);
        if (++source->image_names > BRIO_MAX_EFFECT_IMAGES) {
            return BRIO_FAIL(source->builder->error, BRIO_ERROR_LIMIT, "it names more images than the limit of %d",
                             BRIO_MAX_EFFECT_IMAGES);
        }
        paths[count++] = path;
        /* Without this check, the next emitter would be read as a list of images. */
        if (at_header(source, "Delay") && !source->after_gap) {
            return BRIO_FAIL(source->builder->error, BRIO_ERROR_FILE,
                             "an empty line must come before an emitter's name");
        }
    }
    if (count == 0 || emitter->sprite_mode == BRIO_GDX_SINGLE) count = 1;
    return load_frames(source->builder, paths, count, emitter->premultiplied, desc);
}

static brio_result read_emitter(reader *source) {
    brio_effect_builder *builder = source->builder;
    brio_effect_layer *layer;
    if (!at_header(source, "Delay")) consume(source); /* its name, which may be empty */
    BRIO_TRY(brio_effect_add_layer(builder, &layer));
    brio_gdx_emitter *emitter = brio_effect_keep(builder, 1, sizeof *emitter);
    if (!emitter) return BRIO_NO_MEMORY(builder->error);
    BRIO_TRY(read_timing(source, emitter));
    BRIO_TRY(read_place(source, emitter));
    BRIO_TRY(read_life_curves(source, emitter));
    BRIO_TRY(read_options(source, emitter));
    BRIO_TRY(read_images(source, emitter, &layer->desc));
    return brio_gdx_translate(builder, emitter, layer);
}

brio_result brio_read_libgdx_effect(brio_effect_builder *builder, char *text) {
    reader source = {.builder = builder};
    source.rest = text;
    for (advance(&source); source.line;) BRIO_TRY(read_emitter(&source));
    return BRIO_OK;
}
