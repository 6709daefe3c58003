/* The helpers of tests/scene, on the test's folder, together with the command. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "app/pictures.h"
#include "app/program.h"
#include "scene/tracks.h"

/* As assert_prints and check_refusals, but through the command, for what depends on its host. */
void assert_command_prints(const char *lua, const char *expected);
void check_command_refusals(const char *const cases[][2], size_t count);

#endif
