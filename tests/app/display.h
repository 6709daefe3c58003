/* An X server for each test, and the eyes and hands of a user in front of it. */
#ifndef TESTS_DISPLAY_H
#define TESTS_DISPLAY_H

#include "app/pictures.h"
#include "app/program.h"

#define DISPLAY_WIDTH 640
#define DISPLAY_HEIGHT 480

/* In place of scratch_test, which it includes. */
#define display_test(name) cmocka_unit_test_setup_teardown(name, display_enter, display_leave)
int display_enter(void **state);
int display_leave(void **state);

/* Makes it this process's own display. */
void use_display_here(void);
/* "DISPLAY=:N", for another program's environment. */
const char *display_variable(void);
/* Starts brio on that display. */
process start_on_display(const char *const *arguments);
/* With one more "NAME=value" in its environment. */
process start_on_display_with(const char *setting, const char *const *arguments);
/* Any program, with one such setting at most. */
process launch_on_display(launch how);

/* Waits for a window with `words` in its title. The calls below are about that one. */
void await_window(const char *words);
picture capture_window(void);
/* Waits until the pixel has the colour, and returns the whole picture in which it does. */
picture await_pixel(int x, int y, uint32_t color);
/* Waits until it shows a file's picture over black, with each channel within `tolerance` levels. */
picture await_picture(picture expected, int tolerance);
void await_size(int width, int height);

void resize_window(int width, int height);
void press_key(const char *name);
/* Gives the window the focus, and runs xdotool: use_hands("keydown", "a", "click", "1"). */
#define use_hands(...) run_with_focus(ARGUMENTS(__VA_ARGS__))
void run_with_focus(const char *const *arguments);
/* As a file manager does. `path` is absolute, and escaped as in a URL. */
void drop_file(const char *path);
void take_focus_away(void);
/* As a window manager does when its close button is clicked. */
void close_window(void);

/* Waits until the window asks the window manager to fill the screen, or to stop, and returns which. */
bool await_fullscreen_request(void);

#endif
