/* Friends' runs, which are verified a slice at a time so that the page goes on. */
#include "host/player.h"

#include "base/error.h"

brio_verifier *web_begin_import(web_player *self, const char *bytes, size_t size) {
    brio_verifier *verifier = NULL;
    if (player_check_loaded(self) == BRIO_OK) brio_verifier_create(self->scene, bytes, size, &verifier, &self->error);
    return verifier;
}

bool web_verify(brio_verifier *verifier, double seconds) {
    return brio_verifier_work(verifier, seconds);
}

const char *web_finish_import(web_player *self, brio_verifier *verifier) {
    char *row;
    if (brio_store_finish_import(self->store, self->scene, verifier, &row, &self->error) != BRIO_OK) return NULL;
    return player_give(self, row);
}

void web_end_import(brio_verifier *verifier) {
    brio_verifier_destroy(verifier);
}

bool web_hears_imports(const web_player *self) {
    return self->scene && brio_scene_hears_imports(self->scene);
}
