/// A scene of bodies.h in lob. Prints the mean step in milliseconds, and how the bodies ended.
///   bodies heap|pyramid|joints [SIZE_FACTOR [THREADS]]
#include "bodies.h"

#include "physics/world/switches.h"

static LobError error;

static LobVec3 to_lob(Vector v) {
    return lob_vec3(v.x, v.y, v.z);
}

static void add_floor(LobWorld *world) {
    LobColliderDef def = lob_default_collider();
    ensure(lob_collider_exists(lob_collider_create(world, &def, &error)), error.message);
}

static LobBody add_body(LobWorld *world, const Scene *scene, const BodyState *start) {
    LobBodyDef def = lob_default_body();
    def.position = to_lob(start->position);
    def.rotation = (LobQuat){start->rotation.x, start->rotation.y, start->rotation.z, start->rotation.w};
    def.radius = scene->radius;
    def.size = to_lob(scene->size);
    def.mass = MASS;
    def.material.friction = FRICTION; // lob takes a pair's mean, and the floor scales it by 1
    def.turns = true;
    LobBody body = lob_body_create(world, &def, &error);
    ensure(lob_body_exists(body), error.message);
    return body;
}

static void add_socket(LobWorld *world, const LobBody *bodies, const Socket *socket) {
    LobLinkDef def = lob_default_link(LOB_LINK_SOCKET);
    def.a = bodies[socket->a];
    if (socket->b != WORLD) def.b = bodies[socket->b];
    def.anchor = to_lob(socket->anchor);
    def.collide = false;
    ensure(lob_link_exists(lob_link_create(world, &def, &error)), error.message);
}

static BodyState state_of(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    LobVec3 p = def.position;
    LobQuat q = def.rotation;
    return (BodyState){{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}, lob_vec3_length(def.velocity)};
}

int main(int count, char **arguments) {
    Scene scene = scene_of(count, arguments);
    LobPool *pool = lob_pool_create((int)number_argument(count, arguments, 3), &error);
    ensure(pool != NULL, error.message);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){.gravity = {0, -GRAVITY, 0}}, &error);
    ensure(world != NULL, error.message);
    world_keep_awake(world);
    LobBody *bodies = calloc(scene.count, sizeof *bodies);
    ensure(bodies != NULL, "");
    if (scene.has_floor) add_floor(world);
    for (int i = 0; i < scene.count; i++) bodies[i] = add_body(world, &scene, &scene.start[i]);
    for (int i = 0; i < scene.socket_count; i++) add_socket(world, bodies, &scene.sockets[i]);

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) ensure(lob_world_step(world, DT, &error), error.message);
    report("step", (clock_now() - start) * 1000 / STEPS);
    for (int i = 0; i < scene.count; i++) scene.end[i] = state_of(bodies[i]);
    judge_scene(&scene);
    printf("hash %016llx\n", (unsigned long long)lob_world_hash(world));
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    free(bodies);
    free_scene(&scene);
    return 0;
}
