/// Ray casts and nearby bodies, checked against testing each shape in turn.
#include "../rooms.h"

typedef struct Targets {
    LobWorld *world;
    size_t count;
    LobOther others[70];
    LobShape shapes[70]; ///< Not retained. Each is moved by its offset.
    LobVec3 offsets[70];
} Targets;

static LobShape shape_of_body(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    return lob_vec3_is_zero(def.size) ? sphere_shape(zero, def.radius) : box_shape(zero, def.size);
}

/// Makes a world that has been stepped, and in which some bodies have been moved since the last step.
static void make_targets(Targets *targets, Trial *trial, int bodies) {
    LobWorld *world = targets->world = new_world(0);
    for (int i = 0; i < bodies; i++) add_body(world, random_body(world, trial, 2, false));
    for (int i = 0; i < 6; i++) {
        LobColliderDef def = random_obstacle(trial);
        def.velocity = random_point(&trial->random, i % 2);
        def.sensor = i == 0;
        add_collider(world, def);
    }
    run(world, 0.1, trial->rate);
    EACH_BODY(body, world) {
        LobBodyDef def = lob_body_get(body);
        if (one_in(trial, 5)) def.position = random_point(&trial->random, 4);
        assert_true(lob_body_set(body, &def, NULL));
        targets->others[targets->count].body = body;
        targets->shapes[targets->count] = shape_of_body(body);
        targets->offsets[targets->count++] = def.position;
    }
    for (LobCollider c = lob_collider_next(lob_world_first_collider(world)); lob_collider_exists(c);
         c = lob_collider_next(c)) {
        targets->others[targets->count].collider = c;
        targets->shapes[targets->count] = lob_collider_get(c).shape;
        targets->offsets[targets->count++] = lob_collider_offset(c);
    }
}

static double distance_to(const Targets *targets, size_t i, LobVec3 point) {
    return lob_shape_distance(&targets->shapes[i], lob_vec3_sub(point, targets->offsets[i]));
}

/// The distance to a hit, by sphere tracing.
static double march(const Targets *targets, size_t i, const LobCast *cast) {
    for (double along = 0; along <= cast->ray.max_distance;) {
        double gap = distance_to(targets, i, lob_vec3_add_scaled(cast->ray.origin, cast->ray.direction, along));
        if (gap - cast->radius < 1e-11) return along;
        along += gap - cast->radius;
    }
    return INFINITY;
}

static void check_cast(const Targets *targets, const LobCast *cast) {
    double nearest = INFINITY;
    size_t first = 0;
    for (size_t i = cast->ignore_count; i < targets->count; i++) {
        double start = distance_to(targets, i, cast->ray.origin);
        bool is_point = targets->shapes[i].kind == LOB_SHAPE_SPHERE && targets->shapes[i].sphere.radius == 0;
        if (start < 0 && targets->shapes[i].kind == LOB_SHAPE_MESH) return;
        if (start >= 0 && start <= cast->radius) return;
        double along = start < 0 || (is_point && cast->radius == 0) ? INFINITY : march(targets, i, cast);
        if (along < nearest) nearest = along, first = i;
    }
    LobCastHit hit;
    assert_int_equal(lob_world_raycast(targets->world, cast, &hit), isfinite(nearest));
    if (!isfinite(nearest)) return;
    assert_near(hit.distance, nearest, 1e-6);
    assert_true(same_id(hit.other.body.id, targets->others[first].body.id));
    assert_true(same_id(hit.other.collider.id, targets->others[first].collider.id));
    assert_near(distance_to(targets, first, hit.point), 0, 1e-6);
    assert_near(lob_vec3_length(hit.normal), 1, 1e-9);
    assert_at_most(lob_vec3_dot(hit.normal, cast->ray.direction), 0);
    assert_vec3_near(lob_vec3_add_scaled(hit.point, hit.normal, cast->radius),
                     lob_vec3_add_scaled(cast->ray.origin, cast->ray.direction, nearest), 1e-6);
}

static void a_ray_meets_the_first_thing_in_its_way(Trial *trial) {
    Targets targets = {0};
    make_targets(&targets, trial, 40);
    for (int i = 0; i < 60; i++) {
        LobCast cast = {
            .radius = i % 2 * between(trial, 0.01, 0.4), .ignore = targets.others, .ignore_count = i % 3 * 5};
        cast.ray.origin = random_point(&trial->random, 4);
        cast.ray.direction = lob_vec3_normalized(lob_vec3_sub(random_point(&trial->random, 2), cast.ray.origin));
        cast.ray.max_distance = between(trial, 1, 12);
        check_cast(&targets, &cast);
    }
}

static void near_finds_every_body_in_reach_oldest_first(Trial *trial) {
    Targets targets = {0};
    make_targets(&targets, trial, 60);
    for (int round = 0; round < 40; round++) {
        LobVec3 point = random_point(&trial->random, 3);
        double radius = round % 4 * between(trial, 0, 1.5);
        LobBody found[60];
        size_t count = lob_world_near(targets.world, point, radius, found, COUNT(found)), wanted = 0;
        for (size_t i = 0; i < 60; i++) {
            if (distance_to(&targets, i, point) > radius) continue;
            assert_true(wanted < count && same_id(found[wanted].id, targets.others[i].body.id));
            wanted++;
        }
        assert_int_equal(count, wanted);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(a_ray_meets_the_first_thing_in_its_way, 12),
                                       SEEDED(near_finds_every_body_in_reach_oldest_first, 6)};
    return RUN_TESTS(tests, argc, argv);
}
