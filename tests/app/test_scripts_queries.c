/* Timers, names, tags and overlaps. */
#include "app/tracks.h"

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
    assert_says("for _, e in ipairs{ c, b, a } do e:tag 't' end c.x = keys{ {0, 0}, {1, 10} }\n"
                "local function look() local l = a:overlapping 't' say(#l, l[1] == b, #a:overlapping 'none') end\n"
                "after(0.39, look) after(0.41, look)",
                "1", "0.39 2 true 0; 0.41 1 true 0");
}

TEST(a_destroyed_entity_is_an_error_with_a_line) {
    const char *const uses[] = {"e:tag 'x'",        "e:untag 'x'",       "e:has_tag 'x'",     "_ = e.tags",
                                "e.tags = 'x'",     "_ = e.scripts",     "e.scripts = {}",    "e:remove_script{}",
                                "e:overlaps(o)",    "o:overlaps(e)",     "e:overlapping 'x'", "e:contains(0, 0)",
                                "e:teleport(0, 0)", "e:after(1, print)", "e:every(1, print)"};
    for (size_t i = 0; i < COUNT(uses); i++) {
        write_text("a.lua", scratch_format("local e, o = rect{ data = { 1 } }, rect{} e:destroy() "
                                           "assert(not e.alive and e.data[1])\n%s",
                                           uses[i]));
        assert_contains(assert_exits(run_brio("inspect", "a.lua", "--at", "0"), 1, "a.lua:2: ").err, "destroyed");
    }
}

TEST(mistakes_are_refused_with_their_line) {
    const char *const cases[][2] = {
        {"every(0, print)", "a.lua:1: every: seconds is 0"},
        {"after(0/0, print)", "a.lua:1: after: seconds is"},
        {"after(print, 1)", "a.lua:1: after takes seconds and a function"},
        {"rect{}.after(1, print)", "a.lua:1: after is a method"},
        {"find()", "a.lua:1: find takes a name"},
        {"rect{ tags = { 1 } }", "a.lua:1: tags: a tag is a string"},
        {"rect{ tags = { enemy = true } }", "it takes a plain list"},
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
        scratch_test(a_destroyed_entity_is_an_error_with_a_line),
        scratch_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
