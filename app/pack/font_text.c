#include "pack/font_text.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "pack/gather.h"
#include "sources/names.h"

enum { LONGEST_NAME = 100 };

/* Without its escapes of ASCII, which every packed font has anyway. */
static void add_lua_string(buffer *text, token string) {
    for (const char *at = string.text, *end = at + string.length; at < end;) {
        char bytes[BRIO_UTF8_MAX] = {*at++}, digits[4] = {0}, *after;
        size_t size = 1;
        if (bytes[0] == '\\' && at[0] == 'u' && at[1] == '{') {
            unsigned long code = strtoul(at + 2, &after, 16);
            size = brio_utf8_encode(code <= 0x10FFFF ? (uint32_t)code : ' ', bytes);
            at = after + (*after == '}');
        } else if (bytes[0] == '\\' && at < end) {
            bool is_hex = *at == 'x';
            strncpy(digits, at + is_hex, is_hex ? 2 : 3);
            bytes[0] = (char)strtol(digits, &after, is_hex ? 16 : 10);
            at += after > digits ? is_hex + (after - digits) : *at == '\\';
        }
        if (bytes[0]) buffer_add(text, bytes, size);
    }
    buffer_add_text(text, "\n");
}

static void add_name(font_hints *hints, const char *name) {
    if (*name && strlen(name) <= LONGEST_NAME) json_object_set_new(hints->names, name, json_null());
}

static brio_result note_name(void *user, const lua_name *name, brio_error *error) {
    (void)error;
    if (name_is_literal(name->pattern) && (name->role == ROLE_UNKNOWN || name->role == ROLE_FILE))
        add_name(user, name->pattern);
    return BRIO_OK;
}

static brio_result scan_source(font_needs *needs, const char *source, font_hints *hints, brio_error *error) {
    bool has_fonts = false;
    const char *at = source;
    for (token item; (item = brio_token_next(&at)).kind != TOKEN_END;) {
        if (item.kind == TOKEN_STRING) add_lua_string(&needs->text, item);
        bool has_captions = brio_token_is(item, "captions"); /* whose files have tags for both */
        hints->weights |= has_captions || brio_token_is(item, "weight");
        hints->italics |= has_captions || brio_token_is(item, "italic");
        hints->languages |= brio_token_is(item, "language");
        has_fonts |= item.length >= 4 && strncmp(item.text, "font", 4) == 0;
    }
    return has_fonts || hints->languages ? names_visit(source, note_name, hints, error) : BRIO_OK;
}

/* JSON may spell its characters as escapes, which writing it again does not. */
static void scan_data(font_needs *needs, const buffer *content) {
    if (memchr(content->bytes, 0, content->size) || !brio_is_utf8(content->bytes)) return;
    json_t *value = strstr(content->bytes, "\\u") ? json_loadb(content->bytes, content->size, 0, NULL) : NULL;
    char *plain = value ? json_dumps(value, JSON_COMPACT) : NULL;
    buffer_add_text(&needs->text, plain ? plain : content->bytes);
    buffer_add_text(&needs->text, "\n");
    free(plain);
    json_decref(value);
}

brio_result font_text_gather(font_needs *needs, const bundle *files, json_t *params, font_hints *out,
                             brio_error *error) {
    *out = (font_hints){.names = json_object()};
    if (!out->names) return BRIO_NO_MEMORY(error);
    for (const bundle_file *file = files->files; file < files->files + files->count; file++) {
        if (file->content.size == 0 || is_notice_name(file->name) || brio_has_extension(file->name, ".fnt")) continue;
        if (brio_has_extension(file->name, ".lua")) {
            BRIO_TRY(scan_source(needs, file->content.bytes, out, error));
        } else {
            scan_data(needs, &file->content);
        }
    }
    for (void *at = json_object_iter(params); at; at = json_object_iter_next(params, at)) {
        buffer_add_text(&needs->text, json_string_value(json_object_iter_value(at)));
        buffer_add_text(&needs->text, "\n");
    }
    buffer_add_text(&needs->text, "");
    BRIO_TRY(buffer_check(&needs->text, error));
    brio_utf8_repair(needs->text.bytes);
    return BRIO_OK;
}
