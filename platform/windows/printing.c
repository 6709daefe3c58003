#include "windows/printing.h"

#include "native/escaper.h"
#include "windows/libc/wide.h"

/* A console would read bytes in its own code page, which belongs to the shell too, and so is not ours to change. */
static bool write_to_console(HANDLE console, const char *text, size_t size) {
    wchar_t *wide = malloc(size * sizeof *wide);
    int length = wide ? MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size) : 0;
    bool written = wide && WriteConsoleW(console, wide, (DWORD)length, &(DWORD){0}, NULL);
    free(wide);
    return written;
}

static bool write_escaped(void *stream, const char *text, size_t size) {
    static signed char is_console[2] = {-1, -1}; /* not yet asked */
    int descriptor = fileno(stream), index = stream == stderr;
    if (descriptor < 0) return true; /* a game has no standard streams */
    if (is_console[index] < 0) is_console[index] = (signed char)isatty(descriptor);
    if (is_console[index]) return write_to_console(brio_handle_of(descriptor), text, size);
    return (fwrite)(text, 1, size, stream) == size && (stream == stdout || fflush(stream) == 0);
}

size_t printing_write(const void *items, size_t size, size_t count, FILE *stream) {
    static escaper filters[] = {{write_escaped}, {write_escaped}};
    static SRWLOCK locks[] = {SRWLOCK_INIT, SRWLOCK_INIT};
    if (stream != stdout && stream != stderr) return (fwrite)(items, size, count, stream);
    int index = stream == stderr;
    AcquireSRWLockExclusive(&locks[index]);
    filters[index].user = stream;
    bool written = escaper_write(&filters[index], items, size * count);
    ReleaseSRWLockExclusive(&locks[index]);
    return written ? count : 0;
}

int printing_text(const char *text, FILE *stream) {
    return printing_write(text, strlen(text), 1, stream) == 1 || !*text ? 0 : EOF;
}

int printing_letter(int letter, FILE *stream) {
    unsigned char byte = (unsigned char)letter;
    return printing_write(&byte, 1, 1, stream) == 1 ? byte : EOF;
}

int printing_list(FILE *stream, const char *format, va_list values) {
    char *text;
    int length = __mingw_vasprintf(&text, format, values);
    if (length < 0) return -1;
    bool written = printing_write(text, 1, (size_t)length, stream) == (size_t)length;
    free(text);
    return written ? length : -1;
}

int printing_format(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = printing_list(stream, format, values);
    va_end(values);
    return length;
}
