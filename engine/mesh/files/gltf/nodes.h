/// A glTF's tree of nodes, flattened into one mesh.
#ifndef MESH_FILES_GLTF_NODES_H
#define MESH_FILES_GLTF_NODES_H

#include "mesh/files/gltf/document.h"

/// Adds the meshes of the default scene to the draft; or those of the first scene; or, with no scenes, of all nodes.
void gltf_add_scene(Gltf *gltf, const cJSON *document);

#endif
