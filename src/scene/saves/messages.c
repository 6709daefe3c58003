/* `tell_host`, which gives the host any value that could be saved. */
#include "scene/saves/saves.h"

static int tell_host(lua_State *lua) {
    brio_refuse_in_signal(lua, "tell_host");
    brio_check_argument_count(lua, "tell_host", 2, false);
    const char *name = brio_text_argument(lua, 1, "tell_host", "the name");
    const json_t *value = brio_to_json(lua, 2, "tell_host");
    /* Made whether or not it is sent, so that Lua's memory is the same in a replay. */
    size_t size = json_dumpb(value, NULL, 0, CANONICAL_JSON);
    char *json = lua_newuserdatauv(lua, size + 1, 0);
    json[json_dumpb(value, json, size, CANONICAL_JSON)] = '\0';
    const brio_host *host = &scene_of(lua)->options.host;
    if (host->message && brio_playback_of(scene_of(lua)) == BRIO_PLAYBACK_LIVE) host->message(host->user, name, json);
    return 0;
}

void brio_open_messages(lua_State *lua) {
    lua_register(lua, "tell_host", tell_host);
}
