/// Meshes that a scene has loaded, kept outside the heap so that a replay or a reload need not parse them again.
#ifndef SCENE_ASSETS_MESH_CACHE_H
#define SCENE_ASSETS_MESH_CACHE_H

#include "scene/assets/source_watcher.h"

#include <lob/mesh.h>

/// A file that a mesh was read from: the model, or one that the model refers to.
typedef struct MeshSource {
    char *path;
    uint64_t hash;
    bool was_read;
} MeshSource;

typedef struct LoadedMesh {
    struct LoadedMesh *next;
    Sources *sources;
    MeshSource *parts;
    size_t part_count, part_capacity;
    LobContext context; ///< The mesh's. It has `bytes_left` to give.
    double bytes_left;
    LobMesh *mesh;  ///< NULL if loading failed.
    LobError error; ///< Why loading failed.
    char path[];
} LoadedMesh;

/// The latest result for each path. Starts zeroed.
typedef struct MeshCache {
    LoadedMesh *first;
} MeshCache;

/// Call it within a guard's hold. `heap_limit` is the scene's, in bytes. NULL only if memory is short.
const LoadedMesh *mesh_cache_load(MeshCache *cache, Sources *sources, const char *path, size_t heap_limit);
void mesh_cache_free(MeshCache *cache);

#endif
