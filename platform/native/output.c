#include "native/output.h"

#include "base/error.h"
#include "base/path.h"
#include "native/escaper.h"
#include "native/interrupt.h"
#include "native/message.h"
#include "native/output_guard.h"
#include "native/stage.h"
#include "native/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

/* Files are known by their index, so a sequence of any length takes the same memory. The fields that `discard` reads
 * change only while interruptions are held. */
struct output {
    output_name name;
    file_path target;    /* of a single file, with its links followed */
    file_path companion; /* likewise */
    stage staged;        /* none for a stream */
    char made[PATH_MAX]; /* the sequence's folder, if it was not there before */
    int64_t count;       /* files made in the stage */
    FILE *file;          /* the one being written */
    escaper text;        /* in use for a replay or a run that goes to a stream */
    cleanup discarding;
};

static file_path final_path(const output *sink, int64_t index) {
    file_path final = sink->name.companion && index == 1 ? sink->companion : sink->target;
    if (sink->name.number) name_for_frame(&sink->name, sink->name.first + index, final.text, sizeof final.text);
    return final;
}

/* Describes errno, under the name that the user knows the file by. */
static brio_result fail_at(const output *sink, int64_t index, brio_error *error) {
    const char *cause = strerror(errno);
    if (sink->name.number) return cannot_write(final_path(sink, index).text, cause, error);
    if (sink->name.companion && index == 1) return cannot_write(sink->name.companion, cause, error);
    return cannot_write(strcmp(sink->name.text, "-") == 0 ? "standard output" : sink->name.text, cause, error);
}

static bool fail_with(int code) {
    errno = code;
    return false;
}

static void discard(void *user) {
    output *sink = user;
    stage_close(&sink->staged);
    if (sink->made[0]) rmdir(sink->made); /* it stays if a render of other frames has files in it */
}

/* On Windows a file that is open may keep its folder from going. Another thread may still be writing it, so its
 * descriptor stays valid. */
static void discard_on_interruption(void *user) {
    const output *sink = user;
    int nothing = sink->file ? open("/dev/null", O_WRONLY) : -1;
    if (nothing >= 0) {
        dup2(nothing, fileno(sink->file));
        close(nothing);
    }
    discard(user);
}

/* A stream may be slow to take the last bytes, and an interruption has no business with it. */
static bool close_file(output *sink) {
    bool is_staged = sink->discarding.run != NULL;
    if (is_staged) interrupt_hold();
    bool closed = !sink->file || fclose(sink->file) == 0;
    sink->file = NULL;
    if (is_staged) interrupt_allow();
    return closed;
}

bool output_is_stream(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

/* Renaming onto a link would replace the link. Unlike realpath, this also follows one whose file is yet to be made. */
static bool follow_links(file_path *file) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(file->text, link, sizeof link - 1);
        if (length <= 0) return true;
        link[length] = '\0';
        size_t kept = brio_root_length(link) > 0 ? 0 : (size_t)(name_last_part(file->text) - file->text);
        if (kept + (size_t)length >= PATH_MAX) return fail_with(ENAMETOOLONG);
        memcpy(file->text + kept, link, (size_t)length + 1);
    }
    return fail_with(ELOOP);
}

/* The stage lies beside the target because a rename cannot cross file systems. */
static bool make_stage(output *sink) {
    const char *target = sink->target.text;
    size_t folder_length = (size_t)(name_last_part(target) - target);
    char folder[PATH_MAX] = {0};
    if (folder_length >= sizeof folder) return fail_with(ENAMETOOLONG);
    memcpy(folder, target, folder_length);
    if (sink->name.number && folder_length > 0) {
        if (mkdir(folder, 0777) == 0) {
            memcpy(sink->made, folder, sizeof folder);
        } else if (errno != EEXIST) {
            return false;
        }
    }
    return stage_open(&sink->staged, folder);
}

static bool open_staged_file(output *sink) {
    struct stat old;
    if (stat(final_path(sink, sink->count).text, &old) != 0 && errno != ENOENT) return false;
    sink->file = fopen(stage_new_file(&sink->staged, sink->count).text, "wb");
    if (!sink->file) return false;
    sink->count++;
    return true;
}

static bool set_target(file_path *target, const char *name, bool follow) {
    if (strlen(name) >= PATH_MAX) return fail_with(ENAMETOOLONG);
    memcpy(target->text, name, strlen(name) + 1);
    return !follow || follow_links(target);
}

static bool write_bytes(void *user, const char *bytes, size_t size) {
    const output *sink = user;
    return fwrite(bytes, 1, size, sink->file) == size;
}

static brio_result open_stream(output *sink, brio_error *error) {
    const char *name = sink->name.text;
    int descriptor = strcmp(name, "-") == 0 ? dup(STDOUT_FILENO) : open(name, O_WRONLY | O_NOCTTY);
    if (descriptor < 0) return fail_at(sink, 0, error);
    bool is_text = sink->name.kind == OUTPUT_REPLAY || sink->name.kind == OUTPUT_RUN;
    if (!is_text && isatty(descriptor)) {
        close(descriptor);
        return cannot_write(name, "it is a terminal, which pictures would garble", error);
    }
    /* A replay and a run are text, and read the same when they are escaped. */
    if (is_text) sink->text = (escaper){write_bytes, sink};
    sink->file = fdopen(descriptor, "wb");
    if (!sink->file) close(descriptor);
    return sink->file ? BRIO_OK : BRIO_NO_MEMORY(error);
}

static brio_result prepare(output *sink, brio_error *error) {
    const output_name *name = &sink->name;
    if (output_is_stream(name->text)) return open_stream(sink, error);
    if (!set_target(&sink->target, name->text, !name->number)) return fail_at(sink, 0, error);
    if (name->companion && !set_target(&sink->companion, name->companion, true)) return fail_at(sink, 1, error);
    brio_result result = guard_check(name, error);
    if (result != BRIO_OK) return result;
    if (strcmp(name->text, "-") == 0) return open_stream(sink, error);
    interrupt_hold();
    sink->discarding = (cleanup){discard_on_interruption, sink};
    interrupt_add_cleanup(&sink->discarding);
    bool ready = make_stage(sink) && open_staged_file(sink);
    interrupt_allow();
    if (ready) return BRIO_OK;
    if (errno != ENOENT) return fail_at(sink, 0, error);
    const char *cause = name->number ? "the folder above its own does not exist" : "its folder does not exist";
    return cannot_write(name->text, cause, error);
}

brio_result output_create(const output_name *name, output **out, brio_error *error) {
    *out = NULL;
    output *sink = calloc(1, sizeof *sink);
    if (!sink) return BRIO_NO_MEMORY(error);
    sink->name = *name;
    brio_result result = prepare(sink, error);
    if (result != BRIO_OK) {
        output_destroy(sink);
        return result;
    }
    *out = sink;
    return BRIO_OK;
}

void output_destroy(output *sink) {
    if (!sink) return;
    close_file(sink);
    interrupt_hold();
    discard(sink);
    interrupt_remove_cleanup(&sink->discarding);
    interrupt_allow();
    free(sink);
}

brio_result output_write(output *sink, const void *data, size_t size, brio_error *error) {
    if (!sink->file) {
        interrupt_hold();
        bool opened = open_staged_file(sink);
        interrupt_allow();
        if (!opened) return fail_at(sink, sink->count, error);
    }
    bool written = sink->text.pass_on ? escaper_write(&sink->text, data, size) : write_bytes(sink, data, size);
    return written ? BRIO_OK : fail_at(sink, sink->count - 1, error);
}

brio_result output_end_file(output *sink, brio_error *error) {
    return escaper_finish(&sink->text) && close_file(sink) ? BRIO_OK : fail_at(sink, sink->count - 1, error);
}

brio_result output_end_with_header(output *sink, const void *data, size_t size, brio_error *error) {
    if (fseek(sink->file, 0, SEEK_SET) != 0) return fail_at(sink, 0, error);
    brio_result result = output_write(sink, data, size, error);
    return result == BRIO_OK ? output_end_file(sink, error) : result;
}

void output_staged_path(const output *sink, char *out, size_t size) {
    (void)snprintf(out, size, "%s", stage_new_file(&sink->staged, 0).text);
}

brio_result output_set_aside(const output *sink, char *out, size_t size, brio_error *error) {
    file_path aside = stage_new_file(&sink->staged, 1);
    (void)snprintf(out, size, "%s", aside.text);
    interrupt_hold();
    bool moved = rename(stage_new_file(&sink->staged, 0).text, aside.text) == 0;
    brio_result result = moved ? BRIO_OK : fail_at(sink, 0, error);
    interrupt_allow();
    return result;
}

/* The old file moves aside, so that it can come back if a later one fails. The last has none after it, and so a
 * single file is replaced in one step. */
static bool move_in(const output *sink, int64_t index) {
    file_path staged = stage_new_file(&sink->staged, index), final = final_path(sink, index);
    system_copy_permissions(final.text, staged.text); /* this late, since another process may have made it anew */
    if (sink->name.kind == OUTPUT_PROGRAM) system_make_executable(staged.text);
    bool last = index == sink->count - 1;
    if (!last && rename(final.text, stage_old_file(&sink->staged, index).text) != 0 && errno != ENOENT) return false;
    return rename(staged.text, final.text) == 0;
}

static void move_back(const output *sink, int64_t failed) {
    for (int64_t i = 0; i <= failed; i++) {
        file_path final = final_path(sink, i);
        if (rename(stage_old_file(&sink->staged, i).text, final.text) != 0 && i < failed) unlink(final.text);
    }
}

static brio_result move_all_in(const output *sink, brio_error *error) {
    int64_t moved = 0;
    while (moved < sink->count && move_in(sink, moved)) moved++;
    if (moved == sink->count) return BRIO_OK;
    brio_result result = fail_at(sink, moved, error);
    move_back(sink, moved);
    return result;
}

brio_result output_commit(output *sink, brio_error *error) {
    brio_result result = output_end_file(sink, error);
    if (result != BRIO_OK || sink->count == 0) return result;
    result = guard_check(&sink->name, error);
    interrupt_hold();
    if (result == BRIO_OK) result = move_all_in(sink, error);
    if (result == BRIO_OK && sink->name.number && sink->name.whole) result = guard_remove_tail(&sink->name, error);
    interrupt_allow();
    return result;
}

brio_result output_replace(const char *name, output_kind kind, const void *data, size_t size, brio_error *error) {
    output *sink;
    brio_result result = output_create(&(output_name){.text = name, .kind = kind}, &sink, error);
    if (result == BRIO_OK) result = output_write(sink, data, size, error);
    if (result == BRIO_OK) result = output_commit(sink, error);
    output_destroy(sink);
    return result;
}
