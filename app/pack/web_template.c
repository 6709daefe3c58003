#include "pack/web_template.h"

#include "base/error.h"
#include "pack/server_address.h"
#include "pack/template.h"
#include "json/values.h"

#include <stdio.h>

static const char *const slot_marks[SLOT_COUNT] = {"{{title}}",   "{{title_json}}",   "{{settings}}", "{{background}}",
                                                   "{{icon}}",    "{{runtime}}",      "{{scene}}",    "{{notices}}",
                                                   "{{version}}", "{{server_origin}}"};

void web_add_escaped(buffer *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) buffer_add_text(out, entities[found - special]);
        if (!found) buffer_add(out, text, 1);
    }
}

/* Without any "<", nothing in it can end the script element that it stands in. */
static void add_json(buffer *out, const json_t *value) {
    char *text = canonical_json(value);
    out->failed |= !text;
    for (const char *at = text; at && *at; at++) {
        if (*at == '<') buffer_add_text(out, "\\u003c");
        if (*at != '<') buffer_add(out, at, 1);
    }
    free(text);
}

void web_slots_describe(web_slots *slots, const package *scene) {
    char color[sizeof "#rrggbb"];
    (void)snprintf(color, sizeof color, "#%06x", (unsigned)scene->background & 0xffffff);
    buffer_add_text(&slots->values[SLOT_BACKGROUND], color);
    web_add_escaped(&slots->values[SLOT_TITLE], text_member(scene->manifest, "title"));
    add_json(&slots->values[SLOT_TITLE_JSON], json_object_get(scene->manifest, "title"));
    json_t *settings = json_pack("{s:O* s:O*}", "params", json_object_get(scene->manifest, "params"), "server",
                                 json_object_get(scene->manifest, "server"));
    add_json(&slots->values[SLOT_SETTINGS], settings);
    json_decref(settings);
    server_address server;
    if (server_address_read(text_member(scene->manifest, "server"), &server, NULL) == BRIO_OK)
        buffer_add(&slots->values[SLOT_SERVER_ORIGIN], server.text, server.origin_length);
}

void web_slots_release(web_slots *slots) {
    for (size_t i = 0; i < SLOT_COUNT; i++) buffer_release(&slots->values[i]);
}

brio_result web_fill(const runtime *with, const char *name, const web_slots *slots, buffer *out, brio_error *error) {
    return template_fill(with, name, slot_marks, slots->values, SLOT_COUNT, out, error);
}

brio_result web_add_notices(buffer *out, const package *scene, const runtime *with, brio_error *error) {
    const char *version = text_member(scene->manifest, "version");
    const char *parts[] = {text_member(scene->manifest, "title"), *version ? " " : "", version, "\n\n"};
    for (size_t i = 0; i < BRIO_COUNT(parts); i++) buffer_add_text(out, parts[i]);
    buffer_add(out, scene->notices.bytes, scene->notices.size);
    return runtime_read(with, "NOTICES.txt", out, error);
}
