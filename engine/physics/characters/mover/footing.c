#include "physics/characters/mover/footing.h"

#include "physics/characters/mover/walls.h"

/// Cosine. A contact that leans up by less bears no weight.
#define MIN_BEARING_COSINE 1e-3
/// Ratio to a character's size. The length of its first cast for the ground.
#define NEAR_GROUND_RATIO 0.03

LobVec3 foot_of(const Mover *mover) {
    return lob_vec3_add_scaled(mover->position, mover->character->up,
                               -half_height(mover->character, &mover->body->def));
}

static double height_between(const Mover *mover, LobVec3 low, LobVec3 high) {
    return upward(mover->character, lob_vec3_sub(high, low));
}

/// Straight up from the plane.
static double height_over(const Mover *mover, const LobPlane *plane, LobVec3 point) {
    return plane_distance(plane, point) / upward(mover->character, plane->normal);
}

static bool is_box(const Mover *mover) {
    return mover->near.shape.extent.is_box;
}

/// Whether a capsule touches the piece's top face, if only at its edge, and that is walkable.
static bool touches_tread(const Mover *mover, const Meeting *meeting, LobVec3 *normal) {
    const Obstacle *obstacle = &meeting->obstacle;
    if (is_box(mover) || !has_corners(&obstacle->piece)) return false;
    Face top;
    piece_face(&obstacle->piece, mover->character->up, &top);
    LobVec3 point = lob_vec3_add_scaled(meeting->separation.point, obstacle->velocity, mover->near.time - mover->time);
    if (!is_walkable(mover, top.normal) ||
        fabs(plane_distance(&(LobPlane){top.vertices[0], top.normal}, point)) > mover->nudge)
        return false;
    *normal = top.normal;
    return true;
}

/// Looks `depth` down from a point for a walkable surface.
static bool probe_down(Mover *mover, LobVec3 from, double depth, LobPlane *surface) {
    Meeting found;
    if (!cast_probe(&mover->near, from, mover->time, lob_vec3_scale(mover->character->up, -depth), &found))
        return false;
    *surface = (LobPlane){found.separation.point, found.separation.normal};
    return is_walkable(mover, surface->normal);
}

/// Whether the obstacle levels off no higher than `start`, a short way in from there. A steep slope does not.
static bool find_top(Mover *mover, LobVec3 start, LobVec3 inward, double rise, LobPlane *top) {
    const double reaches[] = {0, 0.25, 0.5, 1};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        LobVec3 travel = lob_vec3_scale(inward, reaches[i] * rise + 2 * probe_radius(&mover->near));
        if (cast_probe(&mover->near, start, mover->time, travel, &(Meeting){0})) return false;
        if (probe_down(mover, lob_vec3_add(start, travel), rise + 4 * probe_radius(&mover->near), top)) return true;
    }
    return false;
}

/// Looks for the foot of a step: right under its edge, and then under the character, in case there is a gap there.
static bool find_ground_below(Mover *mover, const Separation *contact, double rise, LobPlane *under) {
    const Character *character = mover->character;
    LobVec3 outward = lob_vec3_normalized(level(character, contact->normal));
    double clearance = 2 * probe_radius(&mover->near), depth = half_height(character, &mover->body->def) + rise;
    return probe_down(mover, lob_vec3_add_scaled(contact->point, outward, clearance), rise, under) ||
           probe_down(mover, mover->position, depth, under) ||
           probe_down(mover, lob_vec3_add_scaled(mover->position, outward, mover->body->geometry.size / 2), depth,
                      under);
}

/// A steep contact holds a character that is on its way over a step or a bump: there is ground close under it, and
/// the obstacle has a top close over that. A loose body must have a flat top, so that a ball is kicked.
static bool find_step(Mover *mover, const Meeting *meeting, LobPlane *top) {
    const Character *character = mover->character;
    bool on_tread = touches_tread(mover, meeting, &top->normal);
    if (!on_tread && meeting->obstacle.body) return false;
    double rise = greater(character->def.step, character->def.snap), clearance = 2 * probe_radius(&mover->near);
    LobVec3 inward = lob_vec3_normalized(level(character, lob_vec3_negate(meeting->separation.normal)));
    LobPlane under;
    if (!find_ground_below(mover, &meeting->separation, rise, &under)) return false;
    top->point = meeting->separation.point;
    double room = rise + clearance - height_between(mover, under.point, top->point);
    return room > 0 &&
           (on_tread || find_top(mover, lob_vec3_add_scaled(top->point, character->up, room), inward, rise, top));
}

/// Of the contacts that are level enough to stand on, the one with the most level surface. The last ground wins a tie.
static const Meeting *find_level_footing(const Mover *mover, const Meetings *touching, Footing *footing) {
    const Meeting *best = NULL;
    double best_level = 0;
    for (const Meeting *meeting = touching->items; meeting < touching->items + touching->count; meeting++) {
        LobPlane surface = {is_box(mover) ? foot_of(mover) : meeting->separation.point, meeting->separation.normal};
        if (!is_walkable(mover, surface.normal)) continue;
        touches_tread(mover, meeting, &surface.normal);
        double score = upward(mover->character, surface.normal);
        if (same_other(other_of(mover->world, &meeting->obstacle), mover->body->ground)) score += AXIS_EPSILON;
        if (score <= best_level) continue;
        best = meeting, best_level = score;
        *footing = footing_on(meeting, surface);
    }
    return best;
}

/// Steep sides that together stop a fall, as in a ditch, are ground if their crease is level enough.
static bool find_crease(const Mover *mover, const Meetings *touching, const Meeting *bearing, Footing *footing) {
    Limit limits[MAX_MEETINGS];
    for (int i = 0; i < touching->count; i++) limits[i] = (Limit){touching->items[i].separation.normal, 0};
    LobVec3 down = lob_vec3_negate(mover->character->up), slide = down;
    if (touching->count < 2 || !keep_within(&slide, limits, touching->count)) return false;
    LobVec3 normal = lob_vec3_normalized(lob_vec3_sub(slide, down));
    *footing = footing_on(bearing, (LobPlane){foot_of(mover), normal});
    footing->normal = normal;
    return is_walkable(mover, normal);
}

bool find_footing(Mover *mover, Footing *footing) {
    Meetings touching;
    find_meetings(&mover->near, mover->position, mover->time, touch_margin(mover), &touching);
    const Meeting *best = find_level_footing(mover, &touching, footing), *bearing = NULL;
    if (best) {
        double depth = -best->separation.distance / upward(mover->character, footing->normal);
        if (depth > touch_margin(mover)) shift_mover(mover, lob_vec3_scale(mover->character->up, depth));
        return true;
    }
    for (const Meeting *meeting = touching.items; meeting < touching.items + touching.count; meeting++) {
        if (upward(mover->character, meeting->separation.normal) < MIN_BEARING_COSINE) continue;
        bearing = meeting;
        LobPlane top;
        if (!find_step(mover, meeting, &top)) continue;
        *footing = footing_on(meeting, top);
        return true;
    }
    return bearing && find_crease(mover, &touching, bearing, footing);
}

/// Lowers the character by up to `reach`. False if it meets nothing.
static bool lower(Mover *mover, double reach, Meeting *first) {
    // The ground is usually very near, and a short cast measures far fewer pieces.
    double first_length = lesser(reach, NEAR_GROUND_RATIO * mover->body->geometry.size);
    const double lengths[] = {first_length, reach - first_length};
    for (int i = 0; i < 2; i++) {
        LobVec3 travel = lob_vec3_scale(mover->character->up, -lengths[i]);
        bool blocked = cast_character(&mover->near, mover->position, mover->time, travel, 0, first);
        mover->position = lob_vec3_add_scaled(mover->position, travel, first->fraction);
        if (blocked) return true;
    }
    return false;
}

bool lower_to_footing(Mover *mover, double reach, Footing *footing) {
    LobVec3 start = mover->position;
    if (lower(mover, reach, &(Meeting){0}) && find_footing(mover, footing)) return true;
    mover->position = start;
    return false;
}

/// At the foot of a steep side, a move in a straight line leaves the character a hair up that side. This slides it down
/// by up to `length`, to the ground.
static bool slide_to_footing(Mover *mover, LobVec3 normal, double length, Footing *footing) {
    LobVec3 downhill = lob_vec3_normalized(project_on_plane(lob_vec3_negate(mover->character->up), normal));
    return shift_mover(mover, lob_vec3_scale(downhill, length)) < 1 && find_footing(mover, footing);
}

/// Over a crest, each surface is below the other's plane but not both ways, so the lesser drop is the true one.
static double drop_between(const Mover *mover, const LobPlane *from, const LobPlane *to) {
    return lesser(-height_over(mover, from, to->point), height_over(mover, to, from->point));
}

bool snap_to_ground(Mover *mover, double length) {
    double snap = mover->character->def.snap + mover->nudge;
    LobVec3 start = mover->position;
    Footing footing;
    Meeting first;
    // A capsule also sinks as it rolls off an edge.
    bool found =
        lower(mover, snap + 2 * length + mover->body->def.radius, &first) &&
        (find_footing(mover, &footing) || slide_to_footing(mover, first.separation.normal, length / 2, &footing));
    if (!found || drop_between(mover, &mover->footing.surface, &footing.surface) > snap) {
        mover->position = start;
        return false;
    }
    mover->footing = footing;
    return true;
}

bool is_slope(const Mover *mover, const Meeting *meeting) {
    const Separation *separation = &meeting->separation;
    if (!is_walkable(mover, separation->normal)) return false;
    if (is_box(mover) || !has_corners(&meeting->obstacle.piece)) return true;
    // A capsule meets the edge of a low step at a gentle angle, but the step is as high as it is.
    Face face;
    piece_face(&meeting->obstacle.piece, separation->normal, &face);
    return lob_vec3_dot(face.normal, separation->normal) > SAME_CONTACT_COSINE ||
           height_over(mover, &mover->footing.surface, separation->point) <= mover->character->def.step + mover->nudge;
}

static bool is_ball(const Body *body) {
    return body && body_part(&body->geometry, 0).kind == LOB_SHAPE_SPHERE;
}

double step_up(Mover *mover, LobVec3 travel) {
    const Character *character = mover->character;
    LobVec3 start = mover->position, base = mover->footing.surface.point;
    double step = character->def.step + mover->nudge;
    double lift = step + mover->nudge + height_between(mover, foot_of(mover), base);
    if (lift <= 0) return 0;
    lift *= shift_mover(mover, lob_vec3_scale(character->up, lift));
    double fraction = shift_mover(mover, travel);
    Footing footing;
    if (fraction * magnitude(travel) > mover->nudge / 2 && lower_to_footing(mover, lift + mover->nudge, &footing) &&
        height_between(mover, base, footing.surface.point) <= step && !is_ball(footing.body)) {
        mover->footing = footing;
        return fraction;
    }
    mover->position = start;
    return 0;
}
