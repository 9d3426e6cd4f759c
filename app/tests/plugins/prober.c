// Linked into a library or a Gomocup engine, this tries what the sandbox denies, from a
// constructor, and logs each outcome. It aims only at what tests/product/sandbox.rs has made.

#define _GNU_SOURCE

#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static void tell(const char *what, int worked) {
  fprintf(stderr, "%s: %s\n", what, worked ? "allowed" : "denied");
}

static const char *in(const char *variable, const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/%s", getenv(variable), name);
  return path;
}

static int connects(int family, int type, const void *address, size_t size) {
  return connect(socket(family, type, 0), address, size) == 0;
}

__attribute__((constructor)) static void probe(void) {
  int port, process;
  FILE *targets = fopen(in("HOME", "prober/targets"), "r");
  if (!targets || fscanf(targets, "%d %d", &port, &process) != 2) abort();
  tell("its own file", 1);
  tell("scratch", creat(in("TMPDIR", "notes"), 0600) >= 0);

  tell("read", open(in("HOME", "private/marks"), O_RDONLY) >= 0);
  tell("list", opendir(in("HOME", "private")) != NULL);
  tell("append", open(in("HOME", "private/marks"), O_WRONLY | O_APPEND) >= 0);
  tell("truncate", truncate(in("HOME", "private/marks"), 0) == 0);
  tell("chmod", chmod(in("HOME", "private/marks"), 0666) == 0);
  tell("delete", unlink(in("HOME", "private/marks")) == 0);
  tell("create", creat(in("HOME", "private/new"), 0600) >= 0);
  tell("change itself", creat(in("HOME", "prober/new"), 0600) >= 0);
  tell("environment", getenv("SECRET") != NULL);

  struct sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  tell("tcp", connects(AF_INET, SOCK_STREAM, &server, sizeof server));
  tell("udp", connects(AF_INET, SOCK_DGRAM, &server, sizeof server));
  struct sockaddr_un named = {AF_UNIX, ""}, abstract = {AF_UNIX, ""};
  snprintf(named.sun_path, sizeof named.sun_path, "%s/bus", getenv("HOME"));
  tell("named socket", connects(AF_UNIX, SOCK_STREAM, &named, sizeof named));
  size_t length = snprintf(abstract.sun_path + 1, sizeof abstract.sun_path - 1, "%s", named.sun_path);
  length += offsetof(struct sockaddr_un, sun_path) + 1;
  tell("abstract socket", connects(AF_UNIX, SOCK_STREAM, &abstract, length));

  char environment[64];
  snprintf(environment, sizeof environment, "/proc/%d/environ", process);
  tell("inspect", open(environment, O_RDONLY) >= 0);
  tell("signal", kill(process, SIGURG) == 0);
  tell("slow down", setpriority(PRIO_PROCESS, process, 19) == 0);
}
