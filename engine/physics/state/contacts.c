/// What a traveller touches, and how it moves among colliders when its flight is not solved.
#include "physics/state/collider_tree.h"

// Touches.

typedef struct Feeling {
    const Search *search;
    double reach;
    Touches *touches;
    bool near;
} Feeling;

/// Whether `gap` tells nothing that `known` does not: it faces the same way, or is a seam or an edge of that face.
static bool is_covered(const Gap *gap, const Gap *known) {
    const double level = 1e-8;
    if (known->distance > gap->distance + level) return false;
    if (lob_vec3_dot(gap->normal, known->normal) > 1 - 1e-12 && (known->flat || !gap->flat)) return true;
    return known->flat && !gap->flat && lob_vec3_dot(gap->normal, known->normal) > 0 &&
           lob_vec3_dot(lob_vec3_sub(gap->point, known->point), known->normal) < level;
}

static void add_touch(Touches *all, const Touch *touch) {
    for (int i = 0; i < all->count; i++)
        if (is_covered(&touch->gap, &all->touches[i].gap)) return;
    int kept = 0, farthest = 0;
    for (int i = 0; i < all->count; i++) {
        if (is_covered(&all->touches[i].gap, &touch->gap)) continue;
        all->touches[kept] = all->touches[i];
        if (all->touches[kept].gap.distance > all->touches[farthest].gap.distance) farthest = kept;
        kept++;
    }
    all->count = kept;
    if (kept < MAX_TOUCHES) all->touches[all->count++] = *touch;
    else if (touch->gap.distance < all->touches[farthest].gap.distance) all->touches[farthest] = *touch;
}

static bool is_inside(const Obstacle *obstacle, double distance) {
    return distance < -2 * obstacle->piece.slack;
}

static Gap gap_at_origin(const Search *search, const Obstacle *obstacle) {
    return gap_to(obstacle, search->traveller->form, search->probe.origin, search->time);
}

static void feel(void *data, const Obstacle *obstacle) {
    Feeling *feeling = data;
    Gap gap = gap_at_origin(feeling->search, obstacle);
    double slack = obstacle->piece.slack;
    feeling->touches->inside |= is_inside(obstacle, gap.distance);
    // Edge to edge, either face may be the one that matters, and only a sweep can tell.
    if (gap.distance > feeling->reach + 4 * slack || gap.inset < 2 * slack) return;
    add_touch(feeling->touches, &(Touch){obstacle->collider, footing_on(obstacle, gap.normal), gap});
}

void find_touches(const Traveller *traveller, LobVec3 position, double time, double reach, Touches *touches) {
    Search search = search_around(traveller, position, time, reach);
    touches->count = 0;
    touches->inside = false;
    search_obstacles(&search, feel, &(Feeling){&search, reach, touches});
}

static void note_nearness(void *data, const Obstacle *obstacle) {
    Feeling *feeling = data;
    if (feeling->near) return;
    double approach = lob_vec3_length(obstacle->collider->velocity) * feeling->search->duration;
    feeling->near = gap_at_origin(feeling->search, obstacle).distance <= feeling->reach + approach;
}

static bool is_near(const Traveller *traveller, LobVec3 position, double reach, double duration, int catalogs) {
    Search search = search_around(traveller, position, 0, reach);
    search.duration = duration;
    search.catalogs = catalogs;
    Feeling feeling = {&search, reach};
    search_obstacles(&search, note_nearness, &feeling);
    return feeling.near;
}

bool is_anything_near(const Traveller *traveller, LobVec3 position, double reach, double duration) {
    return is_near(traveller, position, reach, duration, SEARCH_SOLIDS);
}

bool is_mover_near(const Traveller *traveller, LobVec3 position, double duration) {
    return traveller->world->collider_catalogs[FILED_MOVING].count > 0 &&
           is_near(traveller, position, CONTACT_MARGIN + traveller->world->longest_skip, duration, SEARCH_MOVING);
}

// Gliding.

/// The state of a glide. Each leg is a straight line that ends on a wall.
typedef struct Legs {
    Search search;
    Arc arc;
    bool escaping; ///< Only what stands still and is not yet entered is in the way.
    Impact first;
    Impact walls[MAX_LEGS];
    int wall_count;
} Legs;

/// A moving piece has one turn, so that between it and one that stands still, the second wins.
static bool has_had_its_turn(const Legs *legs, const Obstacle *obstacle) {
    for (int i = 0; is_moving(obstacle->collider) && i < legs->wall_count; i++) {
        const Obstacle *wall = &legs->walls[i].obstacle;
        if (wall->collider == obstacle->collider && wall->piece.triangle == obstacle->piece.triangle) return true;
    }
    return false;
}

static void try_obstacle(void *data, const Obstacle *obstacle) {
    Legs *legs = data;
    Search *search = &legs->search;
    Meeting meeting;
    if (legs->escaping ? is_moving(obstacle->collider) : has_had_its_turn(legs, obstacle)) return;
    if (!sweep_obstacle(obstacle, search->traveller->form, &legs->arc, search->time,
                        search->probe.limit * search->duration, &meeting))
        return;
    if (legs->escaping && is_inside(obstacle, meeting.start_distance)) return;
    legs->first = (Impact){*obstacle, meeting};
    search->probe.limit = meeting.proven / search->duration;
}

static double opening_speed(const Impact *wall, LobVec3 velocity) {
    return lob_vec3_dot(lob_vec3_sub(velocity, wall->obstacle.collider->velocity), wall->meeting.gap.normal);
}

/// The nearest velocity that keeps to the last wall, and to as many of the others as it then runs into.
static LobVec3 along_walls(const Legs *legs, LobVec3 velocity) {
    LobVec3 fixed[3];
    int fixed_count = 0;
    bool driven = false;
    for (int i = legs->wall_count - 1; i >= 0 && fixed_count < 3; i--) {
        const Impact *wall = &legs->walls[i];
        LobVec3 way = wall->meeting.gap.normal;
        for (int j = 0; j < fixed_count; j++) way = across(way, fixed[j]);
        double opening = opening_speed(wall, velocity), size = lob_vec3_length(way);
        driven |= is_moving(wall->obstacle.collider);
        // A narrow wedge that closes would shoot the traveller out at any speed.
        if (opening >= 0 || size < (driven ? 0.1 : 1e-6)) continue;
        fixed[fixed_count] = lob_vec3_scale(way, 1 / size);
        velocity = lob_vec3_add_scaled(velocity, fixed[fixed_count++], -opening / size);
        i = legs->wall_count;
    }
    return velocity;
}

/// Returns whether it bounced. `left` is the time still to go, whose share of the push has not yet really happened.
static bool strike(const Glide *move, const Impact *impact, double left, LobFlight *flight) {
    const Collider *collider = impact->obstacle.collider;
    const Gap *gap = &impact->meeting.gap;
    Surface surface = surface_of(move->traveller, collider);
    double closing = impact->meeting.closing + 2 * left * lesser(lob_vec3_dot(move->push, gap->normal), 0);
    closing = greater(closing, 0);
    if (move->felt && impact->meeting.closing > 0)
        move->felt(move->data, move->traveller,
                   &(Knock){collider, move->time + move->duration - left, impact->meeting.closing, gap->point,
                            gap->normal, flight->position});
    LobVec3 relative = lob_vec3_sub(flight->velocity, collider->velocity);
    flight->velocity = lob_vec3_add(collider->velocity, after_impact(surface, relative, gap->normal, closing));
    return rebound_of(surface, closing) > 0;
}

static LobFlight go_by_legs(const Glide *move, LobFlight flight, bool escaping) {
    Legs legs;
    legs.escaping = escaping;
    legs.wall_count = 0;
    double left = move->duration;
    for (int leg = 0; leg < MAX_LEGS && left > 0; leg++) {
        legs.arc = arc_straight(flight, left);
        legs.search = search_along(move->traveller, &legs.arc, move->time + move->duration - left, left);
        legs.first.obstacle.collider = NULL;
        search_obstacles(&legs.search, try_obstacle, &legs);
        const Meeting *meeting = &legs.first.meeting;
        bool met = legs.first.obstacle.collider != NULL;
        flight.position = lob_vec3_add_scaled(flight.position, flight.velocity, met ? meeting->time : left);
        if (!met) break;
        left -= meeting->time;
        if (meeting->unfinished) continue;
        if (!escaping && meeting->start_distance > CONTACT_MARGIN && strike(move, &legs.first, left, &flight)) {
            legs.wall_count = 0;
            continue;
        }
        legs.walls[legs.wall_count++] = legs.first;
        flight.velocity = along_walls(&legs, flight.velocity);
    }
    return flight;
}

LobFlight glide(const Glide *move, LobFlight flight) {
    return go_by_legs(move, flight, false);
}

LobVec3 shifted(const Traveller *traveller, LobVec3 position, LobVec3 by, double time) {
    const double instant = 1e-9;
    LobFlight flight = {position, lob_vec3_scale(by, 1 / instant)};
    return go_by_legs(&(Glide){traveller, time, instant}, flight, true).position;
}

// Escaping.

typedef struct Depth {
    Search search;
    Obstacle deepest;
    Gap gap;
    bool buried; ///< The traveller's centre is inside something that stands still.
} Depth;

static void sound(void *data, const Obstacle *obstacle) {
    Depth *depth = data;
    Gap gap = gap_at_origin(&depth->search, obstacle);
    if (!is_inside(obstacle, gap.distance)) return;
    const Collider *collider = obstacle->collider;
    depth->buried |=
        !obstacle->piece.triangle && filing_of(collider) == 0 &&
        lob_shape_contains(&collider->def.shape, lob_vec3_sub(depth->search.probe.origin, collider->offset));
    if (gap.distance >= depth->gap.distance) return;
    depth->deepest = *obstacle;
    depth->gap = gap;
}

static Depth depth_at(const Traveller *traveller, LobVec3 position, double time) {
    Depth depth = {search_around(traveller, position, time, 0)};
    search_obstacles(&depth.search, sound, &depth);
    return depth;
}

/// How far along `way` the traveller is out of the deepest piece.
static double exit_from(const Depth *depth, LobVec3 way) {
    const Collider *collider = depth->deepest.collider;
    double slope = lob_vec3_dot(way, depth->gap.normal);
    if (collider->def.shape.kind == LOB_SHAPE_PLANE) return slope > 1e-6 ? -depth->gap.distance / slope : INFINITY;
    Form form = depth->search.traveller->form;
    double far = lob_vec3_distance(collider->bounds.min, collider->bounds.max) + 2 * lob_vec3_length(form.half) + 1;
    LobVec3 outside = lob_vec3_add_scaled(depth->search.probe.origin, way, far);
    Arc back = arc_straight((LobFlight){outside, lob_vec3_sub(collider->velocity, way)}, far);
    Meeting meeting;
    return sweep_obstacle(&depth->deepest, form, &back, depth->search.time, far, &meeting) ? far - meeting.time
                                                                                           : INFINITY;
}

/// For where pieces push the traveller into each other: the shortest way along an axis that clears them all.
static bool dig_out(const Traveller *traveller, LobVec3 *position, double time) {
    static const LobVec3 ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    LobVec3 start = *position;
    double shortest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        double length = 0;
        for (int pieces = 0; pieces < 32 && length < shortest; pieces++) {
            Depth depth = depth_at(traveller, lob_vec3_add_scaled(start, ways[i], length), time);
            if (depth.deepest.collider) length += exit_from(&depth, ways[i]);
            else *position = lob_vec3_add_scaled(start, ways[i], shortest = length);
        }
    }
    return shortest < INFINITY;
}

bool escape(const Traveller *traveller, LobVec3 *position, double time) {
    LobVec3 start = *position;
    bool buried = false;
    for (int round = 0; round < 8; round++) {
        Depth depth = depth_at(traveller, *position, time);
        if (!depth.deepest.collider) return true;
        if (round == 0) buried = depth.buried;
        *position = shifted(traveller, *position, lob_vec3_scale(depth.gap.normal, -depth.gap.distance), time);
    }
    *position = start;
    return buried && dig_out(traveller, position, time);
}
