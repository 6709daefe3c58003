/* Colour profiles. The expected colours come from the published matrices and curves. */
#include <brio/atlas_file.h>

#include "assets/png_builder.h"
#include "assets/scratch_file.h"
#include "support/check.h"

#include <jpeglib.h>
#include <lcms2.h>
#include <tiffio.h>
#include <webp/encode.h>
#include <webp/mux.h>

typedef struct space {
    double gamma; /* 0 for sRGB's curve */
    double to_srgb[3][3];
    cmsCIExyYTRIPLE primaries;
} space;

static const space srgb = {0, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}}};
static const space display_p3 = {0,
                                 {{1.22494, -0.22494, 0}, {-0.04206, 1.04206, 0}, {-0.01964, -0.07864, 1.09827}},
                                 {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}};
static const space adobe = {2.2,
                            {{1.39836, -0.39836, 0}, {0, 1, 0}, {0, -0.04293, 1.04293}},
                            {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}}};

static space with_gamma(double gamma) {
    space made = srgb;
    made.gamma = gamma;
    return made;
}

static double shown(space from, const double *color, int channel) {
    double light = 0;
    for (int c = 0; c < 3; c++) {
        double level = color[c] / 255, usual = level > 0.04045 ? pow((level + 0.055) / 1.055, 2.4) : level / 12.92;
        light += from.to_srgb[channel][c] * (from.gamma > 0 ? pow(level, from.gamma) : usual);
    }
    light = fmin(fmax(light, 0), 1);
    return 255 * (light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light);
}

typedef struct icc {
    uint8_t bytes[4096];
    cmsUInt32Number size;
} icc;

static icc save_profile(cmsHPROFILE profile) {
    icc saved;
    assert_true(cmsSaveProfileToMem(profile, NULL, &saved.size) && saved.size <= sizeof saved.bytes);
    assert_true(cmsSaveProfileToMem(profile, saved.bytes, &saved.size));
    cmsCloseProfile(profile);
    return saved;
}

static icc profile_of(space of, bool grey) {
    cmsToneCurve *curve =
        of.gamma > 0
            ? cmsBuildGamma(NULL, of.gamma)
            : cmsBuildParametricToneCurve(NULL, 4, (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
    cmsCIExyY white = {0.3127, 0.329, 1};
    icc saved =
        save_profile(grey ? cmsCreateGrayProfile(&white, curve)
                          : cmsCreateRGBProfile(&white, &of.primaries, (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
    return saved;
}

/* A press on which any ink at all gives a grey of L* 50, which is 119 in sRGB. */
static icc press_profile(void) {
    cmsUInt16Number table[16][3];
    for (int i = 0; i < 16; i++) memcpy(table[i], (cmsUInt16Number[]){i ? 0x8000 : 0xffff, 0x8080, 0x8080}, 6);
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsSetProfileVersion(profile, 4.3);
    cmsPipeline *steps = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(steps, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(steps, cmsAT_END, cmsStageAllocCLut16bit(NULL, 2, 4, 3, table[0]));
    cmsPipelineInsertStage(steps, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(profile, cmsSigAToB0Tag, steps);
    cmsPipelineFree(steps);
    return save_profile(profile);
}

static const double sample[3] = {200, 100, 60}, grey_sample[3] = {100, 100, 100};

/* The first pixel of every frame must be `color`, as `from` means it, at this alpha. */
static void check_file(const void *bytes, size_t size, space from, const double *color, int alpha, double tolerance) {
    brio_atlas *atlas;
    assert_ok(brio_atlas_read(&BRIO_IMAGE_FILE_DESC(.bytes = bytes, .size = size), &atlas, &last_error));
    const brio_atlas_frame *frame;
    for (size_t i = 0; (frame = brio_atlas_frame_by_index(atlas, i)); i++) {
        const uint8_t *pixel = brio_image_pixels(frame->image);
        for (int c = 0; c < 3; c++) assert_near(pixel[c], shown(from, color, c) * alpha / 255, tolerance);
        assert_int_equal(pixel[3], alpha);
    }
    brio_atlas_destroy(atlas);
}

static void add_icc(png_file *file, icc profile) {
    add_deflated(file, "iCCP", "name\0", 6, profile.bytes, profile.size);
}

static void check_png(png_file file, space from) {
    add_deflated(&file, "IDAT", "", 0, (uint8_t[]){0, 200, 100, 60, 128}, 5);
    add_chunk(&file, "IEND", "", 0);
    check_file(file.bytes, file.size, from, sample, 128, 1);
}

#define WHITE_AND_RED BIG(31270), BIG(32900), BIG(64000), BIG(33000)
#define BLUE BIG(15000), BIG(6000)

TEST(the_first_of_code_points_a_profile_srgb_and_gamma_counts_in_a_png) {
    png_file file = begin_png(1, 1, 8, 6), gamma_alone = file;
    add_bytes(&gamma_alone, "gAMA", BIG(100000));
    check_png(gamma_alone, with_gamma(1));
    add_bytes(&file, "cHRM", WHITE_AND_RED, BIG(21000), BIG(71000), BLUE);
    check_png(file, srgb);
    add_bytes(&file, "gAMA", BIG(45455));
    check_png(file, adobe);
    add_bytes(&file, "sRGB", 0);
    check_png(file, srgb);
    add_icc(&file, profile_of(with_gamma(1.4), false));
    check_png(file, with_gamma(1.4));
    add_bytes(&file, "cICP", 12, 13, 0, 1);
    check_png(file, display_p3);
}

TEST(srgb_keeps_its_bytes_however_a_file_says_it) {
    uint8_t row[1 + 256 * 3] = {0};
    for (int i = 0; i < 256 * 3; i++) row[1 + i] = (uint8_t)(i / 3 * (1 + 2 * (i % 3)));
    for (int way = 0; way < 4; way++) {
        png_file file = begin_png(256, 1, 8, 2);
        if (way == 0) add_icc(&file, profile_of(srgb, false));
        if (way == 1) add_bytes(&file, "cICP", 1, 13, 0, 1);
        if (way >= 2) add_bytes(&file, "gAMA", BIG(45455));
        if (way == 3) add_bytes(&file, "cHRM", WHITE_AND_RED, BIG(30000), BIG(60000), BLUE);
        add_deflated(&file, "IDAT", "", 0, row, sizeof row);
        add_chunk(&file, "IEND", "", 0);
        brio_image *image;
        assert_ok(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size), &image, &last_error));
        for (size_t i = 0; i < 256; i++) assert_memory_equal(brio_image_pixels(image) + 4 * i, row + 1 + 3 * i, 3);
        brio_image_destroy(image);
    }
}

TEST(a_profile_that_is_damaged_or_for_other_colours_is_ignored) {
    icc cut = profile_of(adobe, false), unsigned_one = cut;
    cut.size /= 2;
    unsigned_one.bytes[36] = 0; /* of its signature */
    const icc profiles[] = {cut, unsigned_one, profile_of(adobe, true), press_profile()};
    for (size_t i = 0; i <= COUNT(profiles); i++) {
        png_file file = begin_png(1, 1, 8, 6);
        if (i < COUNT(profiles)) add_icc(&file, profiles[i]);
        if (i == COUNT(profiles)) add_bytes(&file, "iCCP", 'a', 0, 0, 1, 2, 3);
        check_png(file, srgb);
    }
}

TEST(linear_light_keeps_its_dark_tones_from_16_bits_and_hdr_is_refused) {
    png_file file = begin_png(1, 1, 16, 0), hdr = file;
    add_icc(&file, profile_of(with_gamma(1), true));
    add_deflated(&file, "IDAT", "", 0, (uint8_t[]){0, 0, 100}, 3);
    add_chunk(&file, "IEND", "", 0);
    check_file(file.bytes, file.size, with_gamma(1), (double[]){100 / 257.0, 100 / 257.0, 100 / 257.0}, 255, 0.6);
    add_bytes(&hdr, "cICP", 9, 16, 0, 1);
    add_deflated(&hdr, "IDAT", "", 0, (uint8_t[]){0, 0, 100}, 3);
    add_chunk(&hdr, "IEND", "", 0);
    brio_image *image;
    assert_fails(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = hdr.bytes, .size = hdr.size), &image, &last_error),
                 BRIO_ERROR_FILE, "HDR");
}

static void check_jpeg(J_COLOR_SPACE model, uint8_t *pixel, icc profile, space from, const double *color) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.in_color_space = model;
    jpeg.input_components = model == JCS_CMYK ? 4 : model == JCS_RGB ? 3 : 1;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_icc_profile(&jpeg, profile.bytes, profile.size);
    jpeg_write_scanlines(&jpeg, &pixel, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    check_file(bytes, size, from, color, 255, 2);
    free(bytes);
}

TEST(a_jpeg_is_converted_from_rgb_grey_and_inks) {
    check_jpeg(JCS_RGB, (uint8_t[]){200, 100, 60}, profile_of(adobe, false), adobe, sample);
    check_jpeg(JCS_GRAYSCALE, (uint8_t[]){100}, profile_of(with_gamma(1.8), true), with_gamma(1.8), grey_sample);
    /* 255 is no ink. */
    check_jpeg(JCS_CMYK, (uint8_t[]){0, 255, 255, 255}, press_profile(), srgb, (double[]){119, 119, 119});
    check_jpeg(JCS_CMYK, (uint8_t[]){255, 255, 255, 255}, press_profile(), srgb, (double[]){255, 255, 255});
}

TEST(every_frame_of_a_webp_is_converted_once) {
    uint8_t *still;
    size_t size = WebPEncodeLosslessRGB((uint8_t[]){200, 100, 60}, 1, 1, 3, &still);
    icc profile = profile_of(display_p3, false);
    WebPMux *mux = WebPMuxNew();
    for (int x = 0; x <= 2; x += 2)
        WebPMuxPushFrame(mux, &(WebPMuxFrameInfo){{still, size}, x, .duration = 50, .id = WEBP_CHUNK_ANMF}, 0);
    WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0});
    WebPMuxSetChunk(mux, "ICCP", &(WebPData){profile.bytes, profile.size}, 0);
    WebPData data;
    assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
    check_file(data.bytes, data.size, display_p3, sample, 255, 1);
    WebPDataClear(&data);
    WebPMuxDelete(mux);
    WebPFree(still);
}

/* One pixel of four samples. An `extra` below 0 is not written. */
static void check_tiff(int model, int extra, uint8_t *pixel, icc profile, space from, const double *color, int alpha) {
    const char *path = scratch_file("", 0);
    TIFF *tiff = TIFFOpen(path, "w");
    const int fields[][2] = {{TIFFTAG_IMAGEWIDTH, 1},    {TIFFTAG_IMAGELENGTH, 1},     {TIFFTAG_SAMPLESPERPIXEL, 4},
                             {TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_PHOTOMETRIC, model}, {TIFFTAG_PLANARCONFIG, 1}};
    for (size_t i = 0; i < COUNT(fields); i++) TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]);
    if (extra >= 0) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){(uint16_t)extra});
    TIFFSetField(tiff, TIFFTAG_ICCPROFILE, profile.size, profile.bytes);
    TIFFWriteEncodedStrip(tiff, 0, pixel, 4);
    TIFFClose(tiff);
    uint8_t bytes[8192];
    FILE *stream = fopen(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    (void)fclose(stream);
    check_file(bytes, size, from, color, alpha, 1.5);
}

TEST(a_tiff_is_converted_whether_its_alpha_is_straight_premultiplied_or_unmarked) {
    icc profile = profile_of(adobe, false);
    check_tiff(PHOTOMETRIC_RGB, EXTRASAMPLE_UNASSALPHA, (uint8_t[]){200, 100, 60, 51}, profile, adobe, sample, 51);
    check_tiff(PHOTOMETRIC_RGB, -1, (uint8_t[]){200, 100, 60, 51}, profile, adobe, sample, 51);
    check_tiff(PHOTOMETRIC_RGB, EXTRASAMPLE_ASSOCALPHA, (uint8_t[]){100, 50, 30, 128}, profile, adobe, sample, 128);
    check_tiff(PHOTOMETRIC_SEPARATED, -1, (uint8_t[]){0, 255, 0, 0}, press_profile(), srgb, (double[]){119, 119, 119},
               255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_of_code_points_a_profile_srgb_and_gamma_counts_in_a_png),
        cmocka_unit_test(srgb_keeps_its_bytes_however_a_file_says_it),
        cmocka_unit_test(a_profile_that_is_damaged_or_for_other_colours_is_ignored),
        cmocka_unit_test(linear_light_keeps_its_dark_tones_from_16_bits_and_hdr_is_refused),
        cmocka_unit_test(a_jpeg_is_converted_from_rgb_grey_and_inks),
        cmocka_unit_test(every_frame_of_a_webp_is_converted_once),
        cmocka_unit_test(a_tiff_is_converted_whether_its_alpha_is_straight_premultiplied_or_unmarked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
