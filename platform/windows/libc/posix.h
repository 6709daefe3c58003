/* The part of POSIX that Brio uses, for Windows. The build puts this before every file outside the core.
 *
 * MinGW's own functions take paths in the local code page and of at most 260 letters, give all files the same inode,
 * turn line ends in files, and cannot rename onto a file. These take UTF-8 of any length, with either sort of slash,
 * and all files are binary. A mode is ignored, so a new file has the permissions of its folder. */
#ifndef BRIO_WINDOWS_LIBC_POSIX_H
#define BRIO_WINDOWS_LIBC_POSIX_H

#define _FILE_OFFSET_BITS 64
#define _POSIX_THREAD_SAFE_FUNCTIONS 200112L /* for localtime_r */

/* First, so that the macros leave their declarations alone. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#undef PATH_MAX
#define PATH_MAX 4096

#define tell brio_tell /* native/message.h has a function of a name that this C library has taken */

/* files.c */

#define O_CLOEXEC 0 /* no file is ever inherited */
#define O_NOCTTY 0
#define O_NOFOLLOW 0
#define LOCK_EX 2
#define LOCK_NB 4

#define open brio_posix_open
#define fopen brio_posix_fopen
#define access brio_posix_access
#define rename brio_posix_rename
#define link(from, to) brio_posix_link(from, to)
#define unlink brio_posix_unlink
#define remove brio_posix_unlink
#define mkstemp brio_posix_mkstemp
#define pwrite brio_posix_pwrite
#define flock brio_posix_flock
#define fsync _commit
#define isatty brio_posix_isatty

int open(const char *path, int flags, ...);
FILE *fopen(const char *path, const char *mode);
/* W_OK also asks whether the file can be replaced, which it cannot while most programs have it open. */
int access(const char *path, int mode);
int rename(const char *from, const char *to);
int link(const char *from, const char *to);
int unlink(const char *path);
int mkstemp(char *pattern);
ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset);
/* Always LOCK_EX | LOCK_NB. */
int flock(int descriptor, int operation);
int isatty(int descriptor);

/* status.c */

#define S_IFLNK 0xA000
#define S_ISLNK(mode) (((mode)&S_IFMT) == S_IFLNK)

#undef stat
#undef fstat
#define stat brio_posix_stat
#define lstat brio_posix_lstat
#define fstat brio_posix_fstat
#define readlink brio_posix_readlink
#define realpath brio_posix_realpath

struct stat {
    uint64_t st_dev, st_ino;
    unsigned st_mode;
    int64_t st_size;
    struct timespec st_mtim, st_ctim;
};

int stat(const char *path, struct stat *out);
int lstat(const char *path, struct stat *out);
int fstat(int descriptor, struct stat *out);
/* It gives the end of a chain of links, and only if that exists. */
ssize_t readlink(const char *path, char *out, size_t size);
char *realpath(const char *path, char *out);

/* folders.c */

#define DIR brio_posix_folder
#define dirent brio_posix_entry
#define opendir brio_posix_opendir
#define readdir brio_posix_readdir
#define closedir brio_posix_closedir
#define mkdir brio_posix_mkdir
#define mkdtemp brio_posix_mkdtemp
#define rmdir brio_posix_rmdir

typedef struct DIR DIR;
struct dirent {
    char d_name[3 * 260];
};

DIR *opendir(const char *path);
struct dirent *readdir(DIR *folder);
int closedir(DIR *folder);
int mkdir(const char *path, int mode);
/* The folder is hidden, which `stat` shows as the mode 0700. */
char *mkdtemp(char *pattern);
int rmdir(const char *path);

/* text.c */

#define getenv brio_posix_getenv
#define strerror brio_posix_strerror
#define strndup brio_posix_strndup
#define dprintf brio_posix_dprintf

/* HOME is the user's profile folder. */
char *getenv(const char *name);
const char *strerror(int code);
char *strndup(const char *text, size_t most);
int dprintf(int descriptor, const char *format, ...);

#define strerror_r(code, out, size) (snprintf(out, size, "%s", strerror(code)) < 0)
#define timespec_get(out, base) clock_gettime(CLOCK_REALTIME, out)
#define sysconf(name) pthread_num_processors_np() /* only _SC_NPROCESSORS_ONLN is asked for */

/* This C library has no locale for a thread. Brio's programs never leave the "C" locale. */
typedef void *locale_t;
#define newlocale(categories, name, base) ((locale_t) "C")
#define freelocale(locale) ((void)(locale))
static inline locale_t uselocale(locale_t locale) {
    return locale;
}

#endif
