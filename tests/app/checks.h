/* Running `brio check`, and reading its JSON. */
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "app/scenes.h"

#include <jansson.h>

/* Both last until the next call of either. The exit status must agree with the report's "ok". */
json_t *check_report(const char *const *arguments);
json_t *check_lua(const char *lua); /* as "a.lua" */

/* A path such as "seams.0.fix.speed_x". It must be there. */
json_t *member(json_t *report, const char *path);
double number_at(json_t *report, const char *path);
const char *string_at(json_t *report, const char *path);

#endif
