/* The environment, and strings. */
#include "windows/libc/wide.h"

#include "base/path.h"

#include <stdarg.h>

/* A value in UTF-8, which has to last as long as the process. */
typedef struct variable {
    struct variable *next;
    char *text;
} variable;

/* Takes over `text`, and gives the kept string that equals it. */
static char *keep(char *text) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static variable *kept;
    AcquireSRWLockExclusive(&lock);
    variable *found = kept;
    while (found && strcmp(found->text, text) != 0) found = found->next;
    if (!found && (found = malloc(sizeof *found))) {
        *found = (variable){kept, text};
        kept = found;
    } else {
        free(text);
    }
    ReleaseSRWLockExclusive(&lock);
    return found ? found->text : NULL;
}

char *getenv(const char *name) {
    bool is_home = strcmp(name, "HOME") == 0;
    wchar_t *wide_name = brio_widen(is_home ? "USERPROFILE" : name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    char *text = value ? brio_narrow(value) : NULL;
    if (text && is_home) brio_use_slashes(text);
    return text ? keep(text) : NULL;
}

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

int dprintf(int descriptor, const char *format, ...) {
    char *text;
    va_list values;
    va_start(values, format);
    int length = __mingw_vasprintf(&text, format, values);
    va_end(values);
    if (length < 0) return -1;
    length = write(descriptor, text, (unsigned)length);
    free(text);
    return length;
}

#undef strerror

const char *brio_posix_strerror(int code) {
    switch (code) {
    case EBADNAME: return "Windows does not allow this name";
    case EBUSY: return "Another program has it open";
    case ELOOP: return "Too many levels of symbolic links";
    default: return strerror(code);
    }
}
