#include "pack/executable.h"

#include "base/error.h"
#include "game/payload.h"
#include "pack/icon.h"
#include "pack/web_template.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

brio_result executable_refuse(const runtime *with, brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE,
                     "the runtime in %.200s is damaged, or of another version; `./dev runtimes %s` builds it again",
                     with->folder, with->name);
}

static brio_result add_about(bundle *files, const package *scene, brio_error *error) {
    json_t *about = json_pack("{ssss}", "title", text_member(scene->manifest, "title"), "version",
                              text_member(scene->manifest, "version"));
    char *text = json_dumps(about, JSON_SORT_KEYS);
    json_decref(about);
    if (!text) return BRIO_NO_MEMORY(error);
    buffer content = {0};
    buffer_add_text(&content, text);
    free(text);
    return bundle_add(files, PAYLOAD_ABOUT, &content, NULL, error);
}

static brio_result add_files(bundle *files, const package *scene, const runtime *with, bool with_icon,
                             brio_error *error) {
    buffer content = {0};
    brio_result result = web_add_notices(&content, scene, with, error);
    if (result == BRIO_OK) result = bundle_add(files, PAYLOAD_NOTICES, &content, NULL, error);
    buffer_release(&content);
    BRIO_TRY(result);
    buffer_add(&content, scene->archive.bytes, scene->archive.size);
    BRIO_TRY(bundle_add(files, PAYLOAD_SCENE, &content, NULL, error));
    if (with_icon) {
        icon_add_pixels(&content, scene->icon, PAYLOAD_ICON_SIDE);
        BRIO_TRY(bundle_add(files, PAYLOAD_ICON, &content, NULL, error));
    }
    return add_about(files, scene, error);
}

/* Where the one that is not yet filled in starts, or else 0. */
static size_t find_place(const buffer *program) {
    const payload_place blank = {.mark = PAYLOAD_MARK};
    size_t found = 0, count = 0;
    for (size_t at = 0; at + sizeof blank <= program->size; at++) {
        if (program->bytes[at] != blank.mark[0] || memcmp(program->bytes + at, &blank, sizeof blank) != 0) continue;
        found = at;
        count++;
    }
    return count == 1 ? found : 0;
}

brio_result executable_add_payload(buffer *program, const package *scene, const runtime *with, bool with_icon,
                                   brio_error *error) {
    size_t place = find_place(program), offset = program->size;
    if (!place) return executable_refuse(with, error);
    bundle files = {0};
    brio_result result = add_files(&files, scene, with, with_icon, error);
    if (result == BRIO_OK) result = bundle_zip(&files, program, error);
    bundle_release(&files);
    BRIO_TRY(result);
    size_t size = program->size - offset;
    /* So that a pack past an archive's limits fails here, and not for its player. */
    brio_files opened;
    BRIO_TRY(
        brio_within(error, brio_files_open_archive(program->bytes + offset, size, NULL, &opened, error), "the pack"));
    brio_files_close(&opened);
    buffer_set_number(program, place + offsetof(payload_place, offset), (uint32_t)offset, 4);
    buffer_set_number(program, place + offsetof(payload_place, size), (uint32_t)size, 4);
    return BRIO_OK;
}
