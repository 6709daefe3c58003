#include "app/checks.h"

json_t *check_report(const char *const *arguments) {
    static json_t *report;
    const char *words[32] = {"check", "--json"};
    for (size_t i = 0; arguments[i]; i++) words[2 + i] = arguments[i];
    outcome run = run_program((launch){.arguments = words});
    json_decref(report);
    report = json_loads(run.out, 0, NULL);
    if (!report) fail_msg("no report: %s", run.err);
    assert_exits(run, json_is_true(member(report, "ok")) ? 0 : 1, "");
    return report;
}

json_t *check_lua(const char *lua) {
    write_text("a.lua", lua);
    return check_report(ARGUMENTS("a.lua"));
}

json_t *member(json_t *report, const char *path) {
    for (const char *at = path; report && *at; at += strcspn(at, "."), at += *at == '.') {
        json_t *whole = json_object_get(report, at); /* a key may have a dot in it */
        if (whole) return whole;
        report = json_is_array(report) ? json_array_get(report, strtoul(at, NULL, 10))
                                       : json_object_getn(report, at, strcspn(at, "."));
    }
    if (!report) fail_msg("the report has no %s", path);
    return report;
}

double number_at(json_t *report, const char *path) {
    assert_true(json_is_number(member(report, path)));
    return json_number_value(member(report, path));
}

const char *string_at(json_t *report, const char *path) {
    assert_true(json_is_string(member(report, path)));
    return json_string_value(member(report, path));
}
