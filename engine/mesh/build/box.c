/// Meshes of rectangles: planes and boxes.
#include "mesh/draft.h"

/// `across` and `up` are its whole sides.
typedef struct Rectangle {
    LobVec3 center, across, up, normal;
    int columns, rows;
} Rectangle;

/// From -0.5 to 0.5, and exactly the opposite when counted from the other end.
static double centered_fraction(int step, int steps) {
    return (step - steps / 2.0) / steps;
}

static GridPoint rectangle_point(const void *data, int column, int row) {
    const Rectangle *rectangle = data;
    LobVec3 position =
        lob_vec3_add_scaled(rectangle->center, rectangle->across, centered_fraction(column, rectangle->columns));
    return (GridPoint){lob_vec3_add_scaled(position, rectangle->up, centered_fraction(row, rectangle->rows)),
                       rectangle->normal,
                       {(double)column / rectangle->columns, (double)row / rectangle->rows}};
}

static void add_rectangle(MeshDraft *draft, Rectangle rectangle) {
    draft_add_grid(draft, rectangle.columns, rectangle.rows, rectangle_point, &rectangle);
}

LobMesh *lob_mesh_plane(const LobContext *context, LobVec2 size, const int segments[2], LobVec3 normal,
                        LobError *error) {
    MeshDraft draft = draft_start(context, error);
    for (int axis = 0; axis < 2; axis++) {
        draft_check_size(&draft, "size", axis == 0 ? size.x : size.y);
        draft_check_count(&draft, "segments", segments[axis], 1);
    }
    if (lob_vec3_is_zero(normal) || !lob_vec3_is_finite(normal)) draft_fail(&draft, "'normal' must be a direction");
    LobQuat rotation = lob_quat_between(lob_vec3(0, 1, 0), normal);
    add_rectangle(&draft, (Rectangle){{0},
                                      lob_quat_rotate(rotation, lob_vec3(size.x, 0, 0)),
                                      lob_quat_rotate(rotation, lob_vec3(0, 0, -size.y)),
                                      lob_vec3_normalized(normal),
                                      segments[0],
                                      segments[1]});
    return draft_finish(&draft);
}

static int segments_along(LobVec3 axis, const int segments[3]) {
    return segments[axis.x != 0 ? 0 : axis.y != 0 ? 1 : 2];
}

LobMesh *lob_mesh_box(const LobContext *context, LobVec3 size, const int segments[3], LobError *error) {
    // The ways that u and v run on the sides that face +X, -X, +Y, -Y, +Z and -Z.
    static const LobVec3 sides[6][2] = {{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}},
                                        {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}};
    MeshDraft draft = draft_start(context, error);
    double triangles = 0;
    for (int axis = 0; axis < 3; axis++) {
        draft_check_size(&draft, "size", lob_vec3_component(size, axis));
        draft_check_count(&draft, "segments", segments[axis], 1);
        triangles += 4.0 * segments[axis] * segments[(axis + 1) % 3];
    }
    draft_check_triangles(&draft, triangles);
    for (int side = 0; side < 6; side++) {
        LobVec3 u = sides[side][0], v = sides[side][1], normal = lob_vec3_cross(u, v);
        add_rectangle(&draft, (Rectangle){lob_vec3_scale(lob_vec3_mul(normal, size), 0.5), lob_vec3_mul(u, size),
                                          lob_vec3_mul(v, size), normal, segments_along(u, segments),
                                          segments_along(v, segments)});
    }
    return draft_finish(&draft);
}
