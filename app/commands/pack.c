/* brio pack */
#include "base/strings.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "native/interrupt.h"
#include "native/message.h"
#include "native/output.h"
#include "pack/android_app.h"
#include "pack/server_address.h"
#include "pack/target.h"

#include <stdio.h>

static const pack_target *const targets[] = {
    &page_target, &site_target, &windows_target, &linux_target, &android_target, &archive_target, NULL};

static brio_result read_text(const char *text, const char **out, brio_error *error) {
    *out = text;
    return *text && brio_is_utf8(text) ? BRIO_OK : BRIO_INVALID(error, "some text, in UTF-8");
}

static brio_result read_name(const char *text, const char **out, brio_error *error) {
    *out = text;
    return *text ? BRIO_OK : BRIO_INVALID(error, "the name of a file or a folder");
}

static brio_result read_pack_output(const char *text, arguments *out, brio_error *error) {
    return read_name(text, &out->output, error);
}
static const option pack_output_option = {"--output", "-o", "OUT", "where to write; its name chooses the target",
                                          read_pack_output};

static brio_result read_title(const char *text, arguments *out, brio_error *error) {
    return read_text(text, &out->pack.title, error);
}
const option title_option = {"--title", NULL, "TEXT", "the name that players see (default: the scene's)", read_title};

static brio_result read_version(const char *text, arguments *out, brio_error *error) {
    return read_text(text, &out->pack.version, error);
}
const option version_option = {"--version", NULL, "TEXT", "the release, such as 1.2 (default: the scene's)",
                               read_version};

static brio_result read_icon(const char *text, arguments *out, brio_error *error) {
    return read_name(text, &out->pack.icon, error);
}
const option icon_option = {"--icon", NULL, "FILE", "an image (default: the scene's, or else its own picture)",
                            read_icon};

static brio_result read_server(const char *text, arguments *out, brio_error *error) {
    out->pack.server = text;
    return server_address_read(text, &(server_address){0}, error);
}
static const option server_option = {"--server", NULL, "URL", "the address of its `brio serve`, for online boards",
                                     read_server};

static brio_result read_id(const char *text, arguments *out, brio_error *error) {
    return android_check_id(out->pack.id = text, error);
}
static const option id_option = {"--id", NULL, "NAME",
                                 "an APK's, such as org.example.game (default: from the save's name)", read_id};

static brio_result read_orientation(const char *text, arguments *out, brio_error *error) {
    return android_check_orientation(out->pack.orientation = text, error);
}
static const option orientation_option = {
    "--orientation", NULL, "WAY", "an APK's: landscape, portrait or any (default: by the scene)", read_orientation};

static brio_result read_key(const char *text, arguments *out, brio_error *error) {
    return read_name(text, &out->pack.key, error);
}
static const option key_option = {"--key", NULL, "FILE",
                                  "the keystore that signs an APK (default: your own, made once)", read_key};

static brio_result read_runtimes(const char *text, arguments *out, brio_error *error) {
    return read_name(text, &out->pack.runtimes, error);
}
const option runtimes_option = {"--runtimes", NULL, "FOLDER", "the prebuilt runtimes (default: this brio's)",
                                read_runtimes};

static brio_result read_include(const char *text, arguments *out, brio_error *error) {
    const char **includes = realloc(out->pack.includes, (out->pack.include_count + 1) * sizeof *includes);
    if (!includes) return BRIO_NO_MEMORY(error);
    out->pack.includes = includes;
    return read_name(text, &includes[out->pack.include_count++], error);
}
const option include_option = {"--include",  NULL,
                               "FILES",      "more from the scene's folder, such as 'skins/*.png'; may be repeated",
                               read_include, .adds_up = true};

static brio_result choose_target(const char *name, const pack_target **out, brio_error *error) {
    if (!name) return BRIO_INVALID(error, "no output is given; add one, such as -o game.html or -o game.exe");
    for (const pack_target *const *known = targets; (*out = *known); known++) {
        if (brio_has_extension(name, (*known)->extension)) return BRIO_OK;
    }
    return BRIO_INVALID(
        error, "cannot pack as \"%.200s\"; the name must end in .html, .zip, .exe, .x86_64, .apk or .brio", name);
}

static void print_line(size_t size, const char *name, const char *note) {
    if (size < 1000) {
        printf("%7zu B ", size);
    } else {
        printf("%7.1f %s", (double)size / (size < 1000000 ? 1e3 : 1e6), size < 1000000 ? "kB" : "MB");
    }
    printf(note ? "  %s (%s)\n" : "  %s\n", name, note);
}

static void print_contents(const bundle *files, const char *name, size_t size) {
    for (size_t i = 0; i < files->count; i++)
        print_line(files->files[i].content.size, files->files[i].name, files->files[i].note);
    putchar('\n');
    print_line(size, name, NULL);
}

/* A manifest speaks for all targets, so a program says nothing of the server that is named there. */
static void warn_of_unused_server(const package *scene, const pack_target *target) {
    if (target->is_executable && scene->choices->server) {
        tell("--server has no effect here: online boards are for a page, a site or an APK");
    } else if (!scene->has_runs && json_object_get(scene->manifest, "server")) {
        tell("the game has a server but no online boards, since the scene does not call runs.define");
    }
}

static exit_status run(const arguments *given, brio_error *error) {
    const pack_target *target;
    runtime with;
    if (choose_target(given->output, &target, error) != BRIO_OK) return STATUS_USAGE;
    if (target->runtime && runtime_find(given->pack.runtimes, target->runtime, &with, error) != BRIO_OK)
        return STATUS_FAILED;
    if (interrupt_watch(error) != BRIO_OK) return STATUS_FAILED;
    package scene;
    buffer whole = {0};
    brio_result result = package_create(&given->scene, &given->pack, &scene, error);
    if (result == BRIO_OK) result = target->write(&scene, &with, &whole, error);
    output_kind kind = target->is_executable ? OUTPUT_PROGRAM : OUTPUT_PICTURES;
    if (result == BRIO_OK) result = output_replace(given->output, kind, whole.bytes, whole.size, error);
    if (result == BRIO_OK) print_contents(&scene.files, given->output, whole.size);
    if (result == BRIO_OK) warn_of_unused_server(&scene, target);
    buffer_release(&whole);
    package_release(&scene);
    return status_of(result);
}

static void explain(void) {
    puts("It takes the modules and assets that the scene can load, and their licences, and lists them.\n"
         "A brio.json in the scene's folder can give the title, icon, version, server, params and further "
         "files.\n\nTargets:");
    for (const pack_target *const *known = targets; *known; known++)
        printf("  name%-9s%s\n", (*known)->extension, (*known)->help);
}

static const option *const options[] = {
    &pack_output_option,   &title_option,        &icon_option,     &version_option,
    &set_option,           &include_option,      &server_option,   &id_option,
    &orientation_option,   &key_option,          &runtimes_option, &script_time_option,
    &script_memory_option, &image_memory_option, &help_option,     NULL};

static const example examples[] = {
    {"pack title.lua -o title.html", "one page that plays it, in any browser"},
    {"pack game -o game.zip --title 'Night Run' --version 1.2", "a site to upload"},
    {"pack game -o game.exe --icon logo.png", "one file for Windows"},
    {"pack card.lua -o card.brio --set name=Ada", "the scene and its files, with a param"},
    {0},
};

const command pack_command = {
    .name = "pack",
    .synopsis = "SCENE -o OUT [OPTION...]",
    .summary = "Pack the scene and its files as a web page, a program, an app or an archive.",
    .explain = explain,
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
