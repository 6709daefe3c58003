/* brio pack: files that the web runtime cannot read. ImageMagick and ffmpeg make them. */
#include "app/packs.h"
#include "support/effect_texts.h"

#define SMALL "scene{ size = {48, 32}, duration = 2, background = '#336699' }\n"

/* Every level of alpha, with colours that vary. */
static void write_ramps(void) {
    picture ramps = make_picture(16, 16, 0);
    for (uint32_t i = 0; i < 256; i++) set_pixel(ramps, (int)i % 16, (int)i / 16, (i * 0x9e3779b1 & 0xffffff00) | i);
    write_png("ramps.png", ramps);
}

static void assert_same_frames(const char *name) {
    run_shell(scratch_format("b='" BRIO_PROGRAM
                             "'; \"$b\" render a.lua --fps 9 -o - >x; \"$b\" render a.brio --fps 9 -o - >y\n"
                             "cmp x y || { echo %s >&2; false; }",
                             name));
}

/* A gamma of 1 before the pixels, as a profile that changes them. */
static void add_gamma(const char *name) {
    run_python(scratch_format(
        "import zlib\nd = open('%s', 'rb').read(); c = b'gAMA' + (100000).to_bytes(4, 'big')\n"
        "open('%s', 'wb').write(d[:33] + b'\\0\\0\\0\\4' + c + zlib.crc32(c).to_bytes(4, 'big') + d[33:])",
        name, name));
}

TEST(an_image_that_needs_libtiff_or_a_profile_becomes_a_png_of_the_same_pixels) {
    static const char *const images[][2] = {
        {"plain.tif", "'plain.tif'"},           {"plain.tif", "premultiplied 'plain.tif'"},
        {"multiplied.tif", "'multiplied.tif'"}, {"inks.jpg", "'inks.jpg'"},
        {"linear.png", "'linear.png'"},         {"moving.png", "'moving.png'"}};
    write_ramps();
    run_shell("convert ramps.png -orient RightTop plain.tif; convert ramps.png -colorspace CMYK inks.jpg\n"
              "convert ramps.png -define tiff:alpha=associated multiplied.tif\n"
              "ffmpeg -v error -i ramps.png -f apng linear.png\n"
              "ffmpeg -v error -f lavfi -i testsrc=s=16x16:r=7:d=0.5 -plays 2 -f apng moving.png");
    add_gamma("linear.png");
    add_gamma("moving.png");
    for (size_t i = 0; i < COUNT(images); i++) {
        write_text("a.lua", scratch_format(SMALL "sprite{ %s, x = 24, y = 16 }", images[i][1]));
        assert_contains(assert_succeeds(run_brio("pack", "a.lua", "-o", "a.brio")).out, "(as PNG)");
        assert_memory_equal(zip_entry("a.brio", images[i][0]).data, "\x89PNG", 4);
        assert_same_frames(images[i][1]);
    }
}

TEST(so_does_a_tiff_inside_an_effect) {
    write_ramps();
    run_shell("convert ramps.png tif:- | gzip | base64 >data");
    write_text("a.plist",
               plist_text("textureImageData", scratch_format("<string>%s</string>", read_file("data").data)));
    write_text("a.lua", SMALL "effect{ 'a.plist', x = 24, y = 16 }");
    assert_succeeds(run_brio("pack", "a.lua", "-o", "a.brio"));
    assert_contains(zip_entry("a.brio", "a.plist").data, "<string>iVBORw0KGgo"); /* a PNG's signature */
    assert_same_frames("a.plist");
}

TEST(a_sound_becomes_a_wav_of_the_same_samples_and_loop) {
    static const struct {
        const char *name, *options;
        int tag; /* of the WAV's format; 0 if it stays as it is */
    } sounds[] = {{"a.flac", "-metadata LOOPSTART=1000 -metadata LOOPLENGTH=3000", 1},
                  {"a.mp3", "-ac 2", 3},
                  {"a.opus", "", 3},
                  {"deep.wav", "-af volume=0.7 -c:a pcm_s24le", 3},
                  {"six.ogg", "-ac 6", 3},
                  {"a.ogg", "", 0},
                  {"a.wav", "", 0}};
    for (size_t i = 0; i < COUNT(sounds); i++) {
        const char *name = sounds[i].name;
        run_shell(scratch_format("ffmpeg -v error -f lavfi -i sine=d=0.3 %s %s", sounds[i].options, name));
        write_text("a.lua", scratch_format("scene{ duration = 0.7 }; sound.music '%s'", name));
        assert_succeeds(run_brio("pack", "a.lua", "-o", "a.brio"));
        bytes packed = zip_entry("a.brio", name), given = read_file(name);
        assert_memory_equal(packed.data, sounds[i].tag ? "RIFF" : given.data, sounds[i].tag ? 4 : given.size);
        if (sounds[i].tag) assert_int_equal(packed.data[20], sounds[i].tag);
        assert_succeeds(run_brio("render", "a.lua", "-o", "x.wav"));
        assert_succeeds(run_brio("render", "a.brio", "-o", "y.wav"));
        run_shell("cmp x.wav y.wav");
    }
}

TEST(a_woff2_font_is_unpacked) {
    run_shell("cp '" PROJECT_DIR "/examples/runner/vesper.otf' a.otf; woff2_compress a.otf");
    write_text("a.lua", SMALL "text{ 'Av', font = 'a.woff2', size = 20, x = 24, y = 16 }");
    assert_succeeds(run_brio("pack", "a.lua", "-o", "a.brio"));
    assert_memory_equal(zip_entry("a.brio", "a.woff2").data, "OTTO", 4);
    assert_same_frames("a.woff2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_image_that_needs_libtiff_or_a_profile_becomes_a_png_of_the_same_pixels),
        scratch_test(so_does_a_tiff_inside_an_effect),
        scratch_test(a_sound_becomes_a_wav_of_the_same_samples_and_loop),
        scratch_test(a_woff2_font_is_unpacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
