#include "cli/man_page.h"

#include "cli/help.h"

#include <stdio.h>

/* Roff would take a leading dot for a request, and set hyphens and quotes in forms that a shell does not read. */
static void print_escaped(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; *text; text++) {
        switch (*text) {
        case '\\': printf("\\e"); break;
        case '-': printf("\\-"); break;
        case '\'': printf("\\(aq"); break;
        case '`': printf("\\(ga"); break;
        default: putchar(*text);
        }
    }
    printf("%s", after);
}

static void print_option(const option *shown) {
    puts(".TP");
    if (shown->short_name) print_escaped("\\fB", shown->short_name, "\\fR, ");
    print_escaped("\\fB", shown->name, "\\fR");
    if (shown->value) print_escaped(" \\fI", shown->value, "\\fR");
    print_escaped("\n", shown->help, "\n");
}

static void print_command(const command *shown) {
    print_escaped(".SS brio ", shown->name, "\n");
    print_escaped("", shown->summary, "\n");
    if (shown->explain) {
        puts(".PP\n.nf");
        shown->explain();
        puts(".fi");
    }
    for (const option *const *known = shown->accepts.options; *known; known++) print_option(*known);
}

void man_page(const command *const *commands, size_t count) {
    printf(".TH BRIO 1 \"\" \"brio %s\" \"User Commands\"\n.nh\n.ad l\n", brio_version());
    puts(".SH NAME\nbrio \\- play and render 2D motion scenes\n.SH SYNOPSIS");
    for (size_t i = 0; i < count; i++) {
        print_escaped("\\fBbrio ", commands[i]->name, "\\fR");
        print_escaped(" ", commands[i]->synopsis, "\n.br\n");
    }
    print_escaped(".SH DESCRIPTION\n", HELP_PURPOSE, "\n");
    print_escaped("", HELP_SCENE, "\n");
    puts("A scene is a program: run only those that you trust.\n"
         "\\fBbrio reference\\fR prints the manual of the scene language.\n.SH OPTIONS");
    for (const option *known = program_options; known->name; known++) print_option(known);
    puts(".SH COMMANDS");
    for (size_t i = 0; i < count; i++) print_command(commands[i]);
    puts(".SH EXAMPLES");
    for (size_t i = 0; i < count; i++) {
        for (const example *shown = commands[i]->examples; shown->line; shown++) {
            print_escaped(".TP\n\\fBbrio ", shown->line, "\\fR\n");
            print_escaped("", shown->purpose, "\n");
        }
    }
    print_escaped(".SH EXIT STATUS\n", HELP_STATUS, "\n");
    puts(".SH FILES\n.TP\n\\fIPREFIX\\fR/share/brio/brio.d.lua\ndefinitions for the Lua language server");
    puts(".TP\n\\fI$XDG_DATA_HOME\\fR/brio/\\fINAME\\fR/save.db\na game's save; by default under \\(ti/.local/share");
}
