/* A zip of a site, with index.html at its top. Its worker keeps exactly these files for use offline. */
#include "base/error.h"
#include "base/hash.h"
#include "pack/icon.h"
#include "pack/web_template.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct site {
    bundle files;
    web_slots slots;
    buffer next; /* the file that is being made */
} site;

/* `made` is how the making of the next file ended. */
static brio_result add(site *self, const char *name, brio_result made, brio_error *error) {
    return made == BRIO_OK ? bundle_add(&self->files, name, &self->next, NULL, error) : made;
}

/* A browser fetches the site again when its worker differs. */
static void set_version(site *self) {
    uint64_t hash = 0;
    char digits[17];
    for (size_t i = 0; i < self->files.count; i++)
        hash = brio_hash_bytes(hash, self->files.files[i].content.bytes, self->files.files[i].content.size);
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    buffer_add_text(&self->slots.values[SLOT_VERSION], digits);
}

static brio_result add_files(site *self, const package *scene, const runtime *with, brio_error *error) {
    buffer *next = &self->next;
    web_slots_describe(&self->slots, scene);
    BRIO_TRY(add(self, "index.html", web_fill(with, "site/index.html", &self->slots, next, error), error));
    BRIO_TRY(add(self, "manifest.webmanifest", web_fill(with, "site/manifest.webmanifest", &self->slots, next, error),
                 error));
    BRIO_TRY(add(self, "brio.wasm", runtime_read(with, "brio.wasm", next, error), error));
    BRIO_TRY(add(self, "scene.brio", archive_target.write(scene, NULL, next, error), error));
    BRIO_TRY(add(self, "icon-192.png", icon_add_png(next, scene->icon, 192, error), error));
    BRIO_TRY(add(self, "icon-512.png", icon_add_png(next, scene->icon, 512, error), error));
    BRIO_TRY(add(self, "NOTICES.txt", web_add_notices(next, scene, with, error), error));
    set_version(self);
    return add(self, "worker.js", web_fill(with, "site/worker.js", &self->slots, next, error), error);
}

brio_result site_files(const package *scene, const runtime *with, bundle *out, brio_error *error) {
    site self = {0};
    brio_result result = add_files(&self, scene, with, error);
    *out = self.files;
    web_slots_release(&self.slots);
    buffer_release(&self.next);
    return result;
}

static brio_result write_site(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    bundle files;
    brio_result result = site_files(scene, with, &files, error);
    if (result == BRIO_OK) result = bundle_zip(&files, out, error);
    bundle_release(&files);
    return result;
}

const pack_target site_target = {
    .extension = ".zip",
    .help = "a site for itch.io or any static host, which installs as an app and works offline",
    .runtime = "web",
    .write = write_site,
};
