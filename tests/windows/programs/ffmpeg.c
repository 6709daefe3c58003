/* Stands in for ffmpeg, of which Debian has no build for Windows. It writes its arguments to ffmpeg.log, one a line,
 * and into its output the file that it was given and then its standard input. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#define PROTOCOL L"file:"

static void copy(FILE *from, FILE *to) {
    char piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, from)) > 0;) fwrite(piece, 1, size, to);
}

static const wchar_t *file_in(const wchar_t *word) {
    return wcsncmp(word, PROTOCOL, wcslen(PROTOCOL)) == 0 ? word + wcslen(PROTOCOL) : NULL;
}

int wmain(int count, wchar_t **words) {
    FILE *log = fopen("ffmpeg.log", "wb");
    for (int i = 1; log && i < count; i++) {
        char word[4096];
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, word, sizeof word, NULL, NULL);
        fprintf(log, "%s\n", word);
    }
    if (log) fclose(log);
    FILE *out = file_in(words[count - 1]) ? _wfopen(file_in(words[count - 1]), L"wb") : NULL;
    if (!out) return 3;
    for (int i = 1; i < count - 1; i++) {
        FILE *source = file_in(words[i]) ? _wfopen(file_in(words[i]), L"rb") : NULL;
        if (source) copy(source, out);
    }
    _setmode(_fileno(stdin), _O_BINARY);
    copy(stdin, out);
    fputs("encoded \x1b[1m\n", stderr);
    return fclose(out);
}
