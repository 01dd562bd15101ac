/// The set-up that Jolt's programs share.
#ifndef BENCH_JOLT_WORLD_H
#define BENCH_JOLT_WORLD_H

#include "../measure.h"
#include "../vector.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

/// Each has its own tree in the broad phase.
enum { FLOOR_LAYER, BODY_LAYER, LAYERS };

/// Must come before any other use of Jolt.
static inline void start_jolt() {
    ensure(JPH::VerifyJoltVersionID(), "Jolt's library was built with other defines than this program");
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

static inline JPH::Vec3 to_jolt(Vector v) {
    return JPH::Vec3(v.x, v.y, v.z);
}

/// Every layer meets every other.
struct JoltWorld : JPH::PhysicsSystem {
    JPH::BroadPhaseLayerInterfaceTable trees{LAYERS, LAYERS};
    JPH::ObjectVsBroadPhaseLayerFilter every_tree;
    JPH::ObjectLayerPairFilter every_layer;

    JoltWorld(unsigned bodies, unsigned pairs) {
        for (int layer = 0; layer < LAYERS; layer++)
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        Init(bodies, 0, pairs, pairs, trees, every_tree, every_layer);
    }
};

#endif
