/// Breaks text into lines that fit a width.
#ifndef APP_UI_PARAGRAPH_H
#define APP_UI_PARAGRAPH_H

#include "app/ui/ui.h"

typedef char Line[512];

/// With spaces for control characters.
void line_copy(Line line, const char *text, size_t length);
/// Breaks at line ends, and at spaces where it can. The last line holds whatever is left. Returns the number of lines.
int paragraph_wrap(Ui *ui, const char *text, double width, Label label, Line *lines, int max_lines);

#endif
