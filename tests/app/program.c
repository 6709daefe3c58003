#include "app/program.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The sanitizers exit with 1 unless told otherwise, and that would pass for a clean refusal. */
#define SANITIZER_STATUS 99
#define SANITIZER_OPTIONS "exitcode=99"
#define HANG_SECONDS 120
#define MAX_ARGUMENTS 64
#define MAX_TRIES 10000 /* of 10 ms each */
#define MAX_CHILDREN 64

/* The programs that the present test has started and not finished, oldest first. */
static struct {
    process items[MAX_CHILDREN];
    size_t count;
    unsigned test;
} children;

static void forget_earlier_tests(void) {
    if (children.test != scratch_test_number()) children.count = 0;
    children.test = scratch_test_number();
}

static void forget_child(process child) {
    size_t kept = 0;
    for (size_t i = 0; i < children.count; i++) {
        if (children.items[i].id != child.id) children.items[kept++] = children.items[i];
    }
    children.count = kept;
}

static void add_sanitizer_options(const char *name) {
    const char *options = getenv(name);
    setenv(name, scratch_format("%s:" SANITIZER_OPTIONS, options ? options : ""), 1);
}

static void set_environment(const char *const *additions) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR"); /* where Wayland finds its default display */
    unsetenv("SDL_VIDEODRIVER");
    setenv("SDL_AUDIODRIVER", "dummy", 1); /* nor do they reach the user's speakers, or saves */
    setenv("XDG_DATA_HOME", scratch_format("%s/data", getcwd(scratch_allocate(4096), 4096)), 1);
    for (; additions && *additions; additions++) putenv(scratch_format("%s", *additions));
    add_sanitizer_options("ASAN_OPTIONS");
    add_sanitizer_options("LSAN_OPTIONS");
    add_sanitizer_options("UBSAN_OPTIONS");
}

static _Noreturn void become_program(launch how, process child) {
    const char *vector[MAX_ARGUMENTS + 2] = {how.program ? how.program : BRIO_PROGRAM};
    for (int i = 0; i < MAX_ARGUMENTS && how.arguments && how.arguments[i]; i++) vector[i + 1] = how.arguments[i];
    set_environment(how.environment);
    dup2(how.out ? how.out : fileno(child.out), STDOUT_FILENO);
    dup2(how.err ? how.err : fileno(child.err), STDERR_FILENO);
    if (how.file_size_limit) setrlimit(RLIMIT_FSIZE, &(struct rlimit){how.file_size_limit, how.file_size_limit});
    if (how.memory_limit) setrlimit(RLIMIT_DATA, &(struct rlimit){how.memory_limit, how.memory_limit});
    if (how.processor_limit) setrlimit(RLIMIT_CPU, &(struct rlimit){how.processor_limit, how.processor_limit});
    /* A test runner in the background has some of these ignored, and its children would inherit that. */
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < COUNT(signals); i++) signal(signals[i], SIG_DFL);
    alarm(HANG_SECONDS); /* it outlasts exec, so the program ends even if its test has failed and gone */
    execvp(vector[0], (char *const *)vector);
    perror(vector[0]);
    _exit(127);
}

process start_program(launch how) {
    process child = {.out = tmpfile(), .err = tmpfile()};
    assert_true(child.out && child.err);
    child.id = fork();
    assert_true(child.id >= 0);
    if (child.id == 0) become_program(how, child);
    forget_earlier_tests();
    assert_true(children.count < MAX_CHILDREN);
    children.items[children.count++] = child;
    return child;
}

static bool is_crash(int signal_number) {
    return signal_number == SIGSEGV || signal_number == SIGABRT || signal_number == SIGBUS || signal_number == SIGILL ||
           signal_number == SIGFPE;
}

outcome finish_program(process running) {
    int status;
    struct rusage usage;
    forget_child(running);
    assert_int_equal(wait4(running.id, &status, 0, &usage), running.id);
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    bytes out = read_stream(running.out);
    outcome run = {.status = signal_number ? 128 + signal_number : WEXITSTATUS(status),
                   .out = out.data,
                   .out_size = out.size,
                   .err = read_stream(running.err).data,
                   .peak_kilobytes = usage.ru_maxrss};
    if (signal_number == SIGALRM) fail_msg("the program hung:\n%s", run.err);
    if (is_crash(signal_number) || run.status == SANITIZER_STATUS || strstr(run.err, "Sanitizer:")) {
        fputs(run.err, stderr); /* cmocka would cut a long report short */
        fail_msg("the program crashed or a sanitizer objected, with status %d", run.status);
    }
    return run;
}

outcome run_program(launch how) {
    return finish_program(start_program(how));
}

outcome check_outcome(outcome run, int status, const char *words, const char *file, int line) {
    if (run.status != status) {
        print_error("the status is %d, not %d: %s\n", run.status, status, run.err);
        _fail(file, line);
    }
    check_contains(run.err, words, file, line);
    return run;
}

/* One whose end makes waiting pointless: the newest, or any that has failed. */
static const process *find_ended_child(void) {
    forget_earlier_tests();
    for (size_t i = 0; i < children.count; i++) {
        siginfo_t info = {0};
        assert_int_equal(waitid(P_PID, (id_t)children.items[i].id, &info, WEXITED | WNOHANG | WNOWAIT), 0);
        if (info.si_pid != 0 && (info.si_status != 0 || i + 1 == children.count)) return &children.items[i];
    }
    return NULL;
}

static void print_what_children_said(void) {
    for (size_t i = 0; i < children.count; i++) {
        char text[4096] = {0};
        if (pread(fileno(children.items[i].err), text, sizeof text - 1, 0) > 0) print_error("%s\n", text);
    }
}

void keep_waiting(int *tries, const char *what) {
    const process *ended = find_ended_child();
    if (ended && *tries == MAX_TRIES) {
        outcome run = finish_program(*ended);
        fail_msg("waited for %s, but the program ended with status %d:\n%s", what, run.status, run.err);
    }
    /* It may have done what is awaited just before it ended, so the caller looks once more. */
    *tries = ended ? MAX_TRIES : *tries + 1;
    if (*tries > MAX_TRIES) {
        print_what_children_said();
        fail_msg("gave up waiting for %s", what);
    }
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

void await_words(process running, const char *words) {
    char text[4096] = {0};
    for (int tries = 0; !strstr(text, words); keep_waiting(&tries, words)) {
        /* pread leaves alone the file position, which the program shares. */
        assert_true(pread(fileno(running.err), text, sizeof text - 1, 0) >= 0);
    }
}
