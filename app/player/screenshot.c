/* These do not go through native/output.h, which replaces a file: a screenshot takes a name that none has. */
#include "player/screenshot.h"

#include <brio/graphic_file.h>

#include "base/strings.h"
#include "native/interrupt.h"
#include "native/message.h"
#include "native/output_name.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_STEM 200 /* bytes */
#define MAX_NUMBER 99999

static FILE *create_next(const char *scene_path, char *name, size_t name_size) {
    char *whole = realpath(scene_path, NULL); /* which names a folder that was given as "." or "game/" */
    const char *stem = whole ? name_last_part(whole) : "brio";
    size_t length = brio_has_extension(stem, ".lua") || brio_is_archive_path(stem) || brio_is_graphic_path(stem)
                        ? (size_t)(strrchr(stem, '.') - stem)
                        : strlen(stem);
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 1; !file && errno == EEXIST && number <= MAX_NUMBER; number++) {
        (void)snprintf(name, name_size, "%.*s-%03d.png", length < MAX_STEM ? (int)length : MAX_STEM, stem, number);
        file = fopen(name, "wbx");
    }
    int cause = errno;
    free(whole);
    errno = cause;
    return file;
}

static brio_result write_and_close(FILE *file, const char *name, const brio_target_desc *picture, brio_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool encoded = png_image_write_to_stdio(&image, file, false, picture->pixels, 0, NULL);
    bool disk_failed = ferror(file);
    disk_failed = fclose(file) != 0 || disk_failed;
    if (encoded && !disk_failed) return BRIO_OK;
    brio_result result = cannot_write(name, disk_failed ? strerror(errno) : image.message, error);
    (void)remove(name);
    return result;
}

brio_result screenshot_write(const char *scene_path, const brio_target_desc *picture, char *name, size_t name_size,
                             brio_error *error) {
    interrupt_hold();
    FILE *file = create_next(scene_path, name, name_size);
    brio_result result =
        file ? write_and_close(file, name, picture, error) : cannot_write(name, strerror(errno), error);
    interrupt_allow();
    return result;
}
