/* The help pages, on standard output. */
#ifndef APP_HELP_H
#define APP_HELP_H

#include "command.h"

void help_program(const command *const *commands, size_t count);
void help_command(const command *chosen);

#endif
