/// What a world keeps of a character beyond its body, and what follows directly from that.
#ifndef PHYSICS_STATE_CHARACTER_H
#define PHYSICS_STATE_CHARACTER_H

#include "physics/state/body_geometry.h"

#include <lob/character.h>

enum { MAX_TOUCHES = 6, MAX_PUSHES = 3, MAX_CRUSHERS = 2 };

/// Something that a character is in contact with, so that meeting it again is no hit.
typedef struct Touch {
    LobOther other;
    LobVec3 normal;
} Touch;

/// A body that a character pushes, if it walks that way.
typedef struct Push {
    LobBody body;
    LobVec3 point, direction;
    double gap;
    /// Newtons. What held the body back in the last slices, as judged by the `force` on it and its `speed` then.
    double resistance, force, speed;
} Push;

typedef struct Character {
    Slot slot;
    uint32_t body; ///< Its index.
    LobCharacterDef def;
    LobVec3 up; ///< A unit vector, or zero.
    /// The three parts of its velocity. `stride` is `walk`, less what walls block. On the ground, `free` is level.
    LobVec3 carried, stride, free;
    LobCharacterState state; ///< But for `can_jump`.
    bool grounded;
    bool jumped;     ///< Since it was last on the ground.
    bool placed;     ///< It has been put somewhere since the last slice, so it does not snap to the ground.
    bool step_begun; ///< No slice of the present step has moved it yet.
    /// How far the solver last had it above the surface of its ground, which is negative, and at what speed.
    double sink, sink_speed;
    Touch touches[MAX_TOUCHES];
    Push pushes[MAX_PUSHES];
    int touch_count, push_count;
    LobCollider crushers[MAX_CRUSHERS]; ///< These pass through it, until they are clear of it.
} Character;

/// NULL for any other body.
static inline Character *character_of(const LobWorld *world, const Body *body) {
    return handle_pool_at(&world->characters, body->character);
}

static inline bool is_character(const Body *body) {
    return body->character != NULL_INDEX;
}

/// The part of `v` that is at right angles to up.
static inline LobVec3 level(const Character *character, LobVec3 v) {
    return project_on_plane(v, character->up);
}

static inline double upward(const Character *character, LobVec3 v) {
    return lob_vec3_dot(v, character->up);
}

static inline LobVec3 level_walk(const LobWorld *world, const Character *character) {
    return level(character, in_plane(world, character->def.walk));
}

/// A level velocity, with the rise or fall that keeps it on a plane with this normal.
static inline LobVec3 along_slope(const Character *character, LobVec3 normal, LobVec3 velocity) {
    return lob_vec3_add_scaled(velocity, character->up, -lob_vec3_dot(velocity, normal) / upward(character, normal));
}

static inline LobVec3 whole_velocity(const Character *character) {
    return lob_vec3_add(lob_vec3_add(character->carried, character->stride), character->free);
}

static inline LobVec3 capsule_axis(const Character *character) {
    return lob_vec3_is_zero(character->up) ? lob_vec3(0, 1, 0) : character->up;
}

/// From its position to its feet.
double half_height(const Character *character, const LobBodyDef *def);
LobShape character_capsule(const Character *character, const LobBodyDef *def);
/// Brings `up` up to date, and turns the capsule to it.
void stand_upright(const LobWorld *world, Character *character, Body *body);
void leave_ground(Character *character, Body *body);
/// The coefficient of friction that the solver uses between a character and a surface with this normal. It is enough
/// to hold the character on any ground, and nothing against a wall or in the air.
double character_friction(const LobWorld *world, const Body *body, LobVec3 normal, double scale);

#endif
