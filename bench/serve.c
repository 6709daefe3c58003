/* `brio serve` on loopback: pages of a large board of the runner's, asked for one after another on one connection. */
#include "contestant.h"

#include <brio/file.h>
#include <brio/math.h>

#include <sqlite3.h>

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define TOKEN "0123456789abcdef0123456789abcdef"
#define FILL                                                                                                           \
    "WITH RECURSIVE numbers (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers WHERE n < 99999)"                   \
    "INSERT INTO scores (circle, rules, member, score, date, details, seed, params)"                                   \
    "SELECT circle, rules, member, n * 7919 % 50021, date, details, n, params FROM numbers, scores WHERE id = 1"

enum { PAGES = 10000, PAGES_PER_TURN = 2000, POSTERS = 2 };

typedef struct client {
    int kind, port, reader;
    struct pollfd posters[POSTERS];
    uint64_t count;
    char key[33], *run;
    char reply[8192];
} client;

/* For the exit, also that of a contestant that gives up. */
static pid_t server;
static char database[sizeof WORK_FOLDER + 32];

static void stop_server(void) {
    kill(server, SIGTERM); /* so that it removes the database's log */
    waitpid(server, NULL, 0);
    unlink(database);
}

/* Returns its port. */
static int start_server(void) {
    int said[2];
    snprintf(database, sizeof database, WORK_FOLDER "/circles-%ld.db", (long)getpid());
    if (pipe(said) != 0 || (server = fork()) < 0) give_up("cannot start a process");
    if (server == 0) {
        dup2(said[1], STDERR_FILENO);
        hand_over(COMMAND(BRIO_COMMAND, "serve", "examples/runner", "--port=0", "--runtimes=build/runtimes",
                          "--database", database));
    }
    atexit(stop_server);
    close(said[1]);
    char line[1024] = "";
    for (FILE *lines = fdopen(said[0], "r"); fgets(line, sizeof line, lines);) {
        if (strstr(line, "http://")) return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    }
    give_up("the server did not start: %s", line);
}

static int connect_to(int port) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(connection, (const struct sockaddr *)&address, sizeof address) != 0) give_up("cannot connect");
    return connection;
}

/* With a body it is a POST. */
static void send_request(const client *self, int connection, const char *path, const char *body) {
    dprintf(connection,
            "%s /api/1/vesper/%s HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer %s." TOKEN
            "\r\nContent-Length: %zu\r\n\r\n%s",
            *body ? "POST" : "GET", path, self->key, strlen(body), body);
}

/* Gives its body, or NULL if the server has closed a connection that was idle. */
static const char *read_reply(client *self, int connection) {
    const char *body = NULL;
    for (size_t size = 0, whole = SIZE_MAX; size < whole;) {
        const ssize_t more = read(connection, self->reply + size, sizeof self->reply - 1 - size);
        if (more <= 0) return NULL;
        self->reply[size += (size_t)more] = '\0';
        const char *length = strstr(self->reply, "Content-Length: ");
        body = strstr(self->reply, "\r\n\r\n");
        if (body && length) whole = (size_t)(body - self->reply) + 4 + strtoul(strchr(length, ' '), NULL, 10);
    }
    if (strncmp(self->reply, "HTTP/1.1 20", strlen("HTTP/1.1 20")) != 0) give_up("the server said %s", self->reply);
    return body + 4;
}

static const char *ask(client *self, const char *path, const char *body) {
    for (int tries = 0; tries < 2; tries++) {
        send_request(self, self->reader, path, body);
        const char *reply = read_reply(self, self->reader);
        if (reply) return reply;
        close(self->reader);
        self->reader = connect_to(self->port);
    }
    give_up("the server does not answer");
}

/* The server verifies a run in full each time that it comes. */
static void keep_posting(client *self) {
    poll(self->posters, POSTERS, 0);
    for (struct pollfd *poster = self->posters; poster < self->posters + POSTERS; poster++) {
        if (poster->fd >= 0 && !poster->revents) continue;
        if (poster->fd >= 0 && !read_reply(self, poster->fd)) give_up("a run got no answer");
        if (poster->fd >= 0) close(poster->fd);
        poster->fd = connect_to(self->port);
        send_request(self, poster->fd, "runs", self->run);
    }
}

static void read_page(void *context) {
    client *self = context;
    if (self->kind == PAGE_WHILE_VERIFYING) keep_posting(self);
    const int any = 1 + (int)(brio_hash(0, self->count++) % PAGES);
    const int page = self->kind == PAGE_FIRST ? 1 : self->kind == PAGE_LAST ? PAGES : any;
    char path[32], last_rank[32];
    snprintf(path, sizeof path, "scores?page=%d", page);
    snprintf(last_rank, sizeof last_rank, "\"rank\":%d,", 10 * page);
    if (!strstr(ask(self, path, ""), last_rank)) give_up("that is not page %d: %s", page, self->reply);
}

static void make_board(client *self) {
    const brio_files disk = brio_files_folder(NULL);
    size_t size;
    must(brio_files_read(&disk, "examples/runner/night.briorun", SIZE_MAX, NULL, &self->run, &size, &failure));
    if (sscanf(ask(self, "circles", "{\"name\": \"Bats\"}"), "{\"key\":\"%32s", self->key) != 1) give_up("no key");
    ask(self, "members", "{\"name\": \"Ada\"}");
    ask(self, "runs", self->run);
    sqlite3 *base;
    if (sqlite3_open(database, &base) != SQLITE_OK || sqlite3_exec(base, FILL, NULL, NULL, NULL) != SQLITE_OK)
        give_up("cannot fill the board: %s", sqlite3_errmsg(base));
    sqlite3_close(base);
    ask(self, "scores", "");
}

void read_board_pages(int variant) {
    client self = {.kind = variant, .port = start_server()};
    self.reader = connect_to(self.port);
    for (int i = 0; i < POSTERS; i++) self.posters[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    make_board(&self);
    time_many_steps(read_page, &self, PAGES_PER_TURN);
    free(self.run);
}
