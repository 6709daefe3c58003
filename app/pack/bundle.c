#include "pack/bundle.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define FIRST_DOS_DATE (1 << 5 | 1) /* 1 January 1980 */
#define READABLE_FILE (0100644U << 16)

brio_result bundle_add(bundle *self, const char *name, buffer *content, const char *note, brio_error *error) {
    bundle_file file = {strdup(name), .note = note};
    buffer_take(&file.content, content);
    if (file.name && !file.content.failed &&
        brio_grow(NULL, &self->files, &self->capacity, self->count + 1, sizeof file, NULL) == BRIO_OK) {
        self->files[self->count++] = file;
        return BRIO_OK;
    }
    free(file.name);
    buffer_release(&file.content);
    return BRIO_NO_MEMORY(error);
}

void bundle_release(bundle *self) {
    for (size_t i = 0; i < self->count; i++) {
        free(self->files[i].name);
        buffer_release(&self->files[i].content);
    }
    brio_free(NULL, self->files);
    *self = (bundle){0};
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const bundle_file *)a)->name, ((const bundle_file *)b)->name);
}

static bool add_entry(zip_t *zip, const bundle_file *file) {
    zip_source_t *source = zip_source_buffer(zip, file->content.bytes, file->content.size, 0);
    zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) zip_source_free(source);
    return index >= 0 && zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX, READABLE_FILE) == 0;
}

static brio_result copy_out(zip_source_t *memory, buffer *out, brio_error *error) {
    zip_stat_t status;
    if (zip_source_stat(memory, &status) != 0 || zip_source_open(memory) != 0) return BRIO_NO_MEMORY(error);
    void *room = buffer_extend(out, (size_t)status.size);
    bool whole = room && zip_source_read(memory, room, status.size) == (zip_int64_t)status.size;
    zip_source_close(memory);
    return whole ? BRIO_OK : BRIO_NO_MEMORY(error);
}

brio_result bundle_zip(bundle *self, buffer *out, brio_error *error) {
    qsort(self->files, self->count, sizeof *self->files, compare_names);
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    brio_result result = zip ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (zip) {
        zip_source_keep(memory);
        size_t added = 0;
        while (added < self->count && add_entry(zip, &self->files[added])) added++;
        if (added < self->count || zip_close(zip) != 0) {
            result = BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot make the archive: %s", zip_strerror(zip));
            zip_discard(zip);
        }
    }
    if (result == BRIO_OK) result = copy_out(memory, out, error);
    zip_source_free(memory);
    return result;
}
