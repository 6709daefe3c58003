/* Reading effect files: their revisions, their embedded images, and what is refused. */
#include "assets/played_effect.h"

#include <png.h>
#define ZLIB_CONST
#include <zlib.h>

static char edited[1 << 20];

static const char *replaced(const char *text, const char *old, const char *new) {
    char *to = edited;
    assert_non_null(strstr(text, old));
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        to += sprintf(to, "%.*s%s", (int)(at - text), text, new);
    }
    memcpy(to, text, strlen(text) + 1);
    return edited;
}

#define assert_refused(text, result, words)                                                                            \
    do {                                                                                                               \
        const char *refused = (text);                                                                                  \
        assert_fails(read_effect(refused, strlen(refused)), result, words);                                            \
    } while (0)

TEST(every_revision_of_libgdx_can_share_a_file) {
    char *to = edited;
    to += sprintf(to, "%s\n\n", libgdx_text("Scale", ALWAYS(1)));
    to += sprintf(to, "%s\n\n",
                  libgdx_text("Scale", ALWAYS(2), "Options",
                              OPTIONS(true, false, false, true) "premultipliedAlpha: true\n", "Image Paths", "",
                              "Duration", RANGE(1000, 3000)));
    to += sprintf(to, "%s",
                  libgdx_text("X Scale", ALWAYS(3), "Life Offset", "active: false\nindependent: false\n", "Options",
                              OPTIONS(false, false, false, false) "premultipliedAlpha: false\nspriteMode: random\n",
                              "Image Paths", "C:\\art\\dot.png\nother.png") +
                      strlen("Untitled"));
    assert_ok(read_effect(edited, (size_t)(to - edited)));
    assert_int_equal(played.effect->emitter_count, 3);
    for (size_t i = 0; i < 3; i++) {
        const brio_emitter_desc *desc = played.effect->emitters[i];
        assert_near((double)desc->birth->width.range.low[1], (double)i + 1, 0);
        assert_true(desc->local == (i == 1) && (desc->blend == BRIO_BLEND_ADD) == (i == 1));
        assert_near(desc->duration, 3, 0.05);
    }
    assert_contains(played.warnings, "missing/a.fx: missing/dot.png: cannot read it");
    assert_contains(played.warnings, "it names no image");
    assert_contains(played.warnings, "missing/other.png");
    assert_null(strstr(strstr(played.warnings, "dot.png") + 1, "dot.png"));
}

static const char *plain_text(int format) {
    if (format == 0) return libgdx_text("X Scale", ALWAYS(12.5), "Life", ALWAYS(2000));
#define SIZED "startParticleSize", "1.25e1", "finishParticleSize", " 12.5 "
    return format == 1 ? plist_text(SIZED) : pex_text(SIZED, "particleLifespan", "2");
}

TEST(line_endings_marks_and_empty_lines_change_nothing) {
    const char *const starts[] = {"", "\xef\xbb\xbf", "\n\n", "\xef\xbb\xbf\r\n"}, *const ends[] = {"\r\n", "\r",
                                                                                                    " \t\n"};
    for (int format = 0; format < 3; format++) {
        for (size_t i = 0; i < COUNT(starts) * COUNT(ends); i++) {
            char text[8192];
            (void)snprintf(text, sizeof text, "%s%s\n\n", starts[i / 3],
                           replaced(plain_text(format), "\n", ends[i % 3]));
            assert_true(brio_is_effect_file(text, strlen(text)));
            play(text);
            assert_near((double)only_particle(1.5).width, 12.5, 0);
        }
    }
}

TEST(a_damaged_file_is_refused_with_its_line) {
    const struct {
        int format;
        const char *old, *new, *words;
    } cases[] = {
        {0, "lowMax: 1000", "lowMax: 1000,5", "a.fx:6: lowMax is \"1000,5\"; it must be a number"},
        {0, "lowMax: 1000", "lowMax: NaN", "a.fx:6: lowMax is \"NaN\""},
        {0, "max: 1000\n", "", "a.fx:9: expected \"max:\", but found \"- Emission -\""},
        {0, "min: 0", "min: -1", "a.fx:8: min is -1; it must be a whole number"},
        {0, "scalingCount: 1", "scalingCount: 2", "a.fx:18: expected \"scaling1:\""},
        {0, "timelineCount: 1\n", "timelineCount: 2\ntimeline0: 0\ntimeline1: 1\n", "a.fx:18: timelineCount is 2, but"},
        {0, "point", "star", "shape is \"star\"; it must be one of point, line, square, ellipse"},
        {0, "dot.png\n", "dot.png\nSecond\n- Delay -\n", "an empty line must come before"},
        {1, "<real>1.25e1", "<real>big", "a.fx:19: startParticleSize is \"big\""},
        {1, "</dict>", "<key>emitterType</key><real>2</real></dict>", "a.fx:21: emitterType is 2"},
        {1, "<key>duration</key>", "", "a.fx:6: this <real> has no <key>"},
        {1, "</dict>", "</dic>", "a.fx:21: the XML is damaged: mismatched tag"},
        {1, "maxParticles", "frames",
         "a.fx: it is no particle effect: it has no maxParticles, and looks like a sprite"},
        {2, "'1.25e1'", "'12px'", "a.fx:6: startParticleSize.value is \"12px\""},
        {2, "particleEmitterConfig", "svg", "a.fx:1: it is no effect: its root is <svg>"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(replaced(plain_text(cases[i].format), cases[i].old, cases[i].new), BRIO_ERROR_FILE,
                       cases[i].words);
    }
    assert_refused("bplist00", BRIO_ERROR_FILE, "binary property list");
    assert_refused("{unique:{},data:[],assets:[]}", BRIO_ERROR_FILE, "3D editor");
    assert_refused("hello", BRIO_ERROR_FILE, "it is not a libGDX effect");
    assert_fails(read_effect("\xff\xfe"
                             "a\0\n\0-\0 \0D\0e\0l\0a\0y\0 \0-\0",
                             24),
                 BRIO_ERROR_FILE, "UTF-16");
    assert_fails(read_effect("a\n- Delay -\n\0", 13), BRIO_ERROR_FILE, "a.fx:3: the line holds a zero byte");
    assert_fails(brio_effect_load("gone.p", NULL, &played.effect, &last_error), BRIO_ERROR_FILE, "gone.p: cannot read");
}

TEST(a_file_that_is_cut_short_is_refused) {
    for (int format = 0; format < 3; format++) {
        const char *text = plain_text(format);
        size_t whole = strlen(text) - (format == 0 ? strlen("\ndot.png\n") : 1);
        for (size_t size = 0; size < whole; size++) assert_fails(read_effect(text, size), BRIO_ERROR_FILE, "a.fx");
    }
}

static const char *repeated(const char *start, const char *part, int count) {
    char *to = edited + sprintf(edited, "%s", start);
    while (count-- > 0) to += sprintf(to, "%s\n", part);
    return edited;
}

TEST(what_is_past_a_limit_is_refused) {
    assert_refused("<!DOCTYPE plist [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><plist>&b;</plist>", BRIO_ERROR_LIMIT,
                   "a.fx:1: its DOCTYPE has declarations");
    assert_refused(repeated("<plist>", "<dict>", 40), BRIO_ERROR_LIMIT, "a.fx:32: its elements are nested deeper");
    assert_refused(repeated("<particleEmitterConfig>", "<a b=''/>", 5000), BRIO_ERROR_LIMIT, "more settings");
    assert_refused(repeated("", plain_text(0), 257), BRIO_ERROR_LIMIT, "more emitters than the limit of 256");
    assert_refused(repeated(plain_text(0), "a.png", 1024), BRIO_ERROR_LIMIT, "more images than the limit of 1024");
    assert_refused(libgdx_text("Life", CURVE(0, 0, 0, 0, false, "scalingCount: 1e9\n")), BRIO_ERROR_LIMIT, "to 4094");
    assert_refused(plist_text("maxParticles", "1e9"), BRIO_ERROR_LIMIT, "maxParticles is 1000000000");
    assert_refused(pex_text("speed", "1e300"), BRIO_ERROR_LIMIT, "speed.value is 1e300");
    assert_fails(read_effect("", BRIO_MAX_EFFECT_BYTES + 1), BRIO_ERROR_LIMIT, "limit of 32 MB");
}

enum { PLAIN = 0, ZLIB = 15, GZIP = 31 };

/* As base64, in lines. */
static const char *encoded(const uint8_t *bytes, size_t size, int wrapper) {
    static uint8_t packed[1 << 16];
    if (wrapper != PLAIN) {
        z_stream stream = {.next_in = bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
        assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, wrapper, 8, Z_RLE), Z_OK);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        bytes = packed, size = stream.total_out;
        deflateEnd(&stream);
    }
    char *to = edited;
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        *to++ = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
        if (bit % 240 == 0) *to++ = '\n';
    }
    *to = '\0';
    return edited;
}

static const uint8_t two_pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};

static const char *encoded_png(int wrapper) {
    uint8_t file[256];
    png_alloc_size_t size = sizeof file;
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_memory(&image, file, &size, 0, two_pixels, 0, NULL));
    return encoded(file, size, wrapper);
}

/* As Particle Designer writes it: big-endian, with the directory after the pixels. */
static const char *encoded_tiff(int wrapper) {
    const uint16_t tags[][2] = {{256, 2}, {257, 1}, {258, 8}, {259, 1}, {262, 2},
                                {273, 8}, {277, 4}, {279, 8}, {338, 2}};
    uint8_t file[18 + 12 * COUNT(tags) + 4] = {'M', 'M', 0, 42, 0, 0, 0, 16, [17] = COUNT(tags)};
    memcpy(file + 8, two_pixels, 8);
    for (size_t i = 0; i < COUNT(tags); i++) {
        const uint8_t entry[12] = {1, (uint8_t)tags[i][0], 0, 3, 0, 0, 0, 1, 0, (uint8_t)tags[i][1]};
        memcpy(file + 18 + 12 * i, entry, 12);
    }
    return encoded(file, sizeof file, wrapper);
}

static const char *with_image(bool pex, const char *base64) {
    static char value[1 << 16];
    (void)snprintf(value, sizeof value, pex ? "name='dot.png' data='%s'" : "<string>%s</string>", base64);
    return pex ? pex_text("texture", value) : plist_text("textureFileName", "dot.png", "textureImageData", value);
}

TEST(an_embedded_image_is_known_by_its_content) {
    const int wrappers[] = {PLAIN, ZLIB, GZIP};
    for (int i = 0; i < 12; i++) {
        bool pex = i % 2;
        play(with_image(pex, (i < 6 ? encoded_png : encoded_tiff)(wrappers[i % 3])));
        assert_string_equal(played.warnings, "");
        assert_memory_equal(brio_image_pixels(played.effect->emitters[0]->image), two_pixels, sizeof two_pixels);
        assert_near((double)only_particle(0.999).height, pex ? 5 : 10, 1e-6); /* a .plist's is square regardless */
    }
}

TEST(a_damaged_image_is_named_in_a_warning_and_the_effect_plays_on) {
    uint8_t *zeros = calloc(BRIO_MAX_EFFECT_BYTES + 1, 1);
    assert_non_null(zeros);
    play(with_image(true, encoded(zeros, BRIO_MAX_EFFECT_BYTES + 1, GZIP)));
    free(zeros);
    assert_contains(played.warnings, "inflates to more than the limit");
    const char *const damaged[] = {"H4sIAAAAAAAAAwFm", "not base64!", "AAAA", "="};
    for (size_t i = 0; i < 2 * COUNT(damaged); i++) {
        play(with_image(i % 2, damaged[i / 2]));
        assert_contains(played.warnings, "the embedded image \"dot.png\"");
        assert_null(played.effect->emitters[0]->image);
        assert_int_equal(look(0.999), 1);
    }
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    for (int format = 0; format < 3; format++) {
        const char *text = format ? with_image(format == 2, encoded_png(GZIP)) : libgdx_text("X Scale", FROM_TO(1, 2));
        brio_result result = BRIO_ERROR_MEMORY;
        for (long call = 1; result != BRIO_OK; call++) {
            counter counts = {.fail_at = call};
            brio_effect *effect;
            result = brio_effect_read(
                &BRIO_EFFECT_FILE_DESC(.allocator = counting_allocator(&counts), .bytes = text, .size = strlen(text)),
                &effect, NULL);
            assert_int_equal(result, counts.calls < call ? BRIO_OK : BRIO_ERROR_MEMORY);
            brio_effect_destroy(effect);
            assert_int_equal(counts.live, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_revision_of_libgdx_can_share_a_file),
        cmocka_unit_test(line_endings_marks_and_empty_lines_change_nothing),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_line),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(what_is_past_a_limit_is_refused),
        cmocka_unit_test(an_embedded_image_is_known_by_its_content),
        cmocka_unit_test(a_damaged_image_is_named_in_a_warning_and_the_effect_plays_on),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, stop_playing);
}
