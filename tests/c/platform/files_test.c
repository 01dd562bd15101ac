#include "../support.h"

#include "platform/atomic_write.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_new_folder(void **state) {
    (void)state;
    char name[] = "folder-XXXXXX";
    return chdir(getenv("TMPDIR")) || !mkdtemp(name) || chdir(name);
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void assert_file_holds(const char *path, const char *text) {
    char found[100] = "";
    FILE *file = fopen(path, "r");
    assert_int_equal(fread(found, 1, sizeof found - 1, file), strlen(text));
    fclose(file);
    assert_string_equal(found, text);
}

static void append_name(void *names, const char *name) {
    snprintf((char *)names + strlen(names), 100, "%s ", name);
}

static void assert_folder_holds(const char *names) {
    char found[1000] = "";
    assert_true(folder_list(".", append_name, found));
    assert_string_equal(found, names);
}

static void a_status_tells_the_kind_and_the_size(void **state) {
    (void)state;
    write_file("file", "12345");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(file_status("file").kind, FILE_REGULAR);
    assert_int_equal(file_status("file").size, 5);
    assert_int_equal(file_status(".").kind, FILE_FOLDER);
    assert_int_equal(file_status("/dev/null").kind, FILE_DEVICE);
    assert_int_equal(file_status("file/below").kind, FILE_MISSING);
    assert_int_equal(errno, ENOTDIR);
    FILE *pipe = file_open_without_waiting("pipe");
    assert_int_equal(stream_status(pipe).kind, FILE_PIPE);
    fclose(pipe);
    assert_folder_holds(". .. file pipe ");
}

static void a_file_of_the_same_size_in_its_place_has_another_stamp(void **state) {
    (void)state;
    write_file("a", "one");
    write_file("b", "two");
    FileStatus before = file_status("a"), again = file_status("a");
    assert_memory_equal(before.stamp, again.stamp, sizeof before.stamp);
    assert_int_equal(rename("b", "a"), 0);
    FileStatus after = file_status("a");
    assert_memory_not_equal(before.stamp, after.stamp, sizeof before.stamp);
}

static void a_file_opened_without_truncating_keeps_its_bytes(void **state) {
    (void)state;
    write_file("file", "abcdef");
    FILE *stream = file_open_without_truncating("file", false);
    assert_true(stream_truncate(stream, 5) && stream_seek(stream, 1, SEEK_SET));
    fputs("X", stream);
    assert_int_equal(stream_position(stream), 2);
    fclose(stream);
    assert_file_holds("file", "aXcde");
}

static void an_atomic_write_shows_only_when_committed(void **state) {
    (void)state;
    write_file("file", "old");
    assert_int_equal(symlink("file", "link"), 0);
    AtomicWrite write;
    FILE *stream = atomic_write_open(&write, "link");
    fputs("abandoned", stream);
    atomic_write_abandon(&write, stream);

    stream = atomic_write_open(&write, "link");
    fputs("new", stream);
    fflush(stream);
    assert_file_holds("file", "old");
    assert_true(atomic_write_commit(&write, stream));
    assert_file_holds("file", "new");
    assert_folder_holds(". .. file link ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_status_tells_the_kind_and_the_size, enter_new_folder),
        cmocka_unit_test_setup(a_file_of_the_same_size_in_its_place_has_another_stamp, enter_new_folder),
        cmocka_unit_test_setup(a_file_opened_without_truncating_keeps_its_bytes, enter_new_folder),
        cmocka_unit_test_setup(an_atomic_write_shows_only_when_committed, enter_new_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
