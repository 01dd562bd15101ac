/// Characters: bodies that walk. Every function that takes a body takes a character.
///
/// A character's velocity has three parts: that of its ground, or in the air of the ground that it left; its `walk`;
/// and a *free* part. Gravity, impulses, links and a change of `velocity` by `lob_body_set` act on the free part, and
/// on the ground `friction` slows it. The `velocity` that it reports is their sum, less what a wall blocks of `walk`.
///
/// Up is against gravity. In a world with none there is no ground, and `walk` may point any way.
#ifndef LOB_CHARACTER_H
#define LOB_CHARACTER_H

#include <lob/world.h>

LOB_BEGIN_API

/// What a character has beyond its LobBodyDef. It is a box if that has a `size`, and else an upright capsule of that
/// `radius`. It cannot have `shapes`, or turn.
typedef struct LobCharacterDef {
    LobVec3 walk;     ///< Its level velocity, relative to its ground. The upward part is ignored.
    double height;    ///< Of the whole capsule. One below twice the radius gives a ball.
    double coyote;    ///< Seconds after it leaves the ground, other than by a jump, for which it `can_jump`.
    double step;      ///< The highest step that it walks up.
    double snap;      ///< The deepest step that it walks down.
    double max_slope; ///< Radians, from 0 up to, but not including, pi / 2. It slides down what is steeper.
    double corner;    ///< A head that clips a ceiling's corner by less than this is moved round it.
    double strength;  ///< The greatest force with which it pushes bodies. It may be infinite.
} LobCharacterDef;

/// A normal is zero if there is no such surface.
typedef struct LobCharacterState {
    bool can_jump;
    bool crushed; ///< It overlaps a collider, and has no room to get out.
    LobVec3 ground_normal;
    LobVec3 wall;    ///< Of a wall that it touches.
    LobVec3 ceiling; ///< Of a ceiling that it touches, or hit in the last step.
    double air_time; ///< Seconds since it left the ground.
} LobCharacterState;

/// `lob_default_body` with a radius of 0.3 and a friction of 4.
LobBodyDef lob_default_character_body(void);
LobCharacterDef lob_default_character(void);
/// `body->velocity` is the free part, so `walk` is added to it.
LobBody lob_character_create(LobWorld *world, const LobBodyDef *body, const LobCharacterDef *def, LobError *error);
bool lob_body_is_character(LobBody body);
/// For any other body, `get` gives the defaults, the state is zeroed, and the rest fail.
LobCharacterDef lob_character_get(LobBody character);
/// If a character on the ground changes its height, here or by `lob_body_set`, its feet stay where they are.
bool lob_character_set(LobBody character, const LobCharacterDef *def, LobError *error);
LobCharacterState lob_character_state(LobBody character);
/// Its capsule or its box, in world space.
LobShape lob_character_shape(LobBody character);
/// Sets its upward speed: relative to its ground, if it has one. `speed` is not negative.
bool lob_character_jump(LobBody character, double speed, LobError *error);
/// Lets it fall through the one-way collider that it stands on. On any other ground, nothing happens.
bool lob_character_drop(LobBody character, LobError *error);

LOB_END_API

#endif
