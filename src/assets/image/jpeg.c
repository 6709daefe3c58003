/* JPEG through libjpeg-turbo, which leaves CMYK, profiles and the EXIF orientation to its caller. */
#include "assets/image/decoders.h"
#include "base/error.h"

#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first */
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten scans. Each takes a pass over the whole image, however few bytes it has. */
enum { MAX_SCANS = 256, EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    brio_decoding *job;
    brio_result failure;
} reader;

static void on_error(j_common_ptr jpeg) {
    reader *source = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    const char *cause = jpeg->err->msg_code == JWRN_JPEG_EOF ? "it is cut short" : message;
    source->failure =
        brio_fail(source->job->error, BRIO_ERROR_FILE, "the JPEG file is damaged or unsupported (%s)", cause);
    longjmp(source->escape, 1);
}

/* After these warnings libjpeg would make pixels up. The others, such as stray bytes, come from many cameras. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool lost =
        code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC;
    if (level < 0 && lost) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    reader *source = jpeg->client_data;
    if (source->jpeg.input_scan_number <= MAX_SCANS) return;
    source->failure =
        brio_fail(source->job->error, BRIO_ERROR_LIMIT, "the JPEG file has more than the limit of %d scans", MAX_SCANS);
    longjmp(source->escape, 1);
}

static unsigned orientation_of(const struct jpeg_decompress_struct *jpeg) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->marker != EXIF_MARKER || marker->data_length < 5 || memcmp(marker->data, "Exif\0", 5) != 0)
            continue;
        return brio_exif_orientation(marker->data, marker->data_length);
    }
    return 0;
}

static void read_profile(struct jpeg_decompress_struct *jpeg, brio_profile *profile) {
    J_COLOR_SPACE space = jpeg->jpeg_color_space;
    if (space == JCS_CMYK || space == JCS_YCCK) profile->model = BRIO_MODEL_INKS;
    if (space == JCS_GRAYSCALE) profile->model = BRIO_MODEL_GREY;
    JOCTET *icc;
    unsigned size;
    if (!jpeg_read_icc_profile(jpeg, &icc, &size)) return;
    brio_profile_use_icc(profile, icc, size);
    free(icc);
}

static brio_result read_pixels(reader *source) {
    struct jpeg_decompress_struct *jpeg = &source->jpeg;
    brio_decoding *job = source->job;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &source->progress;
    jpeg_mem_src(jpeg, job->bytes, (unsigned long)job->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, 0xffff);
    jpeg_save_markers(jpeg, ICC_MARKER, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    job->orientation = orientation_of(jpeg);
    BRIO_TRY(brio_decoding_begin(job, jpeg->image_width, jpeg->image_height, 1));

    read_profile(jpeg, &job->profile);
    bool inks = job->profile.model == BRIO_MODEL_INKS;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = job->canvas + (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
        /* Adobe's programs, and all that write their marker, store 255 for no ink. */
        for (size_t i = 0; inks && jpeg->saw_Adobe_marker && i < (size_t)jpeg->output_width * 4; i++) row[i] ^= 255;
        brio_profile_convert(&job->profile, row, jpeg->output_width);
    }
    jpeg_finish_decompress(jpeg);
    return brio_decoding_add(job, 0);
}

/* A function of its own, so that no local variable changes between setjmp and longjmp. */
static brio_result catch_errors(reader *source) {
    if (setjmp(source->escape)) return source->failure;
    return read_pixels(source);
}

brio_result brio_decode_jpeg(brio_decoding *job) {
    reader source = {.job = job, .progress.progress_monitor = on_progress};
    source.jpeg.err = jpeg_std_error(&source.errors);
    source.jpeg.client_data = &source;
    source.errors.error_exit = on_error;
    source.errors.emit_message = on_message;
    brio_result result = catch_errors(&source);
    jpeg_destroy_decompress(&source.jpeg);
    return result;
}
