#include "physics/collision/shape_pieces.h"

/// NULL if the shape is one piece.
static const LobMeshShape *triangles_of(const TurnedShape *turned_shape) {
    const LobShape *shape = turned_shape->shape;
    if (shape->kind == LOB_SHAPE_HULL && !turned_shape->whole_hulls) return shape->hull->surface.mesh;
    return shape->kind == LOB_SHAPE_MESH ? shape->mesh : NULL;
}

bool find_shape_piece(const TurnedShape *shape, uint32_t triangle, ConvexPiece *piece) {
    const LobMeshShape *mesh = triangles_of(shape);
    if (!mesh) place_shape(piece, shape->shape, &(Frame){.rotation = shape->rotation});
    else if (triangle >= mesh->triangle_count) return false;
    else if (shape->flat && shape->shape->kind == LOB_SHAPE_MESH)
        place_wall(piece, &mesh->triangles[triangle], shape->rotation);
    else place_triangle(piece, &mesh->triangles[triangle], shape->rotation);
    return true;
}

BoxCast unturned_cast(const BoxCast *cast, LobQuat rotation) {
    if (is_unturned(rotation)) return *cast;
    Basis back = basis_of(lob_quat_conjugate(rotation));
    return (BoxCast){basis_apply(&back, cast->origin), basis_apply(&back, cast->travel),
                     turned_extent(&back, cast->half)};
}

static bool find_nearest_face(const TurnedShape *shape, LobVec3 local, ConvexPiece *piece) {
    const LobPlane *plane = &hull_nearest_face(shape->shape->hull, local)->plane;
    place_shape(piece, &(LobShape){LOB_SHAPE_PLANE, .plane = *plane}, &(Frame){.rotation = shape->rotation});
    return plane_distance(plane, local) < 0;
}

void find_shape_pieces(const TurnedShape *shape, const BoxCast *cast, const double *limit, ConvexPiece *piece,
                       ShapePieceCallback *callback, void *data) {
    const LobMeshShape *mesh = triangles_of(shape);
    if (!mesh) {
        find_shape_piece(shape, NULL_INDEX, piece);
        callback(data, NULL_INDEX);
        return;
    }
    BoxCast local = unturned_cast(cast, shape->rotation);
    if (shape->shape->kind == LOB_SHAPE_HULL && find_nearest_face(shape, local.origin, piece)) {
        callback(data, NULL_INDEX);
        return;
    }
    if (lob_vec3_is_zero(local.travel)) {
        BvhBoxQuery box;
        bvh_query_box(&box, &mesh->bvh, bounds_around(local.origin, local.half));
        for (uint32_t item; *limit >= 0 && bvh_next_in_box(&box, &item);)
            if (bounds_overlap(box.box, triangle_bounds(&mesh->triangles[item])) &&
                find_shape_piece(shape, item, piece))
                callback(data, item);
        return;
    }
    BvhRayQuery ray;
    bvh_query_ray(&ray, &mesh->bvh, local.origin, local.travel, local.half);
    for (uint32_t item; bvh_next_on_ray(&ray, *limit, &item);) {
        LobBounds bounds = triangle_bounds(&mesh->triangles[item]);
        if (bvh_ray_distance(&ray, &bounds) <= *limit && find_shape_piece(shape, item, piece)) callback(data, item);
    }
}
