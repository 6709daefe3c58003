/* Exact frame rates, and options that are given in vain. */
#include "app/clips.h"

#include <jansson.h>
#include <stdlib.h>

#define SMALL "scene{ size = {16, 16}, fps = 10, duration = 0.3 } "
#define CLEAR "scene{ background = 'transparent' } "
#define render(...) assert_succeeds(run_brio("render", "a.lua", "-o", __VA_ARGS__))

static double number_in(const char *text, const char *path) {
    json_t *root = json_loads(text, 0, NULL), *value = root;
    char *keys = scratch_format("%s", path);
    for (const char *key; (key = strsep(&keys, "."));) value = json_object_get(value, key);
    double number = json_number_value(value);
    json_decref(root);
    return number;
}

TEST(a_fraction_is_the_exact_rate_of_every_file) {
    const char *const scenes[] = {SMALL, SMALL "scene{ fps = 30000/1001 }"};
    const char *const options[] = {"--fps=30000/1001", "--seed=1"};
    const char *const videos[] = {"a.mp4", "a.webm", "a.mov", "a.apng"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        write_text("a.lua", scenes[i]);
        for (size_t k = 0; k < COUNT(videos); k++) {
            render(videos[k], options[i]);
            assert_string_equal(probe_video(videos[k], "stream=r_frame_rate"), "30000/1001\n");
        }
        render("a.png", "--sheet", options[i]);
        assert_true(number_in(read_file("a.json").data, "meta.brio.fps") == 30000.0 / 1001);
        assert_true(number_in(run_brio("check", "a.lua", "--json", options[i]).out, "fps") == 30000.0 / 1001);
        assert_contains(run_brio("check", "a.lua", options[i]).out, "9 frames of 16x16 at 30000/1001 fps");
    }
    assert_contains(run_brio("check", "a.lua", "--fps=29.97").out, "at 29.97 fps");
    const char *const wrong[] = {"30/0", "30/", "/2", "1/2/3", "-30/-1", "3000/2", "1e999/1e999"};
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_exits(run_brio("check", "a.lua", "--fps", wrong[i]), 2, "fraction");
}

TEST(frames_of_a_fractional_rate_have_the_nearest_time) {
    write_text("a.lua", "scene{ size = {1, 1}, duration = 10 } rect{ x = function(t) "
                        "  assert(t == math.floor(t * 30000 / 1001 + 0.5) * 1001 / 30000) return 0 end }");
    assert_int_equal(render("-", "--fps=30000/1001").out_size, 300 * 4);
}

TEST(a_gif_that_would_keep_nothing_is_refused) {
    write_text("a.lua", SMALL CLEAR "rect{ x = 8, y = 8, width = 4, height = 4, opacity = 0.4 }");
    assert_exits(run_brio("render", "a.lua", "-o", "a.gif"), 1, "the GIF would be empty");
    assert_string_equal(list_folder("."), "a.lua");
    assert_string_equal(render("a.gif", "--matte=black").err, "");
    assert_pixel(read_gif("a.gif").frames[0], 8, 8, 0x666666ff, 1);
}

TEST(a_param_that_nothing_reads_is_warned_of) {
    const char *const near = "brio: warning: --set nmae: the scene does not read params.nmae; did you mean name?\n";
    const char *const plain = "brio: warning: --set nmae: the scene does not read params.nmae\n";
    const char *const cases[][2] = {
        {"local who = params.name or 'Ann'", near},
        {"after(9, function() print(params['name']) end)", near},
        {"local p = params local who = p.name", near},
        {"setmetatable(params, { __index = { name = 'Ann' } }) local who = params.name", near},
        {"require 'card'", near},
        {"local nmae = params.title -- params.nmae\n--[==[ ]] params.nmae ]==] local s = 'params.nmae'", plain},
        {"for _, key in ipairs{ 'title' } do local _ = params[key] end", plain},
        {"local run = { params = {} } local _ = run.params.nmae", plain},
        {"", plain},
        {"local s = '--' if false then print(params.nmae) end", ""},
        {"after(9, function() print(params . nmae, params.name) end)", ""},
        {"local function get(key) return params[key] end get 'nmae'", ""},
        {"local _ = params['nm' .. 'ae']", ""},
        {"for key, value in pairs(params) do assert(key == 'nm' .. 'ae' and value == 'Bob') end", ""},
    };
    write_text("card.lua", "return params.name");
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text("a.lua", cases[i][0]);
        assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--at=0", "--set=nmae=Bob")).err, cases[i][1]);
    }
    write_text("a.lua", "print('Hello ' .. params.name)");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--set=nmae=Bob"), 1, near);
}

TEST(an_option_that_changes_nothing_is_warned_of) {
    const struct {
        const char *const *arguments, *words;
    } cases[] = {
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--fps=60"), "--fps has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--fps=60"), "for a clip, add --sheet"},
        {ARGUMENTS("render", "a.lua", "-o", "-", "--at=1", "--duration=2"), "--duration has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--matte=red"), "--matte has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--premultiplied"), "--premultiplied has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.gif", "--dither"), "--dither has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--sheet", "--trim"), "--trim removes nothing"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--sheet", "--frames=0:1", "--padding=2"), "--padding has no"},
        {ARGUMENTS("render", "a.lua", "-o", "b.png", "-o", "a.png"), "--output b.png has no effect"},
        {ARGUMENTS("render", "a.lua", "-o", "a.png", "--set=n=1", "--set=n=2"), "--set n=1 has no effect"},
        {ARGUMENTS("inspect", "a.lua", "--at=0", "--particles"), "--particles has no effect"},
        {ARGUMENTS("--version", "render"), "unexpected argument \"render\""},
    };
    write_text("a.lua", SMALL "local n = params.n");
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_exits(run_program((launch){.arguments = cases[i].arguments}), 0, cases[i].words);
    write_text("a.lua", SMALL CLEAR "circle{ x = 8, y = 8, radius = 4 }");
    const char *const useful[] = {"--matte=red", "--premultiplied", "--trim", "--fps=20"};
    for (size_t i = 0; i < COUNT(useful); i++) assert_string_equal(render("a.png", "--sheet", useful[i]).err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_fraction_is_the_exact_rate_of_every_file),
        scratch_test(frames_of_a_fractional_rate_have_the_nearest_time),
        scratch_test(a_gif_that_would_keep_nothing_is_refused),
        scratch_test(a_param_that_nothing_reads_is_warned_of),
        scratch_test(an_option_that_changes_nothing_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
