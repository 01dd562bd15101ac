/// Characters that wander over a mesh level, as characters.c and its peer both set them up, steer them and judge them.
#ifndef BENCH_CHARACTERS_H
#define BENCH_CHARACTERS_H

#include "measure.h"
#include "vector.h"

#include <stdbool.h>
#include <string.h>

/// The characters land during the first LANDING_STEPS, which are not measured.
enum { CHARACTERS = 500, LANDING_STEPS = 90, STEPS = 600 };
/// The terrain is a square of SIDE metres, with a structure on each plot.
enum { SIDE = 96, PLOT = 12, MAX_VERTICES = 70000 };
static const double DT = 1.0 / 60, GRAVITY = 9.81, WALK_SPEED = 4, JUMP_SPEED = 4.5;
static const double RADIUS = 0.3, HEIGHT = 1.8, STEP = 0.3, SNAP = 0.3, MAX_SLOPE = 50 * 3.14159265358979323846 / 180;

/// Each three vertices are a triangle, anticlockwise from outside.
typedef struct Level {
    int count;
    Vector vertices[MAX_VERTICES];
} Level;

typedef struct Walker {
    Vector walk;     ///< The level velocity that it wants in this step.
    bool jumps;      ///< Whether it jumps in this step, if it is on the ground.
    Vector position; ///< Of its centre. The program keeps this and `grounded` up to date.
    bool grounded;
} Walker;

/// Hills of up to about 20 degrees.
static inline Vector terrain_at(double x, double z) {
    return vector_of(x, 1.2 * sin(x / 6) * cos(z / 7) + 0.12 * sin(0.9 * x + 0.7 * z), z);
}

static inline void add_quad(Level *level, Vector a, Vector b, Vector c, Vector d) {
    Vector corners[] = {a, b, c, a, c, d};
    ensure(level->count + 6 <= MAX_VERTICES, "the level has too many triangles");
    for (int i = 0; i < 6; i++) level->vertices[level->count++] = corners[i];
}

/// A block that stands in the terrain. Its top starts at `corner`, and rises by `size.y` along X.
static inline void add_block(Level *level, Vector corner, Vector size) {
    Vector top[] = {corner, add_scaled(corner, 1, vector_of(0, 0, size.z)), add_scaled(corner, 1, size),
                    add_scaled(corner, 1, vector_of(size.x, size.y, 0))};
    add_quad(level, top[0], top[1], top[2], top[3]);
    for (int i = 0; i < 4; i++) {
        Vector a = top[i], b = top[(i + 1) % 4];
        add_quad(level, b, a, vector_of(a.x, -3, a.z), vector_of(b.x, -3, b.z));
    }
}

/// Stairs up and a ramp down, a wall with a corner, or a roof too steep to climb.
static inline void add_structure(Level *level, Vector at, int kind) {
    if (kind < 2) {
        for (int i = 0; i < 8; i++)
            add_block(level, vector_of(at.x + 0.35 * i, at.y + 0.2 * i, at.z), vector_of(i < 7 ? 0.35 : 1.55, 0, 5));
        add_block(level, vector_of(at.x + 4, at.y + 1.4, at.z), vector_of(4, -2.4, 5));
    } else if (kind == 2) {
        add_block(level, vector_of(at.x, at.y + 3, at.z), vector_of(6, 0, 0.4));
        add_block(level, vector_of(at.x, at.y + 3, at.z + 0.4), vector_of(0.4, 0, 4));
    } else {
        add_block(level, vector_of(at.x, at.y - 0.5, at.z), vector_of(2, 3.5, 4));
        add_block(level, vector_of(at.x + 2, at.y + 3, at.z), vector_of(2, -3.5, 4));
    }
}

static inline const Level *build_level(void) {
    static Level level;
    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++) {
            add_quad(&level, terrain_at(x, z), terrain_at(x, z + 1), terrain_at(x + 1, z + 1), terrain_at(x + 1, z));
            if (x % PLOT == 2 && z % PLOT == 3) add_structure(&level, terrain_at(x, z), (x / PLOT + z / PLOT) % 4);
        }
    for (int end = 0; end < 2; end++) {
        add_block(&level, vector_of(0, 9, end * (SIDE - 0.5)), vector_of(SIDE, 0, 0.5));
        add_block(&level, vector_of(end * (SIDE - 0.5), 9, 0), vector_of(0.5, 0, SIDE));
    }
    return &level;
}

/// They start on a grid, in the air.
static inline Walker *place_walkers(void) {
    static Walker walkers[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        int column = i % 23, row = i / 23;
        walkers[i].position = vector_of(3.1 + 4.07 * column, 5.5, 3.9 + 4.19 * row);
    }
    return walkers;
}

/// Each turns about every 1.5 s and jumps about every 8 s, whatever the engine has done with it.
static inline void steer(Walker *walker, bool must_turn) {
    double heading = 2 * acos(-1) * drand48();
    if (drand48() < DT / 1.5 || must_turn)
        walker->walk = vector_of(WALK_SPEED * cos(heading), 0, WALK_SPEED * sin(heading));
    walker->jumps = drand48() < DT / 8;
}

static inline bool is_lost(Vector p) {
    return !(p.x > 0 && p.x < SIDE && p.z > 0 && p.z < SIDE && p.y > terrain_at(p.x, p.z).y && p.y < 9);
}

/// `step` gives the walkers' orders to the engine, moves it on by DT and reads the walkers back; all that is timed.
/// Reports the mean step in milliseconds, the mean level path in metres, and the percentage of steps on the ground.
static inline void measure_walk(Walker *walkers, void (*step)(void *engine, Walker *walkers), void *engine) {
    static Walker before[CHARACTERS];
    double seconds = 0, walked = 0, grounded = 0, lost = 0;
    for (int i = 0; i < LANDING_STEPS; i++) step(engine, walkers);
    srand48(1);
    for (int i = 0; i < STEPS; i++) {
        for (int k = 0; k < CHARACTERS; k++) steer(&walkers[k], i == 0);
        memcpy(before, walkers, sizeof before);
        double start = clock_now();
        step(engine, walkers);
        seconds += clock_now() - start;
        for (int k = 0; k < CHARACTERS; k++) {
            Vector moved = add_scaled(walkers[k].position, -1, before[k].position);
            walked += hypot(moved.x, moved.z);
            grounded += walkers[k].grounded;
        }
    }
    for (int k = 0; k < CHARACTERS; k++) lost += is_lost(walkers[k].position);
    report("step", seconds * 1000 / STEPS);
    report("walked", walked / CHARACTERS);
    report("grounded", 100 * grounded / CHARACTERS / STEPS);
    report("lost", lost);
}

/// Whether the arguments ask for characters that meet each other.
static inline bool wants_meeting(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "apart") == 0) return false;
    if (count > 1 && strcmp(arguments[1], "meeting") == 0) return true;
    fprintf(stderr, "usage: %s apart|meeting\n", arguments[0]);
    exit(2);
}

#endif
