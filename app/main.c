/* The brio command: it finds the subcommand, and turns its outcome into a message and an exit status. */
#include "base/strings.h"
#include "cli/command.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "cli/man_page.h"
#include "cli/unread_params.h"
#include "native/host.h"
#include "native/message.h"
#include "native/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {&play_command,  &render_command, &inspect_command,
                                          &check_command, &pack_command,   &serve_command,
                                          &new_command,   &scores_command, &reference_command};
#define COMMAND_COUNT (sizeof commands / sizeof(const command *))

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i]->name) == 0) return commands[i];
    }
    return NULL;
}

static exit_status refuse_command(const char *word, brio_error *error) {
    const char *names[COMMAND_COUNT + 3] = {[COMMAND_COUNT] = "--help", "--version", "--generate"};
    for (size_t i = 0; i < COMMAND_COUNT; i++) names[i] = commands[i]->name;
    const char *noun = *word == '-' ? "option" : "command";
    const char *nearest = names[brio_nearest_word(word, names, COMMAND_COUNT + 3)];
    if (brio_near_word(word, nearest)) {
        brio_fail(error, BRIO_ERROR_INVALID, "unknown %s \"%.200s\"; did you mean %s?", noun, word, nearest);
    } else {
        brio_fail(error, BRIO_ERROR_INVALID, "unknown %s \"%.200s\"", noun, word);
    }
    return STATUS_USAGE;
}

/* For a command line whose first word is no command. */
static exit_status refuse_start(char *const *words, int count, brio_error *error) {
    const command *later = NULL;
    for (int i = 1; i < count && !later; i++) later = find_command(words[i]);
    if (!later && (count == 1 || *words[0] != '-')) return refuse_command(words[0], error);
    brio_fail(error, BRIO_ERROR_INVALID, "the command comes first, before \"%.100s\": brio %s ...", words[0],
              later ? later->name : "COMMAND");
    return STATUS_USAGE;
}

/* Only `play` and `scores` put the user's saves in place of this store, which is in memory. */
static exit_status run_with_host(const command *chosen, arguments *given, brio_error *error) {
    brio_host *host = &given->scene.host;
    given->scene.struct_size = sizeof given->scene;
    *host = native_host();
    /* A file must not be delivered with boxes in it, and a game must not die of a name that its player types. */
    given->scene.strict_fonts = chosen != &play_command && chosen != &scores_command;
    if (brio_store_create(&BRIO_STORE_DESC(.folder = NULL), &host->store, error) != BRIO_OK) return STATUS_FAILED;
    exit_status status = chosen->run(given, error);
    brio_store_destroy(host->store);
    return status;
}

static exit_status run_command(const command *chosen, char *const *words, int count, brio_error *error) {
    arguments given;
    exit_status status = STATUS_DONE;
    brio_result result = arguments_read(&chosen->accepts, words, count, &given, error);
    if (result != BRIO_OK) {
        status = result == BRIO_ERROR_INVALID ? STATUS_USAGE : STATUS_FAILED;
    } else if (given.help) {
        help_command(chosen);
    } else {
        status = run_with_host(chosen, &given, error);
        if (status != STATUS_USAGE) unread_params_warn(&given.scene, status != STATUS_DONE);
    }
    arguments_release(&given);
    return status;
}

static exit_status generate(char *const *words, int count, brio_error *error) {
    static const struct {
        const char *name;
        void (*print)(const command *const *commands, size_t count);
    } texts[] = {{"man", man_page}, {"bash", completion_bash}, {"zsh", completion_zsh}, {"fish", completion_fish}};
    const char *joined = strchr(words[0], '=');
    const char *wanted = count != (joined ? 1 : 2) ? "" : joined ? joined + 1 : words[1];
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (strcmp(wanted, texts[i].name) != 0) continue;
        texts[i].print(commands, COMMAND_COUNT);
        return STATUS_DONE;
    }
    brio_fail(error, BRIO_ERROR_INVALID, "--generate takes one value: man, bash, zsh or fish");
    return STATUS_USAGE;
}

static exit_status run_without_command(char *const *words, int count, brio_error *error) {
    if (count < 1) {
        brio_fail(error, BRIO_ERROR_INVALID, "no command is given; usage: brio COMMAND SCENE [OPTION...]");
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--generate") == 0 || brio_starts_with(words[0], "--generate=")) {
        return generate(words, count, error);
    }
    bool version = strcmp(words[0], "--version") == 0;
    if (!version && strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 && strcmp(words[0], "help") != 0) {
        return refuse_start(words, count, error);
    }
    int taken = version ? 1 : 2;
    if (count > taken) tell("warning: unexpected argument \"%.200s\"", words[taken]);
    if (version) {
        printf("brio %s\n", brio_version());
    } else if (count == 1) {
        help_program(commands, COMMAND_COUNT);
    } else {
        const command *topic = find_command(words[1]);
        if (!topic) return refuse_command(words[1], error);
        help_command(topic);
    }
    return STATUS_DONE;
}

int main(int count, char **words) {
    if (!process_start(&count, &words)) return STATUS_FAILED;
    brio_error error = {{0}};
    const command *chosen = count > 1 ? find_command(words[1]) : NULL;
    exit_status status =
        chosen ? run_command(chosen, words + 2, count - 2, &error) : run_without_command(words + 1, count - 1, &error);
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        status = status_of(cannot_write("standard output", strerror(errno), &error));
    }
    if (status != STATUS_DONE) tell("%s", error.message);
    if (status == STATUS_USAGE)
        fprintf(stderr, "Try: brio %s%s--help\n", chosen ? chosen->name : "", chosen ? " " : "");
    return (int)status;
}
