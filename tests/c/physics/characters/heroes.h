/// Helpers for the tests of characters. A test runs for a capsule and a box, in a flat world and a 3D one, on ground
/// made of each kind of shape, at several rates.
#ifndef TESTS_PHYSICS_CHARACTERS_HEROES_H
#define TESTS_PHYSICS_CHARACTERS_HEROES_H

#include "../turning.h"

#define SET_HERO(handle, field, value) SET_FIELD(LobCharacterDef, character, handle, field, value)

static const double gravity = 20, half_height = 0.9, half_width = 0.3;

typedef enum Ground { OF_BOXES, OF_HULLS, OF_A_MESH, GROUND_KINDS } Ground;

typedef struct Stage {
    LobWorld *world;
    bool is_box, flat;
    Ground ground;
    double rate;
} Stage;

typedef struct Staged {
    void (*test)(const Stage *stage);
    int ground_kinds;
} Staged;

static inline void repeat_on_stages(void **state) {
    static const double hero_rates[] = {30, 60, 144, 300};
    static const char *const grounds[] = {"boxes", "hulls", "a mesh"};
    const Staged *staged = *state;
    for (int i = 0; i < 16 * staged->ground_kinds; i++) {
        Stage stage = {NULL, i & 1, i & 2, (Ground)(i / 16), hero_rates[i / 4 % 4]};
        snprintf(rig.trial, sizeof rig.trial, "a %s on %s in %s at %g Hz", stage.is_box ? "box" : "capsule",
                 grounds[stage.ground], stage.flat ? "2D" : "3D", stage.rate);
        stage.world = world_of(lob_vec3(0, -gravity, 0), stage.flat);
        staged->test(&stage);
        rig.trial[0] = 0;
        clear_rig(NULL);
    }
}

#define STAGED(test, kinds) ((struct CMUnitTest){#test, repeat_on_stages, NULL, clear_rig, &(Staged){test, kinds}})
#define ON_ANY_GROUND(test) STAGED(test, GROUND_KINDS)
#define ON_BOXES(test) STAGED(test, 1)

/// Its feet are at (x, y).
static inline LobBody add_hero(const Stage *stage, double x, double y) {
    LobBodyDef body = lob_default_character_body();
    LobCharacterDef def = lob_default_character();
    body.position = lob_vec3(x, y + half_height, 0);
    if (stage->is_box) body.size = lob_vec3(2 * half_width, 2 * half_height, 2 * half_width);
    LobBody hero = lob_character_create(stage->world, &body, &def, NULL);
    assert_true(lob_body_is_character(hero));
    return hero;
}

static inline void tick(const Stage *stage) {
    step(stage->world, 1 / stage->rate);
}

static inline LobBody add_standing_hero(const Stage *stage, double x, double y) {
    LobBody hero = add_hero(stage, x, y);
    run(stage->world, 0.5, stage->rate);
    assert_true(lob_body_ground(hero, NULL));
    return hero;
}

static inline void walk_at(LobBody hero, double speed) {
    SET_HERO(hero, walk, lob_vec3(speed, 0, 0));
}

static inline double feet_of(LobBody hero) {
    return position_of(hero).y - half_height;
}

static inline LobShape block_shape(double left, double bottom, double right, double top) {
    return box_shape(lob_vec3((left + right) / 2, (bottom + top) / 2, 0), lob_vec3(right - left, top - bottom, 4));
}

static inline LobCollider add_block(const Stage *stage, double left, double bottom, double right, double top) {
    return add_shape(stage->world, block_shape(left, bottom, right, top));
}

enum { MAX_PROFILE = 64 };

/// One open mesh, like a carpet.
static inline void add_carpet(const Stage *stage, const LobVec2 *points, size_t count) {
    LobVec3 vertices[2 * MAX_PROFILE];
    uint32_t indices[4 * MAX_PROFILE], starts[MAX_PROFILE];
    for (uint32_t i = 0; i < 2 * count; i++) vertices[i] = lob_vec3(points[i / 2].x, points[i / 2].y, i % 2 ? 2 : -2);
    for (uint32_t i = 0; i < count; i++) starts[i] = 4 * i;
    for (uint32_t i = 0; i < 4 * count; i++) indices[i] = i / 4 * 2 + (uint32_t[]){0, 1, 3, 2}[i % 4];
    LobMeshDef def = {2 * count, count - 1, vertices, .face_starts = starts, .indices = indices};
    add_shape(stage->world, shape_of(lob_mesh_create(NULL, &def, NULL), NULL));
}

/// Ground whose top runs through the points, from left to right. Unless it is a mesh, each stretch is a collider.
static inline void add_profile(const Stage *stage, const LobVec2 *points, size_t count) {
    if (stage->ground == OF_A_MESH) add_carpet(stage, points, count);
    for (size_t i = 1; i < count && stage->ground != OF_A_MESH; i++) {
        LobVec2 a = points[i - 1], b = points[i];
        LobVec3 corners[8];
        for (int k = 0; k < 8; k++)
            corners[k] = lob_vec3(k & 1 ? b.x : a.x, k & 2 ? -20 : k & 1 ? b.y : a.y, k & 4 ? 2 : -2);
        if (a.x < b.x && a.y == b.y && stage->ground == OF_BOXES) add_block(stage, a.x, -20, b.x, a.y);
        else if (a.x < b.x) add_shape(stage->world, hull_shape(corners, 8));
    }
}

#define ADD_PROFILE(stage, ...) add_profile(stage, (LobVec2[]){__VA_ARGS__}, COUNT(((LobVec2[]){__VA_ARGS__})))

/// Runs for `seconds`, and returns how many ticks ended with the hero in the air.
static inline int ticks_in_air(const Stage *stage, LobBody hero, double seconds) {
    int count = 0;
    for (long i = lround(seconds * stage->rate); i > 0; i--) {
        tick(stage);
        count += !lob_body_ground(hero, NULL);
    }
    return count;
}

#endif
