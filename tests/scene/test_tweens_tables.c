/* Tweens of plain tables, relative values, and lists of children. */
#include "scene/tracks.h"

#define SHOWN "local t = { v = 0 } a.x = function() return t.v end "

TEST(a_function_reads_a_table_at_its_exact_time_in_any_order) {
    assert_track(SHOWN "tween(t, { v = 100 })", "a.x", {0.703, 70.3}, {0.101, 10.1}, {5, 100}, {0, 0});
    assert_track(SHOWN "after(1.001, function() tween(t, { v = 100 }) end)", "a.x", {1.504, 50.3}, {0.5, 0}, {9, 100});
}

TEST(callbacks_and_scripts_read_it_at_theirs) {
    assert_says("local t = { v = 0 } tween(t, { v = 1000 }, { on_complete = function(it) say(it == t, t.v) end })\n"
                "after(0.251, function() say(('%.6f'):format(t.v)) end)\n"
                "a:add_script{ init = function() wait(0.5) say(t.v) end }",
                "2", "0.251 251.000000; 0.5 500; 1 true 1000");
}

TEST(it_repeats_with_the_loop) {
    assert_track("scene{ loop = 2 }" SHOWN "tween(t, { v = 100 })", "a.x", {1.5, 100}, {2.25, 25}, {40.5, 50});
}

TEST(nested_tables_arrays_colours_and_inherited_fields_move) {
    assert_says("local t = setmetatable({ at = { 1, 2 }, tint = 'black' }, { __index = { hp = 10 } })\n"
                "tween(t, { at = { 3, 6 }, tint = 'white', hp = 0 })\n"
                "after(0.5, function() say(t.at[1], t.at[2], t.tint.r, t.hp) end)",
                "1", "0.5 2 4 0.5 5");
}

TEST(a_list_of_tables_staggers_and_shows_its_from) {
    assert_says("local list = { { v = 5 }, { v = 5 } }\n"
                "timeline{ { list, { v = 8 }, from = { v = 0 }, stagger = 0.5 }, { list[1], { v = '+=2' } } }\n"
                "local function show() say(list[1].v, list[2].v) end show() after(0.75, show) after(2, show)",
                "3", "0 0 0; 0.75 6 2; 2 9 8");
}

TEST(the_later_tween_or_an_assignment_takes_the_field) {
    assert_track(SHOWN "tween(t, { v = 100 }) tween(t, { v = 0 }, { delay = 0.5 })", "a.x", {1, 25}, {3, 0});
    const char *assigned = SHOWN "tween(t, { v = 100 }, { on_complete = says 'done' })\n"
                                 "after(0.5, function() t.v = 7 end)";
    assert_track(assigned, "a.x", {0.25, 25}, {0.75, 7}, {3, 7});
    assert_says(assigned, "3", "");
    assert_track(SHOWN "tween(t, { v = 100 }) t.v = 3", "a.x", {0.5, 3});
}

TEST(steering_shows_in_the_table_at_once) {
    assert_says("local t = { v = 0 } tween(t, { v = 8 }, { paused = true }):seek(0.25) say(t.v)", "0", "0 2");
}

TEST(fields_that_are_dropped_keep_their_last_values) {
    assert_says("local all = {} every(0.01, function() all[#all + 1] = { v = 0 }\n"
                "  tween(all[#all], { v = 1 }, { duration = 0.05 }) if #all % 50 == 0 then collectgarbage() end end)\n"
                "after(9, function() local sum = 0 for i = 1, 800 do sum = sum + all[i].v end say(sum) end)",
                "9", "9 800");
}

TEST(a_relative_value_counts_from_where_the_tween_begins) {
    assert_track("a.x = 10 timeline{ { a, { x = '+=100' } }, { a, { x = '-=30' } } }", "a.x", {1.5, 95}, {0.5, 60});
    assert_track("a.x = keys{ {0, 0}, {4, 40} } tween(a, { x = '+=8' }, { delay = 2 })", "a.x", {2.5, 24}, {9, 28});
    assert_track("tween(a, { opacity = '-=0.5' })", "a.opacity", {1, 0.5});
    assert_says(
        "a.wobble = 2 tween(a, { wobble = { amplitude = '+=4' } }) after(0.5, function() say(a.wobble.amplitude) end)",
        "1", "0.5 4");
}

TEST(a_from_that_waits_does_not_move_the_base) {
    const char *slide = "tween({ a, b }, { y = '+=0' }, { from = { y = '+=40' }, stagger = 1 })";
    char lua[200];
    (void)snprintf(lua, sizeof lua, "b.y = 100 %s", slide);
    assert_track(lua, "b.y", {0.5, 140}, {1.5, 120}, {3, 100});
    (void)snprintf(lua, sizeof lua, "b.y = 100 after(1, function() %s end)", slide);
    assert_track(lua, "b.y", {0.5, 100}, {1.5, 140}, {2.5, 120}, {4, 100});
    assert_track("a.x = 10 after(1, function() tween(a, { x = '+=5' }, { from = { x = 0 }, delay = 6 }) end)", "a.x",
                 {5, 0}, {9, 15});
}

TEST(children_are_listed_in_the_order_in_which_they_joined) {
    assert_says("c.parent = a b.parent = a say(#scene.children, a.children[1].name, a.children[2].name, #b.children)\n"
                "c:destroy() say(#a.children)",
                "0", "0 1 c b 0; 0 1");
}

TEST(each_tween_of_a_field_runs_on_the_clock_that_started_it) {
    assert_track(SHOWN "b:after(0.1, function() tween(t, { v = 10 }, { duration = 0.1 }) end)\n"
                       "after(1, function() b.time_scale = 0 tween(t, { v = 20 }) end)",
                 "a.x", {0.15, 5}, {1.5, 15}, {3, 20}, {0.15, 5});
    assert_track(SHOWN "tween(t, { v = 10 }, { duration = 0.1 }) b.time_scale = 0.5\n"
                       "b:after(1, function() tween(t, { v = 20 }) end)",
                 "a.x", {0.05, 5}, {3, 15}, {5, 20});
}

TEST(a_field_that_has_long_been_still_has_its_past_and_can_move_again) {
    const char *start = SHOWN "local move after(1, function() move = tween(t, { v = 100 }) end)\n"
                              "for i = 3, 5 do after(i, function() end) end ";
    assert_track(scratch_format("%s b.x = function(now) return a.x end", start), "b.x", {6, 100}, {1.5, 50}, {6, 100});
    assert_track(scratch_format("%s after(6, function() move:restart() end)", start), "a.x", {6.25, 25}, {8, 100});
    assert_track(scratch_format("%s after(6, function() t.v = 8 tween(t, { v = 0 }) end)", start), "a.x", {6.5, 4});
    assert_track(SHOWN "local move = tween(t, { v = 100 }, { paused = true }) every(0.5, function() end)\n"
                       "after(3, function() move:resume() end)",
                 "a.x", {2, 0}, {3.5, 50});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_function_reads_a_table_at_its_exact_time_in_any_order),
        scratch_test(callbacks_and_scripts_read_it_at_theirs),
        scratch_test(it_repeats_with_the_loop),
        scratch_test(nested_tables_arrays_colours_and_inherited_fields_move),
        scratch_test(a_list_of_tables_staggers_and_shows_its_from),
        scratch_test(the_later_tween_or_an_assignment_takes_the_field),
        scratch_test(steering_shows_in_the_table_at_once),
        scratch_test(fields_that_are_dropped_keep_their_last_values),
        scratch_test(a_relative_value_counts_from_where_the_tween_begins),
        scratch_test(a_from_that_waits_does_not_move_the_base),
        scratch_test(children_are_listed_in_the_order_in_which_they_joined),
        scratch_test(each_tween_of_a_field_runs_on_the_clock_that_started_it),
        scratch_test(a_field_that_has_long_been_still_has_its_past_and_can_move_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
