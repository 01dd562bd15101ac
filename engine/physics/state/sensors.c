/// Who enters the sensors, and who is in them. A body that leaves and comes back within one slice has stayed.
#include "physics/state/slice.h"

#include <stdlib.h>

bool has_sensors(const LobWorld *world) {
    return world->collider_catalogs[FILED_SENSOR].count + world->collider_catalogs[FILED_SENSOR | FILED_MOVING].count >
           0;
}

static int compare_visits(const void *first, const void *second) {
    const Visit *a = first, *b = second;
    if (a->sensor_serial != b->sensor_serial) return a->sensor_serial < b->sensor_serial ? -1 : 1;
    return a->body_serial < b->body_serial ? -1 : a->body_serial > b->body_serial;
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    int order = compare_visits(&a->visit, &b->visit);
    return order ? order : a->knock.time < b->knock.time ? -1 : a->knock.time > b->knock.time;
}

/// The first of the world's visits that is not before this one.
static size_t place_of(const LobWorld *world, Visit visit) {
    size_t low = 0, high = world->visit_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_visits(&world->visits[middle], &visit) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

/// One body among the sensors.
typedef struct Sensing {
    Slice *slice;
    const Body *body;
    Search search;
    const Arc *arc;
    bool found;
    Knock knock;
} Sensing;

static Visit visit_to(const Sensing *sensing, const Collider *sensor) {
    return (Visit){sensor->slot.serial, sensing->body->slot.serial, {id_of(sensing->slice->world, sensing->body)}};
}

static void note(Sensing *sensing, const Collider *sensor, const Gap *gap, double t) {
    double time = sensing->search.time + t;
    if (sensing->found && time >= sensing->knock.time) return;
    LobFlight flight = arc_at(sensing->arc, t);
    double closing = lob_vec3_dot(lob_vec3_sub(sensor->velocity, flight.velocity), gap->normal);
    sensing->found = true;
    sensing->knock = (Knock){sensor, time, greater(closing, 0), gap->point, gap->normal, flight.position};
}

static void try_piece(void *data, const Obstacle *obstacle) {
    Sensing *sensing = data;
    const Search *search = &sensing->search;
    Form form = search->traveller->form;
    Meeting meeting;
    bool meets = sweep_obstacle(obstacle, form, sensing->arc, search->time, search->duration, &meeting);
    if (meeting.start_distance < -2 * obstacle->piece.slack) {
        Gap gap = gap_to(obstacle, form, sensing->arc->position, search->time);
        note(sensing, obstacle->collider, &gap, 0);
    } else if (meets && !meeting.unfinished && search->duration > 0)
        note(sensing, obstacle->collider, &meeting.gap, meeting.time);
}

/// Whether the body is in the sensor at some time in the search. To a sensor, a closed mesh is solid.
static bool comes_inside(Sensing *sensing, const Collider *sensor) {
    const LobShape *shape = &sensor->def.shape;
    LobVec3 position = sensing->arc->position, offset = offset_at(sensor, sensing->search.time);
    sensing->found = false;
    if (shape->kind == LOB_SHAPE_MESH && lob_shape_contains(shape, lob_vec3_sub(position, offset))) {
        LobVec3 point = lob_vec3_add(lob_shape_closest(shape, lob_vec3_sub(position, offset)), offset);
        note(sensing, sensor, &(Gap){.normal = lob_vec3_normalized(lob_vec3_sub(point, position)), .point = point}, 0);
    } else search_pieces_of(&sensing->search, sensor, try_piece, sensing);
    return sensing->found;
}

static void try_entry(void *data, const Collider *sensor) {
    Sensing *sensing = data;
    Slice *slice = sensing->slice;
    const LobWorld *world = slice->world;
    Visit visit = visit_to(sensing, sensor);
    size_t place = place_of(world, visit);
    if (place < world->visit_count && compare_visits(&world->visits[place], &visit) == 0) return;
    if (comes_inside(sensing, sensor) &&
        slice_reserve(slice, &slice->entries, &slice->entry_capacity, slice->entry_count + 1, sizeof *slice->entries))
        slice->entries[slice->entry_count++] = (Entry){visit, sensing->knock};
}

static void search_sensors(Slice *slice, const Body *body, const Arc *arc, double time, double span,
                           ColliderFound *found) {
    Traveller traveller = body_traveller(slice->world, body);
    Sensing sensing = {slice, body, search_along(&traveller, arc, time, span), arc};
    sensing.search.catalogs = SEARCH_SENSORS;
    search_colliders(&sensing.search, found, &sensing);
}

void sense_along(Slice *slice, const Body *body, const Arc *arc, double time, double span) {
    search_sensors(slice, body, arc, time, span, try_entry);
}

static void report_entries(Slice *slice) {
    if (slice->entry_count > 1) qsort(slice->entries, slice->entry_count, sizeof *slice->entries, compare_entries);
    for (size_t i = 0; i < slice->entry_count; i++) {
        const Entry *entry = &slice->entries[i];
        if (i > 0 && compare_visits(&entry[-1].visit, &entry->visit) == 0) continue;
        Traveller traveller = body_traveller(slice->world, find_body(entry->visit.body));
        report_knock(slice, &traveller, &entry->knock);
    }
}

static void try_visit(void *data, const Collider *sensor) {
    Sensing *sensing = data;
    LobWorld *world = sensing->slice->world;
    if (!comes_inside(sensing, sensor)) return;
    if (memory_reserve(world->context, &world->visits, &world->visit_capacity, world->visit_count + 1,
                       sizeof *world->visits))
        world->visits[world->visit_count++] = visit_to(sensing, sensor);
    else sensing->slice->short_of_memory = true;
}

void finish_sensors(Slice *slice) {
    LobWorld *world = slice->world;
    if (!has_sensors(world)) {
        world->visit_count = 0;
        return;
    }
    EACH (const Body, body, &world->bodies) {
        if (slice->roles[body->slot.index].part != PART_IDLE) continue;
        Arc still = arc_straight((LobFlight){body->def.position}, slice->duration);
        sense_along(slice, body, &still, 0, slice->duration);
    }
    report_entries(slice);
    world->visit_count = 0;
    EACH (const Body, body, &world->bodies) {
        Arc still = arc_straight((LobFlight){body->def.position}, 0);
        search_sensors(slice, body, &still, slice->duration, 0, try_visit);
    }
    if (world->visit_count > 1) qsort(world->visits, world->visit_count, sizeof *world->visits, compare_visits);
}

size_t lob_collider_bodies(LobCollider collider, LobBody *bodies, size_t capacity) {
    const Collider *sensor = find_collider(collider);
    if (!sensor || !sensor->def.sensor) return 0;
    const LobWorld *world = collider.id.world;
    size_t count = 0;
    for (size_t i = place_of(world, (Visit){sensor->slot.serial});
         i < world->visit_count && world->visits[i].sensor_serial == sensor->slot.serial; i++) {
        if (!find_body(world->visits[i].body)) continue;
        if (count < capacity) bodies[count] = world->visits[i].body;
        count++;
    }
    return count;
}
