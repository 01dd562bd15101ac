/// The readers and writers of the formats that hold one list of faces.
#ifndef MESH_FILES_SIMPLE_SIMPLE_H
#define MESH_FILES_SIMPLE_SIMPLE_H

#include "mesh/files/io/input.h"
#include "mesh/files/io/output.h"

void obj_read(MeshInput *input);
void obj_write(MeshOutput *output);
void off_read(MeshInput *input);
void off_write(MeshOutput *output);
void ply_read(MeshInput *input);
void ply_write(MeshOutput *output);
void stl_read(MeshInput *input);
void stl_write(MeshOutput *output);

#endif
