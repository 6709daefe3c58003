/* JPEG, GIF, WebP and TIFF. The files are written with the formats' own encoders from known pixels. */
#include <brio/atlas_file.h>

#include "assets/scratch_file.h"
#include "support/check.h"

#include <gif_lib.h>
#include <jpeglib.h>
#include <tiffio.h>
#include <unistd.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { WIDTH = 24, HEIGHT = 16 };

typedef struct file {
    uint8_t bytes[1 << 14];
    size_t size;
} file;

static file file_of(const void *bytes, size_t size) {
    file made = {.size = size};
    assert_true(size <= sizeof made.bytes);
    memcpy(made.bytes, bytes, size);
    return made;
}

static brio_image *decode(file given) {
    brio_image *image;
    assert_ok(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = given.bytes, .size = given.size), &image, &last_error));
    return image;
}

/* The colour is premultiplied, as 0xRRGGBBAA. */
static void check_color(const brio_image *image, int x, int y, uint32_t color, int tolerance) {
    const uint8_t *pixel = brio_image_pixels(image) + (y * brio_image_width(image) + x) * 4;
    for (int c = 0; c < 4; c++) assert_near(pixel[c], (color >> (24 - 8 * c)) & 255, tolerance);
}

/* Top left, top right, bottom left, bottom right. */
static const uint32_t corners[4] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffff00ff};

static uint8_t stored_channel(int x, int y, int channel) {
    return (uint8_t)(corners[(x >= WIDTH / 2) + 2 * (y >= HEIGHT / 2)] >> (24 - 8 * channel));
}

/* From the specification's table of where the first row and the first column belong. */
static void check_upright(brio_image *image, int orientation, int tolerance) {
    static const int shown[9][4] = {{0, 1, 2, 3}, {0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1},
                                    {0, 2, 1, 3}, {2, 0, 3, 1}, {3, 1, 2, 0}, {1, 3, 0, 2}};
    int width = orientation >= 5 ? HEIGHT : WIDTH, height = orientation >= 5 ? WIDTH : HEIGHT;
    assert_int_equal(brio_image_width(image), width);
    assert_int_equal(brio_image_height(image), height);
    for (int i = 0; i < 4; i++) {
        check_color(image, i & 1 ? width - 1 : 0, i & 2 ? height - 1 : 0, corners[shown[orientation][i]], tolerance);
    }
    brio_image_destroy(image);
}

typedef struct jpeg_recipe {
    J_COLOR_SPACE space;
    bool progressive, plain_inks, big_endian;
    uint8_t orientation;
} jpeg_recipe;

static file write_jpeg(jpeg_recipe made) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    bool inks = made.space == JCS_CMYK || made.space == JCS_YCCK;
    jpeg.image_width = WIDTH, jpeg.image_height = HEIGHT;
    jpeg.input_components = 4, jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, made.space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (made.progressive) jpeg_simple_progression(&jpeg);
    if (made.plain_inks) jpeg.write_Adobe_marker = FALSE;
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t little[] = "Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
    uint8_t big[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
    little[24] = big[25] = made.orientation;
    if (made.orientation) jpeg_write_marker(&jpeg, JPEG_APP0 + 1, made.big_endian ? big : little, sizeof big);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH * 4];
        for (int i = 0; i < WIDTH * 4; i++) row[i] = stored_channel(i / 4, y, i % 4) ^ (made.plain_inks ? 255 : 0);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file written = file_of(bytes, size);
    free(bytes);
    return written;
}

TEST(a_jpeg_has_its_colours_in_every_colour_space_and_when_progressive) {
    const jpeg_recipe recipes[] = {{JCS_YCbCr}, {JCS_YCbCr, true}, {JCS_RGB},
                                   {JCS_CMYK},  {JCS_YCCK, true},  {JCS_CMYK, .plain_inks = true}};
    for (size_t i = 0; i < COUNT(recipes); i++) check_upright(decode(write_jpeg(recipes[i])), 1, 3);
    brio_image *grey = decode(write_jpeg((jpeg_recipe){JCS_GRAYSCALE}));
    check_color(grey, 0, 0, 0x4c4c4cff, 1); /* 0.299 of red */
    brio_image_destroy(grey);
}

TEST(a_jpeg_is_turned_upright_by_exif_in_either_byte_order) {
    for (int i = 2; i < 18; i++) {
        check_upright(decode(write_jpeg((jpeg_recipe){JCS_YCbCr, .big_endian = i & 1, .orientation = i / 2})), i / 2,
                      3);
    }
}

typedef struct tiff_recipe {
    const char *mode;
    int channels, depth, alpha, orientation;
    bool tiled, padded, inks;
} tiff_recipe;

/* With alpha, every pixel is the samples 100, (60, 20,) 128. */
static file write_tiff(tiff_recipe made) {
    const char *path = scratch_file("", 0);
    TIFF *tiff = TIFFOpen(path, made.mode);
    const int fields[][2] = {{TIFFTAG_IMAGEWIDTH, WIDTH},
                             {TIFFTAG_IMAGELENGTH, HEIGHT},
                             {TIFFTAG_SAMPLESPERPIXEL, made.channels},
                             {TIFFTAG_BITSPERSAMPLE, made.depth},
                             {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                             {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
                             {TIFFTAG_ORIENTATION, made.orientation ? made.orientation : 1},
                             {TIFFTAG_PHOTOMETRIC, made.inks           ? PHOTOMETRIC_MINISWHITE
                                                   : made.channels > 2 ? PHOTOMETRIC_RGB
                                                                       : PHOTOMETRIC_MINISBLACK},
                             {made.tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, 32},
                             {made.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16}};
    for (size_t i = 0; i < COUNT(fields); i++) TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]);
    if (made.alpha || made.padded) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){(uint16_t)made.alpha});
    uint16_t storage[32 * HEIGHT * 4];
    uint8_t *samples = (uint8_t *)storage, *out = samples;
    int width = made.tiled ? 32 : WIDTH;
    for (int i = 0; i < width * HEIGHT * made.channels; i++, out += made.depth / 8) {
        int pixel = i / made.channels, channel = i % made.channels;
        int value = channel == made.channels - 1 ? 128 : 100 - 40 * channel;
        if (!made.alpha && channel < 3) value = stored_channel(pixel % width, pixel / width, channel);
        memset(out, pixel % width < WIDTH ? value : 0, (size_t)made.depth / 8);
    }
    assert_true((made.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, 0, samples, out - samples) > 0);
    TIFFClose(tiff);
    file written;
    FILE *stream = fopen(path, "rb");
    written.size = fread(written.bytes, 1, sizeof written.bytes, stream);
    (void)fclose(stream);
    return written;
}

TEST(a_tiff_is_multiplied_by_its_alpha_exactly_once) {
    for (int i = 0; i < 32; i++) {
        bool grey = i & 2, straight = i & 8;
        brio_image *image = decode(
            write_tiff((tiff_recipe){i & 1 ? "wb" : "wl", grey ? 2 : 4, i & 4 ? 16 : 8,
                                     straight ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_ASSOCALPHA, .tiled = i & 16}));
        const uint32_t expected[2][2] = {{0x643c1480, 0x64646480}, {0x321e0a80, 0x32323280}};
        for (int p = 0; p < WIDTH * HEIGHT; p++) check_color(image, p % WIDTH, p / WIDTH, expected[straight][grey], 0);
        brio_image_destroy(image);
    }
}

TEST(an_extra_channel_of_a_tiff_need_not_be_alpha) {
    for (int i = 0; i < 4; i++) {
        brio_image *image = decode(write_tiff((tiff_recipe){"w", 4, i & 1 ? 16 : 8, .tiled = i & 2, .padded = true}));
        check_color(image, 0, 0, corners[0], 0);
        brio_image_destroy(image);
    }
    brio_image *image;
    file inks = write_tiff((tiff_recipe){"w", 2, 8, EXTRASAMPLE_ASSOCALPHA, .inks = true});
    assert_fails(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = inks.bytes, .size = inks.size), &image, &last_error),
                 BRIO_ERROR_FILE, "inks");
}

enum { NOISE_WIDTH = 150, NOISE_HEIGHT = 70, TILE = 48 }; /* enough to fill LZW's table several times */

typedef struct noise_recipe {
    int model, channels, depth, compression;
    bool planar, tiled;
} noise_recipe;

/* Every third row is flat, so that there are runs too. */
static unsigned noise_sample(noise_recipe made, int x, int y, int channel) {
    return brio_hash((uint64_t)y * 1000 + (uint64_t)(y % 3 ? x : 0), (uint64_t)channel) % (1U << made.depth);
}

static void write_noise_part(TIFF *tiff, noise_recipe made, int plane, int left, int top, int rows) {
    static uint16_t storage[NOISE_WIDTH * TILE * 5];
    uint8_t *row = memset(storage, 0, sizeof storage);
    int channels = made.planar ? 1 : made.channels, count = (made.tiled ? TILE : NOISE_WIDTH) * channels;
    for (int y = 0; y < rows; y++, row += (count * made.depth + 7) / 8) {
        for (int i = 0; i < count; i++) {
            uint16_t value = (uint16_t)noise_sample(made, left + i / channels, top + y, plane + i % channels);
            if (made.depth == 16) memcpy(row + 2 * i, &value, 2);
            if (made.depth < 16) row[i * made.depth / 8] |= value << (8 - made.depth - i * made.depth % 8);
        }
    }
    uint32_t index = made.tiled ? TIFFComputeTile(tiff, left, top, 0, plane) : TIFFComputeStrip(tiff, top, plane);
    assert_true((made.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, index, storage,
                                                                            row - (uint8_t *)storage) > 0);
}

static const char *write_noise(noise_recipe made, bool differences) {
    const char *path = scratch_file("", 0);
    TIFF *tiff = TIFFOpen(path, made.planar ? "wb" : "wl");
    const int fields[][2] = {{TIFFTAG_IMAGEWIDTH, NOISE_WIDTH},
                             {TIFFTAG_IMAGELENGTH, NOISE_HEIGHT},
                             {TIFFTAG_SAMPLESPERPIXEL, made.channels},
                             {TIFFTAG_BITSPERSAMPLE, made.depth},
                             {TIFFTAG_PLANARCONFIG, 1 + made.planar},
                             {TIFFTAG_COMPRESSION, made.compression},
                             {TIFFTAG_PHOTOMETRIC, made.model},
                             {made.tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, TILE},
                             {made.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE}};
    for (size_t i = 0; i < COUNT(fields); i++) TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]);
    if (differences) TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    uint16_t palette[258];
    for (int i = 0; i < 258; i++) palette[i] = (uint16_t)(i * 37 % 256 * (made.tiled ? 256 : 257));
    if (made.model == PHOTOMETRIC_PALETTE) TIFFSetField(tiff, TIFFTAG_COLORMAP, palette, palette + 1, palette + 2);
    for (int plane = 0; plane < (made.planar ? made.channels : 1); plane++) {
        for (int top = 0; top < NOISE_HEIGHT; top += TILE) {
            for (int left = 0; left < (made.tiled ? NOISE_WIDTH : 1); left += TILE) {
                write_noise_part(tiff, made, plane, left, top, made.tiled || top == 0 ? TILE : NOISE_HEIGHT - top);
            }
        }
    }
    TIFFClose(tiff);
    return path;
}

static double noise_color(noise_recipe made, int x, int y, int channel) {
    double full = (1 << made.depth) - 1, level = noise_sample(made, x, y, made.channels > 1 ? channel : 0) / full;
    if (made.model == PHOTOMETRIC_PALETTE) return (noise_sample(made, x, y, 0) + channel) * 37 % 256;
    if (made.model == PHOTOMETRIC_SEPARATED) return 255 * (1 - level) * (1 - noise_sample(made, x, y, 3) / full);
    return 255 * (made.model == PHOTOMETRIC_MINISWHITE ? 1 - level : level);
}

TEST(a_tiff_has_its_pixels_in_every_colour_model_layout_and_compression) {
    const int models[][3] = {{PHOTOMETRIC_MINISWHITE, 1, 1}, {PHOTOMETRIC_MINISBLACK, 1, 2},
                             {PHOTOMETRIC_PALETTE, 1, 4},    {PHOTOMETRIC_PALETTE, 1, 8},
                             {PHOTOMETRIC_RGB, 3, 8},        {PHOTOMETRIC_RGB, 3, 16},
                             {PHOTOMETRIC_SEPARATED, 4, 8}};
    const int compressions[] = {COMPRESSION_NONE, COMPRESSION_PACKBITS, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE,
                                COMPRESSION_LZW};
    for (size_t i = 0; i < COUNT(models) * 20; i++) {
        const int *model = models[i / 20];
        noise_recipe made = {model[0], model[1], model[2], compressions[i % 5], i & 1, i & 2};
        brio_image *image;
        assert_ok(brio_image_load(write_noise(made, i % 5 >= 3 && made.depth >= 8), NULL, &image, &last_error));
        const uint8_t *pixel = brio_image_pixels(image);
        for (int p = 0; p < NOISE_WIDTH * NOISE_HEIGHT; p++, pixel += 4) {
            for (int c = 0; c < 3; c++)
                assert_near(pixel[c], noise_color(made, p % NOISE_WIDTH, p / NOISE_WIDTH, c), 0.5);
            assert_int_equal(pixel[3], 255);
        }
        brio_image_destroy(image);
    }
    brio_image *image;
    const char *fax = write_noise((noise_recipe){PHOTOMETRIC_MINISWHITE, 1, 1, COMPRESSION_CCITTFAX4}, false);
    assert_ok(brio_image_load(fax, NULL, &image, &last_error));
    for (int x = 0; x < NOISE_WIDTH; x++)
        check_color(image, x, 69, noise_sample((noise_recipe){.depth = 1}, x, 69, 0) ? 0xff : 0xffffffff, 0);
    brio_image_destroy(image);
}

TEST(a_tiff_is_turned_upright) {
    for (int i = 1; i <= 8; i++) check_upright(decode(write_tiff((tiff_recipe){"w8", 3, 8, .orientation = i})), i, 0);
}

TEST(pixels_said_to_be_premultiplied_are_taken_as_they_are) {
    file given = write_tiff((tiff_recipe){"w", 4, 8, EXTRASAMPLE_UNASSALPHA});
    brio_image *image;
    assert_ok(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = given.bytes, .size = given.size, .premultiplied = true),
                              &image, &last_error));
    check_color(image, 0, 0, 0x643c1480, 0);
    brio_image_destroy(image);
}

/* A rectangle of one colour, in which the first pixel may be transparent. */
typedef struct gif_frame {
    int left, top, width, height, color, disposal, delay;
    bool holed, interlaced;
} gif_frame;

static int append_gif(GifFileType *gif, const GifByteType *bytes, int size) {
    file *out = gif->UserData;
    assert_true(out->size + (size_t)size <= sizeof out->bytes);
    memcpy(out->bytes + out->size, bytes, (size_t)size);
    out->size += (size_t)size;
    return size;
}

/* An interlaced frame has the colours in turn, as its rows are stored. A negative `repeats` is left out. */
static file write_gif(int width, int height, int repeats, const gif_frame *frames, size_t count) {
    GifColorType colors[8] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 0}};
    ColorMapObject palette = {8, 3, false, colors};
    file written = {.size = 0};
    GifFileType *gif = EGifOpen(&written, append_gif, NULL);
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, width, height, 3, 3, &palette);
    if (repeats >= 0) {
        EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif, 3, (uint8_t[]){1, (uint8_t)repeats, 0});
        EGifPutExtensionTrailer(gif);
    }
    for (const gif_frame *frame = frames; frame < frames + count; frame++) {
        GifByteType control[4];
        EGifGCBToExtension(&(GraphicsControlBlock){frame->disposal, false, frame->delay, 7}, control);
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, control);
        EGifPutImageDesc(gif, frame->left, frame->top, frame->width, frame->height, frame->interlaced, NULL);
        for (int i = 0; i < frame->width * frame->height; i++) {
            EGifPutPixel(gif, i == 0 && frame->holed ? 7 : frame->interlaced ? i / frame->width % 4 : frame->color);
        }
    }
    EGifCloseFile(gif, NULL);
    return written;
}

static const gif_frame story[] = {{0, 0, 4, 1, 0, DISPOSE_DO_NOT, 5},
                                  {1, 0, 2, 1, 1, DISPOSE_PREVIOUS, 0, true},
                                  {0, 0, 2, 1, 2, DISPOSE_BACKGROUND, 1},
                                  {3, 0, 5, 3, 3, DISPOSAL_UNSPECIFIED, 200}}; /* reaches past the canvas */

static brio_atlas *decode_frames(file given) {
    brio_atlas *atlas;
    assert_ok(brio_atlas_read(&BRIO_IMAGE_FILE_DESC(.bytes = given.bytes, .size = given.size), &atlas, &last_error));
    return atlas;
}

static const char *name_at(const brio_atlas *atlas, double time) {
    const brio_atlas_frame *frame;
    assert_ok(brio_atlas_frame_at(atlas, &BRIO_FLIPBOOK_DESC(.animation = NULL), time, &frame, &last_error));
    return frame->name;
}

TEST(gif_frames_are_composed_and_timed_as_in_a_browser) {
    const char *const expected[] = {"0000", "0010", "2200", "..03"};
    const double durations[] = {0.05, 0.1, 0.1, 2};
    brio_atlas *atlas = decode_frames(write_gif(4, 1, 0, story, 4));
    for (size_t i = 0; i < 4; i++) {
        const brio_atlas_frame *frame = brio_atlas_frame_by_index(atlas, i);
        assert_near(frame->duration, durations[i], 1e-12);
        for (int x = 0; x < 4; x++) {
            check_color(frame->image, x, 0, expected[i][x] == '.' ? 0 : corners[expected[i][x] - '0'], 0);
        }
    }
    assert_null(brio_atlas_frame_by_index(atlas, 4));
    brio_atlas_destroy(atlas);
}

TEST(a_gif_plays_once_more_than_it_repeats) {
    const char *const expected[][2] = {{"4", "4"}, {"1", "1"}, {"1", "4"}}; /* no count, for ever, once more */
    for (int repeats = -1; repeats <= 1; repeats++) {
        brio_atlas *atlas = decode_frames(write_gif(4, 1, repeats, story, 4));
        assert_string_equal(name_at(atlas, 2.25), expected[repeats + 1][0]);
        assert_string_equal(name_at(atlas, 4.5), expected[repeats + 1][1]);
        brio_atlas_destroy(atlas);
    }
}

TEST(an_interlaced_gif_has_its_rows_in_order) {
    brio_image *image = decode(write_gif(2, 8, -1, &(gif_frame){0, 0, 2, 8, .interlaced = true}, 1));
    const int rows[] = {0, 4, 2, 6, 1, 3, 5, 7};
    for (int i = 0; i < 8; i++) check_color(image, 1, rows[i], corners[i % 4], 0);
    brio_image_destroy(image);
}

/* 2x2 pixels of one straight colour, at `x` on a canvas of 4x2. */
static void push_webp(WebPMux *mux, uint32_t color, int x, int milliseconds, bool blend, bool dispose) {
    uint8_t pixels[16], *bytes;
    for (int i = 0; i < 16; i++) pixels[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    size_t size = WebPEncodeLosslessRGBA(pixels, 2, 2, 8, &bytes);
    WebPMuxFrameInfo frame = {{bytes, size},
                              x,
                              0,
                              milliseconds,
                              WEBP_CHUNK_ANMF,
                              dispose ? WEBP_MUX_DISPOSE_BACKGROUND : WEBP_MUX_DISPOSE_NONE,
                              blend ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND};
    assert_int_equal(WebPMuxPushFrame(mux, &frame, 1), WEBP_MUX_OK);
    WebPFree(bytes);
}

static file write_webp(int width, int height) {
    WebPMux *mux = WebPMuxNew();
    push_webp(mux, 0xff0000ff, 0, 40, true, false);
    push_webp(mux, 0x0000ff80, 0, 0, true, false);
    push_webp(mux, 0x00ff0080, 0, 250, false, true);
    push_webp(mux, 0xffff00ff, 2, 11, true, false);
    WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0xffffffff, 2});
    WebPMuxSetCanvasSize(mux, width, height);
    WebPData data;
    assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
    file written = file_of(data.bytes, data.size);
    WebPDataClear(&data);
    WebPMuxDelete(mux);
    return written;
}

TEST(webp_frames_are_blended_disposed_of_and_timed) {
    const uint32_t expected[][2] = {{0xff0000ff, 0}, {0x7f0080ff, 0}, {0x00800080, 0}, {0, 0xffff00ff}};
    const double durations[] = {0.04, 0.1, 0.25, 0.011};
    brio_atlas *atlas = decode_frames(write_webp(4, 2));
    for (size_t i = 0; i < 4; i++) {
        const brio_atlas_frame *frame = brio_atlas_frame_by_index(atlas, i);
        assert_near(frame->duration, durations[i], 1e-12);
        for (int x = 0; x < 4; x++) check_color(frame->image, x, 1, expected[i][x / 2], 1);
    }
    assert_string_equal(name_at(atlas, 0.401), "1");
    assert_string_equal(name_at(atlas, 0.802), "4");
    brio_atlas_destroy(atlas);
}

TEST(a_still_webp_is_read_lossless_and_lossy) {
    uint8_t pixels[WIDTH * HEIGHT * 4], *bytes;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) pixels[i] = stored_channel(i / 4 % WIDTH, i / 4 / WIDTH, i % 4);
    for (int lossy = 0; lossy < 2; lossy++) {
        size_t size = lossy ? WebPEncodeRGBA(pixels, WIDTH, HEIGHT, WIDTH * 4, 100, &bytes)
                            : WebPEncodeLosslessRGBA(pixels, WIDTH, HEIGHT, WIDTH * 4, &bytes);
        check_upright(decode(file_of(bytes, size)), 1, lossy ? 6 : 0);
        WebPFree(bytes);
    }
}

enum { FORMATS = 4 };

static file sample_of(int format) {
    if (format == 0) return write_jpeg((jpeg_recipe){JCS_YCbCr, true, .orientation = 6});
    if (format == 1) return write_tiff((tiff_recipe){"w", 4, 8, EXTRASAMPLE_UNASSALPHA, 6});
    return format == 2 ? write_webp(4, 2) : write_gif(4, 1, 0, story, 4);
}

static brio_result try_frames(const file *given, size_t size, counter *counts) {
    brio_atlas *atlas;
    brio_result result = brio_atlas_read(
        &BRIO_IMAGE_FILE_DESC(.allocator = counting_allocator(counts), .bytes = given->bytes, .size = size), &atlas,
        &last_error);
    brio_atlas_destroy(atlas);
    assert_int_equal(counts->live, 0);
    return result;
}

TEST(sizes_past_the_limits_are_refused_before_anything_is_allocated) {
    file jpeg = write_jpeg((jpeg_recipe){JCS_YCbCr}), tiff = write_tiff((tiff_recipe){"wl", 3, 8});
    uint8_t *header = jpeg.bytes;
    while (memcmp(header, "\xff\xc0", 2) != 0) header++;
    header[7] = 0x7f;
    tiff.bytes[(tiff.bytes[4] | tiff.bytes[5] << 8) + 11] = 0x7f; /* the first entry is the width */
    gif_frame many[5];
    for (size_t i = 0; i < COUNT(many); i++) many[i] = story[0];
    const file files[] = {jpeg, tiff, write_webp(20000, 2), write_gif(9000, 9000, 0, story, 1),
                          write_gif(8000, 8000, 0, many, 5)};
    for (size_t i = 0; i < COUNT(files); i++) {
        counter counts = {0};
        assert_fails(try_frames(&files[i], files[i].size, &counts), BRIO_ERROR_LIMIT, i < 4 ? "a side" : "5 frames");
        assert_int_equal(counts.calls, 0);
    }
}

TEST(a_cut_file_is_refused_and_a_damaged_one_prints_nothing) {
    FILE *capture = tmpfile();
    int terminal = dup(STDERR_FILENO);
    for (int format = 0; format < FORMATS; format++) {
        file given = sample_of(format);
        assert_fails(try_frames(&given, given.size * 2 / 3, &(counter){0}), BRIO_ERROR_FILE, "damaged");
        dup2(fileno(capture), STDERR_FILENO);
        for (size_t i = 0; i < given.size; i++) {
            try_frames(&given, i, &(counter){0});
            given.bytes[i] ^= 2;
            try_frames(&given, given.size, &(counter){0});
            given.bytes[i] ^= 2;
        }
        dup2(terminal, STDERR_FILENO);
    }
    close(terminal);
    assert_int_equal(lseek(fileno(capture), 0, SEEK_END), 0);
    (void)fclose(capture);
}

TEST(decoding_survives_the_failure_of_any_allocation) {
    for (int format = 0; format < FORMATS; format++) {
        file given = sample_of(format);
        brio_result result = BRIO_ERROR_MEMORY;
        for (long failing = 1; result != BRIO_OK; failing++) {
            counter counts = {.fail_at = failing};
            result = try_frames(&given, given.size, &counts);
            assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jpeg_has_its_colours_in_every_colour_space_and_when_progressive),
        cmocka_unit_test(a_jpeg_is_turned_upright_by_exif_in_either_byte_order),
        cmocka_unit_test(a_tiff_is_multiplied_by_its_alpha_exactly_once),
        cmocka_unit_test(a_tiff_has_its_pixels_in_every_colour_model_layout_and_compression),
        cmocka_unit_test(an_extra_channel_of_a_tiff_need_not_be_alpha),
        cmocka_unit_test(a_tiff_is_turned_upright),
        cmocka_unit_test(pixels_said_to_be_premultiplied_are_taken_as_they_are),
        cmocka_unit_test(gif_frames_are_composed_and_timed_as_in_a_browser),
        cmocka_unit_test(a_gif_plays_once_more_than_it_repeats),
        cmocka_unit_test(an_interlaced_gif_has_its_rows_in_order),
        cmocka_unit_test(webp_frames_are_blended_disposed_of_and_timed),
        cmocka_unit_test(a_still_webp_is_read_lossless_and_lossy),
        cmocka_unit_test(sizes_past_the_limits_are_refused_before_anything_is_allocated),
        cmocka_unit_test(a_cut_file_is_refused_and_a_damaged_one_prints_nothing),
        cmocka_unit_test(decoding_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
