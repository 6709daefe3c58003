/* Shared by the files of the global `online`. */
#ifndef BRIO_SCENE_SAVES_ONLINE_H
#define BRIO_SCENE_SAVES_ONLINE_H

#include "scene/saves/saves.h"

#define NOT_ONLINE "there are no online boards here: they need the game's page or app, with a server"

/* online.c */
void brio_open_online(lua_State *lua);
/* Pushes what a callback gets for the value of a reply, which is at `question` in the replay. */
void brio_push_online_value(lua_State *lua, const json_t *wanted, json_t *value, const char *question);
/* The run that online.fetch has brought for that id, pushed as by brio_hold_json; or JSON's null. */
json_t *brio_find_fetched_run(lua_State *lua, const char *id);

/* online_replies.c */
/* With the table `online` on the top. */
void brio_open_online_replies(lua_State *lua);
/* The player's circles in this tick; NULL if there are no online boards. Borrowed until the next call. */
json_t *brio_known_circles(lua_State *lua);
/* Sends the request, unless there is a `problem`. The function at `callback`, if that is not 0 or nil, hears of the
 * outcome either way, and never before this has returned. It pushes and counts the results for Lua's caller. */
int brio_request_online(lua_State *lua, json_t *wanted, int callback, const char *problem);

#endif
