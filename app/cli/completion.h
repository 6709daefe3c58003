/* Shells' completion scripts, on standard output. They are made from the tables that the command line is read with. */
#ifndef APP_CLI_COMPLETION_H
#define APP_CLI_COMPLETION_H

#include "cli/command.h"

void completion_bash(const command *const *commands, size_t count);
void completion_zsh(const command *const *commands, size_t count);
void completion_fish(const command *const *commands, size_t count);

#endif
