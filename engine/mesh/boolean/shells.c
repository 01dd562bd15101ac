#include "mesh/boolean/shells.h"

#include "base/union_find.h"
#include "geometry/bvh.h"
#include "mesh/boolean/boolean.h"
#include "mesh/numbering.h"

#include <lob/modelling.h>

#include <stdlib.h>

typedef struct Shell {
    uint32_t cluster;      ///< Shells whose bounds overlap are in one cluster.
    uint32_t first, count; ///< Of the faces, once those are sorted by shell.
    double volume;         ///< Six times it.
    LobMesh *mesh;
} Shell;

typedef struct Shells {
    const LobContext *context;
    LobError *error;
    const LobMeshData *data;
    Arena arena;
    uint32_t *shell_of; ///< For each face.
    uint32_t count;
    Shell *items;
    LobBounds *boxes;
} Shells;

/// The faces along an edge: the first, and how many.
typedef struct EdgeFaces {
    uint32_t first, count;
} EdgeFaces;

/// Faces are in one shell if they are the only two at an edge.
static void number_shells(Shells *shells, const Numbering *edges) {
    const LobMeshData *data = shells->data;
    EdgeFaces *uses = arena_array(&shells->arena, edges->unique_count, sizeof *uses);
    shells->shell_of = arena_indices(&shells->arena, data->face_count);
    if (shells->arena.failed) return;
    for (uint32_t face = 0; face < data->face_count; face++)
        for (uint32_t i = data->face_starts[face]; i < data->face_starts[face + 1]; i++)
            if (uses[edges->numbers[i]].count++ == 0) uses[edges->numbers[i]].first = face;
    for (uint32_t face = 0; face < data->face_count; face++)
        for (uint32_t i = data->face_starts[face]; i < data->face_starts[face + 1]; i++)
            if (uses[edges->numbers[i]].count == 2) join_sets(shells->shell_of, face, uses[edges->numbers[i]].first);
    shells->count = number_sets(shells->shell_of, (uint32_t)data->face_count);
}

static void measure_shells(Shells *shells) {
    LobBounds *boxes = shells->boxes;
    const LobMeshData *data = shells->data;
    LobVec3 middle = bounds_center(data->bounds);
    for (uint32_t i = 0; i < shells->count; i++) boxes[i] = bounds_empty();
    for (size_t face = 0; face < data->face_count; face++) {
        uint32_t shell = shells->shell_of[face], first = data->face_starts[face], end = data->face_starts[face + 1];
        for (uint32_t i = first; i < end; i++)
            boxes[shell] = bounds_with_point(boxes[shell], data->vertices[data->corners[i].vertex]);
        LobVec3 offset = lob_vec3_sub(data->vertices[data->corners[first].vertex], middle);
        shells->items[shell].volume += lob_vec3_dot(offset, face_cross(data, first, end - first));
        shells->items[shell].count++;
    }
    for (uint32_t i = 1; i < shells->count; i++)
        shells->items[i].first = shells->items[i - 1].first + shells->items[i - 1].count;
}

static bool allocate_shells(Shells *shells) {
    shells->items = arena_array(&shells->arena, shells->count, sizeof(Shell));
    shells->boxes = arena_array(&shells->arena, shells->count, sizeof(LobBounds));
    return !shells->arena.failed;
}

/// Returns whether any cluster has several shells.
static bool find_clusters(Shells *shells) {
    Arena *arena = &shells->arena;
    const LobBounds *boxes = shells->boxes;
    uint32_t *clusters = arena_indices(arena, shells->count);
    if (arena->failed) return false;
    Bvh tree;
    arena->failed = !bvh_build(&arena->scratch, &tree, boxes, shells->count);
    for (uint32_t i = 0; i < shells->count; i++) {
        BvhBoxQuery query;
        bvh_query_box(&query, &tree, boxes[i]);
        for (uint32_t other; bvh_next_in_box(&query, &other);)
            if (bounds_overlap(boxes[i], boxes[other])) join_sets(clusters, i, other);
    }
    bvh_free(&arena->scratch, &tree);
    uint32_t count = number_sets(clusters, shells->count);
    for (uint32_t i = 0; i < shells->count; i++) shells->items[i].cluster = clusters[i];
    return count < shells->count;
}

static LobMesh *copy_shell(const Shells *shells, const uint32_t *faces, size_t count, bool reversed) {
    const LobMeshData *data = shells->data;
    MeshDraft draft = draft_start(shells->context, shells->error);
    draft.may_be_empty = true;
    for (const uint32_t *face = faces; face < faces + count; face++) {
        uint32_t first = data->face_starts[*face], end = data->face_starts[*face + 1];
        for (uint32_t i = first; i < end; i++) {
            LobCorner corner = data->corners[reversed && i > first ? first + end - i : i];
            corner.vertex = draft_add_vertex(&draft, data->vertices[corner.vertex]);
            draft_add_corner(&draft, corner);
        }
        draft_close_face(&draft);
    }
    return draft_finish(&draft);
}

/// A shell that shares a whole face with another is open by itself, and is left as it is.
static bool copy_shells(Shells *shells) {
    uint32_t *faces = arena_indices(&shells->arena, shells->data->face_count);
    sort_by_key(&shells->arena, faces, shells->data->face_count, shells->shell_of, shells->count);
    if (shells->arena.failed) return error_no_memory(shells->error);
    for (Shell *shell = shells->items; shell < shells->items + shells->count; shell++) {
        shell->mesh = copy_shell(shells, faces + shell->first, shell->count, false);
        if (!shell->mesh) return false;
        if (!shell->mesh->oriented) shell->cluster = shells->count + (uint32_t)(shell - shells->items);
        if (!shell->mesh->oriented || shell->volume >= 0) continue;
        lob_mesh_release(shell->mesh);
        if (!(shell->mesh = copy_shell(shells, faces + shell->first, shell->count, true))) return false;
    }
    return true;
}

/// By cluster, and largest first, so that a hollow follows what it is in.
static int compare_shells(const void *first, const void *second) {
    const Shell *a = first, *b = second;
    if (a->cluster != b->cluster) return a->cluster < b->cluster ? -1 : 1;
    if (fabs(a->volume) != fabs(b->volume)) return fabs(a->volume) > fabs(b->volume) ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

/// Leaves the result in `to`.
static bool absorb(const Shells *shells, Shell *to, Shell *from) {
    to->mesh->is_one_surface = from->mesh->is_one_surface = true;
    LobMesh *result = ((to->volume < 0) == (from->volume < 0) ? lob_mesh_union : lob_mesh_subtract)(
        shells->context, to->mesh, from->mesh, shells->error);
    lob_mesh_release(to->mesh);
    lob_mesh_release(from->mesh);
    from->mesh = NULL;
    return (to->mesh = result);
}

/// Each run of solids or of hollows is united in pairs, which takes n log n, and then joins the cluster's first.
static bool unite_clusters(const Shells *shells) {
    Shell *end = shells->items + shells->count, *head = shells->items;
    for (Shell *run = shells->items, *next; run < end; run = next) {
        for (next = run; next < end && next->cluster == run->cluster && (next->volume < 0) == (run->volume < 0);)
            next++;
        for (ptrdiff_t gap = 1; gap < next - run; gap *= 2)
            for (ptrdiff_t i = 0; i + gap < next - run; i += 2 * gap)
                if (!absorb(shells, run + i, run + i + gap)) return false;
        if (run->cluster != head->cluster) head = run;
        if (run != head && !absorb(shells, head, run)) return false;
    }
    return true;
}

/// Releases the shells' meshes. Unless `ok`, it does only that.
static LobMesh *unite_and_release(Shells *shells, bool ok) {
    const LobMesh **parts = arena_array(&shells->arena, shells->count, sizeof(LobMesh *));
    if (ok && !parts) error_no_memory(shells->error);
    ok = ok && parts;
    if (ok) qsort(shells->items, shells->count, sizeof(Shell), compare_shells);
    ok = ok && unite_clusters(shells);
    size_t count = 0;
    for (uint32_t i = 0; ok && i < shells->count; i++)
        if (shells->items[i].mesh) parts[count++] = shells->items[i].mesh;
    LobMesh *united = ok ? lob_mesh_merge(shells->context, parts, count, shells->error) : NULL;
    for (uint32_t i = 0; i < shells->count; i++) lob_mesh_release(shells->items[i].mesh);
    return united;
}

bool unite_shells(const LobContext *context, const LobMesh *mesh, LobMesh **united, LobError *error) {
    *united = NULL;
    if (mesh->is_one_surface || mesh->data.face_count == 0) return true;
    Shells shells = {context, error, &mesh->data, arena_start(context)};
    Numbering edges;
    shells.arena.failed = !number_edges(&shells.arena.scratch, &edges, &mesh->data);
    number_shells(&shells, &edges);
    numbering_free(&shells.arena.scratch, &edges);
    bool are_several = shells.count > 1 && allocate_shells(&shells);
    if (are_several) measure_shells(&shells);
    bool may_overlap = are_several && find_clusters(&shells);
    bool ok = shells.arena.failed ? error_no_memory(error)
                                  : !may_overlap || (*united = unite_and_release(&shells, copy_shells(&shells)));
    arena_free(&shells.arena);
    return ok;
}

LobMesh *unite_solids(const LobContext *context, LobMesh **solids, size_t count, LobError *error) {
    Shells shells = {context, error, NULL, arena_start(context), .count = (uint32_t)count};
    LobMesh *united = NULL;
    if (allocate_shells(&shells)) {
        for (uint32_t i = 0; i < count; i++) {
            shells.items[i] = (Shell){.first = i, .mesh = lob_mesh_retain(solids[i])};
            shells.boxes[i] = solids[i]->data.bounds;
        }
        find_clusters(&shells);
        united = unite_and_release(&shells, true);
    } else error_no_memory(error);
    arena_free(&shells.arena);
    return united;
}
