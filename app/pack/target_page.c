/* One page that holds the runtime and the scene. */
#include "pack/icon.h"
#include "pack/web_template.h"

enum { TAB_ICON_SIDE = 64 };

static brio_result write_page(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    web_slots slots = {0};
    buffer wasm = {0}, packed = {0}, icon = {0}, notices = {0};
    brio_result result = runtime_read(with, "brio.wasm", &wasm, error);
    if (result == BRIO_OK) result = web_add_notices(&notices, scene, with, error);
    if (result == BRIO_OK) result = icon_add_png(&icon, scene->icon, TAB_ICON_SIDE, error);
    if (result == BRIO_OK) {
        buffer_add_gzip(&packed, &wasm);
        result = buffer_check(&packed, error);
    }
    if (result == BRIO_OK) {
        web_slots_describe(&slots, scene);
        web_add_escaped(&slots.values[SLOT_NOTICES], notices.bytes);
        buffer_add_base64(&slots.values[SLOT_ICON], icon.bytes, icon.size);
        buffer_add_base64(&slots.values[SLOT_RUNTIME], packed.bytes, packed.size);
        buffer_add_base64(&slots.values[SLOT_SCENE], scene->archive.bytes, scene->archive.size);
        result = web_fill(with, "page.html", &slots, out, error);
    }
    buffer_release(&wasm);
    buffer_release(&packed);
    buffer_release(&icon);
    buffer_release(&notices);
    web_slots_release(&slots);
    return result;
}

const pack_target page_target = {
    .extension = ".html",
    .help = "one page, which needs no other file and no server",
    .runtime = "web",
    .write = write_page,
};
