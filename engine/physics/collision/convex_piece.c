#include "physics/collision/convex_piece.h"

#include "physics/tolerances.h"
#include "shapes/flatten.h"

void place_shape(ConvexPiece *piece, const LobShape *shape, const Frame *frame) {
    piece->radius = 0;
    switch (shape->kind) {
    case LOB_SHAPE_PLANE:
        piece->kind = PIECE_PLANE;
        piece->plane = shape->plane;
        if (is_unturned(frame->rotation)) piece->plane.point = lob_vec3_add(piece->plane.point, frame->origin);
        else
            piece->plane = (LobPlane){frame_to_world(frame, shape->plane.point),
                                      lob_quat_rotate(frame->rotation, shape->plane.normal)};
        return;
    case LOB_SHAPE_BOX:
        piece->kind = PIECE_BOX;
        piece->center = frame_to_world(frame, shape->box.center);
        piece->half = lob_vec3_scale(shape->box.size, 0.5);
        piece->basis = basis_of(is_unturned(shape->box.rotation) ? frame->rotation
                                                                 : lob_quat_mul(frame->rotation, shape->box.rotation));
        return;
    case LOB_SHAPE_HULL:
        piece->kind = PIECE_HULL;
        piece->center = frame->origin;
        piece->hull = shape->hull;
        piece->basis = basis_of(frame->rotation);
        return;
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_CAPSULE:
    case LOB_SHAPE_MESH: break;
    }
    LobCapsule capsule = shape_as_capsule(shape);
    piece->kind = PIECE_CAPSULE;
    piece->radius = capsule.radius;
    piece->core.a = frame_to_world(frame, capsule.a);
    piece->core.b = shape->kind == LOB_SHAPE_SPHERE ? piece->core.a : frame_to_world(frame, capsule.b);
}

void place_triangle(ConvexPiece *piece, const Triangle *triangle, LobQuat rotation) {
    piece->kind = PIECE_TRIANGLE;
    piece->radius = 0;
    piece->triangle = *triangle;
    if (is_unturned(rotation)) return;
    piece->triangle = (Triangle){lob_quat_rotate(rotation, triangle->a), lob_quat_rotate(rotation, triangle->b),
                                 lob_quat_rotate(rotation, triangle->c)};
}

void place_wall(ConvexPiece *piece, const Triangle *triangle, LobQuat rotation) {
    LobVec3 side = lob_quat_rotate(rotation, lob_vec3_sub(triangle->b, triangle->a)), along = lob_vec3_normalized(side);
    double half = lob_vec3_length(side) / 2;
    piece->kind = PIECE_BOX;
    piece->radius = 0;
    piece->center = lob_quat_rotate(rotation, lob_vec3_lerp(triangle->a, triangle->b, 0.5));
    piece->half = lob_vec3(half, 0, PRISM_DEPTH_RATIO * half);
    piece->basis = (Basis){{along, {-along.y, along.x, 0}, {0, 0, 1}}};
}

void shift_piece(ConvexPiece *piece, LobVec3 offset) {
    switch (piece->kind) {
    case PIECE_PLANE: piece->plane.point = lob_vec3_add(piece->plane.point, offset); return;
    case PIECE_CAPSULE:
        piece->core = (Segment){lob_vec3_add(piece->core.a, offset), lob_vec3_add(piece->core.b, offset)};
        return;
    case PIECE_TRIANGLE:
        piece->triangle = (Triangle){lob_vec3_add(piece->triangle.a, offset), lob_vec3_add(piece->triangle.b, offset),
                                     lob_vec3_add(piece->triangle.c, offset)};
        return;
    case PIECE_BOX:
    case PIECE_HULL: piece->center = lob_vec3_add(piece->center, offset); return;
    }
}

static LobVec3 from_local(const ConvexPiece *piece, LobVec3 point) {
    return lob_vec3_add(piece->center, basis_apply(&piece->basis, point));
}

static LobVec3 farther(LobVec3 a, LobVec3 b, LobVec3 direction) {
    return lob_vec3_dot(lob_vec3_sub(b, a), direction) > 0 ? b : a;
}

LobVec3 piece_support(const ConvexPiece *piece, LobVec3 direction) {
    if (piece->kind == PIECE_CAPSULE) return farther(piece->core.a, piece->core.b, direction);
    if (piece->kind == PIECE_TRIANGLE)
        return farther(farther(piece->triangle.a, piece->triangle.b, direction), piece->triangle.c, direction);
    LobVec3 local = basis_project(&piece->basis, direction);
    if (piece->kind == PIECE_HULL) return from_local(piece, hull_support(piece->hull, local));
    return from_local(piece, lob_vec3(copysign(piece->half.x, local.x), copysign(piece->half.y, local.y),
                                      copysign(piece->half.z, local.z)));
}

LobVec3 piece_center(const ConvexPiece *piece) {
    if (piece->kind == PIECE_CAPSULE) return lob_vec3_lerp(piece->core.a, piece->core.b, 0.5);
    if (piece->kind == PIECE_TRIANGLE)
        return lob_vec3_lerp(lob_vec3_lerp(piece->triangle.a, piece->triangle.b, 0.5), piece->triangle.c, 1.0 / 3);
    return piece->kind == PIECE_HULL ? from_local(piece, piece->hull->center) : piece->center;
}

double piece_inner_radius(const ConvexPiece *piece) {
    if (piece->kind == PIECE_BOX) return smallest_component(piece->half);
    return piece->kind == PIECE_HULL ? piece->hull->inner_radius : piece->radius;
}

double piece_reach(const ConvexPiece *piece, LobVec3 point) {
    if (piece->kind == PIECE_CAPSULE)
        return greater(lob_vec3_distance(piece->core.a, point), lob_vec3_distance(piece->core.b, point));
    if (piece->kind == PIECE_TRIANGLE)
        return greater(
            greater(lob_vec3_distance(piece->triangle.a, point), lob_vec3_distance(piece->triangle.b, point)),
            lob_vec3_distance(piece->triangle.c, point));
    LobVec3 local = basis_project(&piece->basis, lob_vec3_sub(point, piece->center));
    if (piece->kind == PIECE_BOX) return lob_vec3_length(lob_vec3_add(lob_vec3_abs(local), piece->half));
    double square = 0;
    for (size_t i = 0; i < piece->hull->vertex_count; i++)
        square = greater(square, lob_vec3_length2(lob_vec3_sub(piece->hull->vertices[i], local)));
    return sqrt(square);
}

LobBounds piece_bounds(const ConvexPiece *piece) {
    if (piece->kind == PIECE_CAPSULE)
        return bounds_grown(bounds_with_point((LobBounds){piece->core.a, piece->core.a}, piece->core.b), piece->radius);
    if (piece->kind == PIECE_BOX) return bounds_around(piece->center, turned_extent(&piece->basis, piece->half));
    if (piece->kind == PIECE_TRIANGLE) return triangle_bounds(&piece->triangle);
    LobBounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++) {
        LobVec3 axis = {i == 0, i == 1, i == 2};
        bounds = bounds_with_point(bounds, piece_support(piece, axis));
        bounds = bounds_with_point(bounds, piece_support(piece, lob_vec3_negate(axis)));
    }
    return bounds;
}

static void box_face(const ConvexPiece *box, LobVec3 direction, Face *face) {
    LobVec3 along = basis_project(&box->basis, direction);
    const double halves[] = {box->half.x, box->half.y, box->half.z}, dots[] = {along.x, along.y, along.z};
    int i = fabs(along.y) > fabs(along.x);
    i = fabs(along.z) > fabs(dots[i]) ? 2 : i;
    int j = (1 << i) & 3, k = (1 << j) & 3; // the next two axes, in cyclic order
    double sign = copysign(1, dots[i]);
    face->normal = lob_vec3_scale(box->basis.axes[i], sign);
    face->count = 4;
    LobVec3 middle = lob_vec3_add_scaled(box->center, face->normal, halves[i]);
    LobVec3 u = lob_vec3_scale(box->basis.axes[j], halves[j] * sign), v = lob_vec3_scale(box->basis.axes[k], halves[k]);
    face->vertices[0] = lob_vec3_add(lob_vec3_add(middle, u), v);
    face->vertices[1] = lob_vec3_add(lob_vec3_sub(middle, u), v);
    face->vertices[2] = lob_vec3_sub(lob_vec3_sub(middle, u), v);
    face->vertices[3] = lob_vec3_sub(lob_vec3_add(middle, u), v);
}

static void hull_face(const ConvexPiece *piece, LobVec3 direction, Face *face) {
    const LobHull *hull = piece->hull;
    const HullFace *found = hull_support_face(hull, basis_project(&piece->basis, direction));
    face->normal = basis_apply(&piece->basis, found->plane.normal);
    face->count = found->count < MAX_FACE_VERTICES ? (int)found->count : MAX_FACE_VERTICES;
    for (int i = 0; i < face->count; i++)
        face->vertices[i] =
            from_local(piece, hull->vertices[hull->corners[found->first + i * found->count / face->count]]);
}

static void triangle_face(const Triangle *triangle, LobVec3 direction, Face *face) {
    LobVec3 normal = triangle_cross(triangle);
    double length = magnitude(normal);
    normal = length > MIN_SAFE_LENGTH ? lob_vec3_scale(normal, 1 / length) : lob_vec3_normalized(normal);
    bool front = lob_vec3_dot(normal, direction) >= 0;
    face->normal = front ? normal : lob_vec3_negate(normal);
    face->count = 3;
    face->vertices[0] = triangle->a;
    face->vertices[1] = front ? triangle->b : triangle->c;
    face->vertices[2] = front ? triangle->c : triangle->b;
}

void piece_face(const ConvexPiece *piece, LobVec3 direction, Face *face) {
    if (piece->kind == PIECE_BOX) box_face(piece, direction, face);
    else if (piece->kind == PIECE_HULL) hull_face(piece, direction, face);
    else if (piece->kind == PIECE_TRIANGLE) triangle_face(&piece->triangle, direction, face);
    else {
        face->normal = lob_vec3(0, 0, 0);
        face->count = is_sphere(piece) ? 1 : 2;
        face->vertices[0] = piece->core.a, face->vertices[1] = piece->core.b;
    }
}
