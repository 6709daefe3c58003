// A user's C++ program on the core. It prints a node's x.
#include <brio/brio.h>

#include <cstdio>

int main() {
    brio_world_desc desc{};
    desc.struct_size = sizeof desc;
    brio_world *world;
    if (brio_world_create(&desc, &world, nullptr) != BRIO_OK) return 1;
    brio_setting x{};
    x.name = "x";
    x.value.type = BRIO_TYPE_NUMBER;
    x.value.as.number = 42;
    brio_entity node;
    brio_value found{};
    if (brio_spawn(world, "rect", &x, 1, &node, nullptr) == BRIO_OK) brio_get(world, node, "x", 0, &found, nullptr);
    std::printf("%g", found.as.number);
    brio_world_destroy(world);
}
