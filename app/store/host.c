#include "store/host.h"

#include "message.h"

#include <stdio.h>
#include <string.h>

void host_close(host *self) {
    save_close(self->current);
    self->current = NULL;
}

void host_give_up(host *self, const brio_error *problem) {
    host_close(self);
    self->problem = *problem;
    self->problem_is_news = true;
    tell("%s. It is left as it is, and nothing more is saved.", problem->message);
}

brio_result host_save(host *self, const char *game, save **out, brio_error *error) {
    if (strcmp(game, self->game) != 0) { /* an edit may rename it */
        host_close(self);
        self->problem.message[0] = '\0';
        (void)snprintf(self->game, sizeof self->game, "%s", game);
    }
    if (!self->current && !self->problem.message[0] && save_open(game, &self->current, error) != BRIO_OK)
        host_give_up(self, error);
    brio_result result = self->current ? BRIO_OK : save_open(NULL, &self->current, error);
    *out = self->current;
    return result;
}
