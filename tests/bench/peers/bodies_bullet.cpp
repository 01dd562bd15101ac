/// A scene of bodies.h in Bullet, with its default solver, one step a tick, and sleeping off.
///   bodies_bullet heap|pyramid|joints [SIZE_FACTOR [1]]
#include "../bodies.h"
#include "bullet_world.h"

#include <vector>

static btVector3 to_bullet(Vector v) {
    return btVector3(v.x, v.y, v.z);
}

static btRigidBody *add_body(btDynamicsWorld &world, btCollisionShape *shape, btScalar mass, const BodyState &start) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    shape->calculateLocalInertia(mass, info.m_localInertia);
    Rotation q = start.rotation;
    info.m_startWorldTransform = btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(start.position));
    info.m_friction = sqrt(FRICTION); // Bullet multiplies those of a pair
    btRigidBody *body = new btRigidBody(info);
    if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body);
    return body;
}

/// A slab, since Bullet pairs a plane with every body and finds only one point of each contact a step.
static void add_floor(btDynamicsWorld &world) {
    add_body(world, new btBoxShape(btVector3(1000, 1, 1000)), 0, {{0, -1, 0}, {0, 0, 0, 1}, 0});
}

static BodyState state_of(const btRigidBody &body) {
    btVector3 p = body.getCenterOfMassPosition();
    btQuaternion q = body.getOrientation();
    return {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}, body.getLinearVelocity().length()};
}

int main(int count, char **arguments) {
    Scene scene = scene_of(count, arguments);
    ensure(number_argument(count, arguments, 3) == 1, "Bullet runs on one thread");
    btDynamicsWorld &world = bullet_world(GRAVITY);
    if (scene.has_floor) add_floor(world);
    btCollisionShape *shape;
    if (scene.radius > 0) shape = new btSphereShape(scene.radius);
    else shape = new btBoxShape(to_bullet(scene.size) / 2);
    std::vector<btRigidBody *> bodies;
    for (int i = 0; i < scene.count; i++) bodies.push_back(add_body(world, shape, MASS, scene.start[i]));
    for (int i = 0; i < scene.socket_count; i++) {
        const Socket &socket = scene.sockets[i];
        btRigidBody &a = *bodies[socket.a];
        btVector3 on_a = to_bullet(local_anchor(&scene, &socket, socket.a));
        btVector3 on_b = to_bullet(local_anchor(&scene, &socket, socket.b));
        if (socket.b == WORLD) world.addConstraint(new btPoint2PointConstraint(a, on_a));
        else world.addConstraint(new btPoint2PointConstraint(a, *bodies[socket.b], on_a, on_b), true); // no collision
    }

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) world.stepSimulation(DT, 0);
    report("step", (clock_now() - start) * 1000 / STEPS);
    for (int i = 0; i < scene.count; i++) scene.end[i] = state_of(*bodies[i]);
    judge_scene(&scene);
    free_scene(&scene);
    return 0;
}
