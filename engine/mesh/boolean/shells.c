#include "mesh/boolean/shells.h"

#include "base/union_find.h"
#include "mesh/boolean/boolean.h"
#include "mesh/boolean/unite.h"
#include "mesh/numbering.h"

#include <lob/modelling.h>

/// A hollow is inside a shell if less than this share of its volume is not.
static const double INSIDE_TOLERANCE = 1e-9;

typedef struct Shell {
    uint32_t face_count;
    double volume;  ///< Negative for a hollow.
    LobMesh *solid; ///< It faces outward.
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

// Finding the shells.

/// The faces along an edge: the first, and how many.
typedef struct EdgeFaces {
    uint32_t first, count;
} EdgeFaces;

/// Faces are in one shell if they are the only two at an edge. This leaves `uses` zeroed.
static void join_faces(Shells *shells, const Numbering *edges, EdgeFaces *uses, uint32_t first, uint32_t end) {
    const uint32_t *starts = shells->data->face_starts;
    for (uint32_t face = first; face < end; face++)
        for (uint32_t i = starts[face]; i < starts[face + 1]; i++)
            if (uses[edges->numbers[i]].count == 2) join_sets(shells->shell_of, face, uses[edges->numbers[i]].first);
    for (uint32_t i = starts[first]; i < starts[end]; i++) uses[edges->numbers[i]].count = 0;
}

/// Merged parts may share edges and faces, but their faces come part by part. So each run that closes is taken alone.
static void number_shells(Shells *shells) {
    const LobMeshData *data = shells->data;
    Arena *arena = &shells->arena;
    Numbering edges;
    arena->failed = !number_edges(&arena->scratch, &edges, data);
    EdgeFaces *uses = arena_array(arena, edges.unique_count, sizeof *uses);
    shells->shell_of = arena_indices(arena, data->face_count);
    for (uint32_t face = 0, first = 0, open_edges = 0; !arena->failed && face < data->face_count; face++) {
        for (uint32_t i = data->face_starts[face]; i < data->face_starts[face + 1]; i++) {
            EdgeFaces *use = &uses[edges.numbers[i]];
            if (use->count++ == 0) use->first = face;
            open_edges += use->count % 2 ? 1 : -1;
        }
        if (open_edges > 0) continue;
        join_faces(shells, &edges, uses, first, face + 1);
        first = face + 1;
    }
    numbering_free(&arena->scratch, &edges);
    if (!arena->failed) shells->count = number_sets(shells->shell_of, (uint32_t)data->face_count);
}

/// Measures the shells, and returns whether the bounds of any two overlap.
static bool may_overlap(Shells *shells) {
    const LobMeshData *data = shells->data;
    shells->items = arena_array(&shells->arena, shells->count, sizeof(Shell));
    LobBounds *boxes = shells->boxes = arena_array(&shells->arena, shells->count, sizeof *boxes);
    if (shells->arena.failed) return false;
    LobVec3 middle = bounds_center(data->bounds);
    for (uint32_t i = 0; i < shells->count; i++) boxes[i] = bounds_empty();
    for (size_t face = 0; face < data->face_count; face++) {
        uint32_t shell = shells->shell_of[face], first = data->face_starts[face], end = data->face_starts[face + 1];
        for (uint32_t i = first; i < end; i++)
            boxes[shell] = bounds_with_point(boxes[shell], data->vertices[data->corners[i].vertex]);
        LobVec3 offset = lob_vec3_sub(data->vertices[data->corners[first].vertex], middle);
        shells->items[shell].volume += lob_vec3_dot(offset, face_cross(data, first, end - first)) / 6;
        shells->items[shell].face_count++;
    }
    uint32_t cluster_count;
    return number_clusters(&shells->arena, boxes, shells->count, &cluster_count) && cluster_count < shells->count;
}

// Making them into solids.

static LobMesh *copy_shell(const Shells *shells, const Shell *shell, const uint32_t *faces) {
    const LobMeshData *data = shells->data;
    MeshDraft draft = draft_start(shells->context, shells->error);
    draft.may_be_empty = true;
    for (const uint32_t *face = faces; face < faces + shell->face_count; face++) {
        uint32_t first = data->face_starts[*face], end = data->face_starts[*face + 1];
        for (uint32_t i = first; i < end; i++) {
            LobCorner corner = data->corners[shell->volume < 0 && i > first ? first + end - i : i];
            corner.vertex = draft_add_vertex(&draft, data->vertices[corner.vertex]);
            draft_add_corner(&draft, corner);
        }
        draft_close_face(&draft);
    }
    LobMesh *solid = draft_finish(&draft);
    if (solid) solid->is_one_surface = true;
    return solid;
}

/// `*are_closed` is false if parts that share faces could not be told apart.
static bool copy_shells(Shells *shells, bool *are_closed) {
    uint32_t *faces = arena_indices(&shells->arena, shells->data->face_count);
    sort_by_key(&shells->arena, faces, shells->data->face_count, shells->shell_of, shells->count);
    if (shells->arena.failed) return error_no_memory(shells->error);
    for (Shell *shell = shells->items; *are_closed && shell < shells->items + shells->count; shell++) {
        if (!(shell->solid = copy_shell(shells, shell, faces))) return false;
        *are_closed = shell->solid->oriented;
        faces += shell->face_count;
    }
    return true;
}

static bool may_hold(const Shells *shells, uint32_t holder, uint32_t hollow) {
    LobBounds outer = shells->boxes[holder], both = bounds_union(outer, shells->boxes[hollow]);
    return shells->items[holder].volume > -shells->items[hollow].volume && lob_vec3_equal(outer.min, both.min) &&
           lob_vec3_equal(outer.max, both.max);
}

/// Takes the hollows from their holder, and releases them. `spare` has room for as many meshes.
static bool hollow_out(const Shells *shells, Shell *holder, const uint32_t *hollows, size_t count, LobMesh **spare) {
    for (size_t i = 0; i < count; i++) spare[i] = shells->items[hollows[i]].solid;
    LobMesh *all = unite_solids(shells->context, spare, count, shells->error);
    LobMesh *rest = all ? lob_mesh_subtract(shells->context, holder->solid, all, shells->error) : NULL;
    lob_mesh_release(all);
    lob_mesh_release(holder->solid);
    for (size_t i = 0; i < count; i++) {
        lob_mesh_release(spare[i]);
        shells->items[hollows[i]].solid = NULL;
    }
    return (holder->solid = rest);
}

/// The one shell whose bounds can hold the hollow; or the number of shells, if there are none or several.
static uint32_t only_holder(const Shells *shells, uint32_t hollow) {
    uint32_t choices = 0, holder = 0;
    for (uint32_t i = 0; shells->items[hollow].volume < 0 && i < shells->count; i++)
        if (may_hold(shells, i, hollow)) choices++, holder = i;
    return choices == 1 ? holder : shells->count;
}

/// Takes the hollow from the smallest solid that still has it inside. With none, it is a solid that was inside out.
static bool place_hollow(const Shells *shells, uint32_t hollow, LobMesh **spare) {
    const Shell *inner = &shells->items[hollow];
    Shell *holder = NULL;
    for (uint32_t i = 0; i < shells->count; i++) {
        Shell *shell = &shells->items[i];
        if (!may_hold(shells, i, hollow) || (holder && shell->volume >= holder->volume)) continue;
        LobMesh *rest = lob_mesh_subtract(shells->context, inner->solid, shell->solid, shells->error);
        if (!rest) return false;
        if (lob_mesh_volume(rest) < INSIDE_TOLERANCE * -inner->volume) holder = shell;
        lob_mesh_release(rest);
    }
    return !holder || hollow_out(shells, holder, &hollow, 1, spare);
}

/// Hollows with only one possible holder are taken from it together. The rest are placed one by one.
static LobMesh *unite_holders(Shells *shells) {
    Arena *arena = &shells->arena;
    uint32_t count = shells->count, *holders = arena_indices(arena, count), *order = arena_indices(arena, count);
    LobMesh **solids = arena_array(arena, count, sizeof(LobMesh *));
    for (uint32_t i = 0; i < count && !arena->failed; i++) holders[i] = only_holder(shells, i);
    sort_by_key(arena, order, count, holders, count + 1);
    bool ok = !arena->failed;
    if (!ok) error_no_memory(shells->error);
    for (uint32_t first = 0, end = 0; ok && first < count && holders[order[first]] < count; first = end) {
        while (end < count && holders[order[end]] == holders[order[first]]) end++;
        ok = hollow_out(shells, &shells->items[holders[order[first]]], order + first, end - first, solids);
    }
    for (uint32_t i = 0; ok && i < count; i++)
        if (shells->items[i].solid && shells->items[i].volume < 0) ok = place_hollow(shells, i, solids);
    size_t solid_count = 0;
    for (uint32_t i = 0; ok && i < count; i++)
        if (shells->items[i].solid) solids[solid_count++] = shells->items[i].solid;
    return ok ? unite_solids(shells->context, solids, solid_count, shells->error) : NULL;
}

static bool rebuild(Shells *shells, LobMesh **united) {
    bool are_closed = true, ok = copy_shells(shells, &are_closed);
    if (ok && are_closed) ok = (*united = unite_holders(shells));
    for (uint32_t i = 0; i < shells->count; i++) lob_mesh_release(shells->items[i].solid);
    return ok;
}

bool unite_shells(const LobContext *context, const LobMesh *mesh, LobMesh **united, LobError *error) {
    *united = NULL;
    if (mesh->is_one_surface || mesh->data.face_count == 0) return true;
    Shells shells = {context, error, &mesh->data, arena_start(context)};
    number_shells(&shells);
    bool ok = shells.count > 1 && may_overlap(&shells) ? rebuild(&shells, united)
                                                       : !shells.arena.failed || error_no_memory(error);
    arena_free(&shells.arena);
    return ok;
}
