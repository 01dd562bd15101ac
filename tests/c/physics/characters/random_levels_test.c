/// Random input on random levels never leaves a character inside anything, or stuck.
#include "heroes.h"

enum { COLUMNS = 24, ROWS = 14, MAX_SOLIDS = COLUMNS * ROWS };

/// The solid shapes, kept apart from the world so that the checks do not rest on its queries.
typedef struct Level {
    Stage stage;
    LobShape solids[MAX_SOLIDS];
    int count;
} Level;

static void add_solid(Level *level, LobShape shape) {
    level->solids[level->count++] = lob_shape_retain(shape);
    add_shape(level->stage.world, shape);
}

static LobShape moved_tile(const LobShape *tile, LobVec3 center) {
    if (tile->kind == LOB_SHAPE_BOX) return box_shape(lob_vec3_add(tile->box.center, center), tile->box.size);
    const LobMeshData *data = lob_mesh_data(lob_hull_mesh(tile->hull));
    LobVec3 corners[8];
    for (size_t i = 0; i < data->vertex_count; i++) corners[i] = lob_vec3_add(data->vertices[i], center);
    return hull_shape(corners, data->vertex_count);
}

/// A closed room of blocks, slopes, half blocks and one-way floors. Sign 0 is empty.
static void build_tiles(Level *level, Trial *trial) {
    static const double slopes[][2] = {{1, 1}, {0, 1}, {1, 0}, {0, 0.5}, {0.5, 1}, {0.25, 0.25}, {1, 1}};
    enum { ONE_WAY = COUNT(slopes) };
    uint32_t signs[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            bool is_wall = row == 0 || row == ROWS - 1 || column == 0 || column == COLUMNS - 1;
            bool is_empty = (abs(column - COLUMNS / 2) < 2 && abs(row - ROWS / 2) < 3) || !one_in(trial, 5);
            signs[row][column] = is_wall    ? 1
                                 : is_empty ? 0
                                            : 1 + (uint32_t)lob_random_up_to(&trial->random, ONE_WAY - 1);
        }
    LobTiles *tiles =
        lob_tiles_create(NULL, &(LobTilesDef){{-COLUMNS / 2.0, -ROWS / 2.0, 0}, 1, COLUMNS, ROWS, signs[0]}, NULL);
    for (uint32_t sign = 1; sign <= ONE_WAY; sign++) {
        LobColliderDef def = lob_default_collider();
        assert_true(lob_tile_shape(NULL, 1, 3, slopes[sign - 1][0], slopes[sign - 1][1], &def.shape, NULL));
        def.tiles = tiles, def.sign = sign, def.one_way.y = sign == ONE_WAY;
        for (size_t i = 0; i < MAX_SOLIDS && sign != ONE_WAY; i++)
            if (signs[i / COLUMNS][i % COLUMNS] == sign)
                level->solids[level->count++] =
                    moved_tile(&def.shape, lob_tiles_center(tiles, i % COLUMNS, i / COLUMNS));
        add_collider(level->stage.world, def);
    }
    lob_tiles_release(tiles);
}

static void jolt_vertices(LobVec3 *vertices, Trial *trial, int side) {
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            vertices[row * side + column] =
                lob_vec3(1.3 * column - 6.5, between(trial, -3, one_in(trial, 4) ? -1 : -2.5), 1.3 * row - 6.5);
}

/// A walled yard of rough ground, strewn with turned boxes, balls, logs and rocks.
static void build_yard(Level *level, Trial *trial) {
    enum { SIDE = 11, FACES = 2 * (SIDE - 1) * (SIDE - 1) };
    LobVec3 vertices[SIDE * SIDE];
    uint32_t indices[3 * FACES], starts[FACES + 1];
    jolt_vertices(vertices, trial, SIDE);
    for (uint32_t i = 0; i <= FACES; i++) starts[i] = 3 * i;
    for (uint32_t i = 0; i < 3 * FACES; i++)
        indices[i] = i / 6 + i / 6 / (SIDE - 1) + (uint32_t[]){0, SIDE, 1, 1, SIDE, SIDE + 1}[i % 6];
    add_solid(level, shape_of(lob_mesh_create(NULL,
                                              &(LobMeshDef){COUNT(vertices), FACES, vertices, .face_starts = starts,
                                                            .indices = indices},
                                              NULL),
                              NULL));
    for (int i = 0; i < 4; i++) {
        LobVec3 inward = lob_vec3_scale(i < 2 ? x_axis : z_axis, i % 2 ? 1 : -1);
        add_solid(level, plane_shape(lob_vec3_scale(inward, -6), inward));
    }
    for (int i = 0; i < 40; i++) {
        LobVec3 at = {between(trial, -6, 6), between(trial, -3, -1.5), between(trial, -6, 6)}, corners[6];
        LobVec3 size = {between(trial, 0.05, 2), between(trial, 0.05, 1), between(trial, 0.05, 2)};
        for (size_t k = 0; k < COUNT(corners); k++) corners[k] = lob_vec3_add(at, random_point(&trial->random, 0.8));
        if (fabs(at.x) + fabs(at.z) < 2) continue;
        if (i % 4 == 0) add_solid(level, (LobShape){LOB_SHAPE_BOX, .box = {at, size, random_turn(&trial->random)}});
        else if (i % 4 == 1) add_solid(level, capsule_shape(at, one_in(trial, 2) ? at : corners[0], size.y / 2));
        else add_solid(level, i % 4 == 2 ? box_shape(at, size) : hull_shape(corners, COUNT(corners)));
    }
}

/// The hero, less a skin of `inset`, at a position.
static bool is_inside(const Level *level, LobVec3 position, double inset) {
    LobVec3 core = {0, half_height - half_width, 0};
    LobShape hero =
        level->stage.is_box
            ? box_shape(position,
                        lob_vec3_scale(lob_vec3(half_width - inset, half_height - inset, half_width - inset), 2))
            : capsule_shape(lob_vec3_sub(position, core), lob_vec3_add(position, core), half_width - inset);
    for (int i = 0; i < level->count; i++)
        if (lob_shape_overlaps(&hero, &level->solids[i])) return true;
    return false;
}

static void give_random_input(Trial *trial, const Level *level, LobBody hero, bool sideways) {
    int second = (int)level->stage.rate;
    if (one_in(trial, second / 3)) {
        LobVec3 walk = random_point(&trial->random, one_in(trial, 4) ? 1 : 8);
        SET_HERO(hero, walk, one_in(trial, 6) ? zero : sideways ? walk : lob_vec3(walk.x, 0, 0));
    }
    if (one_in(trial, second / 2) && lob_character_state(hero).can_jump)
        assert_true(lob_character_jump(hero, between(trial, 2, 12), NULL));
    if (one_in(trial, 2 * second)) assert_true(lob_character_drop(hero, NULL));
    LobVec3 dash = random_point(&trial->random, one_in(trial, 10) ? 200 : 20);
    if (one_in(trial, 2 * second))
        assert_true(lob_body_impulse(hero, lob_vec3(dash.x, fmin(dash.y, 10), sideways ? dash.z : 0), NULL));
}

/// Left alone, it comes to stand somewhere. From there, it can go every way in which there is plainly room.
static void assert_not_stuck(const Level *level, LobBody hero) {
    const Stage *stage = &level->stage;
    walk_at(hero, 0);
    assert_true(time_to_rest(stage->world, 40, stage->rate) < 40);
    assert_true(lob_character_state(hero).can_jump);
    LobBodyDef start = lob_body_get(hero);
    for (int way = -1; way <= 1; way++) {
        LobVec3 room = way ? lob_vec3(way, 0, 0) : up;
        bool clear = true;
        for (int i = 1; i <= 30; i++)
            clear &= !is_inside(level, lob_vec3_add_scaled(start.position, room, 1e-4 * i * i), way ? 1e-6 : 1e-7);
        walk_at(hero, way);
        if (way == 0) assert_true(lob_character_jump(hero, 5, NULL));
        step(stage->world, 0.05);
        if (clear) assert_true(lob_vec3_dot(lob_vec3_sub(position_of(hero), start.position), room) > 0.02);
        walk_at(hero, 0);
        assert_true(lob_body_set(hero, &start, NULL));
        tick(stage);
    }
}

static void roam(Trial *trial, bool in_yard) {
    static Level level;
    level = (Level){{NULL, one_in(trial, 2), !in_yard && one_in(trial, 2), .rate = trial->rate}};
    level.stage.world = world_of(lob_vec3(0, -gravity, 0), level.stage.flat);
    (in_yard ? build_yard : build_tiles)(&level, trial);
    LobBody hero = add_hero(&level.stage, 0, 0);
    SET_HERO(hero, corner, one_in(trial, 2) ? 0 : 0.25);
    SET_HERO(hero, step, one_in(trial, 2) ? 0.3 : between(trial, 0, 0.6));
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 4 * trial->rate; i++) {
            give_random_input(trial, &level, hero, in_yard);
            tick(&level.stage);
            LobVec3 position = position_of(hero);
            assert_true(fabs(position.x) < COLUMNS / 2.0 && position.y > -ROWS / 2.0);
            assert_false(is_inside(&level, position, 1e-4) || lob_character_state(hero).crushed);
        }
        assert_not_stuck(&level, hero);
    }
    while (level.count > 0) lob_shape_release(level.solids[--level.count]);
}

static void among_tiles(Trial *trial) {
    roam(trial, false);
}

static void among_rocks(Trial *trial) {
    roam(trial, true);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(among_tiles, 30), SEEDED(among_rocks, 30)};
    return RUN_TESTS(tests, argc, argv);
}
