/// Applies a matrix to a mesh.
#ifndef MESH_EDIT_TRANSFORM_H
#define MESH_EDIT_TRANSFORM_H

#include <lob/matrix.h>

/// Whether the 4 x 4 turns a mesh inside out, so that its faces have to be reversed.
bool matrix_mirrors(const LobMatrix *matrix);

#endif
