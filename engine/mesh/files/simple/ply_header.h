/// The header of a PLY file, which declares its elements and their properties.
#ifndef MESH_FILES_SIMPLE_PLY_HEADER_H
#define MESH_FILES_SIMPLE_PLY_HEADER_H

#include "mesh/files/io/scalars.h"
#include "mesh/files/io/scanner.h"

enum { MAX_PLY_ELEMENTS = 32, MAX_PLY_PROPERTIES = 256 };

typedef enum PlyEncoding { PLY_UNDECLARED, PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } PlyEncoding;
typedef enum PlyKind { PLY_OTHER_ELEMENT, PLY_VERTEX, PLY_FACE, PLY_STRIPS } PlyKind;

/// What a property means. The last two are lists, and the others single numbers.
typedef enum PlyRole {
    PLY_IGNORED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_INDICES,
    PLY_CORNER_UVS,
    PLY_ROLE_COUNT,
} PlyRole;

typedef struct PlyProperty {
    ScalarType count_type; ///< SCALAR_NONE unless it is a list.
    ScalarType type;
    PlyRole role;
} PlyProperty;

typedef struct PlyElement {
    PlyKind kind;
    double record_count;
    const PlyProperty *first, *end;
} PlyElement;

typedef struct PlyHeader {
    PlyEncoding encoding;
    PlyElement elements[MAX_PLY_ELEMENTS];
    PlyProperty properties[MAX_PLY_PROPERTIES];
    size_t element_count, property_count;
} PlyHeader;

/// Fills a zeroed header, and stops on the line `end_header`.
bool ply_read_header(Scanner *scanner, PlyHeader *header);

#endif
