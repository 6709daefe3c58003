/* Sprite sheets, rebuilt into frames from their JSON as another engine would; and --crop and --until-done. */
#include "app/clips.h"

#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>

#define render(...) assert_succeeds(run_brio("render", "a.lua", "-o", __VA_ARGS__))
#define OLD_DATA "{\"meta\": {\"brio\": {}}}"

typedef struct box {
    int x, y, w, h;
} box;

typedef struct sheet {
    picture image;
    animation clip;
    box *places; /* on the image */
    box crop;
    int premultiplied;
} sheet;

static box read_box(json_t *object) {
    box area = {0};
    assert_int_equal(
        json_unpack(object, "{s?i, s?i, s:i, s:i}", "x", &area.x, "y", &area.y, "w", &area.w, "h", &area.h), 0);
    return area;
}

static void read_frame(sheet *out, int index, json_t *frame) {
    box place = out->places[index] = read_box(json_object_get(frame, "frame"));
    box source = read_box(json_object_get(frame, "spriteSourceSize")),
        size = read_box(json_object_get(frame, "sourceSize"));
    int rotated, trimmed;
    assert_int_equal(json_unpack(frame, "{s:b, s:b, s:i}", "rotated", &rotated, "trimmed", &trimmed, "duration",
                                 &out->clip.delays[index]),
                     0);
    assert_true(!rotated && place.w == source.w && place.h == source.h && place.w > 0 && place.h > 0);
    assert_int_equal(trimmed, source.w != size.w || source.h != size.h);
    picture whole = out->clip.frames[index] = make_picture(size.w, size.h, 0);
    for (int y = 0; y < place.h; y++) {
        for (int x = 0; x < place.w; x++)
            set_pixel(whole, source.x + x, source.y + y, get_pixel(out->image, place.x + x, place.y + y));
    }
}

static sheet read_sheet(const char *stem) {
    json_error_t problem;
    json_t *root = json_load_file(scratch_format("%s.json", stem), JSON_REJECT_DUPLICATES, &problem), *frames, *size,
           *crop;
    if (!root) fail_msg("%s", problem.text);
    sheet out = {0};
    const char *image, *tag, *direction, *key;
    int from, to, version, index = 0;
    assert_int_equal(json_unpack(root, "{s:o, s:{s:s, s:o, s:[{s:s, s:i, s:i, s:s}], s:{s:i, s:b, s:o}}}", "frames",
                                 &frames, "meta", "image", &image, "size", &size, "frameTags", "name", &tag, "from",
                                 &from, "to", &to, "direction", &direction, "brio", "version", &version,
                                 "premultiplied", &out.premultiplied, "crop", &crop),
                     0);
    out.image = read_png(image);
    out.crop = read_box(crop);
    out.clip.count = (int)json_object_size(frames);
    assert_true(read_box(size).w == out.image.width && read_box(size).h == out.image.height);
    assert_true(from == 0 && to == out.clip.count - 1 && version == 2);
    assert_string_equal(tag, stem);
    assert_string_equal(direction, "forward");
    out.clip.frames = scratch_allocate(out.clip.count * sizeof *out.clip.frames);
    out.clip.delays = scratch_allocate(out.clip.count * sizeof *out.clip.delays);
    out.places = scratch_allocate(out.clip.count * sizeof *out.places);
    json_t *frame, *played = json_object_get(json_object_get(root, "animations"), stem);
    assert_int_equal(json_array_size(played), out.clip.count);
    json_object_foreach(frames, key, frame) {
        assert_string_equal(key, scratch_format("%s-%04d", stem, index));
        assert_string_equal(json_string_value(json_array_get(played, index)), key);
        read_frame(&out, index++, frame);
    }
    json_decref(root);
    return out;
}

/* No frame is nearer to another than the padding, and all that lies between them is empty. */
static void assert_apart(sheet baked, int padding) {
    for (int i = 0; i < baked.clip.count; i++) {
        box a = baked.places[i];
        for (const box *b = baked.places; b < baked.places + i; b++) {
            assert_true(a.x >= b->x + b->w + padding || b->x >= a.x + a.w + padding || a.y >= b->y + b->h + padding ||
                        b->y >= a.y + a.h + padding);
        }
        for (int at = 0; at < a.w * a.h; at++) set_pixel(baked.image, a.x + at % a.w, a.y + at / a.w, 0);
    }
    assert_same_picture(baked.image, make_picture(baked.image.width, baked.image.height, 0));
}

TEST(a_grid_has_the_very_frames_in_rows) {
    write_text("a.lua", SOFT_SCENE);
    assert_string_equal(render("a.png", "--sheet", "--columns", "4", "--padding", "2").err, "");
    sheet baked = read_sheet("a");
    assert_true(baked.image.width == 4 * 15 + 3 * 2 && baked.image.height == 3 * 9 + 2 * 2 && !baked.premultiplied);
    for (int i = 0; i < 10; i++) assert_true(baked.places[i].x == i % 4 * 17 && baked.places[i].y == i / 4 * 11);
    assert_same_frames(baked.clip, split_frames(render("-"), 15, 9));
    assert_apart(baked, 2);

    render("a.png", "--sheet", "--frames", "2:5", "--columns", "9");
    baked = read_sheet("a");
    assert_true(baked.image.width == 45 && baked.image.height == 9);
    assert_same_frames(baked.clip, split_frames(render("-", "--frames", "2:5"), 15, 9));
}

TEST(a_sheet_is_near_a_square_and_its_durations_add_up) {
    write_text("a.lua", "scene{ size = {8, 8}, fps = 30, duration = 1.2 }");
    render("a.png", "--sheet");
    sheet baked = read_sheet("a");
    assert_true(baked.image.width == 48 && baked.image.height == 48 && baked.clip.count == 36);
    for (int i = 0, sum = 0; i < 36; i++) {
        sum += baked.clip.delays[i];
        assert_near(sum, (i + 1) * 1000.0 / 30, 0.5);
    }
}

TEST(trimmed_frames_lose_nothing) {
    write_text("a.lua", SOFT_SCENE);
    const char *const forms[] = {"--fps=10", "--premultiplied"};
    for (int i = 0; i < 2; i++) {
        render("a.png", "--sheet", "--trim", forms[i]);
        sheet baked = read_sheet("a");
        assert_int_equal(baked.premultiplied, i);
        assert_same_frames(baked.clip, split_frames(render("-", forms[i]), 15, 9));
        assert_apart(baked, 1);
    }
    write_text("a.lua", CUTOUT_SCENE);
    render("a.png", "--sheet", "--trim", "--padding", "3");
    sheet baked = read_sheet("a");
    const int widths[] = {1, 2, 2, 15, 2, 1, 1, 1, 1, 1}, heights[] = {2, 2, 2, 9, 2, 2, 1, 1, 1, 1};
    for (int i = 0; i < 10; i++) assert_true(baked.places[i].w == widths[i] && baked.places[i].h == heights[i]);
    assert_apart(baked, 3);
}

TEST(fit_crops_to_all_that_the_whole_clip_draws) {
    write_text("a.lua", "scene{ size = {40, 30}, fps = 10, duration = 0.5, background = 'transparent' }\n"
                        "rect{ x = function(t) return 10 + 30 * t end, y = 12, width = 4, height = 2 }\n"
                        "rect{ x = 9, y = 20, width = 2, height = 2, color = '#402000', blend = 'add' }\n");
    assert_string_equal(render("a.png", "--sheet", "--crop").err, "");
    sheet baked = read_sheet("a");
    assert_true(baked.crop.x == 8 && baked.crop.y == 11 && baked.crop.w == 16 && baked.crop.h == 10);
    animation whole = split_frames(render("-"), 40, 30);
    for (int at = 0; at < 5 * 160; at++) {
        int frame = at / 160, x = at % 16, y = at / 16 % 10;
        assert_pixel(baked.clip.frames[frame], x, y, get_pixel(whole.frames[frame], 8 + x, 11 + y), 0);
    }
    render("a.png", "--sheet", "--crop", "--trim");
    assert_same_frames(read_sheet("a").clip, baked.clip);
    render("a.webp", "--crop");
    assert_same_frames(read_webp("a.webp"), baked.clip);
    assert_same_picture(split_frames(render("-", "--crop", "--frames", "1:2"), 16, 10).frames[0], baked.clip.frames[1]);
    render("still.png", "--crop", "--at", "0", "--matte", "white");
    assert_true(read_png("still.png").width == 4 && read_png("still.png").height == 10);
}

TEST(fit_says_when_it_cannot_help) {
    write_text("a.lua", "scene{ size = {8, 8}, duration = 0.1, background = params.back or 'transparent' }\n"
                        "rect{ x = tonumber(params.x), y = 4, width = 2, height = 2 }\n");
    assert_contains(render("-", "--crop", "--set", "x=4", "--set", "back=black").err, "transparent background");
    assert_contains(render("-", "--crop", "--set", "x=8").err, "reaches the frame's edge");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--sheet", "--crop", "--set", "x=99"), 1,
                 "every frame is empty");
    assert_string_equal(list_folder("."), "a.lua");
}

TEST(until_done_ends_with_the_last_particle) {
    const struct {
        const char *lua;
        int count;
    } cases[] = {
        {"emitter{ burst = 5, life = 0.45 }", 5},
        {"emitter{ burst = { {0, 5}, {1.5, 1} }, life = 0.25 }", 18},
        {"emitter{ burst = 1, life = 4.05 }", 41},
        {"emitter{ burst = 1, life = 0.25 } emitter{ rate = 99, visible = false }", 3},
        {"local e = emitter{ rate = 100, life = 0.25 } tween(e, { x = 1 }, { duration = 1, on_complete = function() "
         "e.rate = 0 end })",
         13},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text("a.lua", scratch_format("scene{ size = {4, 4}, fps = 10, duration = 2 }\n%s", cases[i].lua));
        render("a.png", "--sheet", "--until-done");
        assert_same_frames(read_sheet("a").clip,
                           split_frames(render("-", "--duration", scratch_format("%g", cases[i].count / 10.0)), 4, 4));
    }
    write_text("a.lua", "scene{ size = {4, 4} } emitter{ rate = 10 }");
    assert_exits(run_brio("render", "a.lua", "-o", "b.gif", "--until-done"), 1, "still alive at 63 s");
    write_text("a.lua", "scene{ size = {4, 4} }");
    assert_exits(run_brio("render", "a.lua", "-o", "b.gif", "--until-done"), 1, "no particle in 3 s");
}

static animation play_back(const char *keys, const char *form) {
    write_text("b.lua", scratch_format("scene{ size = {15, 9}, fps = 30, duration = 2, background = 'transparent' }\n"
                                       "sprite{ origin = {0, 0}, %s }",
                                       keys));
    return split_frames(run_brio("render", "b.lua", "-o", "-", form), 15, 9);
}

/* An image keeps 8 bits of colour times alpha, so a faint pixel's straight colour comes back less exactly. */
static void assert_looks_the_same(picture shown, picture source) {
    for (size_t at = 0; at < picture_size(source); at++) {
        assert_int_equal(shown.pixels[at | 3], source.pixels[at | 3]);
        assert_in_range(abs(shown.pixels[at] - source.pixels[at]) * source.pixels[at | 3], 0, 255);
    }
}

/* At 30 fps, whose frames are no whole number of milliseconds, and twice through. */
TEST(a_sprite_plays_a_sheet_as_the_scene_that_it_was_baked_from) {
    write_text("a.lua", SOFT_SCENE);
    const struct {
        const char *layout, *form, *keys;
    } cases[] = {
        {"--padding=0", NULL, "'a.json'"},
        {"--trim", NULL, "'a.json', animation = 'a'"},
        {"--padding=2", "--premultiplied", "'a.json'"},
        {"--trim", "--premultiplied", "'a.json'"},
        {"--columns=6", "--premultiplied", "premultiplied 'a.png', grid = {6, 5}, fps = 30"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        render("a.png", "--sheet", "--fps=30", cases[i].layout, cases[i].form);
        animation source = split_frames(render("-", "--fps=30", cases[i].form), 15, 9);
        animation played = play_back(cases[i].keys, cases[i].form);
        for (int frame = 0; frame < 60; frame++) {
            assert_looks_the_same(played.frames[frame], source.frames[frame % 30]);
            if (cases[i].form) assert_same_picture(played.frames[frame], source.frames[frame % 30]);
        }
    }
}

TEST(a_sheet_of_version_1_plays) {
    write_text("a.lua", SOFT_SCENE);
    render("a.png", "--sheet", "--columns=10");
    animation source = split_frames(render("-"), 15, 9);
    const char *frames = "";
    for (int i = 0; i < 10; i++) {
        frames =
            scratch_format("%s%s\"%d\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": 15, \"h\": 9}, \"duration\": 100}",
                           frames, i ? ", " : "", i, 15 * i);
    }
    write_text("a.json",
               scratch_format("{\"frames\": {%s}, \"meta\": {\"image\": \"a.png\", \"frameTags\": [{\"name\": "
                              "\"a\", \"from\": 0, \"to\": 9, \"direction\": \"forward\"}], \"brio\": "
                              "{\"version\": 1, \"fps\": 10.0, \"premultiplied\": false}}}",
                              frames));
    assert_looks_the_same(play_back("'a.json', frame = 4", NULL).frames[0], source.frames[3]);
    animation played = play_back("'a.json', animation = 'a'", NULL);
    for (int frame = 0; frame < 60; frame++) assert_looks_the_same(played.frames[frame], source.frames[frame / 3 % 10]);
}

TEST(a_sheets_frames_count_from_one) {
    write_text("a.lua", SOFT_SCENE);
    render("a.png", "--sheet");
    animation source = split_frames(render("-"), 15, 9);
    assert_looks_the_same(play_back("'a.json', frame = 1", NULL).frames[0], source.frames[0]);
    assert_looks_the_same(play_back("'a.json', frame = 4", NULL).frames[0], source.frames[3]);
    assert_looks_the_same(play_back("'a.json', frame = 10", NULL).frames[0], source.frames[9]);

    render("a.png", "--sheet", "--fps=20");
    json_t *root = json_load_file("a.json", 0, NULL);
    assert_int_equal(json_dump_file(root, "a.json", JSON_SORT_KEYS), 0);
    json_decref(root);
    assert_looks_the_same(play_back("'a.json', frame = 3", NULL).frames[0], source.frames[1]);
}

TEST(a_name_stays_text_in_the_json) {
    write_text("a.lua", CUTOUT_SCENE);
    render("-é \"x\": \\n 1.5.PNG", "--sheet");
    assert_int_equal(read_sheet("-é \"x\": \\n 1.5").clip.count, 10);
    assert_exits(run_brio("render", "a.lua", "-o", "caf\xe9.png", "--sheet"), 1, "not UTF-8");
}

TEST(both_files_are_replaced_or_neither) {
    write_text("a.lua", "scene{ size = {2, 2} }");
    write_text("out/a.png", "old picture");
    write_text("out/a.json", OLD_DATA);
    /* There is room for the picture, and not for its JSON. */
    launch how = {.arguments = ARGUMENTS("render", "a.lua", "-o", "out/a.png", "--sheet"), .file_size_limit = 2000};
    assert_exits(run_program(how), 1, "cannot write out/a.json: File too large");
    assert_string_equal(read_file("out/a.png").data, "old picture");
    assert_string_equal(read_file("out/a.json").data, OLD_DATA);
    assert_int_equal(mkdir("out/b.json", 0777), 0);
    assert_exits(run_brio("render", "a.lua", "-o", "out/b.png", "--sheet"), 1, "out/b.json: Is a directory");
    render("out/a.png", "--sheet");
    assert_string_equal(list_folder("out"), "a.json a.png b.json");
    assert_contains(read_file("out/a.json").data, "\"image\": \"a.png\"");
    assert_int_equal(read_png("out/a.png").width * read_png("out/a.png").height, 90 * 4);
}

TEST(a_sheet_too_large_to_load_is_refused) {
    write_text("a.lua", "scene{ size = {1920, 1080} }");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--sheet"), 1, "90 frames is too large");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--sheet", "--fps=3", "--columns=9"), 1, "--columns");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--sheet", "--duration=1e6"), 2, "10000 frames at most");
    assert_string_equal(list_folder("."), "a.lua");
}

TEST(the_example_bakes_without_a_warning) {
    const char *scene = PROJECT_DIR "/examples/blast.lua";
    outcome run = run_brio("render", scene, "-o", "blast.png", "--sheet", "--crop", "--until-done");
    assert_string_equal(assert_succeeds(run).err, "");
    assert_in_range(read_sheet("blast").clip.count, 20, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_grid_has_the_very_frames_in_rows),
        scratch_test(a_sheet_is_near_a_square_and_its_durations_add_up),
        scratch_test(trimmed_frames_lose_nothing),
        scratch_test(fit_crops_to_all_that_the_whole_clip_draws),
        scratch_test(fit_says_when_it_cannot_help),
        scratch_test(until_done_ends_with_the_last_particle),
        scratch_test(a_sprite_plays_a_sheet_as_the_scene_that_it_was_baked_from),
        scratch_test(a_sheet_of_version_1_plays),
        scratch_test(a_sheets_frames_count_from_one),
        scratch_test(a_name_stays_text_in_the_json),
        scratch_test(both_files_are_replaced_or_neither),
        scratch_test(a_sheet_too_large_to_load_is_refused),
        scratch_test(the_example_bakes_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
