#include "unit.h"

#include <stdatomic.h>
#include <string.h>
#include <windows.h>

#include <aclapi.h>

#include "platform/clock.h"
#include "platform/control.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/thread.h"

static char *project;
static ControlAddress address;
static ControlServer *server;
static Error error;

static int set_up(void **state) {
  (void)state;
  project = files_make_temporary_folder(&error);
  assert_true(control_address(&address, NULL, project, &error));
  server = control_listen(&address, process_id(), &error);
  assert_non_null(server);
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  control_close(server);
  int games[1];
  assert_int_equal(control_find_games(&address, games, 1), 0);
  assert_true(files_remove_tree(project, &error));
  memory_free(project);
  return 0;
}

static Bytes reply;
static atomic_int terminals_done;

static void ask(void *line) {
  Error failure;
  Bytes answer = {0};
  control_ask(&address, process_id(), line, 60, &answer, &failure);
  reply = answer;
  terminals_done++;
}

TEST(one_terminal_after_another_gets_a_long_reply) {
  const size_t size = 3000000;
  char *text = memory_new(size, 1);
  for (int round = 1; round <= 3; round++) {
    thread_start(ask, "get");
    while (terminals_done < round) {
      ControlRequest request;
      if (control_receive(server, &request)) {
        assert_string_equal(request.text, "get");
        control_reply(server, request.client, text, size);
      }
      clock_sleep(0.001);
    }
    assert_int_equal(reply.size, size);
    memory_free(reply.data);
  }
  memory_free(text);
}

TEST(a_game_that_does_not_answer_is_found_and_given_up_on) {
  int games[4];
  assert_int_equal(control_find_games(&address, games, 4), 1);
  assert_int_equal(games[0], process_id());
  for (int i = 0; i < 2; i++) {
    assert_false(control_ask(&address, process_id(), "get", 0.02, &reply, &error));
    assert_non_null(strstr(error.message, "did not answer within 0.02 seconds"));
  }
}

TEST(only_the_owner_may_open_the_pipe) {
  char path[CONTROL_PATH_SIZE];
  control_socket_path(&address, process_id(), path);
  HANDLE pipe = CreateFileA(path, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
  ACL *list = NULL;
  PSECURITY_DESCRIPTOR descriptor = NULL;
  assert_int_equal(GetSecurityInfo(pipe, SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                                   &list, NULL, &descriptor),
                   ERROR_SUCCESS);
  assert_non_null(list);
  assert_int_equal(list->AceCount, 1);
  ACCESS_ALLOWED_ACE *entry = NULL;
  GetAce(list, 0, (void **)&entry);

  HANDLE token = NULL;
  TOKEN_USER user[16];
  DWORD size = 0;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
  GetTokenInformation(token, TokenUser, user, sizeof user, &size);
  assert_true(EqualSid(&entry->SidStart, user->User.Sid));
  CloseHandle(token);
  LocalFree(descriptor);
  CloseHandle(pipe);
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_SERVER(one_terminal_after_another_gets_a_long_reply),
      WITH_SERVER(a_game_that_does_not_answer_is_found_and_given_up_on),
      WITH_SERVER(only_the_owner_may_open_the_pipe),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
