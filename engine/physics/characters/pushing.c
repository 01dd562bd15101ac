#include "physics/characters/pushing.h"

#include <string.h>

/// Seconds. A push aims to bring a body up to speed in this time.
#define PUSH_TIME MAX_SLICE_DURATION
/// Ratio to a body's weight. The resistance that a push makes up for is at most this, plus the force that would start
/// the body from rest. So the force on a wedged body is bounded.
#define MAX_RESISTANCE_RATIO 4

/// Of the body alone, for a force along `direction` at the point.
static double effective_mass(const Body *body, LobVec3 point, LobVec3 direction) {
    if (!body->def.turns) return body->def.mass;
    LobVec3 moment = lob_vec3_cross(lob_vec3_sub(point, body_center(body)), direction);
    return 1 /
           (1 / body->def.mass + lob_vec3_dot(moment, spin_of_momentum(&body->inertia, body->def.rotation, moment)));
}

/// The force that would bring the body to `pace`.
static double force_wanted(const Slice *slice, Push *push, const Body *body, double pace) {
    double mass = effective_mass(body, push->point, push->direction);
    double speed = lob_vec3_dot(velocity_at(body, push->point), push->direction);
    if (push->force > 0) {
        double felt = push->force - mass * (speed - push->speed) / slice->duration;
        double most = mass * pace / PUSH_TIME +
                      MAX_RESISTANCE_RATIO * body->def.mass * magnitude(body_acceleration(slice->world, body));
        push->resistance = clamped(push->resistance + (felt - push->resistance) * slice->duration / (2 * PUSH_TIME), 0,
                                   greater(most, 0));
    }
    push->speed = speed;
    return greater(push->resistance + mass * (pace - speed - greater(push->gap, 0) / (2 * PUSH_TIME)) / PUSH_TIME, 0);
}

static void load_body(Slice *slice, Loads *loads, Body *body, LobVec3 point, LobVec3 force) {
    if (!SLICE_RESERVE(slice, *loads, 1)) return;
    LobBodyDef *def = &body->def;
    loads->items[loads->count++] = (Load){body, def->acceleration, def->torque};
    def->acceleration = lob_vec3_add_scaled(def->acceleration, force, 1 / def->mass);
    if (def->turns)
        def->torque = lob_vec3_add(def->torque, lob_vec3_cross(lob_vec3_sub(point, body_center(body)), force));
    body_wake(body);
    set_motion_mode(slice, body, MODE_SUBSTEPPED);
}

/// Takes the force from `*strength`.
static void apply_push(Slice *slice, Loads *loads, const Character *character, Push *push, double *strength) {
    Body *body = find_body(push->body);
    double pace = lob_vec3_dot(level_walk(slice->world, character), push->direction);
    if (!body || pace <= 0) {
        push->force = push->resistance = 0;
        return;
    }
    pace += lob_vec3_dot(lob_vec3_add(character->carried, character->free), push->direction);
    push->force = lesser(force_wanted(slice, push, body, pace), *strength);
    *strength -= push->force;
    if (push->force > 0) load_body(slice, loads, body, push->point, lob_vec3_scale(push->direction, push->force));
}

void apply_pushes(Slice *slice, Loads *loads, const Body *body) {
    const LobWorld *world = slice->world;
    Character *character = character_of(world, body);
    double strength = character->def.strength;
    for (int i = 0; i < character->push_count && !character->placed; i++)
        apply_push(slice, loads, character, &character->pushes[i], &strength);
}

void remove_loads(const Loads *loads) {
    for (size_t i = loads->count; i-- > 0;) {
        loads->items[i].body->def.acceleration = loads->items[i].acceleration;
        loads->items[i].body->def.torque = loads->items[i].torque;
    }
}

/// It pushes level, and at the height of the body's centre of mass, so that a crate slides and does not tip.
static Push push_on(const Mover *mover, const Meeting *meeting) {
    const Character *character = mover->character;
    const Body *body = meeting->obstacle.body;
    LobVec3 center = body_center(body), normal = meeting->separation.normal;
    LobVec3 point = lob_vec3_add(center, level(character, lob_vec3_sub(meeting->separation.point, center)));
    return (Push){{id_of(mover->world, body)},
                  in_plane(mover->world, point),
                  lob_vec3_normalized(level(character, lob_vec3_negate(normal))),
                  meeting->separation.distance};
}

/// On the far end of a rod or a rope.
static Push pull_by(const Link *link, const Body *body) {
    int own = find_body(link->def.a) != body;
    Frame frames[] = {body_frame(body), body_frame(other_end(link, body))};
    LobVec3 point = frame_to_world(&frames[1], link->ends[!own]);
    LobVec3 along = lob_vec3_sub(frame_to_world(&frames[0], link->ends[own]), point);
    return (Push){own ? link->def.a : link->def.b, point, lob_vec3_normalized(along),
                  link->def.length - magnitude(along)};
}

static const Push *push_of(const Push *pushes, int count, LobBody body) {
    for (int i = 0; i < count; i++)
        if (same_id(pushes[i].body.id, body.id)) return &pushes[i];
    return NULL;
}

/// A push begins with contact, and lasts across a small gap.
static void add_push(const Mover *mover, Push push, const Push *old, int old_count) {
    Character *character = mover->character;
    const Push *last = push_of(old, old_count, push.body);
    if (is_character(find_body(push.body)) || character->push_count == MAX_PUSHES ||
        push_of(character->pushes, character->push_count, push.body) ||
        push.gap > (last ? PUSH_REACH_RATIO * mover->body->geometry.size : slop_of(mover)))
        return;
    if (last) push.resistance = last->resistance, push.force = last->force, push.speed = last->speed;
    character->pushes[character->push_count++] = push;
}

void find_pushes(const Mover *mover, const Meetings *beside) {
    Character *character = mover->character;
    const Body *body = mover->body, *ground = character->grounded ? mover->footing.body : NULL;
    Push old[MAX_PUSHES];
    int old_count = character->push_count;
    memcpy(old, character->pushes, sizeof old);
    character->push_count = 0;
    for (const Meeting *meeting = beside->items; meeting < beside->items + beside->count; meeting++)
        if (meeting->obstacle.body && meeting->obstacle.body != ground)
            add_push(mover, push_on(mover, meeting), old, old_count);
    for (const Link *link = next_link_of(mover->world, body, NULL); link && character->grounded;
         link = next_link_of(mover->world, body, link)) {
        bool pulls = link->def.kind == LOB_LINK_ROD || link->def.kind == LOB_LINK_ROPE;
        if (pulls && other_end(link, body) && other_end(link, body) != ground)
            add_push(mover, pull_by(link, body), old, old_count);
    }
}
