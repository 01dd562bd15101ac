/// What a traveller touches, and how it moves among colliders when its flight is not solved.
#include "physics/state/collider_tree.h"

// Touches.

typedef struct ContactQuery {
    const ColliderQuery *query;
    double reach;
    ContactList *contacts;
    bool near;
} ContactQuery;

/// Whether `gap` tells nothing that `known` does not: it faces the same way, or is a seam or an edge of that face.
static bool is_redundant(const Separation *separation, const Separation *known) {
    const double level = 1e-8;
    if (known->distance > separation->distance + level) return false;
    if (lob_vec3_dot(separation->normal, known->normal) > 1 - 1e-12 && (known->flat || !separation->flat)) return true;
    return known->flat && !separation->flat && lob_vec3_dot(separation->normal, known->normal) > 0 &&
           lob_vec3_dot(lob_vec3_sub(separation->point, known->point), known->normal) < level;
}

static void add_contact(ContactList *list, const Contact *contact) {
    for (int i = 0; i < list->count; i++)
        if (is_redundant(&contact->separation, &list->contacts[i].separation)) return;
    int kept = 0, farthest = 0;
    for (int i = 0; i < list->count; i++) {
        if (is_redundant(&list->contacts[i].separation, &contact->separation)) continue;
        list->contacts[kept] = list->contacts[i];
        if (list->contacts[kept].separation.distance > list->contacts[farthest].separation.distance) farthest = kept;
        kept++;
    }
    list->count = kept;
    if (kept < MAX_CONTACTS) list->contacts[list->count++] = *contact;
    else if (contact->separation.distance < list->contacts[farthest].separation.distance)
        list->contacts[farthest] = *contact;
}

static bool is_penetrating(const ColliderPiece *piece, double distance) {
    return distance < -2 * piece->convex.tolerance;
}

static Separation separation_at_origin(const ColliderQuery *query, const ColliderPiece *piece) {
    return piece_separation(piece, query->proxy->shape, query->cast.origin, query->time);
}

static void collect_contact(void *data, const ColliderPiece *piece) {
    ContactQuery *state = data;
    Separation separation = separation_at_origin(state->query, piece);
    double tolerance = piece->convex.tolerance;
    state->contacts->inside |= is_penetrating(piece, separation.distance);
    // Edge to edge, either face may be the one that matters, and only a sweep can tell.
    if (separation.distance > state->reach + 4 * tolerance || separation.inset < 2 * tolerance) return;
    add_contact(state->contacts, &(Contact){piece->collider, support_on(piece, separation.normal), separation});
}

void find_contacts(const CollisionProxy *proxy, LobVec3 position, double time, double reach, ContactList *contacts) {
    ColliderQuery query = query_around(proxy, position, time, reach);
    contacts->count = 0;
    contacts->inside = false;
    find_pieces(&query, collect_contact, &(ContactQuery){&query, reach, contacts});
}

static void check_nearness(void *data, const ColliderPiece *piece) {
    ContactQuery *state = data;
    if (state->near) return;
    double approach = lob_vec3_length(piece->collider->velocity) * state->query->duration;
    state->near = separation_at_origin(state->query, piece).distance <= state->reach + approach;
}

static bool is_near(const CollisionProxy *proxy, LobVec3 position, double reach, double duration, int tree_mask) {
    ColliderQuery query = query_around(proxy, position, 0, reach);
    query.duration = duration;
    query.tree_mask = tree_mask;
    ContactQuery state = {&query, reach};
    find_pieces(&query, check_nearness, &state);
    return state.near;
}

bool is_collider_near(const CollisionProxy *proxy, LobVec3 position, double reach, double duration) {
    return is_near(proxy, position, reach, duration, QUERY_SOLIDS);
}

bool is_moving_collider_near(const CollisionProxy *proxy, LobVec3 position, double duration) {
    return proxy->world->collider_trees[TREE_MOVING].count > 0 &&
           is_near(proxy, position, CONTACT_MARGIN + proxy->world->max_parent_error, duration, QUERY_MOVING);
}

// Gliding.

/// The state of a glide. Each leg is a straight line that ends on a wall.
typedef struct SlideState {
    ColliderQuery query;
    Arc arc;
    bool static_only; ///< Only what stands still and is not yet entered is in the way.
    Impact first;
    Impact walls[MAX_SLIDES];
    int wall_count;
} SlideState;

/// A moving piece has one turn, so that between it and one that stands still, the second wins.
static bool is_moving_wall_used(const SlideState *state, const ColliderPiece *piece) {
    for (int i = 0; is_moving(piece->collider) && i < state->wall_count; i++) {
        const ColliderPiece *wall = &state->walls[i].piece;
        if (wall->collider == piece->collider && wall->convex.triangle == piece->convex.triangle) return true;
    }
    return false;
}

static void cast_against_piece(void *data, const ColliderPiece *piece) {
    SlideState *state = data;
    ColliderQuery *query = &state->query;
    TimeOfImpact toi;
    if (state->static_only ? is_moving(piece->collider) : is_moving_wall_used(state, piece)) return;
    if (!piece_time_of_impact(piece, query->proxy->shape, &state->arc, query->time, query->cast.limit * query->duration,
                              &toi))
        return;
    if (state->static_only && is_penetrating(piece, toi.start_distance)) return;
    state->first = (Impact){*piece, toi};
    query->cast.limit = toi.overlap_time / query->duration;
}

static double opening_speed(const Impact *wall, LobVec3 velocity) {
    return lob_vec3_dot(lob_vec3_sub(velocity, wall->piece.collider->velocity), wall->toi.separation.normal);
}

/// The nearest velocity that keeps to the last wall, and to as many of the others as it then runs into.
static LobVec3 clip_velocity(const SlideState *state, LobVec3 velocity) {
    LobVec3 fixed[3];
    int fixed_count = 0;
    bool any_moving = false;
    for (int i = state->wall_count - 1; i >= 0 && fixed_count < 3; i--) {
        const Impact *wall = &state->walls[i];
        LobVec3 direction = wall->toi.separation.normal;
        for (int j = 0; j < fixed_count; j++) direction = project_on_plane(direction, fixed[j]);
        double opening = opening_speed(wall, velocity), size = lob_vec3_length(direction);
        any_moving |= is_moving(wall->piece.collider);
        // A narrow wedge that closes would shoot the traveller out at any speed.
        if (opening >= 0 || size < (any_moving ? 0.1 : 1e-6)) continue;
        fixed[fixed_count] = lob_vec3_scale(direction, 1 / size);
        velocity = lob_vec3_add_scaled(velocity, fixed[fixed_count++], -opening / size);
        i = state->wall_count;
    }
    return velocity;
}

/// Returns whether it bounced. `left` is the time still to go, whose share of the push has not yet really happened.
static bool resolve_impact(const SlideMove *move, const Impact *impact, double left, LobFlight *flight) {
    const Collider *collider = impact->piece.collider;
    const Separation *separation = &impact->toi.separation;
    ContactMaterial material = collider_material(move->proxy, collider);
    double closing =
        impact->toi.closing_speed + 2 * left * lesser(lob_vec3_dot(move->acceleration, separation->normal), 0);
    closing = greater(closing, 0);
    if (move->on_hit && impact->toi.closing_speed > 0)
        move->on_hit(move->data, move->proxy,
                     &(ColliderHit){collider, move->time + move->duration - left, impact->toi.closing_speed,
                                    separation->point, separation->normal, flight->position});
    LobVec3 relative = lob_vec3_sub(flight->velocity, collider->velocity);
    flight->velocity =
        lob_vec3_add(collider->velocity, velocity_after_impact(material, relative, separation->normal, closing));
    return rebound_speed(material, closing) > 0;
}

static LobFlight slide_along_walls(const SlideMove *move, LobFlight flight, bool static_only) {
    SlideState state;
    state.static_only = static_only;
    state.wall_count = 0;
    double left = move->duration;
    for (int slide = 0; slide < MAX_SLIDES && left > 0; slide++) {
        state.arc = arc_straight(flight, left);
        state.query = query_along_arc(move->proxy, &state.arc, move->time + move->duration - left, left);
        state.first.piece.collider = NULL;
        find_pieces(&state.query, cast_against_piece, &state);
        const TimeOfImpact *toi = &state.first.toi;
        bool blocked = state.first.piece.collider != NULL;
        flight.position = lob_vec3_add_scaled(flight.position, flight.velocity, blocked ? toi->time : left);
        if (!blocked) break;
        left -= toi->time;
        if (toi->unfinished) continue;
        if (!static_only && toi->start_distance > CONTACT_MARGIN && resolve_impact(move, &state.first, left, &flight)) {
            state.wall_count = 0;
            continue;
        }
        state.walls[state.wall_count++] = state.first;
        flight.velocity = clip_velocity(&state, flight.velocity);
    }
    return flight;
}

LobFlight move_and_slide(const SlideMove *move, LobFlight flight) {
    return slide_along_walls(move, flight, false);
}

LobVec3 shift_position(const CollisionProxy *proxy, LobVec3 position, LobVec3 offset, double time) {
    const double instant = 1e-9;
    LobFlight flight = {position, lob_vec3_scale(offset, 1 / instant)};
    return slide_along_walls(&(SlideMove){proxy, time, instant}, flight, true).position;
}

// Escaping.

typedef struct Penetration {
    ColliderQuery query;
    ColliderPiece deepest;
    Separation separation;
    bool buried; ///< The traveller's centre is inside something that stands still.
} Penetration;

static void keep_deepest(void *data, const ColliderPiece *piece) {
    Penetration *penetration = data;
    Separation separation = separation_at_origin(&penetration->query, piece);
    if (!is_penetrating(piece, separation.distance)) return;
    const Collider *collider = piece->collider;
    penetration->buried |=
        !piece->convex.triangle && tree_index_of(collider) == 0 &&
        lob_shape_contains(&collider->def.shape, lob_vec3_sub(penetration->query.cast.origin, collider->offset));
    if (separation.distance >= penetration->separation.distance) return;
    penetration->deepest = *piece;
    penetration->separation = separation;
}

static Penetration penetration_at(const CollisionProxy *proxy, LobVec3 position, double time) {
    Penetration penetration = {query_around(proxy, position, time, 0)};
    find_pieces(&penetration.query, keep_deepest, &penetration);
    return penetration;
}

/// How far along `way` the traveller is out of the deepest piece.
static double exit_distance(const Penetration *penetration, LobVec3 direction) {
    const Collider *collider = penetration->deepest.collider;
    double slope = lob_vec3_dot(direction, penetration->separation.normal);
    if (collider->def.shape.kind == LOB_SHAPE_PLANE)
        return slope > 1e-6 ? -penetration->separation.distance / slope : INFINITY;
    BodyShape shape = penetration->query.proxy->shape;
    double far = lob_vec3_distance(collider->bounds.min, collider->bounds.max) + 2 * lob_vec3_length(shape.half) + 1;
    LobVec3 outside = lob_vec3_add_scaled(penetration->query.cast.origin, direction, far);
    Arc back = arc_straight((LobFlight){outside, lob_vec3_sub(collider->velocity, direction)}, far);
    TimeOfImpact toi;
    return piece_time_of_impact(&penetration->deepest, shape, &back, penetration->query.time, far, &toi)
               ? far - toi.time
               : INFINITY;
}

/// For where pieces push the traveller into each other: the shortest way along an axis that clears them all.
static bool depenetrate_along_axis(const CollisionProxy *proxy, LobVec3 *position, double time) {
    static const LobVec3 directions[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    LobVec3 start = *position;
    double shortest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        double length = 0;
        for (int pieces = 0; pieces < 32 && length < shortest; pieces++) {
            Penetration penetration = penetration_at(proxy, lob_vec3_add_scaled(start, directions[i], length), time);
            if (penetration.deepest.collider) length += exit_distance(&penetration, directions[i]);
            else *position = lob_vec3_add_scaled(start, directions[i], shortest = length);
        }
    }
    return shortest < INFINITY;
}

bool depenetrate(const CollisionProxy *proxy, LobVec3 *position, double time) {
    LobVec3 start = *position;
    bool buried = false;
    for (int round = 0; round < 8; round++) {
        Penetration penetration = penetration_at(proxy, *position, time);
        if (!penetration.deepest.collider) return true;
        if (round == 0) buried = penetration.buried;
        *position = shift_position(
            proxy, *position, lob_vec3_scale(penetration.separation.normal, -penetration.separation.distance), time);
    }
    *position = start;
    return buried && depenetrate_along_axis(proxy, position, time);
}
