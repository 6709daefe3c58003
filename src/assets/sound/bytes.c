#include "assets/files/read.h"
#include "assets/sound/decoder.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

#define BUFFER_BYTES (64 << 10)

brio_result brio_sound_bytes_open(brio_sound_bytes *self, const brio_allocator *allocator, brio_error *error) {
    size_t size;
    brio_file_status status;
    BRIO_TRY(brio_files_status(&self->files, self->path, &status, error));
    BRIO_TRY(brio_measure_file(&self->files, self->path, &size, error));
    if (self->files.read_at && !status.enclosed) {
        self->buffer = brio_allocate(allocator, BUFFER_BYTES, 1);
        if (!self->buffer) return BRIO_NO_MEMORY(error);
    } else {
        BRIO_TRY(brio_read_file(&self->files, self->path, allocator, &self->buffer, &size, error));
        self->buffer_size = (int64_t)size;
    }
    self->size = self->claimed_size = (int64_t)size;
    return BRIO_OK;
}

static bool fill_buffer(brio_sound_bytes *self, int64_t offset) {
    if (offset >= self->buffer_start && offset < self->buffer_start + self->buffer_size) return true;
    if (self->result != BRIO_OK) return false;
    size_t size = self->size - offset < BUFFER_BYTES ? (size_t)(self->size - offset) : BUFFER_BYTES;
    self->result =
        self->files.read_at(self->files.user, self->path, (uint64_t)offset, self->buffer, &size, &self->error);
    self->buffer_start = offset;
    self->buffer_size = self->result == BRIO_OK ? (int64_t)size : 0;
    return self->buffer_size > 0;
}

size_t brio_sound_bytes_read(brio_sound_bytes *self, int64_t offset, void *out, size_t size) {
    size_t done = 0;
    while (done < size && offset >= 0 && offset < self->size && fill_buffer(self, offset)) {
        size_t part = (size_t)(self->buffer_start + self->buffer_size - offset);
        if (part > size - done) part = size - done;
        memcpy((uint8_t *)out + done, self->buffer + (offset - self->buffer_start), part);
        done += part;
        offset += (int64_t)part;
    }
    return done;
}

int64_t brio_sound_bytes_seek(brio_sound_bytes *self, int64_t offset, int whence) {
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->cursor : self->claimed_size;
    if (offset < -base || offset > INT64_MAX - base) return -1;
    return self->cursor = base + offset;
}
