#include "game/payload.h"

#include "base/error.h"
#include "native/message.h"
#include "native/process.h"
#include "json/values.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The compiler must not take its zeros for granted. */
static const volatile payload_place place = {.mark = PAYLOAD_MARK};

static size_t number_of(const volatile uint8_t bytes[4]) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static brio_result refuse_damaged(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "the game's file is damaged, or cut short; download it again");
}

static brio_result read_own_file(void *bytes, size_t size, brio_error *error) {
    char path[BRIO_MAX_PATH];
    if (!process_own_path(path, sizeof path)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot find the game's file");
    FILE *file = fopen(path, "rb");
    if (!file) return cannot_read(path, strerror(errno), error);
    bool whole = fseek(file, (long)number_of(place.offset), SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
    (void)fclose(file);
    return whole ? BRIO_OK : refuse_damaged(error);
}

static bool read_about(game_payload *self, const brio_files *zip) {
    char *text;
    size_t size;
    if (brio_files_read(zip, PAYLOAD_ABOUT, SIZE_MAX, NULL, &text, &size, NULL) != BRIO_OK) return false;
    json_t *about = json_loadb(text, size, 0, NULL);
    self->title = strdup(text_member(about, "title"));
    self->version = strdup(text_member(about, "version"));
    json_decref(about);
    brio_free(NULL, text);
    return self->title && self->version;
}

static bool unpack(game_payload *self, const brio_files *zip) {
    size_t size;
    if (brio_files_read(zip, PAYLOAD_ICON, SIZE_MAX, NULL, &self->icon, &size, NULL) == BRIO_OK &&
        size != (size_t)PAYLOAD_ICON_SIDE * PAYLOAD_ICON_SIDE * 4)
        return false;
    return read_about(self, zip) &&
           brio_files_read(zip, PAYLOAD_NOTICES, SIZE_MAX, NULL, &self->notices, &size, NULL) == BRIO_OK &&
           brio_files_load_archive(zip, PAYLOAD_SCENE, NULL, &self->scene, NULL) == BRIO_OK;
}

brio_result payload_read(game_payload *self, brio_error *error) {
    *self = (game_payload){0};
    size_t size = number_of(place.size);
    if (size == 0)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "this is a runtime without a game; `brio pack` joins it with a scene");
    char *bytes = malloc(size);
    if (!bytes) return BRIO_NO_MEMORY(error);
    brio_files zip = {0};
    brio_result result = read_own_file(bytes, size, error);
    if (result == BRIO_OK && (brio_files_open_archive(bytes, size, NULL, &zip, NULL) != BRIO_OK || !unpack(self, &zip)))
        result = refuse_damaged(error);
    brio_files_close(&zip);
    free(bytes);
    return result;
}

void payload_release(game_payload *self) {
    brio_files_close(&self->scene);
    brio_free(NULL, self->notices);
    brio_free(NULL, self->icon);
    free(self->title);
    free(self->version);
}
