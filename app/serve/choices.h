/* What the options of `brio serve` ask for. Zero means that they did not say. */
#ifndef APP_SERVE_CHOICES_H
#define APP_SERVE_CHOICES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct serve_choices {
    const char *host, *proxy; /* IPv4 addresses */
    const char *database;
    bool has_port;
    int64_t port;        /* 0 is any that is free */
    int64_t verify_time; /* seconds */
} serve_choices;

#endif
