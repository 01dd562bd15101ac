/// The seams in a one-way surface, which something that is on its way through must not catch on.
#include "physics/colliders/collider_tree.h"

typedef struct EdgeTest {
    const Separation *meeting;
    double slack, time;
    bool inner;
} EdgeTest;

static void test_edge(void *data, const ColliderPiece *piece) {
    EdgeTest *test = data;
    LobVec3 point = lob_vec3_sub(test->meeting->point, offset_at(piece->collider, test->time)),
            normal = test->meeting->normal;
    if (!is_one_way(piece->collider) || !has_corners(&piece->convex)) return;
    test->inner |= lob_vec3_dot(lob_vec3_sub(piece_support(&piece->convex, normal), point), normal) > test->slack &&
                   find_separation(&piece->convex, sphere_body_shape(0), point).distance < test->slack / 100;
}

bool is_inner_edge(const CollisionProxy *proxy, const ConvexPiece *piece, const Separation *meeting, double slack,
                   double time) {
    if (!has_corners(piece)) return false;
    Face face;
    piece_face(piece, meeting->normal, &face);
    if (lob_vec3_dot(face.normal, meeting->normal) > SAME_FACE_COSINE) return false;
    CollisionProxy point = {proxy->world, NULL, sphere_body_shape(0), proxy->filter, proxy->body};
    ColliderQuery query = query_around(&point, meeting->point, time, slack / 100);
    EdgeTest test = {meeting, slack, time};
    find_pieces(&query, test_edge, &test);
    return test.inner;
}

bool piece_stops(const ColliderPiece *piece, const Separation *meeting, double grace, double time) {
    return stops_one_way(piece->collider->one_way, meeting->normal, meeting->distance, grace) &&
           !is_inner_edge(piece->proxy, &piece->convex, meeting, grace, time);
}
