/* Names that Lua has met, and updates after the first, take shorter ways. Those must not show. */
#include "scene/scenes.h"
#include "scene/tracks.h"

TEST(nodes_that_scripts_move_go_exactly_as_plain_tables_do) {
    assert_says("local function update(e, dt)\n"
                "  e.x = e.x + e.data.v * dt e.rotation = e.rotation + 1\n"
                "  if e.x < 0 or e.x > 64 then e.data.v = -e.data.v e.x = math.min(math.max(e.x, 0), 64) end\n"
                "end\n"
                "local checked = 0\n"
                "for i = 1, 150 do\n"
                "  local twin = { x = i / 3, rotation = 0, data = { v = i * 7 } }\n"
                "  rect{ x = twin.x, data = { v = i * 7 }, scripts = { update = function(e, dt)\n"
                "    update(e, dt) update(twin, dt)\n"
                "    assert(e.x == twin.x and e.rotation == twin.rotation and math.type(e.rotation) == 'integer')\n"
                "    checked = checked + 1\n"
                "    if checked == 150 * 120 then say 'same' end\n"
                "  end } }\n"
                "end",
                "1", "1 same");
}

TEST(a_name_keeps_the_meaning_that_each_kind_gives_it) {
    assert_says("local ball, spray, box = circle{ radius = 3 }, emitter{}, rect{ width = 5 }\n"
                "for _ = 1, 2 do\n"
                "  say(ball.radius, box.width, type(spray.emit), (pcall(function() return ball.width end)),\n"
                "      (pcall(function() return box.emit end)), box.data == box.data, box.data == ball.data)\n"
                "end",
                "0", "0 3 5 function false false true false; 0 3 5 function false false true false");
}

TEST(a_function_reads_a_moved_node_at_its_own_time) {
    assert_says("scene{ tick_rate = 4 }\n"
                "a.scripts = { update = function(e) e.x = e.x + 8 end }\n"
                "local b = rect{ x = function() return a.x end }\n"
                "after(0.875, function() say(b.x == a.x) end)",
                "1", "0.875 true");
}

TEST(an_update_may_be_replaced_inherited_or_wait_while_others_go_on) {
    assert_says("scene{ tick_rate = 1 }\n"
                "local base = { update = says 'base' }\n"
                "local heir = setmetatable({}, { __index = base })\n"
                "group{ scripts = { update = function() if now() == 2 then wait(2) say 'woke' end end } }\n"
                "a.scripts = heir\n"
                "after(2.5, function() heir.update = says 'own' end)\n"
                "after(3.5, function() heir.update, base.update = nil, says 'new' end)",
                "4", "1 base; 2 base; 3 own; 4 woke; 4 new");
}

TEST(an_update_that_ends_its_own_script_runs_on_through_a_collection) {
    assert_says("scene{ tick_rate = 1 }\n"
                "for i = 1, 2 do group{ scripts = { update = function(e)\n"
                "  if now() < 2 then return end\n"
                "  local guard <close> = setmetatable({}, { __close = says 'closed' })\n"
                "  e:destroy() collectgarbage() collectgarbage() say(i)\n"
                "  if i == 1 then wait() say 'never' end\n"
                "end } } end",
                "3", "2 1; 2 closed; 2 2; 2 closed");
}

#define LATER(action) "local function act(e)\n" action "\nend\nscene{ duration = 1 }\n" MOVER
#define MOVER "rect{ scripts = { update = function(e) e.x = e.x + 1 if e.x > 20 then act(e) end end } }"

TEST(a_later_update_fails_with_its_line_and_its_callers) {
    static const char *const cases[][2] = {
        {"rect{ x = 1, scripts = { update = function(e) e.x = e.x + 1\n e.opacity = e.x / 20 end } } scene{ duration = "
         "1 }",
         "a.lua:2: rect: opacity is 1.05"},
        {LATER("error 'stop'"), "a.lua:2: stop\n  called from a.lua:5"},
        {LATER("error {}"), "a.lua:2: error() was called with a table value"},
        {LATER("e:destroy() e.x = 1"), "a.lua:2: the rect made at a.lua:5 was destroyed at a.lua:2"},
        {LATER("local v <close> = setmetatable({}, { __close = function() error 'closing' end }) error 'stop'"),
         "a.lua:2: closing"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(nodes_that_scripts_move_go_exactly_as_plain_tables_do),
        scratch_test(a_name_keeps_the_meaning_that_each_kind_gives_it),
        scratch_test(a_function_reads_a_moved_node_at_its_own_time),
        scratch_test(an_update_may_be_replaced_inherited_or_wait_while_others_go_on),
        scratch_test(an_update_that_ends_its_own_script_runs_on_through_a_collection),
        scratch_test(a_later_update_fails_with_its_line_and_its_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
