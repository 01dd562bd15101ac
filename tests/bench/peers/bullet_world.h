/// A Bullet world with the default broad phase and solver.
#ifndef BENCH_BULLET_WORLD_H
#define BENCH_BULLET_WORLD_H

#include <btBulletDynamicsCommon.h>

/// It is never freed, because taking a world apart pair by pair is slow.
static inline btDynamicsWorld &bullet_world(double gravity) {
    auto *configuration = new btDefaultCollisionConfiguration;
    auto *world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                              new btSequentialImpulseConstraintSolver, configuration);
    world->setGravity(btVector3(0, -gravity, 0));
    return *world;
}

#endif
