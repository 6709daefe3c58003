/* Lua's standard library, as scenes have it: the same in every run. */
#include "scene/scenes.h"

TEST(nothing_reaches_files_or_the_clock) {
    assert_prints("print(io, os, debug, package, dofile, loadfile)\n"
                  "print(load(string.dump(function() end)) == nil, load('return 1 + ...')(2))",
                  "nil\tnil\tnil\tnil\tnil\tnil\ntrue\t3\n");
}

TEST(pairs_and_next_have_one_order) {
    const char *lua =
        "local first, e, f, co = {}, rect{}, function() end, coroutine.create(print)\n"
        "local t = { [co] = 'o', [f] = 'n', [e] = 'm', [first] = 'l', [print] = 'k', [true] = 'j', [false] = 'i',\n"
        "  zebra = 'h', apples = 'g', apple = 'f', Z = 'e', [10] = 'd', [1.5] = 'c', 'b', [-1] = 'a' }\n"
        "local seen = ''\n"
        "for _, v in pairs(t) do seen = seen .. v end\n"
        "for _, v in next, t do seen = seen .. v end\n"
        "print(seen, next({}), next(t, co))";
    assert_prints(lua, "abcdefghijklmnoabcdefghijklmno\tnil\tnil\n");
}

TEST(a_table_may_change_during_and_between_traversals) {
    assert_prints(
        "local t, seen = { a = 1, b = 2, c = 3, d = 4 }, ''\n"
        "for k in pairs(t) do t.b = nil; seen = seen .. k end\n"
        "for k in next, t do t[k] = k == 'c' or nil; seen = seen .. k end\n"
        "t.e, t.a = 1, 1\n"
        "for k in next, t do seen = seen .. k .. next(t) end\n"
        "for k in pairs(setmetatable({}, { __pairs = function() return ipairs{ 1 } end })) do seen = seen .. k end\n"
        "print(seen)",
        "acdacdaacaea1\n");
}

TEST(large_tables_are_traversed_and_sorted_stably) {
    assert_prints(
        "local t, list = {}, {}\n"
        "for i = 1, 100000 do t['k' .. i] = i; list[i] = i end\n"
        "local sum = 0; for _, v in next, t do sum = sum + v end\n"
        "table.sort(list, function(a, b) return a % 7 < b % 7 end)\n"
        "for i = 2, #list do local a, b = list[i - 1], list[i]; assert(a % 7 < b % 7 or a % 7 == b % 7 and a < b) end\n"
        "local words = { 'pear', 'fig', 'kiwi' }; table.sort(words); print(sum, #list, table.unpack(words))",
        "5000050000\t100000\tfig\tkiwi\tpear\n");
}

TEST(no_address_is_printed) {
    const char *lua =
        "print({}, print, tostring(function() end), ('%s'):format(rect{}), string.format('%s', keys{ {0, 1} }))";
    const char *first = printed_until(lua, "0");
    assert_null(strstr(first, "0x"));
    assert_contains(first, "\trect: ");
    assert_prints(lua, first);
}

TEST(math_agrees_with_the_c_library) {
    const char *text =
        printed_until("print(string.format(('%.17g '):rep(9), math.sin(2), math.cos(2), math.tan(2), math.asin(0.3),\n"
                      "math.acos(0.3), math.atan(2, -1), math.exp(2), math.log(2), math.log(1000, 10)))",
                      "0");
    const double expected[] = {sin(2), cos(2), tan(2), asin(0.3), acos(0.3), atan2(2, -1), exp(2), log(2), 3};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_near(strtod(text, (char **)&text), expected[i], i < 8 ? 1e-14 : 0);
}

/* `given` is the host's seed, or 0 for none. */
static const char *draws(const char *scene_seed, int64_t given) {
    brio_scene_desc desc =
        scene_desc(scratch_format("scene{ seed = %s } print(math.random(), math.random(1 << 40))", scene_seed));
    desc.has_seed = given != 0;
    desc.seed = given;
    assert_ok(inspect_scene(desc, "0", NULL, NULL));
    return scene_log();
}

TEST(random_numbers_follow_the_seed_and_the_hosts_wins) {
    assert_string_equal(draws("5", 0), draws("5", 0));
    assert_string_not_equal(draws("5", 0), draws("6", 0));
    assert_string_equal(draws("5", 6), draws("6", 0));
}

TEST(random_whole_numbers_are_even_over_their_range) {
    assert_prints("local counts = {}\n"
                  "for _ = 1, 30000 do local n = math.random(-1, 1); counts[n] = (counts[n] or 0) + 1 end\n"
                  "for n, count in pairs(counts) do print(n, math.abs(count - 10000) < 330) end\n"
                  "math.randomseed(4); local a = math.random(0); math.randomseed(4); print(a == math.random(0))",
                  "-1\ttrue\n0\ttrue\n1\ttrue\ntrue\n");
}

TEST(a_large_table_is_emptied_in_order_while_it_gains_keys) {
    assert_prints("local t, count = {}, 0\n" /* a search at each step would visit 10^10 keys */
                  "for i = 1, 100000 do t[2 * i] = true end\n"
                  "while next(t) do\n"
                  "  local k = next(t); t[k] = nil; count = count + 1; assert(k == count + 1)\n"
                  "  if k % 2 == 0 then t[k + 1] = true end\n"
                  "end\n"
                  "print(count)",
                  "200000\n");
}

TEST(next_sees_every_change_to_a_large_table) {
    assert_prints("local t = {}\n"
                  "for round = 1, 20000 do\n"
                  "  local k, how = math.random(150), math.random(200)\n"
                  "  if how <= 50 then t[k + 0.0] = 1 elseif how <= 80 then rawset(t, k, 1)\n"
                  "  elseif how <= 100 then t['k' .. k] = false elseif how <= 110 then table.insert(t, 1)\n"
                  "  elseif how <= 150 then t[k] = nil elseif how < 200 then t[next(t) or 1] = nil\n"
                  "  else setmetatable(t, nil) end\n"
                  "  if round % 7 == 0 then\n"
                  "    local at\n"
                  "    for key in pairs(t) do at = next(t, at); assert(tostring(at) == tostring(key)) end\n"
                  "    assert(next(t, at) == nil and getmetatable(t) == nil)\n"
                  "  end\n"
                  "end",
                  "");
}

/* Whether a table has few keys or many, and a metatable or none, decides how `next` searches it. */
#define FOR_EACH_TABLE                                                                                                 \
    "for _, size in ipairs{ 0, 40 } do for _, meta in ipairs{ false, {} } do\n"                                        \
    "  local u = setmetatable({ a = 1, c = 3 }, meta or nil)\n"                                                        \
    "  for i = 1, size do u['k' .. i] = i end\n"

TEST(next_finds_a_key_that_was_added_after_a_traversal) {
    assert_prints(FOR_EACH_TABLE "  for _ in next, u do end\n"
                                 "  u.b = 2; local first = next(u, 'a')\n"
                                 "  rawset(u, 'ab', 2); local second = next(u, 'a')\n"
                                 "  u.ab, u.z = nil, 1\n"
                                 "  print(first, second, next(u, 'a'), (next(u, 'y')))\n"
                                 "end end",
                  "b\tab\tb\tz\nb\tab\tb\tz\nb\tab\tb\tz\nb\tab\tb\tz\n");
}

TEST(a_key_that_is_removed_after_a_traversal_is_collected) {
    assert_prints(FOR_EACH_TABLE "  local weak = setmetatable({}, { __mode = 'v' })\n"
                                 "  ;(function() local key = {}; weak[1], u[key] = key, true end)()\n"
                                 "  ;(function() for _ in next, u do end; u[weak[1]] = nil end)()\n"
                                 "  collectgarbage()\n"
                                 "  local count = 0; for _ in next, u do count = count + 1 end\n"
                                 "  print(weak[1], count)\n"
                                 "end end",
                  "nil\t2\nnil\t2\nnil\t42\nnil\t42\n");
}

/* A search at each step would visit 10^9 keys, and pass the limit on a load's time. */
TEST(a_traversal_may_add_keys_or_look_ahead_in_a_large_table) {
    assert_prints("local t, own, count = {}, setmetatable({}, {}), 0\n"
                  "for i = 1, 40000 do t[2 * i], own[-i] = true, true end\n"
                  "for k in next, t do count = count + 1; if k % 2 == 0 then t[k + 1] = true end end\n"
                  "for k in next, own do assert(next(own, k) == (k < -1 and k + 1 or nil)); own[k] = nil end\n"
                  "print(count, next(own))",
                  "80000\tnil\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(nothing_reaches_files_or_the_clock),
        scratch_test(pairs_and_next_have_one_order),
        scratch_test(a_table_may_change_during_and_between_traversals),
        scratch_test(large_tables_are_traversed_and_sorted_stably),
        scratch_test(no_address_is_printed),
        scratch_test(math_agrees_with_the_c_library),
        scratch_test(random_numbers_follow_the_seed_and_the_hosts_wins),
        scratch_test(random_whole_numbers_are_even_over_their_range),
        scratch_test(a_large_table_is_emptied_in_order_while_it_gains_keys),
        scratch_test(next_sees_every_change_to_a_large_table),
        scratch_test(next_finds_a_key_that_was_added_after_a_traversal),
        scratch_test(a_key_that_is_removed_after_a_traversal_is_collected),
        scratch_test(a_traversal_may_add_keys_or_look_ahead_in_a_large_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
