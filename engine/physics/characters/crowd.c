#include "physics/characters/crowd.h"

#include "physics/characters/handover.h"
#include "physics/characters/mover/walls.h"
#include "physics/collision/hash_grid.h"
#include "physics/solver/write_back.h"
#include "physics/state/link_geometry.h"

/// A character moves after the one that it stands on, in a stack of up to this many.
enum { MAX_STACK = 64 };
/// A character that overlaps this many others heeds no more of them. A heap, made by putting many in one place, would
/// otherwise take quadratic time.
enum { MAX_OVERLAPS = 8 };
/// Ratio to their sizes. Two bodies whose centres are nearer than this surely overlap.
#define OVERLAP_RATIO 0.9

/// NULL for any other body, or none.
static Walker *walker_of(const Crowd *crowd, const Body *body) {
    return body && is_character(body) ? &crowd->walkers[body->character] : NULL;
}

static double travel_of(const Slice *slice, const Body *body) {
    return (magnitude(body->def.velocity) + magnitude(body_acceleration(slice->world, body)) * slice->duration) *
           slice->duration;
}

static LobBounds reach_of(const Slice *slice, const Character *character, const Body *body) {
    double blocked = lob_vec3_distance(level_walk(slice->world, character), character->stride) * slice->duration;
    return bounds_grown(body_bounds(body), travel_of(slice, body) + blocked + PUSH_REACH_RATIO * body->geometry.size);
}

// Neighbours.

typedef struct Visit {
    Crowd *crowd;
    HashGrid *grid;
    const Body *body;
} Visit;

/// A character on another's head goes with it, and so is not in its way.
static bool is_rider(const Body *rider, const Body *bearer) {
    return is_character(rider) && find_body(rider->ground.body) == bearer;
}

static bool surely_overlap(const Body *a, const Body *b) {
    double reach = OVERLAP_RATIO * (a->geometry.size + b->geometry.size);
    return lob_vec3_length2(lob_vec3_sub(a->def.position, b->def.position)) < reach * reach;
}

static bool add_neighbour(void *data, uint32_t index) {
    const Visit *visit = data;
    Crowd *crowd = visit->crowd;
    Walker *walker = &crowd->walkers[index];
    const Body *body = walker->body, *other = visit->body;
    if (other == body || is_rider(other, body) || !filters_meet(body_filter(body), body_filter(other)) ||
        (body->link_count > 0 && are_joined(crowd->slice->world, body, other)))
        return true;
    if (!SLICE_RESERVE(crowd->slice, crowd->neighbours, 1)) return false;
    crowd->neighbours.items[crowd->neighbours.count] = (Neighbour){other, walker->first_neighbour};
    walker->first_neighbour = (uint32_t)crowd->neighbours.count++;
    walker->has_company |= !is_character(other);
    if (is_character(other) && surely_overlap(body, other) && ++walker->overlap_count == MAX_OVERLAPS)
        hash_grid_remove(visit->grid, walker->grid_entry);
    return true;
}

/// Its reach, and where a step up or down or round a corner may take it.
static LobBounds room_of(const Walker *walker) {
    const Character *character = walker->character;
    LobVec3 rise = lob_vec3_scale(lob_vec3_abs(character->up),
                                  greater(character->def.step, character->def.snap + walker->body->def.radius));
    return bounds_grown((LobBounds){lob_vec3_sub(walker->reach.min, rise), lob_vec3_add(walker->reach.max, rise)},
                        character->def.corner);
}

/// Makes the body a neighbour of each walker that it may reach. They are all within `all`.
static void introduce(Visit *visit, LobBounds all) {
    const Body *body = visit->body;
    if (!is_solid(body)) return;
    double reach = body->geometry.radius + (body->asleep ? 0 : travel_of(visit->crowd->slice, body));
    LobBounds bounds = bounds_around(body_center(body), lob_vec3(reach, reach, reach));
    if (!bounds_overlap(bounds, all)) return;
    if (!body->def.turns || body->asleep) bounds = bounds_grown(body_bounds(body), reach - body->geometry.radius);
    hash_grid_query(visit->grid, bounds, add_neighbour, visit);
}

static void find_neighbours(Crowd *crowd) {
    Slice *slice = crowd->slice;
    const LobWorld *world = slice->world;
    if (slice->cell_size == 0) return;
    HashGrid grid;
    const Character *first = handle_pool_at(&world->characters, world->characters.first);
    double cell_size = 4 * body_at(world, first->body)->geometry.radius;
    slice->out_of_memory |=
        !hash_grid_init(&grid, &slice->scratch, world->characters.count, greater(cell_size, MIN_CELL_SIZE));
    LobBounds all = bounds_empty();
    EACH (const Character, character, &world->characters) {
        Walker *walker = &crowd->walkers[character->slot.index];
        if (slice->out_of_memory || !is_solid(walker->body)) continue;
        walker->grid_entry = hash_grid_add(&grid, room_of(walker), character->slot.index);
        all = bounds_union(all, room_of(walker));
    }
    // Characters come last, so that one that leaves the grid has met all the other bodies.
    EACH (const Body, body, &world->bodies)
        if (!is_character(body)) introduce(&(Visit){crowd, &grid, body}, all);
    EACH (const Character, character, &world->characters)
        introduce(&(Visit){crowd, &grid, crowd->walkers[character->slot.index].body}, all);
    hash_grid_free(&grid);
}

// Before the solver.

/// Whether a character below it in its stack is awake. The solver wakes the rest of a pile, but is not given a stack
/// that is all characters.
static bool has_bearer_awake(const Body *body) {
    for (int depth = 0; depth < MAX_STACK; depth++) {
        body = find_body(body->ground.body);
        if (!body || !is_character(body)) break;
        if (!body->asleep) return true;
    }
    return false;
}

static Walker walker_for(Slice *slice, Character *character) {
    Body *body = body_at(slice->world, character->body);
    if (body->asleep && has_bearer_awake(body)) body->asleep = false;
    if (!body->asleep) stand_upright(slice->world, character, body);
    if (character->grounded && !find_body(body->ground.body) && !find_collider(body->ground.collider))
        character->placed = true;
    return (Walker){.body = body,
                    .character = character,
                    .start = body->def.position,
                    .ground = body->ground,
                    .ground_start = body_frame(find_body(body->ground.body)),
                    .reach = reach_of(slice, character, body),
                    .first_neighbour = NULL_INDEX,
                    .has_company = body->link_count > 0,
                    .slept = body->asleep,
                    .level_end = body->def.position};
}

/// One with no company passes for a sleeping body, which the solver takes in only if something comes near it.
static void prepare_walker(Crowd *crowd, Walker *walker) {
    Slice *slice = crowd->slice;
    Body *body = walker->body, *ground = find_body(walker->ground.body);
    if (body->asleep) return;
    apply_pushes(slice, &crowd->loads, body);
    hand_to_solver(crowd, walker);
    set_motion_mode(slice, body, walker->has_company ? MODE_SUBSTEPPED : MODE_ASLEEP);
    if (ground && !is_character(ground)) set_motion_mode(slice, ground, MODE_SUBSTEPPED);
}

Crowd prepare_characters(Slice *slice) {
    const HandlePool *characters = &slice->world->characters;
    Crowd crowd = {slice};
    if (characters->count == 0) return crowd;
    crowd.mover = slice_take_zeroed(slice, 1, sizeof *crowd.mover);
    crowd.walkers = slice_take(slice, characters->used, sizeof *crowd.walkers);
    if (!crowd.walkers) return crowd;
    EACH (Character, character, characters) crowd.walkers[character->slot.index] = walker_for(slice, character);
    find_neighbours(&crowd);
    EACH (Character, character, characters) prepare_walker(&crowd, &crowd.walkers[character->slot.index]);
    return crowd;
}

// After the solver.

static void note_strikes(const Crowd *crowd) {
    const Slice *slice = crowd->slice;
    for (size_t i = 0; i < slice->hit_event_count; i++) {
        const LobHit *hit = &slice->hit_events[i].hit;
        const Body *bodies[] = {find_body(hit->body), find_body(hit->other.body)};
        for (int end = 0; end < 2 && bodies[1]; end++) {
            Walker *walker = walker_of(crowd, bodies[end]);
            const Body *other = bodies[!end];
            if (!walker || is_character(other) || other == find_body(walker->ground.body)) continue;
            walker->struck = true;
            walker->came_down |=
                upward(walker->character, end ? lob_vec3_negate(hit->normal) : hit->normal) > MIN_GROUND_COSINE;
        }
    }
}

/// Whether the hit stands, as far as one of its ends goes. If so, the mover will not report it again.
static bool keeps_hit(const Crowd *crowd, LobBody body, LobOther other, LobVec3 normal) {
    Walker *walker = walker_of(crowd, find_body(body));
    if (!walker) return true;
    if (!walker->jostled || same_other(other, walker->ground)) return false;
    add_touch(walker->character->touches, &walker->character->touch_count, (Touch){other, normal});
    return true;
}

/// Drops the hits of each character whose move by the solver does not stand.
static void sift_hits(const Crowd *crowd) {
    Slice *slice = crowd->slice;
    size_t kept = 0;
    for (size_t i = 0; i < slice->hit_event_count; i++) {
        LobHit hit = slice->hit_events[i].hit;
        if (!keeps_hit(crowd, hit.body, hit.other, hit.normal) ||
            !keeps_hit(crowd, hit.other.body, (LobOther){hit.body}, lob_vec3_negate(hit.normal)))
            continue;
        slice->hit_events[kept] = (HitEvent){hit, kept};
        kept++;
    }
    slice->hit_event_count = kept;
}

static bool stays_asleep(const Crowd *crowd, const Walker *walker) {
    return walker->slept && crowd->slice->statuses[walker->body->slot.index].mode == MODE_ASLEEP;
}

/// With too little memory to see its surroundings, it stays as it was.
static void finish_walker(Crowd *crowd, Walker *walker, int depth) {
    Slice *slice = crowd->slice;
    if (walker->done || stays_asleep(crowd, walker)) return;
    walker->done = true;
    Walker *under = walker_of(crowd, find_body(walker->ground.body));
    if (under && depth < MAX_STACK) finish_walker(crowd, under, depth + 1);
    Body *body = walker->body;
    const Character before = *walker->character;
    if (!slice->out_of_memory) move_walker(crowd, walker);
    if (slice->out_of_memory) {
        *walker->character = before;
        body->def.position = walker->start;
        body->def.velocity = whole_velocity(&before);
        body->ground = walker->ground;
        body_wake(body);
    }
    set_motion_mode(slice, body, MODE_SUBSTEPPED);
    if (has_sensors(slice->world)) sense_move(slice, body, walker->start);
}

void move_characters(Crowd *crowd) {
    if (!crowd->walkers) return;
    const HandlePool *characters = &crowd->slice->world->characters;
    remove_loads(&crowd->loads);
    note_strikes(crowd);
    EACH (const Character, character, characters) {
        Walker *walker = &crowd->walkers[character->slot.index];
        if (!stays_asleep(crowd, walker)) take_from_solver(crowd, walker);
    }
    sift_hits(crowd);
    EACH (const Character, character, characters) finish_walker(crowd, &crowd->walkers[character->slot.index], 0);
}
