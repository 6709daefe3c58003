#include "export/output.h"

#include "export/interrupt.h"
#include "message.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40
#define STAGE_NAME ".brio-XXXXXX"

typedef struct path {
    char text[PATH_MAX + 64]; /* the system refuses a name before it would be cut short here */
} path;

/* Files are known by their index, so a sequence of any length takes the same memory. The fields that `discard` reads
 * change only while interruptions are held. */
struct output {
    output_name name;
    int64_t first;
    path target;          /* of a single file, with its links followed */
    path companion;       /* likewise */
    char stage[PATH_MAX]; /* the hidden folder; empty for a stream */
    char made[PATH_MAX];  /* the sequence's folder, if it was not there before */
    int64_t count;        /* files made in the stage */
    FILE *file;           /* the one being written */
    cleanup discarding;
};

static path staged_path(const output *sink, const char *age, int64_t index) {
    path staged;
    (void)snprintf(staged.text, sizeof staged.text, "%s/%s-%" PRId64, sink->stage, age, index);
    return staged;
}

static path final_path(const output *sink, int64_t index) {
    path final = sink->name.companion && index == 1 ? sink->companion : sink->target;
    if (sink->name.number) name_for_frame(&sink->name, sink->first + index, final.text, sizeof final.text);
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
    const output *sink = user;
    for (int64_t i = 0; i < sink->count; i++) unlink(staged_path(sink, "new", i).text);
    if (sink->stage[0]) rmdir(sink->stage);
    if (sink->made[0]) rmdir(sink->made); /* it stays if a render of other frames has files in it */
}

bool output_is_stream(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

/* Renaming onto a link would replace the link. Unlike realpath, this also follows one whose file is yet to be made. */
static bool follow_links(path *file) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(file->text, link, sizeof link);
        if (length <= 0) return true;
        size_t kept = link[0] == '/' ? 0 : (size_t)(name_last_part(file->text) - file->text);
        if (kept + (size_t)length >= PATH_MAX) return fail_with(ENAMETOOLONG);
        memcpy(file->text + kept, link, (size_t)length);
        file->text[kept + (size_t)length] = '\0';
    }
    return fail_with(ELOOP);
}

/* The stage lies beside the target because a rename cannot cross file systems. */
static bool make_stage(output *sink) {
    const char *target = sink->target.text;
    size_t folder_length = (size_t)(name_last_part(target) - target);
    char folder[PATH_MAX] = {0};
    if (folder_length + sizeof STAGE_NAME > sizeof folder) return fail_with(ENAMETOOLONG);
    memcpy(folder, target, folder_length);
    if (sink->name.number && mkdir(folder, 0777) == 0) memcpy(sink->made, folder, sizeof folder);
    memcpy(folder + folder_length, STAGE_NAME, sizeof STAGE_NAME);
    if (!mkdtemp(folder)) return false;
    memcpy(sink->stage, folder, sizeof folder);
    return true;
}

/* A rename would go through where a write would not, or fail only after the whole render. The mode is 0 if there is
 * no old file. */
static bool may_replace(const path *final, mode_t *mode) {
    struct stat old;
    *mode = 0;
    if (stat(final->text, &old) != 0) return errno == ENOENT;
    if (!S_ISREG(old.st_mode)) return fail_with(S_ISDIR(old.st_mode) ? EISDIR : EEXIST);
    *mode = old.st_mode;
    return access(final->text, W_OK) == 0;
}

static bool open_staged_file(output *sink) {
    path final = final_path(sink, sink->count);
    mode_t mode;
    if (!may_replace(&final, &mode)) return false;
    sink->file = fopen(staged_path(sink, "new", sink->count).text, "wb");
    if (!sink->file) return false;
    sink->count++;
    if (mode) fchmod(fileno(sink->file), mode & 0777); /* not every file system has permissions */
    return true;
}

static bool prepare(output *sink) {
    const char *name = sink->name.text;
    if (strcmp(name, "-") == 0) return (sink->file = fdopen(dup(STDOUT_FILENO), "wb")) != NULL;
    if (output_is_stream(name)) return (sink->file = fopen(name, "wb")) != NULL;
    if (strlen(name) >= PATH_MAX) return fail_with(ENAMETOOLONG);
    memcpy(sink->target.text, name, strlen(name) + 1);
    interrupt_hold();
    sink->discarding = (cleanup){discard, sink};
    interrupt_add_cleanup(&sink->discarding);
    bool ready = (sink->name.number || follow_links(&sink->target)) && make_stage(sink) && open_staged_file(sink);
    interrupt_allow();
    return ready;
}

static bool prepare_companion(output *sink) {
    mode_t mode;
    (void)snprintf(sink->companion.text, sizeof sink->companion.text, "%s", sink->name.companion);
    return follow_links(&sink->companion) && may_replace(&sink->companion, &mode);
}

brio_result output_create(const output_name *name, int64_t first, output **out, brio_error *error) {
    *out = NULL;
    output *sink = calloc(1, sizeof *sink);
    if (!sink) return out_of_memory(error);
    sink->name = *name;
    sink->first = first;
    brio_result result = BRIO_OK;
    if (!prepare(sink)) {
        result =
            errno == ENOENT ? cannot_write(name->text, "its folder does not exist", error) : fail_at(sink, 0, error);
    } else if (name->companion && !prepare_companion(sink)) {
        result = fail_at(sink, 1, error);
    }
    if (result != BRIO_OK) {
        output_destroy(sink);
        return result;
    }
    *out = sink;
    return BRIO_OK;
}

void output_destroy(output *sink) {
    if (!sink) return;
    if (sink->file) fclose(sink->file);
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
    return fwrite(data, 1, size, sink->file) == size ? BRIO_OK : fail_at(sink, sink->count - 1, error);
}

brio_result output_end_file(output *sink, brio_error *error) {
    FILE *file = sink->file;
    sink->file = NULL;
    return !file || fclose(file) == 0 ? BRIO_OK : fail_at(sink, sink->count - 1, error);
}

brio_result output_end_with_header(output *sink, const void *data, size_t size, brio_error *error) {
    if (fseek(sink->file, 0, SEEK_SET) != 0) return fail_at(sink, 0, error);
    brio_result result = output_write(sink, data, size, error);
    return result == BRIO_OK ? output_end_file(sink, error) : result;
}

void output_staged_path(const output *sink, char *out, size_t size) {
    (void)snprintf(out, size, "%s", staged_path(sink, "new", 0).text);
}

/* The old file moves aside, so that it can come back if a later one fails. The last has none after it, and so a
 * single file is replaced in one step. */
static bool move_in(const output *sink, int64_t index) {
    path final = final_path(sink, index);
    bool last = index == sink->count - 1;
    if (!last && rename(final.text, staged_path(sink, "old", index).text) != 0 && errno != ENOENT) return false;
    return rename(staged_path(sink, "new", index).text, final.text) == 0;
}

static void move_back(const output *sink, int64_t failed) {
    for (int64_t i = 0; i <= failed; i++) {
        path final = final_path(sink, i);
        if (rename(staged_path(sink, "old", i).text, final.text) != 0 && i < failed) unlink(final.text);
    }
}

brio_result output_commit(output *sink, brio_error *error) {
    brio_result result = output_end_file(sink, error);
    if (result != BRIO_OK) return result;
    interrupt_hold();
    int64_t moved = 0;
    while (moved < sink->count && move_in(sink, moved)) moved++;
    if (moved < sink->count) {
        result = fail_at(sink, moved, error);
        move_back(sink, moved);
    } else {
        for (int64_t i = 0; i < moved; i++) unlink(staged_path(sink, "old", i).text);
        sink->count = 0;
    }
    interrupt_allow();
    return result;
}

brio_result output_replace(const char *name, const void *data, size_t size, brio_error *error) {
    output *sink;
    brio_result result = output_create(&(output_name){.text = name}, 0, &sink, error);
    if (result == BRIO_OK) result = output_write(sink, data, size, error);
    if (result == BRIO_OK) result = output_commit(sink, error);
    output_destroy(sink);
    return result;
}
