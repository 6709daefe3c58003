/* Brio in a game's own SDL 2 loop. The game draws its picture, and Brio adds sparks to it. */
#include "sparkler.h"

#include <brio/sdl.h>

#include <SDL.h>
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
    SDL_RenderFillRect(renderer, &(SDL_Rect){0, height * 5 / 6, width, height});
}

int main(int count, char **words) {
    (void)count, (void)words;
    SDL_Window *window = SDL_CreateWindow("Brio on SDL 2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 360,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) check(brio_fail(&error, BRIO_ERROR_INVALID, "%s", SDL_GetError()));

    sparkler scene;
    brio_sdl *backend;
    check(sparkler_open(&scene, &error));
    check(brio_sdl_create(&BRIO_SDL_DESC(.renderer = renderer), &backend, &error));

    for (bool running = true; running;) {
        int width, height, points;
        SDL_GetRendererOutputSize(renderer, &width, &height);
        SDL_GetWindowSize(window, &points, NULL);
        double density = (double)width / points; /* events are in points */
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) running = false;
            if (event.type == SDL_RENDER_DEVICE_RESET) brio_sdl_forget_textures(backend);
            if (event.type == SDL_MOUSEBUTTONDOWN) check(sparkler_click(&scene, &error));
            if (event.type == SDL_MOUSEMOTION) {
                brio_vec2 pixel = {event.motion.x * density, event.motion.y * density};
                check(sparkler_point(&scene, pixel, width, height, &error));
            }
        }
        draw_game(renderer, width, height);
        check(sparkler_frame(&scene, (double)SDL_GetTicks64() / 1e3, width, height, &error));
        check(brio_sdl_draw(backend, &scene.list, &BRIO_SDL_TARGET_DESC(.keep = true), &error));
        SDL_RenderPresent(renderer);
    }

    brio_sdl_destroy(backend);
    sparkler_close(&scene);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
