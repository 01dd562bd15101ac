#include "shapes/polytope.h"

#include "shapes/mesh_shape.h"

Polytope polytope_of_box(const LobBox *box) {
    Polytope polytope = {8, 3, 3};
    for (int i = 0; i < 8; i++) {
        LobVec3 fraction = {i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5};
        polytope.corners[i] = box_to_world(box, lob_vec3_mul(box->size, fraction));
    }
    for (int i = 0; i < 3; i++)
        polytope.normals[i] = polytope.edges[i] = lob_quat_rotate(box->rotation, lob_vec3(i == 0, i == 1, i == 2));
    return polytope;
}

Polytope polytope_of_triangle(const Triangle *triangle) {
    Polytope polytope = {3, 4, 3, {triangle->a, triangle->b, triangle->c}, {triangle_cross(triangle)}};
    for (int i = 0; i < 3; i++) {
        polytope.edges[i] = lob_vec3_sub(polytope.corners[(i + 1) % 3], polytope.corners[i]);
        polytope.normals[i + 1] = lob_vec3_cross(polytope.edges[i], polytope.normals[0]);
    }
    return polytope;
}

/// The range of the corners along the plane's normal, measured from the plane: the minimum in x and the maximum in y.
static LobVec2 project_onto_axis(const Polytope *polytope, LobPlane plane) {
    LobVec2 range = {INFINITY, -INFINITY};
    for (int i = 0; i < polytope->corner_count; i++) {
        double distance = plane_distance(&plane, polytope->corners[i]);
        range = lob_vec2(distance < range.x ? distance : range.x, distance > range.y ? distance : range.y);
    }
    return range;
}

static bool is_separating_axis(LobVec3 axis, const Polytope *a, const Polytope *b) {
    LobPlane plane = {a->corners[0], axis};
    LobVec2 of_a = project_onto_axis(a, plane), of_b = project_onto_axis(b, plane);
    return of_a.y < of_b.x || of_b.y < of_a.x;
}

static bool polytopes_overlap(const Polytope *a, const Polytope *b) {
    for (int i = 0; i < a->normal_count; i++)
        if (is_separating_axis(a->normals[i], a, b)) return false;
    for (int i = 0; i < b->normal_count; i++)
        if (is_separating_axis(b->normals[i], a, b)) return false;
    for (int i = 0; i < a->edge_count; i++)
        for (int j = 0; j < b->edge_count; j++)
            if (is_separating_axis(lob_vec3_cross(a->edges[i], b->edges[j]), a, b)) return false;
    return true;
}

static bool polytope_overlaps_mesh(const Polytope *polytope, const LobMeshShape *mesh) {
    BvhBoxQuery query;
    bvh_query_box(&query, &mesh->bvh, bounds_of(polytope->corners, polytope->corner_count));
    for (uint32_t item; bvh_next_in_box(&query, &item);) {
        Polytope triangle = polytope_of_triangle(&mesh->triangles[item]);
        if (polytopes_overlap(polytope, &triangle)) return true;
    }
    return mesh_shape_encloses(mesh, polytope->corners[0]);
}

bool polytope_overlaps(const Polytope *polytope, const LobShape *shape) {
    if (shape->kind == LOB_SHAPE_PLANE) return project_onto_axis(polytope, shape->plane).x <= 0;
    if (shape->kind == LOB_SHAPE_MESH) return polytope_overlaps_mesh(polytope, shape->mesh);
    Polytope box = polytope_of_box(&shape->box);
    return polytopes_overlap(polytope, &box);
}
