#include "physics/collision/gjk.h"

#include "physics/tolerances.h"

enum { MAX_ITERATIONS = 48 };

/// A vertex of the Minkowski difference, and the vertex of `b` that it came from.
typedef struct Vertex {
    LobVec3 difference, on_b;
} Vertex;

/// The fewest vertices whose hull holds `nearest.gap`, the point nearest to the origin.
typedef struct Simplex {
    Vertex vertices[4];
    int count;
    CoreGap nearest;
} Simplex;

/// Writes the barycentric weights of the origin's projection on the simplex's line, plane or space, and returns that
/// projection. The weights of a degenerate simplex are NaN.
static LobVec3 project_origin(const Simplex *simplex, double *weights) {
    const Vertex *v = simplex->vertices;
    LobVec3 a = v[0].difference, ab = lob_vec3_sub(v[1].difference, a);
    if (simplex->count == 2) {
        weights[1] = -lob_vec3_dot(a, ab) / lob_vec3_length2(ab);
        weights[0] = 1 - weights[1];
        return lob_vec3_scale(lob_vec3_cross(lob_vec3_cross(ab, a), ab), 1 / lob_vec3_length2(ab));
    }
    LobVec3 ac = lob_vec3_sub(v[2].difference, a), normal = lob_vec3_cross(ab, ac);
    LobVec3 ad = simplex->count == 4 ? lob_vec3_sub(v[3].difference, a) : normal;
    double volume = lob_vec3_dot(normal, ad), height = lob_vec3_dot(a, normal);
    if (!(fabs(volume) > NEGLIGIBLE_RATIO * largest_component(ab) * largest_component(ac) * largest_component(ad)))
        volume = NAN;
    weights[1] = -lob_vec3_dot(a, lob_vec3_cross(ac, ad)) / volume;
    weights[2] = -lob_vec3_dot(a, lob_vec3_cross(ad, ab)) / volume;
    weights[3] = simplex->count == 4 ? -height / volume : 0;
    weights[0] = 1 - weights[1] - weights[2] - weights[3];
    return lob_vec3_scale(normal, simplex->count == 4 ? 0 : height / volume);
}

/// Finds the nearest point, and drops the vertices that it does not need. The first vertex is the newest, so it stays.
static void reduce(Simplex *simplex) {
    if (simplex->count == 1) {
        simplex->nearest = (CoreGap){simplex->vertices[0].difference, simplex->vertices[0].on_b};
        return;
    }
    double weights[4], least = INFINITY;
    LobVec3 projection = project_origin(simplex, weights), point = {0, 0, 0};
    bool inside = true;
    for (int i = 0; i < simplex->count; i++) {
        inside &= weights[i] > 0;
        point = lob_vec3_add_scaled(point, simplex->vertices[i].on_b, weights[i]);
    }
    simplex->nearest = (CoreGap){projection, point};
    if (inside) return;
    const Simplex whole = *simplex;
    for (int dropped = 1; dropped < whole.count; dropped++) {
        if (weights[dropped] > 0 && weights[0] > 0) continue;
        Simplex side = whole;
        side.vertices[dropped] = side.vertices[--side.count];
        reduce(&side);
        if (!(lob_vec3_length2(side.nearest.gap) < least)) continue;
        least = lob_vec3_length2(side.nearest.gap);
        *simplex = side;
    }
}

static Vertex vertex_against(const ConvexPiece *a, LobVec3 offset, const ConvexPiece *b, LobVec3 direction) {
    LobVec3 on_b = piece_support(b, direction);
    return (Vertex){lob_vec3_add(lob_vec3_sub(piece_support(a, lob_vec3_negate(direction)), on_b), offset), on_b};
}

bool gjk(const ConvexPiece *a, LobVec3 offset, const ConvexPiece *b, LobVec3 guess, CoreGap *result) {
    Simplex simplex = {{vertex_against(a, offset, b, guess)}, 1};
    reduce(&simplex);
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        *result = simplex.nearest;
        double square = lob_vec3_length2(result->gap);
        if (!(square > MIN_GAP_RATIO * MIN_GAP_RATIO * lob_vec3_length2(simplex.vertices[0].difference))) return false;
        Vertex next = vertex_against(a, offset, b, result->gap);
        double bound = lob_vec3_dot(next.difference, result->gap);
        if (square - bound <= GJK_TOLERANCE * square) return true;
        simplex.vertices[simplex.count++] = simplex.vertices[0];
        simplex.vertices[0] = next;
        reduce(&simplex);
        if (!(lob_vec3_length2(simplex.nearest.gap) < square)) return bound > 0;
    }
    return true;
}
