/// Tile maps read from text.
#include "../../support.h"

#include <lob/tiles.h>
#include <string.h>

/// `wanted` is the rows, end to end, in ASCII.
static void assert_map(const char *text, size_t columns, const char *wanted) {
    LobTiles *tiles = lob_tiles_from_text(NULL, text, strlen(text), NULL);
    assert_non_null(tiles);
    LobTilesDef map = lob_tiles_get(tiles);
    assert_int_equal(map.columns, columns);
    assert_int_equal(map.columns * map.rows, strlen(wanted));
    for (size_t i = 0; wanted[i]; i++) assert_int_equal(map.signs[i], wanted[i]);
    lob_tiles_release(tiles);
}

static void assert_refused(const char *text, const char *message) {
    LobError error;
    assert_null(lob_tiles_from_text(NULL, text, strlen(text), &error));
    if (!strstr(error.message, message)) fail_msg("wanted '%s' in '%s'", message, error.message);
}

static void layout_of_the_text_makes_no_difference(void **state) {
    (void)state;
    const char *texts[] = {
        "#.#\n @",          "#.#\r\n @\r\n", "#.#\r @\r", "\xef\xbb\xbf#.#\n @", "\n \n    #.#  \n     @\t\n  \n",
        "\t #.#\n\t  @\n\t"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) assert_map(texts[i], 3, "#.# @ ");
}

static void a_blank_line_inside_is_a_row_but_has_no_indentation(void **state) {
    (void)state;
    assert_map("   #\n\n\t\n  #", 2, " #    # ");
    assert_map("#\n\r#", 1, "# #");
}

static void a_sign_is_a_code_point_in_a_cell_of_size_one(void **state) {
    (void)state;
    const char text[] = "a\xc3\xa9\xe2\x96\x88\xf0\x9f\x94\xa5 and what is past the length";
    LobTiles *tiles = lob_tiles_from_text(NULL, text, 10, NULL);
    LobTilesDef map = lob_tiles_get(tiles);
    assert_int_equal(map.columns, 4);
    assert_memory_equal(map.signs, ((uint32_t[]){'a', 0xe9, 0x2588, 0x1f525}), 4 * sizeof(uint32_t));
    assert_vec3_near(lob_tiles_center(tiles, 3, 0), lob_vec3(3.5, 0.5, 0), 0);
    lob_tiles_release(tiles);
}

static void errors_name_the_line(void **state) {
    (void)state;
    assert_refused("", "empty");
    assert_refused("\xef\xbb\xbf \n\t\r\n", "empty");
    assert_refused("\n##\r\n#\xff", "line 3 of the map is not valid UTF-8");
    assert_refused("#\xe2\x96\n#", "line 1 of the map is not valid UTF-8");
    assert_refused("##\n#\t#", "line 2 of the map has a tab");
    assert_refused("  ##\n\t##", "line 2 of the map has a tab");
}

static void a_short_text_for_a_huge_map_is_refused_before_any_allocation(void **state) {
    (void)state;
    enum { COLUMNS = 4000, ROWS = LOB_MAX_TILES / COLUMNS + 1 };
    char text[COLUMNS + ROWS];
    memset(text, '#', sizeof text);
    memset(text + COLUMNS, '\n', ROWS - 1);
    TestMemory memory = {0};
    LobContext context = test_context(&memory);
    LobError error;
    assert_null(lob_tiles_from_text(&context, text, sizeof text, &error));
    assert_non_null(strstr(error.message, "line 4001"));
    assert_int_equal(memory.allocations, 0);
}

static bool read_map(const LobContext *context) {
    LobError error;
    LobTiles *tiles = lob_tiles_from_text(context, "##\n#", 4, &error);
    bool succeeded = tiles;
    if (!succeeded) assert_non_null(strstr(error.message, "memory"));
    lob_tiles_release(tiles);
    return succeeded;
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    fail_each_allocation(read_map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_of_the_text_makes_no_difference),
        cmocka_unit_test(a_blank_line_inside_is_a_row_but_has_no_indentation),
        cmocka_unit_test(a_sign_is_a_code_point_in_a_cell_of_size_one),
        cmocka_unit_test(errors_name_the_line),
        cmocka_unit_test(a_short_text_for_a_huge_map_is_refused_before_any_allocation),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
