/// The ball pit, as pit.c and pit_peer.cpp both set it up and judge it: 10,000 spheres without friction fall into a
/// square of 10 m, walled by planes. Another size factor changes the pit's area, and leaves its depth.
#ifndef BENCH_PIT_H
#define BENCH_PIT_H

#include "measure.h"

#include <math.h>

enum { STEPS = 180, WALLS = 5 };
static const double DT = 1.0 / 60, GRAVITY = 9.81, RADIUS = 0.15, BOUNCE = 0.3;
static const double WALL_NORMALS[WALLS][3] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

typedef struct Ball {
    double x, y, z, speed;
} Ball;

typedef struct Pit {
    int count;
    double side;
    Ball *balls;
} Pit;

/// The balls start apart, on a shaken lattice 0.4 m wide.
static inline Pit pit_of(double factor) {
    Pit pit = {(int)ceil(1e4 * factor), 10 * sqrt(factor), NULL};
    pit.balls = (Ball *)calloc(pit.count, sizeof(Ball));
    ensure(pit.balls != NULL, "");
    int columns = (int)ceil(25 * sqrt(factor));
    double cell = pit.side / columns, play = 0.9 * (cell - 2 * RADIUS);
    srand48(1);
    for (int i = 0; i < pit.count; i++) {
        int column = i % columns, row = i / columns % columns, layer = i / columns / columns;
        pit.balls[i].x = (column + 0.5) * cell - pit.side / 2 + (drand48() - 0.5) * play;
        pit.balls[i].y = 0.5 + layer * cell + (drand48() - 0.5) * play;
        pit.balls[i].z = (row + 0.5) * cell - pit.side / 2 + (drand48() - 0.5) * play;
    }
    return pit;
}

/// Along its normal, from the origin.
static inline double wall_offset(const Pit *pit, int wall) {
    return wall == 0 ? 0 : -pit->side / 2;
}

typedef struct Overlaps {
    double worst, sum, count;
} Overlaps;

static inline void note_overlap(Overlaps *overlaps, double depth) {
    if (depth <= 0) return;
    overlaps->worst = fmax(overlaps->worst, depth);
    overlaps->sum += depth;
    overlaps->count++;
}

/// Reports on the balls as they ended: how many left the pit, and their overlaps in per cent of the radius.
static inline void judge_pit(Pit *pit) {
    qsort(pit->balls, pit->count, sizeof(Ball), ascending); // by x
    Overlaps overlaps = {0, 0, 0};
    double escaped = 0, speeds = 0, heights = 0;
    for (const Ball *a = pit->balls, *end = a + pit->count; a < end; a++) {
        escaped += !(fabs(a->x) < pit->side / 2 && fabs(a->z) < pit->side / 2 && a->y > 0);
        speeds += a->speed;
        heights += a->y;
        for (int wall = 0; wall < WALLS; wall++) {
            const double *n = WALL_NORMALS[wall];
            note_overlap(&overlaps, RADIUS + wall_offset(pit, wall) - (n[0] * a->x + n[1] * a->y + n[2] * a->z));
        }
        for (const Ball *b = a + 1; b < end && b->x - a->x < 2 * RADIUS; b++)
            note_overlap(&overlaps, 2 * RADIUS - sqrt(pow(b->x - a->x, 2) + pow(b->y - a->y, 2) + pow(b->z - a->z, 2)));
    }
    report("escaped", escaped);
    report("worst_overlap", 100 * overlaps.worst / RADIUS);
    report("mean_overlap", 100 * overlaps.sum / fmax(overlaps.count, 1) / RADIUS);
    report("speed", speeds / pit->count);
    report("height", heights / pit->count);
}

#endif
