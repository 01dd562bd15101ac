/// Times one drawing workload, from draw list to pixels under a moving camera, and prints its median and
/// fastest picture in milliseconds.
///   lines WORKLOAD [SIZE_FACTOR [THREADS]]
/// A peer draws the same edges with SDL2_gfx's aalineRGBA. Projecting them is not included in its time.
#include "measure.h"

#include "base/context.h"
#include "render/project/projector.h"
#include "render/raster/canvas.h"

#include <SDL.h>
#include <SDL2_gfxPrimitives.h>
#include <lob/mesh_builders.h>

enum { WARM_UP_FRAMES = 3, FRAMES = 41 };

typedef enum Method { AS_PARTICLES, AS_DOTS, AS_MESHES, AS_LINES } Method;

typedef struct Workload {
    const char *name;
    Method method;
    double count;
    double box_size; ///< 0.29 is about 5 pixels wide at scale 1.
    int scale;
    HiddenMode hidden;
    bool is_peer;
} Workload;

static const Workload WORKLOADS[] = {
    {"boxes", AS_PARTICLES, 1e4, 0.29, 1, HIDDEN_DEFAULT},
    {"boxes-peer", AS_PARTICLES, 1e4, 0.29, 1, HIDDEN_DEFAULT, true},
    {"boxes-4k", AS_PARTICLES, 1e4, 0.29, 3, HIDDEN_DEFAULT},
    {"large-boxes", AS_PARTICLES, 1e5, 2, 1, HIDDEN_DEFAULT},
    {"meshes", AS_MESHES, 1e4, 0.29, 1, HIDDEN_DEFAULT},
    {"hidden", AS_MESHES, 1e4, 0.29, 1, HIDDEN_HIDE},
    {"long", AS_LINES, 2e3, 0.29, 1, HIDDEN_DEFAULT},
    {"long-peer", AS_LINES, 2e3, 0.29, 1, HIDDEN_DEFAULT, true},
    {"dots", AS_DOTS, 1e6, 0.29, 1, HIDDEN_DEFAULT},
};

static LobError error;

static void *require_non_null(void *result) {
    ensure(result != NULL, error.message);
    return result;
}

/// Random positions, all of which stay in view.
static Positions make_cloud(size_t count) {
    double *values = require_non_null(malloc(3 * count * sizeof *values));
    LobRandom random = lob_random_seeded(1);
    for (size_t i = 0; i < 3 * count; i++) values[i] = lob_random_uniform(&random, -1, 1) * (i / count == 1 ? 12 : 22);
    return (Positions){count, values, values + count, values + 2 * count};
}

static Positions get_positions(const void *cloud) {
    return *(const Positions *)cloud;
}

static LobVec3 position_at(const Positions *cloud, size_t i) {
    return lob_vec3(cloud->x[i % cloud->count], cloud->y[i % cloud->count], cloud->z[i % cloud->count]);
}

static void fill_list(DrawList *list, const Workload *workload, const Positions *cloud, const LobMeshData *box) {
    Style style = style_default();
    style.hidden = (uint8_t)workload->hidden;
    if (workload->method == AS_PARTICLES || workload->method == AS_DOTS) {
        if (workload->method == AS_DOTS) style.width = 2;
        InstancesCommand *command = require_non_null(
            draw_list_add(list, COMMAND_INSTANCES, &style, sizeof *command, (double)cloud->count, &error));
        *command = (InstancesCommand){command->command, workload->method == AS_DOTS ? NULL : box, cloud, get_positions};
    }
    for (size_t i = 0; workload->method == AS_MESHES && i < cloud->count; i++) {
        MeshCommand *mesh = require_non_null(draw_list_add(list, COMMAND_MESH, &style, sizeof *mesh, 12, &error));
        mesh->placed = (PlacedMesh){box, lob_mat4_translate(position_at(cloud, i)), box->triangle_count};
    }
    for (size_t i = 0; workload->method == AS_LINES && i < cloud->count; i++) {
        PathCommand *path =
            require_non_null(draw_list_add(list, COMMAND_PATH, &style, sizeof *path + 2 * sizeof(LobVec3), 2, &error));
        path->count = 2;
        path->points[0] = position_at(cloud, i);
        path->points[1] = position_at(cloud, i + 1);
    }
}

static View view_at(int frame) {
    Camera camera = camera_default();
    camera.position = lob_vec3_from_spherical((LobSpherical){72, 0.03 * frame, 1.3});
    camera.target = lob_vec3(0, -2, 0);
    return camera_view(&camera, (Orbit){0}, lob_vec2(1280, 720));
}

static double time_lob(Canvas *canvas, const DrawList *list, const View *view) {
    double start = clock_now();
    ensure(canvas_draw_scene(canvas, list, view, &error), error.message);
    return clock_now() - start;
}

typedef struct Edges {
    Projector projector;
    Sint16 (*ends)[4];
    size_t count, capacity;
} Edges;

static void collect_edge(Projector *self, const ScreenLine *line) {
    Edges *edges = (Edges *)self;
    ensure(memory_reserve(NULL, &edges->ends, &edges->capacity, edges->count + 1, sizeof *edges->ends), error.message);
    Sint16 ends[4] = {(Sint16)line->a.x, (Sint16)line->a.y, (Sint16)line->b.x, (Sint16)line->b.y};
    memcpy(edges->ends[edges->count++], ends, sizeof ends);
}

static double time_peer(Canvas *canvas, const DrawList *list, const View *view) {
    Edges edges = {{projection_from_view(view, 1), collect_edge, .error = &error}};
    project_pass(&edges.projector, list, PASS_LINES);
    Pixels pixels = canvas_pixels(canvas);
    SDL_Surface *surface = require_non_null(SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.data, pixels.width, pixels.height, 32, pixels.width * 4, SDL_PIXELFORMAT_ARGB8888));
    SDL_Renderer *renderer = require_non_null(SDL_CreateSoftwareRenderer(surface));
    double start = clock_now();
    SDL_FillRect(surface, NULL, argb_from_color(list->background));
    for (size_t i = 0; i < edges.count; i++)
        aalineRGBA(renderer, edges.ends[i][0], edges.ends[i][1], edges.ends[i][2], edges.ends[i][3], 216, 222, 233,
                   255);
    SDL_RenderFlush(renderer);
    double seconds = clock_now() - start;
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    free(edges.ends);
    return seconds;
}

static void measure(const Workload *workload, double factor, int threads) {
    LobPool *pool = require_non_null(lob_pool_create(threads, &error));
    Canvas *canvas = require_non_null(canvas_create(lob_pool_workers(pool), &error));
    int scale = workload->scale;
    ensure(canvas_resize(canvas, 1280 * scale, 720 * scale, scale, &error), error.message);
    LobMesh *box = require_non_null(
        lob_mesh_box(NULL, lob_vec3_scale(lob_vec3(1, 1, 1), workload->box_size), (int[]){1, 1, 1}, &error));
    Positions cloud = make_cloud((size_t)ceil(workload->count * factor));
    DrawList list = draw_list_new(NULL);
    fill_list(&list, workload, &cloud, lob_mesh_data(box));

    double seconds[WARM_UP_FRAMES + FRAMES];
    for (int frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
        View view = view_at(frame);
        seconds[frame] = (workload->is_peer ? time_peer : time_lob)(canvas, &list, &view);
    }
    report("picture", 1000 * median(seconds + WARM_UP_FRAMES, FRAMES));
    report("fastest", 1000 * seconds[WARM_UP_FRAMES]);

    draw_list_free(&list);
    free((double *)cloud.x);
    lob_mesh_release(box);
    canvas_destroy(canvas);
    lob_pool_destroy(pool);
}

int main(int count, char **arguments) {
    for (size_t i = 0; i < COUNT_OF(WORKLOADS) && count > 1; i++) {
        if (strcmp(arguments[1], WORKLOADS[i].name) != 0) continue;
        measure(&WORKLOADS[i], number_argument(count, arguments, 2), (int)number_argument(count, arguments, 3));
        return 0;
    }
    fputs("lines WORKLOAD [SIZE_FACTOR [THREADS]]\nWorkloads:", stderr);
    for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++) fprintf(stderr, " %s", WORKLOADS[i].name);
    fputs("\n", stderr);
    return 2;
}
