/* A sheet's JSON, in the layout that Aseprite exports by default, with the `animations` that PixiJS reads. */
#include "base/error.h"
#include "base/utf8.h"
#include "formats/frame_rate.h"
#include "formats/sheet.h"
#include "native/message.h"

#include <float.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define EXTENSION ".json"
#define DATA_VERSION 2 /* of meta.brio */

static size_t stem_length(const char *name) {
    return (size_t)(strrchr(name, '.') - name);
}

brio_result sheet_data_name(const char *image, char **out, brio_error *error) {
    if (!brio_is_utf8(name_last_part(image)))
        return cannot_write(image, "its name is not UTF-8, so JSON cannot refer to it", error);
    size_t stem = stem_length(image);
    *out = malloc(stem + sizeof EXTENSION);
    if (!*out) return BRIO_NO_MEMORY(error);
    memcpy(*out, image, stem);
    memcpy(*out + stem, EXTENSION, sizeof EXTENSION);
    return BRIO_OK;
}

static json_t *size_object(int32_t width, int32_t height) {
    return json_pack("{s:i, s:i}", "w", width, "h", height);
}

static json_t *region_object(region area) {
    return json_pack("{s:i, s:i, s:i, s:i}", "x", area.x, "y", area.y, "w", area.width, "h", area.height);
}

static json_t *frame_object(const export_frames *frames, const sheet_cell *cell, int32_t index) {
    region source = cell->source, whole = frames->crop;
    return json_pack("{s:o, s:b, s:b, s:o, s:o, s:i}", "frame",
                     region_object((region){cell->x, cell->y, source.width, source.height}), "rotated", false,
                     "trimmed", source.width < whole.width || source.height < whole.height, "spriteSourceSize",
                     region_object(source), "sourceSize", size_object(whole.width, whole.height), "duration",
                     (int)frames_delay(frames, frames->first + index, 1000, 1));
}

/* PixiJS keeps the frames of all sheets in one cache, so a frame's name has the sheet's in it. The zeros keep the order
 * through a tool that sorts keys. */
static json_t *frame_names(const char *image, int32_t count) {
    json_t *names = json_array();
    for (int32_t i = 0; names && i < count; i++) {
        if (json_array_append_new(names, json_sprintf("%.*s-%04d", (int)stem_length(image), image, i)) == 0) continue;
        json_decref(names);
        names = NULL;
    }
    return names;
}

static json_t *frames_object(const export_frames *frames, const sheet_layout *layout, const json_t *names) {
    json_t *all = json_object();
    for (int32_t i = 0; all && i < layout->count; i++) {
        const char *name = json_string_value(json_array_get(names, (size_t)i));
        if (json_object_set_new(all, name, frame_object(frames, &layout->cells[i], i)) == 0) continue;
        json_decref(all);
        all = NULL;
    }
    return all;
}

static json_t *meta_object(const encoder *self, const sheet_layout *layout) {
    const char *image = name_last_part(self->name->text);
    const export_frames *frames = self->frames;
    json_t *tag = json_pack("{s:s%, s:i, s:i, s:s}", "name", image, stem_length(image), "from", 0, "to",
                            layout->count - 1, "direction", "forward");
    json_t *own =
        json_pack("{s:i, s:f, s:b, s:o, s:o}", "version", DATA_VERSION, "fps", frames->fps, "premultiplied",
                  self->choices->premultiplied, "picture", size_object(frames->picture.width, frames->picture.height),
                  "crop", region_object(frames->crop));
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:s, s:[o], s:[], s:[], s:o}", "app", "Brio", "version", brio_version(),
                     "image", image, "format", "RGBA8888", "size", size_object(layout->width, layout->height), "scale",
                     "1", "frameTags", tag, "layers", "slices", "brio", own);
}

brio_result sheet_write_data(const encoder *self, const sheet_layout *layout, brio_error *error) {
    const char *image = name_last_part(self->name->text);
    json_t *names = frame_names(image, layout->count);
    json_t *root = json_pack("{s:o, s:{s%:O}, s:o}", "frames", frames_object(self->frames, layout, names), "animations",
                             image, stem_length(image), names, "meta", meta_object(self, layout));
    size_t digits = (size_t)frame_rate_digits(self->frames->fps, DBL_DIG);
    char *text = root ? json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(digits)) : NULL;
    json_decref(names);
    json_decref(root);
    if (!text) return BRIO_NO_MEMORY(error);
    size_t length = strlen(text);
    text[length] = '\n';
    brio_result result = output_write(self->sink, text, length + 1, error);
    free(text);
    return result;
}
