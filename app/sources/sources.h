/* The Lua files that this process has read. */
#ifndef APP_SOURCES_SOURCES_H
#define APP_SOURCES_SOURCES_H

#include <brio/base.h>

typedef brio_result source_visitor(void *user, const char *path, const char *text, brio_error *error);

/* Visits each, until a visit fails. The inputs do not say which of an archive's files were run, so with `in_archives`
 * all of them count. */
brio_result sources_visit(bool in_archives, source_visitor *visit, void *user, brio_error *error);

#endif
