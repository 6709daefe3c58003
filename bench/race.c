#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct runner {
    pid_t process;
    int turns;
    FILE *answers;
    score best;
} runner;

/* `rival` has started already, if it is given. Its input would never end while this process held a copy. */
static runner start(side player, const runner *rival) {
    int turns[2], answers[2];
    fflush(NULL);
    pid_t process = pipe(turns) == 0 && pipe(answers) == 0 ? fork() : -1;
    if (process < 0) give_up("cannot start a process");
    if (process == 0) {
        dup2(turns[0], STDIN_FILENO);
        dup2(answers[1], STDOUT_FILENO);
        for (int i = 0; i < 2; i++) close(turns[i]), close(answers[i]);
        if (rival) close(rival->turns);
        player.play(player.variant);
        exit(0);
    }
    close(turns[0]);
    close(answers[1]);
    return (runner){process, turns[1], fdopen(answers[0], "r"), {.figure = HUGE_VAL}};
}

static bool take_turn(runner *player) {
    char line[256], *rest;
    if (write(player->turns, "\n", 1) != 1 || !fgets(line, sizeof line, player->answers)) return false;
    double figure = strtod(line, &rest);
    player->best = (score){fmin(player->best.figure, figure), strtod(rest, NULL) * 1024 / 1e6};
    if (figure <= 0) fprintf(stderr, "brio-bench: this is no figure: %s", line);
    return figure > 0;
}

static bool stop(const runner *player) {
    int status;
    close(player->turns);
    bool succeeded = waitpid(player->process, &status, 0) >= 0 && status == 0;
    fclose(player->answers);
    return succeeded;
}

bool race(const row *entry, int rounds, outcome *out) {
    /* The second starts after the first's first turn, so that it does not set up while the other is timed. */
    runner brio = start(entry->brio, NULL), other = {0};
    bool working = take_turn(&brio), paired = working && entry->other.play;
    if (paired) {
        other = start(entry->other, &brio);
        working = take_turn(&other);
    }
    for (int round = 1; working && !entry->unit && round < rounds; round++) {
        working = take_turn(&brio) && (!paired || take_turn(&other));
    }
    if (paired && !stop(&other)) working = false;
    *out = (outcome){brio.best, other.best};
    return stop(&brio) && working;
}
