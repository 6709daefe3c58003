#include "pack/android_app.h"

#include "base/error.h"
#include "base/strings.h"
#include "pack/server_address.h"
#include "pack/template.h"
#include "json/values.h"

#include <stdio.h>
#include <zlib.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define MAX_ID 150
#define MAX_ID_STEM 64
#define MAX_VERSION_CODE 2100000000 /* Google Play's */

enum { ID, TITLE, VERSION, VERSION_CODE, BACKGROUND, ORIENTATION, PERMISSIONS, CLEARTEXT, LINKS, SLOTS };
static const char *const slot_marks[SLOTS] = {"{{id}}",           "{{title}}",      "{{version}}",
                                              "{{version_code}}", "{{background}}", "{{orientation}}",
                                              "{{permissions}}",  "{{cleartext}}",  "{{links}}"};

/* Ours and Android's. Its "user" forms also turn upside down, unless the player has locked the rotation. */
static const char *const orientations[][2] = {
    {"any", "user"}, {"landscape", "userLandscape"}, {"portrait", "userPortrait"}};

static const char *find_orientation(const char *name) {
    for (size_t i = 0; i < BRIO_COUNT(orientations); i++) {
        if (strcmp(name, orientations[i][0]) == 0) return orientations[i][1];
    }
    return NULL;
}

brio_result android_check_orientation(const char *name, brio_error *error) {
    return find_orientation(name) ? BRIO_OK : BRIO_INVALID(error, "landscape, portrait or any");
}

brio_result android_check_id(const char *id, brio_error *error) {
    const char *at = id;
    while (strspn(at, LETTERS) > 0 && *(at += strspn(at, LETTERS DIGITS "_")) == '.') at++;
    if (!*at && strchr(id, '.') && at[-1] != '.' && at - id <= MAX_ID) return BRIO_OK;
    return BRIO_INVALID(error, "a name such as org.example.night_run: words of letters, digits and _, each of which "
                               "starts with a letter, with dots between them");
}

/* By the name of its save, which a game keeps for good, and else by its title. A name that the id cannot spell gets a
 * checksum too, or two games would replace each other on a phone. */
static void add_default_id(buffer *out, const package *scene) {
    const char *name = *scene->game ? scene->game : text_member(scene->manifest, "title");
    const size_t length = strlen(name);
    bool is_whole = length <= MAX_ID_STEM;
    buffer_add_text(out, strspn(name, LETTERS) > 0 ? "brio." : "brio.game_");
    for (size_t i = 0; i < length && i < MAX_ID_STEM; i++) {
        is_whole &= strchr(LETTERS DIGITS "-_ ", name[i]) != NULL;
        buffer_add(out, strchr(LETTERS DIGITS, name[i]) ? &name[i] : "_", 1);
    }
    if (!is_whole) buffer_add_format(out, "_%08lx", crc32_z(0, (const Bytef *)name, length));
}

/* 1.2.3 is 1,002,003, so that a later version has a higher number. Android refuses to install a lower one. */
static brio_result add_version_code(buffer *out, const char *version, brio_error *error) {
    char *at = strpbrk(version, DIGITS);
    double code = 0;
    bool fits = at || !*version;
    for (double unit = 1e6; at; unit /= 1e3) {
        double part = (double)strtoull(at, &at, 10);
        fits &= unit >= 1 && (unit == 1e6 || part < 1e3);
        code += part * unit;
        at = *at == '.' && strspn(at + 1, DIGITS) > 0 ? at + 1 : NULL;
    }
    if (!fits || code > MAX_VERSION_CODE) {
        return BRIO_INVALID(error,
                            "the version is \"%.60s\"; Android must be able to order it, so give one to three numbers, "
                            "as in 1.2.3: the first below 2100, and the others below 1000",
                            version);
    }
    buffer_add_format(out, "%.0f", fmax(code, 1));
    return BRIO_OK;
}

/* To aapt, spaces, quotes, backslashes and a leading @ or ? mean something, as do < and & to XML. */
static void add_string(buffer *out, const char *text) {
    for (; *text; text++) {
        bool is_plain = (unsigned char)*text > 0x7f || strchr(LETTERS DIGITS, *text);
        if (is_plain) buffer_add(out, text, 1);
        if (!is_plain) buffer_add_format(out, "\\u%04x", (unsigned)*text);
    }
}

/* A scene that keeps its shape is shown the way round that fills the screen. */
static const char *default_orientation(const brio_scene_settings *settings) {
    const bool adapts = settings->viewport == BRIO_VIEWPORT_EXTEND || settings->viewport == BRIO_VIEWPORT_SCREEN;
    if (adapts || settings->size.x == settings->size.y) return "any";
    return settings->size.x > settings->size.y ? "landscape" : "portrait";
}

static void add_server(buffer *slots, const server_address *server) {
    const char *host = strstr(server->text, "://") + 3;
    const int scheme_length = (int)(host - server->text) - 3, host_length = (int)strcspn(host, ":/");
    buffer_add_text(&slots[PERMISSIONS], "<uses-permission android:name='android.permission.INTERNET' />");
    buffer_add_format(&slots[LINKS],
                      "<intent-filter><action android:name='android.intent.action.VIEW' />"
                      "<category android:name='android.intent.category.DEFAULT' />"
                      "<category android:name='android.intent.category.BROWSABLE' />"
                      "<data android:scheme='%.*s' android:host='%.*s' android:path='%s' /></intent-filter>",
                      scheme_length, server->text, host_length, host, server->text + server->origin_length);
}

static brio_result fill_slots(const package *scene, buffer *slots, brio_error *error) {
    const char *id = text_member(scene->manifest, "id"), *version = text_member(scene->manifest, "version");
    const char *orientation = text_member(scene->manifest, "orientation");
    const char *address = text_member(scene->manifest, "server");
    if (*id) buffer_add_text(&slots[ID], id);
    if (!*id) add_default_id(&slots[ID], scene);
    add_string(&slots[TITLE], text_member(scene->manifest, "title"));
    add_string(&slots[VERSION], *version ? version : "0");
    buffer_add_format(&slots[BACKGROUND], "#%06x", (unsigned)scene->background & 0xffffff);
    buffer_add_text(&slots[ORIENTATION],
                    find_orientation(*orientation ? orientation : default_orientation(&scene->settings)));
    buffer_add_text(&slots[CLEARTEXT], brio_starts_with(address, "http://") ? "true" : "false");
    /* A game with a save can take a friend's link from any app's Share. */
    if (*scene->game) {
        buffer_add_text(&slots[LINKS], "<intent-filter><action android:name='android.intent.action.SEND' />"
                                       "<category android:name='android.intent.category.DEFAULT' />"
                                       "<data android:mimeType='text/plain' /></intent-filter>");
    }
    server_address server;
    if (server_address_read(address, &server, NULL) == BRIO_OK) add_server(slots, &server);
    return add_version_code(&slots[VERSION_CODE], version, error);
}

brio_result android_describe(const package *scene, const runtime *with, bundle *files, brio_error *error) {
    static const char *const names[][2] = {{"AndroidManifest.xml", "AndroidManifest.xml"},
                                           {"values.xml", "res/values/values.xml"}};
    buffer slots[SLOTS] = {{0}}, filled = {0};
    brio_result result = fill_slots(scene, slots, error);
    for (size_t i = 0; result == BRIO_OK && i < BRIO_COUNT(names); i++) {
        result = template_fill(with, names[i][0], slot_marks, slots, SLOTS, &filled, error);
        if (result == BRIO_OK) result = bundle_add(files, names[i][1], &filled, NULL, error);
    }
    for (size_t i = 0; i < SLOTS; i++) buffer_release(&slots[i]);
    buffer_release(&filled);
    return result;
}
