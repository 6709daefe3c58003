#include "app/pictures.h"

#include <gif_lib.h>
#include <png.h>

size_t picture_size(picture image) {
    return (size_t)image.width * (size_t)image.height * 4;
}

static uint8_t *pixel_at(picture image, int x, int y) {
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) fail_msg("(%d, %d) is outside the picture", x, y);
    return image.pixels + ((size_t)y * image.width + x) * 4;
}

void set_pixel(picture image, int x, int y, uint32_t color) {
    uint8_t *pixel = pixel_at(image, x, y);
    for (int channel = 0; channel < 4; channel++) pixel[channel] = (uint8_t)(color >> (24 - 8 * channel));
}

uint32_t get_pixel(picture image, int x, int y) {
    const uint8_t *pixel = pixel_at(image, x, y);
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

picture make_picture(int width, int height, uint32_t color) {
    picture image = {width, height, NULL};
    image.pixels = scratch_allocate(picture_size(image));
    for (int i = 0; color && i < width * height; i++) set_pixel(image, i % width, i / width, color);
    return image;
}

void check_pixel(picture image, int x, int y, uint32_t color, int tolerance, const char *file, int line) {
    uint32_t found = get_pixel(image, x, y);
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(color >> shift & 255)) <= tolerance) continue;
        print_error("the pixel at (%d, %d) is %08x, not within %d of %08x\n", x, y, found, tolerance, color);
        _fail(file, line);
    }
}

void check_same_picture(picture image, picture expected, const char *file, int line) {
    if (image.width != expected.width || image.height != expected.height) {
        print_error("the picture is %dx%d, not %dx%d\n", image.width, image.height, expected.width, expected.height);
        _fail(file, line);
    }
    if (memcmp(image.pixels, expected.pixels, picture_size(image)) == 0) return;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) check_pixel(image, x, y, get_pixel(expected, x, y), 0, file, line);
    }
}

void write_png(const char *path, picture image) {
    make_folders_for(path);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&png, path, 0, image.pixels, 0, NULL)) fail_msg("%s: %s", path, png.message);
}

picture read_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) fail_msg("%s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    picture image = make_picture((int)png.width, (int)png.height, 0);
    if (!png_image_finish_read(&png, NULL, image.pixels, 0, NULL)) fail_msg("%s: %s", path, png.message);
    return image;
}

static int loop_count(const SavedImage *first) {
    for (int i = 0; i + 1 < first->ExtensionBlockCount; i++) {
        const ExtensionBlock *name = &first->ExtensionBlocks[i], *data = name + 1;
        bool is_loop = name->ByteCount == 11 && memcmp(name->Bytes, "NETSCAPE2.0", 11) == 0 && data->ByteCount == 3;
        if (is_loop) return data->Bytes[1] | data->Bytes[2] << 8;
    }
    return -1;
}

static void paint_frame(picture canvas, const SavedImage *frame, const ColorMapObject *palette, int transparent) {
    const GifImageDesc *area = &frame->ImageDesc;
    for (int i = 0; i < area->Width * area->Height; i++) {
        int index = frame->RasterBits[i];
        if (index == transparent) continue;
        if (index >= palette->ColorCount) fail_msg("index %d is outside the palette", index);
        GifColorType color = palette->Colors[index];
        set_pixel(canvas, area->Left + i % area->Width, area->Top + i / area->Width,
                  (uint32_t)color.Red << 24 | color.Green << 16 | color.Blue << 8 | 255);
    }
}

static void dispose_frame(picture canvas, picture shown, const GifImageDesc *area, int disposal) {
    if (disposal == DISPOSE_PREVIOUS) return;
    memcpy(canvas.pixels, shown.pixels, picture_size(canvas));
    for (int y = 0; disposal == DISPOSE_BACKGROUND && y < area->Height; y++) {
        memset(pixel_at(canvas, area->Left, area->Top + y), 0, (size_t)area->Width * 4);
    }
}

animation read_gif(const char *path) {
    int code = 0;
    GifFileType *gif = DGifOpenFileName(path, &code);
    if (!gif || DGifSlurp(gif) != GIF_OK) {
        fail_msg("%s: %s", path, GifErrorString(gif ? gif->Error : code));
        return (animation){0};
    }
    animation clip = {.count = gif->ImageCount, .loops = loop_count(gif->SavedImages)};
    clip.frames = scratch_allocate(clip.count * sizeof *clip.frames);
    clip.delays = scratch_allocate(clip.count * sizeof *clip.delays);
    picture canvas = make_picture(gif->SWidth, gif->SHeight, 0);
    for (int i = 0; i < clip.count; i++) {
        const SavedImage *frame = &gif->SavedImages[i];
        const ColorMapObject *local = frame->ImageDesc.ColorMap;
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, i, &control);
        clip.delays[i] = control.DelayTime;
        clip.local_palettes += local != NULL;
        clip.frames[i] = make_picture(canvas.width, canvas.height, 0);
        memcpy(clip.frames[i].pixels, canvas.pixels, picture_size(canvas));
        paint_frame(clip.frames[i], frame, local ? local : gif->SColorMap, control.TransparentColor);
        dispose_frame(canvas, clip.frames[i], &frame->ImageDesc, control.DisposalMode);
    }
    DGifCloseFile(gif, &code);
    return clip;
}
