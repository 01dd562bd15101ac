#include "physics/characters/mover/walking.h"

#include "physics/characters/mover/crush.h"
#include "physics/characters/mover/footing.h"
#include "physics/characters/mover/walls.h"

/// Ratio to a character's size. It looks for the ground at least this often, so that it falls into a gap at any rate.
#define STRIDE_RATIO 0.5
/// Ratio. A stride that has been shortened grows back by this, each time that it finds the ground.
#define STRIDE_GROWTH 1.25
/// Sine. At a lesser angle to a step, the least move on to it would be far too long.
#define MIN_CLIMBING_SINE 0.1
/// At a speed that would take more strides than this in a slice, they are longer.
enum { MAX_STRIDES = 48 };

/// A stretch of walking at one level velocity, relative to the ground.
typedef struct Walk {
    Mover *mover;
    LobVec3 wanted, velocity; ///< The second is what the walls allow.
    double end;
    LobVec3 slope;               ///< The normal of the plane that it moves along.
    double stride_time, longest; ///< Seconds. The first shrinks to find the edge of the ground.
} Walk;

/// On the edge of a step it moves level, and `step_up` or `snap_to_ground` does the rest.
static LobVec3 slope_underfoot(const Mover *mover) {
    return is_walkable(mover, mover->footing.normal) ? mover->footing.normal : mover->character->up;
}

/// Keeps a level velocity out of the walls, as it rises and falls with the slope. A wall that comes on need not add
/// what `besides`, a velocity that the character also has, gives already. False if no velocity would do.
static bool keep_level_from_walls(const Mover *mover, LobVec3 slope, LobVec3 *velocity, LobVec3 besides) {
    const Character *character = mover->character;
    Limit limits[MAX_WALLS];
    int count = 0;
    for (const Meeting *wall = mover->walls; wall < mover->walls + mover->wall_count; wall++) {
        LobVec3 normal = wall->separation.normal;
        LobVec3 direction = lob_vec3_add_scaled(normal, slope, -upward(character, normal) / upward(character, slope));
        double approach = lob_vec3_dot(lob_vec3_sub(wall->obstacle.velocity, mover->footing.velocity), normal);
        if (approach > 0) approach = greater(approach - greater(lob_vec3_dot(besides, direction), 0), 0);
        if (!add_limit(limits, &count, direction, approach)) return false;
    }
    return keep_within(velocity, limits, count);
}

/// Tries the whole stride, and then the least. So whether it gets up a step does not depend on the stride.
static bool climb(Walk *walk, LobVec3 normal) {
    Mover *mover = walk->mover;
    double closing = -lob_vec3_dot(walk->velocity, lob_vec3_normalized(level(mover->character, normal)));
    double span = lesser(walk->stride_time, walk->end - mover->time), least = mover->nudge / closing;
    double fraction = span > least ? step_up(mover, lob_vec3_scale(walk->velocity, span)) : 0;
    if (fraction == 0 && closing < MIN_CLIMBING_SINE * magnitude(walk->velocity)) return false;
    if (fraction == 0) {
        fraction = step_up(mover, lob_vec3_scale(walk->velocity, least));
        if (fraction == 0) return false;
        walk->stride_time = greater(span / 2, least);
        span = lesser(span, least);
    }
    advance_mover(mover, mover->footing.velocity, span * fraction);
    walk->slope = slope_underfoot(mover);
    return true;
}

static void meet_on_ground(Walk *walk, const Meeting *meeting, LobVec3 velocity) {
    Mover *mover = walk->mover;
    const Character *character = mover->character;
    LobVec3 normal = meeting->separation.normal, own = along_slope(character, walk->slope, walk->velocity);
    bool walks_into = lob_vec3_dot(walk->velocity, normal) < -AXIS_EPSILON * magnitude(own);
    bool nears = lob_vec3_dot(own, normal) < -AXIS_EPSILON * magnitude(own);
    if (is_slope(mover, meeting)) {
        // Unless it has walked on to this, this has come up faster than its ground, and scoops it up.
        if (!nears) mover->footing = footing_on(meeting, (LobPlane){foot_of(mover), normal});
        walk->slope = normal;
    } else if (nears && !walks_into && upward(character, own) < 0) {
        walk->slope = character->up; // only its way downhill is blocked
    } else if (!walks_into || upward(character, normal) < -MIN_GROUND_COSINE || !climb(walk, normal)) {
        note_hit(mover, meeting, velocity);
        add_wall(mover, meeting);
    }
}

static void step_off(Mover *mover) {
    leave_ground(mover->character, mover->body);
    if (!only_walks(mover)) mover->character->carried = mover->footing.velocity;
}

/// Moves for `span` seconds, and comes down to the ground. False if there is none there: then it goes back to try half
/// as far, or steps off if it has found the edge.
static bool follow_ground(Walk *walk, LobVec3 velocity, double span) {
    Mover *mover = walk->mover;
    const LobVec3 start = mover->position, base = mover->footing.surface.point;
    double time = mover->time, length = magnitude(walk->velocity) * span;
    advance_mover(mover, velocity, span);
    if (snap_to_ground(mover, length)) {
        walk->stride_time = lesser(STRIDE_GROWTH * walk->stride_time, walk->longest);
        walk->slope = slope_underfoot(mover);
        return true;
    }
    if (length <= mover->nudge) {
        step_off(mover);
        return false;
    }
    mover->position = start;
    mover->footing.surface.point = base;
    mover->time = time;
    walk->stride_time = span / 2;
    return false;
}

static void take_stride(Walk *walk) {
    Mover *mover = walk->mover;
    LobVec3 velocity =
        lob_vec3_add(mover->footing.velocity, along_slope(mover->character, walk->slope, walk->velocity));
    double span = time_along_walls(mover, velocity, lesser(walk->stride_time, walk->end - mover->time));
    Meeting first;
    bool blocked =
        cast_character(&mover->near, mover->position, mover->time, lob_vec3_scale(velocity, span), span, &first);
    span *= first.fraction;
    LobVec3 reached = lob_vec3_add_scaled(mover->position, velocity, span);
    if (span > 0 && !follow_ground(walk, velocity, span)) return;
    // What it met while off the ground may not be in its way on it.
    if (blocked && lob_vec3_distance(reached, mover->position) < mover->nudge) meet_on_ground(walk, &first, velocity);
}

/// Moves at the level velocity `wanted` until `end`, or until it leaves the ground.
static void walk_until(Mover *mover, LobVec3 wanted, double end) {
    double speed = magnitude(wanted), size = mover->body->geometry.size;
    double longest = greater(speed > 0 ? STRIDE_RATIO * size / speed : INFINITY, mover->end / MAX_STRIDES);
    Walk walk = {mover, wanted, wanted, end, slope_underfoot(mover), longest, longest};
    for (; mover->character->grounded && mover->time < end && has_time_left(mover); mover->events_left--) {
        update_walls(mover);
        walk.velocity = wanted;
        if (keep_level_from_walls(mover, walk.slope, &walk.velocity, lob_vec3(0, 0, 0))) take_stride(&walk);
        else if (!yield_to_crusher(mover)) mover->time = end;
    }
}

/// Friction acts on the free part as it would on a level floor.
static Dynamics ground_dynamics(const Mover *mover) {
    Dynamics dynamics = body_dynamics(mover->world, mover->body);
    const Collider *collider = mover->footing.collider;
    dynamics.sliding = true;
    dynamics.normal = mover->character->up;
    dynamics.friction = mover->body->def.material.friction * (collider ? collider->def.friction_scale : 1);
    return dynamics;
}

void walk_on_ground(Mover *mover) {
    Character *character = mover->character;
    if (only_walks(mover)) walk_until(mover, mover->walk, mover->end);
    for (int arcs = 0; character->grounded && has_time_left(mover); arcs++) {
        if (is_lifted(mover)) {
            step_off(mover);
            return;
        }
        Dynamics dynamics = ground_dynamics(mover);
        double start = mover->time, left = mover->end - start;
        Arc arc = free_arc(mover, &dynamics, arcs);
        LobVec3 wanted = lob_vec3_add(level(character, mean_velocity_of(&arc, arc.duration)), mover->walk);
        double end = arc.duration < left ? start + arc.duration : mover->end;
        walk_until(mover, wanted, end);
        mover->events_left--;
        character->free =
            level(character, arc_at(&arc, mover->time < end ? mover->time - start : arc.duration).velocity);
        if (character->grounded) keep_level_from_walls(mover, slope_underfoot(mover), &character->free, mover->walk);
    }
}
