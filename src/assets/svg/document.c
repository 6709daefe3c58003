/* From XML to a tree. Prefixes are resolved here and not by expat, since files often leave "xlink" undeclared. */
#include "assets/svg/document.h"

#include "assets/files/read.h"
#include "assets/svg/values.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"

#include <expat.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DEPTH = 256, MAX_NESTED_ENTITIES = 32 };
#define MAX_WORK 64e6

void *brio_svg_allocate(svg_document *document, size_t size) {
    return brio_import_take(document->importer, document->allocator, &document->blocks, size);
}

char *brio_svg_copy(svg_document *document, const char *text, size_t length) {
    char *copy = brio_svg_allocate(document, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void *brio_svg_entry(svg_document *document, brio_table *table, size_t size, uint64_t hash) {
    brio_error error;
    if (!brio_import_check(document->importer, brio_table_reserve(table, document->allocator, size, &error), &error))
        return NULL;
    uint64_t *entry = brio_table_find(table, size, brio_table_key(hash));
    table->count += !*entry;
    *entry = brio_table_key(hash);
    return entry;
}

bool brio_svg_spend(svg_document *document, double work) {
    document->work += work * document->weight;
    if (document->work > MAX_WORK) {
        brio_import_fail(document->importer, BRIO_ERROR_LIMIT,
                         "its copies, filters, patterns or style rules multiply past the limit of work");
    }
    return document->importer->result == BRIO_OK;
}

const char *brio_svg_attribute(const svg_element *element, const char *name) {
    for (const char **each = element->attributes; each && *each; each += 2) {
        if (**each == *name && strcmp(*each, name) == 0) return each[1];
    }
    return NULL;
}

brio_importer *brio_svg_at(svg_document *document, const svg_element *element) {
    brio_importer *importer = document->importer;
    const char *id = brio_svg_attribute(element, "id");
    importer->line = element->line;
    (void)snprintf(importer->place, sizeof importer->place, "<%.40s%s%.80s%s>", element->name, id ? " id=\"" : "",
                   id ? id : "", id ? "\"" : "");
    return importer;
}

void brio_svg_warn(svg_document *document, const svg_element *element, const char *format, ...) {
    char text[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    brio_svg_spend(document, 100);
    brio_import_warn(brio_svg_at(document, element), "%s", text);
    *document->importer->place = '\0';
}

typedef struct known_id {
    uint64_t key;
    svg_element *element;
} known_id;

svg_element *brio_svg_find(svg_document *document, const svg_element *user, const char *reference) {
    const char *at = reference;
    const bool in_url = brio_scan_word(&at, "url(");
    at += strspn(at, SVG_SPACES);
    const char quote[] = {*at, '\0'}, *ends = *at == '"' || *at == '\'' ? (at++, quote) : in_url ? ")" : "";
    size_t length = strcspn(at, ends);
    while (length > 0 && strchr(SVG_SPACES, at[length - 1])) length--;
    if (*at == '#' && document->ids.count > 0 && brio_svg_spend(document, (double)length / 8)) {
        const known_id *known =
            brio_table_find(&document->ids, sizeof *known, brio_table_key(brio_hash_bytes(0, at + 1, length - 1)));
        if (known->element) return known->element;
    }
    brio_svg_warn(document, user, "it refers to \"%.*s\", which is not in this file", (int)brio_min((double)length, 80),
                  at);
    return NULL;
}

typedef struct parser {
    svg_document *document;
    XML_Parser expat;
    svg_element *open, *last_child, *latest;
    int depth, skipped_lines;
    const char *prefix; /* that the root gives to SVG's own elements, or NULL */
    char *text;         /* since the last tag */
    size_t length, capacity;
    double references, longest, growth; /* bounds on what the entities can expand to */
    int nested_entities;
} parser;

/* Expat may call a handler or two more after it was stopped. */
static bool goes_on(const parser *self) {
    if (self->document->importer->result == BRIO_OK) return true;
    XML_StopParser(self->expat, XML_FALSE);
    return false;
}

static int note_line(const parser *self) {
    return self->document->importer->line = self->skipped_lines + (int)XML_GetCurrentLineNumber(self->expat);
}

static svg_element *append(parser *self, svg_tag tag, const char *name, size_t length) {
    svg_element *element = brio_svg_allocate(self->document, sizeof *element + length + 1), *last = self->last_child;
    if (!element) return NULL;
    *element = (svg_element){tag, .name = memcpy(element + 1, name, length), .parent = self->open};
    element->previous = last && last->tag == SVG_CHARACTERS ? last->previous : last;
    *(last ? &last->next : self->open ? &self->open->first : &self->document->root) = element;
    if (self->latest) self->latest->later = element;
    return self->last_child = self->latest = element;
}

static void flush_text(parser *self) {
    if (self->length > 0) append(self, SVG_CHARACTERS, self->text, self->length);
    self->length = 0;
}

static svg_tag tag_of(const char *name) {
    int known = brio_svg_word(name, "path rect circle ellipse line polyline polygon text g a use svg switch image "
                                    "foreignObject stop linearGradient radialGradient pattern clipPath mask filter "
                                    "marker symbol style tspan textPath defs title desc metadata view color-profile");
    if (known < 0) return strchr(name, ':') ? SVG_UNSEEN : SVG_OTHER;
    return known < SVG_UNSEEN ? (svg_tag)known : SVG_UNSEEN;
}

static void copy_attributes(const parser *self, svg_element *element, const char **attributes) {
    size_t count = 0;
    while (attributes[count]) count++;
    element->attributes = brio_svg_allocate(self->document, (count + 1) * sizeof *attributes);
    for (size_t i = 0; element->attributes && i < count; i++) {
        const char *text = attributes[i], *colon = i % 2 ? NULL : strchr(text, ':');
        if (colon && strcmp(colon, ":href") == 0 &&
            !brio_svg_attribute(&(svg_element){.attributes = attributes}, "href"))
            text = colon + 1;
        element->attributes[i] = brio_svg_copy(self->document, text, strlen(text));
    }
    const char *id = goes_on(self) ? brio_svg_attribute(element, "id") : NULL;
    known_id *known =
        id ? brio_svg_entry(self->document, &self->document->ids, sizeof *known, brio_hash_bytes(0, id, strlen(id)))
           : NULL;
    if (known && !known->element) known->element = element;
}

static void on_open(void *user, const char *name, const char **attributes) {
    parser *self = user;
    brio_importer *importer = self->document->importer;
    const int line = note_line(self);
    if (++self->depth > MAX_DEPTH)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "its elements are nested deeper than the limit of %d", MAX_DEPTH);
    for (const char **each = attributes; !self->open && *each; each += 2) {
        if (strncmp(*each, "xmlns:", 6) == 0 && strcmp(each[1], "http://www.w3.org/2000/svg") == 0)
            self->prefix = brio_svg_copy(self->document, *each + 6, strlen(*each + 6));
    }
    const size_t prefixed = self->prefix ? strlen(self->prefix) : 0;
    if (prefixed && strncmp(name, self->prefix, prefixed) == 0 && name[prefixed] == ':') name += prefixed + 1;
    if (!self->open && strcmp(name, "svg") != 0)
        brio_import_fail(importer, BRIO_ERROR_FILE, "it is no SVG: its root is <%.40s>", name);
    flush_text(self);
    svg_element *element = append(self, tag_of(name), name, strlen(name));
    if (!goes_on(self) || !element) return;
    element->line = line;
    self->open = element;
    self->last_child = NULL;
    copy_attributes(self, element, attributes);
}

static void on_close(void *user, const char *name) {
    parser *self = user;
    (void)name;
    flush_text(self);
    if (!goes_on(self)) return;
    self->depth--;
    self->last_child = self->open;
    self->open = self->open->parent;
}

static void on_text(void *user, const char *text, int length) {
    parser *self = user;
    if (!goes_on(self)) return;
    const svg_tag tag = self->open->tag;
    if (tag != SVG_TEXT && tag != SVG_A && (tag < SVG_STYLE || tag > SVG_TEXT_PATH)) return;
    brio_error error;
    brio_result result =
        brio_grow(self->document->allocator, &self->text, &self->capacity, self->length + (size_t)length, 1, &error);
    if (length == 0 || !brio_import_check(self->document->importer, result, &error)) return;
    memcpy(self->text + self->length, text, (size_t)length);
    self->length += (size_t)length;
}

static double count_references(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) count += text[i] == '&';
    return (double)count;
}

/* Illustrator declares entities for its namespaces and styles. They are refused as they are declared, before any is
 * expanded, if every reference in the file could expand to the longest by every way. None is read from outside. */
static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length, const char *base,
                      const char *system, const char *public, const char *notation) {
    parser *self = user;
    (void)is_parameter, (void)base, (void)system, (void)public, (void)notation;
    note_line(self);
    if (!value) brio_import_warn(self->document->importer, "the entity \"%.40s\" lies outside, and is not read", name);
    if (self->growth == 0)
        self->growth = 1, self->references = count_references(self->document->text, self->document->size);
    const double inner = value ? count_references(value, (size_t)length) : 0;
    self->longest = brio_max(self->longest, length);
    self->growth *= 1 + inner;
    self->nested_entities += inner > 0;
    if (self->references * self->longest * self->growth > 2.0 * BRIO_MAX_GRAPHIC_BYTES ||
        self->nested_entities > MAX_NESTED_ENTITIES) {
        brio_import_fail(self->document->importer, BRIO_ERROR_LIMIT, "its entities multiply past the limit of %d MB",
                         BRIO_MAX_GRAPHIC_BYTES >> 19);
    }
    goes_on(self);
}

static void on_instruction(void *user, const char *target, const char *data) {
    const parser *self = user;
    (void)data;
    note_line(self);
    if (strcmp(target, "xml-stylesheet") == 0)
        brio_import_warn(self->document->importer, "a style sheet in another file is not read");
}

/* An editor that saves a file in another encoding leaves its declaration as it was. NULL trusts that. */
static const char *encoding_of(const char *text, size_t size) {
    if (brio_is_utf16(text, size)) return "UTF-16";
    char start[100];
    (void)snprintf(start, sizeof start, "%.*s", (int)brio_min((double)strcspn(text, ">"), sizeof start), text);
    return !strstr(start, "<?xml")  ? NULL
           : strstr(start, "-16")   ? "UTF-8"
           : strstr(start, "-1252") ? "ISO-8859-1"
                                    : NULL;
}

void brio_svg_parse(svg_document *document) {
    const char *text = document->text;
    size_t size = document->size;
    parser self = {document, XML_ParserCreate(encoding_of(text, size))};
    if (!self.expat) {
        brio_import_fail(document->importer, BRIO_ERROR_MEMORY, "out of memory");
        return;
    }
    for (; size > 1 && *text && text[1] && strchr(SVG_SPACES, *text); text++, size--)
        self.skipped_lines += *text == '\n';
    XML_SetUserData(self.expat, &self);
    XML_SetElementHandler(self.expat, on_open, on_close);
    XML_SetCharacterDataHandler(self.expat, on_text);
    XML_SetEntityDeclHandler(self.expat, on_entity);
    XML_SetProcessingInstructionHandler(self.expat, on_instruction);
    if (XML_Parse(self.expat, text, (int)size, XML_TRUE) != XML_STATUS_OK && document->importer->result == BRIO_OK) {
        const enum XML_Error code = XML_GetErrorCode(self.expat);
        note_line(&self);
        brio_import_fail(document->importer, code == XML_ERROR_NO_MEMORY ? BRIO_ERROR_MEMORY : BRIO_ERROR_FILE,
                         "the XML is damaged: %s",
                         code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ? "it is cut short"
                                                                                           : XML_ErrorString(code));
    }
    XML_ParserFree(self.expat);
    brio_free(document->allocator, self.text);
}

void brio_svg_release(svg_document *document) {
    for (const svg_element *each = document->root; each; each = each->later) brio_outline_release(each->outline);
    brio_free_blocks(document->allocator, document->blocks);
    brio_free(document->allocator, document->ids.entries);
    brio_free(document->allocator, document->tiles.entries);
}
