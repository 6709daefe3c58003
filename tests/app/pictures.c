#include "app/pictures.h"

#include <gif_lib.h>
#include <png.h>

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
        for (int x = 0; x < area->Width; x++) set_pixel(canvas, area->Left + x, area->Top + y, 0);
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
