/* The sound of what `render` writes, as ffmpeg decodes it. */
#include "app/scenes.h"
#include "scene/waves.h"

#include <sys/stat.h>

static outcome run_ffmpeg(const char *const *arguments) {
    return assert_succeeds(run_program((launch){.program = "ffmpeg", .arguments = arguments}));
}

/* Interleaved stereo. */
static outcome decode_sound(const char *path) {
    return run_ffmpeg(ARGUMENTS("-v", "error", "-i", path, "-f", "s16le", "-"));
}

static int16_t left_at(outcome sound, size_t frame) {
    assert_true(4 * frame < sound.out_size);
    return ((const int16_t *)sound.out)[2 * frame];
}

static size_t first_loud_frame(outcome sound) {
    size_t frame = 0;
    while (abs(left_at(sound, frame)) < 8000) frame++;
    return frame;
}

/* The time stamp that a filter prints for the first frame that gets through to it. */
static double first_stamp(const char *path, const char *option, const char *filters) {
    const char *log = run_ffmpeg(ARGUMENTS("-copyts", "-i", path, option, filters, "-f", "null", "-")).err;
    assert_contains(log, "pts_time:");
    return strtod(strstr(log, "pts_time:") + strlen("pts_time:"), NULL);
}

TEST(every_video_has_its_sound_in_step_with_the_picture) {
    write_wave("beep.wav", 16000, 2400);
    write_text("a.lua",
               "scene{ size = {16, 16}, duration = 0.7, background = 'black', fps = 30000/1001 }\n"
               "local at = 15 * 1001 / 30000 sound.play('beep.wav', { at = at })\n"
               "rect{ width = 99, height = 99, color = 'white', visible = function(t) return t > at - 1e-6 end }");
    const char *const paths[] = {"a.mp4", "a.webm", "a.mov"};
    for (size_t i = 0; i < 2 * COUNT(paths); i++) {
        const char *path = paths[i / 2];
        int first = i % 2 ? 7 : 0;
        assert_succeeds(run_brio("render", "a.lua", "-o", path, "--frames", scratch_format("%d:21", first)));
        double heard = (double)first_loud_frame(decode_sound(path)) / WAVE_RATE;
        assert_near(heard, (15 - first) * 1001 / 30000.0, 0.0002);
        double seen = first_stamp(path, "-vf", "select=gt(scene\\,0.5),showinfo");
        assert_near(first_stamp(path, "-af", "ashowinfo") + heard, seen, 0.001);
    }
    assert_string_equal(list_folder("."), "a.lua a.mov a.mp4 a.webm beep.wav");
}

static const char *streams_of(const char *path) {
    const char *const *arguments = ARGUMENTS(
        "-v", "error", "-show_entries", "stream=codec_name,color_space:stream_tags=alpha_mode", "-of", "csv=p=0", path);
    return assert_succeeds(run_program((launch){.program = "ffprobe", .arguments = arguments})).out;
}

TEST(a_track_leaves_the_pictures_as_they_are_and_mute_leaves_it_out) {
    write_wave("a.wav", 8000, 1000);
    write_text(
        "a.lua",
        "scene{ size = {16, 16}, duration = 0.1, background = 'transparent' } circle{ radius = 9 } sound.play 'a.wav'");
    const char *const cases[][2] = {{"mp4", "aac"}, {"webm", "opus"}, {"mov", "pcm_s16le"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *loud = scratch_format("loud.%s", cases[i][0]), *mute = scratch_format("mute.%s", cases[i][0]);
        assert_succeeds(run_brio("render", "a.lua", "-o", loud));
        assert_succeeds(run_brio("render", "a.lua", "-o", mute, "--mute"));
        assert_string_equal(streams_of(loud), scratch_format("%s%s\n", streams_of(mute), cases[i][1]));
    }
    outcome pixels =
        run_ffmpeg(ARGUMENTS("-c:v", "libvpx-vp9", "-i", "loud.webm", "-f", "rawvideo", "-pix_fmt", "rgba", "-"));
    assert_true((uint8_t)pixels.out[3] > 240 && (uint8_t)pixels.out[4 * 16 * 16 - 1] < 16);
}

TEST(a_video_with_sound_keeps_the_permissions_of_the_file_that_it_replaces) {
    write_wave("a.wav", 8000, 1000);
    write_text("a.lua", "scene{ size = {16, 16}, duration = 0.1 } sound.play 'a.wav'");
    write_text("private.mov", "old");
    assert_int_equal(chmod("private.mov", 0600), 0);
    assert_succeeds(run_brio("render", "a.lua", "-o", "private.mov"));
    struct stat status;
    assert_int_equal(stat("private.mov", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(the_parts_of_a_split_render_join_exactly) {
    write_wave("a.wav", 30000, WAVE_RATE / 2);
    write_text("a.lua", "scene{ loop = 1.001, fps = 30000/1001 }\n"
                        "every(0.11, function() sound.play('a.wav', { pitch = 0.7 + math.random() }) end)");
    assert_succeeds(run_brio("render", "a.lua", "-o", "whole.wav"));
    assert_succeeds(run_brio("render", "a.lua", "-o", "first.wav", "--frames", "0:13"));
    assert_succeeds(run_brio("render", "a.lua", "-o", "second.wav", "--frames", "13:30"));
    outcome whole = decode_sound("whole.wav"), first = decode_sound("first.wav"), second = decode_sound("second.wav");
    assert_true(whole.out_size == 4 * 48048 && first.out_size + second.out_size == whole.out_size);
    assert_memory_equal(whole.out, first.out, first.out_size);
    assert_memory_equal(whole.out + first.out_size, second.out, second.out_size);
    assert_true(left_at(whole, 0) > 20000); /* a tail */
}

TEST(a_replay_renders_with_the_sound_of_its_game) {
    write_wave("a.wav", 16000, 1000);
    write_text("a.lua",
               "group{ scripts = {{ update = function() if input.pressed 'a' then sound.play 'a.wav' end end }} }");
    write_text("a.replay", "brio replay 1\ntick_rate 120\n60 down a\n120 end\n");
    assert_succeeds(run_brio("render", "a.lua", "--replay", "a.replay", "-o", "out.wav"));
    assert_int_equal(first_loud_frame(decode_sound("out.wav")), WAVE_RATE / 2);
}

TEST(damage_deep_in_a_stream_names_the_line_and_leaves_the_old_output) {
    run_ffmpeg(ARGUMENTS("-f", "lavfi", "-i", "sine=d=50", "long.flac"));
    bytes file = read_file("long.flac");
    memset(file.data + file.size / 10, 0x55, 300);
    write_bytes("long.flac", file.data, file.size);
    write_text("a.lua", "scene{ size = {16, 16}, duration = 8, fps = 1 }\nsound.music 'long.flac'");
    for (int i = 0; i < 2; i++) {
        const char *path = i ? "out.mov" : "out.wav";
        write_text(path, "old");
        assert_exits(run_brio("render", "a.lua", "-o", path), 1, "a.lua:2: cannot read long.flac: it is damaged");
        assert_string_equal(read_file(path).data, "old");
    }
    assert_string_equal(list_folder("."), "a.lua long.flac out.mov out.wav");
}

TEST(a_sound_that_the_scene_plays_is_not_written_over) {
    write_wave("a.wav", 8000, 1000);
    write_text("a.lua", "after(1, function() sound.play 'a.wav' end)");
    assert_exits(run_brio("render", "a.lua", "-o", "a.wav"), 1, "a.wav");
    assert_int_equal(read_file("a.wav").size, 2044);
    assert_exits(run_brio("render", "a.lua", "-o", "b.wav", "--mute"), 2, "the sound alone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_video_has_its_sound_in_step_with_the_picture),
        scratch_test(a_track_leaves_the_pictures_as_they_are_and_mute_leaves_it_out),
        scratch_test(a_video_with_sound_keeps_the_permissions_of_the_file_that_it_replaces),
        scratch_test(the_parts_of_a_split_render_join_exactly),
        scratch_test(a_replay_renders_with_the_sound_of_its_game),
        scratch_test(damage_deep_in_a_stream_names_the_line_and_leaves_the_old_output),
        scratch_test(a_sound_that_the_scene_plays_is_not_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
