#include "app/display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <unistd.h>

static process server;
static Display *connection;
static const char *variable; /* DISPLAY=:N */
static Window window;
static const char *window_words;

/* A window may go between two requests, and Xlib's own handler would then end the test program. */
static int ignore_error(Display *display, XErrorEvent *event) {
    (void)display, (void)event;
    return 0;
}

int display_enter(void **state) {
    int ends[2];
    if (scratch_enter(state) != 0 || pipe(ends) != 0) return -1;
    /* The server picks a free number, and prints it once it is ready. It ends with its last client, come what may. */
    const char *screen = scratch_format("%dx%dx24", DISPLAY_WIDTH, DISPLAY_HEIGHT);
    server = start_program(
        (launch){.program = "Xvfb",
                 .arguments = ARGUMENTS("-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-terminate"),
                 .out = ends[1]});
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    int number;
    bool started = fscanf(answer, "%d%*c", &number) == 1;
    fclose(answer);
    if (!started) {
        print_error("Xvfb did not start: %s\n", finish_program(server).err);
        return -1;
    }
    variable = scratch_format("DISPLAY=:%d", number);
    connection = XOpenDisplay(strchr(variable, ':'));
    XSetErrorHandler(ignore_error);
    if (connection) XSelectInput(connection, DefaultRootWindow(connection), SubstructureNotifyMask);
    return connection ? 0 : -1;
}

int display_leave(void **state) {
    XCloseDisplay(connection);
    kill(server.id, SIGTERM);
    finish_program(server);
    return scratch_leave(state);
}

void use_display_here(void) {
    setenv("DISPLAY", strchr(variable, ':'), 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    unsetenv("WAYLAND_DISPLAY");
}

const char *display_variable(void) {
    return variable;
}

process start_on_display(const char *const *arguments) {
    return start_on_display_with(NULL, arguments);
}

process start_on_display_with(const char *setting, const char *const *arguments) {
    return launch_on_display((launch){.arguments = arguments, .environment = ARGUMENTS(setting)});
}

process launch_on_display(launch how) {
    /* The graphics driver leaks, and is unloaded before the leak checker could tell that it was to blame. The session
     * bus is turned off so that SDL leaves the user's own desktop alone. */
    how.environment = ARGUMENTS(variable, "ASAN_OPTIONS=detect_leaks=0",
                                "DBUS_SESSION_BUS_ADDRESS=disabled:", how.environment ? how.environment[0] : NULL);
    return start_program(how);
}

static bool is_shown_with(Window candidate, const char *words) {
    XWindowAttributes attributes;
    XTextProperty title;
    if (!XGetWindowAttributes(connection, candidate, &attributes) || attributes.map_state != IsViewable) return false;
    if (!XGetWMName(connection, candidate, &title)) return false;
    bool matches = strstr((char *)title.value, words) != NULL;
    XFree(title.value);
    return matches;
}

void await_window(const char *words) {
    window = None;
    window_words = words;
    for (int tries = 0; window == None; keep_waiting(&tries, words)) {
        Window root, parent, *children;
        unsigned count;
        assert_true(XQueryTree(connection, DefaultRootWindow(connection), &root, &parent, &children, &count));
        for (unsigned i = 0; i < count; i++) {
            if (is_shown_with(children[i], words)) window = children[i];
        }
        XFree(children);
    }
}

/* NULL if the window has gone, or has just changed its size. */
static XImage *try_capture(XWindowAttributes *attributes) {
    if (!XGetWindowAttributes(connection, window, attributes)) return NULL;
    return XGetImage(connection, window, 0, 0, attributes->width, attributes->height, AllPlanes, ZPixmap);
}

picture capture_window(void) {
    XWindowAttributes attributes;
    XImage *image;
    /* SDL replaces a window that is already showing when it gives it an OpenGL renderer. */
    for (int tries = 0; !(image = try_capture(&attributes)); keep_waiting(&tries, "the window's picture")) {
        await_window(window_words);
    }
    picture shown = make_picture(attributes.width, attributes.height, 0);
    for (int y = 0; y < shown.height; y++) {
        for (int x = 0; x < shown.width; x++) set_pixel(shown, x, y, (uint32_t)XGetPixel(image, x, y) << 8 | 255);
    }
    XDestroyImage(image);
    return shown;
}

picture await_pixel(int x, int y, uint32_t color) {
    for (int tries = 0;; keep_waiting(&tries, "a pixel's colour")) {
        picture shown = capture_window();
        if (x < shown.width && y < shown.height && get_pixel(shown, x, y) == color) return shown;
    }
}

static bool looks_like(picture shown, picture expected, int tolerance) {
    if (shown.width != expected.width || shown.height != expected.height) return false;
    for (size_t i = 0; i < picture_size(shown); i++) {
        int over_black = (expected.pixels[i] * expected.pixels[i | 3] + 127) / 255;
        if (i % 4 != 3 && abs(shown.pixels[i] - over_black) > tolerance) return false;
    }
    return true;
}

picture await_picture(picture expected, int tolerance) {
    for (int tries = 0;; keep_waiting(&tries, "the picture")) {
        picture shown = capture_window();
        if (looks_like(shown, expected, tolerance)) return shown;
    }
}

void await_size(int width, int height) {
    for (int tries = 0;; keep_waiting(&tries, "the window's size")) {
        XWindowAttributes attributes;
        assert_true(XGetWindowAttributes(connection, window, &attributes));
        if (attributes.width == width && attributes.height == height) return;
    }
}

static void run_xdotool(const char *const *arguments) {
    assert_succeeds(
        run_program((launch){.program = "xdotool", .arguments = arguments, .environment = ARGUMENTS(variable)}));
}

void resize_window(int width, int height) {
    const char *id = scratch_format("%lu", window);
    /* In the corner, all of it stays on the screen. */
    run_xdotool(ARGUMENTS("windowmove", id, "0", "0", "windowsize", "--sync", id, scratch_format("%d", width),
                          scratch_format("%d", height)));
}

void press_key(const char *name) {
    run_xdotool(ARGUMENTS("windowfocus", "--sync", scratch_format("%lu", window), "key", name));
}

void run_with_focus(const char *const *arguments) {
    run_xdotool(ARGUMENTS("windowfocus", "--sync", scratch_format("%lu", window)));
    run_xdotool(arguments);
}

void take_focus_away(void) {
    XSetInputFocus(connection, None, RevertToNone, CurrentTime);
    XFlush(connection);
}

void close_window(void) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = XInternAtom(connection, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(connection, "WM_DELETE_WINDOW", False)}}};
    assert_true(XSendEvent(connection, window, False, NoEventMask, &event));
    XFlush(connection);
}

bool await_fullscreen_request(void) {
    Atom fullscreen = XInternAtom(connection, "_NET_WM_STATE_FULLSCREEN", False);
    for (int tries = 0;; keep_waiting(&tries, "a request for the full screen")) {
        for (XEvent event; XCheckTypedEvent(connection, ClientMessage, &event);) {
            if ((Atom)event.xclient.data.l[1] == fullscreen) return event.xclient.data.l[0] == 1;
        }
    }
}

static Atom atom(const char *name) {
    return XInternAtom(connection, name, False);
}

static void send_drag_message(const char *type, Window source, long version, long offer) {
    XEvent message = {.xclient = {.type = ClientMessage,
                                  .window = window,
                                  .message_type = atom(type),
                                  .format = 32,
                                  .data.l = {(long)source, version << 24, offer}}};
    XSendEvent(connection, window, False, NoEventMask, &message);
}

void drop_file(const char *path) {
    Window source = XCreateSimpleWindow(connection, DefaultRootWindow(connection), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(connection, atom("XdndSelection"), source, CurrentTime);
    send_drag_message("XdndEnter", source, 5, (long)atom("text/uri-list"));
    send_drag_message("XdndDrop", source, 0, CurrentTime);
    XEvent event;
    for (int tries = 0; !XCheckTypedEvent(connection, SelectionRequest, &event);) keep_waiting(&tries, "a drop");
    XSelectionRequestEvent asked = event.xselectionrequest;
    const char *list = scratch_format("file://%s\r\n", path);
    XChangeProperty(connection, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (const unsigned char *)list, (int)strlen(list));
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property,
                                         .time = asked.time};
    XSendEvent(connection, asked.requestor, False, NoEventMask, &event);
    XFlush(connection);
}
