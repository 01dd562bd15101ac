#include "physics/collision/manifold.h"

/// A face that looks less along the normal is too oblique to measure distances from.
#define MIN_REFERENCE_COSINE 0.3
/// Two capsules whose axes are closer than this touch along a line.
#define PARALLEL_COSINE 0.99
/// Radians. Points whose depths differ by less than this tilt count as equally deep.
#define LEVEL_TILT 0.002

typedef struct Polygon {
    LobVec3 vertices[MAX_CLIPPED_POINTS];
} Polygon;

/// One step of Sutherland and Hodgman's clipping: keeps what is in front of the plane. `inward` may have any length.
/// Returns the vertices, which are those given if all are kept, and else are `spare`'s.
static const LobVec3 *clip(const LobVec3 *vertices, int *count, LobVec3 point, LobVec3 inward, double slop,
                           Polygon *spare) {
    double heights[MAX_CLIPPED_POINTS], highest = -INFINITY, lowest = INFINITY;
    int given = *count, kept = 0;
    for (int i = 0; i < given; i++) {
        heights[i] = lob_vec3_dot(lob_vec3_sub(vertices[i], point), inward);
        highest = greater(highest, heights[i]), lowest = lesser(lowest, heights[i]);
    }
    double square = slop * slop * lob_vec3_length2(inward);
    if (!(highest * fabs(highest) >= square)) *count = 0;
    if (*count == 0 || lowest >= 0 || 16 * lowest * lowest < square) return vertices;
    for (int i = 0, last = given - 1; i < given && kept < MAX_CLIPPED_POINTS - 2; last = i++) {
        // A segment has one edge, not two.
        if ((heights[i] < 0) != (heights[last] < 0) && (given > 2 || i == 0))
            spare->vertices[kept++] = lob_vec3_add_scaled(vertices[last], lob_vec3_sub(vertices[i], vertices[last]),
                                                          heights[last] / (heights[last] - heights[i]));
        spare->vertices[kept] = vertices[i];
        kept += heights[i] >= 0;
    }
    *count = kept;
    return spare->vertices;
}

/// Clips `incident` to the prism that `reference` sweeps along `outward`, and measures from the reference face along
/// it. The points are left on the incident face.
static void clip_to_face(const Face *reference, const Face *incident, LobVec3 outward, double slop,
                         Manifold *manifold) {
    Polygon spares[2];
    const LobVec3 *vertices = incident->vertices;
    int count = incident->count;
    for (int i = 0, last = reference->count - 1; i < reference->count && count > 0; last = i++) {
        LobVec3 edge = lob_vec3_sub(reference->vertices[i], reference->vertices[last]);
        vertices = clip(vertices, &count, reference->vertices[i], lob_vec3_cross(outward, edge), slop,
                        &spares[vertices == spares[0].vertices]);
    }
    LobVec3 gauge = lob_vec3_scale(reference->normal, 1 / lob_vec3_dot(reference->normal, outward));
    manifold->count = count;
    for (int i = 0; i < count; i++)
        manifold->points[i] =
            (ManifoldPoint){vertices[i], lob_vec3_dot(lob_vec3_sub(vertices[i], reference->vertices[0]), gauge)};
}

static void clip_to_segment(Segment reference, const Face *incident, Manifold *manifold) {
    LobVec3 axis = lob_vec3_sub(reference.b, reference.a),
            own = lob_vec3_sub(incident->vertices[1], incident->vertices[0]);
    if (!(fabs(lob_vec3_dot(axis, own)) > PARALLEL_COSINE * magnitude(axis) * magnitude(own))) return;
    Polygon spares[2];
    int count = 2;
    const LobVec3 *vertices = clip(incident->vertices, &count, reference.a, axis, 0, &spares[0]);
    vertices = clip(vertices, &count, reference.b, lob_vec3_negate(axis), 0, &spares[1]);
    manifold->count = count;
    for (int i = 0; i < count; i++) {
        LobVec3 gap = lob_vec3_sub(vertices[i], closest_on_segment(reference, vertices[i]));
        manifold->points[i] = (ManifoldPoint){vertices[i], lob_vec3_dot(gap, manifold->normal)};
    }
}

void clip_faces(const ConvexPiece *a, const ConvexPiece *b, LobVec3 normal, double slop, Manifold *manifold) {
    Face of_a, of_b;
    manifold->normal = normal;
    manifold->count = 0;
    piece_face(a, lob_vec3_negate(normal), &of_a);
    bool on_b = false;
    if (b->kind == PIECE_PLANE) {
        for (; manifold->count < of_a.count; manifold->count++) {
            LobVec3 vertex = of_a.vertices[manifold->count];
            manifold->points[manifold->count] = (ManifoldPoint){vertex, plane_distance(&b->plane, vertex)};
        }
    } else {
        piece_face(b, normal, &of_b);
        double facing_a = -lob_vec3_dot(of_a.normal, normal), facing_b = lob_vec3_dot(of_b.normal, normal);
        on_b = facing_a > greater(facing_b + EDGE_AXIS_MARGIN, MIN_REFERENCE_COSINE);
        if (a->radius + b->radius > 0) slop = 0;
        if (on_b) clip_to_face(&of_a, &of_b, lob_vec3_negate(normal), slop, manifold);
        else if (facing_b > MIN_REFERENCE_COSINE) clip_to_face(&of_b, &of_a, normal, slop, manifold);
        else if (of_a.count == 2 && of_b.count == 2) clip_to_segment(b->core, &of_a, manifold);
    }
    for (ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
        point->point = lob_vec3_add_scaled(point->point, normal, on_b ? point->separation : -a->radius);
        point->separation -= a->radius + b->radius;
    }
}

void find_manifold(const ConvexPiece *a, const ConvexPiece *b, const Separation *separation, double slop,
                   Manifold *manifold) {
    manifold->normal = separation->normal;
    manifold->count = 0;
    if (!is_sphere(a) && !is_sphere(b)) clip_faces(a, b, separation->normal, slop, manifold);
    if (a->kind == PIECE_BOX && b->kind == PIECE_BOX) return;
    bool rounded = a->kind == PIECE_CAPSULE || b->kind == PIECE_CAPSULE;
    if (manifold->count == 0 ? rounded || separation->distance < -2 * slop
                             : least_separation(manifold) > separation->distance + slop / 4)
        manifold->points[manifold->count++] = (ManifoldPoint){
            lob_vec3_add_scaled(separation->point, separation->normal, separation->distance), separation->distance};
}

/// Moves to `place` the point from there on that scores most: its offset along `direction`, less `depth_weight` times
/// its separation.
static void bring_forward(Manifold *manifold, int place, LobVec3 direction, double depth_weight) {
    ManifoldPoint *points = manifold->points, first = points[place];
    int best = place;
    double most = -INFINITY;
    for (int i = place; i < manifold->count; i++) {
        double score =
            lob_vec3_dot(lob_vec3_sub(points[i].point, first.point), direction) - depth_weight * points[i].separation;
        if (score > most) most = score, best = i;
    }
    points[place] = points[best];
    points[best] = first;
}

void reduce_manifold(Manifold *manifold) {
    if (manifold->count <= MAX_MANIFOLD_POINTS) return;
    ManifoldPoint *points = manifold->points;
    // A fixed, skew direction breaks ties, so that a resting face keeps the same points.
    const LobVec3 skew = {0.62, 0.33, 0.71};
    bring_forward(manifold, 0, skew, 1 / LEVEL_TILT);
    LobVec3 middle = {0, 0, 0};
    for (int i = 1; i < manifold->count; i++)
        middle = lob_vec3_add(middle, lob_vec3_sub(points[i].point, points[0].point));
    bring_forward(manifold, 1, middle, 0);
    LobVec3 diagonal = lob_vec3_sub(points[1].point, points[0].point);
    LobVec3 across = lob_vec3_add_scaled(lob_vec3_cross(manifold->normal, diagonal), diagonal, LEVEL_TILT);
    bring_forward(manifold, 2, across, 0);
    bring_forward(manifold, 3, lob_vec3_negate(across), 0);
    manifold->count = MAX_MANIFOLD_POINTS;
}

void merge_manifold(Manifold *manifold, double slop) {
    if (manifold->count <= 1) return;
    double least = least_separation(manifold);
    LobBounds bounds = bounds_empty();
    for (const ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++)
        if (point->separation <= least + slop) bounds = bounds_with_point(bounds, point->point);
    manifold->points[0] = (ManifoldPoint){bounds_center(bounds), least};
    manifold->count = 1;
}
