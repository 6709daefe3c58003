#include "scene/vm/sources.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "scene/mistakes/mistakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct sources {
    sources *next;
    char *text; /* NULL unless it has been read */
    size_t size;
    char path[];
};
typedef sources source;

void release_sources(scene *loaded) {
    for (source *file = loaded->owner->lua_files, *next; file; file = next) {
        next = file->next;
        free(file->text);
        free(file);
    }
}

static source *find_source(lua_State *lua, const char *path) {
    source **first = &scene_of(lua)->owner->lua_files, *file = *first;
    while (file && strcmp(file->path, path) != 0) file = file->next;
    if (file) return file;
    file = calloc(1, sizeof *file + strlen(path) + 1);
    if (!file) raise_error(lua, "out of memory");
    memcpy(file->path, path, strlen(path) + 1);
    file->next = *first;
    return *first = file;
}

void note_source(lua_State *lua, const char *path) {
    const brio_file_watcher *watcher = &scene_of(lua)->options.host.watcher;
    if (watcher->note) watcher->note(watcher->user, path);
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

uint64_t brio_scene_digest(const brio_scene *loaded) {
    return loaded->run.digest;
}

static void add_to_digest(scene *loaded, const source *file) {
    for (size_t i = brio_starts_with(file->text, BRIO_BYTE_ORDER_MARK) ? 3 : 0; i < file->size; i++) {
        if (file->text[i] != '\r') loaded->run.digest = brio_hash(loaded->run.digest, (uint8_t)file->text[i]);
    }
}

int load_source(lua_State *lua, const char *path, void (*check)(lua_State *lua, const char *path)) {
    source *file = find_source(lua, path);
    if (!file->text) check(lua, path);
    if (!file->text) read_text(file, path);
    if (!file->text) raise_error(lua, "cannot read %s: it is not a file", path);
    add_to_digest(scene_of(lua), file);
    scan_names(lua, path, file->text);
    /* Lua skips a byte order mark and a first line that starts with # in a file, but not in memory. */
    size_t start = brio_starts_with(file->text, BRIO_BYTE_ORDER_MARK) ? 3 : 0;
    if (file->text[start] == '#') start += strcspn(file->text + start, "\n");
    int status = luaL_loadbufferx(lua, file->text + start, file->size - start, lua_pushfstring(lua, "@%s", path), "t");
    lua_remove(lua, -2);
    return status;
}
