/// Projects the part of a tile map that is in view: its outline in the line pass, and its faces in the others.
#include "render/project/projector.h"
#include "render/project/tile_outline.h"

/// Of the strip that is filled behind a ledge with no depth, in cells.
static const double LEDGE_THICKNESS = 0.2;

typedef struct TilePass {
    Projector *projector;
    TileWindow window;
    LobMatrix to_eye; ///< From cells.
    const Style *style;
    Pass pass;
    Argb background;
} TilePass;

static LobVec3 eye_point(const TilePass *tiles, LobVec2 point, double z) {
    return transform_point(&tiles->to_eye, lob_vec3(point.x, point.y, z));
}

static void emit_quad(const TilePass *tiles, const EyeVertex corners[4]) {
    for (int i = 2; i < 4; i++) {
        // A slope that reaches the floor has two corners in one place.
        if (lob_vec3_is_zero(lob_vec3_sub(corners[i - 1].point, corners[i].point)) ||
            lob_vec3_is_zero(lob_vec3_sub(corners[0].point, corners[i].point)))
            continue;
        emit_face(tiles->projector, (EyeVertex[]){corners[0], corners[i - 1], corners[i]}, tiles->style, tiles->pass,
                  tiles->background);
    }
}

/// A face that is parallel to the map. A texture repeats in each cell.
static void emit_front(const TilePass *tiles, const LobVec2 points[4], double z) {
    EyeVertex corners[4];
    for (int i = 0; i < 4; i++) corners[i] = (EyeVertex){eye_point(tiles, points[i], z), points[i]};
    emit_quad(tiles, corners);
}

/// The face that a run sweeps through the map's depth.
static void emit_wall(const TilePass *tiles, TileRun run, double z) {
    bool is_upright = run.from.x == run.to.x;
    EyeVertex corners[4];
    for (int i = 0; i < 4; i++) {
        LobVec2 point = i < 2 ? run.from : run.to;
        double depth = i == 0 || i == 3 ? z : -z;
        corners[i] = (EyeVertex){eye_point(tiles, point, depth),
                                 is_upright ? lob_vec2(z - depth, point.y) : lob_vec2(point.x, z - depth)};
    }
    emit_quad(tiles, corners);
}

static void emit_run_face(const TilePass *tiles, const TileEntry *tile, TileRun run) {
    LobVec2 shift = lob_vec2_scale(tile->one_way, LEDGE_THICKNESS);
    if (tile->half_depth > 0) emit_wall(tiles, run, tile->half_depth);
    else if (tile->kind == TILE_LEDGE)
        emit_front(tiles, (LobVec2[]){run.from, run.to, lob_vec2_sub(run.to, shift), lob_vec2_sub(run.from, shift)}, 0);
}

static void emit_run_lines(const TilePass *tiles, const TileEntry *tile, TileRun run) {
    double z = tile->half_depth;
    LobVec3 from = eye_point(tiles, run.from, z), to = eye_point(tiles, run.to, z);
    emit_line(tiles->projector, from, to);
    if (z == 0) return;
    LobVec3 back_from = eye_point(tiles, run.from, -z), back_to = eye_point(tiles, run.to, -z);
    emit_line(tiles->projector, back_from, back_to);
    // A block's outline is closed, so the corner at this run's end is drawn as the next one's start.
    if (run.starts_at_corner) emit_line(tiles->projector, from, back_from);
    if (tile->kind == TILE_LEDGE) emit_line(tiles->projector, to, back_to);
}

static void emit_runs(const TilePass *tiles, Cell cell, const TileEntry *tile) {
    for (TileSide side = 0; side < SIDE_COUNT; side++) {
        TileRun run;
        if (!find_tile_run(&tiles->window, cell, tile, side, &run)) continue;
        if (tiles->pass == PASS_LINES) emit_run_lines(tiles, tile, run);
        else emit_run_face(tiles, tile, run);
    }
}

static void emit_shape(const TilePass *tiles, Cell cell, const TileEntry *tile) {
    LobMatrix to_cell = lob_mat4_translate(lob_vec3(cell.x + 0.5, cell.y + 0.5, 0));
    LobMatrix in_map = lob_matrix_mul(&to_cell, &tile->shape.at);
    PlacedMesh shape = {tile->shape.mesh, lob_matrix_mul(&tiles->window.drawn->at, &in_map),
                        tile->shape.triangle_count};
    project_mesh(tiles->projector, &shape, tiles->style, tiles->pass, tiles->background);
}

/// Whether one face can cover both tiles. `next` may be NULL.
static bool is_level_with(const TileEntry *tile, const TileEntry *next) {
    return next && next->is_drawn && next->kind == TILE_BLOCK && next->half_depth == tile->half_depth &&
           tile->left == tile->right && next->left == tile->left && next->right == tile->left;
}

/// The front and back of the blocks in one row.
static void emit_row_fronts(const TilePass *tiles, int y) {
    const TileWindow *window = &tiles->window;
    for (int x = window->min.x, end; x <= window->max.x && !tiles->projector->failed; x = end) {
        const TileEntry *tile = tile_at(window, (Cell){x, y});
        end = x + 1;
        if (!tile || !tile->is_drawn || tile->kind != TILE_BLOCK) continue;
        while (end <= window->max.x && is_level_with(tile, tile_at(window, (Cell){end, y}))) end++;
        LobVec2 points[] = {{x, y}, {end, y}, {end, y + tile->right}, {x, y + tile->left}};
        if (tile->half_depth > 0) emit_front(tiles, points, -tile->half_depth);
        emit_front(tiles, points, tile->half_depth);
    }
}

static void emit_cell(const TilePass *tiles, Cell cell) {
    const TileEntry *tile = tile_at(&tiles->window, cell);
    if (!tile || !tile->is_drawn) return;
    if (tile->kind == TILE_SHAPE) emit_shape(tiles, cell, tile);
    else if (tiles->pass == PASS_LINES || tile->half_depth > 0 || tile->kind == TILE_LEDGE)
        emit_runs(tiles, cell, tile);
}

void project_tiles(Projector *projector, const TilesCommand *command, Pass pass, Argb background) {
    const Projection *projection = &projector->projection;
    TilePass tiles = {projector,
                      find_visible_cells(command->drawn, projection, projector->line_style.width / 2 + 1),
                      lob_matrix_mul(&projection->view, &command->drawn->at),
                      &command->command.style,
                      pass,
                      background};
    for (int y = tiles.window.min.y; y <= tiles.window.max.y; y++) {
        if (pass != PASS_LINES) emit_row_fronts(&tiles, y);
        for (int x = tiles.window.min.x; x <= tiles.window.max.x && !projector->failed; x++)
            emit_cell(&tiles, (Cell){x, y});
    }
}
