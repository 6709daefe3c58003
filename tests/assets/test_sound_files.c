/* The files are written by ffmpeg, which shares no container code with the decoder. */
#include "support/tones.h"

#include <brio/sound_file.h>

#include <stdio.h>
#include <unistd.h>

#define TONE "-f lavfi -i 'aevalsrc=0.5*sin(2*PI*1000*t):s=%d:d=%d' "

static char folder[] = "/tmp/brio-sounds-XXXXXX";

static void run_ffmpeg(const char *words, int rate, int seconds) {
    char input[128], command[512];
    snprintf(input, sizeof input, TONE, rate, seconds);
    snprintf(command, sizeof command, "ffmpeg -nostdin -v error -y %s %s", input, words);
    assert_int_equal(system(command), 0);
}

static brio_sound *read_sound(const char *path) {
    brio_sound *sound;
    assert_ok(brio_sound_read_from(NULL, &BRIO_SOUND_FILE_DESC(.path = path), &sound, &last_error));
    return sound;
}

static void assert_refused(const char *path, const char *cause) {
    brio_sound *sound;
    assert_fails(brio_sound_read_from(NULL, &BRIO_SOUND_FILE_DESC(.path = path), &sound, &last_error), BRIO_ERROR_FILE,
                 cause);
}

TEST(every_encoding_loops_with_the_period_of_its_tone) {
    run_ffmpeg("a.wav a.flac a.ogg -b:a 128k a.opus -b:a 128k a.mp3 -c:a pcm_f64le 64.wav -c:a pcm_s24le 24.wav -f wav "
               "- >piped.wav",
               44100, 1);
    run_ffmpeg("-rf64 always rf64.wav -f flac - | cat >piped.flac", 44100, 1);
    const struct {
        const char *path;
        double noise;
    } files[] = {{"a.wav", -80},      {"a.flac", -80}, {"64.wav", -80}, {"24.wav", -80}, {"piped.wav", -80},
                 {"piped.flac", -80}, {"a.ogg", -20},  {"a.opus", -15}, {"a.mp3", -20},  {"rf64.wav", -80}};
    for (size_t i = 0; i < COUNT(files); i++) {
        brio_sound *sound = read_sound(files[i].path);
        float *samples = mix_cue(BRIO_CUE_DESC(.sound = sound, .loops = BRIO_FOREVER), 5 * RATE - 2000, 4000);
        double noise = distance_from_sine(samples, -2000, 4000, 1000, 0.5);
        if (brio_sound_seconds(sound, 1) != 1 || noise > files[i].noise)
            fail_msg("%s: %g s, %.1f dB", files[i].path, brio_sound_seconds(sound, 1), noise);
        free(samples);
        brio_sound_destroy(sound);
    }
}

TEST(files_that_are_padded_or_state_no_length_are_played) {
    run_ffmpeg("-c:a adpcm_ms ms.wav -c:a adpcm_ima_wav ima.wav -write_xing 0 -q:a 4 vbr.mp3 -f mp3 - | cat >piped.mp3",
               44100, 1);
    const char *const paths[] = {"ms.wav", "ima.wav", "vbr.mp3", "piped.mp3"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        brio_sound *sound = read_sound(paths[i]);
        double loudness;
        assert_ok(brio_sound_loudness(sound, 0.9, 900, 1100, &loudness, &last_error));
        assert_near(loudness, sqrt(0.125), 0.03);
        assert_near(brio_sound_seconds(sound, 1), 1.03, 0.03);
        brio_sound_destroy(sound);
    }
}

/* ffmpeg counts the padding in the length that it states, where other encoders state the true one. */
static void state_length(const char *path, uint32_t frames) {
    char header[256];
    FILE *file = fopen(path, "r+b");
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    size_t at = 0;
    while (memcmp(header + at, "fact", 4) != 0) assert_true(++at + 4 <= sizeof header);
    fseek(file, (long)at + 8, SEEK_SET);
    assert_true(fwrite(&frames, sizeof frames, 1, file) == 1 && fclose(file) == 0);
}

TEST(adpcm_ends_where_it_says_unless_that_is_before_its_last_block) {
    run_ffmpeg("-c:a adpcm_ms ms.wav -c:a adpcm_ima_wav ima.wav", 44100, 1);
    for (int i = 0; i < 4; i++) {
        const char *path = i % 2 ? "ms.wav" : "ima.wav";
        state_length(path, i < 2 ? 44100 : 22050);
        brio_sound *sound = read_sound(path);
        assert_true(i < 2 ? brio_sound_seconds(sound, 1) == 1 : brio_sound_seconds(sound, 1) > 1);
        brio_sound_destroy(sound);
    }
}

TEST(a_stream_gives_the_same_bits_wherever_it_comes_from) {
    run_ffmpeg(
        "-ac 2 b.wav -ac 2 b.flac -ac 2 b.ogg -ac 2 -compression_level 0 b.opus -ac 2 -compression_level 9 b.mp3", RATE,
        23);
    run_ffmpeg("-ac 2 -f flac - | cat >piped.flac", RATE, 23);
    const char *const paths[] = {"b.wav", "b.flac", "piped.flac", "b.ogg", "b.opus", "b.mp3"};
    enum { FIRST = 5 * 65536 - 1000, FRAMES = 2000 };
    for (size_t i = 0; i < COUNT(paths); i++) {
        brio_sound *sought = read_sound(paths[i]), *played = read_sound(paths[i]);
        for (int frame = 0; frame < FIRST; frame += 60000) free(mix_cue(BRIO_CUE_DESC(.sound = played), frame, 1));
        float *wanted = mix_cue(BRIO_CUE_DESC(.sound = played), FIRST, FRAMES);
        free(mix_cue(BRIO_CUE_DESC(.sound = sought), FIRST + 20000, 1));
        float *samples = mix_cue(BRIO_CUE_DESC(.sound = sought), FIRST, FRAMES);
        double noise = distance_from_sine(samples, FIRST, FRAMES, 1000, sqrt(0.125));
        if (memcmp((const void *)samples, (const void *)wanted, sizeof(float[2 * FRAMES])) != 0 || noise > -25)
            fail_msg("%s: %.1f dB", paths[i], noise);
        free(samples);
        free(wanted);
        brio_sound_destroy(sought);
        brio_sound_destroy(played);
    }
}

static size_t largest_block;

static void *note_size(void *user, void *block, size_t size) {
    *(size_t *)user += size;
    largest_block = size > largest_block ? size : largest_block;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

TEST(an_hour_takes_no_more_memory_than_a_minute) {
    size_t totals[2] = {0};
    for (int i = 0; i < 2; i++) {
        uint32_t size = 4 * RATE * (i ? 3600 : 60);
        const uint32_t header[] = {0x46464952, 36 + size, 0x45564157, 0x20746d66, 16,  0x00020001,
                                   RATE,       4 * RATE,  0x00100004, 0x61746164, size};
        FILE *file = fopen("long.wav", "wb");
        assert_true(fwrite(header, sizeof header, 1, file) == 1 && fclose(file) == 0);
        assert_int_equal(truncate("long.wav", (off_t)sizeof header + size), 0);
        brio_sound *sound;
        brio_sound_file_desc desc = BRIO_SOUND_FILE_DESC(.path = "long.wav", .allocator = {note_size, &totals[i]});
        assert_ok(brio_sound_read_from(NULL, &desc, &sound, &last_error));
        free(mix_cue(BRIO_CUE_DESC(.sound = sound, .from = i ? 3000 : 0), 0, 12 * RATE));
        brio_sound_destroy(sound);
    }
    assert_true(totals[1] <= totals[0] + largest_block && totals[1] < 8 << 20);
}

TEST(the_centre_of_surround_sound_is_on_both_sides) {
    run_ffmpeg(
        "-af 'pan=5.1|FC=c0' c.wav -af 'pan=5.1|FC=c0' c.flac -af 'pan=5.1|FC=c0' c.ogg -af 'pan=5.1|BR=c0' r.ogg",
        RATE, 1);
    const char *const paths[] = {"c.wav", "c.flac", "c.ogg", "r.ogg"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        brio_sound *sound = read_sound(paths[i]);
        float *samples = mix_cue(BRIO_CUE_DESC(.sound = sound), 9600, 2000);
        assert_true(distance_from_sine(samples, 0, 2000, 1000, i < 3 ? sqrt(0.125) : 0) < -25);
        assert_true(distance_from_sine(samples + 1, 0, 2000, 1000, sqrt(0.125)) < -25);
        free(samples);
        brio_sound_destroy(sound);
    }
}

TEST(loop_points_are_read_from_comments) {
    run_ffmpeg("-metadata LOOPSTART=12000 -metadata LOOPLENGTH=24000 l.ogg -metadata loop_start=0:00.25 -metadata "
               "LOOPEND=36000 l.flac",
               RATE, 1);
    for (int i = 0; i < 2; i++) {
        brio_sound *sound = read_sound(i ? "l.flac" : "l.ogg");
        assert_true(brio_sound_format_of(sound).loop_start == 12000 && brio_sound_format_of(sound).loop_end == 36000);
        brio_sound_destroy(sound);
    }
}

TEST(loop_points_are_read_from_a_waves_sampler_chunk) {
    /* Six frames, and a loop from the second to the fourth, which the chunk includes. */
    const uint32_t wave[] = {0x46464952, 116,        0x45564157, 0x20746d66, 16, 0x00010001, RATE,       2 * RATE,
                             0x00100002, 0x61746164, 12,         1,          2,  3,          0x6c706d73, 60,
                             0,          0,          0,          60,         0,  0,          0,          1,
                             0,          0,          0,          1,          3,  0,          0};
    FILE *file = fopen("s.wav", "wb");
    assert_true(fwrite(wave, sizeof wave, 1, file) == 1 && fclose(file) == 0);
    brio_sound *sound = read_sound("s.wav");
    assert_true(brio_sound_format_of(sound).loop_start == 1 && brio_sound_format_of(sound).loop_end == 4);
    brio_sound_destroy(sound);
}

TEST(a_cut_or_damaged_file_is_refused) {
    run_ffmpeg("d.wav d.flac d.ogg d.opus d.mp3 e.flac e.ogg -rf64 always d64.wav", RATE, 2);
    const char *const paths[] = {"d.wav", "d.flac", "d.ogg", "d.opus", "d.mp3", "e.flac", "e.ogg", "d64.wav"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        FILE *file = fopen(paths[i], "r+b");
        fseek(file, 0, SEEK_END);
        long place = ftell(file) * 3 / 4;
        fseek(file, place, SEEK_SET);
        fputs("some other bytes", file);
        fclose(file);
        if (paths[i][0] == 'd') assert_int_equal(truncate(paths[i], place), 0);
        assert_refused(paths[i], paths[i][0] == 'd' ? "cut short" : "damaged");
    }
}

TEST(samples_of_three_bytes_in_four_are_read) {
    const char *path = PROJECT_DIR "/../shared/corpus/odd/pcmwaveformat-24bit-4byte-48kHz-stereo.wav";
    if (access(path, R_OK) != 0) skip();
    brio_sound *sound = read_sound(path);
    const float wanted[] = {-96, 23052, 8388607, -8360672}; /* the low three bytes of each */
    float *samples = mix_cue(BRIO_CUE_DESC(.sound = sound), 0, 2);
    for (size_t i = 0; i < COUNT(wanted); i++) assert_true(samples[i] * 0x1p23F == wanted[i]);
    free(samples);
    brio_sound_destroy(sound);
}

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_folder(void **state) {
    (void)state;
    char command[64];
    snprintf(command, sizeof command, "rm -r %s", folder);
    return system(command);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_loops_with_the_period_of_its_tone),
        cmocka_unit_test(files_that_are_padded_or_state_no_length_are_played),
        cmocka_unit_test(adpcm_ends_where_it_says_unless_that_is_before_its_last_block),
        cmocka_unit_test(a_stream_gives_the_same_bits_wherever_it_comes_from),
        cmocka_unit_test(an_hour_takes_no_more_memory_than_a_minute),
        cmocka_unit_test(the_centre_of_surround_sound_is_on_both_sides),
        cmocka_unit_test(loop_points_are_read_from_comments),
        cmocka_unit_test(loop_points_are_read_from_a_waves_sampler_chunk),
        cmocka_unit_test(a_cut_or_damaged_file_is_refused),
        cmocka_unit_test(samples_of_three_bytes_in_four_are_read),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
