/// Limits that take gigabytes to reach. Each store is told that it is nearly full.
#include "../support.h"

#include "physics/state/world_state.h"
#include "render/assets/image_files.h"
#include "scene/history/series.h"

static void a_world_takes_its_last_member_and_no_more(void **state) {
    (void)state;
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(NULL, &def, NULL);
    LobBodyDef body = lob_default_body();
    LobColliderDef collider = lob_default_collider();
    LobParticlesDef set = lob_default_particles();
    LobLinkDef link = lob_default_link(LOB_LINK_SPRING);
    world->bodies.count = world->colliders.count = world->links.count = world->particle_sets.count = 3999999;
    LobError error;
    link.a = lob_body_create(world, &body, NULL);
    assert_true(lob_body_exists(link.a) && !lob_body_exists(lob_body_create(world, &body, &error)));
    assert_string_equal(error.message, "a world holds at most 4000000 bodies");
    assert_true(lob_collider_exists(lob_collider_create(world, &collider, NULL)));
    assert_false(lob_collider_exists(lob_collider_create(world, &collider, &error)));
    assert_string_equal(error.message, "a world holds at most 4000000 colliders");
    assert_true(lob_link_exists(lob_link_create(world, &link, NULL)));
    assert_false(lob_link_exists(lob_link_create(world, &link, &error)));
    assert_string_equal(error.message, "a world holds at most 4000000 links");
    assert_true(lob_particles_exists(lob_particles_create(world, &set, NULL)));
    assert_false(lob_particles_exists(lob_particles_create(world, &set, &error)));
    assert_string_equal(error.message, "a world holds at most 4000000 particle sets");
    lob_world_destroy(world);
}

static void a_step_with_too_many_hits_leaves_a_usable_world(void **state) {
    (void)state;
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(NULL, &def, NULL);
    LobColliderDef ground = lob_default_collider();
    lob_collider_create(world, &ground, NULL);
    LobBodyDef ball = lob_default_body();
    ball.position.y = 1e-4;
    ball.material.bounce = 1;
    lob_body_create(world, &ball, NULL);
    world->hit_count = 4000000;
    LobError error;
    assert_false(lob_world_extend_step(world, 0.01, &error));
    assert_string_equal(error.message, "a step has at most 4000000 hits; take shorter steps");
    assert_true(lob_world_step(world, 0.01, NULL));
    lob_world_destroy(world);
}

static void a_gap_in_a_plot_counts_toward_its_memory(void **state) {
    (void)state;
    SeriesList list = {0};
    LobError error;
    assert_true(series_record(&list, (SeriesKey){"x", 1}, 0, (double[]){5}, NULL));
    assert_true(series_record(&list, (SeriesKey){"x", 1}, 1, (double[]){6}, NULL));
    assert_false(series_record(&list, (SeriesKey){"x", 1}, (2048LL << 20) / sizeof(double), (double[]){7}, &error));
    assert_string_equal(error.message, "traces and plots may hold at most 2048 MB");
    assert_near(*samples_at(&list.items[0].samples, 1, 1), 6, 0);
    series_free(&list);
}

static void loaded_images_are_bounded_together(void **state) {
    (void)state;
    size_t length;
    unsigned char *png = image_encode(&(Image){2, 1, (Argb[]){0, 0}}, &length);
    ImageCache cache = {.bytes = ((size_t)4096 << 20) - 3 * sizeof(Argb)};
    LobError error;
    assert_non_null(image_cache_load(&cache, 1, png, length, NULL));
    assert_null(image_cache_load(&cache, 2, png, length, &error));
    assert_string_equal(error.message, "loaded images may take at most 4096 MB");
    image_cache_free(&cache);
    free(png);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_world_takes_its_last_member_and_no_more),
                                       cmocka_unit_test(a_step_with_too_many_hits_leaves_a_usable_world),
                                       cmocka_unit_test(a_gap_in_a_plot_counts_toward_its_memory),
                                       cmocka_unit_test(loaded_images_are_bounded_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
