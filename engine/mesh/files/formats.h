/// The formats that lob reads and writes by itself.
#ifndef MESH_FILES_FORMATS_H
#define MESH_FILES_FORMATS_H

#include "mesh/files/io/input.h"
#include "mesh/files/io/output.h"

typedef struct MeshFormat {
    const char *extension;
    void (*read)(MeshInput *input);
    void (*write)(MeshOutput *output);
} MeshFormat;

/// By the extension, in any letter case; NULL if it names none.
const MeshFormat *mesh_format_of(const char *path);

typedef struct ExtensionList {
    char text[80];
} ExtensionList;

/// For messages: ".obj, .stl or .ply".
ExtensionList mesh_format_extensions(void);

#endif
