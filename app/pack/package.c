#include "pack/package.h"

#include "base/error.h"
#include "base/strings.h"
#include "native/output_name.h"
#include "pack/android_app.h"
#include "pack/contents.h"
#include "pack/fonts.h"
#include "pack/gather.h"
#include "pack/icon.h"
#include "pack/server_address.h"
#include "scene/files/manifest.h"
#include "scene/files/packed_fonts.h"
#include "sources/names.h"
#include "json/values.h"

#include <brio/image_file.h>
#include <brio/online.h>

#include <stdio.h>

#define LONGEST_RUN 30.0  /* seconds for which the scene runs, to see what it reads */
#define LATEST_ICON 4.0   /* seconds */
#define TEXT_INTERVAL 0.5 /* seconds between the frames that are drawn, to see what text the scene makes up */
#define ICON_NAME "@icon.png"

typedef struct packing {
    const brio_scene_desc *given;
    const pack_choices *choices;
    package *made;
    scene_view view;
    brio_found_file main;
    char home[BRIO_MAX_PATH + 1]; /* the folder of the scene's own manifest */
    char top[BRIO_MAX_PATH];      /* that of its file */
    json_t *own;                  /* that manifest, or NULL */
    json_t *params, *includes;
    font_needs fonts;
} packing;

/* A folder's manifest also speaks for the file that it names as its main one, and for no other file there. */
static brio_result find_main(packing *job, brio_error *error) {
    const brio_files *files = &job->view.files;
    const char *path = job->given->path;
    (void)snprintf(job->home, sizeof job->home, "%s%s", path, *name_last_part(path) ? "/" : "");
    bool is_folder = *path && view_has(&job->view, job->home, BRIO_FILE_FOLDER);
    if (!is_folder) job->home[name_last_part(path) - path] = '\0';
    BRIO_TRY(brio_read_manifest(files, job->home, &job->own, error));
    const char *name = *text_member(job->own, "main") ? text_member(job->own, "main") : "main.lua";
    BRIO_TRY(brio_files_find(files, job->home, name, &job->main, error));
    if (!is_folder && strcmp(job->main.path, path) != 0) {
        (void)snprintf(job->main.path, sizeof job->main.path, "%s", path);
        json_replace(&job->own, NULL);
    }
    memcpy(job->top, job->main.path, (size_t)(name_last_part(job->main.path) - job->main.path));
    json_object_clear(job->view.read);
    return BRIO_OK;
}

static brio_result merge_choices(packing *job, brio_error *error) {
    json_object_update(job->params, json_object_get(job->own, "params"));
    json_array_extend(job->includes, json_object_get(job->own, "include"));
    for (size_t i = 0; i < job->choices->include_count; i++)
        json_array_append_new(job->includes, json_string_nocheck(job->choices->includes[i]));
    for (size_t i = 0; i < job->given->param_count; i++) {
        const char *param = job->given->params[i];
        size_t length = strcspn(param, "=");
        BRIO_TRY(brio_check_utf8("--set", param, error));
        buffer value = {0};
        view_relocate(&job->view, param + length + 1, &value);
        int failed = json_object_setn_new(job->params, param, length, json_string(value.bytes));
        buffer_release(&value);
        if (failed) return BRIO_NO_MEMORY(error);
    }
    return BRIO_OK;
}

static brio_result load_scene(packing *job, brio_scene **out, brio_error *error) {
    json_t *texts = json_array();
    const char **params = calloc(json_object_size(job->params) + 1, sizeof *params);
    brio_scene_desc desc = *job->given;
    desc.path = job->main.path;
    desc.host.files = job->view.files;
    desc.host.fonts = font_needs_watch(&job->fonts, desc.host.fonts);
    desc.params = params;
    desc.param_count = 0;
    for (void *at = json_object_iter(job->params); params && at; at = json_object_iter_next(job->params, at)) {
        json_t *text = json_sprintf("%s=%s", json_object_iter_key(at), json_string_value(json_object_iter_value(at)));
        if (json_array_append_new(texts, text) == 0) params[desc.param_count++] = json_string_value(text);
    }
    brio_result result = desc.param_count == json_object_size(job->params) ? brio_scene_load(&desc, out, error)
                                                                           : (brio_result)BRIO_NO_MEMORY(error);
    free(params);
    json_decref(texts);
    return result;
}

/* For a scene that names none: the name of its file, or of the folder if that is main.lua. */
static json_t *default_title(const char *path) {
    char *real = realpath(path, NULL);
    if (real && strcmp(name_last_part(real), "main.lua") == 0) *strrchr(real, '/') = '\0';
    char *dot = real ? strrchr(real, '.') : NULL;
    if (dot && dot > name_last_part(real) && name_has_asset_extension(dot)) *dot = '\0';
    /* The home folder is named after its user. */
    const char *user_folder = getenv("HOME");
    bool is_telling = !real || !*real || (user_folder && strcmp(real, user_folder) == 0);
    json_t *title = text_json(is_telling ? "Brio" : name_last_part(real));
    free(real);
    return title;
}

static void describe(packing *job, const brio_scene *scene) {
    json_t *manifest = job->made->manifest;
    const brio_window_request window = brio_scene_window(scene);
    const char *title = job->choices->title ? job->choices->title : text_member(job->own, "title");
    const char *version = job->choices->version ? job->choices->version : text_member(job->own, "version");
    if (!*title) title = window.title;
    json_object_set_new(manifest, "title", *title ? text_json(title) : default_title(job->given->path));
    if (*version) json_object_set_new(manifest, "version", text_json(version));
    if (json_object_size(job->params) > 0) json_object_set(manifest, "params", job->params);
    job->made->settings = *brio_world_settings(brio_scene_world(scene));
    (void)snprintf(job->made->game, sizeof job->made->game, "%s", brio_scene_game(scene));
    job->made->has_runs = brio_scene_rules(scene) != 0;
}

static brio_result draw_frames(brio_scene *scene, double from, double to, brio_error *error) {
    brio_draw_list list = {0};
    brio_result result = BRIO_OK;
    for (int i = (int)ceil(from / TEXT_INTERVAL); result == BRIO_OK && i * TEXT_INTERVAL < to; i++) {
        result = brio_scene_draw(scene, &BRIO_FRAME_DESC(.time = i * TEXT_INTERVAL, .width = 16, .height = 16), &list,
                                 error);
    }
    brio_draw_list_free(&list);
    return result;
}

static brio_result run_scene(packing *job, brio_error *error) {
    brio_scene *scene = NULL;
    BRIO_TRY(load_scene(job, &scene, error));
    describe(job, scene);
    double duration = fmin(brio_world_settings(brio_scene_world(scene))->duration, LONGEST_RUN);
    brio_scene_mute_until(scene, HUGE_VAL);
    double icon_time = fmin(duration / 2, LATEST_ICON);
    brio_result result = draw_frames(scene, 0, icon_time, error);
    if (result == BRIO_OK) result = icon_from_scene(scene, icon_time, &job->made->icon, &job->made->background, error);
    if (result == BRIO_OK) result = draw_frames(scene, icon_time, duration, error);
    if (result == BRIO_OK) result = brio_scene_advance(scene, duration, error);
    font_needs_note(&job->fonts, scene);
    brio_scene_destroy(scene);
    return result;
}

/* Those of a pack that is packed again, or is an instance, whether or not the scene has read them. */
static void keep_fonts_beside(packing *job, const char *source) {
    char path[2 * BRIO_MAX_PATH];
    size_t length =
        (size_t)snprintf(path, sizeof path, "%.*s" PACKED_FONTS_FOLDER, (int)(name_last_part(source) - source), source);
    json_t *names = view_has(&job->view, path, BRIO_FILE_FOLDER) ? view_list(&job->view, path) : NULL;
    for (size_t i = 0; i < json_array_size(names); i++) {
        (void)snprintf(path + length, sizeof path - length, "%s", json_string_value(json_array_get(names, i)));
        if (view_has(&job->view, path, BRIO_FILE_REGULAR))
            json_object_set_new_nocheck(job->view.read, path, json_null());
    }
    json_decref(names);
}

static brio_result keep_packed_fonts(packing *job, brio_error *error) {
    json_t *paths = json_copy(job->view.read);
    if (!paths) return BRIO_NO_MEMORY(error);
    for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at)) {
        if (brio_has_extension(json_object_iter_key(at), ".lua")) keep_fonts_beside(job, json_object_iter_key(at));
    }
    json_decref(paths);
    return BRIO_OK;
}

/* A chosen icon goes into the archive too, so that packing that again keeps it. */
static brio_result choose_icon(packing *job, brio_error *error) {
    const char *name = job->choices->icon ? job->choices->icon : text_member(job->own, "icon");
    const brio_files *files = job->choices->icon ? &job->view.disk : &job->view.files;
    brio_found_file found;
    brio_image *icon;
    if (!*name) return BRIO_OK;
    BRIO_TRY(brio_files_find(files, job->choices->icon ? NULL : job->home, name, &found, error));
    BRIO_TRY(brio_image_read_from(files, &BRIO_IMAGE_FILE_DESC(.path = found.path, .side = ICON_SIDE), &icon, error));
    brio_image_destroy(job->made->icon);
    job->made->icon = icon;
    buffer png = {0};
    brio_result result = icon_add_png(&png, icon, ICON_SIDE, error);
    if (result == BRIO_OK) result = bundle_add(&job->made->files, ICON_NAME, &png, NULL, error);
    json_object_set_new(job->made->manifest, "icon", json_string(ICON_NAME));
    buffer_release(&png);
    return result;
}

/* An option has been checked already, so a fault is the manifest's. */
static brio_result choose_field(packing *job, const char *name, const char *option,
                                brio_result (*check)(const char *text, brio_error *error), brio_error *error) {
    const char *text = option ? option : text_member(job->own, name);
    if (!*text) return BRIO_OK;
    if (check(text, error) != BRIO_OK) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s" MANIFEST_NAME ": \"%s\" is \"%.100s\"; it must be %s",
                         job->home, name, text, error->message);
    }
    json_object_set_new(job->made->manifest, name, json_string(text));
    return BRIO_OK;
}

static brio_result check_server(const char *text, brio_error *error) {
    return server_address_read(text, &(server_address){0}, error);
}

static brio_result choose_fields(packing *job, brio_error *error) {
    BRIO_TRY(choose_field(job, "id", job->choices->id, android_check_id, error));
    BRIO_TRY(choose_field(job, "orientation", job->choices->orientation, android_check_orientation, error));
    BRIO_TRY(choose_field(job, "server", job->choices->server, check_server, error));
    server_address address;
    if (server_address_read(text_member(job->made->manifest, "server"), &address, NULL) == BRIO_OK)
        json_object_set_new(job->made->manifest, "server", json_string(address.text));
    return BRIO_OK;
}

static brio_result add_manifest(package *made, brio_error *error) {
    char *text = json_dumps(made->manifest, JSON_INDENT(2) | JSON_SORT_KEYS);
    if (!text) return BRIO_NO_MEMORY(error);
    buffer content = {0};
    buffer_add_text(&content, text);
    buffer_add_text(&content, "\n");
    free(text);
    return bundle_add(&made->files, MANIFEST_NAME, &content, NULL, error);
}

static void collect_notices(package *made) {
    for (const bundle_file *file = made->files.files; file < made->files.files + made->files.count; file++) {
        if (!is_notice_name(file->name) || file->content.size == 0) continue;
        const char *parts[] = {name_last_part(file->name), "\n\n", file->content.bytes, "\n\n"};
        for (size_t i = 0; i < BRIO_COUNT(parts); i++) buffer_add_text(&made->notices, parts[i]);
    }
}

static brio_result make(packing *job, brio_error *error) {
    package *made = job->made;
    if (!made->manifest || !job->params || !job->includes) return BRIO_NO_MEMORY(error);
    BRIO_TRY(view_open(&job->view, &job->given->host.files, error));
    BRIO_TRY(find_main(job, error));
    BRIO_TRY(merge_choices(job, error));
    BRIO_TRY(choose_fields(job, error));
    BRIO_TRY(run_scene(job, error));
    BRIO_TRY(gather_files(&job->view, &(gather_desc){job->main.path, job->top, job->params, job->includes}, error));
    BRIO_TRY(keep_packed_fonts(job, error));
    BRIO_TRY(contents_add(&job->view, job->main.path, &made->files, made->manifest, error));
    BRIO_TRY(fonts_add(&job->fonts, &job->view.files, job->top, made->manifest, &made->files, error));
    BRIO_TRY(choose_icon(job, error));
    BRIO_TRY(add_manifest(made, error));
    BRIO_TRY(bundle_zip(&made->files, &made->archive, error));
    collect_notices(made);
    BRIO_TRY(buffer_check(&made->notices, error));
    /* So that a pack past an archive's limits fails here, and not for its player. */
    brio_files opened;
    brio_result result = brio_files_open_archive(made->archive.bytes, made->archive.size, NULL, &opened, error);
    brio_files_close(&opened);
    return brio_within(error, result, "the pack");
}

brio_result package_create(const brio_scene_desc *scene, const pack_choices *choices, package *out, brio_error *error) {
    *out = (package){.manifest = json_pack("{s:i}", "brio", MANIFEST_VERSION), .choices = choices};
    packing job = {scene, choices, out, .params = json_object(), .includes = json_array()};
    brio_result result = make(&job, error);
    view_close(&job.view);
    font_needs_release(&job.fonts);
    json_decref(job.own);
    json_decref(job.params);
    json_decref(job.includes);
    return result;
}

void package_release(package *self) {
    json_decref(self->manifest);
    bundle_release(&self->files);
    buffer_release(&self->archive);
    buffer_release(&self->notices);
    brio_image_destroy(self->icon);
}
