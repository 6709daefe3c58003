/* The part of the reference that no table of properties describes: the scene language's functions and objects. */
#ifndef APP_REFERENCE_LANGUAGE_H
#define APP_REFERENCE_LANGUAGE_H

#include <stdio.h>

/* The sections that follow the kinds in the Markdown page. */
void language_write_manual(FILE *out);
/* The start of the definitions, on which those of the kinds build. */
void language_write_definitions(FILE *out);

#endif
