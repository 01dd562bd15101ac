#include "shapes/mesh_shape.h"

#include "base/context.h"
#include "base/error.h"
#include "mesh/mesh.h"

#include <lob/mesh_builders.h>

static bool gather_triangles(LobMeshShape *shape, const LobMeshData *data) {
    shape->triangles = memory_allocate(shape->context, data->triangle_count, sizeof(Triangle));
    if (!shape->triangles) return false;
    for (size_t i = 0; i < data->triangle_count; i++) {
        Triangle triangle = mesh_triangle(data, i);
        if (!lob_vec3_is_zero(triangle_cross(&triangle))) shape->triangles[shape->triangle_count++] = triangle;
    }
    return true;
}

static bool build_tree(LobMeshShape *shape) {
    LobContext scratch = scratch_of(shape->context);
    LobBounds *boxes = memory_allocate(&scratch, shape->triangle_count, sizeof *boxes);
    if (!boxes) return false;
    for (size_t i = 0; i < shape->triangle_count; i++) boxes[i] = triangle_bounds(&shape->triangles[i]);
    bool built = bvh_build(shape->context, &shape->bvh, boxes, shape->triangle_count);
    memory_free(&scratch, boxes, shape->triangle_count, sizeof *boxes);
    return built;
}

static bool fill_mesh_shape(LobMeshShape *shape, LobMesh *mesh, const LobMatrix *matrix, LobError *error) {
    shape->mesh = matrix ? lob_mesh_transform(shape->context, mesh, matrix, error) : lob_mesh_retain(mesh);
    if (!shape->mesh) return false;
    shape->closed = shape->mesh->closed;
    shape->oriented = shape->mesh->oriented;
    if (!gather_triangles(shape, &shape->mesh->data) || !build_tree(shape)) return error_no_memory(error);
    return shape->triangle_count > 0 || error_set(error, "the mesh has no area");
}

bool lob_shape_from_mesh(const LobContext *context, LobMesh *mesh, const LobMatrix *matrix, LobShape *shape,
                         LobError *error) {
    if (mesh->data.face_count == 0) return error_set(error, "the mesh has no faces");
    LobMeshShape *created = memory_allocate(context, 1, sizeof *created);
    if (!created) return error_no_memory(error);
    *created = (LobMeshShape){.context = context, .references = 1};
    if (!fill_mesh_shape(created, mesh, matrix, error)) {
        mesh_shape_release(created);
        return false;
    }
    *shape = (LobShape){LOB_SHAPE_MESH, .mesh = created};
    return true;
}

void mesh_shape_release(LobMeshShape *shape) {
    if (--shape->references > 0) return;
    bvh_free(shape->context, &shape->bvh);
    if (shape->mesh) memory_free(shape->context, shape->triangles, shape->mesh->data.triangle_count, sizeof(Triangle));
    lob_mesh_release(shape->mesh);
    memory_free(shape->context, shape, 1, sizeof *shape);
}

LobMesh *lob_mesh_shape_mesh(const LobMeshShape *shape) {
    return shape->mesh;
}

LobVec3 mesh_shape_closest(const LobMeshShape *shape, LobVec3 point) {
    LobVec3 best = shape->triangles->a;
    double best_distance = INFINITY;
    BvhPointQuery query;
    bvh_query_point(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near_point(&query, best_distance, &item);) {
        LobBounds bounds = triangle_bounds(&shape->triangles[item]);
        if (bvh_point_distance2(&query, &bounds) > best_distance * best_distance) continue;
        LobVec3 closest = closest_on_triangle(&shape->triangles[item], point);
        double distance = lob_vec3_distance(closest, point);
        if (distance < best_distance) best_distance = distance, best = closest;
    }
    return best;
}

bool mesh_shape_is_within(const LobMeshShape *shape, LobVec3 point, double distance) {
    BvhPointQuery query;
    bvh_query_point(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near_point(&query, distance, &item);)
        if (lob_vec3_distance(closest_on_triangle(&shape->triangles[item], point), point) <= distance) return true;
    return false;
}

bool mesh_shape_may_enter(const LobMeshShape *shape, LobBounds box) {
    BvhBoxQuery query;
    bvh_query_box(&query, &shape->bvh, box);
    for (uint32_t item; bvh_next_in_box(&query, &item);)
        if (bounds_overlap(box, triangle_bounds(&shape->triangles[item]))) return true;
    return false;
}
