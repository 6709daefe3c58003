#include "native/system.h"

#include "base/path.h"
#include "native/output_name.h"
#include "native/process.h"
#include "windows/libc/wide.h"

#define PIPE_BYTES (1 << 16)

bool system_pipe(int ends[2]) {
    return _pipe(ends, PIPE_BYTES, O_BINARY | O_NOINHERIT) == 0;
}

static bool find_in(const char *folder, size_t length, const char *name, char out[PATH_MAX]) {
    struct stat file;
    return snprintf(out, PATH_MAX, "%.*s/%s.exe", (int)length, folder, name) < PATH_MAX && brio_root_length(out) > 0 &&
           stat(out, &file) == 0 && S_ISREG(file.st_mode);
}

/* Beside this program, or on the PATH. Windows itself would look in the working folder too, which may be somebody
 * else's scene, and would give a batch file's arguments to a shell. */
static bool find_program(const char *name, char out[PATH_MAX]) {
    char own[PATH_MAX];
    if (process_own_path(own, sizeof own) && find_in(own, (size_t)(name_last_part(own) - own) - 1, name, out))
        return true;
    for (const char *at = getenv("PATH"); at && *(at += strspn(at, ";\""));) {
        size_t length = strcspn(at, ";\"");
        if (find_in(at, length, name, out)) return true;
        at += length;
    }
    return false;
}

/* A program splits its command line itself. There a quote is escaped by a backslash, and backslashes by each other, but
 * only those that come right before a quote. */
static char *add_quoted(char *out, const char *word) {
    *out++ = '"';
    for (size_t backslashes = 0;; backslashes = *word++ == '\\' ? backslashes + 1 : 0) {
        size_t more = *word == '"' ? backslashes + 1 : *word == '\0' ? backslashes : 0;
        out = (char *)memset(out, '\\', more) + more;
        if (!*word) break;
        *out++ = *word;
    }
    *out++ = '"';
    return out;
}

/* The caller frees it. */
static wchar_t *join_words(const char *const *words) {
    size_t size = 1;
    for (const char *const *word = words; *word; word++) size += 2 * strlen(*word) + 3;
    char *line = calloc(size, 1), *end = line;
    if (!line) return NULL;
    for (; *words; words++) {
        end = add_quoted(end, *words);
        if (words[1]) *end++ = ' ';
    }
    wchar_t *wide = brio_widen(line);
    free(line);
    return wide;
}

/* It starts suspended, and inherits the two handles alone. Returns 0, or an errno. */
static int create_process(const wchar_t *program, wchar_t *line, HANDLE handles[2], PROCESS_INFORMATION *out) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = handles[0],
                                            .hStdOutput = handles[1],
                                            .hStdError = handles[1]},
                            .lpAttributeList = malloc(size)};
    bool has_list = start.lpAttributeList && InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    for (int i = 0; i < 2; i++) SetHandleInformation(handles[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
    bool started = has_list &&
                   UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles,
                                             2 * sizeof *handles, NULL, NULL) &&
                   CreateProcessW(program, line, NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo, out);
    if (!started) brio_fail_as_windows_did();
    int failure = started ? 0 : errno;
    if (has_list) DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    return failure;
}

/* The job ends its processes when we end, however we do. */
static HANDLE put_in_job(HANDLE process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

int system_spawn(const char *const *words, int input, int messages, system_process *process) {
    char path[PATH_MAX];
    if (!find_program(words[0], path)) return ENOENT;
    wchar_t *program = brio_widen(path), *line = join_words(words);
    HANDLE handles[] = {brio_handle_of(input), brio_handle_of(messages)};
    PROCESS_INFORMATION made;
    int failure = program && line ? create_process(program, line, handles, &made) : ENOMEM;
    free(program);
    free(line);
    if (failure) return failure;
    *process = (system_process){(intptr_t)made.hProcess, (intptr_t)put_in_job(made.hProcess)};
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    return 0;
}

void system_kill(system_process process) {
    TerminateJobObject((HANDLE)process.group, EXIT_FAILURE);
    TerminateProcess((HANDLE)process.id, EXIT_FAILURE);
}

void system_await(system_process process) {
    WaitForSingleObject((HANDLE)process.id, INFINITE);
}

int system_reap(system_process process) {
    DWORD status = EXIT_FAILURE;
    system_await(process);
    GetExitCodeProcess((HANDLE)process.id, &status);
    CloseHandle((HANDLE)process.id);
    CloseHandle((HANDLE)process.group);
    return (int)(status & INT_MAX); /* there are no signals */
}

void system_copy_permissions(const char *from, const char *to) {
    wide_path old_file, new_file;
    DWORD size = 0;
    if (!brio_widen_path(from, &old_file) || !brio_widen_path(to, &new_file)) return;
    GetFileSecurityW(old_file.text, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *rights = size > 0 ? malloc(size) : NULL;
    if (rights && GetFileSecurityW(old_file.text, DACL_SECURITY_INFORMATION, rights, size, &size))
        SetFileSecurityW(new_file.text, DACL_SECURITY_INFORMATION, rights);
    free(rights);
}

/* Windows goes by the name. */
void system_make_executable(const char *path) {
    (void)path;
}
