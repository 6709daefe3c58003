/* Files are polled by name. That sees a save by rename or through a link as it does any other, on any file system. */
#include "scene/vm/sources.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "posix/file_stamp.h"
#include "posix/inputs.h"
#include "scene/mistakes/mistakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SETTLING 0.1 /* seconds for which files must hold still */
/* A file that is gone or empty is most likely in the middle of a save. */
#define SETTLING_IF_EMPTY 1.0
#define BUCKETS 1024

typedef struct source {
    struct source *next; /* in its bucket */
    uint64_t as_found, as_last_seen;
    char *text; /* NULL unless it is Lua that has been read */
    size_t size;
    char path[];
} source;

struct sources {
    source *buckets[BUCKETS];
    double last_change;
};

sources *sources_create(void) {
    return calloc(1, sizeof(sources));
}

void sources_destroy(sources *files) {
    for (size_t i = 0; files && i < BUCKETS; i++) {
        for (source *file = files->buckets[i], *next; file; file = next) {
            next = file->next;
            free(file->text);
            free(file);
        }
    }
    free(files);
}

bool sources_changed(sources *files, double now) {
    double settling = 0;
    for (size_t i = 0; i < BUCKETS; i++) {
        for (source *file = files->buckets[i]; file; file = file->next) {
            uint64_t stamp = file_stamp(file->path);
            if (stamp != file->as_last_seen) files->last_change = now;
            file->as_last_seen = stamp;
            if (stamp == file->as_found || settling == SETTLING_IF_EMPTY) continue;
            settling = stamp == STAMP_MISSING || stamp == STAMP_EMPTY ? SETTLING_IF_EMPTY : SETTLING;
        }
    }
    return settling > 0 && now - files->last_change >= settling;
}

/* NULL if there is no memory. */
static source *find_source(sources *files, const char *path) {
    source **bucket = &files->buckets[brio_hash_string(0, path) % BUCKETS], *file = *bucket;
    while (file && strcmp(file->path, path) != 0) file = file->next;
    if (file) return file;
    file = calloc(1, sizeof *file + strlen(path) + 1);
    if (!file) return NULL;
    memcpy(file->path, path, strlen(path) + 1);
    file->as_found = file->as_last_seen = file_stamp(path);
    file->next = *bucket;
    return *bucket = file;
}

void note_source(lua_State *lua, const char *path) {
    inputs_note(path);
    sources *files = scene_of(lua)->options.files;
    if (files) find_source(files, path);
}

static void read_text(source *file, const char *path) {
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream) return;
    file->text = malloc((size_t)status.st_size + 1);
    if (file->text) {
        file->size = fread(file->text, 1, (size_t)status.st_size, stream);
        file->text[file->size] = '\0';
    }
    (void)fclose(stream);
}

uint64_t sources_digest(const scene *loaded) {
    return loaded->run.digest;
}

static void add_to_digest(scene *loaded, const source *kept, const char *path) {
    if (!loaded->options.input) return; /* only a replay has a use for it */
    source fresh = {0};
    if (!kept) read_text(&fresh, path);
    const source *file = kept ? kept : &fresh;
    for (size_t i = file->text && brio_starts_with(file->text, BRIO_BYTE_ORDER_MARK) ? 3 : 0;
         file->text && i < file->size; i++) {
        if (file->text[i] != '\r') loaded->run.digest = brio_hash(loaded->run.digest, (uint8_t)file->text[i]);
    }
    free(fresh.text);
}

/* Without `sources` Lua reads the file by itself. */
static void scan_file(lua_State *lua, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
    char *text = lua_newuserdatauv(lua, (size_t)status.st_size + 1, 0);
    FILE *stream = fopen(path, "rb");
    size_t size = stream ? fread(text, 1, (size_t)status.st_size, stream) : 0;
    if (stream) (void)fclose(stream);
    text[size] = '\0';
    scan_names(lua, path, text);
    lua_pop(lua, 1);
}

int load_source(lua_State *lua, const char *path, void (*check)(lua_State *lua, const char *path)) {
    sources *files = scene_of(lua)->options.files;
    source *file = files ? find_source(files, path) : NULL;
    if (!file || !file->text) check(lua, path);
    if (file && !file->text) read_text(file, path);
    add_to_digest(scene_of(lua), file, path);
    if (!file || !file->text) {
        scan_file(lua, path);
        return luaL_loadfilex(lua, path, "t");
    }
    scan_names(lua, path, file->text);
    /* Lua skips a byte order mark and a first line that starts with # in a file, but not in memory. */
    size_t start = brio_starts_with(file->text, BRIO_BYTE_ORDER_MARK) ? 3 : 0;
    if (file->text[start] == '#') start += strcspn(file->text + start, "\n");
    int status = luaL_loadbufferx(lua, file->text + start, file->size - start, lua_pushfstring(lua, "@%s", path), "t");
    lua_remove(lua, -2);
    return status;
}
