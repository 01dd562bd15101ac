/// The scene of characters.h in lob, on one thread.
///   characters apart|meeting
#include "characters.h"

#include <lob/lob.h>

static LobError error;
static LobBody characters[CHARACTERS];

static LobVec3 to_lob(Vector v) {
    return lob_vec3(v.x, v.y, v.z);
}

static void add_level(LobWorld *world, const Level *level) {
    static LobVec3 vertices[MAX_VERTICES];
    static uint32_t indices[MAX_VERTICES], starts[MAX_VERTICES / 3 + 1];
    for (int i = 0; i < level->count; i++) {
        vertices[i] = to_lob(level->vertices[i]);
        indices[i] = i;
        starts[i / 3 + 1] = i + 1;
    }
    LobMeshDef mesh_def = {level->count, level->count / 3, vertices, .face_starts = starts, .indices = indices};
    LobMesh *mesh = lob_mesh_create(NULL, &mesh_def, &error);
    LobColliderDef def = lob_default_collider();
    ensure(mesh && lob_shape_from_mesh(NULL, mesh, NULL, &def.shape, &error), error.message);
    ensure(lob_collider_exists(lob_collider_create(world, &def, &error)), error.message);
    lob_shape_release(def.shape);
    lob_mesh_release(mesh);
}

static LobBody add_character(LobWorld *world, Vector position, bool meeting) {
    LobBodyDef body = lob_default_character_body();
    body.position = to_lob(position);
    body.radius = RADIUS;
    body.filter = (LobFilter){.layer = 1, .has_meets = !meeting, .meets = 1};
    LobCharacterDef def = lob_default_character();
    def.height = HEIGHT;
    def.step = STEP;
    def.snap = SNAP;
    def.max_slope = MAX_SLOPE;
    LobBody character = lob_character_create(world, &body, &def, &error);
    ensure(lob_body_exists(character), error.message);
    return character;
}

static void step(void *world, Walker *walkers) {
    for (int i = 0; i < CHARACTERS; i++) {
        LobCharacterDef def = lob_character_get(characters[i]);
        def.walk = to_lob(walkers[i].walk);
        ensure(lob_character_set(characters[i], &def, &error), error.message);
        if (walkers[i].jumps && walkers[i].grounded)
            ensure(lob_character_jump(characters[i], JUMP_SPEED, &error), error.message);
    }
    ensure(lob_world_step(world, DT, &error), error.message);
    for (int i = 0; i < CHARACTERS; i++) {
        LobVec3 p = lob_body_get(characters[i]).position;
        walkers[i].position = vector_of(p.x, p.y, p.z);
        walkers[i].grounded = lob_body_ground(characters[i], &(LobOther){0});
    }
}

int main(int count, char **arguments) {
    bool meeting = wants_meeting(count, arguments);
    LobWorld *world = lob_world_create(NULL, &(LobWorldDef){.gravity = {0, -GRAVITY, 0}}, &error);
    ensure(world != NULL, error.message);
    add_level(world, build_level());
    Walker *walkers = place_walkers();
    for (int i = 0; i < CHARACTERS; i++) characters[i] = add_character(world, walkers[i].position, meeting);
    measure_walk(walkers, step, world);
    lob_world_destroy(world);
    return 0;
}
