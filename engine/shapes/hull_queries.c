/// Searches of a hull's vertices and faces, and the shape queries that its surface cannot answer.
#include "shapes/hull.h"

/// Up to this many vertices, trying them all is faster than climbing.
enum { MAX_SCANNED_VERTICES = 24 };

static uint32_t scan_vertices(const LobHull *hull, LobVec3 direction) {
    uint32_t best = 0;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        double height = lob_vec3_dot(hull->vertices[i], direction);
        if (height > highest) highest = height, best = i;
    }
    return best;
}

void hull_find_climb_starts(LobHull *hull) {
    for (int i = 0; i < 8; i++)
        hull->climb_starts[i] = scan_vertices(hull, lob_vec3(i & 1 ? -1 : 1, i & 2 ? -1 : 1, i & 4 ? -1 : 1));
}

/// Hill climbing: on a convex surface, a vertex with no higher neighbour is the highest. Heights are measured from the
/// start, so that a hull far from the origin loses no digits.
static uint32_t climb_vertices(const LobHull *hull, LobVec3 direction) {
    uint32_t best = hull->climb_starts[(direction.x < 0) + 2 * (direction.y < 0) + 4 * (direction.z < 0)], from;
    LobPlane level = {hull->vertices[best], direction};
    double highest = 0;
    do {
        from = best;
        for (uint32_t i = hull->link_starts[from]; i < hull->link_starts[from + 1]; i++) {
            double height = plane_distance(&level, hull->vertices[hull->links[i].vertex]);
            if (height > highest) highest = height, best = hull->links[i].vertex;
        }
    } while (best != from);
    return best;
}

/// A polygon that is not quite flat has false summits, so it is always scanned.
static uint32_t support_vertex(const LobHull *hull, LobVec3 direction) {
    return hull->vertex_count <= MAX_SCANNED_VERTICES || hull_is_polygon(hull) ? scan_vertices(hull, direction)
                                                                               : climb_vertices(hull, direction);
}

LobVec3 hull_support(const LobHull *hull, LobVec3 direction) {
    return hull->vertices[support_vertex(hull, direction)];
}

const HullFace *hull_support_face(const LobHull *hull, LobVec3 direction) {
    uint32_t vertex = support_vertex(hull, direction);
    const HullLink *link = hull->links + hull->link_starts[vertex], *end = hull->links + hull->link_starts[vertex + 1];
    uint32_t best = link->face;
    double highest = -INFINITY;
    for (; link < end && link->face != HULL_NO_FACE; link++) {
        double alignment = lob_vec3_dot(hull->faces[link->face].plane.normal, direction);
        if (alignment > highest) highest = alignment, best = link->face;
    }
    return &hull->faces[best];
}

const HullFace *hull_nearest_face(const LobHull *hull, LobVec3 point) {
    const HullFace *best = hull->faces;
    double highest = -INFINITY;
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        double height = plane_distance(&face->plane, point);
        if (height > highest) highest = height, best = face;
    }
    return best;
}

LobPlane hull_polygon_side(const LobHull *hull, uint32_t edge) {
    const HullFace *face = hull->faces;
    LobVec3 a = hull_corner(hull, face, edge), b = hull_corner(hull, face, (edge + 1) % face->count);
    return (LobPlane){a, lob_vec3_cross(lob_vec3_sub(b, a), face->plane.normal)};
}

static bool is_behind_every_plane(const LobHull *hull, LobVec3 point) {
    for (size_t i = 0; i < hull->face_count; i++)
        if (!(plane_distance(&hull->faces[i].plane, point) <= 0)) return false;
    for (uint32_t i = 0; hull_is_polygon(hull) && i < hull->vertex_count; i++) {
        LobPlane side = hull_polygon_side(hull, i);
        if (plane_distance(&side, point) > 0) return false;
    }
    return true;
}

/// The planes keep a point on a face from slipping between its triangles. The surface keeps the vertices in.
bool hull_contains(const LobHull *hull, LobVec3 point) {
    return is_behind_every_plane(hull, point) || lob_shape_contains(&hull->surface, point);
}

static bool has_vertex(const LobHull *hull, LobVec3 vertex, size_t first_try) {
    for (size_t i = 0; i < hull->vertex_count; i++)
        if (lob_vec3_equal(hull->vertices[(first_try + i) % hull->vertex_count], vertex)) return true;
    return false;
}

bool hull_equal(const LobHull *a, const LobHull *b) {
    if (a->vertex_count != b->vertex_count) return false;
    for (size_t i = 0; i < a->vertex_count; i++)
        if (!has_vertex(b, a->vertices[i], i)) return false;
    return true;
}
