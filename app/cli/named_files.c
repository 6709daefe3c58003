#include "cli/named_files.h"

#include "base/error.h"
#include "base/strings.h"
#include "posix/inputs.h"
#include "posix/output_name.h"
#include "scene/lexer/tokens.h"

#include <brio/file.h>

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct name_search {
    const char *output;
    struct stat old_output;
    inputs read;
    char beside[BRIO_MAX_PATH]; /* the scene, as brio_file_find takes it */
} name_search;

static bool find_file(const name_search *search, const char *name, struct stat *out) {
    brio_found_file found;
    return brio_file_find(search->beside, name, &found, NULL) == BRIO_OK && stat(found.path, out) == 0;
}

static bool is_output(const name_search *search, const char *name) {
    struct stat file;
    return find_file(search, name, &file) && file.st_dev == search->old_output.st_dev &&
           file.st_ino == search->old_output.st_ino;
}

static bool was_read(const name_search *search, const char *name) {
    struct stat file;
    return find_file(search, name, &file) && inputs_find(&search->read, &file);
}

static bool is_atlas_name(const char *name) {
    return brio_has_extension(name, ".json") || brio_has_extension(name, ".atlas") || brio_has_extension(name, ".pack");
}

/* `source` is where the string stands, for the message. */
static brio_result check_string(const name_search *search, token string, const char *source, brio_error *error) {
    const char *last_part = name_last_part(search->output), *extension = strrchr(last_part, '.');
    char name[BRIO_MAX_PATH], page[BRIO_MAX_PATH];
    if (!extension || string.length >= sizeof name) return BRIO_OK;
    (void)snprintf(name, sizeof name, "%.*s", (int)string.length, string.text);
    /* Looking for a name can list a folder, which is too slow for every string of a scene. */
    const char *dot = strrchr(name, '.');
    ptrdiff_t stem = extension - last_part;
    if (!dot || dot - name < stem || strncasecmp(dot - stem, last_part, (size_t)stem) != 0) return BRIO_OK;
    (void)snprintf(page, sizeof page, "%.*s%s", (int)(dot - name), name, extension);
    /* The pages of an atlas that has been read are known, and need no guess. */
    bool is_page = is_atlas_name(name) && brio_has_extension(page, ".png") && !was_read(search, name);
    if (!is_output(search, is_page ? page : name)) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_FILE,
                     "cannot write %.250s: the scene may read it, since %.250s names \"%.250s\"; choose another name",
                     search->output, source, name);
}

static brio_result check_source(const name_search *search, const char *path, brio_error *error) {
    const brio_files disk = brio_files_folder(NULL);
    char *text;
    size_t size;
    if (brio_files_read(&disk, path, SIZE_MAX, NULL, &text, &size, NULL) != BRIO_OK) return BRIO_OK;
    const char *at = text;
    brio_result result = BRIO_OK;
    for (token item; result == BRIO_OK && (item = brio_token_next(&at)).kind != TOKEN_END;) {
        if (item.kind == TOKEN_STRING) result = check_string(search, item, path, error);
    }
    brio_free(NULL, text);
    return result;
}

brio_result named_files_check(const arguments *given, const char *output, brio_error *error) {
    name_search search = {.output = output};
    struct stat scene;
    if (stat(output, &search.old_output) != 0 || stat(given->scene.path, &scene) != 0) return BRIO_OK;
    (void)snprintf(search.beside, sizeof search.beside, "%s%s", given->scene.path, S_ISDIR(scene.st_mode) ? "/" : "");
    const inputs *read = &search.read;
    brio_result result = inputs_list(&search.read, error);
    /* The output's guard refuses a file that has been read, and says so for certain. */
    bool is_unread = result == BRIO_OK && !inputs_find(read, &search.old_output);
    for (size_t i = 0; is_unread && result == BRIO_OK && i < read->count; i++) {
        if (brio_has_extension(read->items[i].path, ".lua")) result = check_source(&search, read->items[i].path, error);
    }
    for (size_t i = 0; is_unread && result == BRIO_OK && i < given->scene.param_count; i++) {
        const char *value = strchr(given->scene.params[i], '=') + 1;
        result = check_string(&search, (token){TOKEN_STRING, value, strlen(value)}, "--set", error);
    }
    inputs_release(&search.read);
    return result;
}
