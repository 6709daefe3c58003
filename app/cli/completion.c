#include "cli/completion.h"

#include "base/strings.h"
#include "cli/help.h"

#include <stdio.h>
#include <string.h>

static bool takes_path(const grammar *accepts) {
    return accepts->takes_scene || accepts->takes_name;
}

static bool takes_file(const option *known) {
    return known->value && (brio_starts_with(known->value, "FILE") || strcmp(known->value, "OUT") == 0);
}

static bool takes_choice(const option *known) {
    return known->value && strchr(known->value, '|');
}

static void print_choices(const option *known) {
    for (const char *at = known->value; *at; at++) putchar(*at == '|' ? ' ' : *at);
}

/* For the inside of single quotes, with a backslash before each of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text)) putchar('\\');
        if (*text == '\'') printf("'\\'");
        putchar(*text);
    }
}

/* A branch that completes the option's value. `context` is the first word. */
static void bash_value(const char *context, const option *known) {
    if (!known->value) return;
    printf("    '%s %s'", context, known->name);
    if (known->short_name) printf(" | '%s %s'", context, known->short_name);
    if (takes_choice(known)) {
        printf(") words='");
        print_choices(known);
        puts("' ;;");
    } else {
        puts(takes_file(known) ? ") files=yes ;;" : ") ;;");
    }
}

/* It leaves file names to readline, which quotes them, and so needs nothing of the bash-completion package. */
void completion_bash(const command *const *commands, size_t count) {
    puts("_brio() {\n"
         "    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
         "    # Bash splits --name=value into three words.\n"
         "    if [[ $typed == = ]]; then typed=''; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; "
         "fi\n"
         "    local context=\"${COMP_WORDS[1]} $before\"\n"
         "    ((COMP_CWORD > 1)) || context=start\n"
         "    case $context in");
    printf("    start | 'help help') words='");
    for (size_t i = 0; i < count; i++) printf("%s%s", i ? " " : "", commands[i]->name);
    printf("'\n        [[ $typed != -* ]] || words='");
    for (const option *known = program_options; known->name; known++) printf("%s ", known->name);
    puts("' ;;");
    for (const option *known = program_options; known->name; known++) bash_value(known->name, known);
    for (size_t i = 0; i < count; i++) {
        const grammar *accepts = &commands[i]->accepts;
        for (const option *const *known = accepts->options; *known; known++) bash_value(commands[i]->name, *known);
        printf("    '%s '*) %swords='", commands[i]->name,
               takes_path(accepts) ? "[[ $typed != -* ]] && files=yes || " : "");
        for (const option *const *known = accepts->options; *known; known++) printf("%s ", (*known)->name);
        puts("' ;;");
    }
    puts("    esac\n"
         "    COMPREPLY=()\n"
         "    [[ -z $files ]] || compopt -o default\n"
         "    local word\n"
         "    for word in $words; do [[ $word != \"$typed\"* ]] || COMPREPLY+=(\"$word\"); done\n"
         "}\n"
         "complete -F _brio brio");
}

static void zsh_spelling(const char *name, const char *joint, const option *known) {
    printf(" \\\n        '*%s%s[", name, known->value ? joint : "");
    print_quoted(known->help, "[]\\");
    putchar(']');
    if (known->value) {
        putchar(':');
        print_quoted(known->value, ":\\");
        printf(takes_choice(known) ? ":(" : takes_file(known) ? ":_files" : ": ");
    }
    if (takes_choice(known)) {
        print_choices(known);
        putchar(')');
    }
    putchar('\'');
}

static void zsh_option(const option *known) {
    zsh_spelling(known->name, "=", known);
    if (known->short_name) zsh_spelling(known->short_name, "", known);
}

void completion_zsh(const command *const *commands, size_t count) {
    puts("#compdef brio\nlocal -a subcommands=(");
    for (size_t i = 0; i < count; i++) {
        printf("    '%s:", commands[i]->name);
        print_quoted(commands[i]->summary, "\\");
        puts("'");
    }
    printf(")\nif ((CURRENT == 2)) || [[ $words[2] == -* ]]; then\n    _arguments");
    for (const option *known = program_options; known->name; known++) zsh_option(known);
    puts(" \\\n        '1: :{_describe command subcommands}'\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\nhelp) _describe command subcommands ;;");
    for (size_t i = 0; i < count; i++) {
        printf("%s)\n    _arguments -S", commands[i]->name);
        for (const option *const *known = commands[i]->accepts.options; *known; known++) zsh_option(*known);
        puts(takes_path(&commands[i]->accepts) ? " \\\n        '1:path:_files' ;;" : " ;;");
    }
    puts("esac");
}

static void fish_description(const char *text) {
    printf(" -d '");
    print_quoted(text, "\\");
    puts("'");
}

static void fish_option(const char *condition, const option *known) {
    printf("complete -c brio -n '%s' -l %s", condition, known->name + 2);
    if (known->short_name) printf(" -s %s", known->short_name + 1);
    if (known->value) printf(takes_file(known) ? " -r -F" : " -x");
    if (takes_choice(known)) {
        printf(" -a '");
        print_choices(known);
        putchar('\'');
    }
    fish_description(known->help);
}

void completion_fish(const command *const *commands, size_t count) {
    puts("function __brio_command_is\n"
         "    set -l words (commandline -opc)\n"
         "    contains -- \"$words[2]\" $argv\n"
         "end\n"
         "complete -c brio -f");
    for (const option *known = program_options; known->name; known++) fish_option("__fish_use_subcommand", known);
    for (size_t i = 0; i < count; i++) {
        char condition[64];
        (void)snprintf(condition, sizeof condition, "__brio_command_is %s", commands[i]->name);
        printf("complete -c brio -n '__brio_command_is \"\" help' -a %s", commands[i]->name);
        fish_description(commands[i]->summary);
        if (takes_path(&commands[i]->accepts)) {
            printf("complete -c brio -n '%s' -a '(__fish_complete_path (commandline -ct) \"\")'\n", condition);
        }
        for (const option *const *known = commands[i]->accepts.options; *known; known++) fish_option(condition, *known);
    }
}
