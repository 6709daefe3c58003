/* Constructors, fields, signals and particle values in Lua. */
#include "scene/scenes.h"

TEST(properties_read_and_write_as_fields) {
    assert_prints("local e = rect{ x = 3, color = '#f00', origin = {0, 1} }\n"
                  "e.x = e.x + 1.5; e{ y = 2, blend = 'ADD' }\n"
                  "print(e.x, e.y, e.blend, e.color, e.color.r, e.origin[2], e.visible, e.name, e.parent)\n"
                  "e.y = nil; print(e.y, e.color == rgb(1, 0, 0), e.source)",
                  "4.5\t2\tadd\trgb(1, 0, 0, 1)\t1.0\t1\ttrue\tnil\tnil\n0\ttrue\ta.lua:1\n");
}

TEST(an_entity_is_one_object_with_its_own_data) {
    assert_prints("local g = group{ data = { hits = 2 } }; local e = circle{ parent = g }\n"
                  "e.data.tag = 'ball'; print(e.parent == g, e.parent.data.hits, e.data.tag, ({ [g] = 1 })[e.parent])",
                  "true\t2\tball\t1\n");
}

TEST(a_table_of_properties_takes_names_positions_or_one_value) {
    assert_prints(
        "local e = text{ 'a', wobble = { 4, wavelength = 9, slice = 'glyph' }, outline = 2, shadow = { 1, 3 } }\n"
        "print(e.wobble.amplitude, e.wobble.period, e.wobble.slice, e.outline.width, e.shadow.y, e.shadow[1])\n"
        "e.wobble.period = 5; local twin = rect{ wobble = e.wobble }\n"
        "e.wobble = { period = 2 }; print(e.wobble.amplitude, twin.wobble.wavelength, twin.wobble.period)\n"
        "local p = emitter{ rate = 1, size = 3, gravity = 9, area = { 'box', 5, 6 } }\n"
        "print(p.size, p.gravity.y, p.area.height); p.size = { 4, 2 }; print(p.size[2])",
        "4\t1\tglyph\t2\t3\t1\n0\t9\t5\n3\t9\t6\n2\n");
}

TEST(the_scene_is_set_and_read_like_a_node) {
    assert_prints("print(scene.size[1], scene.duration, scene.fps, scene.loop)\n"
                  "scene{ loop = 4 }; camera{ zoom = 2 }; print(scene.duration, camera.zoom)",
                  "640\t3\t30\tnil\n4\t2\n");
}

TEST(inside_a_function_properties_read_at_its_time) {
    const char *lua =
        "local bob = keys{ {0, 0}, {1, 8, 'easeInQuad'}, loops = forever, yoyo = true, delay = 1, speed = 2 }\n"
        "local a = group{ x = bob }\n"
        "group{ x = function(t) print(t, a.x, bob(t)); return 0 end }";
    assert_string_equal(printed_until(lua, "0.5,1.25,1.5,101.75"), "0.5\t0\t0\n1.25\t2\t2\n1.5\t8\t8\n101.75\t2\t2\n");
}

TEST(a_long_chain_of_followers_works_and_a_longer_one_is_refused) {
    const char *lua = "local e = group{ x = 1 }\n"
                      "for _ = 1, %d do local ahead = e; e = group{ x = function() return ahead.x + 1 end } end\n"
                      "print(e.x)";
    assert_prints(scratch_format(lua, 199), "200\n");
    assert_contains(failure_until(scratch_format(lua, 500), "0"),
                    "a.lua:2: signals read each other more than 200 deep");
}

TEST(keys_step_through_strings_even_those_that_name_colours) {
    const char *lua = "local a = text{ keys{ {0, 'red'}, {1, 'blue'} }, blend = keys{ {0.5, 'add'}, {1, 'screen'} } }\n"
                      "group{ x = function() print(a.text, a.blend); return 0 end }";
    assert_string_equal(printed_until(lua, "0,0.99,1"), "red\tadd\nred\tadd\nblue\tscreen\n");
    assert_contains(failure_until("rect{ color = keys{ {0, 'red'}, {1, 'bleu'} } }", "0"),
                    "a.lua:1: rect: keys: key 2: color");
}

TEST(functions_give_any_type_of_value) {
    picture sheet = make_picture(2, 1, 0xff0000ff);
    set_pixel(sheet, 1, 0, 0x00ff00ff);
    write_png("sheet.png", sheet);
    const char *lua = "scene{ size = {3, 1}, background = function(t) return t < 1 and 'navy' or rgb(0, 0, 1) end }\n"
                      "sprite{ 'sheet.png', origin = {0, 0}, region = function(t) return { t, 0, 1, 1 } end }\n"
                      "rect{ x = 1.5, width = 1, visible = keys{ {0, true}, {1, false} },\n"
                      "      color = keys{ {0, 'black'}, {1, '#c8c8c8'} } }";
    picture early = scene_picture(lua, "0.5"), late = scene_picture(lua, "1.5");
    assert_true(get_pixel(early, 0, 0) == 0xff0000ff && get_pixel(early, 1, 0) == 0x646464ff);
    assert_true(get_pixel(early, 2, 0) == 0x000080ff);
    assert_true(get_pixel(late, 0, 0) == 0x00ff00ff && get_pixel(late, 1, 0) == 0x0000ffff);
    assert_same_picture(scene_picture("text{ function(t) return math.floor(t) end, x = 30, y = 30 }", "7.5"),
                        scene_picture("text{ '7', x = 30, y = 30 }", "0"));
}

TEST(between_over_and_burst_reach_the_particles) {
    const char *lua = "emitter{ burst = { {0, 1}, {9, 5} }, life = between(2, 2), alpha = over{ 1, 0.5, 0 },\n"
                      "  size = { over{ {0, 0}, {0.5, between(8, 8), 'in_quad'} }, 3 }, velocity = { 10, 0 },\n"
                      "  color = over{ 'red', between('blue', rgb(0, 0, 1)) }, gravity = { 0, 8 } }";
    assert_contains(state_at(lua, "0.5"), " count=1 [5 1 2 3 0 0.75 0.5 #bf0040]");
    assert_prints("print(emitter{ burst = 12 }.count, emitter{ burst = {0, 7} }.count)", "12\t7\n");
}

TEST(a_missing_glyph_is_named_once) {
    const char *warnings = printed_until("text{ '漢 a 漢' } pan{ text = '漢' }", "0,1");
    assert_contains(warnings, "U+6F22");
    assert_null(strstr(strstr(warnings, "U+6F22") + 1, "U+6F22"));
}

TEST(a_mistake_exits_1_with_its_file_its_line_and_its_cause) {
    const char *const cases[][2] = {
        {"\n\nrect{ x = }", "a.lua:3: unexpected symbol"},
        {"\nlocal t; print(t.x)", "a.lua:2: attempt to index a nil value (local 't')"},
        {"\nerror('stop', 0)", "a.lua:2: stop"},
        {"\nerror({})", "a.lua:2: error() was called with a table value"},
        {"local function f()\n rect{ x = {} } end\nf()",
         "a.lua:2: rect: x is a table; it must be a number\n  called from a.lua:3"},
        {"local function f() return 1 + f() end\nf()", "a.lua:1: stack overflow"},
        {"\nrect{ colour = 'red' }", "a.lua:2: rect: unknown key \"colour\"; did you mean \"color\"?"},
        {"scene{ backgroud = 'red' }", "a.lua:1: scene: unknown key \"backgroud\"; did you mean \"background\"?"},
        {"scene{ width = 640 }", "a.lua:1: scene: unknown key \"width\"; did you mean \"size\"?"},
        {"rect{ wobble = { amplitdue = 1 } }",
         "a.lua:1: rect: unknown key \"wobble.amplitdue\"; did you mean \"wobble.amplitude\"?"},
        {"print(rect{}.widht)", "a.lua:1: rect: unknown key \"widht\"; did you mean \"width\"?"},
        {"rect{ x = 'left' }", "a.lua:1: rect: x is the string \"left\"; it must be a number"},
        {"rect{ x = between(1, 2) }", "a.lua:1: rect: x is a between or an over; it must be a number"},
        {"rect{ color = {1, 0, 0} }", "a.lua:1: rect: color is a table; it must be a colour"},
        {"rect{ color = rgb(255, 0, 0) }", "a.lua:1: rgb: red is 255; it must be from 0 to 1"},
        {"rect{ 10, 20 }", "a.lua:1: rect: each value needs a name"},
        {"local a = rect{}\na.origin[1] = 0",
         "a.lua:2: this list is a copy, and its entries cannot be set; assign the"},
        {"scene.size[1] = 100", "a.lua:1: this list is a copy"},
        {"emitter{ burst = 3 }.burst[1][2] = 5", "a.lua:1: this list is a copy"},
        {"table.insert(emitter{ burst = 3 }.burst, {1, 1})", "a.lua:1: this list is a copy"},
        {"sprite{ 'a.png', image = 'b.png' }", "a.lua:1: sprite: image is given twice"},
        {"rect{ wobble = { 1, amplitude = 2 } }", "a.lua:1: rect: wobble: amplitude is given twice"},
        {"text{ 'a', outline = { 1, 'red', 3 } }", "a.lua:1: text: outline takes at most 2 values without a name"},
        {"rect(setmetatable({}, { __index = { colour = 'red' } }))", "a.lua:1: rect: unknown key \"colour\""},
        {"rect(setmetatable({}, { __index = print }))", "a.lua:1: rect: the table's __index must be a table"},
        {"local t = {}; t.__index = t; rect(setmetatable(t, t))", "a.lua:1: rect: the table inherits through more"},
        {"shape{ path.star }", "a.lua:1: "},
        {"rect(10, 20)", "a.lua:1: rect takes one table"},
        {"scene{ size = {640} }", "a.lua:1: scene: size is a table; it must be two numbers"},
        {"scene{ loop = 0 }", "a.lua:1: scene: loop is 0"},
        {"\nrect{ x = 0/0 }", "a.lua:2: rect: x is NaN"},
        {"rect{ y = 1,\n x = function(t) return t < 1 and 0 or 0/0 end }", "a.lua:2: at 1 s, x is NaN"},
        {"\npan{ text = 'a', speed_x = function(t) return t < 0.3 and 0 or t < 0.4 and 1/0 or 0 end }",
         "a.lua:2: at 0.304167 s, speed_x is infinite"},
        {"\nrect{ x = function(t) local x = t end }",
         "a.lua:2: rect: x is nil at 0 s; does its function lack a `return`?"},
        {"\nrect{ x = function(t) return {} end }", "a.lua:2: rect: x is a table"},
        {"rect{ x = function(t)\n return t > 2 and t.x or 0 end }", "a.lua:2: attempt to index a number value"},
        {"rect{ x = function()\n return math.random() end }",
         "a.lua:2: math.random cannot be used in a signal's function"},
        {"rect{ x = function()\n rect{} end }", "a.lua:2: a signal's function may read the scene, but not change it"},
        {"local e = rect{}; e.x = function()\n e.y = 1 end", "a.lua:2: a signal's function may read"},
        {"local e = rect{}; e.x = function()\n return e.x end", "a.lua:2: rect: x depends on itself"},
        {"local e = emitter{}; e.rate = function(t)\n return e.count end", "a.lua:2: emitter: rate depends on itself"},
        {"local e = rect{}; e:destroy()\ne.x = 1", "a.lua:2: the rect made at a.lua:1 was destroyed at a.lua:1"},
        {"\nkeys{ {1, 0}, {0, 1} }", "a.lua:2: keys: key 2 at 0 s comes after key 1 at 1 s"},
        {"keys{ {0, 0}, {1, 1, 'out_bonce'} }",
         "a.lua:1: keys: key 2: unknown ease \"out_bonce\"; did you mean \"out_bounce\"?"},
        {"keys{ {0, 0}, {1, 1, ease = 'in_quad'} }", "a.lua:1: keys: key 2: unknown key \"ease\""},
        {"keys{ {0, 0}, loop = forever }", "a.lua:1: keys: unknown key \"loop\"; did you mean \"loops\"?"},
        {"keys{ {0, 0}, nil, {1, 1} }", "a.lua:1: keys: entry 2 is nil"},
        {"keys{ 0, 1 }", "a.lua:1: keys: key 1 must be {time, value}"},
        {"keys{ {0, 0}, loops = 0 }", "a.lua:1: keys: loops is 0"},
        {"between(1, 'red')", "a.lua:1: between takes two numbers or two colours"},
        {"between(0, 0/0)", "a.lua:1: between: the second value is NaN"},
        {"over{ {0.5, 1}, {0.2, 1} }", "a.lua:1: over: the stop at 0.2 comes after the one at 0.5"},
        {"emitter{ drag = over{1, 2} }", "a.lua:1: emitter: drag is fixed at a particle's birth"},
        {"emitter{ life = {1, 2} }", "a.lua:1: emitter: life is a table; it must be one value, between(a, b)"},
        {"emitter{ alpha = between(0, 2) }", "a.lua:1: emitter: alpha is 2; it must be from 0 to 1"},
        {"emitter{ area = { 'square', 1 } }", "a.lua:1: emitter: area.shape is \"square\"; it must be \"point\""},
        {"\nemitter{ rate = 1e7 }", "a.lua:2: emitter: 5e+06 particles are born within one life"},
        {"text{ 'caf\xe9' }", "a.lua:1: text: text is not UTF-8 (byte 4 is 0xE9); save the file"},
    };
    check_refusals(cases, COUNT(cases));
}

TEST(a_list_that_was_read_works_as_a_list_and_as_a_value) {
    assert_prints("local o, sum = rect{ origin = {3, 4} }.origin, 0\n"
                  "for i, v in ipairs(o) do sum = sum + i * v end\n"
                  "for i, v in pairs(o) do sum = sum + i * v end\n"
                  "print(#o, o[3], sum, table.concat(o, ' '), table.unpack(o))\n"
                  "local e = emitter{ origin = function() return o end, velocity = o, burst = { {0, 1}, o } }\n"
                  "print(e.origin[2], e.velocity.y, emitter{ burst = e.burst }.burst[2][2], keys{ {0, o} }(0)[1])",
                  "2\tnil\t22\t3 4\t3\t4\n4\t4\t4\t3\n");
}

TEST(a_table_inherits_keys_and_the_nearest_wins) {
    assert_prints("local base = { text = 'base', x = 1, y = 2, size = 9 }; base.__index = base\n"
                  "local style = setmetatable({ y = 3, visible = false }, base)\n"
                  "local wave = setmetatable({ 5 }, { __index = { amplitude = 1, period = 7 } })\n"
                  "local e = text(setmetatable({ 'own', x = 4, wobble = wave }, { __index = style }))\n"
                  "print(e.text, e.x, e.y, e.size, e.visible, e.wobble.amplitude, e.wobble.period)",
                  "own\t4\t3\t9\tfalse\t5\t7\n");
}

TEST(an_entity_tells_its_kind) {
    assert_prints("print(rect{}.kind, emitter{ rate = 1 }.kind, camera.kind, scene.kind)",
                  "rect\temitter\tcamera\tscene\n");
    const char *const cases[][2] = {{"group{ kind = 'rect' }", "a.lua:1: kind can only be read"}};
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(properties_read_and_write_as_fields),
        scratch_test(an_entity_is_one_object_with_its_own_data),
        scratch_test(a_table_of_properties_takes_names_positions_or_one_value),
        scratch_test(the_scene_is_set_and_read_like_a_node),
        scratch_test(inside_a_function_properties_read_at_its_time),
        scratch_test(a_long_chain_of_followers_works_and_a_longer_one_is_refused),
        scratch_test(keys_step_through_strings_even_those_that_name_colours),
        scratch_test(functions_give_any_type_of_value),
        scratch_test(between_over_and_burst_reach_the_particles),
        scratch_test(a_missing_glyph_is_named_once),
        scratch_test(a_mistake_exits_1_with_its_file_its_line_and_its_cause),
        scratch_test(a_list_that_was_read_works_as_a_list_and_as_a_value),
        scratch_test(a_table_inherits_keys_and_the_nearest_wins),
        scratch_test(an_entity_tells_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
