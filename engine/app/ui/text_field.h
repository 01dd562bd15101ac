/// One line of text that the user edits, with a history.
#ifndef APP_UI_TEXT_FIELD_H
#define APP_UI_TEXT_FIELD_H

#include "app/ui/ui.h"

/// FIELD_SIZE is in bytes, with the final zero.
enum { FIELD_SIZE = 256, FIELD_HISTORY = 32 };

typedef enum EditKey {
    EDIT_NONE,
    EDIT_LEFT,
    EDIT_RIGHT,
    EDIT_HOME,
    EDIT_END,
    EDIT_BACKSPACE,
    EDIT_DELETE,
    EDIT_SELECT_ALL,
    EDIT_OLDER,
    EDIT_NEWER,
    EDIT_SUBMIT, ///< These two are for the field's owner.
    EDIT_LEAVE
} EditKey;

/// Starts zeroed.
typedef struct TextField {
    bool has_focus;
    char text[FIELD_SIZE]; ///< Valid UTF-8, with no control character.
    size_t cursor;
    bool is_selected; ///< All of the text is, so that typing replaces it.
    /// The newest first. Entry 0 is what was being typed, while an older one is on show.
    char history[FIELD_HISTORY][FIELD_SIZE];
    int history_count, recalled;
} TextField;

/// Gives it the focus, with this text selected.
void field_open(TextField *field, const char *text);
/// Line ends and tabs become spaces. False, with nothing changed, if the text does not fit.
bool field_insert(TextField *field, const char *text);
void field_edit(TextField *field, EditKey key);
/// Adds the text to the history, and selects it.
void field_remember(TextField *field);
/// `placeholder` shows while it is empty.
void field_draw(const TextField *field, Ui *ui, Rect area, const char *placeholder);

#endif
