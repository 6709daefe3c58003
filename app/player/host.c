#include "player/host.h"

#include "native/host.h"
#include "native/message.h"

#include <SDL.h>

#include <string.h>

static void hold_link(void *user, const char *url) {
    player_host *self = user;
    if (!self->link[0]) {
        memcpy(self->link, url, strlen(url) + 1);
    } else if (strcmp(self->link, url) != 0) {
        tell("open_link: a link was dropped, because another is waiting for an answer");
    }
}

static void begin_quitting(void *user) {
    ((player_host *)user)->quitting = true;
}

static brio_playback playback(void *user) {
    const player_host *self = user;
    return self->live ? BRIO_PLAYBACK_LIVE : self->from_file ? BRIO_PLAYBACK_REPLAY : BRIO_PLAYBACK_PAST;
}

static void hold_notice(void *user, brio_store_news news, const char *message) {
    player_host *self = user;
    brio_fail(&self->notice, BRIO_ERROR_FILE, "%s", message);
    self->notice_is_problem = news != BRIO_STORE_NOTE;
    native_store_desc().notify(NULL, news, message);
}

static void copy_link(void *user, const char *link) {
    if (SDL_SetClipboardText(link) != 0) {
        hold_notice(user, BRIO_STORE_PROBLEM, "the link could not be put on the clipboard");
    } else if (*link == '#') {
        hold_notice(user, BRIO_STORE_NOTE, "the run is on the clipboard; a friend can paste it into this game");
    } else {
        hold_notice(user, BRIO_STORE_NOTE, "the link is on the clipboard");
    }
}

brio_result host_open(player_host *self, brio_host *table, brio_error *error) {
    brio_store_desc desc = native_store_desc();
    desc.user = self;
    desc.notify = hold_notice;
    BRIO_TRY(brio_store_create(&desc, &self->store, error));
    table->user = self;
    table->store = self->store;
    table->open_link = hold_link;
    table->quit = begin_quitting;
    table->share = copy_link;
    table->playback = playback;
    return BRIO_OK;
}

void host_close(player_host *self) {
    brio_store_destroy(self->store);
    self->store = NULL;
}
