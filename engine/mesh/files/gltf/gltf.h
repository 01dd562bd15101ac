/// glTF 2.0, as JSON or as a binary GLB.
#ifndef MESH_FILES_GLTF_GLTF_H
#define MESH_FILES_GLTF_GLTF_H

#include "mesh/files/io/input.h"
#include "mesh/files/io/output.h"

/// A GLB is a header, and then chunks that each start with their length and their type. Sizes are in bytes.
enum { GLB_HEADER_SIZE = 12, GLB_CHUNK_HEADER_SIZE = 8 };
enum { GLB_MAGIC = 0x46546c67, GLB_JSON_CHUNK = 0x4e4f534a, GLB_BINARY_CHUNK = 0x004e4942 };

/// Reads either kind, whatever the file's name. It leaves glTF 1.0 and Draco to Assimp.
void gltf_read(MeshInput *input);
/// Also writes a .bin file beside the output.
void gltf_write(MeshOutput *output);
void glb_write(MeshOutput *output);

#endif
