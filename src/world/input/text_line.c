/* A line of text, and the events that edit it. */
#include "world/input/text_line.h"

#include "base/utf8.h"

#include <string.h>

enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

bool brio_is_typable(int32_t code) {
    char bytes[BRIO_UTF8_MAX];
    if (code < ' ' || code > 0x10ffff || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR) return false;
    return brio_utf8_plain_length(bytes, brio_utf8_encode((uint32_t)code, bytes)) > 0;
}

static void append(brio_text_line *line, int32_t code) {
    if (line->length >= line->max_length) return;
    char *end = line->text + strlen(line->text);
    end[brio_utf8_encode((uint32_t)code, end)] = '\0';
    line->length++;
}

static void cut(brio_text_line *line, int32_t length) {
    char *end = line->text + strlen(line->text);
    while (line->length > length) {
        if (!brio_utf8_is_continuation(*--end)) line->length--;
    }
    *end = '\0';
}

void brio_text_line_apply(brio_text_line *line, const brio_input_event *event) {
    if (line->state != BRIO_TEXT_TYPING) return;
    if (event->type == BRIO_INPUT_CHARACTER) append(line, event->which);
    if (event->type == BRIO_INPUT_CUT_TEXT) cut(line, event->which);
    if (event->type == BRIO_INPUT_END_TEXT) line->state = event->which ? BRIO_TEXT_ENTERED : BRIO_TEXT_CANCELLED;
}

/* Steps over the next character that a line can hold, and gives it; 0 at the end. */
static int32_t next_typable(const char **text) {
    while (**text) {
        uint32_t code;
        size_t size = brio_utf8_decode(*text, BRIO_UTF8_MAX, &code);
        *text += size ? size : 1;
        if (size && brio_is_typable((int32_t)code)) return (int32_t)code;
    }
    return 0;
}

size_t brio_text_line_edit(brio_text_line *line, const char *text, brio_input_event events[BRIO_MAX_TEXT_EVENTS]) {
    if (line->state != BRIO_TEXT_TYPING) return 0;
    const char *old = line->text;
    int32_t length = 0, code = next_typable(&text);
    for (; code && code == next_typable(&old); length++) code = next_typable(&text);
    size_t count = 0;
    if (length < line->length) events[count++] = (brio_input_event){.type = BRIO_INPUT_CUT_TEXT, .which = length};
    for (; code && length < line->max_length; length++, code = next_typable(&text))
        events[count++] = (brio_input_event){.type = BRIO_INPUT_CHARACTER, .which = code};
    for (size_t i = 0; i < count; i++) brio_text_line_apply(line, &events[i]);
    return count;
}
