#include "physics/characters/walker.h"

#include "base/elementary/real.h"
#include "physics/characters/handover.h"
#include "physics/characters/mover/crush.h"
#include "physics/characters/mover/footing.h"
#include "physics/characters/mover/leaping.h"
#include "physics/characters/mover/walking.h"
#include "physics/characters/outcome.h"

/// A limit on the work for one character in one slice. Finding an edge takes about 40.
enum { MAX_EVENTS = 500 };
/// Ratio to its cosine. A slope that was built to be `max_slope`, in single precision, is walkable.
#define SLOPE_TOLERANCE 1e-6

Mover *start_mover(const Crowd *crowd, const Walker *walker, Stage stage, LobVec3 position) {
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
    near->frozen = stage != WHOLE_MOVE;
    mover->min_cosine = real_cos(character->def.max_slope) * (1 - SLOPE_TOLERANCE);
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

void regain_footing(Mover *mover) {
    Character *character = mover->character;
    if (!character->grounded) return;
    double reach = character->placed ? slop_of(mover) : character->def.snap + slop_of(mover);
    if (!find_footing(mover, &mover->footing) && !lower_to_footing(mover, reach, &mover->footing))
        leave_ground(character, mover->body);
}

void run_mover(Mover *mover) {
    for (; has_time_left(mover); mover->events_left--)
        (mover->character->grounded ? walk_on_ground : move_in_air)(mover);
    mover->time = mover->end;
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
    if (character->placed) rise_out_of_one_way(mover);
    if (jostled || may_be_overlapped(mover, walker)) push_out(mover);
    if (jostled) split_velocity(mover, walker);
    body->ground = walker->ground;
    if (!jostled) regain_footing(mover);
    if (!walker->has_walked) run_mover(mover);
    else if (!character->grounded) character->state.air_time += mover->end;
    mover->time = mover->end;
    bool is_out = push_out(mover);
    character->state.crushed = update_crushers(mover) || !is_out;
    store_outcome(mover);
    finish_handover(mover, walker);
    settle(mover, walker);
    character->placed = character->step_begun = false;
}
