/* The four ways in which a PNG says what its colours are. The first that can be used counts. */
#include "assets/image/png.h"
#include "base/error.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum { MAX_ICC_BYTES = 1 << 24, HAS_COLOR = 2 };
enum { CURVE_GAMMA_22 = 4, CURVE_GAMMA_28 = 5, CURVE_LINEAR = 8, CURVE_PQ = 16, CURVE_HLG = 18 }; /* of ITU-T H.273 */
#define UNIT 100000.0 /* of the numbers in gAMA and cHRM */

static const brio_primaries *coded_primaries(int code) {
    static const brio_primaries pal = {{0.3127, 0.3290, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06}},
                                ntsc = {{0.3127, 0.3290, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},
                                rec_2020 = {{0.3127, 0.3290, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}},
                                cinema_p3 = {{0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
                                display_p3 = {{0.3127, 0.3290, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};
    switch (code) {
    case 1: return &brio_srgb_primaries;
    case 5: return &pal;
    case 6:
    case 7: return &ntsc;
    case 9: return &rec_2020;
    case 11: return &cinema_p3;
    case 12: return &display_p3;
    default: return NULL;
    }
}

/* The bytes are the primaries, the curve, the matrix, and whether the range is full. */
static bool use_code_points(brio_profile *profile, brio_png_chunk chunk) {
    if (chunk.size != 4 || chunk.data[2] != 0 || chunk.data[3] != 1) return false;
    const brio_primaries *primaries = coded_primaries(chunk.data[0]);
    int curve = chunk.data[1];
    /* 13 is sRGB's own curve. The others are video's, which is shown with it. */
    bool like_srgb = curve == 1 || curve == 6 || (curve >= 13 && curve <= 15);
    double gamma = curve == CURVE_GAMMA_22 ? 2.2 : curve == CURVE_GAMMA_28 ? 2.8 : curve == CURVE_LINEAR ? 1 : 0;
    if (!primaries || (!like_srgb && gamma == 0)) return false;
    if (primaries != &brio_srgb_primaries || !like_srgb) brio_profile_use_primaries(profile, primaries, gamma);
    return true;
}

/* The chunk is a name, a zero, a method and the deflated profile, which starts with its own size. */
static brio_result use_icc(brio_decoding *job, brio_png_chunk chunk, bool *used) {
    const uint8_t *zero = chunk.data ? memchr(chunk.data, 0, chunk.size) : NULL;
    size_t skipped = zero ? (size_t)(zero - chunk.data) + 2 : SIZE_MAX;
    if (skipped >= chunk.size) return BRIO_OK;
    uint8_t start[4] = {0};
    (void)uncompress(start, &(uLongf){sizeof start}, chunk.data + skipped, (uLong)(chunk.size - skipped));
    uLongf size = brio_png_number(start);
    if (size == 0 || size > MAX_ICC_BYTES) return BRIO_OK;
    uint8_t *icc = brio_allocate(job->allocator, size, 1);
    if (!icc) return BRIO_NO_MEMORY(job->error);
    int status = uncompress(icc, &size, chunk.data + skipped, (uLong)(chunk.size - skipped));
    *used = (status == Z_OK || status == Z_BUF_ERROR) && brio_profile_use_icc(&job->profile, icc, size);
    brio_free(job->allocator, icc);
    return BRIO_OK;
}

/* Primaries without a gamma are ignored. A gamma of about 1 / 2.2, with sRGB's primaries or none, is how many programs
 * say sRGB, though the two curves differ in the darks. */
static void use_gamma(brio_profile *profile, const brio_png_chunks *chunks) {
    double encoding = chunks->gamma.size == 4 ? brio_png_number(chunks->gamma.data) / UNIT : 0;
    if (encoding < 0.01 || encoding > 100) return;
    brio_primaries primaries = brio_srgb_primaries;
    bool srgb = fabs(encoding * 2.2 - 1) < 0.05;
    for (size_t i = 0; i < 8 && chunks->primaries.size == 32; i++) {
        primaries.xy[i] = brio_png_number(chunks->primaries.data + 4 * i) / UNIT;
        if (primaries.xy[i] > 1 || (i % 2 == 1 && primaries.xy[i] == 0)) return;
        srgb = srgb && fabs(primaries.xy[i] - brio_srgb_primaries.xy[i]) < 0.005;
    }
    if (!srgb) brio_profile_use_primaries(profile, &primaries, 1 / encoding);
}

brio_result brio_png_read_colors(brio_decoding *job, const brio_png_chunks *chunks) {
    job->profile.model = chunks->header.data[9] & HAS_COLOR ? BRIO_MODEL_RGB : BRIO_MODEL_GREY;
    bool used = use_code_points(&job->profile, chunks->code_points);
    if (!used) BRIO_TRY(use_icc(job, chunks->icc, &used));
    if (used || chunks->srgb.data) return BRIO_OK;
    int curve = chunks->code_points.size == 4 ? chunks->code_points.data[1] : 0;
    if (curve == CURVE_PQ || curve == CURVE_HLG) {
        return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "it is an HDR image with no profile for sRGB; save it as SDR");
    }
    use_gamma(&job->profile, chunks);
    return BRIO_OK;
}
