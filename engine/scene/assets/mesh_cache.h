/// Meshes that a scene has loaded, kept outside the heap so that a replay or a reload need not parse them again.
#ifndef SCENE_ASSETS_MESH_CACHE_H
#define SCENE_ASSETS_MESH_CACHE_H

/// A list with the latest result for each path. NULL is the empty list.
typedef struct LoadedMesh LoadedMesh;

void loaded_meshes_free(LoadedMesh *list);

#endif
