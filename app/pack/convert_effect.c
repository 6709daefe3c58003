/* An effect file may hold a TIFF as base64. Editors also write where on the author's machine each texture lay, of which
 * a reader uses only the last part. */
#include "pack/convert.h"

#include "base/error.h"
#include "sources/names.h"

#include <brio/effect_file.h>

#include <stdio.h>
#include <string.h>

enum { LEAST_IMAGE_DIGITS = 64 };

/* Where a value may start: on a line, in an element or in an attribute. */
static bool starts_value(const char *at) {
    return strchr("\n>\"'", at[-1]) != NULL;
}

/* The length of the folders, if the value is a texture's absolute path. */
static size_t folders_length(const char *at) {
    char path[BRIO_MAX_PATH];
    if (!starts_absolute_path(at)) return 0;
    size_t length = strcspn(at, "\r\n<>\"");
    if (length >= sizeof path) return 0;
    (void)snprintf(path, sizeof path, "%.*s", (int)length, at);
    if (!name_has_asset_extension(path)) return 0;
    while (length > 0 && !strchr("/\\", at[length - 1])) length--;
    return length;
}

/* Copies or converts the base64 at *at, and steps over it. A damaged image stays, for the reader to warn of. */
static void convert_embedded(const char **at, buffer *out) {
    buffer stored = {0}, inflated = {0}, image = {0};
    const char *end = buffer_add_from_base64(&stored, *at);
    bool is_image = end - *at >= LEAST_IMAGE_DIGITS;
    bool is_packed = is_image && buffer_add_inflated(&inflated, &stored, BRIO_MAX_EFFECT_BYTES);
    if (is_image && convert_image(is_packed ? &inflated : &stored, &image, &(brio_error){{0}}) == BRIO_OK &&
        image.size > 0) {
        buffer_add_base64(out, image.bytes, image.size);
    } else {
        buffer_add(out, *at, (size_t)(end - *at));
    }
    *at = end;
    out->failed |= stored.failed || inflated.failed || image.failed;
    buffer_release(&stored);
    buffer_release(&inflated);
    buffer_release(&image);
}

brio_result convert_effect(const buffer *file, buffer *out, brio_error *error) {
    if (!brio_is_effect_file(file->bytes, file->size) || strlen(file->bytes) != file->size) return BRIO_OK;
    for (const char *at = file->bytes; *at;) {
        buffer_add(out, at++, 1);
        if (!*at || !starts_value(at)) continue;
        at += folders_length(at);
        if (at[-1] == '>' || at[-1] == '"' || at[-1] == '\'') convert_embedded(&at, out);
    }
    BRIO_TRY(buffer_check(out, error));
    if (strcmp(out->bytes, file->bytes) == 0) buffer_release(out);
    return BRIO_OK;
}
