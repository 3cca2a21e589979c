#include "unit.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/control.h"

static char root[32];
static char sockets[48];
static ControlAddress address;
static ControlServer *server;
static Error error;

static int set_up(void **state) {
  (void)state;
  snprintf(root, sizeof root, "/tmp/control-XXXXXX");
  assert_non_null(mkdtemp(root));
  snprintf(sockets, sizeof sockets, "%s/sockets", root);
  assert_true(control_address(&address, sockets, root, &error));
  server = control_listen(&address, getpid(), &error);
  assert_non_null(server);
  return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static int tear_down(void **state) {
  (void)state;
  control_close(server);
  return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static int connect_and_send(const char *text) {
  struct sockaddr_un name = {.sun_family = AF_UNIX};
  control_socket_path(&address, getpid(), name.sun_path);
  int client = socket(AF_UNIX, SOCK_STREAM, 0);
  assert_int_equal(connect(client, (struct sockaddr *)&name, sizeof name), 0);
  assert_int_equal(write(client, text, strlen(text)), strlen(text));
  return client;
}

static void assert_served(void) {
  int client = connect_and_send("ping\n");
  ControlRequest request;
  assert_true(control_receive(server, &request));
  assert_string_equal(request.text, "ping");
  control_reply(server, request.client, "pong", 4);
  char reply[8] = "";
  assert_int_equal(read(client, reply, sizeof reply), 4);
  assert_string_equal(reply, "pong");
  close(client);
}

TEST(a_terminal_in_another_process_gets_a_long_reply) {
  const size_t size = 3000000;
  pid_t game = getpid();
  pid_t terminal = fork();
  if (terminal == 0) {
    Bytes reply;
    _exit(control_ask(&address, game, "get", 20, &reply, &error) && reply.size == size ? 0 : 1);
  }
  char *text = memory_new(size, 1);
  int status = -1;
  while (waitpid(terminal, &status, WNOHANG) == 0) {
    ControlRequest request;
    if (control_receive(server, &request)) {
      assert_string_equal(request.text, "get");
      control_reply(server, request.client, text, size);
    }
    usleep(1000);
  }
  assert_int_equal(status, 0);
  memory_free(text);
}

TEST(a_request_may_arrive_in_pieces) {
  int client = connect_and_send("ha");
  ControlRequest request;
  assert_false(control_receive(server, &request));
  assert_int_equal(write(client, "lf\nmore", 7), 7);
  assert_true(control_receive(server, &request));
  assert_string_equal(request.text, "half");
  assert_false(control_receive(server, &request));
  close(client);
}

TEST(stalled_clients_do_not_keep_others_out) {
  int stalled[CONTROL_MAX_CLIENTS + 20];
  const int count = sizeof stalled / sizeof *stalled;
  ControlRequest request;
  for (int i = 0; i < count; i++) {
    stalled[i] = connect_and_send("never ends");
    assert_false(control_receive(server, &request));
  }
  assert_served();
  for (int i = 0; i < count; i++) {
    close(stalled[i]);
  }
}

TEST(a_client_that_never_reads_or_has_left_does_not_block) {
  const size_t size = 4000000;
  char *text = memory_new(size, 1);
  int deaf = connect_and_send("a\n");
  close(connect_and_send("b\n"));
  for (int i = 0; i < 2; i++) {
    ControlRequest request;
    assert_true(control_receive(server, &request));
    control_reply(server, request.client, text, size);
  }
  assert_served();
  close(deaf);
  memory_free(text);
}

TEST(an_endless_line_is_dropped) {
  static const char rubbish[1 << 15];
  int client = connect_and_send("");
  size_t sent = 0;
  ControlRequest request;
  while (write(client, rubbish, sizeof rubbish) > 0) {
    sent += sizeof rubbish;
    assert_true(sent <= (size_t)2 * CONTROL_MAX_REQUEST);
    assert_false(control_receive(server, &request));
  }
  assert_served();
  close(client);
}

TEST(a_game_that_does_not_answer_is_given_up_on) {
  Bytes reply;
  assert_false(control_ask(&address, getpid(), "get", 0.02, &reply, &error));
  assert_non_null(strstr(error.message, "did not answer within 0.02 seconds"));
}

TEST(two_games_are_told_apart_and_a_closed_one_is_gone) {
  ControlServer *second = control_listen(&address, getppid(), &error);
  int games[4];
  assert_int_equal(control_find_games(&address, games, 4), 2);
  assert_int_equal(games[0] + games[1], getpid() + getppid());
  control_close(second);
  assert_int_equal(control_find_games(&address, games, 4), 1);
  assert_int_equal(games[0], getpid());
}

TEST(a_socket_left_by_a_crash_is_cleared_away) {
  pid_t crashed = fork();
  if (crashed == 0) {
    _exit(control_listen(&address, getpid(), &error) ? 0 : 1);
  }
  waitpid(crashed, NULL, 0);
  char path[CONTROL_PATH_SIZE];
  control_socket_path(&address, crashed, path);
  assert_int_equal(access(path, F_OK), 0);
  int games[4];
  assert_int_equal(control_find_games(&address, games, 4), 1);
  assert_int_not_equal(access(path, F_OK), 0);
}

TEST(a_project_has_one_address_however_long_or_spelled) {
  char project[400];
  char alias[64];
  snprintf(project, sizeof project, "%s/jeu d'été 游戏 %0200d", root, 0);
  snprintf(alias, sizeof alias, "%s/alias", root);
  assert_int_equal(mkdir(project, S_IRWXU), 0);
  assert_int_equal(symlink(project, alias), 0);
  ControlAddress direct;
  ControlAddress linked;
  assert_true(control_address(&direct, sockets, project, &error));
  assert_true(control_address(&linked, sockets, alias, &error));
  assert_string_equal(direct.prefix, linked.prefix);
  int games[4];
  assert_int_equal(control_find_games(&direct, games, 4), 0);
}

TEST(only_the_owner_can_reach_the_socket) {
  char path[CONTROL_PATH_SIZE];
  control_socket_path(&address, getpid(), path);
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  assert_int_equal(status.st_mode & 0777, 0600);
  assert_int_equal(stat(sockets, &status), 0);
  assert_int_equal(status.st_mode & 0777, 0700);

  assert_int_equal(chmod(sockets, 0755), 0);
  ControlAddress refused;
  assert_false(control_address(&refused, sockets, root, &error));
  assert_non_null(strstr(error.message, "only you can open"));
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  signal(SIGPIPE, SIG_IGN);
  const struct CMUnitTest tests[] = {
      WITH_SERVER(a_terminal_in_another_process_gets_a_long_reply),
      WITH_SERVER(a_request_may_arrive_in_pieces),
      WITH_SERVER(stalled_clients_do_not_keep_others_out),
      WITH_SERVER(a_client_that_never_reads_or_has_left_does_not_block),
      WITH_SERVER(an_endless_line_is_dropped),
      WITH_SERVER(a_game_that_does_not_answer_is_given_up_on),
      WITH_SERVER(two_games_are_told_apart_and_a_closed_one_is_gone),
      WITH_SERVER(a_socket_left_by_a_crash_is_cleared_away),
      WITH_SERVER(a_project_has_one_address_however_long_or_spelled),
      WITH_SERVER(only_the_owner_can_reach_the_socket),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
