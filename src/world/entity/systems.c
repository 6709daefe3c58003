/* The list of systems, kept in the order in which they run. */
#include "base/error.h"
#include "base/memory.h"
#include "world/entity/entity.h"

#include <string.h>

/* It is found by the address of its name, because its init may have added others before it. */
static void withdraw(brio_world *world, const char *name) {
    size_t at = 0;
    while (world->systems[at].name != name) at++;
    for (world->system_count--; at < world->system_count; at++) world->systems[at] = world->systems[at + 1];
    brio_free_constant(&world->allocator, name);
}

brio_result brio_system_add(brio_world *world, const brio_system_desc *desc, brio_error *error) {
    brio_system_desc given;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "system", error));
    if (world->advancing) return BRIO_INVALID(error, "system: it cannot be added while the world is being advanced");
    if (!given.name || !given.name[0]) return BRIO_INVALID(error, "system: it needs a name");
    for (size_t i = 0; i < world->system_count; i++) {
        if (strcmp(world->systems[i].name, given.name) != 0) continue;
        return BRIO_INVALID(error, "system: there is a \"%.60s\" already", given.name);
    }
    BRIO_TRY(brio_grow(&world->allocator, &world->systems, &world->system_capacity, world->system_count + 1,
                       sizeof given, error));
    given.name = brio_duplicate(&world->allocator, given.name, strlen(given.name) + 1);
    if (!given.name) return BRIO_NO_MEMORY(error);
    size_t at = world->system_count++;
    for (; at > 0 && world->systems[at - 1].order > given.order; at--) world->systems[at] = world->systems[at - 1];
    world->systems[at] = given;
    brio_result result = given.init ? given.init(given.user, world, error) : BRIO_OK;
    if (result != BRIO_OK) withdraw(world, given.name);
    return result;
}

void brio_release_systems(brio_world *world) {
    while (world->system_count > 0) {
        const brio_system_desc *system = &world->systems[--world->system_count];
        if (system->release) system->release(system->user);
        brio_free_constant(&world->allocator, system->name);
    }
    brio_free(&world->allocator, world->systems);
}
