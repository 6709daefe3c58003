/* The files of effect nodes. What one loads depends on the node's `image_folder`, and what it warns of on its `image`,
 * so it is loaded when all of the node's settings are known. */
#include "scene/bind/bind.h"
#include "scene/vm/limits.h"

#include <brio/effect_file.h>
#include <brio/file.h>

#include <stdlib.h>
#include <string.h>

typedef struct warning {
    struct warning *next;
    char message[];
} warning;

struct effect_file {
    effect_file *next;
    brio_effect *effect;
    warning *warnings; /* held back until a node shows the file's own images */
    uint64_t home;     /* the hash of the folder of the scene that named it, since instances share these */
    const char *folder;
    char name[]; /* as the scene wrote it, and then the folder */
};

static void hold_warning(void *user, const char *message) {
    warning **last = &((effect_file *)user)->warnings;
    while (*last) last = &(*last)->next;
    *last = calloc(1, sizeof **last + strlen(message) + 1);
    if (*last) memcpy((*last)->message, message, strlen(message) + 1);
}

static void drop_warnings(effect_file *file, scene *listener) {
    for (warning *next; file->warnings; file->warnings = next) {
        next = file->warnings->next;
        if (listener) print_warning(listener, file->warnings->message);
        free(file->warnings);
    }
}

static void release_file(effect_file *file) {
    drop_warnings(file, NULL);
    brio_effect_destroy(file->effect);
    free(file);
}

static effect_file *read_file(lua_State *lua, const char *name, const char *folder) {
    scene *loaded = scene_of(lua);
    const brio_files *files = &loaded->owner->files;
    brio_found_file found, images;
    brio_error error;
    raise_if_failed(lua, brio_files_find(files, loaded->folder, name, &found, &error), &error);
    if (*folder) raise_if_failed(lua, brio_files_find(files, loaded->folder, folder, &images, &error), &error);
    size_t name_size = strlen(name) + 1;
    effect_file *file = calloc(1, sizeof *file + name_size + strlen(folder) + 1);
    if (!file) raise_error(lua, "out of memory");
    file->home = brio_hash_string(0, loaded->folder);
    memcpy(file->name, name, name_size);
    file->folder = memcpy(file->name + name_size, folder, strlen(folder) + 1);
    brio_effect_file_desc desc = BRIO_EFFECT_FILE_DESC(.path = found.path, .image_folder = *folder ? images.path : NULL,
                                                       .warn = hold_warning, .user = file);
    brio_result result = brio_effect_read_from(files, &desc, &file->effect, &error);
    exclude_time(scene_of(lua));
    if (result != BRIO_OK) {
        release_file(file);
        raise_error(lua, "%s", error.message);
    }
    file->next = loaded->owner->effects;
    return loaded->owner->effects = file;
}

const brio_effect *load_effect(lua_State *lua, const char *name, const char *folder, bool shows_images) {
    effect_file *file = scene_of(lua)->owner->effects;
    uint64_t home = brio_hash_string(0, scene_of(lua)->folder);
    while (file && (file->home != home || strcmp(file->name, name) != 0 || strcmp(file->folder, folder) != 0))
        file = file->next;
    if (!file) file = read_file(lua, name, folder);
    if (shows_images) drop_warnings(file, scene_of(lua));
    return file->effect;
}

const char *effect_name(const scene *loaded, const brio_effect *effect) {
    const effect_file *file = loaded->owner->effects;
    while (file && file->effect != effect) file = file->next;
    return file ? file->name : NULL;
}

void release_effects(scene *loaded) {
    for (effect_file *file = loaded->owner->effects, *next; file; file = next) {
        next = file->next;
        release_file(file);
    }
}

static brio_setting *find_setting(setting_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) return &list->items[i];
    }
    return NULL;
}

/* What the property will be. */
static brio_value coming(const scene *loaded, setting_list *list, brio_entity entity, const char *name) {
    const brio_setting *setting = find_setting(list, name);
    brio_value value = {BRIO_TYPE_NONE};
    if (setting) return setting->value;
    if (entity.bits) (void)brio_get(loaded->world, entity, name, scene_now(loaded), &value, NULL);
    return value;
}

void resolve_effect(lua_State *lua, setting_list *list, brio_entity entity) {
    const scene *loaded = scene_of(lua);
    if (strcmp(list->kind->name, "effect") != 0) return;
    brio_setting *setting = find_setting(list, "file");
    if (!setting && !find_setting(list, "image_folder") && !find_setting(list, "image")) return;
    brio_value file = coming(loaded, list, entity, "file"), folder = coming(loaded, list, entity, "image_folder");
    if (file.type == BRIO_TYPE_EFFECT) file = (brio_value)BRIO_STRING(effect_name(loaded, file.as.effect));
    if (file.type != BRIO_TYPE_STRING) return; /* the library says what is wrong */
    const brio_effect *effect =
        load_effect(lua, file.as.string, folder.type == BRIO_TYPE_STRING ? folder.as.string : "",
                    coming(loaded, list, entity, "image").type == BRIO_TYPE_NONE);
    if (!setting && list->count < sizeof list->items / sizeof *list->items) setting = &list->items[list->count++];
    if (setting) *setting = (brio_setting){"file", BRIO_EFFECT(effect)};
}
