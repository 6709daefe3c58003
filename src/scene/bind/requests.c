/* `open_link` and `quit`. */
#include "base/words.h"
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <string.h>

static bool is_web_address(const char *url) {
    for (const char *at = url; *at; at++) {
        if ((unsigned char)*at <= ' ' || *at == 0x7f) return false;
    }
    return (brio_scan_word(&url, "https://") || brio_scan_word(&url, "http://")) && !strchr("/\\?#", *url);
}

void brio_check_address(lua_State *lua, const char *url, const char *name) {
    if (strlen(url) > BRIO_MAX_LINK)
        brio_raise_error(lua, "%s: an address can have %d bytes at most", name, BRIO_MAX_LINK);
    if (!is_web_address(url))
        brio_raise_error(lua, "%s: the address must start with http:// or https:// and a host, and have no spaces",
                         name);
}

static int open_link(lua_State *lua) {
    brio_refuse_in_signal(lua, "open_link");
    brio_check_argument_count(lua, "open_link", 1, false);
    const char *url = brio_text_argument(lua, 1, "open_link", "the address");
    brio_check_address(lua, url, "open_link");
    const brio_host *host = &scene_of(lua)->options.host;
    if (host->open_link && brio_playback_of(scene_of(lua)) == BRIO_PLAYBACK_LIVE) host->open_link(host->user, url);
    return 0;
}

static int quit(lua_State *lua) {
    brio_refuse_in_signal(lua, "quit");
    brio_check_argument_count(lua, "quit", 0, false);
    const brio_host *host = &scene_of(lua)->options.host;
    if (host->quit && brio_playback_of(scene_of(lua)) == BRIO_PLAYBACK_LIVE) host->quit(host->user);
    return 0;
}

void brio_open_requests(lua_State *lua) {
    lua_register(lua, "open_link", open_link);
    lua_register(lua, "quit", quit);
}
