/* The input system: a queue of events, and the state that they have made. It uses the world's public API alone. */
#include <brio/camera.h>
#include <brio/input.h>
#include <brio/system.h>

#include "base/error.h"
#include "base/memory.h"
#include "world/entity/entity.h"
#include "world/input/text_line.h"

#include <math.h>
#include <string.h>

/* A finger is kept as one more button. */
enum {
    FIRST_FINGER = BRIO_PAD_RIGHT + 1,
    SWITCH_COUNT = FIRST_FINGER + BRIO_MAX_TOUCHES,
    AXIS_COUNT = BRIO_PAD_AXIS_RIGHT_TRIGGER + 1
};

/* What lasts for one tick. */
typedef struct moment {
    bool changed[SWITCH_COUNT];
    brio_vec2 wheel;
    bool pointer_pinned; /* something was clicked or touched where it is */
    bool resized;
    bool text_ended;
    bool eventful; /* so the next tick must run, to clear all this */
} moment;

struct brio_input {
    brio_allocator allocator;
    brio_world *world;
    brio_input_event *events;
    size_t next, count, capacity; /* those from `next` on are waiting */
    int64_t tick;                 /* the last that this system ran */

    bool held[SWITCH_COUNT];
    double axes[AXIS_COUNT];
    brio_vec2 pointer, fingers[BRIO_MAX_TOUCHES];
    int32_t leading_finger; /* the last to land */
    brio_rect view;         /* while a tick runs: what its events have made of the world's */
    brio_text_line line;
    moment now;
};

/* Each of these applies an event, or returns false and changes nothing if it must wait for the next tick. */

static bool set_switch(brio_input *input, int32_t which, bool held) {
    if (input->held[which] == held) return true;
    if (input->now.changed[which]) return false;
    input->held[which] = held;
    input->now.changed[which] = true;
    if (which >= BRIO_MOUSE_LEFT && which <= BRIO_MOUSE_FORWARD) input->now.pointer_pinned = true;
    if (which == FIRST_FINGER + input->leading_finger) input->now.pointer_pinned = true;
    return true;
}

static bool move_pointer(brio_input *input, brio_vec2 point) {
    if (input->now.pointer_pinned && (point.x != input->pointer.x || point.y != input->pointer.y)) return false;
    input->pointer = point;
    return true;
}

static bool touch(brio_input *input, int32_t finger, brio_vec2 point) {
    bool lands = !input->held[FIRST_FINGER + finger];
    if (input->now.changed[FIRST_FINGER + finger]) return false;
    if ((lands || finger == input->leading_finger) && !move_pointer(input, point)) return false;
    if (lands) input->leading_finger = finger;
    input->fingers[finger] = point;
    return set_switch(input, FIRST_FINGER + finger, true);
}

static bool release_all(brio_input *input) {
    for (int32_t i = 0; i < SWITCH_COUNT; i++) {
        if (input->held[i] && input->now.changed[i]) return false;
    }
    for (int32_t i = 0; i < SWITCH_COUNT; i++) set_switch(input, i, false);
    memset(input->axes, 0, sizeof input->axes);
    return true;
}

/* What follows the end of a line waits, since the game may ask for another on this tick. */
static bool edit_text(brio_input *input, const brio_input_event *event) {
    if (input->now.text_ended) return false;
    input->now.text_ended = event->type == BRIO_INPUT_END_TEXT;
    brio_text_line_apply(&input->line, event);
    return true;
}

static bool apply(brio_input *input, const brio_input_event *event) {
    switch (event->type) {
    case BRIO_INPUT_DOWN: return set_switch(input, event->which, true);
    case BRIO_INPUT_UP: return set_switch(input, event->which, false);
    case BRIO_INPUT_POINTER: return move_pointer(input, event->point);
    case BRIO_INPUT_TOUCH: return touch(input, event->which, event->point);
    case BRIO_INPUT_LIFT: return set_switch(input, FIRST_FINGER + event->which, false);
    case BRIO_INPUT_RELEASE_ALL: return release_all(input);
    case BRIO_INPUT_CHARACTER:
    case BRIO_INPUT_CUT_TEXT:
    case BRIO_INPUT_END_TEXT: return edit_text(input, event);
    case BRIO_INPUT_AXIS: input->axes[event->which] = event->value; break;
    case BRIO_INPUT_WHEEL:
        input->now.wheel.x += event->point.x;
        input->now.wheel.y += event->point.y;
        break;
    case BRIO_INPUT_VIEW:
        input->view = (brio_rect){event->point.x, event->point.y, event->size.x, event->size.y};
        break;
    }
    return true;
}

static brio_result run_tick(void *user, const brio_tick *tick, brio_error *error) {
    brio_input *input = user;
    const brio_rect old = input->view = brio_world_view(input->world), *view = &input->view;
    input->tick = tick->number;
    input->now = (moment){0};
    for (; input->next < input->count && input->events[input->next].tick <= tick->number; input->next++) {
        if (!apply(input, &input->events[input->next])) break;
        input->now.eventful = true;
    }
    input->now.resized = view->x != old.x || view->y != old.y || view->width != old.width || view->height != old.height;
    return input->now.resized ? brio_world_set_view(input->world, *view, error) : BRIO_OK;
}

static double next_due(void *user, const brio_world *world) {
    const brio_input *input = user;
    if (!input->now.eventful && input->next == input->count) return HUGE_VAL;
    int64_t tick = input->now.eventful ? input->tick + 1 : input->events[input->next].tick;
    /* Half a tick early, so that no rounding can make it the tick after. */
    return ((double)tick - 0.5) / brio_world_settings(world)->tick_rate;
}

static void release(void *user) {
    brio_input *input = user;
    brio_allocator allocator = input->allocator;
    brio_free(&allocator, input->events);
    brio_free(&allocator, input);
}

brio_result brio_input_add(brio_world *world, const brio_input_desc *desc, brio_input **out, brio_error *error) {
    *out = NULL;
    brio_input_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "input", error));
    brio_input *input = brio_allocate(&given.allocator, 1, sizeof *input);
    if (!input) return BRIO_NO_MEMORY(error);
    input->allocator = given.allocator;
    input->world = world;
    brio_system_desc system = BRIO_SYSTEM_DESC(.name = BRIO_INPUT_SYSTEM, .order = BRIO_ORDER_INPUT, .tick = run_tick,
                                               .due = next_due, .release = release, .user = input);
    brio_result result = brio_system_add(world, &system, error);
    if (result != BRIO_OK) {
        release(input);
        return result;
    }
    *out = input;
    return BRIO_OK;
}

static int64_t first_open_tick(const brio_input *input) {
    /* The margin is wider than the product's rounding at the latest time. */
    double ticks = brio_world_now(input->world) * brio_world_settings(input->world)->tick_rate;
    int64_t last = (int64_t)ceil(ticks - 0.01);
    if (last < input->tick) last = input->tick;
    int64_t queued = input->count > 0 ? input->events[input->count - 1].tick : 0;
    return queued > last ? queued : last + 1;
}

brio_result brio_input_queue(brio_input *input, const brio_input_event *event, brio_error *error) {
    BRIO_TRY(brio_within(error, brio_input_check(event, error), "input"));
    int64_t open = first_open_tick(input), tick = event->tick ? event->tick : open;
    if (tick < open) {
        return BRIO_INVALID(error,
                            "input: the tick is %lld; earlier ones are run or queued, so it must be %lld or more",
                            (long long)tick, (long long)open);
    }
    if (input->next > input->count / 2) { /* no sooner, or a long queue would be moved for every event */
        input->count -= input->next;
        memmove(input->events, input->events + input->next, input->count * sizeof *event);
        input->next = 0;
    }
    BRIO_TRY(brio_grow(&input->allocator, &input->events, &input->capacity, input->count + 1, sizeof *event, error));
    input->events[input->count] = *event;
    input->events[input->count++].tick = tick;
    return BRIO_OK;
}

/* Whether the button is `held` or not, and has just become so if `fresh`. */
static bool is_in_state(const brio_input *input, brio_button button, bool held, bool fresh) {
    if (!brio_button_name(button)) return false;
    int first = button == BRIO_TOUCH ? FIRST_FINGER : (int)button;
    for (int i = first; i < (button == BRIO_TOUCH ? SWITCH_COUNT : first + 1); i++) {
        if (input->held[i] == held && (!fresh || input->now.changed[i])) return true;
    }
    return false;
}

bool brio_input_held(const brio_input *input, brio_button button) {
    return is_in_state(input, button, true, false);
}

bool brio_input_pressed(const brio_input *input, brio_button button) {
    return is_in_state(input, button, true, true);
}

bool brio_input_released(const brio_input *input, brio_button button) {
    return is_in_state(input, button, false, true);
}

double brio_input_axis(const brio_input *input, brio_pad_axis axis) {
    return (size_t)axis < AXIS_COUNT ? input->axes[axis] : 0;
}

brio_vec2 brio_input_wheel(const brio_input *input) {
    return input->now.wheel;
}

brio_vec2 brio_input_view_pointer(const brio_input *input) {
    return input->pointer;
}

bool brio_input_resized(const brio_input *input) {
    return input->now.resized;
}

brio_touch brio_input_touch(const brio_input *input, int32_t finger) {
    if (finger < 0 || finger >= BRIO_MAX_TOUCHES) return (brio_touch){0};
    bool held = input->held[FIRST_FINGER + finger], changed = input->now.changed[FIRST_FINGER + finger];
    return (brio_touch){input->fingers[finger], held, held && changed, !held && changed};
}

brio_result brio_input_begin_text(brio_input *input, const char *text, int32_t max_length, brio_error *error) {
    BRIO_TRY(brio_within(error, brio_check_range("max_length", max_length, 0, BRIO_MAX_TEXT_LENGTH, error), "input"));
    brio_text_line line = {.state = BRIO_TEXT_TYPING,
                           .serial = input->line.serial + 1,
                           .max_length = max_length ? max_length : BRIO_MAX_TEXT_LENGTH};
    brio_input_event events[BRIO_MAX_TEXT_EVENTS];
    if (text) brio_text_line_edit(&line, text, events);
    input->line = line; /* last, since `text` may be the old line's */
    return BRIO_OK;
}

void brio_input_end_text(brio_input *input) {
    input->line = (brio_text_line){.serial = input->line.serial};
}

const brio_text_line *brio_input_text(const brio_input *input) {
    return &input->line;
}
