/* One program for Windows, with the resources from which Explorer takes its icon, its title and its version. */
#include "base/error.h"
#include "base/utf8.h"
#include "pack/executable.h"
#include "pack/icon.h"
#include "pack/pe_resources.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

#define MAX_TEXT 1000 /* bytes of the title or the version; all of their resource must fit in 64 KB */

static const int32_t icon_sides[] = {16, 20, 24, 32, 40, 48, 64, 256};
enum { ICON_COUNT = sizeof icon_sides / sizeof *icon_sides };

/* It runs with the user's rights, names files in UTF-8, and scales itself for each display. The identifier is that of
 * Windows 10 and 11. */
static const char manifest[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
    "<assembly xmlns=\"urn:schemas-microsoft-com:asm.v1\" manifestVersion=\"1.0\">\n"
    "  <trustInfo xmlns=\"urn:schemas-microsoft-com:asm.v3\"><security><requestedPrivileges>\n"
    "    <requestedExecutionLevel level=\"asInvoker\" uiAccess=\"false\"/>\n"
    "  </requestedPrivileges></security></trustInfo>\n"
    "  <compatibility xmlns=\"urn:schemas-microsoft-com:compatibility.v1\"><application>\n"
    "    <supportedOS Id=\"{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}\"/>\n"
    "  </application></compatibility>\n"
    "  <application xmlns=\"urn:schemas-microsoft-com:asm.v3\"><windowsSettings>\n"
    "    <activeCodePage xmlns=\"http://schemas.microsoft.com/SMI/2019/WindowsSettings\">UTF-8</activeCodePage>\n"
    "    <dpiAware xmlns=\"http://schemas.microsoft.com/SMI/2005/WindowsSettings\">true/pm</dpiAware>\n"
    "    <dpiAwareness xmlns=\"http://schemas.microsoft.com/SMI/2016/WindowsSettings\">PerMonitorV2</dpiAwareness>\n"
    "  </windowsSettings></application>\n"
    "</assembly>\n";

static void add_words(buffer *out, const uint32_t *words, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) buffer_add_number(out, words[i], size, false);
}

/* Each image is a PNG, and the group lists them. */
static brio_result add_icons(pe_resource images[ICON_COUNT], buffer *group, const brio_image *icon, brio_error *error) {
    enum { IS_ICON = 1, PLANES = 1, DEPTH = 32 };
    add_words(group, (const uint32_t[]){0, IS_ICON, ICON_COUNT}, 3, 2);
    for (uint32_t i = 0; i < ICON_COUNT; i++) {
        images[i].type = RESOURCE_ICON;
        BRIO_TRY(icon_add_png(&images[i].content, icon, icon_sides[i], error));
        uint32_t side = (uint32_t)icon_sides[i] % 256;
        add_words(group, (const uint32_t[]){side | side << 8, 0, PLANES, DEPTH}, 4, 2);
        buffer_add_number(group, (uint32_t)images[i].content.size, 4, false);
        buffer_add_number(group, i + 1, 2, false);
    }
    return BRIO_OK;
}

/* With its zero. */
static void add_utf16(buffer *out, const char *text) {
    for (size_t left = strlen(text), length = 1; left > 0 && length > 0; text += length, left -= length) {
        uint32_t code = 0;
        length = brio_utf8_decode(text, left, &code);
        if (code > 0xffff) buffer_add_number(out, 0xd800 | (code - 0x10000) >> 10, 2, false);
        buffer_add_number(out, code > 0xffff ? 0xdc00 | (code & 0x3ff) : code, 2, false);
    }
    buffer_add_zeros(out, 2);
}

/* The version's resource is a tree of blocks, each with its length, a key, a value and then its children. */
typedef enum block_kind { BLOCK_OF_BYTES, BLOCK_OF_TEXT } block_kind;

static size_t begin_block(buffer *out, const char *key, block_kind kind, size_t value_length) {
    buffer_align(out, 4);
    size_t start = out->size;
    add_words(out, (const uint32_t[]){0, (uint32_t)value_length, kind}, 3, 2);
    add_utf16(out, key);
    buffer_align(out, 4);
    return start;
}

static void end_block(buffer *out, size_t start) {
    buffer_set_number(out, start, (uint32_t)(out->size - start), 2);
}

static void add_text_block(buffer *out, const char *key, const char *text) {
    if (!*text) return;
    size_t block = begin_block(out, key, BLOCK_OF_TEXT, 0), value = out->size;
    add_utf16(out, text);
    buffer_set_number(out, block + 2, (uint32_t)(out->size - value) / 2, 2);
    end_block(out, block);
}

/* "v1.2.3-beta 4" gives 1.2.3.0, as two pairs. */
static void read_numbers(const char *version, uint32_t pairs[2]) {
    const char *at = version + strcspn(version, "0123456789");
    for (int i = 0; i < 4 && *at >= '0' && *at <= '9'; i++) {
        char *end;
        unsigned long number = strtoul(at, &end, 10);
        pairs[i / 2] |= (uint32_t)(number < UINT16_MAX ? number : UINT16_MAX) << (i % 2 ? 0 : 16);
        at = end + (*end == '.');
    }
}

static void add_version(buffer *out, const char *title, const char *version) {
    enum { LAYOUT = 0x10000, ALL_FLAGS = 0x3f, FOR_WINDOWS_NT = 0x40004, APPLICATION = 1, UTF16_PAGE = 1200 };
    uint32_t pairs[2] = {0};
    read_numbers(version, pairs);
    const uint32_t fixed[13] = {0xfeef04bd, LAYOUT,    pairs[0], pairs[1],       pairs[0],
                                pairs[1],   ALL_FLAGS, 0,        FOR_WINDOWS_NT, APPLICATION};
    size_t root = begin_block(out, "VS_VERSION_INFO", BLOCK_OF_BYTES, sizeof fixed);
    add_words(out, fixed, BRIO_COUNT(fixed), 4);

    size_t texts = begin_block(out, "StringFileInfo", BLOCK_OF_TEXT, 0);
    size_t table = begin_block(out, "040904B0", BLOCK_OF_TEXT, 0); /* the language and the code page */
    add_text_block(out, "FileDescription", title);
    add_text_block(out, "FileVersion", version);
    add_text_block(out, "ProductName", title);
    add_text_block(out, "ProductVersion", version);
    end_block(out, table);
    end_block(out, texts);

    size_t values = begin_block(out, "VarFileInfo", BLOCK_OF_TEXT, 0);
    size_t translation = begin_block(out, "Translation", BLOCK_OF_BYTES, 4);
    add_words(out, (const uint32_t[]){RESOURCE_LANGUAGE, UTF16_PAGE}, 2, 2);
    end_block(out, translation);
    end_block(out, values);
    end_block(out, root);
}

static brio_result add_resources(buffer *program, const package *scene, const runtime *with, brio_error *error) {
    const char *title = text_member(scene->manifest, "title"), *version = text_member(scene->manifest, "version");
    if (strlen(title) > MAX_TEXT || strlen(version) > MAX_TEXT)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the title or the version is past the limit of %d bytes", MAX_TEXT);
    enum { GROUP = ICON_COUNT, VERSION, MANIFEST, COUNT };
    pe_resource resources[COUNT] = {
        [GROUP].type = RESOURCE_ICON_GROUP, [VERSION].type = RESOURCE_VERSION, [MANIFEST].type = RESOURCE_MANIFEST};
    add_version(&resources[VERSION].content, title, version);
    buffer_add_text(&resources[MANIFEST].content, manifest);
    brio_result result = add_icons(resources, &resources[GROUP].content, scene->icon, error);
    if (result == BRIO_OK && !pe_add_resources(program, resources, COUNT)) result = executable_refuse(with, error);
    for (size_t i = 0; i < COUNT; i++) buffer_release(&resources[i].content);
    return result == BRIO_OK ? buffer_check(program, error) : result;
}

static brio_result write_program(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    BRIO_TRY(runtime_read(with, "game.exe", out, error));
    BRIO_TRY(add_resources(out, scene, with, error));
    return executable_add_payload(out, scene, with, false, error);
}

const pack_target windows_target = {
    .extension = ".exe",
    .help = "one program for Windows, which needs no other file",
    .runtime = "windows",
    .is_executable = true,
    .write = write_program,
};
