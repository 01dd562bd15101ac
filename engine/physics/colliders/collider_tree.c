#include "physics/colliders/collider_tree.h"

#include "physics/colliders/piece_grid.h"
#include "physics/state/validation.h"
#include "physics/tiles/tile_pieces.h"

// Keeping the trees up to date.

Frame collider_frame(const LobWorld *world, const Collider *collider) {
    Frame own = {in_plane(world, collider->def.position), collider->def.rotation};
    const Body *parent = find_body(collider->def.parent);
    if (!parent) return own;
    Frame frame = body_frame(parent);
    return (Frame){frame_to_world(&frame, own.origin), lob_quat_mul(frame.rotation, own.rotation)};
}

void collider_motion(const LobWorld *world, const Collider *collider, LobVec3 *velocity, LobVec3 *spin) {
    const Body *parent = find_body(collider->def.parent);
    *velocity = collider->def.velocity;
    *spin = collider->def.spin;
    if (!parent) return;
    LobQuat rotation = body_frame(parent).rotation;
    *velocity =
        lob_vec3_add(lob_quat_rotate(rotation, *velocity), velocity_at(parent, collider_frame(world, collider).origin));
    if (parent->def.turns) *spin = lob_vec3_add(lob_quat_rotate(rotation, *spin), parent->def.spin);
}

static LobBounds turned_bounds(const LobWorld *world, const Collider *collider) {
    LobBounds bounds = lob_shape_bounds(&collider->shape);
    if (collider->shape.kind == LOB_SHAPE_PLANE) return bounds;
    if (collider->def.tiles) bounds = tiled_bounds(&collider->def.tiles->def, world->def.flat, bounds);
    double reach = magnitude(lob_vec3_max(lob_vec3_abs(bounds.min), lob_vec3_abs(bounds.max)));
    if (!is_unturned(collider->rotation)) {
        Basis basis = basis_of(collider->rotation);
        LobVec3 half = lob_vec3_scale(lob_vec3_sub(bounds.max, bounds.min), 0.5);
        bounds = bounds_around(basis_apply(&basis, bounds_center(bounds)), turned_extent(&basis, half));
    }
    return bounds_grown(bounds, reach * lesser(magnitude(collider->spin) * MAX_SLICE_DURATION, 2));
}

void collider_measure(const LobWorld *world, Collider *collider) {
    const LobShape *shape = &collider->shape;
    Frame frame = {collider->offset, collider->rotation};
    collider->bounds = turned_bounds(world, collider);
    collider->one_way = lob_vec3(0, 0, 0);
    if (!lob_vec3_is_zero(collider->def.one_way) && !collider->def.sensor)
        collider->one_way =
            lob_quat_rotate(frame.rotation, lob_vec3_normalized(in_plane(world, collider->def.one_way)));
    if (shape->kind == LOB_SHAPE_PLANE)
        collider->plane = (LobPlane){frame_to_world(&frame, shape->plane.point),
                                     lob_quat_rotate(frame.rotation, shape->plane.normal)};
    double extent = shape->kind == LOB_SHAPE_PLANE
                        ? largest_component(shape->plane.point)
                        : greater(largest_component(collider->bounds.min), largest_component(collider->bounds.max));
    collider->tolerance = tolerance_for((extent + largest_component(collider->offset)) / 16);
}

static void update_offset(const LobWorld *world, Collider *collider) {
    Frame frame = collider_frame(world, collider);
    collider->offset = frame.origin;
    collider->rotation = frame.rotation;
    collider_motion(world, collider, &collider->velocity, &collider->spin);
    collider_measure(world, collider);
}

static void rebuild_slots(LobWorld *world, int tree_index) {
    LazyTree *tree = &world->collider_trees[tree_index];
    lazy_tree_drop_bvh(world->context, tree);
    tree->count = 0;
    tree->slots_valid = true;
    EACH (Collider, collider, &world->colliders) {
        if (tree_index_of(collider) != tree_index) continue;
        tree->slots[tree->count++] = collider->slot.index;
        update_offset(world, collider);
    }
}

static void update_trees(LobWorld *world) {
    for (int tree_index = 0; tree_index < COLLIDER_TREE_COUNT; tree_index++) {
        LazyTree *tree = &world->collider_trees[tree_index];
        if (!tree->slots_valid) rebuild_slots(world, tree_index);
        else if (tree_index & TREE_MOVING && !world->offsets_valid) {
            lazy_tree_drop_bvh(world->context, tree);
            for (size_t i = 0; i < tree->count; i++) update_offset(world, collider_at(world, tree->slots[i]));
        }
    }
    world->offsets_valid = true;
}

typedef struct SweptBoundsContext {
    const LobWorld *world;
    double duration;
} SweptBoundsContext;

LobBounds collider_swept_bounds(const Collider *collider, double duration) {
    LobVec3 end = offset_at(collider, duration);
    LobBounds bounds = {lob_vec3_add(collider->bounds.min, lob_vec3_min(collider->offset, end)),
                        lob_vec3_add(collider->bounds.max, lob_vec3_max(collider->offset, end))};
    return bounds_grown(bounds, 2 * SKIN * collider->tolerance);
}

/// A tile map is mostly empty, and is its own index. So it stays out of the BVH, as a plane does.
static LobBounds swept_bounds(const void *data, uint32_t slot) {
    const SweptBoundsContext *context = data;
    const Collider *collider = collider_at(context->world, slot);
    return bounds_grown(collider_swept_bounds(collider, context->duration), collider->def.tiles ? INFINITY : 0);
}

void collider_tree_prepare_slice(LobWorld *world, double duration) {
    world->offsets_valid = false;
    update_trees(world);
    for (int tree_index = 0; tree_index < COLLIDER_TREE_COUNT; tree_index++)
        lazy_tree_build_bvh(world->context, &world->collider_trees[tree_index], swept_bounds,
                            &(SweptBoundsContext){world, duration});
}

void collider_tree_prepare_query(LobWorld *world) {
    update_trees(world);
    for (int tree_index = 0; tree_index < COLLIDER_TREE_COUNT; tree_index++) {
        LazyTree *tree = &world->collider_trees[tree_index];
        // Building a BVH reorders the slots. A static tree is kept for the next step, so it is built at once, as that
        // step would have built it: a query must not change the step's result.
        if (!(tree_index & TREE_MOVING) || lazy_tree_count_query(tree))
            lazy_tree_build_bvh(world->context, tree, swept_bounds, &(SweptBoundsContext){world, 0});
    }
}

void collider_tree_advance(LobWorld *world, double duration) {
    world->max_parent_error = 0;
    for (int tree_index = TREE_MOVING; tree_index < COLLIDER_TREE_COUNT; tree_index += TREE_SENSOR) {
        const LazyTree *tree = &world->collider_trees[tree_index];
        for (size_t i = 0; i < tree->count; i++) {
            Collider *collider = collider_at(world, tree->slots[i]);
            LobColliderDef *def = &collider->def;
            def->position =
                clamp_flight((LobFlight){lob_vec3_add_scaled(def->position, def->velocity, duration)}).position;
            def->rotation = turned(def->rotation, lob_vec3_scale(def->spin, duration));
            if (!def->parent.id.world || def->sensor) continue;
            LobVec3 offset = collider_frame(world, collider).origin;
            world->max_parent_error =
                greater(world->max_parent_error, lob_vec3_distance(offset, offset_at(collider, duration)));
        }
    }
    world->offsets_valid = false;
}

// Queries.

static double tolerance_at(const CollisionProxy *proxy, LobVec3 position) {
    return tolerance_for(largest_component(position) + largest_component(proxy->shape.half));
}

ColliderQuery query_around(const CollisionProxy *proxy, LobVec3 position, double time, double reach) {
    reach += 2 * SKIN * tolerance_at(proxy, position);
    BoxCast cast = {position, {0, 0, 0}, lob_vec3_add(proxy->shape.half, lob_vec3(reach, reach, reach)), 1};
    return (ColliderQuery){proxy, cast, time, 0, QUERY_SOLIDS};
}

ColliderQuery query_along_arc(const CollisionProxy *proxy, const Arc *arc, double time, double duration) {
    ColliderQuery query = query_around(proxy, arc->position, time, 0);
    query.cast.travel = lob_vec3_sub(arc_at(arc, duration).position, arc->position);
    query.cast.half = lob_vec3_add(query.cast.half, arc_chord_deviation(arc, duration));
    query.duration = duration;
    return query;
}

static bool should_collide(const CollisionProxy *proxy, const Collider *collider) {
    return filters_meet(proxy->filter, collider_filter(collider)) &&
           !(collider->def.parent.id.world && collider->def.parent.id.index == proxy->body);
}

/// The query's cast in the collider's space.
static BoxCast cast_relative_to(const ColliderQuery *query, const Collider *collider) {
    double margin = 2 * SKIN * collider->tolerance;
    return (BoxCast){lob_vec3_sub(query->cast.origin, offset_at(collider, query->time)),
                     lob_vec3_add_scaled(query->cast.travel, collider->velocity, -query->duration),
                     lob_vec3_add(query->cast.half, lob_vec3(margin, margin, margin)), query->cast.limit};
}

static bool may_reach_plane(const ColliderQuery *query, const Collider *collider) {
    const LobPlane *plane = &collider->plane;
    const BoxCast *cast = &query->cast;
    double start = plane_distance(plane, cast->origin);
    double plane_speed = lob_vec3_dot(collider->velocity, plane->normal);
    double change = (lob_vec3_dot(cast->travel, plane->normal) - plane_speed * query->duration) * cast->limit;
    return start - plane_speed * query->time + lesser(change, 0) <=
           lob_vec3_dot(lob_vec3_abs(plane->normal), cast->half) + 4 * SKIN * collider->tolerance;
}

static bool may_reach(const ColliderQuery *query, const Collider *collider) {
    if (query->cast.limit > 1) return true;
    if (collider->shape.kind == LOB_SHAPE_PLANE) return may_reach_plane(query, collider) || is_spinning(collider);
    BoxCast cast = cast_relative_to(query, collider);
    LobVec3 end = lob_vec3_add_scaled(cast.origin, cast.travel, cast.limit);
    LobBounds swept = bounds_union(bounds_around(cast.origin, cast.half), bounds_around(end, cast.half));
    return bounds_overlap(swept, collider->bounds);
}

typedef struct TreeVisitor {
    const ColliderQuery *query;
    ColliderCallback *on_collider;
    PieceCallback *on_piece;
    void *data;
} TreeVisitor;

static inline void visit_collider(const TreeVisitor *visitor, const Collider *collider) {
    if (!may_reach(visitor->query, collider) || !should_collide(visitor->query->proxy, collider)) return;
    if (visitor->on_collider) visitor->on_collider(visitor->data, collider);
    else find_pieces_of(visitor->query, collider, visitor->on_piece, visitor->data);
}

static void visit_slot(void *data, uint32_t slot) {
    const TreeVisitor *visitor = data;
    visit_collider(visitor, collider_at(visitor->query->proxy->world, slot));
}

static void visit_stand_in(void *data, uint32_t slot) {
    const TreeVisitor *visitor = data;
    visit_collider(visitor, &visitor->query->proxy->stand_ins->colliders[slot]);
}

static void visit_trees(TreeVisitor *visitor) {
    const ColliderQuery *query = visitor->query;
    for (int tree_index = 0; tree_index < COLLIDER_TREE_COUNT; tree_index++) {
        const LazyTree *tree = &query->proxy->world->collider_trees[tree_index];
        if (query->tree_mask & 1 << tree_index && tree->count > 0)
            lazy_tree_query(tree, &query->cast, visit_slot, visitor);
    }
    if (query->proxy->stand_ins && query->tree_mask & QUERY_MOVING)
        lazy_tree_query(&query->proxy->stand_ins->tree, &query->cast, visit_stand_in, visitor);
}

void find_colliders(const ColliderQuery *query, ColliderCallback *callback, void *data) {
    visit_trees(&(TreeVisitor){query, callback, NULL, data});
}

void find_pieces(const ColliderQuery *query, PieceCallback *callback, void *data) {
    const PieceGrid *grid = query->proxy->grid;
    if (grid && query->tree_mask == QUERY_SOLIDS && piece_grid_covers(grid, &query->cast))
        piece_grid_find(grid, query, callback, data);
    else visit_trees(&(TreeVisitor){query, NULL, callback, data});
}

static TurnedShape turned_shape(const CollisionProxy *proxy, const Collider *collider, double time) {
    LobQuat rotation =
        is_spinning(collider) ? turned(collider->rotation, lob_vec3_scale(collider->spin, time)) : collider->rotation;
    return (TurnedShape){&collider->shape, rotation, proxy->world->def.flat, proxy->whole_hulls};
}

static TiledShape tiled_shape(TurnedShape tile, const Collider *collider) {
    return (TiledShape){tile, &collider->def.tiles->def, collider->def.sign, collider->def.sensor};
}

static double piece_tolerance(const CollisionProxy *proxy, const Collider *collider, LobVec3 position) {
    return greater(collider->tolerance, tolerance_at(proxy, position));
}

typedef struct PieceVisitor {
    PieceCallback *callback;
    void *data;
    bool skips_back_faces;
    ColliderPiece piece;
} PieceVisitor;

static void visit_piece(void *data, uint32_t number) {
    PieceVisitor *visitor = data;
    if (visitor->skips_back_faces && is_back_face(visitor->piece.collider, &visitor->piece.convex)) return;
    visitor->piece.number = number;
    visitor->callback(visitor->data, &visitor->piece);
}

void find_pieces_of(const ColliderQuery *query, const Collider *collider, PieceCallback *callback, void *data) {
    PieceVisitor visitor;
    visitor.callback = callback, visitor.data = data;
    visitor.skips_back_faces = is_one_way(collider) && !query->proxy->sees_back_faces;
    visitor.piece.proxy = query->proxy;
    visitor.piece.collider = collider;
    visitor.piece.velocity = collider_velocity_at(collider, query->cast.origin, query->time);
    visitor.piece.convex.tolerance = piece_tolerance(query->proxy, collider, query->cast.origin);
    TurnedShape shape = turned_shape(query->proxy, collider, query->time);
    BoxCast cast = cast_relative_to(query, collider);
    if (is_spinning(collider)) {
        double swing = lesser(magnitude(collider->spin) * fabs(query->duration), 2) *
                       (magnitude(cast.origin) + magnitude(cast.travel) + magnitude(cast.half));
        cast.half = lob_vec3_add(cast.half, lob_vec3(swing, swing, swing));
    }
    if (!collider->def.tiles) {
        find_shape_pieces(&shape, &cast, &query->cast.limit, &visitor.piece.convex, visit_piece, &visitor);
        return;
    }
    TiledShape tiled = tiled_shape(shape, collider);
    find_tile_pieces(&tiled, &cast, &query->cast.limit, &visitor.piece.convex, visit_piece, &visitor);
}

size_t cell_hit(const LobWorld *world, const Collider *collider, LobVec3 point, double time) {
    TiledShape tiled = tiled_shape(turned_shape(&(CollisionProxy){world}, collider, time), collider);
    return cell_at(&tiled, lob_vec3_sub(point, offset_at(collider, time)));
}

bool mesh_encloses(const LobWorld *world, const Collider *collider, LobVec3 point, double time) {
    const LobShape *shape = &collider->def.shape;
    if (shape->kind != LOB_SHAPE_MESH) return false;
    point = frame_to_local(&(Frame){offset_at(collider, time), collider->rotation}, point);
    if (!world->def.flat) return lob_shape_contains(shape, point);
    double top = lob_shape_bounds(shape).max.z;
    point.z = top + 1 + fabs(top);
    return lob_shape_raycast(shape, (LobRay){point, {0, 0, -1}, INFINITY}, &(LobRayHit){0});
}

// One piece.

SupportFace support_on(const ColliderPiece *piece, LobVec3 normal) {
    return (SupportFace){piece->collider->slot.index, piece->number, normal};
}

bool find_piece(const CollisionProxy *proxy, const Collider *collider, uint32_t number, LobVec3 position,
                ColliderPiece *piece) {
    piece->proxy = proxy;
    piece->collider = collider;
    piece->number = number;
    piece->velocity = collider->velocity;
    piece->convex.tolerance = piece_tolerance(proxy, collider, position);
    TurnedShape shape = turned_shape(proxy, collider, 0);
    if (!collider->def.tiles) return find_shape_piece(&shape, number, &piece->convex);
    TiledShape tiled = tiled_shape(shape, collider);
    return find_tile_piece(&tiled, number, &piece->convex);
}

bool find_support_piece(const CollisionProxy *proxy, SupportFace support, LobVec3 position, ColliderPiece *piece) {
    const Collider *collider = collider_at(proxy->world, support.collider);
    if (!collider || collider->slot.generation % 2 == 0 || collider->def.sensor || is_spinning(collider) ||
        !should_collide(proxy, collider))
        return false;
    return stops_one_way(collider->one_way, support.normal, 0, 0) &&
           find_piece(proxy, collider, support.number, position, piece);
}

double piece_approach(const ColliderQuery *query, const ColliderPiece *piece, double distance) {
    double swing = magnitude(piece->collider->spin) * (greater(distance, 0) + magnitude(query->proxy->shape.half));
    return (magnitude(piece->velocity) + swing) * query->duration;
}

Separation piece_separation(const ColliderPiece *piece, BodyShape shape, LobVec3 position, double time) {
    LobVec3 offset = offset_at(piece->collider, time);
    Separation separation = find_separation(&piece->convex, shape, lob_vec3_sub(position, offset));
    separation.point = lob_vec3_add(separation.point, offset);
    separation.normal = without_rounding(separation.normal);
    return separation;
}

void path_relative_to(RelativePath *path, const ColliderPiece *piece, const Arc *arc, double time) {
    path->arc = *arc;
    path->arc.position = lob_vec3_sub(arc->position, offset_at(piece->collider, time));
    path->arc.velocity = lob_vec3_sub(arc->velocity, piece->velocity);
    path->arc.duration = INFINITY;
    path->has_two_arcs = false;
}

bool piece_time_of_impact(const ColliderPiece *piece, BodyShape shape, const Arc *arc, double time, double limit,
                          TimeOfImpact *toi) {
    RelativePath path;
    path_relative_to(&path, piece, arc, time);
    if (!time_of_impact(&path, &piece->convex, shape, limit, toi)) return false;
    LobVec3 offset = lob_vec3_add_scaled(offset_at(piece->collider, time), piece->velocity, toi->time);
    toi->separation.point = lob_vec3_add(toi->separation.point, offset);
    toi->separation.normal = without_rounding(toi->separation.normal);
    if (toi->unfinished || !is_one_way(piece->collider)) return true;
    Separation meeting = {toi->start_distance, toi->separation.normal, toi->separation.point};
    return piece_stops(piece, &meeting, one_way_grace(shape_min_half_width(shape), &piece->convex), time + toi->time);
}
