/// The input log as text: the format `lob-input 1`, which docs/command-line.md describes. Files in a released format
/// must open in every later release.
#ifndef SCENE_INPUT_INPUT_FILE_H
#define SCENE_INPUT_INPUT_FILE_H

#include "scene/input/input.h"

#include <stdio.h>

/// Fills an empty log. `text` ends with a zero byte, and is overwritten. On failure `*line` is the bad line.
bool input_file_parse(char *text, size_t length, InputLog *log, int *line, LobError *error);
/// On failure it prints why to stderr.
bool input_file_read(const char *path, InputLog *log);
/// `comment` is one line, written under the header.
void input_file_write(FILE *file, const InputLog *log, const char *comment);

#endif
