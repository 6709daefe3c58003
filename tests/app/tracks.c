#include "app/tracks.h"

#include <jansson.h>

#define TOLERANCE 1e-6

static const char *inspect(const char *lua, const char *times) {
    write_text("a.lua", scratch_format("%s%s", CAST, lua));
    return assert_succeeds(run_brio("inspect", "a.lua", scratch_format("--at=%s", times))).out;
}

/* Reads the next line of *text, and steps past it. */
static double next_value(const char **text, const char *field) {
    size_t length = strcspn(*text, "\n"), name_length = strcspn(field, ".");
    json_t *line = json_loadb(*text, length, 0, NULL);
    assert_non_null(line);
    *text += length + 1;
    double value = ABSENT;
    const json_t *nodes = json_object_get(line, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *name = json_object_get(node, "name");
        if (json_string_length(name) != name_length || strncmp(json_string_value(name), field, name_length) != 0)
            continue;
        const json_t *number = json_object_get(node, field + name_length + 1);
        assert_true(json_is_number(number));
        value = json_number_value(number);
    }
    json_decref(line);
    return value;
}

double track_at(const char *lua, const char *field, double time) {
    const char *text = inspect(lua, scratch_format("%.17g", time));
    return next_value(&text, field);
}

void check_track(const char *lua, const char *field, const double points[][2], size_t count, const char *file,
                 int line) {
    const char *times = "";
    for (size_t i = 0; i < count; i++) times = scratch_format("%s%s%.17g", times, i ? "," : "", points[i][0]);
    const char *text = inspect(lua, times);
    for (size_t i = 0; i < count; i++) {
        double value = next_value(&text, field), expected = points[i][1];
        if (isnan(expected) ? isnan(value) : fabs(value - expected) <= TOLERANCE) continue;
        print_error("%s is %.10g at %g s, not %.10g, in: %s\n", field, value, points[i][0], expected, lua);
        _fail(file, line);
    }
}

const char *said_until(const char *lua, const char *times) {
    const char *printed = printed_until(scratch_format("%s%s", CAST, lua), times);
    char *said = scratch_allocate(2 * strlen(printed) + 1), *end = said;
    for (; *printed && printed[1]; printed++) {
        if (*printed == '\n') *end++ = ';';
        *end++ = *printed == '\n' || *printed == '\t' ? ' ' : *printed;
    }
    return said;
}
