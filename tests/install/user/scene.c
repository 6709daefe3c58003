/* A user's program with a Lua scene, and with WITH_STORE a save. It prints what the scene counts. */
#include <brio/file.h>
#include <brio/store.h>

#include <stdio.h>

int main(void) {
    static const char lua[] = "store.open 'counter' store.set('n', store.get('n', 0) + 1)\n"
                              "function count() return store.get 'n' end";
    brio_scene_desc desc = BRIO_SCENE_DESC(.path = "main.lua");
    brio_error error;
    brio_memory_file file = {"main.lua", lua, sizeof lua - 1};
    brio_result result = brio_files_open_memory(&file, 1, NULL, &desc.host.files, &error);
#ifdef WITH_STORE
    if (result == BRIO_OK) result = brio_store_create(&BRIO_STORE_DESC(.folder = "saves"), &desc.host.store, &error);
#endif
    brio_value count = {0};
    for (int run = 0; run < 3 && result == BRIO_OK; run++) {
        brio_scene *scene;
        result = brio_scene_load(&desc, &scene, &error);
        if (result == BRIO_OK) result = brio_scene_call(scene, "count", NULL, 0, &count, 1, &error);
        brio_scene_destroy(scene);
    }
    if (result != BRIO_OK) return puts(error.message), 1;
    printf("%g", count.as.number);
    return 0;
}
