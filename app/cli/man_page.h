/* The man page, in roff, on standard output. It is made from the same tables as the help pages. */
#ifndef APP_CLI_MAN_PAGE_H
#define APP_CLI_MAN_PAGE_H

#include "cli/command.h"

void man_page(const command *const *commands, size_t count);

#endif
