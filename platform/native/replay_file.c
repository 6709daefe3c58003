#include "native/replay_file.h"

#include "base/memory.h"
#include "native/inputs.h"
#include "native/message.h"
#include "native/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PIECE ((size_t)1 << 16)

/* It stops at what the parser will refuse, since a device may have no end. */
static brio_result read_text(FILE *file, char **text, size_t *size, brio_error *error) {
    size_t capacity = 0, count;
    do {
        BRIO_TRY(brio_grow(NULL, text, &capacity, *size + PIECE, 1, error));
        count = fread(*text + *size, 1, PIECE, file);
        *size += count;
    } while (count == PIECE && *size <= BRIO_REPLAY_MAX_BYTES && !memchr(*text + *size - count, 0, count));
    return BRIO_OK;
}

static brio_result read_replay(brio_replay *replay, const char *path, brio_error *error) {
    inputs_note(path);
    FILE *file = fopen(path, "rb");
    if (!file) return cannot_read(path, strerror(errno), error);
    char *text = NULL;
    size_t size = 0;
    brio_result result = read_text(file, &text, &size, error);
    if (result == BRIO_OK && ferror(file)) result = cannot_read(path, strerror(errno), error);
    (void)fclose(file);
    if (result == BRIO_OK) result = brio_replay_parse(replay, path, text, size, error);
    free(text);
    return result;
}

brio_result replay_load_scene(brio_replay *replay, const char *path, const brio_scene_desc *desc, brio_scene **out,
                              brio_error *error) {
    *replay = (brio_replay){0};
    *out = NULL;
    if (path) BRIO_TRY(read_replay(replay, path, error));
    return brio_replay_load_scene(replay, path, desc, out, error);
}

brio_result replay_write(const brio_replay *replay, const char *path, brio_error *error) {
    brio_replay_text text;
    brio_result result = brio_replay_format(replay, true, &(brio_replay_place){0}, &text, error);
    if (result == BRIO_OK) result = output_replace(path, OUTPUT_REPLAY, text.bytes, text.size, error);
    free(text.bytes);
    return result;
}

brio_result replay_check_writable(const char *path, brio_error *error) {
    if (output_is_stream(path)) return BRIO_OK; /* a pipe's reader would take the closing for the end */
    output *sink;
    brio_result result = output_create(&(output_name){.text = path, .kind = OUTPUT_REPLAY}, &sink, error);
    output_destroy(sink);
    return result;
}
