/* The pack's files, from memory. No request names anything on the disk. */
#ifndef APP_SERVE_SITE_H
#define APP_SERVE_SITE_H

#include "pack/target.h"
#include "serve/http.h"

typedef struct served_site {
    bundle files;
    buffer *gzipped; /* for each; empty where that is not worth it */
    char tag[20];    /* a hash of them all, as an ETag */
} served_site;

/* Release *out even after a failure. */
brio_result site_create(const package *scene, const runtime *with, served_site *out, brio_error *error);
void site_release(served_site *self);
void site_answer(const served_site *self, exchange *request);

#endif
