/// The checks that are particular to one format. Each is false, with an error, for a file that Assimp would misread.
#ifndef MESH_FILES_FORMATS_H
#define MESH_FILES_FORMATS_H

#include "mesh/files/lines.h"
#include "mesh/files/sanitize.h"

bool sanitize_obj(Sanitizer *sanitizer);
/// For text and binary PLY alike.
bool sanitize_ply(Sanitizer *sanitizer);
/// For a text STL.
bool sanitize_stl(Sanitizer *sanitizer);
bool is_binary_stl(FileBytes contents);
/// Drops any bytes after the last triangle. False if the file has fewer triangles than its header says.
bool trim_binary_stl(FileBytes *contents, LobError *error);

#endif
