/// The scenes of turning bodies, as bodies.c and its peers all set them up and judge them. The size factor multiplies
/// the number of bodies.
#ifndef BENCH_BODIES_H
#define BENCH_BODIES_H

#include "measure.h"
#include "vector.h"

#include <stdbool.h>
#include <string.h>

enum { STEPS = 240, WORLD = -1 };
static const double DT = 1.0 / 60, GRAVITY = 9.81, MASS = 1;
static const double FRICTION = 0.6; ///< Of every contact, after an engine has combined its two sides.

typedef struct Rotation {
    double x, y, z, w;
} Rotation;

typedef struct BodyState {
    Vector position;
    Rotation rotation;
    double speed;
} BodyState;

/// A ball joint between two bodies, which do not collide. Both start unrotated.
typedef struct Socket {
    int a, b;      ///< Indices of bodies. `b` may be WORLD.
    Vector anchor; ///< In world space, at the start.
} Socket;

typedef struct Scene {
    bool has_floor; ///< At y = 0.
    double radius;  ///< Of every body, or 0 if they are boxes.
    Vector size;    ///< Of every box.
    int count, socket_count;
    BodyState *start, *end; ///< The program fills in `end`.
    Socket *sockets;
} Scene;

static inline Vector rotated(Rotation q, Vector v) {
    Vector axis = {q.x, q.y, q.z};
    return add_scaled(v, 2, cross(axis, add_scaled(cross(axis, v), q.w, v)));
}

/// Up to one radian, about any axis.
static inline Rotation random_tilt(void) {
    double y = 2 * drand48() - 1, heading = 2 * acos(-1) * drand48(), half_angle = drand48() / 2;
    double level = sqrt(1 - y * y) * sin(half_angle);
    Rotation tilt = {level * cos(heading), y * sin(half_angle), level * sin(heading), cos(half_angle)};
    return tilt;
}

/// Has room for `capacity` bodies, with two sockets each.
static inline Scene empty_scene(int capacity) {
    Scene scene;
    memset(&scene, 0, sizeof scene);
    scene.start = (BodyState *)calloc(capacity, sizeof(BodyState));
    scene.end = (BodyState *)calloc(capacity, sizeof(BodyState));
    scene.sockets = (Socket *)calloc(capacity, 2 * sizeof(Socket));
    ensure(scene.start && scene.end && scene.sockets, "");
    return scene;
}

static inline void free_scene(Scene *scene) {
    free(scene->start);
    free(scene->end);
    free(scene->sockets);
}

static inline int place_body(Scene *scene, Vector position) {
    BodyState body = {position, {0, 0, 0, 1}, 0};
    scene->start[scene->count] = body;
    return scene->count++;
}

static inline void place_socket(Scene *scene, int a, int b, Vector offset_from_a) {
    Socket socket = {a, b, add_scaled(scene->start[a].position, 1, offset_from_a)};
    scene->sockets[scene->socket_count++] = socket;
}

/// 4,000 tilted boxes fall in layers of 16 x 16. The size factor changes the layers' area.
static inline Scene heap_scene(double factor) {
    const double spacing = 0.9;
    int count = (int)ceil(4000 * factor), side = (int)ceil(16 * sqrt(factor));
    double middle = (side - 1) / 2.0;
    Scene scene = empty_scene(count);
    scene.has_floor = true;
    scene.size = vector_of(0.4, 0.2, 0.3);
    srand48(1);
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side % side, layer = i / side / side;
        place_body(&scene, vector_of((column - middle) * spacing, (layer + 1) * spacing, (row - middle) * spacing));
        scene.start[i].rotation = random_tilt();
    }
    return scene;
}

/// Unit cubes stand touching, 50 wide at the base and one deep.
static inline Scene pyramid_scene(double factor) {
    int base = (int)ceil(50 * sqrt(factor));
    Scene scene = empty_scene(base * (base + 1) / 2);
    scene.has_floor = true;
    scene.size = vector_of(1, 1, 1);
    for (int width = base; width > 0; width--)
        for (int i = 0; i < width; i++) place_body(&scene, vector_of(i - (width - 1) / 2.0, base - width + 0.5, 0));
    return scene;
}

/// A level sheet of 50 x 50 spheres, with sockets midway between neighbours, swings down from its first row.
static inline Scene joints_scene(double factor) {
    const double spacing = 0.25;
    int side = (int)ceil(50 * sqrt(factor));
    Scene scene = empty_scene(side * side);
    scene.radius = 0.1;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            int body = place_body(&scene, vector_of((column - (side - 1) / 2.0) * spacing, 0, (row + 0.5) * spacing));
            place_socket(&scene, body, row > 0 ? body - side : WORLD, vector_of(0, 0, -spacing / 2));
            if (column > 0) place_socket(&scene, body, body - 1, vector_of(-spacing / 2, 0, 0));
        }
    }
    return scene;
}

static inline Scene scene_of(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    double factor = number_argument(count, arguments, 2);
    if (strcmp(name, "heap") == 0) return heap_scene(factor);
    if (strcmp(name, "pyramid") == 0) return pyramid_scene(factor);
    if (strcmp(name, "joints") == 0) return joints_scene(factor);
    fprintf(stderr, "usage: %s heap|pyramid|joints [SIZE_FACTOR [THREADS]]\n", arguments[0]);
    exit(2);
}

/// The socket's anchor in the frame of one of its two bodies.
static inline Vector local_anchor(const Scene *scene, const Socket *socket, int body) {
    return body == WORLD ? socket->anchor : add_scaled(socket->anchor, -1, scene->start[body].position);
}

static inline Vector final_anchor(const Scene *scene, const Socket *socket, int body) {
    Vector local = local_anchor(scene, socket, body);
    return body == WORLD ? local : add_scaled(scene->end[body].position, 1, rotated(scene->end[body].rotation, local));
}

/// Reports on the bodies as they ended, in metres and m/s. A body is lost if it is under the floor or not finite.
/// `top_shift` is how far the last body moved, which is the pyramid's top.
static inline void judge_scene(const Scene *scene) {
    double lost = 0, speeds = 0, heights = 0, worst_gap = 0, gaps = 0;
    for (const BodyState *body = scene->end; body < scene->end + scene->count; body++) {
        Vector p = body->position;
        lost += !isfinite(p.x + p.y + p.z) || (scene->has_floor && p.y < 0);
        speeds += body->speed;
        heights += p.y;
    }
    report("lost", lost);
    report("speed", speeds / scene->count);
    report("height", heights / scene->count);
    report("top_shift", distance(scene->start[scene->count - 1].position, scene->end[scene->count - 1].position));
    if (scene->socket_count == 0) return;
    for (const Socket *socket = scene->sockets; socket < scene->sockets + scene->socket_count; socket++) {
        double gap = distance(final_anchor(scene, socket, socket->a), final_anchor(scene, socket, socket->b));
        worst_gap = fmax(worst_gap, gap);
        gaps += gap;
    }
    report("worst_gap", worst_gap);
    report("mean_gap", gaps / scene->socket_count);
}

#endif
