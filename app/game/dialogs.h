/* What a packed game tells a player who has no terminal. */
#ifndef APP_GAME_DIALOGS_H
#define APP_GAME_DIALOGS_H

#include <stdbool.h>
#include <stdio.h>

/* False on Windows, where a game has no console, unless its output goes to a file or a pipe. */
bool can_print(FILE *stream);
/* Prints it, or else shows it in a box. */
void dialog_show_text(const char *title, const char *text);
/* In a box, if there is a display. It returns when that is closed. */
void dialog_show_error(const char *title, const char *message);

/* Prints them; or on Windows, where a game has no console, opens them in the user's text viewer. */
void dialog_show_licences(const char *notices);
/* On Windows, adds them to the menu of the window that is yet to open. It borrows the text. */
void dialog_offer_licences(const char *notices);

#endif
