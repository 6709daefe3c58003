/* The help pages, on standard output. */
#ifndef APP_CLI_HELP_H
#define APP_CLI_HELP_H

#include "cli/command.h"

/* The man page has these too. */
#define HELP_PURPOSE "Brio plays 2D motion scenes in a window, and renders them to files."
#define HELP_SCENE                                                                                                     \
    "SCENE is a .lua file, a folder with main.lua, a .brio or .zip of one, an SVG, a Lottie,\nor a particle effect."
#define HELP_STATUS "0 done, 1 the scene, an input or an output failed, 2 wrong usage."

/* Those that stand in place of a command, up to an empty one. main.c reads them. */
extern const option program_options[];

void help_program(const command *const *commands, size_t count);
void help_command(const command *chosen);

#endif
