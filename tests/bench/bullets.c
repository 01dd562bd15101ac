/// Turrets keep 50,000 bullets in the air, in a walled arena of tiles where a player runs in a circle. A bullet reports
/// its first hit, and vanishes. Prints the mean step in milliseconds, and the mean hits in a step.
///   bullets arena|free [SIZE_FACTOR [THREADS]]
/// `free` fills the arena in the same way, and then measures those bullets with nothing to meet.
#include "tile_level.h"

#include <lob/particles.h>
#include <string.h>

enum { COLUMNS = 64, ROWS = 36, FILLING_STEPS = 480, STEPS = 600, PLAYER_LAYER = 1, BULLET_LAYER = 2 };
static const double DT = 1.0 / 60;
static const LobVec3 turrets[] = {{16, 12, 0}, {48, 12, 0}, {16, 24, 0}, {48, 24, 0}, {32, 18, 0}};

static LobError error;

/// Walls with bevelled corners, and twelve pillars of 2 x 2 cells.
static Sign sign_at(int x, int y) {
    if (x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1) return BLOCK;
    if (y == 1 && (x == 1 || x == COLUMNS - 2)) return x == 1 ? SLOPE_DOWN : SLOPE_UP;
    return (x + 9) % 16 < 2 && (y + 7) % 12 < 2 ? BLOCK : EMPTY;
}

static LobBody add_player(LobWorld *world) {
    LobBodyDef def = lob_default_body();
    def.position = lob_vec3(32, 13, 0);
    def.radius = 0.4;
    def.filter.layer = PLAYER_LAYER;
    LobBody player = lob_body_create(world, &def, &error);
    ensure(lob_body_exists(player), error.message);
    return player;
}

/// Round the middle turret, at 5 m/s.
static void steer(LobBody player, double time) {
    LobBodyDef def = lob_body_get(player);
    def.velocity = lob_vec3(5 * cos(time), 5 * sin(time), 0);
    ensure(lob_body_set(player, &def, &error), error.message);
}

static LobParticles add_bullets(LobWorld *world) {
    LobParticlesDef def = lob_default_particles();
    def.radius = 0.1;
    def.filter = (LobFilter){BULLET_LAYER, true, 1 | 1 << PLAYER_LAYER};
    def.hits = def.vanish = true;
    LobParticles bullets = lob_particles_create(world, &def, &error);
    ensure(lob_particles_exists(bullets), error.message);
    return bullets;
}

/// Fires in all directions, at 4 to 10 m/s, until `wanted` are in the air.
static void refill(LobParticles bullets, size_t wanted, LobRandom *random) {
    LobParticlesData data = lob_particles_data(bullets);
    for (size_t i = data.count - data.ended_count; i < wanted; i++) {
        double speed = lob_random_uniform(random, 4, 10);
        LobVec2 velocity = lob_vec2_polar(speed, lob_random_uniform(random, 0, 2 * LOB_PI));
        LobVec3 turret = turrets[lob_random_up_to(random, sizeof turrets / sizeof *turrets - 1)];
        ensure(lob_particles_add(bullets, (LobFlight){turret, {velocity.x, velocity.y, 0}}, &error), error.message);
    }
}

static void clear_arena(LobWorld *world, LobBody player, LobParticles bullets) {
    while (lob_collider_exists(lob_world_first_collider(world))) lob_collider_remove(lob_world_first_collider(world));
    lob_body_remove(player);
    LobParticlesDef def = lob_default_particles();
    ensure(lob_particles_set(bullets, &def, &error), error.message);
}

int main(int count, char **arguments) {
    bool is_free = count > 1 && strcmp(arguments[1], "free") == 0;
    ensure(is_free || (count > 1 && strcmp(arguments[1], "arena") == 0), "bullets arena|free [SIZE_FACTOR [THREADS]]");
    size_t wanted = (size_t)ceil(50000 * number_argument(count, arguments, 2));
    LobPool *pool = lob_pool_create((int)number_argument(count, arguments, 3), &error);
    ensure(pool != NULL, error.message);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorld *world = lob_world_create(&context, &(LobWorldDef){.flat = true}, &error);
    ensure(world != NULL, error.message);
    add_tile_level(world, (LobTilesDef){.size = 1, .columns = COLUMNS, .rows = ROWS}, sign_at);
    LobBody player = add_player(world);
    LobParticles bullets = add_bullets(world);

    LobRandom random = lob_random_seeded(1);
    double seconds = 0, all_hits = 0, player_hits = 0;
    for (int step = -FILLING_STEPS; step < STEPS; step++) {
        if (step == 0 && is_free) clear_arena(world, player, bullets);
        if (lob_body_exists(player)) steer(player, lob_world_time(world));
        refill(bullets, wanted, &random);
        double start = clock_now();
        ensure(lob_world_step(world, DT, &error), error.message);
        if (step < 0) continue;
        seconds += clock_now() - start;
        size_t hit_count;
        const LobHit *hits = lob_world_hits(world, &hit_count);
        for (size_t i = 0; i < hit_count; i++) player_hits += lob_body_exists(hits[i].other.body);
        all_hits += (double)hit_count;
    }
    LobParticlesData data = lob_particles_data(bullets);
    for (size_t i = 0; i < data.count && !is_free; i++)
        ensure(data.x[i] > 1 && data.x[i] < COLUMNS - 1 && data.y[i] > 1 && data.y[i] < ROWS - 1, "a bullet escaped");
    ensure(is_free || player_hits > 0, "no bullet hit the player");
    report("step", seconds * 1000 / STEPS);
    report("hits", all_hits / STEPS);
    report("player_hits", player_hits / STEPS);
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    return 0;
}
