/// The pit of pit.h in Bullet, with its default solver, one step a tick, and rotation and sleeping off.
///   pit_peer [SIZE_FACTOR]
#include "../pit.h"
#include "bullet_world.h"

#include <vector>

static btRigidBody *add_body(btDynamicsWorld &world, btCollisionShape *shape, btScalar mass, const btVector3 &place) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    info.m_startWorldTransform.setOrigin(place);
    info.m_friction = 0;
    info.m_restitution = sqrt(BOUNCE); // Bullet multiplies those of a pair
    btRigidBody *body = new btRigidBody(info);
    body->setAngularFactor(0);
    if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body);
    return body;
}

int main(int count, char **arguments) {
    Pit pit = pit_of(number_argument(count, arguments, 1));
    btDynamicsWorld &world = bullet_world(GRAVITY);
    btSphereShape sphere(RADIUS);
    for (int i = 0; i < WALLS; i++) {
        btVector3 normal(WALL_NORMALS[i][0], WALL_NORMALS[i][1], WALL_NORMALS[i][2]);
        add_body(world, new btStaticPlaneShape(normal, wall_offset(&pit, i)), 0, btVector3(0, 0, 0));
    }
    std::vector<btRigidBody *> bodies;
    for (int i = 0; i < pit.count; i++)
        bodies.push_back(add_body(world, &sphere, 1, btVector3(pit.balls[i].x, pit.balls[i].y, pit.balls[i].z)));

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) world.stepSimulation(DT, 0);
    report("step", (clock_now() - start) * 1000 / STEPS);
    for (int i = 0; i < pit.count; i++) {
        btVector3 place = bodies[i]->getCenterOfMassPosition();
        pit.balls[i] = {place.x(), place.y(), place.z(), bodies[i]->getLinearVelocity().length()};
    }
    judge_pit(&pit);
    return 0;
}
