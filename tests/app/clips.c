#include "app/clips.h"

#include <webp/demux.h>

animation split_frames(outcome run, int width, int height) {
    assert_succeeds(run);
    size_t size = picture_size((picture){width, height, NULL});
    assert_int_equal(run.out_size % size, 0);
    animation clip = {.count = (int)(run.out_size / size), .loops = -1};
    clip.frames = scratch_allocate(clip.count * sizeof *clip.frames);
    for (int i = 0; i < clip.count; i++) clip.frames[i] = (picture){width, height, (uint8_t *)run.out + i * size};
    return clip;
}

animation read_webp(const char *path) {
    bytes file = read_file(path);
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){(uint8_t *)file.data, file.size}, NULL);
    WebPAnimInfo info = {0};
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info)) fail_msg("%s is no WebP", path);
    animation clip = {.count = (int)info.frame_count, .loops = (int)info.loop_count};
    clip.frames = scratch_allocate(clip.count * sizeof *clip.frames);
    clip.delays = scratch_allocate(clip.count * sizeof *clip.delays);
    for (int i = 0, shown = 0, gone; i < clip.count; i++, shown = gone) {
        uint8_t *canvas;
        assert_true(WebPAnimDecoderGetNext(decoder, &canvas, &gone));
        clip.frames[i] = make_picture((int)info.canvas_width, (int)info.canvas_height, 0);
        memcpy(clip.frames[i].pixels, canvas, picture_size(clip.frames[i]));
        clip.delays[i] = gone - shown;
    }
    WebPAnimDecoderDelete(decoder);
    return clip;
}

const char *probe_video(const char *path, const char *entries) {
    launch how = {.program = "ffprobe",
                  .arguments = ARGUMENTS("-v", "error", "-show_entries", entries, "-of", "default=nw=1:nk=1",
                                         scratch_format("file:%s", path))};
    return assert_succeeds(run_program(how)).out;
}

static bool has_extension(const char *path, const char *extension) {
    return strcmp(strrchr(path, '.'), extension) == 0;
}

animation read_video(const char *path) {
    char *rest;
    int width = (int)strtol(probe_video(path, "stream=width,height"), &rest, 10), height = (int)strtol(rest, NULL, 10);
    /* ffmpeg's own decoder of VP9 drops the alpha. */
    bool webm = has_extension(path, ".webm");
    launch how = {.program = "ffmpeg",
                  .arguments = ARGUMENTS("-nostdin", "-v", "error", "-xerror", webm ? "-c:v" : "-threads",
                                         webm ? "libvpx-vp9" : "1", "-i", scratch_format("file:%s", path), "-fps_mode",
                                         "passthrough", "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo",
                                         "-pix_fmt", "rgba", "-")};
    return split_frames(run_program(how), width, height);
}

animation read_clip(const char *path) {
    if (has_extension(path, ".gif")) return read_gif(path);
    if (has_extension(path, ".webp")) return read_webp(path);
    if (!has_extension(path, ".png")) return read_video(path);
    animation still = {.count = 1, .frames = scratch_allocate(sizeof(picture))};
    still.frames[0] = read_png(path);
    return still;
}

void assert_same_frames(animation clip, animation expected) {
    assert_int_equal(clip.count, expected.count);
    for (int i = 0; i < clip.count; i++) assert_same_picture(clip.frames[i], expected.frames[i]);
}
