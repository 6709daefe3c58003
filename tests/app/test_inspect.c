/* The lines that `brio inspect` prints. */
#include "app/program.h"

#include <jansson.h>

/* Parses the next line of *text, and steps past it. */
static json_t *next_line(const char **text) {
    size_t length = strcspn(*text, "\n");
    assert_true((*text)[length] == '\n');
    json_error_t error;
    json_t *line = json_loadb(*text, length, JSON_REJECT_DUPLICATES, &error);
    if (!line) fail_msg("%s in %s", error.text, *text);
    *text += length + 1;
    return line;
}

static json_t *node_at(const json_t *line, size_t index) {
    return json_array_get(json_object_get(line, "nodes"), index);
}

static double number_in(const json_t *object, const char *key) {
    if (!json_is_number(json_object_get(object, key))) fail_msg("%s is not a number", key);
    return json_number_value(json_object_get(object, key));
}

TEST(each_time_gets_a_line_in_the_order_asked) {
    write_text("a.lua", "print('aside') rect{ width = 1, height = 1, x = function(t) return 100 * t end }");
    const char *text = assert_exits(run_brio("inspect", "a.lua", "--at", "2,0.1,2", "--at=-1e0"), 0, "aside").out;
    const double times[] = {2, 0.1, 2, -1};
    for (size_t i = 0; i < COUNT(times); i++) {
        json_t *line = next_line(&text);
        assert_near(number_in(line, "time"), times[i], 0);
        assert_near(number_in(node_at(line, 0), "x"), 100 * times[i], 0);
        json_decref(line);
    }
    assert_string_equal(text, "");
}

TEST(an_empty_scene_has_no_nodes) {
    write_text("a.lua", "");
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--at", "1")).out,
                        "{\"time\": 1.0, \"nodes\": [], \"version\": 1}\n");
}

TEST(nodes_are_in_scene_coordinates_with_tidy_numbers) {
    write_text("a.lua",
               "local arm = group{ name = 'arm', x = 0.1 + 0.2, rotation = 30, opacity = 0.5, visible = false }\n"
               "circle{ parent = arm, x = 10, radius = 1, rotation = 15, opacity = 0.2 }\n");
    const char *text = assert_succeeds(run_brio("inspect", "a.lua", "--at", "0")).out;
    assert_contains(text, "{\"name\": \"arm\", \"kind\": \"group\", \"x\": 0.3, \"y\": 0, \"rotation\": 30, "
                          "\"opacity\": 0.5, \"visible\": false");
    assert_contains(text, "{\"name\": null, \"kind\": \"circle\", \"x\": 8.960254038, \"y\": 5, \"rotation\": 45, "
                          "\"opacity\": 0.1, \"visible\": false");
}

TEST(a_name_stays_text) {
    const char *name = "\"}, \\ %s\n\té\x01";
    write_text("a.lua", "group{ name = params.name }");
    const char *text =
        assert_succeeds(run_brio("inspect", "a.lua", "--at", "0", "--set", scratch_format("name=%s", name))).out;
    json_t *line = next_line(&text);
    assert_string_equal(json_string_value(json_object_get(node_at(line, 0), "name")), name);
    json_decref(line);
    assert_int_equal(assert_exits(run_brio("inspect", "a.lua", "--at", "0", "--set", "name=\xff"), 1, "UTF-8").out_size,
                     0);
}

TEST(a_kind_adds_its_own_fields) {
    write_text("a.lua", "pan{ text = 'far', speed_x = -120, offset_y = 1e9 + 0.5 }");
    const char *text = assert_succeeds(run_brio("inspect", "a.lua", "--at", "100")).out;
    assert_contains(text, "\"offset_x\": -12000,");
    assert_contains(text, "\"offset_y\": 1000000000.5");
}

TEST(particles_are_listed_on_request) {
    write_text("a.lua",
               "emitter{ x = 5, y = 7, rate = 10, life = 9, direction = 90, speed = 100, size = 4, angle = 30,\n"
               "         color = '#ff8000', alpha = 0.3 }\n"
               "emitter{} group{}\n");
    const char *text = assert_succeeds(run_brio("inspect", "a.lua", "--at", "0.5")).out;
    assert_null(strstr(text, "particles"));
    text = assert_succeeds(run_brio("inspect", "a.lua", "--at", "0.5", "--particles")).out;
    assert_contains(
        text, "\"width\": 4, \"height\": 4, \"angle\": 30, \"alpha\": 0.3, \"age\": 0.45, \"color\": \"#ff8000\"}");
    json_t *line = next_line(&text), *particles = json_object_get(node_at(line, 0), "particles");
    assert_int_equal(json_integer_value(json_object_get(node_at(line, 0), "count")), 5);
    assert_int_equal(json_array_size(particles), 5);
    for (size_t i = 0; i < 5; i++) {
        double age = 0.5 - ((double)i + 0.5) / 10;
        assert_near(number_in(json_array_get(particles, i), "age"), age, 1e-6);
        assert_near(number_in(json_array_get(particles, i), "x"), 5, 1e-4);
        assert_near(number_in(json_array_get(particles, i), "y"), 7 + 100 * age, 1e-4);
    }
    assert_true(json_is_array(json_object_get(node_at(line, 1), "particles")));
    assert_null(json_object_get(node_at(line, 2), "particles"));
    json_decref(line);
}

TEST(a_failure_prints_no_part_of_a_line) {
    write_text("a.lua", "group{}\n"
                        "group{ x = function(t) return t < 1 and 0 or 0 / 0 end }\n");
    const char *text = assert_exits(run_brio("inspect", "a.lua", "--at", "0,1,0"), 1, "a.lua:2").out;
    json_decref(next_line(&text));
    assert_string_equal(text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_time_gets_a_line_in_the_order_asked),
        scratch_test(an_empty_scene_has_no_nodes),
        scratch_test(nodes_are_in_scene_coordinates_with_tidy_numbers),
        scratch_test(a_name_stays_text),
        scratch_test(a_kind_adds_its_own_fields),
        scratch_test(particles_are_listed_on_request),
        scratch_test(a_failure_prints_no_part_of_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
