#include "serve/site.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"

#include <inttypes.h>
#include <stdio.h>

brio_result site_create(const package *scene, const runtime *with, served_site *out, brio_error *error) {
    BRIO_TRY(site_files(scene, with, &out->files, error));
    if (!(out->gzipped = calloc(out->files.count, sizeof *out->gzipped))) return BRIO_NO_MEMORY(error);
    uint64_t hash = 0;
    for (size_t i = 0; i < out->files.count; i++) {
        const bundle_file *file = &out->files.files[i];
        hash = brio_hash_bytes(hash, file->content.bytes, file->content.size);
        if (!brio_has_extension(file->name, ".png") && !brio_has_extension(file->name, ".brio"))
            buffer_add_gzip(&out->gzipped[i], &file->content);
        BRIO_TRY(buffer_check(&out->gzipped[i], error));
    }
    (void)snprintf(out->tag, sizeof out->tag, "\"%016" PRIx64 "\"", hash);
    return BRIO_OK;
}

void site_release(served_site *self) {
    for (size_t i = 0; self->gzipped && i < self->files.count; i++) buffer_release(&self->gzipped[i]);
    free(self->gzipped);
    bundle_release(&self->files);
}

static const char *type_of(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript"},
        {".wasm", "application/wasm"},         {".png", "image/png"},
        {".txt", "text/plain; charset=utf-8"}, {".webmanifest", "application/manifest+json"}};
    for (size_t i = 0; i < BRIO_COUNT(types); i++) {
        if (brio_has_extension(name, types[i][0])) return types[i][1];
    }
    return "application/octet-stream";
}

static const bundle_file *find_file(const served_site *self, const char *path) {
    if (*path != '/') return NULL;
    for (size_t i = 0; i < self->files.count; i++) {
        if (strcmp(self->files.files[i].name, path[1] ? path + 1 : "index.html") == 0) return &self->files.files[i];
    }
    return NULL;
}

void site_answer(const served_site *self, exchange *request) {
    const bundle_file *file = find_file(self, request->path);
    if (!file) {
        http_refuse(request, HTTP_NOT_FOUND, "there is no such file");
        return;
    }
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0) {
        http_respond(request, HTTP_METHOD_NOT_ALLOWED, "Allow: GET, HEAD\r\n", NULL, 0);
        return;
    }
    const buffer *gzipped = &self->gzipped[file - self->files.files];
    const bool packs = gzipped->size > 0 && strstr(http_header(request, "Accept-Encoding"), "gzip");
    const buffer *body = packs ? gzipped : &file->content;
    char headers[256];
    (void)snprintf(headers, sizeof headers,
                   "Content-Type: %s\r\n%sVary: Accept-Encoding\r\nCache-Control: no-cache\r\nETag: W/%s\r\n",
                   type_of(file->name), packs ? "Content-Encoding: gzip\r\n" : "", self->tag);
    const bool is_kept = strstr(http_header(request, "If-None-Match"), self->tag);
    http_respond(request, is_kept ? HTTP_NOT_MODIFIED : HTTP_OK, headers, body->bytes, is_kept ? 0 : body->size);
}
