#include "../../support.h"

#include "app/ui/text_field.h"

#include <string.h>

static void edits_whole_characters(void **state) {
    (void)state;
    TextField field = {0};
    field_open(&field, "old");
    field_insert(&field, "aé日");
    field_edit(&field, EDIT_LEFT);
    field_edit(&field, EDIT_BACKSPACE);
    field_insert(&field, "ж");
    assert_string_equal(field.text, "aж日");
    field_edit(&field, EDIT_DELETE);
    field_edit(&field, EDIT_DELETE);
    field_edit(&field, EDIT_HOME);
    field_edit(&field, EDIT_BACKSPACE);
    field_edit(&field, EDIT_RIGHT);
    field_insert(&field, "b");
    assert_string_equal(field.text, "abж");
    field_edit(&field, EDIT_SELECT_ALL);
    field_edit(&field, EDIT_DELETE);
    assert_string_equal(field.text, "");
}

static void takes_a_paste_as_one_line_or_not_at_all(void **state) {
    (void)state;
    TextField field = {0};
    assert_true(field_insert(&field, "a\n\tb\xff\xc2\xa0.\r\n"));
    assert_string_equal(field.text, "a  b? .");
    char longest[FIELD_SIZE] = "";
    memset(longest, 'x', FIELD_SIZE - 1);
    assert_false(field_insert(&field, longest));
    assert_string_equal(field.text, "a  b? .");
    field_edit(&field, EDIT_SELECT_ALL);
    assert_true(field_insert(&field, longest));
}

static void recalls_its_history_and_what_was_being_typed(void **state) {
    (void)state;
    TextField field = {0};
    for (int i = 0; i < 100; i++) {
        field_insert(&field, (char[]){(char)('0' + i / 2), 0});
        field_remember(&field);
    }
    field_insert(&field, "new");
    for (int i = 49; i > 49 - (FIELD_HISTORY - 1); i--) {
        field_edit(&field, EDIT_OLDER);
        assert_int_equal(field.text[0], '0' + i);
    }
    field_edit(&field, EDIT_OLDER);
    for (int i = 0; i < 100; i++) field_edit(&field, EDIT_NEWER);
    assert_string_equal(field.text, "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_whole_characters),
                                       cmocka_unit_test(takes_a_paste_as_one_line_or_not_at_all),
                                       cmocka_unit_test(recalls_its_history_and_what_was_being_typed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
