/// The scene of characters.h with Jolt's CharacterVirtual, on one thread. Nothing else moves, so the world is not
/// stepped.
///   characters_jolt apart|meeting
#include "../characters.h"
#include "jolt_world.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <vector>

using namespace JPH;

struct Crowd {
    std::vector<Ref<CharacterVirtual>> characters;
    CharacterVsCharacterCollisionSimple meetings;
    TempAllocatorImpl scratch{1 << 24};
};

static void add_level(PhysicsSystem &world, const Level *level) {
    TriangleList triangles;
    for (const ::Vector *v = level->vertices; v < level->vertices + level->count; v += 3)
        triangles.push_back(Triangle(to_jolt(v[0]), to_jolt(v[1]), to_jolt(v[2])));
    BodyCreationSettings def(new MeshShapeSettings(triangles), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static,
                             FLOOR_LAYER);
    ensure(!world.GetBodyInterface().CreateAndAddBody(def, EActivation::DontActivate).IsInvalid(),
           "Jolt refused the level");
    world.OptimizeBroadPhase();
}

static CharacterVirtual *new_character(PhysicsSystem &world, ::Vector position) {
    float half_cylinder = HEIGHT / 2 - RADIUS;
    CharacterVirtualSettings def;
    def.mShape = new CapsuleShape(half_cylinder, RADIUS);
    def.mSupportingVolume = Plane(Vec3::sAxisY(), half_cylinder); // the lower cap
    def.mMaxSlopeAngle = MAX_SLOPE;
    return new CharacterVirtual(&def, RVec3(to_jolt(position)), Quat::sIdentity(), &world);
}

/// As in Jolt's samples: on the ground it loses its fall, and may jump.
static Vec3 next_velocity(const CharacterVirtual &character, const Walker &walker) {
    float rise = character.GetLinearVelocity().GetY();
    if (walker.grounded && rise < 0.1f) rise = walker.jumps ? JUMP_SPEED : 0;
    return to_jolt(walker.walk) + Vec3(0, rise - GRAVITY * DT, 0);
}

static void step(void *engine, Walker *walkers) {
    Crowd &crowd = *static_cast<Crowd *>(engine);
    CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = Vec3(0, -SNAP, 0);
    settings.mWalkStairsStepUp = Vec3(0, STEP, 0);
    for (int i = 0; i < CHARACTERS; i++) {
        CharacterVirtual &character = *crowd.characters[i];
        character.SetLinearVelocity(next_velocity(character, walkers[i]));
        character.ExtendedUpdate(DT, Vec3(0, -GRAVITY, 0), settings, {}, {}, {}, {}, crowd.scratch);
        RVec3 p = character.GetPosition();
        walkers[i].position = vector_of(p.GetX(), p.GetY(), p.GetZ());
        walkers[i].grounded = character.GetGroundState() == CharacterBase::EGroundState::OnGround;
    }
}

int main(int count, char **arguments) {
    bool meeting = wants_meeting(count, arguments);
    start_jolt();
    JoltWorld world(1, 1);
    add_level(world, build_level());
    Walker *walkers = place_walkers();
    Crowd crowd;
    for (int i = 0; i < CHARACTERS; i++) {
        CharacterVirtual *character = new_character(world, walkers[i].position);
        crowd.characters.push_back(character);
        crowd.meetings.Add(character);
        if (meeting) character->SetCharacterVsCharacterCollision(&crowd.meetings);
    }
    measure_walk(walkers, step, &crowd);
    return 0;
}
