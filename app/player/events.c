/* Which events are the player's own, and what they do. The rest go to the scene. */
#include "player/state.h"

#define SLOWEST 8

static void slow_down(player *self) {
    int slowness = self->head.slowness = self->head.slowness < SLOWEST ? 2 * self->head.slowness : 1;
    if (self->transport.visible) return;
    if (slowness > 1) {
        player_announce(self, "1/%d speed", slowness);
    } else {
        player_announce(self, "Full speed");
    }
}

static void end_drag(player *self) {
    if (!self->transport.dragging) return;
    self->transport.dragging = false;
    self->head.paused = self->transport.was_paused || playhead_at_end_of_replay(&self->head);
}

static brio_result toggle_pause(player *self, brio_error *error) {
    /* Other input may get past the error. If not, it is reported again. */
    if (self->halted && !self->versions->refused) self->versions->problem.message[0] = '\0';
    self->halted = false;
    return playhead_toggle_pause(&self->head, error);
}

static brio_result act(player *self, action wanted, brio_error *error) {
    self->stale = true;
    end_drag(self);
    switch (wanted) {
    case ACTION_PAUSE: return toggle_pause(self, error);
    case ACTION_STEP_BACK: return playhead_step(&self->head, -1, error);
    case ACTION_STEP_FORWARD: return playhead_step(&self->head, 1, error);
    case ACTION_RESTART: return playhead_seek(&self->head, 0, error);
    case ACTION_TAKE_OVER: return playhead_take_over(&self->head, error);
    case ACTION_SLOW_DOWN: slow_down(self); break;
    case ACTION_SCREENSHOT: self->wants_screenshot = true; break;
    case ACTION_BAR: self->transport.visible = !self->transport.visible; break;
    case ACTION_FULLSCREEN: window_set_fullscreen(&self->screen, !window_is_fullscreen(&self->screen)); break;
    case ACTION_QUIT: self->quitting = true; break;
    default: break;
    }
    return BRIO_OK;
}

static action action_of_key(SDL_Keycode key) {
    switch (key) {
    case SDLK_ESCAPE: return ACTION_QUIT;
    case SDLK_F1: return ACTION_BAR;
    case SDLK_F4: return ACTION_RESTART;
    case SDLK_F5:
    case SDLK_PAUSE: return ACTION_PAUSE;
    case SDLK_F6: return ACTION_STEP_BACK;
    case SDLK_F7: return ACTION_STEP_FORWARD;
    case SDLK_F8: return ACTION_SLOW_DOWN;
    case SDLK_F9: return ACTION_TAKE_OVER;
    case SDLK_F11: return ACTION_FULLSCREEN;
    case SDLK_F12: return ACTION_SCREENSHOT;
    default: return ACTION_NONE;
    }
}

/* Alt and Meta begin the desktop's own shortcuts, such as the one that goes to the editor. */
static bool is_press(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) return !event->key.repeat && !(event->key.keysym.mod & (KMOD_ALT | KMOD_GUI));
    if (event->type == SDL_FINGERDOWN) return SDL_GetTouchDeviceType(event->tfinger.touchId) == SDL_TOUCH_DEVICE_DIRECT;
    return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONDOWN;
}

static brio_result pass_to_scene(player *self, const SDL_Event *event, brio_error *error) {
    playhead *head = &self->head;
    self->hands.paused = head->paused || head->time < 0;
    bool takes_over = !self->hands.paused && !head->from_file && is_press(event);
    brio_result result = takes_over ? playhead_take_over(head, error) : BRIO_OK;
    return result == BRIO_OK ? controls_handle(&self->hands, event, error) : result;
}

/* While the scene cannot hear it, Esc quits all the same: a full screen must always have a way out. */
static bool is_scenes_escape(const player *self, const SDL_Event *event) {
    if (event->key.keysym.sym != SDLK_ESCAPE || !self->request.keeps_escape) return false;
    return event->type == SDL_KEYUP || !(self->head.paused || self->hands.deaf);
}

static brio_result handle_key(player *self, const SDL_Event *event, brio_error *error) {
    action wanted = action_of_key(event->key.keysym.sym);
    if (wanted == ACTION_NONE || is_scenes_escape(self, event)) return pass_to_scene(self, event, error);
    bool repeats = wanted == ACTION_STEP_BACK || wanted == ACTION_STEP_FORWARD;
    return event->type == SDL_KEYDOWN && (repeats || !event->key.repeat) ? act(self, wanted, error) : BRIO_OK;
}

static brio_vec2 on_overlay(const player *self, int x, int y) {
    brio_frame_desc frame = window_frame(&self->screen);
    double scale = window_event_scale(&self->screen) / player_overlay_scale(&frame);
    return (brio_vec2){(x + 0.5) * scale, (y + 0.5) * scale};
}

static brio_result scrub(player *self, double x, brio_error *error) {
    self->stale = true;
    return playhead_seek(&self->head, bar_time_at(&self->transport, &self->head, x), error);
}

static void hover(player *self, action part) {
    if (part != self->transport.hovered) self->stale = true;
    self->transport.hovered = part;
}

static brio_result handle_motion(player *self, const SDL_Event *event, brio_error *error) {
    if (!self->transport.visible) return pass_to_scene(self, event, error);
    brio_vec2 point = on_overlay(self, event->motion.x, event->motion.y);
    if (self->transport.dragging) return scrub(self, point.x, error);
    hover(self, bar_action_at(&self->transport, &self->head, point));
    return pass_to_scene(self, event, error);
}

static brio_result handle_press(player *self, const SDL_Event *event, brio_error *error) {
    bar *transport = &self->transport;
    brio_vec2 point = on_overlay(self, event->button.x, event->button.y);
    action part = bar_action_at(transport, &self->head, point);
    if (part == ACTION_NONE) return pass_to_scene(self, event, error);
    if (event->button.button != SDL_BUTTON_LEFT || transport->dragging) return BRIO_OK;
    if (part != ACTION_SCRUB) return act(self, part, error);
    transport->dragging = true;
    transport->was_paused = self->head.paused;
    transport->held = playhead_stretch(&self->head);
    self->head.paused = true;
    return scrub(self, point.x, error);
}

static brio_result handle_drop(player *self, const SDL_Event *event, brio_error *error) {
    brio_result result = event->type == SDL_DROPFILE ? player_import(self, event->drop.file, error) : BRIO_OK;
    SDL_free(event->drop.file);
    return result;
}

static brio_vec2 place_of_press(const player *self, const SDL_Event *event) {
    brio_vec2 size = self->transport.window;
    if (event->type == SDL_MOUSEBUTTONDOWN) return on_overlay(self, event->button.x, event->button.y);
    if (event->type != SDL_FINGERDOWN || !is_press(event)) return (brio_vec2){-1, -1};
    return (brio_vec2){(double)event->tfinger.x * size.x, (double)event->tfinger.y * size.y};
}

brio_result player_handle(player *self, const SDL_Event *event, brio_error *error) {
    if (player_is_asking(self) && link_prompt_takes(event)) {
        player_answer_link(self, event, place_of_press(self, event));
        return BRIO_OK;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(self, event, error);
    case SDL_MOUSEMOTION: return handle_motion(self, event, error);
    case SDL_MOUSEBUTTONDOWN: return handle_press(self, event, error);
    case SDL_MOUSEBUTTONUP:
        if (self->transport.dragging && event->button.button == SDL_BUTTON_LEFT) return act(self, ACTION_NONE, error);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT: return handle_drop(self, event, error);
    case SDL_QUIT: return act(self, ACTION_QUIT, error);
    case SDL_RENDER_DEVICE_RESET: canvas_forget_textures(&self->picture); /* falls through */
    case SDL_RENDER_TARGETS_RESET: self->stale = true; break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) hover(self, ACTION_NONE);
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) end_drag(self);
        self->stale = true;
        break;
    default: break;
    }
    return pass_to_scene(self, event, error);
}
