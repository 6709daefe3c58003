/* A scene's circles, whose client is the page's. */
#include "host/player.h"

#include <stdlib.h>

static const char *list_circles(void *user, const char *game) {
    web_player *self = user;
    free(self->circles);
    return self->circles = page_circles(self, game);
}

static void send_request(void *self, const char *request) {
    page_send_online(self, request);
}

const brio_online_client player_online_client = {.list = list_circles, .send = send_request};

bool web_reply_online(web_player *self, const char *ticket, const char *reply) {
    return player_check_loaded(self) == BRIO_OK &&
           brio_scene_reply_online(self->scene, ticket, reply, &self->error) == BRIO_OK;
}

bool web_report_invitation(web_player *self, const char *reply) {
    return player_check_loaded(self) == BRIO_OK &&
           brio_scene_report_invitation(self->scene, reply, &self->error) == BRIO_OK;
}
