#include "export/format.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

const format *const formats[] = {&gif_format, &png_format, &png_sequence_format, &raw_format, NULL};

static const format *find_extension(const char *text) {
    const char *extension = strrchr(name_last_part(text), '.');
    for (const format *const *known = formats; extension && *known; known++) {
        if ((*known)->extension && strcasecmp(extension, (*known)->extension) == 0) return *known;
    }
    return NULL;
}

static brio_result refuse_name(const char *text, brio_error *error) {
    brio_fail(error, BRIO_ERROR_INVALID, "no format goes by the name \"%.200s\"; the formats are", text);
    for (const format *const *known = formats; *known; known++) {
        brio_fail(error, BRIO_ERROR_INVALID, "%s%s %s (%s)", error->message, known == formats ? ":" : ",",
                  (*known)->name, (*known)->sample);
    }
    return BRIO_ERROR_INVALID;
}

brio_result format_choose(const char *text, const format **out, output_name *name, brio_error *error) {
    *name = (output_name){.text = text};
    bool to_stdout = strcmp(text, "-") == 0;
    if (to_stdout && isatty(STDOUT_FILENO)) {
        return brio_fail(error, BRIO_ERROR_INVALID,
                         "raw frames would garble this terminal; send standard output to a file or a pipe");
    }
    *out = find_extension(text);
    if (!*out && (to_stdout || output_is_stream(text))) *out = &raw_format;
    if (!*out) return refuse_name(text, error);
    if (!(*out)->numbered) return BRIO_OK;
    brio_result result = name_find_number(name, error);
    if (name->number) *out = (*out)->numbered;
    return result;
}
