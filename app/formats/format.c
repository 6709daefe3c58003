#include "formats/format.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const format *const formats[] = {&gif_format,  &png_format,   &png_sequence_format, &webp_format,
                                 &apng_format, &mp4_format,   &webm_format,         &mov_format,
                                 &wav_format,  &sheet_format, &raw_format,          NULL};

static const format *find_extension(const char *text) {
    const char *extension = strrchr(name_last_part(text), '.');
    for (const format *const *known = formats; extension && *known; known++) {
        if ((*known)->extension && strcasecmp(extension, (*known)->extension) == 0) return *known;
    }
    return NULL;
}

static void refuse_name(const char *text, brio_error *error) {
    brio_fail(error, BRIO_ERROR_INVALID, "no format goes by the name \"%.200s\"; the formats are", text);
    for (const format *const *known = formats; *known; known++) {
        brio_fail(error, BRIO_ERROR_INVALID, "%s%s %s (%s)", error->message, known == formats ? ":" : ",",
                  (*known)->name, (*known)->sample);
    }
}

static brio_result choose_by_name(const char *text, const format **out, output_name *name, brio_error *error) {
    *name = (output_name){.text = text};
    bool to_stdout = strcmp(text, "-") == 0;
    if (to_stdout && isatty(STDOUT_FILENO)) {
        return brio_fail(error, BRIO_ERROR_INVALID,
                         "raw frames would garble this terminal; send standard output to a file or a pipe");
    }
    *out = find_extension(text);
    if (!*out && (to_stdout || output_is_stream(text))) *out = &raw_format;
    if (!*out) {
        refuse_name(text, error);
        return BRIO_ERROR_INVALID;
    }
    if (!(*out)->numbered) return BRIO_OK;
    brio_result result = name_find_number(name, error);
    if (name->number) *out = (*out)->numbered;
    return result;
}

brio_result format_choose(const char *text, const export_choices *choices, const format **out, output_name *name,
                          brio_error *error) {
    bool sheet = choices->sheet;
    brio_result result = choose_by_name(text, out, name, error);
    if (sheet && (result != BRIO_OK || *out != &png_format)) {
        return brio_fail(error, BRIO_ERROR_INVALID, "--sheet writes one PNG, so it needs a name such as sparks.png");
    }
    if (result != BRIO_OK) return result;
    if (sheet) *out = choices->trim ? &trimmed_sheet_format : &sheet_format;
    if (((*out)->seeks || sheet) && output_is_stream(text)) {
        return brio_fail(error, BRIO_ERROR_INVALID, "%s output needs a file, and \"%.300s\" is a pipe or a device",
                         (*out)->name, text);
    }
    return BRIO_OK;
}

/* The times at which frames change are rounded, and not the delays, so that the errors do not add up. */
uint32_t frames_delay(const export_frames *frames, int64_t frame, double parts, uint32_t least) {
    double shown = (double)frame * parts / frames->fps;
    double gone = frame + 1 < frames->end ? (double)(frame + 1) * parts / frames->fps : frames->end_time * parts;
    return (uint32_t)fmax(round(gone) - round(shown), least);
}
