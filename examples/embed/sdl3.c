/* Brio in a game's own SDL 3 loop. The game draws its picture, and Brio adds sparks to it. */
#include "sparkler.h"

#include <brio/sdl.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <stdlib.h>

static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    SDL_Log("%s", error.message);
    exit(EXIT_FAILURE);
}

static void draw_game(SDL_Renderer *renderer, int width, int height) {
    SDL_SetRenderDrawColor(renderer, 11, 16, 38, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 24, 34, 64, 255);
    SDL_RenderFillRect(renderer, &(SDL_FRect){0, (float)height * 5 / 6, (float)width, (float)height});
}

int main(int count, char **words) {
    (void)count, (void)words;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_WindowFlags flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    if (!SDL_CreateWindowAndRenderer("Brio on SDL 3", 640, 360, flags, &window, &renderer)) {
        check(brio_fail(&error, BRIO_ERROR_INVALID, "%s", SDL_GetError()));
    }
    SDL_SetRenderVSync(renderer, 1);

    sparkler scene;
    brio_sdl *backend;
    check(sparkler_open(&scene, &error));
    check(brio_sdl_create(&BRIO_SDL_DESC(.renderer = renderer), &backend, &error));

    for (bool running = true; running;) {
        int width, height;
        SDL_GetRenderOutputSize(renderer, &width, &height);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) running = false;
            if (event.type == SDL_EVENT_RENDER_DEVICE_RESET) brio_sdl_forget_textures(backend);
            if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) check(sparkler_click(&scene, &error));
            if (event.type == SDL_EVENT_MOUSE_MOTION) {
                SDL_ConvertEventToRenderCoordinates(renderer, &event); /* from points */
                brio_vec2 pixel = {(double)event.motion.x, (double)event.motion.y};
                check(sparkler_point(&scene, pixel, width, height, &error));
            }
        }
        draw_game(renderer, width, height);
        check(sparkler_frame(&scene, (double)SDL_GetTicksNS() / 1e9, width, height, &error));
        check(brio_sdl_draw(backend, &scene.list, &BRIO_SDL_TARGET_DESC(.keep = true), &error));
        SDL_RenderPresent(renderer);
    }

    brio_sdl_destroy(backend);
    sparkler_close(&scene);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
