/// Mass properties, against closed forms and sums over slices.
#include "hull_samples.h"

#include "shapes/flatten.h"
#include "shapes/mass.h"

static const LobVec3 ORIGIN = {0, 0, 0};
static const LobQuat UNTURNED = {0, 0, 0, 1};

static void assert_unturned(LobQuat q) {
    assert_true(q.x == 0 && q.y == 0 && q.z == 0 && q.w == 1);
}

static double moment_about(LobQuat axes, LobVec3 moments, LobVec3 direction) {
    LobVec3 local = lob_quat_rotate(lob_quat_conjugate(axes), direction);
    return lob_vec3_dot(lob_vec3_mul(local, local), moments);
}

static LobVec3 box_moments(LobVec3 size) {
    LobVec3 s = lob_vec3_mul(size, size);
    return lob_vec3((s.y + s.z) / 12, (s.x + s.z) / 12, (s.x + s.y) / 12);
}

static void check_is_box(MassProperties mass, LobBox box, LobRandom *random) {
    assert_vec3_near(mass.center, box.center, 1e-13);
    for (int i = 0; i < 8; i++) {
        LobVec3 direction = lob_random_direction(random);
        assert_near(moment_about(mass.axes, mass.moments, direction),
                    moment_about(box.rotation, box_moments(box.size), direction), 1e-12);
    }
    assert_true(lob_quat_angle(UNTURNED, mass.axes) <= lob_quat_angle(UNTURNED, box.rotation) + 1e-9);
}

static void upright_solids_are_exact(void **state) {
    (void)state;
    LobShape sphere = {LOB_SHAPE_SPHERE, .sphere = {ORIGIN, 3}};
    LobShape box = box_shape(lob_vec3(0.1, 0.2, 0.3), lob_vec3(1, 2, 3), UNTURNED);
    MassProperties mass = mass_properties(&sphere, 1, false);
    assert_vec3_near(mass.center, ORIGIN, 0);
    assert_vec3_near(mass.moments, lob_vec3(3.6, 3.6, 3.6), 1e-15);
    assert_unturned(mass.axes);
    mass = mass_properties(&box, 1, false);
    assert_vec3_near(mass.center, box.box.center, 0);
    assert_vec3_near(mass.moments, lob_vec3(13.0 / 12, 10.0 / 12, 5.0 / 12), 1e-15);
    assert_unturned(mass.axes);
    LobShape hull = box_as_hull((LobBox){ORIGIN, {0.3, 0.7, 0.3}, UNTURNED});
    mass = mass_properties(&hull, 1, false);
    assert_vec3_near(mass.center, ORIGIN, 0);
    assert_unturned(mass.axes);
    assert_true(mass.moments.x == mass.moments.z);
    lob_shape_release(hull);
}

static void a_turned_box_keeps_its_axes(void **state) {
    (void)state;
    LobQuat turn = lob_quat_axis_angle(lob_vec3(1, 2, 3), 0.6);
    LobShape box = box_shape(ORIGIN, lob_vec3(3, 1, 2), turn);
    MassProperties mass = mass_properties(&box, 1, false);
    assert_near(lob_quat_angle(mass.axes, turn), 0, 1e-12);
    assert_vec3_near(mass.moments, box_moments(box.box.size), 1e-14);
    box.box.size = lob_vec3(2, 2, 2);
    mass = mass_properties(&box, 1, false);
    assert_unturned(mass.axes);
    assert_true(mass.moments.x == mass.moments.y && mass.moments.y == mass.moments.z);
}

/// Includes plates, and boxes with a square section.
static void a_box_its_hull_and_its_pieces_agree(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int round = 0; round < 400; round++) {
        LobShape shape = random_shape(&random, LOB_SHAPE_BOX);
        if (round % 3 == 0) shape.box.size.z = 0;
        if (round % 4 == 0) shape.box.size.y = shape.box.size.x;
        LobBox box = shape.box, left = box, right = box;
        left.size.x = box.size.x / 4;
        left.center = box_to_world(&box, lob_vec3(-box.size.x * 3 / 8, 0, 0));
        right.size.x = box.size.x * 3 / 4;
        right.center = box_to_world(&box, lob_vec3(box.size.x / 8, 0, 0));
        LobShape hull = box_as_hull(box), pieces[] = {box_as_hull(left), {LOB_SHAPE_BOX, .box = right}};
        check_is_box(mass_properties(&shape, 1, false), box, &random);
        check_is_box(mass_properties(&hull, 1, false), box, &random);
        check_is_box(mass_properties(pieces, 2, false), box, &random);
        lob_shape_release(hull);
        lob_shape_release(pieces[0]);
    }
}

static void a_capsule_is_a_stack_of_discs(void **state) {
    (void)state;
    double total = 0, along = 0, across = 0; // radius 0.5, with ends 3 apart
    for (int i = 0; i < 100000; i++) {
        double y = (i + 0.5) * 2e-5, square = 0.25 - pow(fmax(y - 1.5, 0), 2);
        total += square;
        along += square * square / 2;
        across += square * (square / 4 + y * y);
    }
    LobShape capsule = {LOB_SHAPE_CAPSULE, .capsule = {{1, 1, 0}, {2.8, 3.4, 0}, 0.5}};
    MassProperties mass = mass_properties(&capsule, 1, false);
    assert_vec3_near(mass.center, lob_vec3(1.9, 2.2, 0), 1e-15);
    assert_vec3_near(mass.moments, lob_vec3(across / total, along / total, across / total), 1e-8);
    assert_near(lob_quat_angle(mass.axes, lob_quat_axis_angle(lob_vec3(0, 0, -1), atan2(3, 4))), 0, 1e-12);
    assert_near(mass_properties(&capsule, 1, true).moments.x, across / total, 1e-8);
}

static void flat_parts_share_by_area(void **state) {
    (void)state;
    LobShape triangle = hull_of((LobVec3[]){{0, 0, 0}, {3, 0, 0}, {0, 6, 0}}, 3), parts[2];
    assert_true(shape_flatten(NULL, &triangle, &parts[0], NULL));
    parts[1] = (LobShape){LOB_SHAPE_SPHERE, .sphere = {{11, 2, 0}, 1}};
    MassProperties mass = mass_properties(parts, 2, true);
    double share = LOB_PI / (9 + LOB_PI), moment = (1 - share) * 45 / 18 + share * 0.4 + share * (1 - share) * 100;
    assert_vec3_near(mass.center, lob_vec3(1 + 10 * share, 2, 0), 1e-14);
    assert_vec3_near(mass.moments, lob_vec3(moment, moment, moment), 1e-13);
    assert_unturned(mass.axes);
    lob_shape_release(triangle);
    lob_shape_release(parts[0]);
}

static void points_and_rods_have_finite_answers(void **state) {
    (void)state;
    LobShape parts[] = {{LOB_SHAPE_SPHERE, .sphere = {{1, 0, 0}, 0}},
                        box_shape(lob_vec3(3, 0, 0), ORIGIN, UNTURNED),
                        {LOB_SHAPE_CAPSULE, .capsule = {{0, 0, 0}, {0, 6, 0}, 0}}};
    for (int flat = 0; flat < 2; flat++) {
        assert_vec3_near(mass_properties(parts, 1, flat).moments, ORIGIN, 0);
        assert_vec3_near(mass_properties(parts, 2, flat).center, lob_vec3(2, 0, 0), 0);
        assert_vec3_near(mass_properties(parts, 2, flat).moments, lob_vec3(flat, 1, 1), 1e-15);
        assert_vec3_near(mass_properties(parts, 3, flat).moments, lob_vec3(3, 3 * flat, 3), 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(upright_solids_are_exact),
                                       cmocka_unit_test(a_turned_box_keeps_its_axes),
                                       cmocka_unit_test(a_box_its_hull_and_its_pieces_agree),
                                       cmocka_unit_test(a_capsule_is_a_stack_of_discs),
                                       cmocka_unit_test(flat_parts_share_by_area),
                                       cmocka_unit_test(points_and_rods_have_finite_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
