/// One character's part in a slice, before and after the solver.
#ifndef PHYSICS_CHARACTERS_WALKER_H
#define PHYSICS_CHARACTERS_WALKER_H

#include "physics/characters/crowd.h"

typedef struct Walker {
    Body *body;
    Character *character;
    LobVec3 start;
    LobOther ground; ///< At the start. If it is a body, `ground_start` is its frame then.
    Frame ground_start;
    LobBounds reach; ///< All that it may touch in the slice, if it keeps its height.
    uint32_t first_neighbour;
    uint32_t grid_entry; ///< In the grid that finds its neighbours.
    int overlap_count;   ///< Of those, the characters that it overlaps.
    bool has_company;    ///< It is linked, or near a body that is no character.
    bool slept;
    bool has_walked;     ///< Its walk is done, or is part of the velocity that the solver has.
    LobVec3 solver_walk; ///< That part.
    LobVec3 level_end;   ///< Where the solver would leave it if it only went with its ground.
    bool struck;    ///< The solver has reported a hit between it and a body that is neither a character nor its ground.
    bool came_down; ///< In such a hit, it came down on the body.
    bool was_solved;
    LobFlight solved; ///< As the solver left it.
    bool jostled;     ///< The solver's result stands.
    bool done;
} Walker;

/// The whole of a character's move, with its surroundings in motion; or only its walk, among them as they lie at the
/// start or the end of the slice.
typedef enum Stage { WHOLE_MOVE, EARLY_WALK, LATE_WALK } Stage;

/// Readies the crowd's mover for this character, at `position`.
Mover *start_mover(const Crowd *crowd, const Walker *walker, Stage stage, LobVec3 position);
/// Finds the ground that it stood on, which may have changed or gone since.
void regain_footing(Mover *mover);
/// Walks and flies to the end of the slice.
void run_mover(Mover *mover);
/// Takes it to the end of the slice: from where the solver left it if it was jostled, and else from its start.
void move_walker(Crowd *crowd, const Walker *walker);

#endif
