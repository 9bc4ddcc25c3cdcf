// A game that loads Maodian with dlopen. It prints its debugger's port, and clicks for each line of its input.
// usage: host LIBRARY PROJECT TOKEN
#include <dlfcn.h>
#include <maodian.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *library;

static void *find(const char *name) {
  void *function = library ? dlsym(library, name) : NULL;
  if (!function) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  return function;
}

#define CALL(name, ...) ((__typeof__(name) *)find(#name))(__VA_ARGS__)

static void check(MaodianStatus status) {
  if (status < 0) {
    fprintf(stderr, "%s\n", CALL(maodian_last_error, ));
    exit(1);
  }
}

int main(int count, char **arguments) {
  if (count != 4) return 2;
  library = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
  MaodianUi ui;
  uint16_t port;
  check(CALL(maodian_create_ui, &ui));
  check(CALL(maodian_open_path, ui, arguments[2]));
  check(CALL(maodian_hot_reload, ui, NULL, NULL, NULL));
  check(CALL(maodian_show_inspector, ui, false));
  check(CALL(maodian_listen_for_debugger, ui, 0, arguments[3], &port));
  printf("%d\n", port);
  fflush(stdout);

  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  for (char byte;;) {
    check(CALL(maodian_update, ui, 0.016));
    if (poll(&input, 1, 16) <= 0) continue;
    if (read(STDIN_FILENO, &byte, 1) != 1) break;
    check(CALL(maodian_pointer_down, ui, MAODIAN_MOUSE, 10, 10, 0));
    check(CALL(maodian_pointer_up, ui, MAODIAN_MOUSE, 10, 10, 0));
  }
  check(CALL(maodian_destroy_ui, ui));
  return dlclose(library);
}
