#include "pack/android_tools.h"

#include "native/child.h"
#include "native/interrupt.h"
#include "native/message.h"
#include "native/stage.h"
#include "pack/android_key.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FRAMEWORK "/usr/share/android-framework-res/framework-res.apk" /* the numbers of Android's own resources */
#define REMEDY "on Debian or Ubuntu, also in WSL, run: sudo apt install aapt android-framework-res apksigner zipalign"

/* The tools take files, so they get a folder of their own. */
typedef struct workspace {
    char folder[PATH_MAX];
    const bundle *files;
    cleanup removal;
} workspace;

static const char *const steps[] = {"packed.apk", "aligned.apk", "signed.apk"};

brio_result android_run(const char *const *words, brio_error *error) {
    child tool = {0};
    int failure = child_start(&tool, words);
    if (failure == ENOENT) return BRIO_FAIL(error, BRIO_ERROR_FILE, "an APK needs %s on the PATH; " REMEDY, words[0]);
    if (failure) return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot start %s: %s", words[0], strerror(failure));
    return child_finish(&tool) == 0 ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_FILE, "%s has failed", words[0]);
}

static file_path path_in(const workspace *self, const char *name) {
    file_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%.60s", self->folder, name);
    return path;
}

/* With each folder that this leaves empty, the workspace's own last. */
static void remove_file(const workspace *self, const char *name) {
    file_path path = path_in(self, name);
    (void)unlink(path.text);
    for (char *slash; (slash = strrchr(path.text + strlen(self->folder), '/'));) {
        *slash = '\0';
        (void)rmdir(path.text);
    }
}

static void remove_workspace(void *user) {
    const workspace *self = user;
    for (size_t i = 0; i < self->files->count; i++) remove_file(self, self->files->files[i].name);
    for (size_t i = 0; i < BRIO_COUNT(steps); i++) remove_file(self, steps[i]);
}

static brio_result write_file(const workspace *self, const bundle_file *file, brio_error *error) {
    file_path path = path_in(self, file->name);
    for (char *slash = path.text + strlen(self->folder); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        (void)mkdir(path.text, 0700); /* a failure shows below */
    }
    FILE *stream = fopen(path.text, "wb");
    bool written = stream && fwrite(file->content.bytes, 1, file->content.size, stream) == file->content.size;
    if (stream && fclose(stream) != 0) written = false;
    return written ? BRIO_OK : cannot_write(path.text, strerror(errno), error);
}

static brio_result open_workspace(workspace *self, brio_error *error) {
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(self->folder, sizeof self->folder, "%s/brio-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    self->removal = (cleanup){remove_workspace, self};
    interrupt_hold();
    brio_result result = mkdtemp(self->folder) ? BRIO_OK : cannot_write(self->folder, strerror(errno), error);
    if (result == BRIO_OK) interrupt_add_cleanup(&self->removal);
    for (size_t i = 0; result == BRIO_OK && i < self->files->count; i++)
        result = write_file(self, &self->files->files[i], error);
    interrupt_allow();
    return result;
}

static brio_result run_tools(const workspace *self, const char *chosen_key, brio_error *error) {
    const file_path manifest = path_in(self, "AndroidManifest.xml"), res = path_in(self, "res");
    const file_path raw = path_in(self, "raw"), packed = path_in(self, steps[0]);
    const file_path aligned = path_in(self, steps[1]), whole = path_in(self, steps[2]);
    /* Android 11 and later refuse resources.arsc unless it is stored as it is, and aligned. */
    BRIO_TRY(android_run((const char *[]){"aapt", "package", "-M", manifest.text, "-S", res.text, "-I", FRAMEWORK, "-0",
                                          "arsc", "--no-crunch", "-F", packed.text, raw.text, NULL},
                         error));
    BRIO_TRY(android_run((const char *[]){"zipalign", "4", packed.text, aligned.text, NULL}, error));
    android_key key;
    BRIO_TRY(android_key_find(chosen_key, &key, error));
    /* Scheme 1 is for older phones than the app runs on, and 4 is a second file. */
    return android_run((const char *[]){"apksigner", "sign", "--ks", key.path, "--ks-pass", key.password,
                                        "--v1-signing-enabled", "false", "--v4-signing-enabled", "false", "--out",
                                        whole.text, aligned.text, NULL},
                       error);
}

brio_result android_build(const bundle *files, const char *key, buffer *out, brio_error *error) {
    if (access(FRAMEWORK, R_OK) != 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "an APK needs Android's tools; " REMEDY);
    const brio_files disk = brio_files_folder(NULL);
    workspace self = {.files = files};
    char *bytes = NULL;
    size_t size = 0;
    brio_result result = open_workspace(&self, error);
    if (result == BRIO_OK) result = run_tools(&self, key, error);
    if (result == BRIO_OK)
        result = brio_files_read(&disk, path_in(&self, steps[2]).text, SIZE_MAX, NULL, &bytes, &size, error);
    if (result == BRIO_OK) buffer_add(out, bytes, size);
    brio_free(NULL, bytes);
    remove_workspace(&self);
    interrupt_remove_cleanup(&self.removal);
    return result == BRIO_OK ? buffer_check(out, error) : result;
}
