/// A shape's lifetime, equality and bounds, and its point queries: distance, closest point and containment.
#include "base/elementary/real.h"
#include "shapes/hull.h"

LobShape lob_shape_retain(LobShape shape) {
    if (shape.kind == LOB_SHAPE_MESH) shape.mesh->references++;
    if (shape.kind == LOB_SHAPE_HULL) shape.hull->references++;
    return shape;
}

void lob_shape_release(LobShape shape) {
    if (shape.kind == LOB_SHAPE_MESH) mesh_shape_release(shape.mesh);
    if (shape.kind == LOB_SHAPE_HULL) hull_release(shape.hull);
}

static bool same_box(const LobBox *a, const LobBox *b) {
    LobQuat p = a->rotation, q = b->rotation;
    return lob_vec3_equal(a->center, b->center) && lob_vec3_equal(a->size, b->size) && p.x == q.x && p.y == q.y &&
           p.z == q.z && p.w == q.w;
}

bool lob_shape_equal(const LobShape *a, const LobShape *b) {
    if (a->kind != b->kind) return false;
    switch (a->kind) {
    case LOB_SHAPE_PLANE:
        return lob_vec3_equal(a->plane.point, b->plane.point) && lob_vec3_equal(a->plane.normal, b->plane.normal);
    case LOB_SHAPE_SPHERE:
        return lob_vec3_equal(a->sphere.center, b->sphere.center) && a->sphere.radius == b->sphere.radius;
    case LOB_SHAPE_BOX: return same_box(&a->box, &b->box);
    case LOB_SHAPE_CAPSULE:
        return lob_vec3_equal(a->capsule.a, b->capsule.a) && lob_vec3_equal(a->capsule.b, b->capsule.b) &&
               a->capsule.radius == b->capsule.radius;
    case LOB_SHAPE_HULL: return hull_equal(a->hull, b->hull);
    case LOB_SHAPE_MESH: break;
    }
    return lob_mesh_equal(a->mesh->mesh, b->mesh->mesh);
}

static LobBounds box_bounds(const LobBox *box) {
    LobVec3 x = lob_vec3_abs(lob_quat_rotate(box->rotation, lob_vec3(box->size.x / 2, 0, 0)));
    LobVec3 y = lob_vec3_abs(lob_quat_rotate(box->rotation, lob_vec3(0, box->size.y / 2, 0)));
    LobVec3 z = lob_vec3_abs(lob_quat_rotate(box->rotation, lob_vec3(0, 0, box->size.z / 2)));
    return bounds_around(box->center, lob_vec3_add(lob_vec3_add(x, y), z));
}

LobBounds lob_shape_bounds(const LobShape *shape) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return bounds_grown((LobBounds){0}, INFINITY);
    case LOB_SHAPE_BOX: return box_bounds(&shape->box);
    case LOB_SHAPE_MESH: return lob_mesh_data(shape->mesh->mesh)->bounds;
    case LOB_SHAPE_HULL: return lob_shape_bounds(&shape->hull->surface);
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_CAPSULE: break;
    }
    LobCapsule capsule = shape_as_capsule(shape);
    return bounds_grown(bounds_with_point((LobBounds){capsule.a, capsule.a}, capsule.b), capsule.radius);
}

/// The signed distance from a point in the box's local space to the nearer side on each axis. Negative inside.
static LobVec3 box_excess(const LobBox *box, LobVec3 local) {
    return lob_vec3_add_scaled(lob_vec3_abs(local), box->size, -0.5);
}

static double box_distance(const LobBox *box, LobVec3 point) {
    LobVec3 excess = box_excess(box, box_to_local(box, point));
    double largest = real_max(excess.x, real_max(excess.y, excess.z));
    return largest <= 0 ? largest : lob_vec3_length(lob_vec3_max(excess, lob_vec3(0, 0, 0)));
}

static double mesh_distance(const LobMeshShape *mesh, LobVec3 point) {
    double distance = lob_vec3_distance(point, mesh_shape_closest(mesh, point));
    return distance > 0 && mesh_shape_encloses(mesh, point) ? -distance : distance;
}

double lob_shape_distance(const LobShape *shape, LobVec3 point) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return plane_distance(&shape->plane, point);
    case LOB_SHAPE_BOX: return box_distance(&shape->box, point);
    case LOB_SHAPE_MESH: return mesh_distance(shape->mesh, point);
    case LOB_SHAPE_HULL: return mesh_distance(shape->hull->surface.mesh, point);
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_CAPSULE: break;
    }
    LobCapsule capsule = shape_as_capsule(shape);
    return lob_vec3_distance(point, closest_on_segment((Segment){capsule.a, capsule.b}, point)) - capsule.radius;
}

static LobVec3 box_closest(const LobBox *box, LobVec3 point) {
    LobVec3 local = box_to_local(box, point), excess = box_excess(box, local);
    local = bounds_clamp(box_local_bounds(box), local);
    if (excess.y >= excess.x && excess.y >= excess.z) local.y = copysign(box->size.y / 2, local.y);
    else if (excess.x >= excess.z) local.x = copysign(box->size.x / 2, local.x);
    else local.z = copysign(box->size.z / 2, local.z);
    return box_to_world(box, local);
}

/// For a point on the axis, or within rounding of it, any perpendicular direction will do. A sphere's centre uses +Y.
static LobVec3 capsule_closest(LobCapsule capsule, LobVec3 point) {
    LobVec3 core = closest_on_segment((Segment){capsule.a, capsule.b}, point),
            axis = lob_vec3_sub(capsule.b, capsule.a);
    LobVec3 out = lob_vec3_normalized(lob_vec3_sub(point, core));
    bool at_an_end = lob_vec3_equal(core, capsule.a) || lob_vec3_equal(core, capsule.b);
    if (!at_an_end) out = lob_vec3_normalized(lob_vec3_cross(lob_vec3_cross(axis, out), axis));
    if (lob_vec3_is_zero(out)) out = lob_vec3_is_zero(axis) ? lob_vec3(0, 1, 0) : lob_vec3_perpendicular(axis);
    return lob_vec3_add_scaled(core, out, capsule.radius);
}

LobVec3 lob_shape_closest(const LobShape *shape, LobVec3 point) {
    switch (shape->kind) {
    case LOB_SHAPE_PLANE: return lob_vec3_add_scaled(point, shape->plane.normal, -plane_distance(&shape->plane, point));
    case LOB_SHAPE_BOX: return box_closest(&shape->box, point);
    case LOB_SHAPE_MESH: return mesh_shape_closest(shape->mesh, point);
    case LOB_SHAPE_HULL: return mesh_shape_closest(shape->hull->surface.mesh, point);
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_CAPSULE: break;
    }
    return capsule_closest(shape_as_capsule(shape), point);
}

bool lob_shape_contains(const LobShape *shape, LobVec3 point) {
    if (shape->kind == LOB_SHAPE_HULL) return hull_contains(shape->hull, point);
    if (shape->kind == LOB_SHAPE_MESH)
        return mesh_shape_encloses(shape->mesh, point) || mesh_shape_is_within(shape->mesh, point, 0);
    return lob_shape_distance(shape, point) <= 0;
}
