/* instance{}: a scene inside a scene. */
#include "app/scenes.h"

#include <sys/stat.h>

/* It has all that depends on time in another way: keys, a function, a script, a timer and particles. */
static const char busy[] =
    "scene{ size = { 64, 48 }, background = 'navy' } camera.shake = 2\n"
    "rect{ x = keys{ {0, 4}, {1, 60} }, y = 8, width = 6, height = 6, color = 'gold' }\n"
    "circle{ x = function(t) return 32 + 20 * math.sin(5 * t) end, y = 20, radius = 4, trail = 2 }\n"
    "rect{ x = math.random(20), y = 36, width = 4, height = 4, scripts = { { update = function(e, dt) e.x = e.x + 30 * "
    "dt end } } }\n"
    "text{ 'Hi', pin = 'bottom_right', origin = { 1, 1 }, size = 14 }\n"
    "after(0.25, function() emitter{ x = 32, y = 24, burst = 30, speed = 40, size = 3 } end)";

static const char hit[] = "scene{ size = { 40, 40 } }\n"
                          "emitter{ name = 'sparks', x = 20, y = 20, burst = 20, speed = 30, life = 0.5 }\n"
                          "circle{ x = 20, y = 20, radius = keys{ {0, 9}, {0.3, 0} } }\n"
                          "tween(rect{ x = 20, y = 20, width = 4, height = 4 }, { opacity = 0 }, { duration = 0.4 })";

static const char *inspected(const char *lua, const char *times) {
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", times)).out;
}

static int count_of(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++) count++;
    return count;
}

TEST(it_shows_what_its_scene_shows_by_itself_from_its_birth_on) {
    write_text("busy.lua", busy);
    picture alone = scene_picture(scratch_format("scene.seed = 7 %s", busy), "0.5");
    const char *stage = "scene{ size = { 64, 48 }, background = 'navy' }\n"
                        "local function make() instance{ 'busy.lua', x = 32, y = 24, seed = 7 } end ";
    assert_same_picture(scene_picture(scratch_format("%s make()", stage), "0.5"), alone);
    assert_same_picture(scene_picture(scratch_format("%s after(2, make)", stage), "2.5"), alone);
}

TEST(it_is_posed_faded_wobbled_trailed_and_blurred_as_a_group_of_the_same_nodes) {
    const char *moving =
        "rect{ parent = g, x = keys{ {0, %d}, {1, %d} }, y = %d, width = 9, height = 5, color = 'red' }";
    write_text("part.lua", scratch_format("scene{ size = { 16, 16 } } local g %s", scratch_format(moving, 0, 16, 8)));
    const char *keys = "x = keys{ {0, 9}, {1, 50} }, y = 24, rotation = 30, scale = 2, opacity = 0.5, trail = 3";
    const char *stage = "scene{ size = { 64, 48 }, shutter = 180 }";
    assert_same_picture(
        scene_picture(scratch_format("%s instance{ 'part.lua', %s }", stage, keys), "0.5"),
        scene_picture(scratch_format("%s local g = group{ %s } %s", stage, keys, scratch_format(moving, -8, 8, 0)),
                      "0.5"));
    picture wavy = scene_picture("scene{ size = { 16, 32 } } instance{ 'part.lua', x = 8, y = 16, color = 'gray',\n"
                                 "wobble = { amplitude = 8, wavelength = 0, period = 0, phase = 0.25 } }",
                                 "0.5");
    assert_pixel(wavy, 8, 16, 0x000000ff, 0);
    assert_int_equal((get_pixel(wavy, 8, 8) | get_pixel(wavy, 8, 24)), 0x800000ff);
}

TEST(the_picture_is_the_same_at_any_frame_rate) {
    write_text("busy.lua", busy);
    const char *lua =
        "scene{ size = { 64, 48 }, shutter = 180, shutter_samples = 3, duration = 2.1, fps = 10 }\n"
        "every(0.3101, function() instance{ 'busy.lua', x = math.random(64), y = 24, trail = { 3, 0.1 } } end)";
    picture sought = scene_picture(lua, "2");
    outcome played = assert_succeeds(run_brio("render", "a.lua", "-o", "-"));
    assert_memory_equal(played.out + 20 * picture_size(sought), sought.pixels, picture_size(sought));
    const char *forwards = inspected(lua, "0.7"), *back = inspected(lua, "2,0.7");
    assert_string_equal(strchr(back, '\n') + 1, forwards);
}

TEST(each_is_different_and_all_repeat) {
    write_text("dice.lua", "scene.seed = 1 print(math.random(1e9))");
    const char *first = said_until("instance 'dice.lua' instance 'dice.lua'", "0");
    assert_true(strtol(first, NULL, 10) != strtol(strchr(first, ';') + 1, NULL, 10));
    assert_says("instance 'dice.lua' instance 'dice.lua'", "0", first);
}

TEST(it_gets_a_copy_of_its_params_and_nothing_else) {
    write_text("nosy.lua",
               "print(params.n, params.on, params.list[2], params.tint.r, rawget(_G, 'secret'), #scene.children)\n"
               "params.list[2] = 0 camera.x = 9 secret = 1");
    assert_says("secret = 5 local p = { n = 2, on = true, list = { 1, 'b' }, tint = rgb(1, 0, 0) }\n"
                "instance{ 'nosy.lua', params = p, scripts = { { init = function(e) say(e.width) end } } }\n"
                "say(p.list[2], camera.x, secret)",
                "0", "2 true b 1.0 nil 0; 0 640; 0 b 0 5");
}

TEST(it_finds_its_files_in_its_own_folder_and_may_nest) {
    assert_int_equal(mkdir("fx", 0777), 0);
    write_png("dot.png", make_picture(4, 4, 0xff0000ff));
    write_png("fx/dot.png", make_picture(4, 4, 0x00ff00ff));
    write_text("fx/dot.lua", "scene{ size = { 4, 4 } } sprite{ 'dot.png', x = 2, y = 2 }");
    write_text("fx/main.lua", "scene{ size = { 4, 4 } } instance{ 'dot.lua', x = 2, y = 2 }");
    picture shown = scene_picture("scene{ size = { 12, 4 } } sprite{ 'dot.png', x = 2, y = 2 }\n"
                                  "instance{ 'fx', x = 6, y = 2 } sprite{ 'dot.png', x = 10, y = 2 }",
                                  "0");
    assert_pixel(shown, 2, 2, 0xff0000ff, 0);
    assert_pixel(shown, 6, 2, 0x00ff00ff, 0);
    assert_pixel(shown, 10, 2, 0xff0000ff, 0);
}

TEST(it_repeats_with_its_own_loop_or_else_the_outer_one) {
    const char *slide = "rect{ name = 'r', x = keys{ {0, 320}, {4, 360} }, y = 180 }";
    write_text("once.lua", slide);
    write_text("round.lua", scratch_format("scene.loop = 1 %s", slide));
    assert_track("after(0.5, function() instance 'round.lua' end)", "r.x", {7.75, 2.5});
    assert_track("instance 'once.lua' scene.loop = 2", "r.x", {5.5, 15});
    assert_track("instance{ 'once.lua', x = 100, rotation = 90, scale = 2 }", "r.y", {1, 20});
    assert_says("instance 'once.lua' after(0, function() say(scene.duration) end)", "0", "0 4");
}

TEST(it_runs_on_its_nodes_clock) {
    write_text(
        "run.lua",
        "rect{ name = 'r', x = 320, y = 180, scripts = { { update = function(e, dt) e.x = e.x + 10 * dt end } } }");
    assert_track("after(1, function() instance{ 'run.lua', time_scale = 4 } end)", "r.x", {2.001, 40.04}, {1.5, 20});
    assert_track("local g = group() instance{ 'run.lua', parent = g }\n"
                 "after(1, function() g.time_scale = 0 end) after(9, function() g.time_scale = 0.5 end)",
                 "r.x", {5, 10}, {11, 20});
}

TEST(an_effect_file_plays_about_its_origin_at_its_own_size) {
    write_text("fire.p", read_file(PROJECT_DIR "/examples/campfire/campfire.p").data);
    write_text("a.lua", "instance{ 'fire.p', x = 30, y = 40 }");
    assert_non_null(
        strstr(assert_succeeds(run_brio("inspect", "a.lua", "--at", "1")).out, "\"effect\", \"x\": 30, \"y\": 40"));
}

TEST(one_that_has_ended_is_gone_and_one_that_shows_stays) {
    write_text("hit.lua", hit);
    write_text("fade.lua", "scene.duration = 1 rect{ opacity = function(t) return 1 - t end }");
    write_text("late.lua", "after(20, function() rect{ name = 'late' } end)");
    write_text("still.lua", "scene.duration = 1 rect{ name = 'still' }");
    const char *lua =
        "after(1, function() for _, f in ipairs{ 'hit', 'fade', 'late', 'still' } do instance(f .. '.lua') end end)";
    assert_int_equal(count_of(inspected(lua, "1.4"), "\"count\": 20"), 1);
    const char *later = inspected(lua, "30");
    assert_int_equal(count_of(later, "\"instance\""), 2);
    assert_true(strstr(later, "\"late\"") && strstr(later, "\"still\""));
}

TEST(memory_follows_those_that_show_and_counts_towards_the_limit) {
    write_text("hit.lua", hit);
    write_text("a.lua", "every(0.05, function() instance 'hit.lua' end)");
    assert_succeeds(run_brio("inspect", "a.lua", "--at", "40", "--script-memory", "8"));
    write_text("hit.lua", "rect{}");
    assert_exits(run_brio("inspect", "a.lua", "--at", "40", "--script-memory", "8"), 1, "more than 8 MB");
    write_text("hit.lua", "after(0.1, function() while true do end end)");
    assert_exits(run_brio("inspect", "a.lua", "--at", "1", "--script-time", "0.1"), 1, "hit.lua:1: the scene ran for");
}

TEST(a_warning_comes_once_for_all_instances) {
    write_text("odd.lua", "tween(rect{}, { x = 1 }, { stagger = 1 })");
    write_text("a.lua", "for _ = 1, 3 do instance 'odd.lua' end");
    assert_int_equal(count_of(assert_succeeds(run_brio("inspect", "a.lua", "--at", "0")).err, "stagger"), 1);
}

TEST(mistakes_name_both_files) {
    write_text("load.lua", "\nrect{ x = 'far' }");
    write_text("tick.lua", "\nafter(0.1, function() error('late') end)");
    write_text("draw.lua", "\nrect{ x = function() error('drawn') end }");
    write_text("back.lua", "instance 'a.lua'");
    write_text("fine.lua", "");
    static const char *const cases[][2] = {
        {"\n\ninstance 'load.lua'", "load.lua:2: rect: x"},
        {"\n\ninstance 'load.lua'", "instanced at a.lua:3"},
        {"\n\ninstance 'tick.lua'", "tick.lua:2: late\n  instanced at a.lua:3"},
        {"\n\ninstance 'draw.lua'", "draw.lua:2: drawn\n  instanced at a.lua:3"},
        {"instance 'back.lua'", "back.lua:1: instance: a.lua would be inside itself"},
        {"instance 'fime.lua'", "did you mean \"fine.lua\"?"},
        {"instance{ x = 1 }", "a.lua:1: instance: it needs a scene"},
        {"instance{ 'fine.lua', params = { f = print } }", "params holds a function"},
        {"local t = {} t.t = t instance{ 'fine.lua', params = t }", "holds itself"},
        {"instance('fine.lua').file = 'load.lua'", "file cannot be changed"},
    };
    check_refusals(cases, COUNT(cases));
}

TEST(no_pcall_hides_one_that_runs_away) {
    write_text("spin.lua", "\nwhile true do end");
    write_text("a.lua", "pcall(instance, 'spin.lua') print 'went on'");
    assert_exits(run_brio("inspect", "a.lua", "--at", "0", "--script-time", "0.1"), 1, "endless loop");
    write_text("a.lua", "instance 'spin.lua'");
    assert_exits(run_brio("inspect", "a.lua", "--at", "0", "--script-time", "0.1"), 1, "spin.lua:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_what_its_scene_shows_by_itself_from_its_birth_on),
        scratch_test(it_is_posed_faded_wobbled_trailed_and_blurred_as_a_group_of_the_same_nodes),
        scratch_test(the_picture_is_the_same_at_any_frame_rate),
        scratch_test(each_is_different_and_all_repeat),
        scratch_test(it_gets_a_copy_of_its_params_and_nothing_else),
        scratch_test(it_finds_its_files_in_its_own_folder_and_may_nest),
        scratch_test(it_repeats_with_its_own_loop_or_else_the_outer_one),
        scratch_test(it_runs_on_its_nodes_clock),
        scratch_test(an_effect_file_plays_about_its_origin_at_its_own_size),
        scratch_test(one_that_has_ended_is_gone_and_one_that_shows_stays),
        scratch_test(memory_follows_those_that_show_and_counts_towards_the_limit),
        scratch_test(a_warning_comes_once_for_all_instances),
        scratch_test(mistakes_name_both_files),
        scratch_test(no_pcall_hides_one_that_runs_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
