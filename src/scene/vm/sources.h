/* The text of a scene's Lua. A scene goes back in time by running again, and must then run the same text, whatever has
 * been saved since. */
#ifndef BRIO_SCENE_VM_SOURCES_H
#define BRIO_SCENE_VM_SOURCES_H

struct lua_State;
struct brio_scene;

typedef struct sources sources;

void release_sources(struct brio_scene *loaded);

/* Call it before a file is read or looked for: one that is missing may yet be saved. It raises no error, so a
 * reader may call back to it. */
void note_source(struct lua_State *lua, const char *path);
/* As luaL_loadfilex for text, with `check` called before the disk is read. */
int load_source(struct lua_State *lua, const char *path, void (*check)(struct lua_State *lua, const char *path));

#endif
