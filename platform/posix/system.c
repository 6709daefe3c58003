#include "native/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool system_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return true;
}

int system_spawn(const char *const *words, int input, int messages, system_process *process) {
    signal(SIGCHLD, SIG_DFL); /* if our parent left it ignored, there would be no status to wait for */
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    sigset_t blocked;
    sigemptyset(&blocked);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char *const *vector; /* POSIX promises not to change the words, but cannot say so in C */
    memcpy(&vector, &words, sizeof vector);
    pid_t id = 0;
    int failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
    if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    if (!failure) failure = posix_spawnp(&id, words[0], &actions, &attributes, vector, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure) *process = (system_process){id, id};
    return failure;
}

void system_kill(system_process process) {
    kill(-(pid_t)process.group, SIGKILL);
}

void system_await(system_process process) {
    siginfo_t unused;
    while (waitid(P_PID, (id_t)process.id, &unused, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
}

int system_reap(system_process process) {
    int status;
    if (waitpid((pid_t)process.id, &status, 0) < 0) return -SIGKILL;
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

void system_copy_permissions(const char *from, const char *to) {
    struct stat old;
    if (stat(from, &old) != 0) return;
    if (chown(to, old.st_uid, old.st_gid) != 0) (void)!chown(to, (uid_t)-1, old.st_gid);
    chmod(to, old.st_mode & 0777);
}

void system_make_executable(const char *path) {
    struct stat file;
    if (stat(path, &file) == 0) chmod(path, (file.st_mode & 0777) | (file.st_mode & 0444) >> 2);
}
