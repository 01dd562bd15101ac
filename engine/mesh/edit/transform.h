/// What applying a matrix does to the winding of faces.
#ifndef MESH_EDIT_TRANSFORM_H
#define MESH_EDIT_TRANSFORM_H

#include <lob/matrix.h>

/// Whether the 4 x 4 has a negative determinant. It then turns a mesh inside out, and the faces must be reversed.
bool matrix_mirrors(const LobMatrix *matrix);

#endif
