#include "physics/slice/sensors.h"

#include "physics/collision/distance.h"

#include <stdlib.h>

bool has_sensors(const LobWorld *world) {
    return world->collider_trees[TREE_SENSOR].count + world->collider_trees[TREE_SENSOR | TREE_MOVING].count > 0;
}

static int compare_overlaps(const void *first, const void *second) {
    const SensorOverlap *a = first, *b = second;
    if (a->sensor_serial != b->sensor_serial) return a->sensor_serial < b->sensor_serial ? -1 : 1;
    return a->body_serial < b->body_serial ? -1 : a->body_serial > b->body_serial;
}

static int compare_entries(const void *first, const void *second) {
    const SensorEntry *a = first, *b = second;
    int order = compare_overlaps(&a->overlap, &b->overlap);
    return order ? order : a->hit.time < b->hit.time ? -1 : a->hit.time > b->hit.time;
}

size_t find_sensor_overlap(const LobWorld *world, SensorOverlap overlap) {
    size_t low = 0, high = world->sensor_overlap_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_overlaps(&world->sensor_overlaps[middle], &overlap) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

/// One body's query against the sensors. `hit` is its earliest overlap with the current sensor, if `found`.
typedef struct SensorQuery {
    Slice *slice;
    const Body *body;
    ColliderQuery query;
    const Arc *arc;
    bool found;
    ColliderHit hit;
} SensorQuery;

static SensorOverlap overlap_with(const SensorQuery *state, const Collider *sensor) {
    return (SensorOverlap){sensor->slot.serial, state->body->slot.serial, {id_of(state->slice->world, state->body)}};
}

static void keep_earliest(SensorQuery *state, const Collider *sensor, const Separation *separation, double t) {
    double time = state->query.time + t;
    if (state->found && time >= state->hit.time) return;
    LobFlight flight = arc_at(state->arc, t);
    double closing = lob_vec3_dot(lob_vec3_sub(collider_velocity_at(sensor, separation->point, time), flight.velocity),
                                  separation->normal);
    state->found = true;
    state->hit =
        (ColliderHit){sensor, time, greater(closing, 0), separation->point, separation->normal, flight.position};
}

static void test_piece(void *data, const ColliderPiece *piece) {
    SensorQuery *state = data;
    const ColliderQuery *query = &state->query;
    BodyShape shape = query->proxy->shape;
    TimeOfImpact toi;
    bool hits = piece_time_of_impact(piece, shape, state->arc, query->time, query->duration, &toi);
    if (is_penetrating(piece, toi.start_distance)) {
        Separation separation = piece_separation(piece, shape, state->arc->position, query->time);
        keep_earliest(state, piece->collider, &separation, 0);
    } else if (hits && !toi.unfinished && query->duration > 0)
        keep_earliest(state, piece->collider, &toi.separation, toi.time);
}

/// For a body that is not simple, which moves along the arc's chord without turning.
static void test_parts(void *data, const ColliderPiece *piece) {
    SensorQuery *state = data;
    const ColliderQuery *query = &state->query;
    LobVec3 offset = offset_at(piece->collider, query->time);
    LobVec3 travel = lob_vec3_add_scaled(query->cast.travel, piece->velocity, -query->duration);
    Frame frame = {lob_vec3_sub(state->arc->position, offset), body_frame(state->body).rotation};
    for (int i = 0; i < part_count(state->body); i++) {
        ConvexPiece part;
        place_part(&part, &state->body->geometry, i, &frame);
        Separation separation = separation_between(&part, &piece->convex, lob_vec3(0, 0, 0), INFINITY);
        double fraction =
            advance_piece(&part, travel, &piece->convex, -2 * SKIN * piece->convex.tolerance, &separation);
        if (fraction > 1) continue;
        separation.point = lob_vec3_add(separation_along(&part, &piece->convex, separation.normal).point, offset);
        keep_earliest(state, piece->collider, &separation, fraction * query->duration);
    }
}

/// Whether the body overlaps the sensor at any time in the query. A closed mesh counts as solid.
static bool overlaps_sensor(SensorQuery *state, const Collider *sensor) {
    const LobWorld *world = state->slice->world;
    LobVec3 position = state->arc->position;
    state->found = false;
    if (mesh_encloses(world, sensor, position, state->query.time)) {
        Frame frame = {offset_at(sensor, state->query.time), sensor->rotation};
        LobVec3 local = frame_to_local(&frame, position);
        LobVec3 point = in_plane(world, frame_to_world(&frame, lob_shape_closest(&sensor->shape, local)));
        keep_earliest(state, sensor,
                      &(Separation){.normal = lob_vec3_normalized(lob_vec3_sub(point, position)), .point = point}, 0);
    } else find_pieces_of(&state->query, sensor, state->body->geometry.simple ? test_piece : test_parts, state);
    return state->found;
}

static void record_entry(void *data, const Collider *sensor) {
    SensorQuery *state = data;
    Slice *slice = state->slice;
    const LobWorld *world = slice->world;
    SensorOverlap overlap = overlap_with(state, sensor);
    size_t index = find_sensor_overlap(world, overlap);
    if (index < world->sensor_overlap_count && compare_overlaps(&world->sensor_overlaps[index], &overlap) == 0) return;
    if (overlaps_sensor(state, sensor) && slice_reserve(slice, &slice->sensor_entries, &slice->sensor_entry_capacity,
                                                        slice->sensor_entry_count + 1, sizeof *slice->sensor_entries))
        slice->sensor_entries[slice->sensor_entry_count++] = (SensorEntry){overlap, state->hit};
}

static void query_sensors(Slice *slice, const Body *body, const Arc *arc, double time, double span,
                          ColliderCallback *callback) {
    CollisionProxy proxy = body_proxy(slice->world, body);
    proxy.whole_hulls = !body->geometry.simple;
    SensorQuery state = {slice, body, query_along_arc(&proxy, arc, time, span), arc};
    state.query.tree_mask = QUERY_SENSORS;
    find_colliders(&state.query, callback, &state);
}

void find_sensor_entries(Slice *slice, const Body *body, const Arc *arc, double time, double span) {
    query_sensors(slice, body, arc, time, span, record_entry);
}

static void report_entries(Slice *slice) {
    if (slice->sensor_entry_count > 1)
        qsort(slice->sensor_entries, slice->sensor_entry_count, sizeof *slice->sensor_entries, compare_entries);
    for (size_t i = 0; i < slice->sensor_entry_count; i++) {
        const SensorEntry *entry = &slice->sensor_entries[i];
        if (i > 0 && compare_overlaps(&entry[-1].overlap, &entry->overlap) == 0) continue;
        CollisionProxy proxy = body_proxy(slice->world, find_body(entry->overlap.body));
        slice_add_collider_hit(slice, &proxy, &entry->hit);
    }
}

static void record_overlap(void *data, const Collider *sensor) {
    SensorQuery *state = data;
    LobWorld *world = state->slice->world;
    if (!overlaps_sensor(state, sensor)) return;
    if (memory_reserve(world->context, &world->sensor_overlaps, &world->sensor_overlap_capacity,
                       world->sensor_overlap_count + 1, sizeof *world->sensor_overlaps))
        world->sensor_overlaps[world->sensor_overlap_count++] = overlap_with(state, sensor);
    else state->slice->out_of_memory = true;
}

void update_sensors(Slice *slice) {
    LobWorld *world = slice->world;
    if (!has_sensors(world)) {
        world->sensor_overlap_count = 0;
        return;
    }
    EACH (const Body, body, &world->bodies) {
        if (slice->statuses[body->slot.index].mode != MODE_ASLEEP) continue;
        Arc still = arc_straight((LobFlight){body->def.position}, slice->duration);
        find_sensor_entries(slice, body, &still, 0, slice->duration);
    }
    report_entries(slice);
    world->sensor_overlap_count = 0;
    EACH (const Body, body, &world->bodies) {
        Arc still = arc_straight((LobFlight){body->def.position}, 0);
        query_sensors(slice, body, &still, slice->duration, 0, record_overlap);
    }
    if (world->sensor_overlap_count > 1)
        qsort(world->sensor_overlaps, world->sensor_overlap_count, sizeof *world->sensor_overlaps, compare_overlaps);
}
