/* The runtime of a packed game: the player, as a release, on the scene that its own file carries. */
#include "base/error.h"
#include "game/dialogs.h"
#include "game/payload.h"
#include "native/host.h"
#include "native/message.h"
#include "native/process.h"
#include "player/session.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef struct game_options {
    bool fullscreen, no_gpu, licences, version, help;
    size_t run_count;
} game_options;

/* The words that are no options are friends' runs. It moves those to the front. */
static brio_result read_options(char **words, int count, game_options *out, brio_error *error) {
    const struct {
        const char *name;
        bool *is_given;
    } flags[] = {{"--fullscreen", &out->fullscreen}, {"--no-gpu", &out->no_gpu},   {"--licences", &out->licences},
                 {"--licenses", &out->licences},     {"--version", &out->version}, {"--help", &out->help}};
    for (int i = 0; i < count; i++) {
        size_t flag = 0;
        while (flag < BRIO_COUNT(flags) && strcmp(words[i], flags[flag].name) != 0) flag++;
        if (flag < BRIO_COUNT(flags)) {
            *flags[flag].is_given = true;
        } else if (words[i][0] == '-') {
            return BRIO_INVALID(error,
                                "unknown option \"%.200s\"; there are --fullscreen, --no-gpu, --licences, "
                                "--version and --help",
                                words[i]);
        } else {
            words[out->run_count++] = words[i];
        }
    }
    return BRIO_OK;
}

static void describe(const game_payload *game, bool with_help) {
    static const char help[] =
        "\n\nName a friend's run, as a file or a link, to import it. Alt+Enter turns the full screen on and off.\n\n"
        "  --fullscreen   start in the full screen\n"
        "  --no-gpu       draw the picture on the processor\n"
        "  --licences     show the licences of all that is in this file\n"
        "  --version      show the title and the version";
    char text[2048];
    (void)snprintf(text, sizeof text, "%.1000s%s%.200s%s", game->title, *game->version ? " " : "", game->version,
                   with_help ? help : "");
    dialog_show_text(game->title, text);
}

/* Sets *was_shown if the failure is one that the player has seen in the window. */
static brio_result play(const game_payload *game, const game_options *given, char **runs, bool *was_shown,
                        brio_error *error) {
    brio_scene_desc scene = BRIO_SCENE_DESC(.path = ".", .host = native_host());
    scene.host.files = game->scene;
    scene.host.has_flags = false;
    const player_release release = {game->title, game->icon, PAYLOAD_ICON_SIDE};
    const player_options options = {
        .chosen = {.renderer = given->no_gpu ? RENDERER_CPU : RENDERER_AUTO, .fullscreen = given->fullscreen},
        .release = &release,
        .scale = 1,
        .imports = (const char *const *)runs,
        .import_count = given->run_count};
    player_session session;
    dialog_offer_licences(game->notices);
    brio_result result = session_open(&session, &scene, NULL, error);
    if (result == BRIO_OK) result = session_play(&session, &options, NULL, error);
    *was_shown = session.editor.problem.message[0];
    session_close(&session);
    return result;
}

int main(int count, char **words) {
    if (!process_start(&count, &words)) return EXIT_FAILURE;
    brio_error error = {{0}};
    game_options given = {0};
    game_payload game = {0};
    bool was_shown = false, is_understood = read_options(words + 1, count - 1, &given, &error) == BRIO_OK;
    brio_result result = is_understood ? payload_read(&game, &error) : BRIO_ERROR_INVALID;
    if (result == BRIO_OK && given.licences) {
        dialog_show_licences(game.notices);
    } else if (result == BRIO_OK && (given.version || given.help)) {
        describe(&game, given.help);
    } else if (result == BRIO_OK) {
        result = play(&game, &given, words + 1, &was_shown, &error);
    }
    if (result != BRIO_OK && !was_shown) {
        tell("%s", error.message);
        if (is_understood || !can_print(stderr)) dialog_show_error(game.title ? game.title : "Brio", error.message);
    }
    payload_release(&game);
    return result == BRIO_OK ? EXIT_SUCCESS : is_understood ? EXIT_FAILURE : EXIT_USAGE;
}
