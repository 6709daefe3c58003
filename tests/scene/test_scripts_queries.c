/* Timers, names, tags and overlaps. */
#include "scene/tracks.h"

TEST(timers_fire_at_their_exact_times_and_do_not_drift) {
    assert_says("after(0.123, says 'after') every(0.301, says 'every') after(0, says 'soon')", "1",
                "0 soon; 0.123 after; 0.301 every; 0.602 every; 0.903 every");
    assert_says("every(0.013, function(_, n) if n == 10000 then say(math.abs(now() - 130) < 1e-9) end end)", "131",
                "130 true");
    assert_says("local n = 0 every(0.001, function() n = n + 1 end) after(1.0005, function() say(n) end)", "2",
                "1.0005 1000");
}

TEST(a_timer_ends_when_it_is_cancelled_or_its_entity_is_destroyed) {
    assert_says(
        "after(1, says 'never'):cancel() every(1, function(timer, n) say(n) if n == 2 then timer:cancel() end end)",
        "5", "1 1; 2 2");
    assert_says("a:every(1, function(e) say(e == a) end) a:after(2.5, a.destroy) a:after(2.6, says 'never')\n"
                "collectgarbage()",
                "5", "1 true; 2 true");
}

TEST(find_gives_the_oldest_living_node_of_a_name) {
    assert_says("local twin = group{ name = 'a' } say(find 'a' == a, find 'z') a:destroy() say(find 'a' == twin)", "0",
                "0 true nil; 0 true");
}

TEST(tagged_lists_in_order_of_creation) {
    assert_says(
        "local function list(tag) local s = '.' for _, e in ipairs(tagged(tag)) do s = s .. e.name end return s end\n"
        "c:tag 'x' b:tag 'x' a:tag 'x' a:tag 'x' say(list 'x', list 'y')\n"
        "a:destroy() group{ name = 'd', tags = { 'y', 'x' } } b:untag 'x' b:untag 'z' say(list 'x', list 'y')\n"
        "say(b:has_tag 'x', c:has_tag 'x', c:has_tag 'z', table.concat(find('d').tags))\n"
        "c.tags = 'y' say(list 'x', list 'y') c.tags = nil say(#c.tags)",
        "0", "0 .abc .; 0 .cd .d; 0 false true false xy; 0 .d .cd; 0 0");
}

/* The squares reach 2 from their centres, and their corners 2.83. */
TEST(overlap_follows_shapes_and_poses) {
    assert_says("b.x = 4.5 say(a:overlaps(b)) b.rotation = 45 say(a:overlaps(b))\n"
                "local disc = circle{ x = 5, y = 6, radius = 4.9 } say(a:overlaps(disc))\n"
                "disc.radius = 5.1 say(disc:overlaps(a), disc:contains(8, 10), disc:contains(9, 10))",
                "0", "0 false; 0 true; 0 false; 0 true true false");
    assert_says("a.x = 1e9 say(a:contains(1e9 + 1.9, 0), a:contains(1e9 + 2.1, 0))", "0", "0 true false");
    assert_says("for _, e in ipairs{ c, b, a } do e:tag 't' end c.x = keys{ {0, 0}, {1, 10} }\n"
                "local function look() local l = a:overlapping 't' say(#l, l[1] == b, #a:overlapping 'none') end\n"
                "after(0.39, look) after(0.41, look)",
                "1", "0.39 2 true 0; 0.41 1 true 0");
}

/* Each use is on line 2, and must fail there. `e` is stale, `view` is its wobble, and `o` must come to no harm. */
static const char stale_uses[] =
    "local function try(e, view, o) assert(not e.alive and e.data[1] and tostring(e)) local count = 0\n"
    "local uses = { function() return e.x end, function() e.x = 1 end, function() e{ y = 1 } end, "
    "function() e:destroy() end, function() e:teleport(0, 0) end, function() return view.amplitude end, "
    "function() view.amplitude = 1 end, function() o.wobble = view end, function() o.parent = e end, "
    "function() rect{ parent = e } end, function() tween(e, { x = 1 }) end, function() tween({ o, e }, {}) end, "
    "function() timeline{ { e, { x = 1 } } } end, function() e:tag 'x' end, function() e:untag 'x' end, "
    "function() e:has_tag 'x' end, function() return e.tags end, function() e.tags = 'x' end, "
    "function() return e.scripts end, function() e.scripts = {} end, function() e:add_script{} end, "
    "function() e:remove_script{} end, function() e:overlaps(o) end, function() o:overlaps(e) end, "
    "function() e:overlapping 'x' end, function() e:contains(0, 0) end, function() e:after(1, print) end, "
    "function() e:every(1, print) end }\n"
    "for i, use in ipairs(uses) do local ok, why = pcall(use)\n"
    "  if not ok and why:find 'a.lua:2: .*destroyed' then count = count + 1 else say(i, why) end end\n"
    "say(count, o.alive, o.x, o.y, #o.tags) end\n"
    "local e = rect{ parent = a, data = { 1 }, wobble = 3, tags = 'x' } local view = e.wobble\n";

TEST(a_stale_handle_is_an_error_with_a_line_and_never_reaches_its_successor) {
    const char *const cases[][2] = {
        {"e:destroy() try(e, view, rect{})", "0"},
        {"a:destroy() rect{} try(e, view, rect{})", "0"},
        {"e.scripts = { update = function() wait(1 - now()) e:destroy() try(e, view, rect{}) end }", "1"},
        {"after(1, function() a:destroy() end) b.scripts = { dispose = function() try(e, view, c) end }", "9"},
        /* A node that dies live keeps its place for some seconds. */
        {"e:after(1, e.destroy) after(8, function() collectgarbage() try(e, view, rect{}) end)", "8"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_says(scratch_format("%s%s", stale_uses, cases[i][0]), "9",
                    scratch_format("%s 28 true 0 0 0", cases[i][1]));
    }
    const char *const uncaught[][2] = {
        {"local e = rect{} e:after(1, e.destroy) rect{ scripts = { update = function(own)\nown.x = e.x end } }",
         "a.lua:2: the rect made at a.lua:1 was destroyed at a.lua:1"},
        {"local e = rect{} e:after(1, e.destroy) rect{ x = function()\nreturn e.x end }",
         "a.lua:2: the rect made at a.lua:1 was destroyed at a.lua:1"},
    };
    check_refusals(uncaught, COUNT(uncaught));
}

TEST(mistakes_are_refused_with_their_line) {
    const char *const cases[][2] = {
        {"every(0, print)", "a.lua:1: every: seconds is 0"},
        {"after(0/0, print)", "a.lua:1: after: seconds is"},
        {"after(print, 1)", "a.lua:1: after takes seconds and a function"},
        {"rect{}.after(1, print)", "a.lua:1: after is a method"},
        {"rect{}:tag('a', 'b')", "a.lua:1: tag takes one tag"},
        {"rect{}:has_tag('a', 'b')", "a.lua:1: has_tag takes one tag"},
        {"tagged('a', 'b')", "a.lua:1: tagged takes one tag"},
        {"find()", "a.lua:1: find takes a name"},
        {"rect{ tags = { 1 } }", "a.lua:1: tags: a tag is a string"},
        {"rect{ tags = { enemy = true } }", "it takes a plain list"},
        {"rect{ tag = 'enemy' }", "did you mean \"tags\"?"},
        {"for i = 1, 5000 do scene:tag('t' .. i) end", "a.lua:1: the limit of 4096 components and tags"},
        {"rect{}:tag ''", "a.lua:1: tag: the tag is \"\""},
        {"rect{}:overlaps 'enemy'", "a.lua:1: overlaps takes one entity"},
        {"rect{}:contains(0, 1/0)", "it must be finite"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(timers_fire_at_their_exact_times_and_do_not_drift),
        scratch_test(a_timer_ends_when_it_is_cancelled_or_its_entity_is_destroyed),
        scratch_test(find_gives_the_oldest_living_node_of_a_name),
        scratch_test(tagged_lists_in_order_of_creation),
        scratch_test(overlap_follows_shapes_and_poses),
        scratch_test(a_stale_handle_is_an_error_with_a_line_and_never_reaches_its_successor),
        scratch_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
