#include "serve/api.h"

#include "base/strings.h"
#include "native/message.h"

#define VERSION_PATH API_PATH "1/"

typedef struct route {
    const char *method, *path; /* a closing slash stands for an id */
    api_route *answer;
    bool is_open; /* it needs no key */
} route;

static const route routes[] = {{"POST", "circles", circles_create, true}, {"GET", "circle", circles_describe, false},
                               {"POST", "members", circles_join, false},  {"GET", "scores", boards_give_page, false},
                               {"POST", "runs", boards_add_run, false},   {"GET", "runs/", boards_give_run, false}};

bool api_conclude(const service *self, exchange *request, transaction *work) {
    brio_error error;
    if (transaction_end(work, &error) == BRIO_OK) return true;
    tell("cannot use the database %s: %s", database_path(self->base), error.message);
    return http_refuse(request, HTTP_UNAVAILABLE, "the server cannot use its database");
}

/* NULL if it has refused the request. */
static const route *find_route(const service *self, exchange *request) {
    if (!brio_starts_with(request->path, VERSION_PATH)) {
        http_refuse(request, HTTP_NOT_FOUND, "this server has only version 1 of the interface");
        return NULL;
    }
    const char *game = request->path + strlen(VERSION_PATH);
    const size_t length = strlen(self->game);
    if (!self->base || !brio_starts_with(game, self->game) || game[length] != '/') {
        http_refuse(request, HTTP_NOT_FOUND, "this server has no boards for that game");
        return NULL;
    }
    const char *path = game + length + 1, *slash = strchr(path, '/');
    const size_t compared = slash ? (size_t)(slash + 1 - path) : SIZE_MAX;
    for (const route *known = routes; known < routes + BRIO_COUNT(routes); known++) {
        if (strncmp(path, known->path, compared) == 0 && strcmp(request->method, known->method) == 0) return known;
    }
    http_refuse(request, HTTP_NOT_FOUND, "the interface has no such method and path");
    return NULL;
}

void api_answer(service *self, exchange *request) {
    if (strcmp(request->method, "OPTIONS") == 0) {
        http_respond(request, HTTP_NO_CONTENT,
                     "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Methods: GET, POST\r\n"
                     "Access-Control-Allow-Headers: Authorization, Content-Type\r\nAccess-Control-Max-Age: 86400\r\n",
                     NULL, 0);
        return;
    }
    visitor who = {0};
    const route *chosen = find_route(self, request);
    if (!chosen || !(chosen->is_open || circles_identify(self, request, &who))) return;
    if (strcmp(chosen->method, "POST") != 0) {
        chosen->answer(self, request, &who);
    } else if (http_admit(request, rates_begin_post(self->rates, request->client) ? 0 : 1)) {
        chosen->answer(self, request, &who);
        rates_end_post(self->rates, request->client);
    }
}
