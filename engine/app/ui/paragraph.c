#include "app/ui/paragraph.h"

#include <stdio.h>
#include <string.h>

void line_copy(Line line, const char *text, size_t length) {
    snprintf(line, sizeof(Line), "%.*s", (int)length, text);
    for (; *line; line++)
        if ((unsigned char)*line < ' ') *line = ' ';
}

int paragraph_wrap(Ui *ui, const char *text, double width, Label label, Line *lines, int max_lines) {
    int count = 0;
    for (; *text && count < max_lines; count++) {
        char *line = lines[count];
        line_copy(line, text, count + 1 < max_lines ? strcspn(text, "\n") : strlen(text));
        size_t length = ui_text_fit(ui, line, width, label), word_end = length;
        if (line[length] && count + 1 < max_lines) {
            while (word_end > 0 && line[word_end] != ' ') word_end--;
            length = word_end > 0 ? word_end : length;
            line[length] = 0;
        }
        text += length + strspn(text + length, " \t\r\n");
    }
    return count;
}
