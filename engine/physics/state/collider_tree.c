#include "physics/state/collider_tree.h"

#include "shapes/mesh_shape.h"

// Keeping the catalogs.

static void place(const LobWorld *world, Collider *collider) {
    const Body *parent = find_body(collider->def.parent);
    const LobShape *shape = &collider->def.shape;
    collider->offset = lob_collider_offset((LobCollider){id_of(world, collider)});
    collider->velocity = parent ? lob_vec3_add(collider->def.velocity, parent->def.velocity) : collider->def.velocity;
    double extent = shape->kind == LOB_SHAPE_PLANE
                        ? largest_component(shape->plane.point)
                        : greater(largest_component(collider->bounds.min), largest_component(collider->bounds.max));
    collider->slack = slack_of((extent + largest_component(collider->offset)) / 16);
}

static void list(LobWorld *world, int filing) {
    Catalog *catalog = &world->collider_catalogs[filing];
    catalog_drop_tree(world->context, catalog);
    catalog->count = 0;
    catalog->listed = true;
    EACH (Collider, collider, &world->colliders) {
        if (filing_of(collider) != filing) continue;
        catalog->slots[catalog->count++] = collider->slot.index;
        place(world, collider);
    }
}

static void bring_up_to_date(LobWorld *world) {
    for (int filing = 0; filing < COLLIDER_CATALOGS; filing++) {
        Catalog *catalog = &world->collider_catalogs[filing];
        if (!catalog->listed) list(world, filing);
        else if (filing & FILED_MOVING && !world->movers_placed) {
            catalog_drop_tree(world->context, catalog);
            for (size_t i = 0; i < catalog->count; i++) place(world, collider_at(world, catalog->slots[i]));
        }
    }
    world->movers_placed = true;
}

typedef struct Span {
    const LobWorld *world;
    double duration;
} Span;

static LobBounds swept_bounds(const void *data, uint32_t slot) {
    const Span *span = data;
    const Collider *collider = collider_at(span->world, slot);
    LobVec3 end = offset_at(collider, span->duration);
    LobBounds bounds = {lob_vec3_add(collider->bounds.min, lob_vec3_min(collider->offset, end)),
                        lob_vec3_add(collider->bounds.max, lob_vec3_max(collider->offset, end))};
    return bounds_grown(bounds, 2 * SKIN * collider->slack);
}

void scenery_prepare(LobWorld *world, double duration) {
    world->movers_placed = false;
    bring_up_to_date(world);
    for (int filing = 0; filing < COLLIDER_CATALOGS; filing++)
        catalog_build_tree(world->context, &world->collider_catalogs[filing], swept_bounds, &(Span){world, duration});
}

void scenery_prepare_question(LobWorld *world) {
    bring_up_to_date(world);
    for (int filing = 0; filing < COLLIDER_CATALOGS; filing++) {
        Catalog *catalog = &world->collider_catalogs[filing];
        // A tree reorders its list, so one that a step will use is built at once, as the step would have.
        if (!(filing & FILED_MOVING) || catalog_wants_tree(catalog))
            catalog_build_tree(world->context, catalog, swept_bounds, &(Span){world, 0});
    }
}

void scenery_advance(LobWorld *world, double duration) {
    world->longest_skip = 0;
    for (int filing = FILED_MOVING; filing < COLLIDER_CATALOGS; filing += FILED_SENSOR) {
        const Catalog *catalog = &world->collider_catalogs[filing];
        for (size_t i = 0; i < catalog->count; i++) {
            Collider *collider = collider_at(world, catalog->slots[i]);
            LobColliderDef *def = &collider->def;
            def->position =
                within_limits((LobFlight){lob_vec3_add_scaled(def->position, def->velocity, duration)}).position;
            if (!def->parent.id.world || def->sensor) continue;
            LobVec3 offset = lob_collider_offset((LobCollider){id_of(world, collider)});
            world->longest_skip =
                greater(world->longest_skip, lob_vec3_distance(offset, offset_at(collider, duration)));
        }
    }
    world->movers_placed = false;
}

// Searches.

static double slack_at(const Traveller *traveller, LobVec3 position) {
    return slack_of(largest_component(position) + largest_component(traveller->form.half));
}

Search search_around(const Traveller *traveller, LobVec3 position, double time, double reach) {
    reach += 2 * SKIN * slack_at(traveller, position);
    Probe probe = {position, {0, 0, 0}, lob_vec3_add(traveller->form.half, lob_vec3(reach, reach, reach)), 1};
    return (Search){traveller, probe, time, 0, SEARCH_SOLIDS};
}

Search search_along(const Traveller *traveller, const Arc *arc, double time, double duration) {
    Search search = search_around(traveller, arc->position, time, 0);
    search.probe.travel = lob_vec3_sub(arc_at(arc, duration).position, arc->position);
    search.probe.half = lob_vec3_add(search.probe.half, arc_sag(arc, duration));
    search.duration = duration;
    return search;
}

static bool meets(const Traveller *traveller, const Collider *collider) {
    return groups_meet(traveller->group, collider->def.group) &&
           !(collider->def.parent.id.world && collider->def.parent.id.index == traveller->body);
}

/// The probe in the collider's space.
static Probe probe_past(const Search *search, const Collider *collider) {
    double margin = 2 * SKIN * collider->slack;
    return (Probe){lob_vec3_sub(search->probe.origin, offset_at(collider, search->time)),
                   lob_vec3_add_scaled(search->probe.travel, collider->velocity, -search->duration),
                   lob_vec3_add(search->probe.half, lob_vec3(margin, margin, margin)), search->probe.limit};
}

static bool may_reach_plane(const Search *search, const Collider *collider) {
    const LobPlane *plane = &collider->def.shape.plane;
    const Probe *probe = &search->probe;
    double start = plane_distance(plane, lob_vec3_sub(probe->origin, collider->offset));
    double drift = lob_vec3_dot(collider->velocity, plane->normal);
    double change = (lob_vec3_dot(probe->travel, plane->normal) - drift * search->duration) * probe->limit;
    return start - drift * search->time + lesser(change, 0) <=
           lob_vec3_dot(lob_vec3_abs(plane->normal), probe->half) + 4 * SKIN * collider->slack;
}

static bool may_reach(const Search *search, const Collider *collider) {
    if (search->probe.limit > 1) return true;
    if (collider->def.shape.kind == LOB_SHAPE_PLANE) return may_reach_plane(search, collider);
    Probe probe = probe_past(search, collider);
    LobVec3 end = lob_vec3_add_scaled(probe.origin, probe.travel, probe.limit);
    LobBounds swept = bounds_join(bounds_around(probe.origin, probe.half), bounds_around(end, probe.half));
    return bounds_overlap(swept, collider->bounds);
}

typedef struct Relay {
    const Search *search;
    ColliderFound *collider_found;
    ObstacleFound *obstacle_found;
    void *data;
} Relay;

static void relay_slot(void *data, uint32_t slot) {
    const Relay *relay = data;
    const Traveller *traveller = relay->search->traveller;
    const Collider *collider = collider_at(traveller->world, slot);
    if (!may_reach(relay->search, collider) || !meets(traveller, collider)) return;
    if (relay->collider_found) relay->collider_found(relay->data, collider);
    else search_pieces_of(relay->search, collider, relay->obstacle_found, relay->data);
}

static void search_catalogs(Relay *relay) {
    const Search *search = relay->search;
    for (int filing = 0; filing < COLLIDER_CATALOGS; filing++) {
        const Catalog *catalog = &search->traveller->world->collider_catalogs[filing];
        if (search->catalogs & 1 << filing && catalog->count > 0)
            catalog_search(catalog, &search->probe, relay_slot, relay);
    }
}

void search_colliders(const Search *search, ColliderFound *found, void *data) {
    search_catalogs(&(Relay){search, found, NULL, data});
}

void search_obstacles(const Search *search, ObstacleFound *found, void *data) {
    search_catalogs(&(Relay){search, NULL, found, data});
}

static Obstacle obstacle_of(const Traveller *traveller, const Collider *collider, LobVec3 position) {
    return (Obstacle){collider, {&collider->def.shape, NULL, greater(collider->slack, slack_at(traveller, position))}};
}

void search_pieces_of(const Search *search, const Collider *collider, ObstacleFound *found, void *data) {
    Obstacle obstacle = obstacle_of(search->traveller, collider, search->probe.origin);
    if (collider->def.shape.kind != LOB_SHAPE_MESH) {
        found(data, &obstacle);
        return;
    }
    const LobMeshShape *mesh = collider->def.shape.mesh;
    Probe probe = probe_past(search, collider);
    BvhRayQuery query;
    bvh_along(&query, &mesh->bvh, probe.origin, probe.travel, probe.half);
    for (uint32_t item; bvh_next_along(&query, search->probe.limit, &item);) {
        obstacle.piece.triangle = &mesh->triangles[item];
        LobBounds bounds = triangle_bounds(obstacle.piece.triangle);
        if (bvh_ray_measure(&query, &bounds) <= search->probe.limit) found(data, &obstacle);
    }
}

// One obstacle.

Footing footing_on(const Obstacle *obstacle, LobVec3 normal) {
    const Piece *piece = &obstacle->piece;
    uint32_t triangle = piece->triangle ? (uint32_t)(piece->triangle - piece->shape->mesh->triangles) : NONE;
    return (Footing){obstacle->collider->slot.index, triangle, normal};
}

bool obstacle_under(const Traveller *traveller, Footing footing, LobVec3 position, Obstacle *obstacle) {
    const Collider *collider = collider_at(traveller->world, footing.collider);
    if (!collider || collider->slot.generation % 2 == 0 || collider->def.sensor || !meets(traveller, collider))
        return false;
    *obstacle = obstacle_of(traveller, collider, position);
    if (collider->def.shape.kind != LOB_SHAPE_MESH) return true;
    const LobMeshShape *mesh = collider->def.shape.mesh;
    if (footing.triangle >= mesh->triangle_count) return false;
    obstacle->piece.triangle = &mesh->triangles[footing.triangle];
    return true;
}

Gap gap_to(const Obstacle *obstacle, Form form, LobVec3 position, double time) {
    LobVec3 offset = offset_at(obstacle->collider, time);
    Gap gap = gap_between(&obstacle->piece, form, lob_vec3_sub(position, offset));
    gap.point = lob_vec3_add(gap.point, offset);
    return gap;
}

void path_past(Path *path, const Collider *collider, const Arc *arc, double time) {
    path->arc = *arc;
    path->arc.position = lob_vec3_sub(arc->position, offset_at(collider, time));
    path->arc.velocity = lob_vec3_sub(arc->velocity, collider->velocity);
    path->arc.duration = INFINITY;
    path->double_arc = false;
}

bool sweep_obstacle(const Obstacle *obstacle, Form form, const Arc *arc, double time, double limit, Meeting *meeting) {
    Path path;
    path_past(&path, obstacle->collider, arc, time);
    if (!sweep(&path, &obstacle->piece, form, limit, meeting)) return false;
    meeting->gap.point = lob_vec3_add(meeting->gap.point, offset_at(obstacle->collider, time + meeting->time));
    return true;
}
