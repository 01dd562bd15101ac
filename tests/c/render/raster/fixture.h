/// A small picture to draw on and measure: white on black, seen from the origin along -Z with a field of view of a
/// quarter turn. A point at depth 1 with x = 1 lies on the right edge of a square picture.
#ifndef TESTS_RENDER_RASTER_FIXTURE_H
#define TESTS_RENDER_RASTER_FIXTURE_H

#include "../../support.h"

#include "render/raster/canvas_private.h"

#include <string.h>

static const LobColor WHITE = {1, 1, 1, 1};

typedef struct Stage {
    Canvas *canvas;
    DrawList list;
    Camera camera;
    LobVec2 size;
} Stage;

static inline Style white_style(void) {
    Style style = style_default();
    style.color = 0xffffffff;
    return style;
}

static inline void stage_draw(Stage *stage) {
    View view = camera_view(&stage->camera, (Orbit){0}, stage->size);
    LobError error;
    if (!canvas_draw_scene(stage->canvas, &stage->list, &view, &error)) fail_msg("%s", error.message);
}

static inline Stage stage_open(int width, int height, double scale) {
    Stage stage = {canvas_create((LobWorkers){0}, NULL), draw_list_new(NULL), camera_default(), {width, height}};
    assert_true(canvas_resize(stage.canvas, (int)(width * scale), (int)(height * scale), scale, NULL));
    stage.list.background = (LobColor){0, 0, 0, 1};
    stage.camera.position = lob_vec3(0, 0, 0);
    stage.camera.target = lob_vec3(0, 0, -1);
    stage.camera.fov = LOB_PI / 2;
    stage_draw(&stage);
    return stage;
}

static inline void stage_close(Stage *stage) {
    draw_list_free(&stage->list);
    canvas_destroy(stage->canvas);
}

static inline void *stage_add(Stage *stage, CommandKind kind, Style style, size_t size) {
    void *command = draw_list_add(&stage->list, kind, &style, size, 1, NULL);
    assert_non_null(command);
    return command;
}

static inline void stage_path(Stage *stage, CommandKind kind, Style style, const LobVec3 *points, size_t count) {
    PathCommand *path = stage_add(stage, kind, style, sizeof *path + count * sizeof *points);
    path->count = count;
    memcpy(path->points, points, count * sizeof *points);
}

static inline void stage_mesh(Stage *stage, const LobMesh *mesh, LobMatrix at, Style style) {
    MeshCommand *command = stage_add(stage, COMMAND_MESH, style, sizeof *command);
    *command = (MeshCommand){command->command, lob_mesh_data(mesh), at};
}

static inline void stage_disc(Stage *stage, LobSphere sphere, Paint paint) {
    DiscCommand *command = stage_add(stage, COMMAND_DISC, (Style){.fill = paint}, sizeof *command);
    command->sphere = sphere;
}

static inline Places given_places(const void *places) {
    return *(const Places *)places;
}

static inline void stage_swarm(Stage *stage, const LobMesh *mesh, const Places *places, Style style) {
    SwarmCommand *command = stage_add(stage, COMMAND_SWARM, style, sizeof *command);
    *command = (SwarmCommand){command->command, mesh ? lob_mesh_data(mesh) : NULL, places, given_places};
}

static inline LobMesh *cube_of(double side) {
    return lob_mesh_box(NULL, lob_vec3(side, side, side), (int[]){1, 1, 1}, NULL);
}

static inline Paint pixel_at(const Stage *stage, int x, int y) {
    Pixels pixels = canvas_pixels(stage->canvas);
    return pixels.data[y * pixels.width + x];
}

/// How much of the pixel is covered in white: the square of its green.
static inline double light_at(const Stage *stage, int x, int y) {
    return pow((pixel_at(stage, x, y) >> 8 & 255) / 255.0, 2);
}

static inline double light_in(const Stage *stage, Area area) {
    double sum = 0;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) sum += light_at(stage, x, y);
    return sum;
}

static inline double all_light(const Stage *stage) {
    Pixels pixels = canvas_pixels(stage->canvas);
    return light_in(stage, (Area){0, 0, pixels.width, pixels.height});
}

#endif
