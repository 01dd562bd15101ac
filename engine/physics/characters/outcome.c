#include "physics/characters/outcome.h"

#include "physics/characters/mover/footing.h"
#include "physics/characters/mover/walls.h"
#include "physics/characters/pushing.h"
#include "physics/state/validation.h"

static LobVec3 surface_velocity_at(const Mover *mover, const Collider *collider, const Body *body, LobVec3 point) {
    return body ? velocity_at(body, point) : collider_velocity_at(collider, point, mover->near.time);
}

LobVec3 ground_velocity(const Mover *mover, const Footing *footing) {
    return surface_velocity_at(mover, footing->collider, footing->body, foot_of(mover));
}

static Touch touch_of(const Mover *mover, const Meeting *meeting) {
    return (Touch){other_of(mover->world, &meeting->obstacle), meeting->separation.normal};
}

static bool is_ceiling(const Mover *mover, LobVec3 normal) {
    return upward(mover->character, normal) < -MIN_GROUND_COSINE;
}

/// A step is no wall, unless it has stopped the character.
static bool is_wall(const Mover *mover, const Meeting *meeting) {
    const Character *character = mover->character;
    const ConvexPiece *piece = &meeting->obstacle.piece;
    LobVec3 normal = meeting->separation.normal;
    if (is_walkable(mover, normal) || is_ceiling(mover, normal)) return false;
    if (!character->grounded || piece->kind == PIECE_PLANE ||
        has_touch(mover->hits, mover->hit_count, touch_of(mover, meeting)))
        return true;
    LobVec3 top = lob_vec3_add_scaled(piece_support(piece, character->up), character->up, piece->radius);
    return upward(character, lob_vec3_sub(top, mover->footing.surface.point)) > character->def.step + mover->nudge;
}

static void find_walls(const Mover *mover, const Meetings *around, Meetings *walls) {
    walls->count = 0;
    for (int i = 0; i < around->count; i++)
        if (is_wall(mover, &around->items[i])) walls->items[walls->count++] = around->items[i];
}

static LobVec3 walk_along(const Mover *mover, const Meetings *walls, LobVec3 walk) {
    const Character *character = mover->character;
    Limit limits[MAX_MEETINGS];
    int count = 0;
    for (const Meeting *wall = walls->items; wall < walls->items + walls->count; wall++) {
        const Separation *separation = &wall->separation;
        if (separation->distance > slop_of(mover)) continue;
        LobVec3 velocity = surface_velocity_at(mover, wall->obstacle.collider, wall->obstacle.body, separation->point);
        velocity = lob_vec3_sub(velocity, lob_vec3_add(character->carried, character->free));
        add_limit(limits, &count, level(character, separation->normal),
                  lesser(lob_vec3_dot(velocity, separation->normal), 0));
    }
    return keep_within(&walk, limits, count) ? walk : lob_vec3(0, 0, 0);
}

LobVec3 unblocked_part(Mover *mover, LobVec3 walk) {
    Meetings around, walls;
    find_meetings(&mover->near, mover->position, mover->time, slop_of(mover), &around);
    find_walls(mover, &around, &walls);
    return walk_along(mover, &walls, walk);
}

/// Of several walls, the one that it walks into most squarely.
static LobVec3 chief_wall(const Mover *mover, const Meetings *walls) {
    LobVec3 chief = {0, 0, 0};
    double least = INFINITY;
    for (const Meeting *wall = walls->items; wall < walls->items + walls->count; wall++) {
        double along = lob_vec3_dot(mover->walk, wall->separation.normal);
        if (wall->separation.distance <= slop_of(mover) && along < least)
            least = along, chief = wall->separation.normal;
    }
    return chief;
}

static void store_touches(const Mover *mover, const Meetings *around) {
    Character *character = mover->character;
    Touch known[MAX_TOUCHES];
    int known_count = 0;
    for (int i = 0; i < mover->hit_count; i++) {
        add_touch(known, &known_count, mover->hits[i]);
        if (is_ceiling(mover, mover->hits[i].normal)) character->state.ceiling = mover->hits[i].normal;
    }
    for (const Meeting *meeting = around->items; meeting < around->items + around->count; meeting++) {
        Touch touch = touch_of(mover, meeting);
        double distance = meeting->separation.distance;
        // A touch begins with a hit, and lasts across a small gap.
        if (has_touch(character->touches, character->touch_count, touch)) add_touch(known, &known_count, touch);
        if (distance <= touch_margin(mover) && is_ceiling(mover, touch.normal)) character->state.ceiling = touch.normal;
    }
    character->touch_count = known_count;
    for (int i = 0; i < known_count; i++) character->touches[i] = known[i];
}

static void store_ground(const Mover *mover) {
    const Footing *footing = &mover->footing;
    Character *character = mover->character;
    Body *body = mover->body;
    body->ground =
        footing->body ? other_body(mover->world, footing->body) : other_collider(mover->world, footing->collider);
    character->state.ground_normal = footing->surface.normal;
    character->carried = ground_velocity(mover, footing);
    LobVec3 spin = footing->collider          ? footing->collider->spin
                   : footing->body->def.turns ? footing->body->def.spin
                                              : lob_vec3(0, 0, 0);
    double turn = upward(character, spin) * mover->near.slice->duration;
    if (turn != 0) body->def.rotation = turned(body->def.rotation, lob_vec3_scale(character->up, turn));
}

void store_outcome(Mover *mover) {
    Character *character = mover->character;
    Body *body = mover->body;
    Meetings around, walls;
    double reach = mover->near.first_neighbour == NULL_INDEX ? slop_of(mover) : PUSH_REACH_RATIO * body->geometry.size;
    find_meetings(&mover->near, mover->position, mover->time, reach, &around);
    find_walls(mover, &around, &walls);
    if (character->grounded) store_ground(mover);
    else body->ground = (LobOther){0};
    store_touches(mover, &around);

    character->state.wall = chief_wall(mover, &walls);
    character->free = clamp_vector(in_plane(mover->world, character->free));
    character->carried = in_plane(mover->world, character->carried);
    character->stride = walk_along(mover, &walls, mover->walk);
    body->def.position = clamp_vector(in_plane(mover->world, mover->position));
    body->def.velocity = clamp_vector(whole_velocity(character));
    find_pushes(mover, &walls);
}
