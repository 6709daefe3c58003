#include "scene/saves/run_link.h"

#include "base/error.h"
#include "base/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#define LINK_VERSION 1
#define MAX_BYTES (BRIO_MAX_RUN_LINK / 4 * 3)
#define CHECKSUM_BYTES 8

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
static const char *const fields[] = {"game",   "rules", "tick_rate", "buttons", "axes", "seed",
                                     "params", "ticks", "score",     "details", "name", "date"};

/* Bytes as base64url, one at a time. The low `count` bits of `bits` are waiting. */
typedef struct writer {
    char *code;
    size_t length; /* it goes on counting past the limit */
    uint32_t bits, count;
} writer;

static void put_bits(writer *out, uint32_t bits, uint32_t count) {
    out->bits = out->bits << count | bits;
    for (out->count += count; out->count >= 6; out->length++) {
        out->count -= 6;
        if (out->length < BRIO_MAX_RUN_LINK) out->code[out->length] = digits[out->bits >> out->count & 63];
    }
}

static void put_number(writer *out, uint64_t number) {
    for (; number > 127; number >>= 7) put_bits(out, (uint32_t)(number & 127) | 128, 8);
    put_bits(out, (uint32_t)number, 8);
}

static int put_bytes(const char *bytes, size_t size, void *out) {
    for (size_t i = 0; i < size; i++) put_bits(out, (uint8_t)bytes[i], 8);
    return 0;
}

bool brio_run_link_write(json_t *run, char code[BRIO_MAX_RUN_LINK + 1]) {
    writer *out = &(writer){.code = code};
    json_t *head = json_array(), *input = json_object_get(run, "input");
    for (size_t i = 0; i < BRIO_COUNT(fields); i++) {
        json_t *value = json_object_get(run, fields[i]);
        json_array_append(head, value ? value : json_null());
    }
    put_number(out, LINK_VERSION);
    put_number(out, json_dumpb(head, NULL, 0, CANONICAL_JSON));
    json_dump_callback(head, put_bytes, out, CANONICAL_JSON);
    json_decref(head);

    put_number(out, json_array_size(input));
    json_int_t last = 0;
    for (size_t i = 0; i < json_array_size(input); i++) {
        json_int_t tick = 0, control = 0, value = 0;
        json_unpack(json_array_get(input, i), "[III]", &tick, &control, &value);
        put_number(out, (uint64_t)(tick - last));
        put_number(out, (uint64_t)((value < 0 ? -2 * value - 1 : 2 * value) * RUN_MAX_CONTROLS + control));
        last = tick;
    }
    uint64_t checksum = strtoull(text_member(run, "checksum"), NULL, 16);
    for (int i = CHECKSUM_BYTES; i-- > 0;) put_bits(out, (uint32_t)(checksum >> 8 * i & 255), 8);
    if (out->count > 0) put_bits(out, 0, 6 - out->count);
    code[out->length > BRIO_MAX_RUN_LINK ? 0 : out->length] = '\0';
    return code[0];
}

const char *brio_run_link_find(const char *text, size_t size) {
    const size_t length = strlen(BRIO_RUN_LINK_MARK);
    /* A run's file opens with a brace, and may have the mark in a name. */
    for (size_t i = 0; i + length <= size && text[i] != '{'; i++) {
        if (memcmp(text + i, BRIO_RUN_LINK_MARK, length) == 0) return text + i + length;
    }
    return NULL;
}

typedef struct reader {
    const char *at, *end;
    uint32_t bits, count;
    bool failed; /* from then on it gives zeros */
} reader;

static uint8_t take_byte(reader *in) {
    while (in->count < 8) {
        while (in->at < in->end && isspace((unsigned char)*in->at)) in->at++; /* a mail may have wrapped it */
        const char *digit = in->at < in->end && *in->at ? strchr(digits, *in->at) : NULL;
        in->failed = in->failed || !digit;
        if (in->failed) return 0;
        in->at++;
        in->bits = in->bits << 6 | (uint32_t)(digit - digits);
        in->count += 6;
    }
    in->count -= 8;
    return (uint8_t)(in->bits >> in->count);
}

/* No number of a run needs more than four bytes. */
static uint32_t take_number(reader *in) {
    uint32_t number = 0;
    for (int shift = 0; shift < 28; shift += 7) {
        uint8_t byte = take_byte(in);
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128) return number;
    }
    in->failed = true;
    return 0;
}

static void take_fields(reader *in, json_t *run) {
    uint32_t size = take_number(in);
    char *text = size <= MAX_BYTES ? malloc(size + 1) : NULL;
    for (uint32_t i = 0; text && i < size; i++) text[i] = (char)take_byte(in);
    json_t *head = text ? json_loadb(text, size, JSON_REJECT_DUPLICATES, NULL) : NULL;
    in->failed = in->failed || json_array_size(head) != BRIO_COUNT(fields);
    for (size_t i = 0; !in->failed && i < BRIO_COUNT(fields); i++) {
        if (!json_is_null(json_array_get(head, i))) json_object_set(run, fields[i], json_array_get(head, i));
    }
    json_decref(head);
    free(text);
}

static void take_input(reader *in, json_t *input) {
    json_int_t tick = 0;
    for (uint32_t left = take_number(in); left > 0 && !in->failed; left--) {
        tick += take_number(in);
        int packed = (int)take_number(in), folded = packed / RUN_MAX_CONTROLS;
        int value = folded % 2 ? -(folded + 1) / 2 : folded / 2;
        json_array_append_new(input, json_pack("[Iii]", tick, packed % RUN_MAX_CONTROLS, value));
    }
}

brio_result brio_run_link_read(const char *code, size_t size, json_t **out, brio_error *error) {
    *out = NULL;
    if (size > 2 * (size_t)BRIO_MAX_RUN_LINK) /* with room for line breaks, and for the rest of a message */
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the link is too long; a run takes %d characters at most",
                         BRIO_MAX_RUN_LINK);
    reader *in = &(reader){.at = code, .end = code + size};
    uint32_t version = take_number(in);
    if (version > LINK_VERSION) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the link is damaged, or needs a newer Brio");
    json_t *run = json_pack("{ss si s[]}", "format", RUN_FORMAT, "version", RUN_VERSION, "input");
    if (!run) return BRIO_NO_MEMORY(error);
    take_fields(in, run);
    take_input(in, json_object_get(run, "input"));
    uint64_t checksum = 0;
    for (int i = 0; i < CHECKSUM_BYTES; i++) checksum = checksum << 8 | take_byte(in);
    json_object_set_new(run, "checksum", json_sprintf("%016" PRIx64, checksum));
    if (in->failed || version != LINK_VERSION || !brio_run_is_sealed(run)) {
        json_decref(run);
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "the link is damaged or cut short");
    }
    *out = run;
    return BRIO_OK;
}
