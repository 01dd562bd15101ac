#include "physics/characters/mover/surroundings.h"

/// The character's distance from a piece is at least `normal` . position - `offset`, wherever it is.
typedef struct DistanceBound {
    LobVec3 normal;
    double offset;
} DistanceBound;

/// An obstacle, with what spares most casts from measuring it.
typedef struct Entry {
    Obstacle obstacle;
    LobBounds bounds;
    DistanceBound face, last; ///< Along its face that looks at the character, and along the last normal.
    LobVec3 measured_at;      ///< Where the character was for `separation`, in the piece's space. NaN at first.
    Separation separation;
} Entry;

// Finding the pieces.

static DistanceBound bound_along(const Surroundings *near, const ConvexPiece *piece, LobVec3 normal) {
    return (DistanceBound){normal, -separation_along(&near->shape.piece, piece, normal).distance};
}

static LobVec3 facing_normal(const Surroundings *near, const ConvexPiece *piece) {
    if (piece->kind == PIECE_PLANE) return piece->plane.normal;
    if (piece->kind == PIECE_CAPSULE) return capsule_axis(near->character);
    if (piece->kind == PIECE_TRIANGLE) {
        LobVec3 cross = triangle_cross(&piece->triangle);
        double side = lob_vec3_dot(cross, lob_vec3_sub(near->body->def.position, piece->triangle.a));
        return lob_vec3_scale(cross, copysign(1 / greater(magnitude(cross), MIN_SAFE_LENGTH), side));
    }
    Face face;
    piece_face(piece, capsule_axis(near->character), &face);
    return face.normal;
}

static void add_entry(Surroundings *near, const Obstacle *obstacle) {
    const ConvexPiece *piece = &obstacle->piece;
    LobBounds bounds = piece->kind == PIECE_PLANE      ? bounds_grown((LobBounds){0}, INFINITY)
                       : piece->kind == PIECE_TRIANGLE ? triangle_bounds(&piece->triangle)
                                                       : piece_bounds(piece);
    if (!bounds_overlap(bounds_grown(bounds, largest_component(obstacle->velocity) * near->time), near->covered))
        return;
    if (!SLICE_RESERVE(near->slice, near->entries, 1)) return;
    DistanceBound face = bound_along(near, piece, facing_normal(near, piece));
    Entry *entry = &near->entries.items[near->entries.count++];
    entry->obstacle = *obstacle;
    entry->bounds = bounds;
    entry->face = entry->last = face;
    entry->measured_at.x = NAN;
}

/// A box is measured exactly only against triangles, so it gets a hull's, unless it is inside the hull.
static void add_obstacle(Surroundings *near, Obstacle *obstacle) {
    const ConvexPiece whole = obstacle->piece;
    if (whole.kind != PIECE_HULL || !near->shape.extent.is_box ||
        hull_contains(whole.hull, basis_project(&whole.basis, lob_vec3_sub(near->body->def.position, whole.center)))) {
        add_entry(near, obstacle);
        return;
    }
    const LobMeshShape *surface = whole.hull->surface.mesh;
    for (const Triangle *at = surface->triangles; at < surface->triangles + surface->triangle_count; at++) {
        Triangle turned = {basis_apply(&whole.basis, at->a), basis_apply(&whole.basis, at->b),
                           basis_apply(&whole.basis, at->c)};
        place_triangle(&obstacle->piece, &turned, lob_quat_identity());
        shift_piece(&obstacle->piece, whole.center);
        const Collider *collider = obstacle->collider;
        if (!collider || !is_one_way(collider) || !is_back_face(collider, &obstacle->piece)) add_entry(near, obstacle);
    }
}

/// The mean velocity of the material at the anchor, of something that goes from one frame to the other in the slice.
static LobVec3 velocity_between(const Surroundings *near, const Frame *start, const Frame *end) {
    LobVec3 arrival = frame_to_world(end, frame_to_local(start, near->anchor));
    return lob_vec3_scale(lob_vec3_sub(arrival, near->anchor), 1 / near->slice->duration);
}

static LobVec3 mean_velocity(const Surroundings *near, const Collider *collider) {
    if (near->frozen) return lob_vec3(0, 0, 0);
    if (!is_spinning(collider)) return collider->velocity;
    double duration = near->slice->duration;
    Frame start = {collider->offset, lob_quat_identity()};
    return velocity_between(
        near, &start,
        &(Frame){offset_at(collider, duration), turned(start.rotation, lob_vec3_scale(collider->spin, duration))});
}

static void add_collider_piece(void *data, const ColliderPiece *piece) {
    Surroundings *near = data;
    for (int i = 0; i < MAX_CRUSHERS; i++)
        if (find_collider(near->character->crushers[i]) == piece->collider) return;
    Obstacle obstacle = {piece->convex, mean_velocity(near, piece->collider), piece->collider};
    shift_piece(&obstacle.piece, offset_at(piece->collider, near->time));
    add_obstacle(near, &obstacle);
}

/// Such a body may end the slice where the character begins it, so it cannot be taken to lie still.
static bool is_fast(const Surroundings *near, const Body *body) {
    return !is_character(body) && magnitude(body->def.velocity) * near->slice->duration > near->body->geometry.size / 2;
}

static void add_body(Surroundings *near, const Body *body) {
    Frame frame = body_frame(body);
    Obstacle obstacle = {.body = body};
    if (body == near->ground && !near->frozen) obstacle.velocity = velocity_between(near, &near->ground_start, &frame);
    else if (!near->frozen && is_fast(near, body)) obstacle.velocity = body->def.velocity;
    for (int i = 0; i < part_count(body); i++) {
        place_part(&obstacle.piece, &body->geometry, i, &frame);
        obstacle.piece.tolerance = tolerance_for(largest_component(frame.origin) + body->geometry.radius);
        add_obstacle(near, &obstacle);
    }
}

static ColliderQuery query_within(const Surroundings *near, CollisionProxy *proxy, LobBounds bounds) {
    *proxy = body_proxy(near->slice->world, near->body);
    proxy->shape = (BodyShape){lob_vec3_sub(bounds.max, bounds_center(bounds)), true};
    proxy->whole_hulls = true;
    return query_around(proxy, bounds_center(bounds), near->time, 0);
}

void survey(Surroundings *near, LobBounds bounds) {
    near->covered = bounds;
    near->entries.count = near->likeliest = 0;
    CollisionProxy proxy;
    ColliderQuery query = query_within(near, &proxy, bounds);
    if (!near->frozen) query.duration = -near->time;
    find_pieces(&query, add_collider_piece, near);
    for (uint32_t i = near->first_neighbour; i != NULL_INDEX; i = near->neighbours[i].next)
        add_body(near, near->neighbours[i].body);
}

static void cover(Surroundings *near, LobBounds bounds) {
    LobBounds both = bounds_union(bounds, near->covered);
    if (lob_vec3_equal(both.min, near->covered.min) && lob_vec3_equal(both.max, near->covered.max)) return;
    survey(near, bounds_grown(bounds, near->body->geometry.size));
}

// Measuring.

/// How far the obstacle is from where its piece lies.
static LobVec3 shift_of(const Surroundings *near, const Obstacle *obstacle, double time) {
    return lob_vec3_scale(obstacle->velocity, time - near->time);
}

static Separation in_world(const Surroundings *near, const Obstacle *obstacle, Separation separation, double time) {
    separation.point = lob_vec3_add(separation.point, shift_of(near, obstacle, time));
    separation.normal = without_rounding(in_plane(near->slice->world, separation.normal));
    return separation;
}

Separation separation_from(const Surroundings *near, const Obstacle *obstacle, LobVec3 position, double time,
                           LobVec3 hint) {
    LobVec3 local = lob_vec3_sub(position, shift_of(near, obstacle, time));
    return in_world(near, obstacle, cast_separation(&near->shape, local, &obstacle->piece, hint), time);
}

static double least_distance(DistanceBound bound, LobVec3 position) {
    return lob_vec3_dot(bound.normal, position) - bound.offset;
}

/// In the piece's space.
static const Separation *measure(const Surroundings *near, Entry *entry, LobVec3 position) {
    Separation *separation = &entry->separation;
    if (lob_vec3_equal(position, entry->measured_at)) return separation;
    *separation = cast_separation(&near->shape, position, &entry->obstacle.piece, entry->last.normal);
    entry->measured_at = position;
    entry->last =
        (DistanceBound){separation->normal, lob_vec3_dot(separation->normal, position) - separation->distance};
    return separation;
}

/// Whether the character stays more than `reach` from the piece all the way, in the piece's space.
static inline bool stays_clear(const Entry *entry, LobVec3 half, LobVec3 start, LobVec3 end, double reach) {
    if (lesser(least_distance(entry->last, start), least_distance(entry->last, end)) > reach ||
        lesser(least_distance(entry->face, start), least_distance(entry->face, end)) > reach)
        return true;
    LobBounds swept = {lob_vec3_sub(lob_vec3_min(start, end), half), lob_vec3_add(lob_vec3_max(start, end), half)};
    return !bounds_overlap(bounds_grown(swept, greater(reach, 0)), entry->bounds);
}

/// `meeting` is as for `piece_stops`.
static bool stops(const Surroundings *near, const Obstacle *obstacle, const Separation *meeting, double time) {
    if (!obstacle->collider || !is_one_way(obstacle->collider)) return true;
    CollisionProxy proxy = body_proxy(near->slice->world, near->body);
    ColliderPiece piece = {&proxy, obstacle->collider, .convex = obstacle->piece};
    return piece_stops(&piece, meeting, one_way_grace(near->body->geometry.size, &obstacle->piece), time);
}

typedef struct Cast {
    const CastShape *shape;
    LobVec3 position, travel;
    double time, span;
    double limit;
    Entry *first;
    Separation separation;
} Cast;

static void cast_at(const Surroundings *near, Entry *entry, Cast *cast) {
    const Obstacle *obstacle = &entry->obstacle;
    bool own = cast->shape == &near->shape;
    LobVec3 start = lob_vec3_sub(cast->position, shift_of(near, obstacle, cast->time));
    LobVec3 travel = lob_vec3_add_scaled(cast->travel, obstacle->velocity, -cast->span);
    LobVec3 end = lob_vec3_add_scaled(start, travel, cast->limit);
    if (stays_clear(entry, cast->shape->extent.half, start, end, -cast->shape->tolerance / 2)) return;
    Separation separation =
        own ? *measure(near, entry, start) : cast_separation(cast->shape, start, &obstacle->piece, entry->last.normal);
    double gap = separation.distance;
    double fraction = cast_to_piece(cast->shape, start, travel, cast->limit, &obstacle->piece, &separation);
    if (fraction > cast->limit ||
        !stops(near, obstacle, &(Separation){gap, separation.normal, separation.point}, near->time))
        return;
    cast->limit = fraction;
    cast->first = entry;
    cast->separation = separation;
}

static bool run_cast(Surroundings *near, Cast *cast, Meeting *first) {
    LobBounds start = bounds_around(cast->position, cast->shape->extent.half);
    cover(near,
          bounds_union(start, bounds_around(lob_vec3_add(cast->position, cast->travel), cast->shape->extent.half)));
    Entry *entries = near->entries.items;
    if (near->entries.count > 0) cast_at(near, &entries[near->likeliest], cast);
    for (size_t i = 0; i < near->entries.count; i++)
        if (i != near->likeliest) cast_at(near, &entries[i], cast);
    first->fraction = cast->limit;
    if (!cast->first) return false;
    if (upward(near->character, cast->travel) < 0) near->likeliest = (size_t)(cast->first - entries);
    const Obstacle *obstacle = &cast->first->obstacle;
    *first = (Meeting){*obstacle, in_world(near, obstacle, cast->separation, cast->time + cast->span * cast->limit),
                       cast->limit};
    return true;
}

bool cast_character(Surroundings *near, LobVec3 position, double time, LobVec3 travel, double span, Meeting *first) {
    return run_cast(near, &(Cast){&near->shape, position, travel, time, span, 1}, first);
}

bool cast_probe(Surroundings *near, LobVec3 position, double time, LobVec3 travel, Meeting *first) {
    double radius = probe_radius(near);
    CastShape ball = {{PIECE_CAPSULE, radius}, sphere_body_shape(radius), near->shape.tolerance};
    return run_cast(near, &(Cast){&ball, position, travel, time, 0, 1}, first);
}

/// A box may lie against many triangles of one face.
static bool is_same_face(const Meeting *known, const Obstacle *obstacle, const Separation *separation) {
    return separation->flat && known->obstacle.collider == obstacle->collider &&
           known->obstacle.body == obstacle->body &&
           lob_vec3_dot(known->separation.normal, separation->normal) > SAME_FACE_COSINE;
}

static void keep_nearest(Meetings *meetings, const Obstacle *obstacle, Separation separation) {
    for (Meeting *known = meetings->items; known < meetings->items + meetings->count; known++) {
        if (!is_same_face(known, obstacle, &separation)) continue;
        if (separation.distance < known->separation.distance) *known = (Meeting){*obstacle, separation};
        return;
    }
    int place = meetings->count;
    if (place < MAX_MEETINGS) meetings->count++;
    else {
        place = 0;
        for (int i = 1; i < MAX_MEETINGS; i++)
            if (meetings->items[i].separation.distance > meetings->items[place].separation.distance) place = i;
        if (separation.distance >= meetings->items[place].separation.distance) return;
    }
    meetings->items[place] = (Meeting){*obstacle, separation};
}

/// As at a seam, where the character could move along the normal and not overlap the piece.
static bool is_corner_to_corner(const Surroundings *near, const Obstacle *obstacle, LobVec3 position,
                                const Separation *separation) {
    double tolerance = near->shape.tolerance;
    if (separation->inset > tolerance) return false;
    position = lob_vec3_add_scaled(position, separation->normal, -greater(separation->distance, 0) - 64 * tolerance);
    return cast_separation(&near->shape, position, &obstacle->piece, separation->normal).distance > -tolerance / 2;
}

void find_meetings(Surroundings *near, LobVec3 position, double time, double reach, Meetings *meetings) {
    cover(near, bounds_grown(bounds_around(position, near->shape.extent.half), greater(reach, 0)));
    meetings->count = 0;
    for (Entry *entry = near->entries.items; entry < near->entries.items + near->entries.count; entry++) {
        const Obstacle *obstacle = &entry->obstacle;
        LobVec3 local = lob_vec3_sub(position, shift_of(near, obstacle, time));
        if (stays_clear(entry, near->shape.extent.half, local, local, reach)) continue;
        if (measure(near, entry, local)->distance > reach) continue;
        Separation separation = in_world(near, obstacle, entry->separation, time);
        if (!is_corner_to_corner(near, obstacle, local, &separation) &&
            stops(near, obstacle, &separation, near->frozen ? near->time : time))
            keep_nearest(meetings, obstacle, separation);
    }
}

typedef struct OverlapTest {
    const Surroundings *near;
    LobVec3 position;
    bool overlaps;
} OverlapTest;

static void test_overlap(void *data, const ColliderPiece *piece) {
    OverlapTest *test = data;
    LobVec3 local = lob_vec3_sub(test->position, offset_at(piece->collider, test->near->time));
    test->overlaps |= cast_separation(&test->near->shape, local, &piece->convex, lob_vec3(0, 0, 0)).distance < 0;
}

bool overlaps_collider(Surroundings *near, LobVec3 position, const Collider *collider) {
    CollisionProxy proxy;
    ColliderQuery query = query_within(near, &proxy, bounds_around(position, near->shape.extent.half));
    OverlapTest test = {near, position, mesh_encloses(proxy.world, collider, position, near->time)};
    find_pieces_of(&query, collider, test_overlap, &test);
    return test.overlaps;
}
