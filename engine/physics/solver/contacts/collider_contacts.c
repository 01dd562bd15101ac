/// A body's contacts with colliders. The triangles of one flat surface give one contact, and the seams in it give none.
#include "physics/solver/contacts/contact_finder.h"
#include "physics/solver/state/poses.h"
#include "physics/state/character.h"

enum { MAX_SURFACES = 16, MAX_EDGES = 16, MAX_SURFACE_POINTS = 2 * MAX_MANIFOLD_POINTS };
/// Cosine. A normal this near to that of the collider's face is the face's.
#define ON_FACE_COSINE 0.9999

/// A contact that is being collected.
typedef struct Surface {
    const Collider *collider;
    bool on_face;
    LobVec3 normal;
    int count;
    ManifoldPoint points[MAX_SURFACE_POINTS];
} Surface;

/// A piece that the part meets at an edge or a corner. That is real only if no face hides it.
typedef struct Edge {
    ColliderPiece piece;
    Surface surface;
} Edge;

typedef struct Collector {
    const ContactFinder *finder;
    int part;
    const ConvexPiece *piece;
    int surface_count, edge_count;
    Surface surfaces[MAX_SURFACES];
    Edge edges[MAX_EDGES];
} Collector;

/// Of the part's old contacts with the collider, the one whose normal is nearest to this.
static const ContactConstraint *find_old(const Collector *collector, const Collider *collider, LobVec3 normal) {
    const ContactFinder *finder = collector->finder;
    const ContactConstraint *best = NULL;
    Range range = finder->body->contacts;
    for (uint32_t i = range.first; i < range.first + range.count; i = next_contact(finder->old_words, i)) {
        const ContactConstraint *old = contact_at(finder->old_words, i);
        if (old->other != collider->slot.index || old->side == SIDE_BODY || old->parts[0] != collector->part) continue;
        if (!best || lob_vec3_dot(lob_vec3_sub(from_float3(old->normal), from_float3(best->normal)), normal) > 0)
            best = old;
    }
    return best;
}

/// `piece` is in world space.
static Encounter encounter_with(const Collector *collector, const ColliderPiece *piece) {
    const ContactFinder *finder = collector->finder;
    const SolverBody *body = finder->body;
    const Collider *collider = piece->collider;
    LobVec3 velocity =
        lob_vec3_sub(body->velocity, collider_velocity_at(collider, body->center, finder->group->pose_time));
    double swing = body->swing;
    if (is_spinning(collider))
        swing += magnitude(collider->spin) * (body->body->geometry.lever + magnitude(velocity) * finder->horizon);
    const ContactConstraint *old = find_old(collector, collider, lob_vec3(0, 0, 0));
    // The pieces of a mesh or a tile map share their contacts, so one's normal is no guide to another's unless it is
    // crushing.
    if (old && piece->number != NULL_INDEX && !old->yielding) old = NULL;
    return (Encounter){collector->piece,
                       &piece->convex,
                       velocity,
                       lob_vec3_sub(body->spin, collider->spin),
                       lob_vec3_scale(velocity, finder->horizon),
                       swing * finder->horizon,
                       body->size,
                       old};
}

static double depth_of(const Surface *surface) {
    double least = INFINITY;
    for (int i = 0; i < surface->count; i++) least = lesser(least, surface->points[i].separation);
    return -least;
}

static void store_surface(Surface *surface, Manifold *manifold) {
    if (manifold->count > MAX_SURFACE_POINTS) reduce_manifold(manifold);
    surface->normal = manifold->normal;
    surface->count = manifold->count;
    for (int i = 0; i < manifold->count; i++) surface->points[i] = manifold->points[i];
}

static void append_points(Manifold *manifold, const Surface *surface) {
    for (int i = 0; i < surface->count; i++) manifold->points[manifold->count++] = surface->points[i];
}

/// With no room left, the farthest surface is forgotten.
static void add_surface(Collector *collector, const Surface *surface) {
    Surface *end = collector->surfaces + collector->surface_count, *farthest = collector->surfaces;
    for (Surface *known = collector->surfaces; known < end; known++) {
        if (depth_of(known) < depth_of(farthest)) farthest = known;
        if (known->collider != surface->collider || lob_vec3_dot(known->normal, surface->normal) < SAME_CONTACT_COSINE)
            continue;
        Manifold both;
        both.normal = depth_of(surface) > depth_of(known) ? surface->normal : known->normal;
        both.count = 0;
        append_points(&both, known);
        append_points(&both, surface);
        store_surface(known, &both);
        known->on_face |= surface->on_face;
        return;
    }
    if (collector->surface_count < MAX_SURFACES) collector->surfaces[collector->surface_count++] = *surface;
    else if (depth_of(surface) > depth_of(farthest)) *farthest = *surface;
}

/// Any of a tile's four sides may be covered by its neighbour. So, like an edge, it is real only if no face hides it.
static bool is_side_of_tile(const Collider *collider, LobVec3 normal) {
    return collider->def.tiles && largest_component(flattened(unrotate(collider->rotation, normal))) > ON_FACE_COSINE;
}

static bool is_hidden_by(const Surface *edge, const Surface *face, double slop) {
    if (!face->on_face || lob_vec3_dot(edge->normal, face->normal) < -ON_FACE_COSINE / 10) return false;
    LobPlane plane = {lob_vec3_add_scaled(face->points[0].point, face->normal, -face->points[0].separation),
                      face->normal};
    for (const ManifoldPoint *point = edge->points; point < edge->points + edge->count; point++)
        if (plane_distance(&plane, lob_vec3_add_scaled(point->point, edge->normal, -point->separation)) > slop)
            return false;
    return true;
}

/// A point at the bottom of a crease is over only one of its faces at a time, but is held by all. False if the edge is
/// not in such a crease.
static bool face_crease(const Collector *collector, Edge *edge, const Surface *known) {
    if (edge->piece.convex.kind != PIECE_TRIANGLE || -depth_of(&edge->surface) > CONTACT_MARGIN) return false;
    Face face;
    piece_face(&edge->piece.convex, known->normal, &face);
    LobVec3 point = collector->piece->core.a;
    double height = plane_distance(&(LobPlane){face.vertices[0], face.normal}, point);
    if (height < 0) return false;
    edge->surface.normal = face.normal;
    edge->surface.points[0] = (ManifoldPoint){point, height};
    return true;
}

/// A hidden edge's piece may still be touched on its own face.
static void add_edge(Collector *collector, Edge *edge) {
    double slop = SLOP_RATIO * collector->finder->body->size + 2 * SKIN * edge->piece.convex.tolerance;
    for (const Surface *known = collector->surfaces; known < collector->surfaces + collector->surface_count; known++) {
        if (!is_hidden_by(&edge->surface, known, slop)) continue;
        if (collector->finder->body->size == 0 && face_crease(collector, edge, known)) break;
        if (is_sphere(collector->piece) || edge->piece.convex.kind == PIECE_CAPSULE) return;
        Face face;
        Manifold manifold;
        Encounter encounter = encounter_with(collector, &edge->piece);
        piece_face(encounter.b, known->normal, &face);
        if (is_side_of_tile(edge->piece.collider, face.normal) &&
            lob_vec3_dot(face.normal, known->normal) < ON_FACE_COSINE)
            return;
        clip_faces(encounter.a, encounter.b, face.normal, slop, &manifold);
        if (!keep_near_points(collector->finder, &encounter, &manifold) ||
            least_separation(&manifold) < -greater(depth_of(known), 0) - margin_of(collector->finder, &encounter))
            return;
        store_surface(&edge->surface, &manifold);
        break;
    }
    add_surface(collector, &edge->surface);
}

/// The sides of tiles come first, since they may hide true edges.
static void add_edges(Collector *collector) {
    for (int on_face = 1; on_face >= 0; on_face--)
        for (Edge *edge = collector->edges; edge < collector->edges + collector->edge_count; edge++)
            if (edge->surface.on_face == on_face) add_edge(collector, edge);
    collector->edge_count = 0;
}

/// A round part that is on a face has just that normal, and meets an edge ahead of it with nearly that.
static bool is_on_face(const ConvexPiece *part, const ConvexPiece *piece, LobVec3 normal) {
    if (piece->kind == PIECE_PLANE) return true;
    Face face;
    piece_face(piece, normal, &face);
    return lob_vec3_dot(face.normal, normal) > (part->kind == PIECE_CAPSULE ? SAME_FACE_COSINE : ON_FACE_COSINE);
}

/// A compound is on its way through a one-way piece if any part of it is.
static bool has_part_inside(const SolverBody *body, const ConvexPiece *piece, double grace) {
    Frame frame = solver_frame(body);
    for (int i = 0; body->part_count > 1 && i < body->part_count; i++) {
        ConvexPiece part;
        place_part(&part, &body->body->geometry, i, &frame);
        if (separation_between(&part, piece, lob_vec3(0, 0, 0), 0).distance < -grace) return true;
    }
    return false;
}

/// A load may press a body far into a one-way collider that it is already in contact with.
static bool is_stopped(const Collector *collector, const ColliderPiece *piece, const Manifold *manifold) {
    double size = collector->finder->body->size;
    double grace = one_way_grace(size, &piece->convex) + (size == 0 ? CONTACT_MARGIN : 0);
    if (find_old(collector, piece->collider, manifold->normal)) grace += size / 2;
    if (!stops_one_way(piece->collider->one_way, manifold->normal, least_separation(manifold), grace)) return false;
    Separation nearest = separation_between(collector->piece, &piece->convex, manifold->normal, INFINITY);
    bool is_round = collector->piece->kind == PIECE_CAPSULE;
    return nearest.distance >= -grace &&
           !(is_round && is_inner_edge(piece->proxy, &piece->convex, &nearest, one_way_grace(size, &piece->convex),
                                       collector->finder->group->pose_time)) &&
           !has_part_inside(collector->finder->body, &piece->convex, grace);
}

static void collect_piece(void *data, const ColliderPiece *found) {
    Collector *collector = data;
    const ContactFinder *finder = collector->finder;
    if (collector->edge_count == MAX_EDGES) add_edges(collector);
    Edge *edge = &collector->edges[collector->edge_count];
    edge->piece = *found;
    shift_piece(&edge->piece.convex, offset_at(found->collider, finder->group->pose_time));
    finder->body->near_collider = true;
    Encounter encounter = encounter_with(collector, &edge->piece);
    Manifold manifold;
    double lead;
    if (!measure_encounter(finder, &encounter, &manifold, &lead)) return;
    if (is_one_way(found->collider) && !is_stopped(collector, &edge->piece, &manifold)) return;
    edge->surface.collider = found->collider;
    edge->surface.on_face = is_on_face(encounter.a, encounter.b, manifold.normal);
    store_surface(&edge->surface, &manifold);
    if (edge->surface.on_face && !is_side_of_tile(found->collider, manifold.normal))
        add_surface(collector, &edge->surface);
    else collector->edge_count++;
}

static bool add_contacts(const Collector *collector) {
    SolverBody *body = collector->finder->body;
    for (const Surface *surface = collector->surfaces; surface < collector->surfaces + collector->surface_count;
         surface++) {
        const Collider *collider = surface->collider;
        Manifold manifold;
        manifold.normal = without_rounding(surface->normal);
        manifold.count = 0;
        append_points(&manifold, surface);
        const ContactConstraint *old = find_old(collector, collider, surface->normal);
        ContactConstraint *contact = add_contact(collector->finder, &manifold, old, body->size, body->turns);
        if (!contact) return false;
        contact->b = contact->other = collider->slot.index;
        contact->parts[0] = (uint8_t)collector->part;
        contact->side = is_moving(collider) ? SIDE_MOVING : SIDE_STILL;
        double scale = collider->def.friction_scale;
        contact->friction = (float)(body->walks ? character_friction(collector->finder->group->slice->world, body->body,
                                                                     manifold.normal, scale)
                                                : body->friction * scale);
        contact->rolling_arm = body->rolling_arm;
        body->depth = (float)greater(body->depth, depth_of(surface));
        body->wall_count++;
        body->crushed |= contact->yielding;
    }
    return true;
}

bool find_collider_contacts(const ContactFinder *finder) {
    SolverBody *body = finder->body;
    const Body *record = body->body;
    CollisionProxy proxy = {finder->group->slice->world, NULL, {{0}, true}, body_filter(record), body->slot, true};
    body->clearance = (float)(SPECULATIVE_RATIO * body->size + finder->sag);
    body->near_collider = body->crushed = false;
    body->depth = 0;
    body->wall_count = 0;
    double swing = body->swing > 0 ? lesser(body->swing * finder->horizon, 2 * record->geometry.lever) : 0;
    Collector collector;
    collector.finder = finder;
    collector.piece = &body->piece;
    ConvexPiece later_part;
    for (collector.part = 0; collector.part < body->part_count; collector.part++) {
        if (collector.part > 0) {
            Frame frame = solver_frame(body);
            place_part(&later_part, &record->geometry, collector.part, &frame);
            collector.piece = &later_part;
        }
        LobBounds bounds = piece_bounds(collector.piece);
        proxy.shape.half = bounds_half_size(bounds);
        ColliderQuery query =
            query_around(&proxy, bounds_center(bounds), finder->group->pose_time, body->clearance + swing);
        query.cast.travel = lob_vec3_scale(body->velocity, finder->horizon);
        query.duration = finder->horizon;
        collector.surface_count = collector.edge_count = 0;
        find_pieces(&query, collect_piece, &collector);
        add_edges(&collector);
        if (!add_contacts(&collector)) return false;
    }
    return true;
}
