/* A game's menu that animates its own variables, with no world. It writes four seconds of pictures, one after another:
 *     build/example-menu | ffmpeg -f image2pipe -framerate 30 -i - menu.gif */
#include <brio/brio.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 270, FPS = 30, ROWS = 4, TOP = 52, PITCH = 42 };

/* The four words, side by side. */
enum { WORD_WIDTH = 16, WORD_HEIGHT = 5 };
static const char *const words[WORD_HEIGHT] = {
    "### #   ### # # #   ### ### ##  # # ### #   ### ### # # ### ### ",
    "# # #   # # # # #   # # # # # # # # #   #   # # #   # #  #   #  ",
    "### #   ### ### #   # # ### # # ### ##  #   ### ##   #   #   #  ",
    "#   #   # #  #  #   # # # # # # # # #   #   #   #   # #  #   #  ",
    "#   ### # #  #  ### ### # # ##  # # ### ### #   ### # # ###  #  ",
};
static const char *const accents[ROWS] = {"#ff4f79", "#ff9440", "#1fc8b4", "#8f6bff"};

/* Plain variables: the animator writes them, and draw() reads them. */
static struct {
    double slide[ROWS], sun_y, cursor_y, cursor_width;
    float fade[ROWS];
    brio_color accent;
    int chosen;
} menu = {.sun_y = 290, .cursor_y = TOP, .accent = {0.2F, 0.1F, 0.5F, 1}};

static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

/* What a press of the down key would do. A new spring takes over from the last with its speed, so it may come at any
 * moment. */
static brio_result choose_next(void *user, const brio_animation_event *event, brio_error *failure) {
    (void)user;
    menu.chosen = (menu.chosen + 1) % ROWS;
    return brio_tween(
        event->animator,
        &BRIO_ANIMATION_DESC(BRIO_MOVES({.real64 = &menu.cursor_y, .to = BRIO_NUMBER(TOP + PITCH * menu.chosen)},
                                        {.color = &menu.accent, .to = BRIO_STRING(accents[menu.chosen])}),
                             .spring = &BRIO_SPRING_DESC(.frequency = 2.5, .damping = 0.55)),
        NULL, failure);
}

static void build(brio_animator *animator) {
    brio_animation intro, step;
    check(brio_timeline(animator, &BRIO_ANIMATION_DESC(.delay = 0.1), &intro, &error));

    const brio_move sunrise[] = {{.real64 = &menu.sun_y, .to = BRIO_NUMBER(158)},
                                 {.color = &menu.accent, .to = BRIO_STRING(accents[0])}};
    check(brio_tween(
        animator,
        &BRIO_ANIMATION_DESC(.moves = sunrise, .move_count = 2, .duration = 1.2, .ease = BRIO_EASE(OUT, CUBIC)), &step,
        &error));
    check(brio_timeline_add(animator, intro, step, BRIO_AT_START, 0, &error));

    /* A stagger: each row sets out 0.1 s after the last. */
    for (int i = 0; i < ROWS; i++) {
        const brio_move enter[] = {{.real64 = &menu.slide[i], .from = BRIO_NUMBER(-160), .to = BRIO_NUMBER(0)},
                                   {.real32 = &menu.fade[i], .to = BRIO_NUMBER(1)}};
        check(brio_tween(
            animator,
            &BRIO_ANIMATION_DESC(.moves = enter, .move_count = 2, .duration = 0.6, .ease = BRIO_EASE(OUT, BACK)), &step,
            &error));
        check(brio_timeline_add(animator, intro, step, BRIO_WITH_LAST, 0.1, &error));
    }

    /* The cursor opens just before the last row lands. Then cues stand in for a player. */
    const brio_move open = {.real64 = &menu.cursor_width, .to = BRIO_NUMBER(170)};
    check(brio_tween(
        animator, &BRIO_ANIMATION_DESC(.moves = &open, .move_count = 1, .duration = 0.4, .ease = BRIO_EASE(OUT, EXPO)),
        &step, &error));
    check(brio_timeline_add(animator, intro, step, BRIO_AFTER_LAST, -0.2, &error));
    const double waits[] = {0.4, 0.7, 0.15, 0.7};
    for (int i = 0; i < 4; i++)
        check(brio_timeline_cue(animator, intro, choose_next, NULL, BRIO_AT_END, waits[i], &error));
}

static void fill(brio_draw_list *list, const brio_pen *pen, brio_rect rect, uint16_t flags, float feather) {
    brio_quad quad = brio_pen_quad(pen, NULL, rect);
    quad.flags |= flags;
    quad.feather = feather;
    check(brio_draw_list_add(list, &quad, &error));
}

static void draw_sunset(brio_draw_list *list) {
    const brio_color night = {0.04F, 0.05F, 0.13F, 1}, cream = {1, 0.93F, 0.75F, 1};
    const double horizon = 208;
    brio_pen pen = brio_pen_make();
    list->background = night;
    pen.color = menu.accent;
    pen.opacity = 0.5F;
    fill(list, &pen, (brio_rect){170, menu.sun_y - 130, 360, 300}, BRIO_QUAD_ELLIPSE, 280);
    pen.color = brio_color_mix(menu.accent, cream, 0.7F);
    pen.opacity = 1;
    fill(list, &pen, (brio_rect){286, menu.sun_y - 64, 128, 128}, BRIO_QUAD_ELLIPSE, 0);
    pen.color = night;
    fill(list, &pen, (brio_rect){0, horizon, WIDTH, HEIGHT - horizon}, 0, 0);
    for (int i = 0; i < 9; i++) {
        double width = (280 - menu.sun_y) * (1 - i / 10.0), ripple = 7 * brio_sin(i * 2.4 + menu.cursor_y / 25);
        pen.color = brio_color_mix(cream, menu.accent, 0.4F + (float)i / 8);
        pen.opacity = 0.8F - (float)i / 12;
        if (width > 0)
            fill(list, &pen, (brio_rect){350 + ripple - width / 2, horizon + 4 + 6 * i, width, 3}, BRIO_QUAD_ELLIPSE,
                 0);
    }
}

/* A pen that slants, with its origin at the left of a row. */
static brio_pen row_pen(double x, double y, float opacity) {
    brio_pen pen = brio_pen_make();
    pen.transform = (brio_transform){.a = 1, .c = -0.25, .d = 1, .tx = 44 + x, .ty = y};
    pen.opacity = opacity < 1 ? opacity : 1; /* the ease overshoots */
    return pen;
}

static void draw(brio_draw_list *list) {
    draw_sunset(list);
    brio_pen pen = row_pen(0, menu.cursor_y, 1);
    pen.color = menu.accent;
    fill(list, &pen, (brio_rect){0, -18, menu.cursor_width, 36}, 0, 0);
    for (int row = 0; row < ROWS; row++) {
        pen = row_pen(menu.slide[row], TOP + PITCH * row, 0.08F * menu.fade[row]);
        fill(list, &pen, (brio_rect){0, -18, 170, 36}, 0, 0);
        pen = row_pen(menu.slide[row] + 20, TOP + PITCH * row - 10, menu.fade[row]);
        for (int y = 0; y < WORD_HEIGHT; y++) {
            const char *line = words[y] + row * WORD_WIDTH;
            for (int x = 0; x < WORD_WIDTH; x++) {
                int run = (int)strspn(line + x, "#");
                if (run > 0) fill(list, &pen, (brio_rect){5 * x, 4 * y, 5 * run, 4}, 0, 0);
                x += run;
            }
        }
    }
}

int main(void) {
    brio_animator *animator;
    brio_raster *raster;
    check(brio_animator_create(NULL, &animator, &error));
    check(brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &error));
    build(animator);

    static uint8_t pixels[HEIGHT * WIDTH][4];
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = WIDTH, .height = HEIGHT);
    brio_draw_list list = {0};
    for (int frame = 0; frame < 4 * FPS; frame++) {
        check(brio_animator_step(animator, 1.0 / FPS, &error));
        brio_draw_list_clear(&list);
        draw(&list);
        check(brio_raster_draw(raster, &list, &target, &error));
        (void)printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
        for (int i = 0; i < HEIGHT * WIDTH; i++) (void)fwrite(pixels[i], 1, 3, stdout);
    }

    brio_draw_list_free(&list);
    brio_raster_destroy(raster);
    brio_animator_destroy(animator);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
