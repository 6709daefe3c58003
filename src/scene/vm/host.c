/* The scene's side of its host's table, and the entries by which the host comes in. */
#include "base/error.h"
#include "scene/history.h"
#include "scene/vm/vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

brio_result enter_scene(scene *loaded, scene_entry *entry, brio_error *error) {
    if (!loaded) return BRIO_INVALID(error, "the scene is NULL");
    if (loaded->entered || loaded->run.limits.running)
        return BRIO_INVALID(error, "the scene is running; this call must wait until it has returned");
    if (loaded->world && brio_world_change_count(loaded->world) != loaded->past.changes_seen)
        forget_history(loaded, "the host has changed its world outside brio_scene_apply");
    entry->loaded = loaded;
    entry->error = error ? error : &entry->unwanted;
    entry->locale = enter_c_locale();
    loaded->entered = true;
    return BRIO_OK;
}

brio_result leave_scene(scene_entry *entry, brio_result result) {
    scene *loaded = entry->loaded;
    if (loaded->world) loaded->past.changes_seen = brio_world_change_count(loaded->world);
    loaded->entered = false;
    leave_c_locale(entry->locale);
    return result;
}

void host_log(const brio_host *host, brio_log_kind kind, const char *format, ...) {
    if (!host->log) return;
    char text[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    host->log(host->user, kind, text, strlen(text));
}

void print_warning(void *loaded, const char *message) {
    const brio_host *host = &((const scene *)loaded)->options.host;
    if (host->log) host->log(host->user, BRIO_LOG_WARNING, message, strlen(message));
}

brio_playback playback_of(const scene *loaded) {
    const brio_host *host = &loaded->options.host;
    brio_playback playback = host->playback ? host->playback(host->user) : BRIO_PLAYBACK_LIVE;
    return playback == BRIO_PLAYBACK_LIVE && loaded->replaying ? BRIO_PLAYBACK_PAST : playback;
}

void lock_replay(const scene *loaded, bool locked) {
    const brio_host *host = &loaded->options.host;
    if (host->lock_replay) host->lock_replay(host->user, locked);
}
