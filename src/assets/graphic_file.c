/* Telling an SVG from a Lottie, and handing it to its importer. */
#include "assets/files/encoding.h"
#include "assets/files/read.h"
#include "assets/lottie/lottie.h"
#include "assets/svg/svg.h"
#include "base/strings.h"

bool brio_is_graphic_path(const char *path) {
    static const char *const extensions[] = {".svg", ".svgz", ".json", ".lottie", ".tgs"};
    for (size_t i = 0; i < BRIO_COUNT(extensions); i++) {
        if (brio_has_extension(path, extensions[i])) return true;
    }
    return false;
}

/* Inflated, and with a zero byte after it. */
static brio_result read_content(const brio_importer *importer, brio_bytes *out, brio_error *error) {
    const brio_graphic_file_desc *desc = importer->desc;
    out->size = desc->size;
    if (!desc->bytes) BRIO_TRY(brio_measure_file(importer->files, desc->path, &out->size, error));
    if (out->size > BRIO_MAX_GRAPHIC_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it is larger than the limit of %d MB", BRIO_MAX_GRAPHIC_BYTES >> 20);
    if (desc->bytes) {
        if (!(out->bytes = brio_allocate(importer->allocator, out->size + 1, 1))) return BRIO_NO_MEMORY(error);
        memcpy(out->bytes, desc->bytes, out->size);
    } else {
        BRIO_TRY(brio_read_file(importer->files, desc->path, importer->allocator, &out->bytes, &out->size, error));
    }
    if (!brio_is_deflated(out->bytes, out->size)) return BRIO_OK;
    return brio_inflate(out, BRIO_MAX_GRAPHIC_BYTES, importer->allocator, error);
}

static void import(brio_importer *importer, const char *text, size_t size) {
    const char *start = text + brio_utf8_mark_size(text, size), *path = importer->desc->path;
    start += strspn(start, " \t\r\n");
    bool wide = brio_is_utf16(text, size);
    if (*start == '{' || brio_bytes_start_with(text, size, "PK")) {
        brio_import_lottie(importer, text, size);
    } else if (wide && path && brio_has_extension(path, ".json")) {
        brio_import_fail(importer, BRIO_ERROR_FILE, BRIO_UTF16_REFUSAL);
    } else if (*start == '<' || wide) {
        brio_import_svg(importer, text, size);
    } else {
        brio_import_fail(importer, BRIO_ERROR_FILE, "it is neither an SVG nor a Lottie file");
    }
}

brio_result brio_graphic_read_from(const brio_files *files, const brio_graphic_file_desc *desc, brio_graphic **out,
                                   brio_error *error) {
    *out = NULL;
    brio_graphic_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "graphic", error));
    if (!given.path && !given.bytes) return BRIO_INVALID(error, "graphic: it needs a path or bytes");
    brio_importer importer = {files, &given};
    if (brio_import_begin(&importer) != BRIO_OK) return brio_fail(error, importer.result, "%s", importer.error.message);
    brio_bytes content = {0};
    brio_error cause;
    if (brio_import_check(&importer, read_content(&importer, &content, &cause), &cause) && content.bytes)
        import(&importer, (const char *)content.bytes, content.size);
    brio_free(importer.allocator, content.bytes);
    return brio_import_finish(&importer, out, error);
}
