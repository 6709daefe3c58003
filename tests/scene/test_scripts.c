/* The life of a script, and its waits. */
#include "scene/tracks.h"

/* loud 's' is a script that says "+s" at its init and "-s" at its dispose. */
#define LOUD "local function loud(name) return { init = says('+' .. name), dispose = says('-' .. name) } end "

TEST(init_runs_at_once_update_on_each_tick_and_dispose_at_the_end) {
    assert_says("scene{ tick_rate = 4 }\n"
                "group{ data = { n = 7 }, tags = 't', scripts = { {\n"
                "  init = function(e) say('init', e.data.n, e:has_tag 't') end,\n"
                "  update = function(e, dt) say('update', dt) end,\n"
                "  dispose = function(e) say('dispose', e.alive, a.x) end } } } say 'made'",
                "0.5", "0 init 7 true; 0 made; 0.25 update 0.25; 0.5 update 0.25; 0.5 dispose true 0");
}

TEST(a_script_may_be_shared_inherited_alone_and_on_the_scene_or_the_camera) {
    assert_says("local base = { init = function(e) say(e == a, e == scene, e == camera) end }\n"
                "local s = setmetatable({ speed = 3 }, { __index = base })\n"
                "a.scripts = s scene{ scripts = { s } } camera:add_script(s) a:add_script(s)",
                "0", "0 true false false; 0 false true false; 0 false false true");
}

TEST(assigning_scripts_keeps_those_that_stay_and_reading_gives_a_copy) {
    assert_says(LOUD "local p, q, r = loud 'p', loud 'q', loud 'r'\n"
                     "a.scripts = { p, q } a.scripts = { r, q } local list = a.scripts\n"
                     "say(#list, list[1] == q, list[2] == r) list[1] = nil a:remove_script(p) a:remove_script(r)\n"
                     "say(#a.scripts) a.scripts = nil say(#a.scripts)",
                "0", "0 +p; 0 +q; 0 -p; 0 +r; 0 2 true true; 0 -r; 0 1; 0 -q; 0 0");
}

TEST(a_script_may_end_itself_or_its_entity) {
    assert_says(LOUD "a.scripts = { { init = function(e) e:destroy() say(e.alive) end, dispose = says 'gone' },\n"
                     "  loud 'never' }\n"
                     "local s = { dispose = says 'removed' }\n"
                     "function s.update(e) wait(1) e:remove_script(s) say 'on' wait() say 'never' end\n"
                     "scene{ tick_rate = 2 } b.scripts = s",
                "3", "0 gone; 0 false; 1.5 removed; 1.5 on");
}

TEST(chains_of_inits_and_of_disposes_may_be_long) {
    assert_says("local s, made, ended = {}, 0, 0\n"
                "function s.init(e) made = made + 1 if made < 40 then e.data.next = group{ scripts = s } end end\n"
                "function s.dispose(e) ended = ended + 1 if e.data.next then e.data.next:destroy() end end\n"
                "a.scripts = s a:destroy() say(made, ended)",
                "0", "0 40 40");
}

TEST(going_back_in_time_disposes_silently) {
    assert_says(LOUD "a.scripts = { loud 's', { update = function(e) e.x = now() end } }", "2,1", "0 +s; 1 -s");
    assert_says("a.scripts = { update = function(e) e.x = now() end, dispose = function() assert(now() < 2) end }",
                "2,1", "");
}

TEST(waits_end_on_the_first_tick_at_or_after_their_time_and_do_not_drift) {
    assert_says("a.scripts = { init = function() for _ = 1, 10 do wait(0.1) end say() end }", "2", "1");
    assert_says("scene{ tick_rate = 4 } a.scripts = { init = function()\n"
                "  for _ = 1, 4 do wait(0.3) say() end wait() say() wait(0) say() end }",
                "3", "0.5; 0.75; 1; 1.25; 1.5; 1.75");
    assert_says("a.scripts = { init = function() for _ = 1, 10000 do wait(0.013) end say() end }", "131", "130");
    assert_says("a.scripts = { init = function() for _ = 1, 120 do wait(0.001) end say() wait(1) say() end }", "3",
                "1; 2");
}

TEST(update_is_not_called_while_its_script_waits) {
    assert_says("scene{ tick_rate = 2 }\n"
                "a.scripts = { init = function() wait(1) end, update = function() say 'in' wait(1) say 'out' end }",
                "3", "1.5 in; 2.5 out; 3 in");
}

TEST(a_wait_for_an_animation_ends_with_it) {
    assert_says("a.scripts = { init = function(e)\n"
                "  local t = tween(e, { x = 8 }, { delay = 0.25, duration = 0.5 }) wait(t) say(e.x) wait(t) say()\n"
                "  wait(timeline{ 0.25, tween(e, { x = 0 }) }) say(e.x)\n"
                "  b:after(1, b.destroy) wait(tween(b, { x = 1 }, { duration = 9 })) say() end }",
                "5", "0.75 8; 0.75; 2 0; 3");
}

TEST(a_wait_for_an_animation_outlasts_a_pause) {
    assert_says("local t = tween(a, { x = 8 }, { paused = true })\n"
                "for _, time in ipairs{ 1, 2 } do after(time, function() t:resume() end) end\n"
                "after(1.5, function() t:pause() end)\n"
                "b.scripts = { init = function() wait(t) say(a.x) wait(t:pause()) say() end }",
                "3", "2.5 8; 2.5");
    assert_says("local t = after(1, print):pause() after(2, function() t:cancel() end)\n"
                "b.scripts = { init = function() wait(t) say() end }",
                "3", "2");
}

TEST(a_script_that_is_added_as_the_scene_ends_never_begins) {
    assert_says(LOUD "a.scripts = { dispose = function()\n"
                     "  local s = loud 's' b:add_script(s) say(#b.scripts) b:remove_script(s) end }",
                "1", "1 0");
}

TEST(a_wait_passes_through_pcall_and_ends_with_its_script) {
    assert_says("a.scripts = { dispose = says 'dispose', init = function()\n"
                "  local _ <close> = setmetatable({}, { __close = says 'closed' })\n"
                "  say(pcall(wait, 0.5)) say(xpcall(wait, print, 0.25)) wait(1) say 'never' end }\n"
                "a:after(1, a.destroy)",
                "3", "0.5 true; 0.75 true; 1 closed; 1 dispose");
}

#define WHERE "a.lua:2: wait can only be used in a script's init or update"

TEST(mistakes_are_refused_with_their_line) {
    const char *const cases[][2] = {
        {"\nwait(1)", WHERE},
        {"group{ scripts = { dispose = function()\nwait(1) end } }", WHERE},
        {"rect{ x = function()\nwait(1) end }", WHERE},
        {"after(1, function()\nwait(1) end)", WHERE},
        {"group{ scripts = { init = coroutine.wrap(function()\nwait(1) end) } }", WHERE},
        {"group{ scripts = { init = function() table.sort({1, 2}, function()\nwait() end) end } }", WHERE},
        {"group{ scripts = { init = function()\nwait(-1) end } }", "a.lua:2: wait: seconds is -1"},
        {"group{ scripts = { init = function()\nwait(nil) end } }", "a.lua:2: wait takes seconds"},
        {"group{ scripts = { init = function() wait(1)\nlocal _ = {} + 1 end } }", "a.lua:2: attempt to perform"},
        {"group{ scripts = { update = function()\nerror({}) end } }", "a.lua:2: error() was called with a table"},
        {"group{ scripts = { dispose = function()\nerror('late') end } }", "a.lua:2: late"},
        {"group{ scripts = { update = function()\ncoroutine.yield() end } }", "a.lua:2: coroutine.yield is for"},
        {"local c group{ scripts = { init = function() c = coroutine.running() wait(1) end } }\ncoroutine.resume(c)",
         "a.lua:2: a script's coroutine cannot be resumed"},
        {"group{ scripts = { { udpate = print } } }", "a.lua:1: script: it has \"udpate\""},
        {"group{ scripts = { udpate = print } }", "did you mean \"update\"?"},
        {"group{ scripts = { setmetatable({}, { __index = { int = print } }) } }", "did you mean \"init\"?"},
        {"group{ scripts = { init = print, updaet = print } }",
         "a.lua:1: script: it has \"updaet\", which would never"},
        {"group{}:add_script{ update = print, Dispose = print }", "did you mean \"dispose\"?"},
        {"group{}:add_script({}, {})", "a.lua:1: add_script takes one script"},
        {"group{ script = {} }", "a.lua:1: group: unknown key \"script\"; did you mean \"scripts\"?"},
        {"rect{}:addScript{}", "a.lua:1: rect: unknown key \"addScript\"; did you mean \"add_script\"?"},
        {"rect{}:destory()", "did you mean \"destroy\"?"},
        {"rect{}.destroy()", "a.lua:1: destroy is a method"},
        {"group{ scripts = { update = 3 } }", "a.lua:1: script: update"},
        {"group{ scripts = { print } }", "a.lua:1: a script is a table"},
        {"group{ scripts = { {}, nil, {} } }", "a.lua:1: scripts: entry 2 is nil"},
        {"local s = {} function s:update(e, dt) end group{ scripts = s }", "with a dot, not a colon"},
        {"local e = group{} e:destroy()\ne:add_script{}",
         "a.lua:2: add_script: the group made at a.lua:1 was destroyed"},
        {"local e = group{} rect{ x = function()\ne:add_script{} end }", "a.lua:2: add_script cannot be used in a"},
    };
    check_refusals(cases, COUNT(cases));
    assert_contains(failure_until("group{ scripts = { dispose = function() error('late') end } }", "0"),
                    "a.lua:1: late");
}

/* An entity takes only a free place of the thirty: each one acts, so without a bound they would multiply. */
TEST(each_init_has_exactly_one_dispose_whatever_the_scripts_do) {
    const char *lua = "local all, scripts, open, depth, inits, ending = {}, {}, 0, 0, 0, false\n"
                      "local function any(list) return list[math.random(#list)] end\n"
                      "local function act()\n"
                      "  if ending or depth > 3 then return end\n"
                      "  depth = depth + 1\n"
                      "  local place, choice = math.random(30), math.random(7)\n"
                      "  local e = all[place]\n"
                      "  local ok, why = pcall(function()\n"
                      "    if not (e and e.alive) then\n"
                      "      local parent = all[math.random(90)]\n"
                      "      all[place] = group{ parent = parent and parent.alive and parent or nil }\n"
                      "      all[place].scripts = { any(scripts), any(scripts) }\n"
                      "    elseif choice <= 2 then e:destroy()\n"
                      "    elseif choice <= 4 then e:add_script(any(scripts))\n"
                      "    elseif choice <= 6 then e:remove_script(any(scripts))\n"
                      "    else e.scripts = { any(scripts), any(scripts) } end\n"
                      "  end)\n"
                      "  if not ok and not why:find 'destroyed' then print(why) end\n"
                      "  depth = depth - 1\n"
                      "end\n"
                      "for i = 1, 5 do\n"
                      "  local on = {}\n"
                      "  local function maybe(odds) if math.random() < odds then act() end end\n"
                      "  scripts[i] = {\n"
                      "    init = function(e)\n"
                      "      if on[e] then print 'init twice' end\n"
                      "      on[e], open, inits = true, open + 1, inits + 1\n"
                      "      maybe(0.3) if i == 1 then wait(0.02) maybe(0.5) end end,\n"
                      "    update = function(e)\n"
                      "      if not on[e] then print 'stray update' end\n"
                      "      maybe(0.02) if i == 2 then wait(0.03) end end,\n"
                      "    dispose = function(e)\n"
                      "      if not on[e] then print 'stray dispose' end\n"
                      "      on[e], open = nil, open - 1 maybe(0.3) end }\n"
                      "end\n"
                      "every(0.004, act) every(0.1, function() collectgarbage() end)\n"
                      "after(2.99, function() ending = true end)\n"
                      "last = setmetatable({}, { __gc = function() print(open, inits > 500) end })";
    for (int seed = 1; seed <= 8; seed++) {
        brio_scene_desc desc = scene_desc(lua);
        desc.has_seed = true;
        desc.seed = seed;
        assert_ok(inspect_scene(desc, "3", NULL, NULL));
        assert_string_equal(scene_log(), "0\ttrue\n");
    }
}

TEST(a_constructor_that_fails_leaves_no_node) {
    assert_says(
        "pcall(rect, { name = 'z', body = 3 }) pcall(rect, { name = 'z', tags = 4 })\n"
        "pcall(rect, { name = 'z', scripts = { { dispose = says 'dispose' }, { init = error } } }) say(find 'z')",
        "1", "0 dispose; 0 nil");
}

TEST(a_script_may_have_helpers_with_names_like_those_of_its_functions) {
    assert_says("a.scripts = { update = function() end, unit = print, dispense = print, display = print }\n"
                "b.scripts = { init = says 'init', updated = print, upgrade = print }",
                "0", "0 init");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(init_runs_at_once_update_on_each_tick_and_dispose_at_the_end),
        scratch_test(a_script_may_be_shared_inherited_alone_and_on_the_scene_or_the_camera),
        scratch_test(assigning_scripts_keeps_those_that_stay_and_reading_gives_a_copy),
        scratch_test(a_script_may_end_itself_or_its_entity),
        scratch_test(chains_of_inits_and_of_disposes_may_be_long),
        scratch_test(going_back_in_time_disposes_silently),
        scratch_test(waits_end_on_the_first_tick_at_or_after_their_time_and_do_not_drift),
        scratch_test(update_is_not_called_while_its_script_waits),
        scratch_test(a_wait_for_an_animation_ends_with_it),
        scratch_test(a_wait_for_an_animation_outlasts_a_pause),
        scratch_test(a_script_that_is_added_as_the_scene_ends_never_begins),
        scratch_test(a_wait_passes_through_pcall_and_ends_with_its_script),
        scratch_test(mistakes_are_refused_with_their_line),
        scratch_test(each_init_has_exactly_one_dispose_whatever_the_scripts_do),
        scratch_test(a_constructor_that_fails_leaves_no_node),
        scratch_test(a_script_may_have_helpers_with_names_like_those_of_its_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
