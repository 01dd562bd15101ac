#include "../../support.h"

#include "scene/core/profile.h"

static void samples_add_up_by_line_and_by_call(void **state) {
    (void)state;
    Profile profile = {.runs = 4, .seconds = 2};
    profile_add(&profile, (Sample){"a.lua", 3, "vec3"}, 1);
    profile_add(&profile, (Sample){"b.lua", 3, "world:step"}, 4);
    profile_add(&profile, (Sample){"a.lua", 7, NULL}, 2);
    profile_add(&profile, (Sample){"a.lua", 3, "world:step"}, 5);
    profile_add(&profile, (Sample){NULL, 0, "lob.tween"}, 3);
    profile_add(&profile, (Sample){NULL, 0, NULL}, 1);
    profile_sort(&profile);
    assert_int_equal(profile.samples, 16);

    const ProfileEntry lines[] = {{"a.lua", 3, 6}, {"b.lua", 3, 4}, {"a.lua", 7, 2}};
    const ProfileEntry calls[] = {{"world:step", 0, 9}, {"lob.tween", 0, 3}, {"vec3", 0, 1}};
    assert_int_equal(profile.lines.count, 3);
    assert_int_equal(profile.calls.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(profile.lines.entries[i].name, lines[i].name);
        assert_int_equal(profile.lines.entries[i].line, lines[i].line);
        assert_int_equal(profile.lines.entries[i].samples, lines[i].samples);
        assert_string_equal(profile.calls.entries[i].name, calls[i].name);
        assert_int_equal(profile.calls.entries[i].samples, calls[i].samples);
    }
    assert_true(profile_share(&profile, &profile.lines.entries[1]) == 0.25);
    assert_true(profile_seconds(&profile, &profile.lines.entries[1]) == 0.125);
    profile_free(&profile);
    assert_int_equal(profile.samples + profile.lines.count + profile.calls.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(samples_add_up_by_line_and_by_call)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
