/* An effect that was tuned in `brio play hit.lua`, in a game's own SDL 2 loop. Balls bounce around the window, and each
 * bounce and each click spawns the effect. The build defines HIT as the path of that file. */
#include <brio/scene.h>
#include <brio/sdl.h>

#include <SDL.h>
#include <stdlib.h>

#define BALLS 8

static brio_error error;
static brio_scene *hits;

static void check(brio_result result) {
    if (result != BRIO_OK) SDL_Log("%s", error.message), exit(EXIT_FAILURE);
}

static void hit(double x, double y) {
    check(brio_scene_instance(hits, HIT, BRIO_SETTINGS({"x", BRIO_NUMBER(x)}, {"y", BRIO_NUMBER(y)}), NULL, &error));
}

typedef struct ball {
    double x, y, speed_x, speed_y;
} ball;

/* Returns whether it has met a wall. */
static bool bounce(double *place, double *speed, double seconds, int size) {
    *place += *speed * seconds;
    bool outside = *speed < 0 ? *place < 40 : *place > size - 40;
    if (outside) *speed = -*speed;
    return outside;
}

static void play_game(SDL_Renderer *renderer, ball *balls, double seconds, int width, int height) {
    SDL_SetRenderDrawColor(renderer, 11, 16, 38, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 24, 34, 64, 255);
    SDL_RenderDrawRect(renderer, &(SDL_Rect){36, 36, width - 72, height - 72});
    SDL_SetRenderDrawColor(renderer, 150, 170, 210, 255);
    for (ball *each = balls; each < balls + BALLS; each++) {
        if (bounce(&each->x, &each->speed_x, seconds, width)) hit(each->x, each->y);
        if (bounce(&each->y, &each->speed_y, seconds, height)) hit(each->x, each->y);
        SDL_RenderFillRect(renderer, &(SDL_Rect){(int)each->x - 4, (int)each->y - 4, 8, 8});
    }
}

int main(int count, char **words) {
    (void)count, (void)words;
    SDL_Window *window = SDL_CreateWindow("Brio on every hit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 360,
                                          SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) return SDL_Log("%s", SDL_GetError()), EXIT_FAILURE;
    ball balls[BALLS];
    for (int i = 0; i < BALLS; i++) balls[i] = (ball){70 + 70 * i, 60 + 33 * i, 230 - 65 * i, 60 + 17 * i};

    brio_sdl *backend;
    brio_draw_list list = {0};
    check(brio_scene_load(&BRIO_SCENE_DESC(.host.files = brio_files_folder(NULL)), &hits, &error));
    check(brio_sdl_create(&BRIO_SDL_DESC(.renderer = renderer), &backend, &error));

    double time = 0;
    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) running = false;
            if (event.type == SDL_MOUSEBUTTONDOWN) hit(event.button.x, event.button.y);
        }
        int width, height;
        SDL_GetRendererOutputSize(renderer, &width, &height);
        double before = time;
        time = (double)SDL_GetTicks64() / 1e3;
        play_game(renderer, balls, SDL_min(time - before, 0.05), width, height);

        brio_draw_list_clear(&list);
        check(brio_scene_draw(hits, &BRIO_FRAME_DESC(.time = time, .width = width, .height = height), &list, &error));
        check(brio_sdl_draw(backend, &list, &BRIO_SDL_TARGET_DESC(.keep = true), &error));
        SDL_RenderPresent(renderer);
    }

    brio_draw_list_free(&list), brio_sdl_destroy(backend), brio_scene_destroy(hits);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
