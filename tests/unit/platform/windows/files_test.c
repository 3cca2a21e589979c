#include "unit.h"

#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "platform/clock.h"
#include "platform/files.h"

static char *folder;
static Error error;

static int set_up(void **state) {
  (void)state;
  folder = files_make_temporary_folder(&error);
  return folder ? 0 : 1;
}

static int tear_down(void **state) {
  (void)state;
  assert_true(files_remove_tree(folder, &error));
  assert_int_equal(files_kind(folder), FILE_MISSING);
  memory_free(folder);
  return 0;
}

// Valid until the next call.
static const char *inside(const char *name) {
  static char path[2048];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return path;
}

static void assert_holds(const char *path, const char *text) {
  Bytes bytes;
  assert_true(files_read(path, 100, &bytes, &error));
  assert_string_equal(bytes.data, text);
  memory_free(bytes.data);
}

static void assert_lists(const char *names, size_t size) {
  Bytes bytes;
  assert_true(files_list(folder, &bytes, &error));
  assert_int_equal(bytes.size, size);
  assert_memory_equal(bytes.data, names, size);
  memory_free(bytes.data);
}

TEST(a_path_may_be_long_and_japanese) {
  char name[1024];
  snprintf(name, sizeof name, "%0200d/敵の\\%0200d", 1, 2);
  assert_true(files_make_folders(inside(name), &error));
  strcat(name, "/地図.txt");
  assert_true(files_write(inside(name), "a\nb", 3, &error));
  assert_holds(inside(name), "a\nb");
  char *real = files_real_path(inside(name));
  *strchr(name, '\\') = '/';
  assert_string_equal(real, inside(name));
  memory_free(real);
  FILE *file = fopen(inside(name), "rb");
  assert_non_null(file);
  fclose(file);
}

TEST(names_are_listed_by_their_bytes_and_their_case_is_known) {
  assert_true(files_write(inside("a.png"), "", 0, &error));
  assert_true(files_write(inside("B.png"), "", 0, &error));
  assert_lists("B.png\0a.png", sizeof "B.png\0a.png");
  assert_int_equal(files_kind(inside("b.png")), FILE_REGULAR);
  assert_false(files_has_exact_case(inside("b.png")));
  assert_true(files_has_exact_case(inside("B.png")));
}

TEST(a_colon_is_refused_and_makes_no_hidden_stream) {
  assert_false(files_write(inside("slot:1.json"), "", 0, &error));
  assert_non_null(strstr(error.message, "no such name"));
}

TEST(a_file_that_is_named_like_a_device_is_refused) {
  assert_false(files_write(inside("nul.json"), "lost", 4, &error));
  assert_non_null(strstr(error.message, "for a device"));
  assert_true(files_write("NUL", "unwanted", 8, &error));
}

static HANDLE hold(const char *path, DWORD sharing) {
  return CreateFileA(path, GENERIC_READ | GENERIC_WRITE, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

TEST(a_file_that_an_editor_keeps_open_is_read_and_never_lost) {
  assert_true(files_write(inside("scene.json"), "old", 3, &error));
  HANDLE editor = hold(inside("scene.json"), FILE_SHARE_READ);
  assert_holds(inside("scene.json"), "old");
  assert_false(files_write(inside("scene.json"), "new", 3, &error));
  assert_non_null(strstr(error.message, "another program is holding it open"));
  assert_holds(inside("scene.json"), "old");
  assert_lists("scene.json", sizeof "scene.json");
  CloseHandle(editor);
  assert_true(files_write(inside("scene.json"), "new", 3, &error));
}

TEST(a_locked_file_is_waited_for_before_it_is_given_up_on) {
  assert_true(files_write(inside("scene.json"), "old", 3, &error));
  HANDLE editor = hold(inside("scene.json"), 0);
  double start = clock_now();
  Bytes bytes;
  assert_false(files_read(inside("scene.json"), 100, &bytes, &error));
  assert_true(clock_now() - start > 0.3);
  assert_non_null(strstr(error.message, "another program is holding it open"));
  CloseHandle(editor);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_FOLDER(a_path_may_be_long_and_japanese),
      IN_FOLDER(names_are_listed_by_their_bytes_and_their_case_is_known),
      IN_FOLDER(a_colon_is_refused_and_makes_no_hidden_stream),
      IN_FOLDER(a_file_that_is_named_like_a_device_is_refused),
      IN_FOLDER(a_file_that_an_editor_keeps_open_is_read_and_never_lost),
      IN_FOLDER(a_locked_file_is_waited_for_before_it_is_given_up_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
