/// The pit of pit.h in lob. Prints the mean step in milliseconds, and how the balls ended.
///   pit [SIZE_FACTOR [THREADS]]
#include "pit.h"

#include <lob/world.h>

static LobError error;

static void add_walls(LobWorld *world, const Pit *pit) {
    for (int i = 0; i < WALLS; i++) {
        LobColliderDef wall = lob_default_collider();
        wall.shape.plane.normal = lob_vec3(WALL_NORMALS[i][0], WALL_NORMALS[i][1], WALL_NORMALS[i][2]);
        wall.position = lob_vec3_scale(wall.shape.plane.normal, wall_offset(pit, i));
        ensure(lob_collider_exists(lob_collider_create(world, &wall, &error)), error.message);
    }
}

static void add_balls(LobWorld *world, const Pit *pit) {
    LobBodyDef ball = lob_default_body();
    ball.radius = RADIUS;
    ball.material.bounce = BOUNCE;
    for (int i = 0; i < pit->count; i++) {
        ball.position = lob_vec3(pit->balls[i].x, pit->balls[i].y, pit->balls[i].z);
        ensure(lob_body_exists(lob_body_create(world, &ball, &error)), error.message);
    }
}

/// Returns how many are resting, which is lob's nearest thing to sleep.
static int read_balls(LobWorld *world, Pit *pit) {
    int resting = 0, i = 0;
    for (LobBody body = lob_world_first_body(world); lob_body_exists(body); body = lob_body_next(body)) {
        LobBodyDef ball = lob_body_get(body);
        pit->balls[i++] = (Ball){ball.position.x, ball.position.y, ball.position.z, lob_vec3_length(ball.velocity)};
        resting += lob_body_resting(body);
    }
    return resting;
}

int main(int count, char **arguments) {
    Pit pit = pit_of(number_argument(count, arguments, 1));
    LobPool *pool = lob_pool_create((int)number_argument(count, arguments, 2), &error);
    ensure(pool != NULL, error.message);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){.gravity = {0, -GRAVITY, 0}}, &error);
    ensure(world != NULL, error.message);
    add_walls(world, &pit);
    add_balls(world, &pit);

    double start = clock_now();
    for (int step = 0; step < STEPS; step++) ensure(lob_world_step(world, DT, &error), error.message);
    report("step", (clock_now() - start) * 1000 / STEPS);
    report("resting", read_balls(world, &pit));
    judge_pit(&pit);
    printf("hash %016llx\n", (unsigned long long)lob_world_hash(world));
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    free(pit.balls);
    return 0;
}
