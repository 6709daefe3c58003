/* A page has no environment. The C library's getenv, which Expat calls, would ask WASI for one and exit without it. */
#include <stdlib.h>

char *getenv(const char *name) {
    (void)name;
    return NULL;
}
