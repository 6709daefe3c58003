/* Writing a replay as text that reads back to the same bits. */
#include "scene/replay/replay.h"

#include "base/error.h"
#include "base/utf8.h"
#include "posix/output.h"
#include "posix/terminal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With the fewest digits that give it back. */
static void write_number(FILE *text, double number) {
    char digits[32];
    for (int count = 15; count <= 17; count++) {
        (void)snprintf(digits, sizeof digits, "%.*g", count, number);
        if (strtod(digits, NULL) == number) break;
    }
    fprintf(text, " %s", digits);
}

static void write_quoted(FILE *text, const char *bytes, size_t length) {
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    fputs(" \"", text);
    for (size_t i = 0, plain; i < length; i += plain ? plain : 1) {
        plain = terminal_plain_length(bytes + i, length - i);
        const char *found = strchr(special, bytes[i]);
        if (found) {
            fprintf(text, "\\%c", letters[found - special]);
        } else if (plain == 0) {
            fprintf(text, "\\x%02x", (unsigned char)bytes[i]);
        } else {
            fwrite(bytes + i, 1, plain, text);
        }
    }
    fputc('"', text);
}

static void write_param(FILE *text, const char *param) {
    size_t length = strcspn(param, "=");
    fputs("param", text);
    if (strspn(param, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == length) {
        fprintf(text, " %.*s", (int)length, param);
    } else {
        write_quoted(text, param, length);
    }
    write_quoted(text, param + length + 1, strlen(param + length + 1));
    fputc('\n', text);
}

static void write_event(FILE *text, brio_input_event event) {
    const event_form *form = &event_forms[event.type];
    fprintf(text, "%" PRId64 " %s", event.tick, form->word);
    for (const char *operand = form->operands; *operand; operand++) {
        switch (*operand) {
        case 'B': fprintf(text, " %s", brio_button_name((brio_button)event.which)); break;
        case 'A': fprintf(text, " %s", brio_pad_axis_name((brio_pad_axis)event.which)); break;
        case 'F': fprintf(text, " %d", event.which); break;
        default: write_number(text, *event_number(&event, *operand));
        }
    }
    fputc('\n', text);
}

/* A long one goes on over several lines, which end between characters. */
static void write_answer(FILE *text, const answer *item) {
    enum { PIECE = REPLAY_MAX_LINE / 8 }; /* bytes, each of which may become four */
    fprintf(text, "saved %" PRId64, item->tick);
    write_quoted(text, item->question, strlen(item->question));
    for (const char *rest = item->text; *rest;) {
        size_t length = strnlen(rest, PIECE);
        while (length > PIECE - 3 && brio_utf8_is_continuation(rest[length])) length--;
        write_quoted(text, rest, length);
        rest += length;
        fputs(*rest ? "\nmore" : "\n", text);
    }
}

static void write_settings(FILE *text, const replay *tape) {
    fprintf(text, "brio replay %d\n", REPLAY_VERSION);
    fprintf(text, "%s %" PRId64 "\ntick_rate", tape->seed_source == SEED_GIVEN ? "seed" : "scene_seed", tape->seed);
    write_number(text, tape->tick_rate);
    fputc('\n', text);
    if (tape->scene_digest) fprintf(text, "scene %016" PRIx64 "\n", tape->scene_digest);
    for (size_t i = 0; i < tape->param_count; i++) write_param(text, tape->params[i]);
}

brio_result replay_format(const replay *tape, bool from_start, replay_place *next, replay_text *out,
                          brio_error *error) {
    *out = (replay_text){0};
    FILE *text = open_memstream(&out->bytes, &out->size);
    if (!text) return BRIO_NO_MEMORY(error);
    if (from_start) write_settings(text, tape);
    for (; next->events < tape->count && tape->events[next->events].tick <= tape->end; next->events++)
        write_event(text, tape->events[next->events]);
    for (; next->answers < tape->told.count; next->answers++) write_answer(text, &tape->told.items[next->answers]);
    out->last_line = (size_t)ftell(text);
    fprintf(text, "%" PRId64 " end\n", tape->end);
    bool failed = ferror(text);
    return fclose(text) != 0 || failed ? BRIO_NO_MEMORY(error) : BRIO_OK;
}

brio_result replay_write(const replay *tape, const char *path, brio_error *error) {
    replay_text text;
    brio_result result = replay_format(tape, true, &(replay_place){0}, &text, error);
    if (result == BRIO_OK) result = output_replace(path, OUTPUT_REPLAY, text.bytes, text.size, error);
    free(text.bytes);
    return result;
}

brio_result replay_check_writable(const char *path, brio_error *error) {
    if (output_is_stream(path)) return BRIO_OK; /* a pipe's reader would take the closing for the end */
    output *sink;
    brio_result result = output_create(&(output_name){.text = path, .kind = OUTPUT_REPLAY}, &sink, error);
    output_destroy(sink);
    return result;
}
