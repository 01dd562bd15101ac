#include "physics/characters/mover/leaping.h"

#include "physics/characters/mover/corners.h"
#include "physics/characters/mover/crush.h"
#include "physics/characters/mover/footing.h"
#include "physics/characters/mover/walls.h"

void land(Mover *mover, const Footing *footing) {
    Character *character = mover->character;
    mover->footing = *footing;
    mover->wall_count = 0;
    character->grounded = true;
    character->jumped = false;
    character->free = level(character, character->free);
    character->state.air_time = 0;
}

/// Its velocity without `walk`.
static LobVec3 passive_velocity(const Character *character) {
    return lob_vec3_add(character->carried, character->free);
}

/// A jump is not cut short by a slope or a stair that it brushes on the way up. Nor does a fall end without a hit.
static bool try_landing(Mover *mover) {
    const Character *character = mover->character;
    LobVec3 start = mover->position;
    Footing footing;
    if (only_walks(mover) || lob_vec3_is_zero(character->up)) return false;
    // A wall may hold it a nudge away.
    if (!(mover->wall_count > 0 ? lower_to_footing(mover, 4 * mover->nudge, &footing) : find_footing(mover, &footing)))
        return false;
    LobVec3 relative = lob_vec3_sub(passive_velocity(character), footing.velocity);
    double closing = -lob_vec3_dot(relative, footing.surface.normal);
    bool rises = upward(character, relative) > SPEED_EPSILON && closing < SPEED_EPSILON;
    if (rises || (closing > SPEED_EPSILON && mover->wall_count == 0) || is_lifted(mover)) mover->position = start;
    else land(mover, &footing);
    return character->grounded;
}

static bool keep_from_walls(const Mover *mover, LobVec3 *velocity) {
    Limit limits[MAX_WALLS];
    int count = 0;
    for (const Meeting *wall = mover->walls; wall < mover->walls + mover->wall_count; wall++)
        add_limit(limits, &count, wall->separation.normal,
                  lob_vec3_dot(wall->obstacle.velocity, wall->separation.normal));
    return keep_within(velocity, limits, count);
}

/// As much of `walk` as the walls allow on top of this velocity. It stays level, so it climbs nothing.
static LobVec3 allowed_walk(const Mover *mover, LobVec3 passive) {
    Limit limits[MAX_WALLS];
    int count = 0;
    for (const Meeting *wall = mover->walls; wall < mover->walls + mover->wall_count; wall++) {
        LobVec3 normal = wall->separation.normal;
        double least = lob_vec3_dot(lob_vec3_sub(wall->obstacle.velocity, passive), normal);
        add_limit(limits, &count, level(mover->character, normal), lesser(least, 0));
    }
    LobVec3 walk = mover->walk;
    return keep_within(&walk, limits, count) ? walk : lob_vec3(0, 0, 0);
}

static bool bounce(Mover *mover, const Meeting *meeting) {
    Character *character = mover->character;
    const Obstacle *obstacle = &meeting->obstacle;
    if (only_walks(mover) || !obstacle->collider) return false;
    CollisionProxy proxy = {.material = &mover->body->def.material};
    double closing =
        lob_vec3_dot(lob_vec3_sub(obstacle->velocity, passive_velocity(character)), meeting->separation.normal);
    double rebound = rebound_speed(collider_material(&proxy, obstacle->collider), closing);
    // A hop shorter than a slice would never end.
    if (rebound <= magnitude(body_acceleration(mover->world, mover->body)) * MAX_SLICE_DURATION) return false;
    character->free = lob_vec3_add_scaled(character->free, meeting->separation.normal, closing + rebound);
    return true;
}

static void meet_in_air(Mover *mover, const Meeting *meeting, LobVec3 velocity) {
    Character *character = mover->character;
    LobVec3 normal = meeting->separation.normal;
    bool overhead = upward(character, normal) < -AXIS_EPSILON && upward(character, velocity) > 0;
    if (overhead && character->def.corner > 0 && !mover->has_rounded_corner && round_corner(mover, normal)) return;
    note_hit(mover, meeting, velocity);
    if (!bounce(mover, meeting)) add_wall(mover, meeting);
}

/// A wall takes the speed of the ground that the character left before it takes any of the free part.
static void slide_along_walls(Mover *mover) {
    Character *character = mover->character;
    LobVec3 passive = passive_velocity(character);
    if (only_walks(mover) || mover->wall_count == 0 || !keep_from_walls(mover, &passive)) return;
    keep_from_walls(mover, &character->carried);
    character->free = lob_vec3_sub(passive, character->carried);
}

/// The time at which the arc is just through the plane that its chord, at `velocity`, has met.
static double true_hit_time(Arc arc, double span, LobVec3 velocity, const Meeting *meeting, double tolerance) {
    LobVec3 relative = lob_vec3_sub(velocity, meeting->obstacle.velocity);
    LobPlane plane = {lob_vec3_scale(relative, span * meeting->fraction), meeting->separation.normal};
    arc.velocity = lob_vec3_add(arc.velocity, lob_vec3_sub(relative, mean_velocity_of(&arc, span)));
    plane.point = lob_vec3_add_scaled(plane.point, plane.normal, -4 * tolerance);
    arc.duration = INFINITY;
    return lesser(arc_crossing(&arc, plane, tolerance, span), span);
}

/// The mean velocity over the arc's first `span` seconds. False if the walls allow none.
static bool find_chord(Mover *mover, const Arc *arc, double span, LobVec3 *velocity) {
    Character *character = mover->character;
    LobVec3 passive =
        only_walks(mover) ? lob_vec3(0, 0, 0) : lob_vec3_add(character->carried, mean_velocity_of(arc, span));
    if (!keep_from_walls(mover, &passive)) return false;
    *velocity = lob_vec3_add(passive, allowed_walk(mover, passive));
    return true;
}

static bool cast_along_chord(Mover *mover, const Arc *arc, double span, LobVec3 *velocity, Meeting *first) {
    find_chord(mover, arc, span, velocity);
    return cast_character(&mover->near, mover->position, mover->time, lob_vec3_scale(*velocity, span), span, first);
}

/// If the chord meets something, this shortens it to where the arc does, so that the time of the hit is exact.
static bool cast_along_arc(Mover *mover, const Arc *arc, double *span, LobVec3 *velocity, Meeting *first) {
    if (!cast_along_chord(mover, arc, *span, velocity, first)) return false;
    double time = first->fraction > 0 ? true_hit_time(*arc, *span, *velocity, first, mover->near.shape.tolerance) : 0;
    if (time == 0 || cast_along_chord(mover, arc, *span = time, velocity, first)) return true;
    LobVec3 end = lob_vec3_add_scaled(mover->position, *velocity, time);
    return separation_from(&mover->near, &first->obstacle, end, mover->time + time, first->separation.normal).distance <
           touch_margin(mover);
}

/// Moves along the chord of the arc, to its end or to the first event.
static void follow_arc(Mover *mover, const Arc *arc) {
    LobVec3 velocity;
    double span = arc->duration;
    if (!find_chord(mover, arc, span, &velocity)) {
        if (!yield_to_crusher(mover)) mover->time = mover->end;
        return;
    }
    span = time_along_walls(mover, velocity, span);
    Meeting first;
    bool blocked = cast_along_arc(mover, arc, &span, &velocity, &first);
    LobVec3 gain = lob_vec3_sub(arc_at(arc, span * first.fraction).velocity, mean_velocity_of(arc, span));
    span *= first.fraction;
    advance_mover(mover, velocity, span);
    if (!only_walks(mover)) mover->character->free = arc_at(arc, span).velocity;
    mover->character->state.air_time += span;
    slide_along_walls(mover);
    if (blocked) meet_in_air(mover, &first, lob_vec3_add(velocity, gain));
}

void move_in_air(Mover *mover) {
    Dynamics dynamics = body_dynamics(mover->world, mover->body);
    for (int arcs = 0; has_time_left(mover); arcs++, mover->events_left--) {
        update_walls(mover);
        slide_along_walls(mover);
        Arc arc = only_walks(mover) ? arc_straight((LobFlight){0}, mover->end - mover->time)
                                    : free_arc(mover, &dynamics, arcs);
        follow_arc(mover, &arc);
        if (try_landing(mover)) return;
    }
    slide_along_walls(mover);
}
