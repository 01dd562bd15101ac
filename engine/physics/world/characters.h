/// What the functions of bodies do besides, when the body is a character.
#ifndef PHYSICS_WORLD_CHARACTERS_H
#define PHYSICS_WORLD_CHARACTERS_H

#include "physics/state/character.h"

/// `lob_body_create`, for a body that is to have this character, or none.
LobBody create_body(LobWorld *world, const LobBodyDef *def, const Character *character, LobError *error);
/// `lob_body_set`, which also gives a character the record `character`.
bool set_body(LobWorld *world, Body *body, const LobBodyDef *def, const Character *character, LobError *error);

bool valid_character_body(const LobBodyDef *def, LobError *error);
/// Updates the character for a change of its body to `def`, and gives `def` the position and velocity that result.
void adapt_character(const LobWorld *world, Body *body, const Character *wanted, LobBodyDef *def);
bool add_to_free_part(LobBody body, LobVec3 change, LobError *error);
/// A character in another world that moves as `model` does, but as `def` says where that differs.
LobBody copy_character(LobWorld *to, const LobWorld *from, const Body *model, const LobBodyDef *def, LobError *error);

#endif
