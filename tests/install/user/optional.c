/* A user's program on the optional libraries. It prints an answer from each. */
#include <brio/font_file.h>
#include <brio/image_file.h>
#include <brio/physics.h>
#include <brio/sdl.h>

#include <SDL.h>
#include <stdio.h>

int main(void) {
    static const char gif[] = "GIF89a\3\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\3\0\1\0\0\2\2\x84\x0b\0;";
    brio_image *image;
    brio_font *font;
    brio_world *world;
    brio_physics *physics;
    brio_sdl *backend;
    brio_error error;
    if (brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = gif, .size = sizeof gif - 1), &image, &error) != BRIO_OK ||
        brio_font_load(NULL, NULL, &font, &error) != BRIO_OK ||
        brio_world_create(&BRIO_WORLD_DESC(.font = font), &world, &error) != BRIO_OK ||
        brio_physics_add(world, &BRIO_PHYSICS_DESC(.allocator = {0}), &physics, &error) != BRIO_OK) {
        puts(error.message);
        return 1;
    }
    SDL_Renderer *software = SDL_CreateSoftwareRenderer(SDL_CreateRGBSurface(0, 8, 8, 32, 0, 0, 0, 0));
    bool refused = brio_sdl_create(&BRIO_SDL_DESC(.renderer = software), &backend, NULL) == BRIO_ERROR_INVALID;
    printf("%d %g %s", brio_image_width(image), brio_physics_gravity(physics).y, refused ? "refused" : "taken");
    return 0;
}
