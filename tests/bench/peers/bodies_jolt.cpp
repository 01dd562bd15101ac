/// A scene of bodies.h in Jolt, with its default solver, one step a tick, and sleeping and damping off.
///   bodies_jolt heap|pyramid|joints [SIZE_FACTOR [THREADS]]
#include "../bodies.h"
#include "jolt_world.h"

#include <Jolt/ConfigurationString.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <vector>

using namespace JPH;

enum { PAIRS_PER_BODY = 16, SCRATCH_BYTES_PER_PAIR = 1024, SCRATCH_BYTES = 1 << 24 };

/// Keeps joined bodies from colliding. A body's subgroup is its index in the scene.
struct SocketFilter : GroupFilter {
    std::vector<std::vector<int>> partners;

    explicit SocketFilter(const Scene &scene) : partners(scene.count) {
        for (int i = 0; i < scene.socket_count; i++) partners[scene.sockets[i].a].push_back(scene.sockets[i].b);
    }

    bool joins(int a, int b) const {
        return std::count(partners[a].begin(), partners[a].end(), b) != 0;
    }

    bool CanCollide(const CollisionGroup &first, const CollisionGroup &second) const override {
        if (!first.GetGroupFilter() || !second.GetGroupFilter()) return true;
        int a = first.GetSubGroupID(), b = second.GetSubGroupID();
        return !joins(a, b) && !joins(b, a);
    }
};

static Body *add_body(PhysicsSystem &world, BodyCreationSettings def) {
    def.mFriction = FRICTION; // Jolt takes a pair's geometric mean
    Body *body = world.GetBodyInterface().CreateBody(def);
    ensure(body != nullptr, "Jolt has no room for a body");
    world.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
    return body;
}

static void add_floor(PhysicsSystem &world) {
    Shape *plane = new PlaneShape(Plane(Vec3::sAxisY(), 0));
    add_body(world, {plane, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, FLOOR_LAYER});
}

static std::vector<Body *> add_bodies(PhysicsSystem &world, const Scene &scene) {
    BodyCreationSettings def;
    if (scene.radius > 0) def.SetShape(new SphereShape(scene.radius));
    else def.SetShape(new BoxShape(to_jolt(scene.size) / 2));
    if (scene.socket_count > 0) def.mCollisionGroup.SetGroupFilter(new SocketFilter(scene));
    def.mObjectLayer = BODY_LAYER;
    def.mAllowSleeping = false;
    def.mLinearDamping = def.mAngularDamping = 0;
    def.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    def.mMassPropertiesOverride.mMass = MASS;
    std::vector<Body *> bodies;
    for (int i = 0; i < scene.count; i++) {
        Rotation q = scene.start[i].rotation;
        def.mPosition = RVec3(to_jolt(scene.start[i].position));
        def.mRotation = Quat(q.x, q.y, q.z, q.w);
        def.mCollisionGroup.SetSubGroupID(i);
        bodies.push_back(add_body(world, def));
    }
    return bodies;
}

static void add_socket(PhysicsSystem &world, const std::vector<Body *> &bodies, const Socket &socket) {
    PointConstraintSettings def;
    def.mPoint1 = def.mPoint2 = RVec3(to_jolt(socket.anchor));
    world.AddConstraint(def.Create(socket.b == WORLD ? Body::sFixedToWorld : *bodies[socket.b], *bodies[socket.a]));
}

static BodyState state_of(const Body &body) {
    RVec3 p = body.GetPosition();
    Quat q = body.GetRotation();
    return {
        {p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}, body.GetLinearVelocity().Length()};
}

int main(int count, char **arguments) {
    Scene scene = scene_of(count, arguments);
    int threads = (int)number_argument(count, arguments, 3);
    ensure(threads >= 1, "Jolt needs at least one thread");
    start_jolt();

    uint pairs = PAIRS_PER_BODY * scene.count;
    TempAllocatorImpl scratch(SCRATCH_BYTES + (size_t)SCRATCH_BYTES_PER_PAIR * pairs);
    JobSystemThreadPool pool(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1); // the caller works too
    JoltWorld world(scene.count + 1, pairs);
    world.SetGravity(Vec3(0, -GRAVITY, 0));
    if (scene.has_floor) add_floor(world);
    std::vector<Body *> bodies = add_bodies(world, scene);
    for (int i = 0; i < scene.socket_count; i++) add_socket(world, bodies, scene.sockets[i]);
    world.OptimizeBroadPhase();

    double start = clock_now();
    for (int step = 0; step < STEPS; step++)
        ensure(world.Update(DT, 1, &scratch, &pool) == EPhysicsUpdateError::None, "Jolt has no room for its contacts");
    report("step", (clock_now() - start) * 1000 / STEPS);
    ensure((int)world.GetNumActiveBodies(EBodyType::RigidBody) == scene.count, "a body fell asleep");
    for (int i = 0; i < scene.count; i++) scene.end[i] = state_of(*bodies[i]);
    judge_scene(&scene);
    printf("build %d.%d.%d, %s\n", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH, GetConfigurationString());
    free_scene(&scene);
    return 0;
}
