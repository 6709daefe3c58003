/* The files of one version of a scene: which they are, whether they have changed, and the text of its Lua. A scene goes
 * back in time by running again, and must then run the same text, whatever has been saved since. */
#ifndef BRIO_SCENE_VM_SOURCES_H
#define BRIO_SCENE_VM_SOURCES_H

#include <stdbool.h>
#include <stdint.h>

struct lua_State;
struct scene;

typedef struct sources sources;

/* NULL if there is no memory. Destroy it after the scene whose options name it. */
sources *sources_create(void);
void sources_destroy(sources *files);

/* Looks at every file. True if one is not as the scene found it, and none has changed for a moment, so that a save has
 * had time to finish. `now` is in seconds. */
bool sources_changed(sources *files, double now);

/* A hash of the Lua files that the scene has loaded so far, whatever their line ends; 0 if there are none. */
uint64_t sources_digest(const struct scene *loaded);

/* For the binding. Both work for a scene that has no `sources` too. */
/* Call it before a file is read or looked for: one that is missing may yet be saved. It raises no error, so a
 * reader may call back to it; without memory, the file goes unwatched. */
void note_source(struct lua_State *lua, const char *path);
/* As luaL_loadfilex for text, with `check` called before the disk is read. */
int load_source(struct lua_State *lua, const char *path, void (*check)(struct lua_State *lua, const char *path));

#endif
