/* An Android app: the packed page, in the WebView of platform/android. */
#include "base/error.h"
#include "pack/android_app.h"
#include "pack/android_tools.h"
#include "pack/icon.h"
#include "pack/target.h"

/* At four pixels to Android's unit: 48 units for old launchers, and the 72 that show of an adaptive icon. */
enum { PLAIN_ICON_SIDE = 192, ADAPTIVE_ICON_SIDE = 288 };

static brio_result add(bundle *files, const char *name, buffer *content, brio_result made, brio_error *error) {
    return made == BRIO_OK ? bundle_add(files, name, content, NULL, error) : made;
}

static brio_result add_files(const package *scene, const runtime *with, bundle *files, buffer *next,
                             brio_error *error) {
    runtime web;
    BRIO_TRY(runtime_find(scene->choices->runtimes, page_target.runtime, &web, error));
    BRIO_TRY(android_describe(scene, with, files, error));
    BRIO_TRY(add(files, "raw/assets/index.html", next, page_target.write(scene, &web, next, error), error));
    BRIO_TRY(add(files, "raw/classes.dex", next, runtime_read(with, "classes.dex", next, error), error));
    BRIO_TRY(add(files, "res/mipmap-anydpi-v26/icon.xml", next, runtime_read(with, "icon.xml", next, error), error));
    BRIO_TRY(add(files, "res/mipmap-xxxhdpi/icon.png", next, icon_add_png(next, scene->icon, PLAIN_ICON_SIDE, error),
                 error));
    return add(files, "res/mipmap-xxxhdpi/picture.png", next,
               icon_add_png(next, scene->icon, ADAPTIVE_ICON_SIDE, error), error);
}

static brio_result write_apk(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    bundle files = {0};
    buffer next = {0};
    brio_result result = add_files(scene, with, &files, &next, error);
    if (result == BRIO_OK) result = android_build(&files, scene->choices->key, out, error);
    buffer_release(&next);
    bundle_release(&files);
    return result;
}

const pack_target android_target = {
    .extension = ".apk",
    .help = "an app for Android 7 and later",
    .runtime = "android",
    .write = write_apk,
};
