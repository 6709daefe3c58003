#include "scene/tracks.h"

#define TOLERANCE 1e-6

typedef struct track {
    const char *field;
    double *values;
} track;

static double number_of(const brio_report *node, const char *name) {
    if (strcmp(name, "x") == 0) return node->position.x;
    if (strcmp(name, "y") == 0) return node->position.y;
    if (strcmp(name, "rotation") == 0) return node->rotation;
    if (strcmp(name, "opacity") == 0) return node->opacity;
    for (size_t i = 0; i < node->field_count; i++) {
        const brio_setting *field = &node->fields[i];
        if (strcmp(field->name, name) == 0 && field->value.type == BRIO_TYPE_NUMBER) return field->value.as.number;
    }
    fail_msg("a %s reports no number called %s", node->kind, name);
    return 0;
}

static void note_value(void *user, size_t index, const brio_report *node) {
    const track *self = user;
    size_t length = strcspn(self->field, ".");
    if (node->name && strlen(node->name) == length && strncmp(node->name, self->field, length) == 0)
        self->values[index] = number_of(node, self->field + length + 1);
}

static const double *follow(const char *lua, const char *field, const char *times, size_t count) {
    track self = {field, scratch_allocate(count * sizeof(double))};
    for (size_t i = 0; i < count; i++) self.values[i] = ABSENT;
    assert_ok(inspect_scene(scene_desc(scratch_format("%s%s", CAST, lua)), times, note_value, &self));
    return self.values;
}

double track_at(const char *lua, const char *field, double time) {
    return *follow(lua, field, scratch_format("%.17g", time), 1);
}

void check_track(const char *lua, const char *field, const double points[][2], size_t count, const char *file,
                 int line) {
    const char *times = "";
    for (size_t i = 0; i < count; i++) times = scratch_format("%s%s%.17g", times, i ? "," : "", points[i][0]);
    const double *values = follow(lua, field, times, count);
    for (size_t i = 0; i < count; i++) {
        double value = values[i], expected = points[i][1];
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
