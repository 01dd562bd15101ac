/// A small picture to draw on and measure: white on black, seen from the origin along -Z with a field of view of a
/// quarter turn. A point at depth 1 with x = 1 lies on the right edge of a square picture.
#ifndef TESTS_RENDER_RASTER_FIXTURE_H
#define TESTS_RENDER_RASTER_FIXTURE_H

#include "../../support.h"

#include "render/raster/canvas_private.h"

#include <string.h>

static const LobColor WHITE = {1, 1, 1, 1};

typedef struct Fixture {
    Canvas *canvas;
    DrawList list;
    Camera camera;
    LobVec2 size;
} Fixture;

static inline Style white_style(void) {
    Style style = style_default();
    style.color = 0xffffffff;
    return style;
}

static inline void fixture_draw(Fixture *fixture) {
    View view = camera_view(&fixture->camera, (Orbit){0}, fixture->size);
    LobError error;
    if (!canvas_draw_scene(fixture->canvas, &fixture->list, &view, &error)) fail_msg("%s", error.message);
}

static inline Fixture fixture_open(int width, int height, double scale) {
    Fixture fixture = {canvas_create((LobWorkers){0}, NULL), draw_list_new(NULL), camera_default(), {width, height}};
    assert_true(canvas_resize(fixture.canvas, (int)(width * scale), (int)(height * scale), scale, NULL));
    fixture.list.background = (LobColor){0, 0, 0, 1};
    fixture.camera.position = lob_vec3(0, 0, 0);
    fixture.camera.target = lob_vec3(0, 0, -1);
    fixture.camera.fov = LOB_PI / 2;
    fixture_draw(&fixture);
    return fixture;
}

static inline void fixture_close(Fixture *fixture) {
    draw_list_free(&fixture->list);
    canvas_destroy(fixture->canvas);
}

static inline void *fixture_add(Fixture *fixture, CommandKind kind, Style style, size_t size) {
    void *command = draw_list_add(&fixture->list, kind, &style, size, 1, NULL);
    assert_non_null(command);
    return command;
}

static inline void fixture_add_path(Fixture *fixture, CommandKind kind, Style style, const LobVec3 *points,
                                    size_t count) {
    PathCommand *path = fixture_add(fixture, kind, style, sizeof *path + count * sizeof *points);
    path->count = count;
    memcpy(path->points, points, count * sizeof *points);
}

static inline void fixture_add_mesh(Fixture *fixture, const LobMesh *mesh, LobMatrix at, Style style) {
    MeshCommand *command = fixture_add(fixture, COMMAND_MESH, style, sizeof *command);
    command->placed = placed_mesh(mesh, at);
}

/// A path for each edge, so that none is splatted.
static inline void fixture_add_edges(Fixture *fixture, const LobMesh *mesh, LobMatrix at, Style style) {
    const LobMeshData *data = lob_mesh_data(mesh);
    for (const LobEdge *edge = data->edges; edge < data->edges + data->edge_count; edge++) {
        LobVec3 ends[] = {lob_mat4_point(&at, data->vertices[edge->a]), lob_mat4_point(&at, data->vertices[edge->b])};
        fixture_add_path(fixture, COMMAND_PATH, style, ends, 2);
    }
}

static inline void fixture_add_disc(Fixture *fixture, LobSphere sphere, Argb color) {
    DiscCommand *command = fixture_add(fixture, COMMAND_DISC, (Style){.fill = color}, sizeof *command);
    command->sphere = sphere;
}

static inline Positions given_positions(const void *positions) {
    return *(const Positions *)positions;
}

static inline void fixture_add_instances(Fixture *fixture, const LobMesh *mesh, const Positions *positions,
                                         Style style) {
    InstancesCommand *command = fixture_add(fixture, COMMAND_INSTANCES, style, sizeof *command);
    *command = (InstancesCommand){command->command, mesh ? lob_mesh_data(mesh) : NULL, positions, given_positions};
}

static inline LobMesh *cube_of(double side) {
    return lob_mesh_box(NULL, lob_vec3(side, side, side), (int[]){1, 1, 1}, NULL);
}

static inline Argb pixel_at(const Fixture *fixture, int x, int y) {
    Pixels pixels = canvas_pixels(fixture->canvas);
    return pixels.data[y * pixels.width + x];
}

/// The pixel's coverage by white, in linear light: the square of its green channel.
static inline double light_at(const Fixture *fixture, int x, int y) {
    return pow((pixel_at(fixture, x, y) >> 8 & 255) / 255.0, 2);
}

static inline double light_in(const Fixture *fixture, PixelRect rect) {
    double sum = 0;
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++) sum += light_at(fixture, x, y);
    return sum;
}

static inline double total_light(const Fixture *fixture) {
    Pixels pixels = canvas_pixels(fixture->canvas);
    return light_in(fixture, (PixelRect){0, 0, pixels.width, pixels.height});
}

#endif
