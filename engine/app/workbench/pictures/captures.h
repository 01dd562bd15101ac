/// Saves what the window shows, in the working folder, under a name that no file has.
#ifndef APP_WORKBENCH_PICTURES_CAPTURES_H
#define APP_WORKBENCH_PICTURES_CAPTURES_H

#include "app/ui/notice.h"
#include "app/workbench/pictures/picture.h"
#include "export/plotter/paper.h"

void capture_png(const Picture *picture, Canvas *canvas, Notice *notice);
/// Saves an SVG, for a plotter if `paper` has a size, and a CSV too if there are traces, plots or marks.
void capture_data(const Picture *picture, Paper paper, Notice *notice);
/// Saves an input file that plays up to the shown tick.
void capture_recording(const Session *session, Notice *notice);

/// Creates the first free name such as `jump-001.png`, so that no other writer can take it. On failure `path` is empty.
bool capture_claim_name(const Scene *scene, const char *extension, char path[MAX_PATH_LENGTH], LobError *error);
/// Tells how saving a claimed file went, and removes the file if it failed.
void capture_report(Notice *notice, bool saved, const char *path, const LobError *error);

#endif
