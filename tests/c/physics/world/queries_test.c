/// Rays and neighbours, against asking each shape in turn.
#include "../rooms.h"

typedef struct Crowd {
    LobWorld *world;
    size_t count;
    LobOther others[70];
    LobShape shapes[70]; ///< Lent, and to be moved by `offsets`.
    LobVec3 offsets[70];
} Crowd;

static LobShape shape_of_body(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    return lob_vec3_is_zero(def.size) ? sphere_shape(zero, def.radius) : box_shape(zero, def.size);
}

/// It has moved, and some bodies have been put elsewhere since the last step.
static void gather(Crowd *crowd, Trial *trial, int bodies) {
    LobWorld *world = crowd->world = new_world(0);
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
        crowd->others[crowd->count].body = body;
        crowd->shapes[crowd->count] = shape_of_body(body);
        crowd->offsets[crowd->count++] = def.position;
    }
    for (LobCollider c = lob_collider_next(lob_world_first_collider(world)); lob_collider_exists(c);
         c = lob_collider_next(c)) {
        crowd->others[crowd->count].collider = c;
        crowd->shapes[crowd->count] = lob_collider_get(c).shape;
        crowd->offsets[crowd->count++] = lob_collider_offset(c);
    }
}

static double distance_to(const Crowd *crowd, size_t i, LobVec3 point) {
    return lob_shape_distance(&crowd->shapes[i], lob_vec3_sub(point, crowd->offsets[i]));
}

/// Walks along the ray by as much as is surely free.
static double march(const Crowd *crowd, size_t i, const LobCast *cast) {
    for (double along = 0; along <= cast->ray.max_distance;) {
        double gap = distance_to(crowd, i, lob_vec3_add_scaled(cast->ray.origin, cast->ray.direction, along));
        if (gap - cast->radius < 1e-11) return along;
        along += gap - cast->radius;
    }
    return INFINITY;
}

static void check_cast(const Crowd *crowd, const LobCast *cast) {
    double nearest = INFINITY;
    size_t first = 0;
    for (size_t i = cast->ignore_count; i < crowd->count; i++) {
        double start = distance_to(crowd, i, cast->ray.origin);
        bool is_point = crowd->shapes[i].kind == LOB_SHAPE_SPHERE && crowd->shapes[i].sphere.radius == 0;
        if (start < 0 && crowd->shapes[i].kind == LOB_SHAPE_MESH) return;
        if (start >= 0 && start <= cast->radius) return;
        double along = start < 0 || (is_point && cast->radius == 0) ? INFINITY : march(crowd, i, cast);
        if (along < nearest) nearest = along, first = i;
    }
    LobCastHit hit;
    assert_int_equal(lob_world_raycast(crowd->world, cast, &hit), isfinite(nearest));
    if (!isfinite(nearest)) return;
    assert_near(hit.distance, nearest, 1e-6);
    assert_true(same_id(hit.other.body.id, crowd->others[first].body.id));
    assert_true(same_id(hit.other.collider.id, crowd->others[first].collider.id));
    assert_near(distance_to(crowd, first, hit.point), 0, 1e-6);
    assert_near(lob_vec3_length(hit.normal), 1, 1e-9);
    assert_at_most(lob_vec3_dot(hit.normal, cast->ray.direction), 0);
    assert_vec3_near(lob_vec3_add_scaled(hit.point, hit.normal, cast->radius),
                     lob_vec3_add_scaled(cast->ray.origin, cast->ray.direction, nearest), 1e-6);
}

static void a_ray_meets_the_first_thing_in_its_way(Trial *trial) {
    Crowd crowd = {0};
    gather(&crowd, trial, 40);
    for (int i = 0; i < 60; i++) {
        LobCast cast = {.radius = i % 2 * between(trial, 0.01, 0.4), .ignore = crowd.others, .ignore_count = i % 3 * 5};
        cast.ray.origin = random_point(&trial->random, 4);
        cast.ray.direction = lob_vec3_normalized(lob_vec3_sub(random_point(&trial->random, 2), cast.ray.origin));
        cast.ray.max_distance = between(trial, 1, 12);
        check_cast(&crowd, &cast);
    }
}

static void near_finds_every_body_in_reach_oldest_first(Trial *trial) {
    Crowd crowd = {0};
    gather(&crowd, trial, 60);
    for (int round = 0; round < 40; round++) {
        LobVec3 point = random_point(&trial->random, 3);
        double radius = round % 4 * between(trial, 0, 1.5);
        LobBody found[60];
        size_t count = lob_world_near(crowd.world, point, radius, found, COUNT(found)), wanted = 0;
        for (size_t i = 0; i < 60; i++) {
            if (distance_to(&crowd, i, point) > radius) continue;
            assert_true(wanted < count && same_id(found[wanted].id, crowd.others[i].body.id));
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
