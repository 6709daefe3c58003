#include "player/journal.h"

#include "native/message.h"
#include "native/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void stop(player_journal *self, const char *cause) {
    self->stopped = true;
    tell("cannot write %.400s: %s; the recording is in memory only until the run ends", self->path, cause);
}

void journal_open(player_journal *self, const char *path) {
    *self = (player_journal){0};
    if (strcmp(path, "-") == 0 || output_is_stream(path)) return;
    /* A new name each time, so that what an earlier crash left is never replaced. */
    (void)snprintf(self->path, sizeof self->path, "%s.part-XXXXXX", path);
    self->file = mkstemp(self->path);
    self->exists = self->file >= 0;
    if (!self->exists) stop(self, strerror(errno));
}

static bool write_at(int file, const char *bytes, size_t size, off_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(file, bytes + done, size - done, offset + (off_t)done);
        if (count <= 0) return false;
        done += (size_t)count;
    }
    return true;
}

/* Undoes a write that stopped half way. It needs no room that the file did not have before. */
static bool restore(const player_journal *self) {
    char line[32];
    int length = snprintf(line, sizeof line, "%" PRId64 " end\n", self->end);
    return write_at(self->file, line, (size_t)length, self->last_line) &&
           ftruncate(self->file, self->last_line + length) == 0;
}

void journal_update(player_journal *self, const brio_replay *recording) {
    bool empty = self->last_line == 0;
    bool current = !empty && self->end == recording->end && self->written.answers == recording->told.count;
    if (!self->exists || self->stopped || current) return;
    brio_replay_text text;
    brio_error error;
    /* The new lines go over the old last line, which is never longer than they are. */
    if (brio_replay_format(recording, empty, &self->written, &text, &error) != BRIO_OK) {
        stop(self, error.message);
    } else if (write_at(self->file, text.bytes, text.size, self->last_line)) {
        self->last_line += (off_t)text.last_line;
        self->end = recording->end;
    } else {
        stop(self, strerror(errno));
        if (!empty && !restore(self)) tell("the last lines of %.400s are damaged", self->path);
    }
    free(text.bytes);
}

/* The old file goes only when the new one is whole, so that a crash in between leaves one of them. */
void journal_rewrite(player_journal *self, const char *path, const brio_replay *recording) {
    if (!self->exists || self->stopped) return;
    player_journal fresh;
    journal_open(&fresh, path);
    journal_update(&fresh, recording);
    if (fresh.stopped) {
        journal_close(&fresh, false);
        self->stopped = true;
    } else {
        journal_close(self, false);
        *self = fresh;
    }
}

void journal_close(player_journal *self, bool keep) {
    if (!self->exists) return;
    self->exists = false;
    close(self->file);
    if (!keep || self->last_line == 0) {
        unlink(self->path);
    } else if (access(self->path, F_OK) == 0) { /* its folder may be what has gone */
        tell("the run up to tick %" PRId64 " is kept in %.400s", self->end, self->path);
    }
}
