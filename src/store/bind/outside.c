/* `open_link` and `quit`, and the opening and closing of all that reaches outside the scene. */
#include "store/bind/outside.h"

#include "scene/message.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

host *live_host(const scene *loaded) {
    host *keeper = loaded->options.host;
    return keeper && keeper->live && !loaded->replaying ? keeper : NULL;
}

static bool is_web_address(const char *url) {
    size_t scheme = strncasecmp(url, "https://", 8) == 0 ? 8 : strncasecmp(url, "http://", 7) == 0 ? 7 : 0;
    for (const char *at = url; *at; at++) {
        if ((unsigned char)*at <= ' ' || *at == 0x7f) return false;
    }
    return scheme > 0 && !strchr("/\\?#", url[scheme]);
}

static int open_link(lua_State *lua) {
    refuse_in_signal(lua, "open_link");
    check_argument_count(lua, "open_link", 1, false);
    const char *url = text_argument(lua, 1, "open_link", "the address");
    if (strlen(url) > MAX_LINK) raise_error(lua, "open_link: an address can have %d bytes at most", MAX_LINK);
    if (!is_web_address(url))
        raise_error(lua, "open_link: the address must start with http:// or https:// and a host, and have no spaces");
    host *keeper = live_host(scene_of(lua));
    if (keeper && !keeper->link[0]) {
        memcpy(keeper->link, url, strlen(url) + 1);
    } else if (keeper && strcmp(keeper->link, url) != 0) {
        tell("open_link: a link was dropped, because another is waiting for an answer");
    }
    return 0;
}

static int quit(lua_State *lua) {
    refuse_in_signal(lua, "quit");
    check_argument_count(lua, "quit", 0, false);
    host *keeper = live_host(scene_of(lua));
    if (keeper) keeper->quitting = true;
    return 0;
}

void open_outside(lua_State *lua) {
    lua_register(lua, "open_link", open_link);
    lua_register(lua, "quit", quit);
    open_sounds(lua);
    open_json(lua);
    open_store(lua);
    open_run_objects(lua);
    open_runs(lua);
}

void close_outside(scene *loaded) {
    save_close(loaded->run.saved.scratch);
    open_save *open = loaded->run.saved.open;
    if (open) {
        readings_release(&open->values);
        readings_release(&open->pages);
    }
    free(open);
    json_decref(loaded->run.saved.rules);
}
