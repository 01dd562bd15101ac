#include "render/drawn_tiles.h"

#include "base/numbers.h"

/// Whether the bounds, in cells, stand on a cell's bottom, span its width, and lie evenly about the map's plane.
static bool fits_cell(LobBounds bounds, bool is_flat) {
    return is_same_length(bounds.min.x, -0.5) && is_same_length(bounds.max.x, 0.5) &&
           is_same_length(bounds.min.y, -0.5) && bounds.max.y <= 0.5 + TILE_TOLERANCE &&
           (is_flat || is_same_length(bounds.min.z, -bounds.max.z));
}

/// Finds the heights of a hull that fits its cell. False unless its vertices are exactly the corners of a block.
static bool measure_hull(const LobMeshData *hull, double size, double half_depth, double heights[2]) {
    heights[0] = heights[1] = 0;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        LobVec3 vertex = hull->vertices[i];
        heights[vertex.x > 0] = greater(heights[vertex.x > 0], vertex.y / size + 0.5);
    }
    for (size_t i = 0; i < hull->vertex_count; i++) {
        LobVec3 vertex = lob_vec3_scale(hull->vertices[i], 1 / size);
        bool is_at_end = is_same_length(vertex.y, -0.5) || is_same_length(vertex.y + 0.5, heights[vertex.x > 0]);
        if (!is_at_end || !is_same_length(fabs(vertex.x), 0.5) || !is_same_length(fabs(vertex.z), half_depth))
            return false;
    }
    size_t corners = 2 + !is_same_length(heights[0], 0) + !is_same_length(heights[1], 0);
    return hull->vertex_count == (half_depth > 0 ? 2 * corners : corners);
}

/// Makes a height that is nearly 0 or 1 exactly so, for the faces of neighbouring rows to meet.
static double snapped(double height) {
    return is_same_length(height, round(height)) ? round(height) : height;
}

TileEntry tile_entry_of(const LobShape *shape, double size, LobVec3 one_way, bool is_flat) {
    LobBounds bounds = lob_shape_bounds(shape);
    bounds = (LobBounds){lob_vec3_scale(bounds.min, 1 / size), lob_vec3_scale(bounds.max, 1 / size)};
    double heights[2] = {bounds.max.y + 0.5, bounds.max.y + 0.5};
    bool is_block = shape->kind == LOB_SHAPE_BOX && fabs(shape->box.rotation.w) == 1;
    if (shape->kind == LOB_SHAPE_HULL)
        is_block = measure_hull(lob_mesh_data(lob_hull_mesh(shape->hull)), size, bounds.max.z, heights);
    LobVec3 side = lob_vec3_normalized(lob_vec3(one_way.x, one_way.y, 0));
    // A tile that stops only what comes along Z has no side to show as a ledge.
    bool faces_z = lob_vec3_is_zero(side) && one_way.z != 0 && !is_flat;
    if (!is_block || !fits_cell(bounds, is_flat) || faces_z) return (TileEntry){.kind = TILE_SHAPE};
    return (TileEntry){.kind = lob_vec3_is_zero(side) ? TILE_BLOCK : TILE_LEDGE,
                       .left = snapped(heights[0]),
                       .right = snapped(heights[1]),
                       .half_depth = is_flat ? 0 : bounds.max.z,
                       .one_way = {side.x, side.y}};
}
