/* Chooses the reader for an effect file by its content. */
#include "assets/effect/builder.h"
#include "assets/files/read.h"

#include <locale.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define SIGNATURE_BYTES 4096 /* bytes in which a format shows itself */

typedef enum format { FOREIGN, LIBGDX, XML, BINARY_PLIST, LIBGDX_3D, WIDE_LIBGDX } format;

static format recognise(const char *text, size_t size) {
    if (brio_bytes_start_with(text, size, "bplist")) return BINARY_PLIST;
    bool wide = brio_is_utf16(text, size);
    char head[SIGNATURE_BYTES + 1] = "";
    for (size_t i = wide ? 2 : brio_utf8_mark_size(text, size), length = 0; i < size && i < SIGNATURE_BYTES; i++) {
        if (text[i] || !wide) head[length++] = text[i];
    }
    const char *first = head + strspn(head, " \t\r\n"), *second = first + strcspn(first, "\r\n");
    second += strspn(second, " \t\r\n");
    if (brio_bytes_start_with(first, strlen(first), "- Delay -") ||
        brio_bytes_start_with(second, strlen(second), "- Delay -")) {
        return wide ? WIDE_LIBGDX : LIBGDX;
    }
    if (strncasecmp(first, "<!doctype html", 14) == 0 || strncasecmp(first, "<html", 5) == 0) return FOREIGN;
    if (*first == '<') return XML;
    return *first == '{' && (strstr(first, "g3d.particles") || strstr(first, "unique")) ? LIBGDX_3D : FOREIGN;
}

bool brio_is_effect_file(const void *bytes, size_t size) {
    return recognise(bytes, size) != FOREIGN;
}

static brio_result read_libgdx(brio_effect_builder *builder, const char *text, size_t size) {
    const char *zero = memchr(text, 0, size);
    if (zero) {
        for (builder->line = 1; text < zero; text++) builder->line += *text == '\n';
        return BRIO_FAIL(builder->error, BRIO_ERROR_FILE, "the line holds a zero byte, so the file is damaged");
    }
    char *copy = brio_allocate(&builder->made->allocator, size + 1, 1);
    if (!copy) return BRIO_NO_MEMORY(builder->error);
    brio_result result = brio_read_libgdx_effect(builder, memcpy(copy, text, size));
    brio_free(&builder->made->allocator, copy);
    return result;
}

static brio_result read_content(brio_effect_builder *builder, const char *text, size_t size) {
    static const char *const refusals[] = {
        [FOREIGN] = "it is not a libGDX effect, nor a Particle Designer .plist or .pex",
        [BINARY_PLIST] = "it is a binary property list; convert it to XML with plutil -convert xml1, or with plistutil",
        [LIBGDX_3D] = "it is a .pfx of libGDX's 3D editor; only the effects of its 2D editor can be played",
        [WIDE_LIBGDX] = BRIO_UTF16_REFUSAL,
    };
    format found = recognise(text, size);
    size_t mark = brio_utf8_mark_size(text, size);
    if (found == LIBGDX) return read_libgdx(builder, text + mark, size - mark);
    if (found == XML) return brio_read_designer_effect(builder, text + mark, size - mark);
    return BRIO_FAIL(builder->error, BRIO_ERROR_FILE, "%s", refusals[found]);
}

/* The host's locale may have a decimal comma, which strtod would follow. */
static brio_result read_in_c_locale(brio_effect_builder *builder, const char *text, size_t size) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return BRIO_NO_MEMORY(builder->error);
    locale_t hosts = uselocale(plain);
    brio_result result = read_content(builder, text, size);
    uselocale(hosts);
    freelocale(plain);
    return result;
}

static brio_result read_source(brio_effect_builder *builder) {
    const brio_effect_file_desc *desc = builder->desc;
    size_t size = desc->size;
    if (!desc->bytes) BRIO_TRY(brio_measure_file(builder->files, desc->path, &size, builder->error));
    if (size > BRIO_MAX_EFFECT_BYTES) {
        return BRIO_FAIL(builder->error, BRIO_ERROR_LIMIT, "it is larger than the limit of %d MB for an effect",
                         BRIO_MAX_EFFECT_BYTES >> 20);
    }
    if (desc->bytes) return read_in_c_locale(builder, desc->bytes, size);
    uint8_t *content;
    BRIO_TRY(brio_read_file(builder->files, desc->path, &desc->allocator, &content, &size, builder->error));
    brio_result result = read_in_c_locale(builder, (const char *)content, size);
    brio_free(&desc->allocator, content);
    return result;
}

/* Starting an effect again must start all of its emitters or none, so they count as playing for equally long. */
static void share_duration(brio_loaded_effect *made) {
    double longest = 0;
    for (size_t i = 0; i < made->effect.emitter_count; i++) {
        longest = fmax(longest, made->emitters[i]->duration > 0 ? made->emitters[i]->duration : HUGE_VAL);
    }
    for (size_t i = 0; i < made->effect.emitter_count; i++) made->emitters[i]->duration = isinf(longest) ? 0 : longest;
}

brio_result brio_effect_read_from(const brio_files *files, const brio_effect_file_desc *desc, brio_effect **out,
                                  brio_error *error) {
    *out = NULL;
    brio_effect_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "effect", error));
    if (!given.bytes && !given.path) return BRIO_INVALID(error, "effect: the path and the bytes are both NULL");
    brio_loaded_effect *made = brio_allocate(&given.allocator, 1, sizeof *made);
    if (!made) return BRIO_NO_MEMORY(error);
    made->allocator = given.allocator;
    made->effect.emitters = (const brio_emitter_desc *const *)made->emitters;

    brio_effect_builder builder = {made, files, &given, error};
    brio_result result = read_source(&builder);
    if (result == BRIO_OK) {
        share_duration(made);
        *out = &made->effect;
        return BRIO_OK;
    }
    brio_effect_destroy(&made->effect);
    return brio_blame_file(error, result, given.path ? given.path : "effect", builder.line);
}

double brio_effect_cycle(const brio_effect *effect) {
    return ((const brio_loaded_effect *)effect)->cycle;
}
