/* Brio on a renderer that it knows nothing of: brio/mesh.h's triangles through plain OpenGL 1.4. SDL only opens the
 * window. Any other API needs the same two functions, update_textures and draw_batches. */
#include "sparkler.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdlib.h>

enum { MAX_TEXTURES = 256 };

static GLuint textures[MAX_TEXTURES];
static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    SDL_Log("%s", error.message);
    exit(EXIT_FAILURE);
}

static void update_textures(const brio_mesh_frame *frame) {
    if (frame->texture_count > MAX_TEXTURES) check(brio_fail(&error, BRIO_ERROR_LIMIT, "there are too many textures"));
    for (size_t i = 0; i < frame->texture_count; i++) {
        const brio_mesh_texture *wanted = &frame->textures[i];
        if (!wanted->changed) continue;
        glDeleteTextures(1, &textures[i]);
        textures[i] = 0;
        if (wanted->width == 0) continue;
        glGenTextures(1, &textures[i]);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, wanted->width, wanted->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        GLint filter = wanted->filter == BRIO_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    for (size_t i = 0; i < frame->upload_count; i++) {
        brio_pixel_box box = frame->uploads[i].box;
        glBindTexture(GL_TEXTURE_2D, textures[frame->uploads[i].texture]);
        glTexSubImage2D(GL_TEXTURE_2D, 0, box.left, box.top, box.right - box.left, box.bottom - box.top, GL_RGBA,
                        GL_UNSIGNED_BYTE, frame->uploads[i].pixels);
    }
}

static void draw_batches(const brio_mesh_frame *frame, int height) {
    static const GLenum factors[][4] = {
        [BRIO_MESH_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BRIO_MESH_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BRIO_MESH_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [BRIO_MESH_UNDER] = {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE},
    };
    if (frame->batch_count == 0) return;
    glVertexPointer(2, GL_FLOAT, sizeof *frame->vertices, &frame->vertices->x);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *frame->vertices, frame->vertices->color);
    glTexCoordPointer(2, GL_FLOAT, sizeof *frame->vertices, &frame->vertices->u);
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < frame->batch_count; i++) {
        const brio_mesh_batch *batch = &frame->batches[i];
        const GLenum *blend = factors[batch->blend];
        brio_pixel_box clip = batch->clip;
        glBindTexture(GL_TEXTURE_2D, textures[batch->texture]);
        glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
        glScissor(clip.left, height - clip.bottom, clip.right - clip.left, clip.bottom - clip.top); /* y points up */
        glDrawElements(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_INT, frame->indices + batch->first_index);
    }
    glDisable(GL_SCISSOR_TEST);
}

static void draw(brio_mesh *mesh, const brio_draw_list *list, int width, int height) {
    brio_mesh_frame frame;
    check(brio_mesh_build(mesh, list, &BRIO_MESH_TARGET_DESC(.width = width, .height = height, .opaque = true), &frame,
                          &error));
    glViewport(0, 0, width, height);
    glLoadIdentity();
    glOrtho(0, width, height, 0, -1, 1);
    glClearColor(list->background.r, list->background.g, list->background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    update_textures(&frame);
    draw_batches(&frame, height);
}

int main(int count, char **words) {
    (void)count, (void)words;
    SDL_Window *window = SDL_CreateWindow("Brio on OpenGL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 360,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) check(brio_fail(&error, BRIO_ERROR_INVALID, "%s", SDL_GetError()));
    SDL_GL_SetSwapInterval(1);
    glEnable(GL_BLEND);
    glEnable(GL_TEXTURE_2D);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);

    sparkler scene;
    brio_mesh *mesh;
    check(sparkler_open(&scene, &error));
    check(brio_mesh_create(&BRIO_MESH_DESC(.max_texture_side = 2048), &mesh, &error));

    for (bool running = true; running;) {
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) running = false;
            if (event.type == SDL_MOUSEBUTTONDOWN) check(sparkler_click(&scene, &error));
            if (event.type == SDL_MOUSEMOTION) {
                check(sparkler_point(&scene, (brio_vec2){event.motion.x, event.motion.y}, width, height, &error));
            }
        }
        check(sparkler_frame(&scene, (double)SDL_GetTicks64() / 1e3, width, height, &error));
        draw(mesh, &scene.list, width, height);
        SDL_GL_SwapWindow(window);
    }

    brio_mesh_destroy(mesh);
    sparkler_close(&scene);
    SDL_Quit();
    return EXIT_SUCCESS;
}
