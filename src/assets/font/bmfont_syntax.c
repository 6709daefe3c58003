/* A BMFont's records, from its text, its XML or version 3 of its binary form. */
#include "assets/files/read.h"
#include "assets/font/bmfont.h"
#include "base/error.h"
#include "base/strings.h"

#include <expat.h>
#include <math.h>

#define BLANKS " \t"
enum { MAX_NUMBER = 0x10FFFF };

static const struct {
    const char *name, *text, *numbers[9];
} tags[BRIO_BMFONT_TAGS] = {
    {"info", "face", {"size"}},
    {"common", "", {"lineHeight", "base", "packed"}},
    {"page", "file", {"id"}},
    {"char", "", {"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"}},
    {"kerning", "", {"first", "second", "amount"}},
};

typedef struct parser {
    brio_bmfont_visitor *visit;
    void *user;
    brio_error *error;
    XML_Parser xml;
    brio_result result; /* of the XML so far */
} parser;

bool brio_is_bmfont(const uint8_t *bytes, size_t size) {
    const char *text = (const char *)bytes, *end = text + size;
    if (brio_bytes_start_with(text, size, "BMF")) return true;
    for (text += brio_utf8_mark_size(text, size); text < end && *text && strchr(BLANKS "\r\n", *text);) text++;
    static const char *const starts[] = {"info ", "info\t", "common ", "<?xml", "<font", "<!--"};
    for (size_t i = 0; i < BRIO_COUNT(starts); i++) {
        if (brio_bytes_start_with(text, (size_t)(end - text), starts[i])) return true;
    }
    return false;
}

/* Its tag is BRIO_BMFONT_TAGS for a record of no interest. */
static brio_bmfont_record start_record(const char *name) {
    brio_bmfont_record record = {.text = ""};
    while (record.tag < BRIO_BMFONT_TAGS && !brio_same_word(name, tags[record.tag].name)) record.tag++;
    return record;
}

static brio_result add_field(brio_bmfont_record *record, const char *key, const char *value, brio_error *error) {
    if (*key && brio_same_word(key, tags[record->tag].text)) record->text = value;
    const char *const *names = tags[record->tag].numbers;
    for (size_t i = 0; i < BRIO_COUNT(record->numbers) && names[i]; i++) {
        if (!brio_same_word(key, names[i])) continue;
        double number; /* some exporters write fractions */
        const char *at = value;
        if (!brio_scan_number(&at, &number) || !brio_scan_end(&at) || !(fabs(number) <= MAX_NUMBER)) {
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s must be a number from %d to %d", names[i], -MAX_NUMBER,
                             MAX_NUMBER);
        }
        record->numbers[i] = brio_face_units(number);
    }
    return BRIO_OK;
}

/* Ends the word that *at points into, at one of `ends`, and moves past that. */
static char *cut(char **at, const char *ends) {
    char *word = *at;
    *at += strcspn(word, ends);
    if (**at) *(*at)++ = '\0';
    return word;
}

static brio_result parse_line(const parser *job, char *at) {
    at += strspn(at, BLANKS);
    brio_bmfont_record record = start_record(cut(&at, BLANKS));
    if (record.tag == BRIO_BMFONT_TAGS) return BRIO_OK;
    while (*(at += strspn(at, BLANKS))) {
        bool has_value = at[strcspn(at, "=" BLANKS)] == '=';
        const char *key = cut(&at, "=" BLANKS);
        if (!has_value) continue;
        bool quoted = *at == '"';
        at += quoted;
        BRIO_TRY(add_field(&record, key, cut(&at, quoted ? "\"" : BLANKS), job->error));
    }
    return job->visit(job->user, &record, job->error);
}

static brio_result parse_text(const parser *job, char *at) {
    for (int line = 1; *at; line++) {
        const char *end = at + strcspn(at, "\r\n");
        bool is_crlf = end[0] == '\r' && end[1] == '\n';
        brio_result result = parse_line(job, cut(&at, "\r\n"));
        if (result != BRIO_OK) return BRIO_FAIL_WITHIN(job->error, result, "line %d", line);
        at += is_crlf;
    }
    return BRIO_OK;
}

static void start_element(void *user, const char *name, const char **attributes) {
    parser *job = user;
    brio_bmfont_record record = start_record(name);
    if (record.tag == BRIO_BMFONT_TAGS || job->result != BRIO_OK) return;
    for (; *attributes && job->result == BRIO_OK; attributes += 2)
        job->result = add_field(&record, attributes[0], attributes[1], job->error);
    if (job->result == BRIO_OK) job->result = job->visit(job->user, &record, job->error);
    if (job->result != BRIO_OK) XML_StopParser(job->xml, XML_FALSE);
}

static brio_result parse_xml(parser *job, const char *text, size_t size) {
    job->xml = XML_ParserCreate(NULL);
    if (!job->xml) return BRIO_NO_MEMORY(job->error);
    XML_SetUserData(job->xml, job);
    XML_SetStartElementHandler(job->xml, start_element);
    if (XML_Parse(job->xml, text, (int)size, true) != XML_STATUS_OK && job->result == BRIO_OK)
        job->result = BRIO_FAIL(job->error, BRIO_ERROR_FILE, "%s", XML_ErrorString(XML_GetErrorCode(job->xml)));
    int line = (int)XML_GetCurrentLineNumber(job->xml);
    XML_ParserFree(job->xml);
    return job->result == BRIO_OK ? BRIO_OK : BRIO_FAIL_WITHIN(job->error, job->result, "line %d", line);
}

/* Little-endian. A negative size is that of a signed number. */
static int32_t number_at(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = abs(size); i-- > 0;) value = value << 8 | bytes[i];
    if (size == -2) return (int16_t)value;
    return value <= MAX_NUMBER ? (int32_t)value : -1;
}

static brio_result parse_block(const parser *job, brio_bmfont_tag tag, const uint8_t *bytes, size_t size) {
    static const struct {
        size_t size;
        int8_t fields[9][2]; /* offsets and sizes */
    } layouts[BRIO_BMFONT_TAGS] = {
        {14, {{0, -2}}},
        {15, {{0, 2}, {2, 2}, {10, 1}}},
        {0},
        {20, {{0, 4}, {4, 2}, {6, 2}, {8, 2}, {10, 2}, {12, -2}, {14, -2}, {16, -2}, {18, 1}}},
        {10, {{0, 4}, {4, 4}, {8, -2}}},
    };
    bool has_text = *tags[tag].text != '\0';
    for (int32_t index = 0; size > 0; index++) {
        size_t length = layouts[tag].size;
        const uint8_t *zero = has_text && size > length ? memchr(bytes + length, 0, size - length) : NULL;
        if (size < length || (has_text && !zero))
            return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "a record is cut short");
        brio_bmfont_record record = {tag, {index}, has_text ? (const char *)bytes + length : ""};
        for (size_t i = 0; i < BRIO_COUNT(record.numbers) && layouts[tag].fields[i][1]; i++)
            record.numbers[i] = number_at(bytes + layouts[tag].fields[i][0], layouts[tag].fields[i][1]);
        BRIO_TRY(job->visit(job->user, &record, job->error));
        if (zero) length = (size_t)(zero + 1 - bytes);
        bytes += length;
        size -= length;
    }
    return BRIO_OK;
}

static brio_result parse_binary(const parser *job, const uint8_t *bytes, size_t size) {
    if (size < 4 || bytes[3] != 3)
        return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "a binary BMFont must be of version 3");
    for (size_t at = 4, length = 0; at < size; at += 5 + length) {
        for (size_t i = 4; size - at >= 5 && i > 0; i--) length = (i < 4 ? length << 8 : 0) | bytes[at + i];
        if (size - at < 5 || length > size - at - 5) return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "it is cut short");
        if (bytes[at] >= 1 && bytes[at] <= BRIO_BMFONT_TAGS)
            BRIO_TRY(parse_block(job, (brio_bmfont_tag)(bytes[at] - 1), bytes + at + 5, length));
    }
    return BRIO_OK;
}

brio_result brio_bmfont_parse(char *bytes, size_t size, brio_bmfont_visitor *visit, void *user, brio_error *error) {
    parser job = {.visit = visit, .user = user, .error = error};
    if (brio_bytes_start_with(bytes, size, "BMF")) return parse_binary(&job, (const uint8_t *)bytes, size);
    char *text = bytes + brio_utf8_mark_size(bytes, size), *first = text + strspn(text, BLANKS "\r\n");
    return *first == '<' ? parse_xml(&job, first, size - (size_t)(first - bytes)) : parse_text(&job, text);
}
