/* Sends what the command prints through native/escaper.h. Windows cannot put a function behind a stream, so the build
 * puts these macros before each of the command's files. Other streams are written as usual. */
#ifndef BRIO_WINDOWS_PRINTING_H
#define BRIO_WINDOWS_PRINTING_H

#include <stdarg.h>
#include <stdio.h>

size_t printing_write(const void *items, size_t size, size_t count, FILE *stream);
int printing_text(const char *text, FILE *stream);
int printing_letter(int letter, FILE *stream);
int printing_list(FILE *stream, const char *format, va_list values);
int printing_format(FILE *stream, const char *format, ...) __attribute__((format(gnu_printf, 2, 3)));

#define fwrite(...) printing_write(__VA_ARGS__)
#define fputs(...) printing_text(__VA_ARGS__)
#define fputc(...) printing_letter(__VA_ARGS__)
#define putc(...) printing_letter(__VA_ARGS__)
#define putchar(letter) printing_letter(letter, stdout)
#define vfprintf(...) printing_list(__VA_ARGS__)
#define vprintf(...) printing_list(stdout, __VA_ARGS__)
#define fprintf(...) printing_format(__VA_ARGS__)
#define printf(...) printing_format(stdout, __VA_ARGS__)
#define puts(text) printing_format(stdout, "%s\n", text)

#endif
