/* The C library reads and writes numbers, and classifies letters, by the host's locale. Each entry to the library puts
 * its thread in the "C" locale, which covers Lua and the readers of files at once. */
#ifndef BRIO_SCENE_VM_C_LOCALE_H
#define BRIO_SCENE_VM_C_LOCALE_H

#include <locale.h>

/* Returns the locale that the thread had, for leave_c_locale. */
static inline locale_t enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static inline void leave_c_locale(locale_t outer) {
    if (outer) freelocale(uselocale(outer));
}

#endif
