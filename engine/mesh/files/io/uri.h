/// The URIs by which a model refers to its other files.
#ifndef MESH_FILES_IO_URI_H
#define MESH_FILES_IO_URI_H

#include "mesh/files/io/input.h"

/// The bytes of a data URI, or of a file named from the input's folder. On failure they are empty, and the draft fails.
FileBytes uri_read(MeshInput *input, const char *uri);
/// Turns each escape such as %20 into its byte, in place. Returns the new length.
size_t uri_decode(char *text);
/// A file's name as a URI, which is also safe in a JSON string. NULL when out of memory.
char *uri_encode(Arena *arena, const char *name);

#endif
