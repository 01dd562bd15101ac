#include "physics/characters/walker.h"

#include "physics/characters/crush.h"
#include "physics/characters/footing.h"
#include "physics/characters/leaping.h"
#include "physics/characters/outcome.h"
#include "physics/characters/walking.h"
#include "physics/characters/walls.h"

/// A limit on the work for one character in one slice. Finding an edge takes about 40.
enum { MAX_EVENTS = 500 };
/// Ratio to its size. The solver's character is no deeper than this in its ground.
#define MAX_SINK_RATIO 0.05

/// Ratio to its cosine. A slope that was built to be `max_slope`, in single precision, is walkable.
#define SLOPE_TOLERANCE 1e-6

/// The whole of a character's move, with its surroundings in motion; or only its walk, among them as they lie at the
/// start or the end of the slice.
typedef enum Stage { WHOLE_MOVE, EARLY_WALK, LATE_WALK } Stage;

static Mover *start_mover(const Crowd *crowd, const Walker *walker, Stage stage, LobVec3 position) {
    Slice *slice = crowd->slice;
    Body *body = walker->body;
    Character *character = walker->character;
    Mover *mover = crowd->mover;
    Surroundings *near = &mover->near;
    mover->world = slice->world;
    near->body = mover->body = body;
    near->character = mover->character = character;
    mover->position = position;
    mover->time = 0, mover->end = slice->duration;
    mover->footing = (Footing){0};
    mover->walk = level_walk(slice->world, character);
    near->frozen = mover->only_walks = stage != WHOLE_MOVE;
    mover->min_cosine = cos(character->def.max_slope) * (1 - SLOPE_TOLERANCE);
    mover->events_left = MAX_EVENTS;
    mover->has_rounded_corner = false;
    mover->wall_count = mover->hit_count = 0;

    ConvexPiece piece;
    place_part(&piece, &body->geometry, 0, &(Frame){.rotation = lob_quat_identity()});
    near->shape = cast_shape_of(piece, largest_component(position));
    mover->nudge = greater(NUDGE_RATIO * body->geometry.size, 2 * touch_margin(mover));
    near->slice = slice;
    near->neighbours = crowd->neighbours.items;
    near->first_neighbour = walker->first_neighbour;
    near->time = stage == EARLY_WALK ? 0 : slice->duration;
    near->anchor = lob_vec3_add_scaled(
        foot_of(mover), level(character, lob_vec3_add(character->stride, character->free)), slice->duration / 2);
    near->ground = find_body(walker->ground.body);
    near->ground_start = walker->ground_start;
    LobVec3 shift = lob_vec3_sub(position, walker->start);
    survey(near, (LobBounds){lob_vec3_add(walker->reach.min, shift), lob_vec3_add(walker->reach.max, shift)});
    return mover;
}

/// Finds the ground that it stood on, which may have changed or gone since.
static void regain_footing(Mover *mover) {
    Character *character = mover->character;
    if (!character->grounded) return;
    double reach = character->placed ? slop_of(mover) : character->def.snap + slop_of(mover);
    if (!find_footing(mover, &mover->footing) && !lower_to_footing(mover, reach, &mover->footing))
        leave_ground(character, mover->body);
}

static void run_mover(Mover *mover) {
    for (; has_time_left(mover); mover->events_left--)
        (mover->character->grounded ? walk_on_ground : move_in_air)(mover);
    mover->time = mover->end;
}

/// The solver would share out the error in a joint, and so slow the character; a held thing goes with it instead.
static void carry_joined_bodies(const LobWorld *world, const Body *body, LobVec3 shift) {
    for (const Link *link = next_link_of(world, body, NULL); link; link = next_link_of(world, body, link)) {
        Body *other = other_end(link, body);
        if (!other || !is_joint(link->def.kind) || other->link_count > 1 || is_character(other)) continue;
        other->def.position = lob_vec3_add(other->def.position, shift);
        other->motion = INFINITY;
    }
}

/// A linked character walks first, so that the solver has the last word on its links.
static void walk_early(const Crowd *crowd, Walker *walker) {
    double air_time = walker->character->state.air_time;
    Mover *mover = start_mover(crowd, walker, EARLY_WALK, walker->start);
    regain_footing(mover);
    run_mover(mover);
    walker->character->state.air_time = air_time;
    if (crowd->slice->out_of_memory) return;
    for (int i = 0; i < mover->hit_count; i++)
        add_touch(walker->character->touches, &walker->character->touch_count, mover->hits[i]);
    walker->body->def.position = mover->position;
    carry_joined_bodies(mover->world, walker->body, lob_vec3_sub(mover->position, walker->start));
}

void hand_to_solver(Crowd *crowd, Walker *walker) {
    Body *body = walker->body;
    Character *character = walker->character;
    walker->has_walked = body->link_count > 0;
    if (walker->has_walked && !character->grounded) walker->solver_walk = character->stride;
    else if (walker->has_walked && !lob_vec3_is_zero(level_walk(crowd->slice->world, character)))
        walk_early(crowd, walker);
    LobVec3 own = lob_vec3_add(character->free, walker->solver_walk), normal = character->state.ground_normal;
    if (character->grounded && !character->placed) {
        own = lob_vec3_add_scaled(along_slope(character, normal, own), normal, character->sink_speed);
        body->def.position = lob_vec3_add_scaled(body->def.position, normal, character->sink);
    }
    body->def.velocity = lob_vec3_add(character->carried, own);
    walker->solver_start = body->def.position;
}

static bool is_jostled(Crowd *crowd, const Walker *walker) {
    if (walker->struck || walker->has_walked) return true;
    if (!walker->was_solved) return false;
    Mover *mover = start_mover(crowd, walker, LATE_WALK, walker->body->def.position);
    Meetings touching;
    find_meetings(&mover->near, mover->position, mover->time, slop_of(mover), &touching);
    for (int i = 0; i < touching.count; i++) {
        const Body *other = touching.items[i].obstacle.body;
        if (other && other != mover->near.ground && !is_character(other)) return true;
    }
    return false;
}

void take_from_solver(Crowd *crowd, Walker *walker) {
    Body *body = walker->body;
    walker->was_solved = crowd->slice->statuses[body->slot.index].mode == MODE_SUBSTEPPED;
    walker->solved = (LobFlight){body->def.position, body->def.velocity};
    walker->jostled = is_jostled(crowd, walker);
    if (walker->jostled) return;
    body->def.position = walker->start;
    body->def.velocity = whole_velocity(walker->character);
}

/// Splits the velocity that the solver has left into its parts, and finds whether it left the character standing.
static void split_velocity(Mover *mover, const Walker *walker) {
    Character *character = mover->character;
    const Body *body = mover->body;
    bool pressed = !is_nothing(body->ground), stood = character->grounded;
    LobVec3 start = mover->position;
    Footing footing;
    bool stays_down =
        stood && !character->placed && upward(character, lob_vec3_sub(start, walker->solver_start)) < mover->nudge;
    double reach = stays_down ? character->def.snap + slop_of(mover) : pressed ? 2 * slop_of(mover) : mover->nudge;
    bool stands = !lob_vec3_is_zero(character->up) && lower_to_footing(mover, reach, &footing);
    LobVec3 carried = stands ? ground_velocity(mover, &footing) : character->carried;
    stands = stands &&
             (pressed || stays_down ||
              lob_vec3_dot(lob_vec3_sub(body->def.velocity, carried), footing.normal) < body->def.material.rest_speed);
    if (stands && stood) character->carried = carried;
    LobVec3 own = lob_vec3_sub(body->def.velocity, character->carried);
    if (!stands) mover->position = start, leave_ground(character, mover->body);
    if (!lob_vec3_is_zero(walker->solver_walk)) own = lob_vec3_sub(own, unblocked_part(mover, walker->solver_walk));
    // Landing on a slope turns part of the walk aside, which is no loss once it stands.
    LobVec3 ahead = lob_vec3_normalized(stands ? walker->solver_walk : lob_vec3(0, 0, 0));
    character->free = lob_vec3_add_scaled(
        own, ahead, greater(lesser(lob_vec3_dot(character->free, ahead), 0) - lob_vec3_dot(own, ahead), 0));
    if (!stands) return;
    land(mover, &footing);
    if (magnitude(character->free) < rest_speed_of(mover->world, body)) character->free = lob_vec3(0, 0, 0);
}

/// The solver's contacts are springs. If the next slice began without their compression, part of its weight would be
/// lost.
static void remember_sink(const Mover *mover, const Walker *walker) {
    LobFlight solved = walker->solved;
    Character *character = mover->character;
    LobVec3 normal = character->state.ground_normal;
    double sink = lob_vec3_dot(lob_vec3_sub(solved.position, mover->position), normal);
    bool sunk = walker->was_solved && character->grounded && sink < 0 &&
                sink > -MAX_SINK_RATIO * mover->body->geometry.size && mover->footing.body;
    character->sink = sunk ? sink : 0;
    character->sink_speed = sunk ? lob_vec3_dot(lob_vec3_sub(solved.velocity, character->carried), normal) : 0;
}

/// Among bodies, it sleeps only when the solver puts them all to sleep.
static void settle(const Mover *mover, const Walker *walker) {
    const Character *character = mover->character;
    Body *body = mover->body;
    bool still = lob_vec3_is_zero(mover->walk) && lob_vec3_is_zero(character->free);
    bool may_sleep = walker->was_solved ? body->asleep : mover->footing.collider && !is_moving(mover->footing.collider);
    if (!still) body->sleep_time = 0;
    if (!walker->was_solved) body->contacts.count = 0;
    body->resting = still && (character->grounded || lob_vec3_is_zero(body_acceleration(mover->world, body)));
    body->asleep = still && character->grounded && may_sleep && !character->state.crushed;
    body->substepped = true;
    body->motion = INFINITY;
}

/// The last slice left it outside everything, unless it was crushed.
static bool may_be_overlapped(const Mover *mover, const Walker *walker) {
    const LobWorld *world = mover->world;
    return world->rearranged || mover->character->placed || walker->first_neighbour != NULL_INDEX ||
           world->collider_trees[TREE_MOVING].count > 0;
}

void move_walker(Crowd *crowd, const Walker *walker) {
    Body *body = walker->body;
    Character *character = walker->character;
    bool jostled = walker->jostled;
    if (character->step_begun) character->state.ceiling = lob_vec3(0, 0, 0);
    Mover *mover = start_mover(crowd, walker, jostled ? LATE_WALK : WHOLE_MOVE, body->def.position);
    if (jostled || may_be_overlapped(mover, walker)) push_out(mover);
    if (jostled) split_velocity(mover, walker);
    body->ground = walker->ground;
    if (!jostled) regain_footing(mover);
    if (!walker->has_walked) run_mover(mover);
    else if (!character->grounded) character->state.air_time += mover->end;
    mover->time = mover->end;
    bool is_out = push_out(mover);
    character->state.crushed = update_crushers(mover) || !is_out;
    if (jostled) carry_joined_bodies(mover->world, body, lob_vec3_sub(mover->position, walker->solved.position));
    store_outcome(mover);
    remember_sink(mover, walker);
    settle(mover, walker);
    character->placed = character->step_begun = false;
}
