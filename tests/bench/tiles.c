/// A character runs and jumps among 20 bodies, in the middle room of a square map of rooms. Prints, in microseconds,
/// the mean step, the mean step with a cell changed before it, and the mean change of a cell.
///   tiles SIDE
#include "tile_level.h"

#include "physics/world/switches.h"

#include <lob/character.h>

enum { ROOM = 40, BODIES = 20, STEPS = 1800, PUTS = 1000000 };
static const double DT = 1.0 / 60;

static LobError error;

typedef struct Game {
    LobWorld *world;
    LobBody hero;
    LobTiles *tiles;
    size_t column, row; ///< Of the top left cell of the hero's room, whose bottom left corner is the origin.
} Game;

/// Each room has walls, a floor with humps, and rows of ledges.
static Sign sign_at(int x, int y) {
    static const Sign hump[] = {EMPTY, EMPTY, EMPTY, EMPTY, SLOPE_UP, BLOCK, BLOCK, SLOPE_DOWN, EMPTY, EMPTY};
    x %= ROOM, y %= ROOM;
    if (x == 0 || y == 0 || x == ROOM - 1 || y == ROOM - 1) return BLOCK;
    if (y == 1) return hump[x % 10];
    return y % 6 == 0 && (x + y) % 10 < 4 ? BLOCK : EMPTY;
}

/// Balls that bounce for ever, and crates that turn and are kept awake. They meet only the tiles.
static void add_bodies(LobWorld *world) {
    world_keep_awake(world);
    for (int i = 0; i < BODIES; i++) {
        LobBodyDef def = lob_default_body();
        def.position = lob_vec3(2 + 1.8 * i, 4, 0);
        def.velocity = lob_vec3(i % 5 - 2, 3, 0);
        def.turns = i % 2;
        if (def.turns) def.size = lob_vec3(0.7, 0.7, 0.7), def.material.friction = 0.5;
        else def.radius = 0.25, def.material.bounce = 1;
        def.filter = (LobFilter){.layer = 1, .has_meets = true, .meets = 1};
        ensure(lob_body_exists(lob_body_create(world, &def, &error)), error.message);
    }
}

static Game new_game(size_t side) {
    size_t corner = side / ROOM / 2 * ROOM;
    Game game = {lob_world_create(NULL, &(LobWorldDef){{0, -20, 0}, .flat = true}, &error), .column = corner,
                 .row = side - corner - ROOM};
    ensure(game.world != NULL, error.message);
    LobTilesDef map = {{-(double)corner, -(double)corner, 0}, 1, side, side};
    game.tiles = add_tile_level(game.world, map, sign_at);
    add_bodies(game.world);
    LobBodyDef body = lob_default_character_body();
    body.position = lob_vec3(2, 2, 0);
    body.filter.layer = 2;
    LobCharacterDef def = lob_default_character();
    game.hero = lob_character_create(game.world, &body, &def, &error);
    ensure(lob_body_exists(game.hero), error.message);
    return game;
}

/// Fills a row under the room's ceiling cell by cell, and then empties it.
static void change_a_cell(const Game *game, int number) {
    Sign sign = number / (ROOM - 2) % 2 ? EMPTY : BLOCK;
    ensure(lob_tiles_put(game->tiles, game->column + 1 + number % (ROOM - 2), game->row + 1, sign, &error),
           error.message);
}

/// The hero turns round every 5 s, and jumps every 1.5 s.
static double time_steps(size_t side, bool edits) {
    Game game = new_game(side);
    ensure(lob_world_step(game.world, DT, &error), error.message);
    double start = clock_now();
    for (int step = 0; step < STEPS; step++) {
        LobCharacterDef def = lob_character_get(game.hero);
        def.walk.x = step / 300 % 2 ? -7 : 7;
        ensure(lob_character_set(game.hero, &def, &error), error.message);
        if (step % 90 == 89) ensure(lob_character_jump(game.hero, 8, &error), error.message);
        if (edits) change_a_cell(&game, step);
        ensure(lob_world_step(game.world, DT, &error), error.message);
    }
    double seconds = clock_now() - start;
    for (LobBody body = lob_world_first_body(game.world); lob_body_exists(body); body = lob_body_next(body)) {
        LobVec3 p = lob_body_get(body).position;
        ensure(p.x > 1 && p.x < ROOM - 1 && p.y > 1 && p.y < ROOM - 1, "a body left the room");
    }
    lob_world_destroy(game.world);
    return seconds / STEPS;
}

static double time_puts(size_t side) {
    Game game = new_game(side);
    ensure(lob_world_step(game.world, 1, &error), error.message);
    double start = clock_now();
    for (int i = 0; i < PUTS; i++) change_a_cell(&game, i);
    double seconds = clock_now() - start;
    lob_world_destroy(game.world);
    return seconds / PUTS;
}

int main(int count, char **arguments) {
    size_t side = (size_t)number_argument(count, arguments, 1);
    ensure(side >= ROOM, "tiles SIDE, which is 40 to 1000");
    report("tick", 1e6 * time_steps(side, false));
    report("edited_tick", 1e6 * time_steps(side, true));
    report("put", 1e6 * time_puts(side));
    return 0;
}
