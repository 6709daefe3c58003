#include "assets/effect/xml.h"

#include "base/memory.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_DEPTH 32
#define MAX_SETTINGS 4096

enum { ROOT = 1, PEX_SETTING = 2, PLIST_SETTING = 3 }; /* depths */

typedef struct reader {
    brio_effect_builder *builder;
    brio_xml_settings *settings;
    XML_Parser parser;
    brio_result result;
    int skipped_lines, depth;
    char key[64]; /* that a .plist's next value belongs to; a longer one is none that we know */
    char *text;   /* of the element that is open */
    size_t length, capacity;
    int line; /* where it opened */
} reader;

static int line_now(const reader *source) {
    return source->skipped_lines + (int)XML_GetCurrentLineNumber(source->parser);
}

/* expat may call a handler or two more after this. */
static void stop_if_failed(reader *source, brio_result result) {
    if (result == BRIO_OK) return;
    source->result = result;
    source->builder->line = line_now(source);
    XML_StopParser(source->parser, XML_FALSE);
}

static brio_result add_setting(const reader *source, const char *name, const char *text) {
    const brio_allocator *allocator = &source->builder->made->allocator;
    brio_xml_settings *all = source->settings;
    brio_error *error = source->builder->error;
    if (all->count == MAX_SETTINGS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has more settings than the limit of %d", MAX_SETTINGS);
    }
    BRIO_TRY(brio_grow(allocator, &all->items, &all->capacity, all->count + 1, sizeof *all->items, error));
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text), name_size = strlen(name) + 1;
    while (length > 0 && strchr(" \t\r\n", text[length - 1])) length--;
    char *both = brio_allocate(allocator, name_size + length + 1, 1);
    if (!both) return BRIO_NO_MEMORY(error);
    (void)snprintf(both, name_size + length + 1, "%s%c%.*s", name, '\0', (int)length, text);
    all->items[all->count++] = (brio_xml_setting){both, both + name_size, source->line};
    return BRIO_OK;
}

static brio_result open_element(reader *source, const char *name, const char **attributes) {
    brio_error *error = source->builder->error;
    source->length = 0;
    source->line = line_now(source);
    if (++source->depth > MAX_DEPTH) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "its elements are nested deeper than the limit of %d", MAX_DEPTH);
    }
    if (source->depth == ROOT) {
        source->settings->is_pex = strcasecmp(name, "particleEmitterConfig") == 0;
        if (source->settings->is_pex || strcasecmp(name, "plist") == 0) return BRIO_OK;
        return BRIO_FAIL(error, BRIO_ERROR_FILE,
                         "it is no effect: its root is <%.40s>, and not <plist> or <particleEmitterConfig>", name);
    }
    for (; source->settings->is_pex && source->depth == PEX_SETTING && *attributes; attributes += 2) {
        (void)snprintf(source->key, sizeof source->key, "%s.%s", name, attributes[0]);
        BRIO_TRY(add_setting(source, source->key, attributes[1]));
    }
    return BRIO_OK;
}

static brio_result close_element(reader *source, const char *name) {
    if (source->depth-- != PLIST_SETTING || source->settings->is_pex) return BRIO_OK;
    const char *text = source->length > 0 ? source->text : "";
    if (strcmp(name, "key") == 0) {
        (void)snprintf(source->key, sizeof source->key, "%s", text);
        return BRIO_OK;
    }
    if (!*source->key) return BRIO_FAIL(source->builder->error, BRIO_ERROR_FILE, "this <%.40s> has no <key>", name);
    BRIO_TRY(add_setting(source, source->key, strcmp(name, "true") == 0 || strcmp(name, "false") == 0 ? name : text));
    *source->key = '\0';
    return BRIO_OK;
}

static brio_result add_text(reader *source, const char *text, size_t length) {
    if (source->depth != PLIST_SETTING) return BRIO_OK;
    BRIO_TRY(brio_grow(&source->builder->made->allocator, &source->text, &source->capacity, source->length + length + 1,
                       1, source->builder->error));
    memcpy(source->text + source->length, text, length);
    source->text[source->length += length] = '\0';
    return BRIO_OK;
}

static void on_open(void *user, const char *name, const char **attributes) {
    reader *source = user;
    if (source->result == BRIO_OK) stop_if_failed(source, open_element(source, name, attributes));
}

static void on_close(void *user, const char *name) {
    reader *source = user;
    if (source->result == BRIO_OK) stop_if_failed(source, close_element(source, name));
}

static void on_text(void *user, const char *text, int length) {
    reader *source = user;
    if (source->result == BRIO_OK) stop_if_failed(source, add_text(source, text, (size_t)length));
}

/* Entities and default attributes can multiply a small file without bound, and both are declared in an internal subset,
 * which no effect has. The external one is never fetched. */
static void on_doctype(void *user, const char *name, const char *system, const char *public, int has_subset) {
    reader *source = user;
    (void)name, (void)system, (void)public;
    if (!has_subset) return;
    stop_if_failed(source, BRIO_FAIL(source->builder->error, BRIO_ERROR_LIMIT,
                                     "its DOCTYPE has declarations of its own; an effect may not declare entities"));
}

brio_result brio_read_xml_settings(brio_effect_builder *builder, const char *text, size_t size,
                                   brio_xml_settings *out) {
    reader source = {builder, out, XML_ParserCreate(NULL)};
    if (!source.parser) return BRIO_NO_MEMORY(builder->error);
    /* XML allows nothing before its declaration, but the engines do. */
    for (; size > 0 && *text && strchr(" \t\r\n", *text); text++, size--) source.skipped_lines += *text == '\n';
    XML_SetUserData(source.parser, &source);
    XML_SetElementHandler(source.parser, on_open, on_close);
    XML_SetCharacterDataHandler(source.parser, on_text);
    XML_SetStartDoctypeDeclHandler(source.parser, on_doctype);
    if (XML_Parse(source.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK && source.result == BRIO_OK) {
        enum XML_Error code = XML_GetErrorCode(source.parser);
        builder->line = line_now(&source);
        source.result = brio_fail(builder->error, code == XML_ERROR_NO_MEMORY ? BRIO_ERROR_MEMORY : BRIO_ERROR_FILE,
                                  "the XML is damaged: %s",
                                  code == XML_ERROR_NO_ELEMENTS ? "it is cut short" : XML_ErrorString(code));
    }
    XML_ParserFree(source.parser);
    brio_free(&builder->made->allocator, source.text);
    return source.result;
}

void brio_release_xml_settings(brio_xml_settings *settings, const brio_allocator *allocator) {
    for (size_t i = 0; i < settings->count; i++) brio_free(allocator, settings->items[i].name);
    brio_free(allocator, settings->items);
}

const brio_xml_setting *brio_find_xml_setting(const brio_xml_settings *settings, const char *name) {
    for (size_t i = settings->count; i-- > 0;) {
        if (strcasecmp(settings->items[i].name, name) == 0) return &settings->items[i];
    }
    return NULL;
}
