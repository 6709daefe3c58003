/* Atlas files and grids, as a scene uses them. */
#include "app/scenes.h"

#include <glob.h>

#define CORPUS PROJECT_DIR "/../shared/corpus/atlas"

/* The art is 3x2 pixels that all differ, at (1, 2) in a frame of 6x5. */
static uint32_t art(int u, int v) {
    return (uint32_t)(40 + 80 * u) << 24 | (uint32_t)(50 + 150 * v) << 16 | 0xff;
}

/* Upright at x = 0, turned clockwise at 3, anticlockwise at 5, and upside down at 7; white all around. */
static void write_page(const char *path) {
    picture page = make_picture(10, 4, 0xffffffff);
    for (int i = 0; i < 6; i++) {
        int u = i % 3, v = i / 3;
        set_pixel(page, u, 1 + v, art(u, v));
        set_pixel(page, 4 - v, 1 + u, art(u, v));
        set_pixel(page, 5 + v, 3 - u, art(u, v));
        set_pixel(page, 9 - u, 2 - v, art(u, v));
    }
    write_png(path, page);
}

static void check_art(const char *keys) {
    picture expected = make_picture(6, 5, 0x000000ff);
    for (int i = 0; i < 6; i++) set_pixel(expected, 1 + i % 3, 2 + i / 3, art(i % 3, i / 3));
    assert_same_picture(scene_picture(scratch_format("scene{size={6,5}} sprite{%s}", keys), "0"), expected);
}

#define TRIMMED "\"spriteSourceSize\":{\"x\":1,\"y\":2,\"w\":3,\"h\":2},\n\"sourceSize\":{\"w\":6,\"h\":5}"
#define UPRIGHT "\"frame\":{\"x\":0,\"y\":1,\"w\":3,\"h\":2}," TRIMMED
#define TURNED "\"frame\":{\"x\":3,\"y\":1,\"w\":3,\"h\":2},\"rotated\":true," TRIMMED

static const char *const atlases[][2] = {
    {"legacy.atlas", "\nother.png\nformat: RGBA8888\nx\n  xy: 0, 0\n  size: 1, 1\n\npage.png\nsize: 10,4\nit\n"
                     "  rotate: true\n  xy: 5, 1\n  size: 3, 2\n  orig: 6, 5\n  offset: 1, 1\n  index: -1\n"},
    {"current.atlas", "page.png\nsize:10,4\nit\nindex:0\nbounds:0,1,3,2\noffsets:1,1,6,5"},
    {"half.pack", "page.png\n\nit\n\tbounds: 7,1,3,2\n\n\toffsets: 1,1,6,5\n\trotate: 180\n\n\n"},
    {"three.atlas", "page.png\nit\nbounds:3,1,3,2\noffsets:1,1,6,5\nrotate:270\n"},
    {"hash.json", "{\"frames\":{\"it.png\":{" TURNED "}},\n\"meta\":{\"image\":\"C:\\\\art\\\\Page.PNG\"}}"},
    {"page.json", "\n{\"frames\":[{\"filename\":\"it\"," UPRIGHT "}]}"},
    {"phaser.json", "{\"textures\":[{\"image\":\"page.png\",\"frames\":[{\"filename\":\"it\"," TURNED "}]}]}"},
    {"set.json", "{\"frames\":{\"x\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}},\"meta\":{\"image\":\"other.png\","
                 "\"related_multi_packs\":[\"hash.json\",\"set.json\"]}}"},
    {"slice.json",
     "{\"frames\":[{\"frame\":{\"x\":0,\"y\":1,\"w\":3,\"h\":2},\"spriteSourceSize\":{\"x\":11,\"y\":22}}],"
     "\"meta\":{\"image\":\"page.png\",\"slices\":[{\"name\":\"it\",\"keys\":[{\"frame\":0,"
     "\"bounds\":{\"x\":10,\"y\":20,\"w\":6,\"h\":5}}]}]}}"},
};

TEST(every_layout_gives_the_frame_as_it_was_before_packing_however_the_file_was_saved) {
    write_page("é a/page.png");
    write_png("é a/other.png", make_picture(1, 1, 0xffffffff));
    for (size_t i = 0; i < COUNT(atlases); i++) {
        write_text(scratch_format("é a/%s", atlases[i][0]), atlases[i][1]);
        check_art(scratch_format("'é a/%s', frame='it', x=3, y=2.5", atlases[i][0]));

        char *saved = scratch_allocate(2 * strlen(atlases[i][1]) + 4), *end = stpcpy(saved, "\xef\xbb\xbf");
        for (const char *at = atlases[i][1]; *at; *end++ = *at++) {
            if (*at == '\n') *end++ = '\r';
        }
        char *name = scratch_format("é a/%s", atlases[i][0]);
        for (char *letter = strchr(name, '.') + 1; *letter; letter++) *letter += 'A' - 'a';
        write_text(name, saved);
        check_art(scratch_format("'%s', frame='it', x=3, y=2.5", name));
    }
}

TEST(a_pivot_is_the_origin_unless_the_scene_gives_one) {
    write_page("p.png");
    write_text("p.json", "{\"frames\":[{" TURNED ",\"pivot\":{\"x\":0.5,\"y\":1}}]}");
    check_art("'p.json', x=3, y=5");
    check_art("'p.json', x=3, y=2.5, origin={0.5, 0.5}");
}

TEST(a_rotated_frame_wobbles_crops_and_pans_as_a_plain_image_does) {
    write_page("p.png");
    write_text("p.json", "{\"frames\":[{\"filename\":\"it\"," TURNED "}]}");
    write_png("plain.png",
              scene_picture("scene{size={6,5}, background='transparent'} sprite{'p.json',x=3,y=2.5}", "0"));
    const char *const uses[] = {"sprite{f, x=6, y=5.5, wobble={amplitude=2, wavelength=2}}",
                                "sprite{f, x=6, y=5, region={2,1,4,2}}", "pan{f}"};
    for (size_t i = 0; i < COUNT(uses); i++) {
        assert_same_picture(scene_picture(scratch_format("scene{size={12,12}} f='p.json' %s", uses[i]), "0"),
                            scene_picture(scratch_format("scene{size={12,12}} f='plain.png' %s", uses[i]), "0"));
    }
}

TEST(premultiplied_pages_are_not_multiplied_again) {
    write_png("p.png", make_picture(1, 1, 0x80402080));
    write_text("a.atlas", "p.png\npma: true\nit\nbounds:0,0,1,1");
    write_text("a.json", "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}],"
                         "\"meta\":{\"image\":\"p.png\",\"brio\":{\"premultiplied\":true}}}");
    picture shown =
        scene_picture("scene{size={4,1}} for i, f in ipairs{'p.png', premultiplied 'p.png', 'a.atlas', 'a.json'}"
                      " do sprite{f, x=i-0.5, y=0.5} end",
                      "0");
    for (int x = 0; x < 4; x++) assert_pixel(shown, x, 0, x == 0 ? 0x402010ff : 0x804020ff, 0);
}

TEST(a_grid_counts_row_by_row_and_skips_its_spacing_and_margin) {
    picture sheet = make_picture(7, 5, 0xffffffff);
    for (int i = 0; i < 6; i++) set_pixel(sheet, 1 + 2 * (i % 3), 1 + 2 * (i / 3), art(i % 3, i / 3));
    write_png("g.png", sheet);
    picture shown = scene_picture("scene{size={6,1}} for i = 1, 6 do\n"
                                  "sprite{'g.png', grid={3, 2, spacing=1, margin=1}, frame=i, x=i-0.5, y=0.5} end",
                                  "0");
    for (int i = 0; i < 6; i++) assert_pixel(shown, i, 0, art(i % 3, i / 3), 0);
}

/* The frames are called z, y, x, w, in that order, so that sorting them would show. They take 0.1, 0.2, 0.1, 0.3 s. */
static void write_hero(void) {
    write_page("hero.png");
    write_text("hero.json", "{\"frames\":{\"z\":{" UPRIGHT ",\"duration\":100},\"y\":{" UPRIGHT ",\"duration\":200},"
                            "\"x\":{" UPRIGHT ",\"duration\":100},\"w\":{" UPRIGHT ",\"duration\":300}},"
                            "\"meta\":{\"frameTags\":[{\"name\":\"idle\",\"from\":0,\"to\":1},"
                            "{\"name\":\"run\",\"from\":1,\"to\":3,\"direction\":\"reverse\"},"
                            "{\"name\":\"hit\",\"from\":0,\"to\":2,\"direction\":\"pingpong\",\"repeat\":\"2\"}]}}");
}

/* The first letter of the one sprite's frame, at each tenth of a second from `start`. */
static void check_frames(const char *lua, double start, const char *expected) {
    const char *times = scratch_format("%g", start), *key = "\"frame\": \"";
    for (size_t i = 1; expected[i]; i++) times = scratch_format("%s,%g", times, start + (double)i / 10);
    write_text("a.lua", lua);
    char *shown = scratch_allocate(64), *end = shown;
    const char *at = assert_succeeds(run_brio("inspect", "a.lua", "--at", times)).out;
    while ((at = strstr(at, key))) *end++ = *(at += strlen(key));
    assert_string_equal(shown, expected);
}

TEST(tags_durations_and_the_sprites_own_keys_time_the_frames) {
    write_hero();
    const char *const cases[][2] = {{"", "zyyxwwwz"},
                                    {"animation='run'", "wwwxyyw"},
                                    {"animation='hit'", "zyyxyyzzzz"},
                                    {"animation='hit', loops=forever", "zyyxyyzyyx"},
                                    {"animation='idle', loops=1", "zyyyyy"},
                                    {"animation='run', fps=10", "wxywxy"},
                                    {"animation='run', frame=2", "xxx"},
                                    {"speed=0.5, start_time=0.2", "zzzzyyyyx"},
                                    {"loops=1, fps=1, passes=keys{{0,0},{0.4,1}}", "zyxwww"},
                                    {"frame=function(t) return 4 - t * 10 // 1 end", "wxy"},
                                    {"animation=keys{{0,'idle'},{0.2,'run'},{0.7,'run'}, loops=2}", "zywwwxyzywwwxyww"},
                                    {"animation=keys{{0,'idle'},{0.4,'run'}, speed=2, delay=0.2}", "zyyzwwwxy"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_frames(scratch_format("sprite{'hero.json', %s}", cases[i][0]), 0, cases[i][1]);
    }
    check_frames("sprite{'hero.png', grid=5, fps=10, animation='2-4'}", 0, "234234");
    check_frames("sprite{'hero.png', grid=5}", 0, "123452"); /* twelve a second */
    check_frames("scene{loop=0.4} sprite{'hero.json'}", 0, "zyyxzyyx");
}

TEST(frames_without_durations_are_grouped_and_ordered_by_their_numbers) {
    write_page("p.png");
    write_text("p.atlas", "p.png\nw\nindex:10\nbounds:0,0,1,1\nw\nbounds:0,0,1,1\nw\nindex:9\nbounds:0,0,1,1\n");
    write_text("p.json", "{\"frames\":{\"w_10.png\":{" UPRIGHT "},\"w_9.png\":{" UPRIGHT "}}}");
    write_text("q.json", "{\"frames\":{\"a\":{" UPRIGHT "},\"b\":{" UPRIGHT "}},\"meta\":{\"image\":\"p.png\"},"
                         "\"animations\":{\"w\":[\"b\",\"b\",\"a\"]}}");
    assert_prints("for _, f in ipairs{'p.atlas', 'p.json', 'q.json'} do for i = 0, 2 do\n"
                  "print(sprite{f, animation='w', start_time=-i/12}.frame) end end",
                  "w_9\nw_10\nw\nw_9.png\nw_10.png\nw_9.png\nb\nb\na\n");
    check_frames("sprite{'q.json'}", 0, "aaa");
}

TEST(a_frame_is_found_by_a_digit_or_without_its_extension) {
    write_page("p.png");
    write_text("p.json", "{\"frames\":{\"0\":{" UPRIGHT "},\"1\":{" UPRIGHT "}}}");
    assert_prints("print(sprite{'p.json'}.frame, sprite{'p.json', frame='0'}.frame)", "0\t0\n"); /* a font's digits */
    write_text("p.json", "{\"frames\":{\"run.1.png\":{" UPRIGHT "},\"run.png\":{" UPRIGHT "}}}");
    check_art("'p.json', frame='run', x=3, y=2.5");
}

TEST(a_script_starts_an_animation_by_changing_it_and_not_by_repeating_it) {
    write_hero();
    const char *every_tick = "sprite{'hero.json', animation='idle', scripts={{update=function(e)\n"
                             "e.animation = 'idle' if now() > 0.39 then e.animation = 'run' end end}}}";
    check_frames(every_tick, 0, "zyyzwwwxyyw");
    check_frames(every_tick, 60.4, "wwwxyyw"); /* long after the world has forgotten that time */
    check_frames("e = sprite{'hero.json', animation='run'} after(0.4, function() e.start_time = now() end)", 0.3,
                 "xwwwx");
    check_frames("e = sprite{'hero.json', animation='run'} after(0.4, function() e.start_time = now() end)", 0.395,
                 "xwwwx");
    check_frames("after(0.2, function() sprite{'hero.json'} end)", 0.2, "zyyx");
    check_frames("e = sprite{'hero.json', animation='run'}\n"
                 "after(0.2, function() e{'hero.png', grid=5, fps=10, animation='3-5'} end)",
                 0.295, "345");
    assert_string_equal(printed_until("e = sprite{'hero.json', animation='run'}\n"
                                      "after(0.2, function() e{'hero.png', grid=5, animation='3-5'} end)",
                                      "0.195"),
                        "");
}

TEST(faults_name_the_file_the_line_and_the_nearest_name) {
    write_hero();
    write_text("syntax.json", "{\n\"frames\": [,]}");
    write_text("other.json", "{\"name\": 1}");
    write_text("twice.json", "{\"frames\":{\"a\":{},\"a\":{}}}");
    write_text("bare.json", "{\"frames\":{\"a\":{}},\"meta\":{\"image\":\"hero.png\"}}");
    write_text("tag.json", "{\"frames\":[{" UPRIGHT "}],\"meta\":{\"image\":\"hero.png\","
                           "\"frameTags\":[{\"name\":\"t\",\"from\":0,\"to\":1}]}}");
    write_text("later.json", "{\"frames\":[{" UPRIGHT "}],\"meta\":{\"brio\":{\"version\":3}}}");
    write_text("number.atlas", "hero.png\r\nit\r\nbounds: 0,0,one,1\r\n");
    write_text("outside.atlas", "hero.png\nit\nbounds: 8,0,3,1\n");
    write_text("lost.atlas", "\nlost.png\nit\nbounds: 0,0,1,1\n");
    write_bytes("wide.json", "\xff\xfe{\0", 4);
    const char *const cases[][2] = {
        {"\nsprite{'hero.json', animation='rnu'}", "a.lua:2: sprite: unknown animation \"rnu\"; did you mean \"run\"?"},
        {"sprite{'hero.json', animation=keys{{0,'run'},{1,'idel'}}}", "did you mean \"idle\"?"},
        {"sprite{'hero.json', frame='ww'}", "unknown frame \"ww\"; the file has names such as"},
        {"sprite{'hero.json', animation='0-3'}", "the frames go from 1 to 4"},
        {"sprite{'hero.json', grid=2}", "frames of its own"},
        {"sprite{'hero.png', frame=1}", "frame needs an atlas"},
        {"sprite{'hero.png', grid=3}", "10 pixels do not make 3 equal columns"},
        {"sprite{'hero.png', grid=5, frame=0}", "from 1 to 5"},
        {"sprite{'syntax.json'}", "syntax.json:2: bad JSON"},
        {"sprite{'other.json'}", "other.json: it has no \"frames\""},
        {"sprite{'twice.json'}", "duplicate"},
        {"sprite{'bare.json'}", "frame \"a\": \"frame\" must be an object"},
        {"sprite{'tag.json'}", "tag \"t\": \"to\" must be the position of a frame, from 0 to 0"},
        {"sprite{'later.json'}", "later.json: a later Brio baked this sheet"},
        {"sprite{'number.atlas'}", "number.atlas:3: bounds is \"0,0,one,1\""},
        {"sprite{'outside.atlas'}", "lie outside its 10x4 image"},
        {"sprite{'lost.atlas'}", "lost.atlas:2: lost.png: cannot read it"},
        {"sprite{'wide.json'}", "UTF-16"},
        {"sprite{'a.lua'}", "nor a libGDX, TexturePacker or Aseprite atlas"}};
    check_refusals(cases, COUNT(cases));
}

TEST(every_atlas_of_the_corpus_loads_and_the_trimmed_robots_match_the_untrimmed_one) {
    glob_t files;
    if (glob(CORPUS "/*/*.{json,atlas,pack}", GLOB_BRACE, NULL, &files) != 0) {
        print_message("The corpus is not at " CORPUS ".\n");
        skip();
    }
    const char *all = "";
    for (size_t i = 0; i < files.gl_pathc; i++) all = scratch_format("%s sprite '%s'", all, files.gl_pathv[i]);
    globfree(&files);
    assert_prints(all, "");
    const char *const names[] = {"MultiplePage", "MultipleTrimmedPage", "SingleTrimmedPage"};
    picture walks[3];
    for (size_t i = 0; i < 3; i++) {
        walks[i] = scene_picture(scratch_format("scene{size={1536,256}} for i = 1, 8 do sprite{'" CORPUS
                                                "/flame/%sAtlasMap.atlas',"
                                                "animation='robot_walk', frame=i, x=i*192-96, y=128} end",
                                                names[i]),
                                 "0");
        assert_same_picture(walks[i], walks[0]);
    }
}

TEST(a_sprites_playback_reads_back_as_it_was_set) {
    write_hero();
    assert_prints("local e = sprite{ 'hero.png', grid = 5, fps = 10, start_time = -1, loops = forever }\n"
                  "print(e.start_time, e.loops == forever, e.passes, e.pass_duration, text{ 'forever' }.text)",
                  "-1\ttrue\t2\t0.5\tforever\n");
    const char *const cases[][2] = {{"sprite{ 'hero.json', start = 1 }", "did you mean \"start_time\""},
                                    {"print(sprite{ 'hero.json' }.start)", "did you mean \"start_time\""}};
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_layout_gives_the_frame_as_it_was_before_packing_however_the_file_was_saved),
        scratch_test(a_pivot_is_the_origin_unless_the_scene_gives_one),
        scratch_test(a_rotated_frame_wobbles_crops_and_pans_as_a_plain_image_does),
        scratch_test(premultiplied_pages_are_not_multiplied_again),
        scratch_test(a_grid_counts_row_by_row_and_skips_its_spacing_and_margin),
        scratch_test(tags_durations_and_the_sprites_own_keys_time_the_frames),
        scratch_test(frames_without_durations_are_grouped_and_ordered_by_their_numbers),
        scratch_test(a_frame_is_found_by_a_digit_or_without_its_extension),
        scratch_test(a_script_starts_an_animation_by_changing_it_and_not_by_repeating_it),
        scratch_test(faults_name_the_file_the_line_and_the_nearest_name),
        scratch_test(every_atlas_of_the_corpus_loads_and_the_trimmed_robots_match_the_untrimmed_one),
        scratch_test(a_sprites_playback_reads_back_as_it_was_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
