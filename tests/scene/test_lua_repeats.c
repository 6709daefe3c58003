/* What Brio's own build of Lua pins down. */
#include "scene/scenes.h"

static void need_own_lua(void) {
    if (OWN_LUA) return;
    print_message("this build has the system's Lua\n");
    skip();
}

TEST(the_length_of_a_table_with_holes_is_the_same_in_every_run) {
    need_own_lua();
    const char *lua = "local lengths = {}\n"
                      "for round = 1, 300 do\n"
                      "  local t, keys = {}, {}\n"
                      "  for step = 1, 60 do\n"
                      "    local key = ({ 'k' .. step, {}, rgb(1, 0, 0), coroutine.create(print) })[round % 4 + 1]\n"
                      "    keys[step], t[key] = key, true\n"
                      "    t[keys[math.random(step)]] = nil\n"
                      "    t[math.random(24)] = math.random(4) > 1 or nil\n"
                      "    lengths[round] = ((lengths[round] or 0) * 31 + #t) % 9973\n"
                      "  end\n"
                      "end\n"
                      "print(table.concat(lengths, ' '))";
    const char *first = printed_until(lua, "0");
    for (int run = 0; run < 4; run++) assert_string_equal(printed_until(lua, "0"), first);
}

TEST(the_power_operator_is_brios) {
    need_own_lua();
    assert_prints("for i = 1, 2000 do\n"
                  "  local x, y = 10 * math.random(), i % 2 == 0 and math.random(40) or 9 * math.random()\n"
                  "  assert(x ^ y == math.pow(x, y))\n"
                  "end\n"
                  "print(25 ^ 1.5, 2 ^ 62 == 1 << 62, 1.1 ^ 33 == math.pow(1.1, 33))",
                  "125.0\ttrue\ttrue\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_length_of_a_table_with_holes_is_the_same_in_every_run),
        scratch_test(the_power_operator_is_brios),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
