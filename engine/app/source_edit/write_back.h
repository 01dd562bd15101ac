/// Writes new defaults into the scene's Lua files on disk.
#ifndef APP_SOURCE_EDIT_WRITE_BACK_H
#define APP_SOURCE_EDIT_WRITE_BACK_H

#include "app/source_edit/rewrite.h"
#include "scene/state/state.h"

/// Fills in each rewrite's outcome. It fails, and writes nothing, if a file to change cannot be replaced or differs
/// from the text that the scene runs.
bool write_back_defaults(const Scene *scene, Rewrite *rewrites, size_t count, LobError *error);

#endif
