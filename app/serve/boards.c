/* A circle's boards, of which each version of the rules has its own, and the runs on them. */
#include "serve/api.h"

#include "base/strings.h"
#include "json/values.h"

#include <stdio.h>
#include <time.h>

#define USUAL_PAGE_SIZE 10
#define MAX_PAGE_SIZE 100
#define MAX_RUN_BYTES (4 << 20)
/* A run costs a token, and more for the disk and the processor that it takes. */
#define BYTES_PER_TOKEN 16384.0
#define TOKENS_PER_SECOND_VERIFIED 4

static const rate member_rate = {RATE_MEMBER_RUNS, 120, 1}, address_rate = {RATE_ADDRESS_RUNS, 360, 3};

/* NULL on failure. */
static json_t *read_row(transaction *work, int64_t id, size_t rank) {
    if (!transaction_query(work,
                           "SELECT score, name, date, details, rules, seed, params FROM scores"
                           " LEFT JOIN members ON members.id = member WHERE scores.id = ?",
                           "i", id))
        return NULL;
    return json_pack("{sI sI so so so so? sI sI so?}", "id", (json_int_t)id, "rank", (json_int_t)rank, "score",
                     number_json(transaction_number(work, 0)), "name", text_json(transaction_text(work, 1)), "date",
                     text_json(transaction_text(work, 2)), "details", json_loads(transaction_text(work, 3), 0, NULL),
                     "rules", (json_int_t)transaction_whole(work, 4), "seed", (json_int_t)transaction_whole(work, 5),
                     "params", json_loads(transaction_text(work, 6), 0, NULL));
}

void boards_give_page(service *self, exchange *request, const visitor *who) {
    int64_t rules = self->rules, page = 1, size = USUAL_PAGE_SIZE;
    if (!http_read_whole(request, "rules", INT32_MAX, &rules) ||
        !http_read_whole(request, "page", BRIO_MAX_SEED, &page) ||
        !http_read_whole(request, "size", MAX_PAGE_SIZE, &size))
        return;
    json_t *rows = json_array();
    transaction *work = database_read(self->base);
    const ranking *board = rankings_find(&self->rankings, work, who->circle, rules);
    const int64_t total = (int64_t)board->count, pages = total > 0 ? (total + size - 1) / size : 1;
    if (page > pages) page = pages;
    for (int64_t i = (page - 1) * size; i < total && i < page * size; i++) {
        if (json_array_append_new(rows, read_row(work, board->scores[i].id, (size_t)i + 1)) != 0)
            transaction_lacks_memory(work);
    }
    if (api_conclude(self, request, work)) {
        http_respond_json(request, HTTP_OK,
                          json_pack("{sI sI sI sO}", "page", (json_int_t)page, "pages", (json_int_t)pages, "total",
                                    (json_int_t)total, "rows", rows));
    }
    json_decref(rows);
}

void boards_give_run(service *self, exchange *request, const visitor *who) {
    const char *digits = strrchr(request->path, '/') + 1;
    int64_t id;
    char *run = NULL; /* a copy, so that a slow client does not keep the database */
    transaction *work = database_read(self->base);
    if (brio_parse_integer(&digits, '\0', 1, BRIO_MAX_SEED, &id) &&
        transaction_query(work, "SELECT run FROM runs JOIN scores USING (id) WHERE id = ? AND circle = ?", "ii", id,
                          who->circle) &&
        !(run = strdup(transaction_text(work, 0))))
        transaction_lacks_memory(work);
    if (api_conclude(self, request, work)) {
        if (run) http_respond_json_text(request, HTTP_OK, run);
        if (!run) http_refuse(request, HTTP_NOT_FOUND, "the circle has no such run");
    }
    free(run);
}

/* Gives its id. */
static int64_t insert_score(const service *self, transaction *work, const visitor *who, const json_t *outcome,
                            const char *date) {
    const json_t *given_details = json_object_get(outcome, "details");
    char *details = given_details ? canonical_json(given_details) : NULL;
    char *params = canonical_json(json_object_get(outcome, "params"));
    if (!params || (given_details && !details)) transaction_lacks_memory(work);
    const bool added = transaction_query(
        work,
        "INSERT INTO scores (circle, rules, member, score, date, details, seed, params)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        "iiifssis", who->circle, self->rules, who->member, json_number_value(json_object_get(outcome, "score")), date,
        details, whole_member(outcome, "seed"), params);
    const int64_t id = added ? transaction_whole(work, 0) : 0;
    transaction_next_row(work);
    free(details);
    free(params);
    return id;
}

static void respond_with_row(service *self, exchange *request, const visitor *who, ranked_score score,
                             http_status status) {
    transaction *work = database_read(self->base);
    const size_t place = ranking_place(rankings_find(&self->rankings, work, who->circle, self->rules), score);
    json_t *row = read_row(work, score.id, place + 1);
    if (api_conclude(self, request, work)) http_respond_json(request, status, json_incref(row));
    json_decref(row);
}

/* The answer comes only once the run is on the disk. */
static void store_run(service *self, exchange *request, const visitor *who, const verdict *accepted, const char *date) {
    char identity[96];
    (void)snprintf(identity, sizeof identity, "%lld/%s", (long long)who->circle,
                   text_member(accepted->outcome, "identity"));
    ranked_score score = {json_number_value(json_object_get(accepted->outcome, "score")), 0};
    transaction *work = database_write(self->base);
    const bool is_known =
        transaction_query(work, "SELECT id, member FROM runs JOIN scores USING (id) WHERE identity = ?", "s", identity);
    const bool is_anothers = is_known && transaction_whole(work, 1) != who->member;
    score.id = is_known ? transaction_whole(work, 0) : insert_score(self, work, who, accepted->outcome, date);
    if (!is_known)
        transaction_query(work, "INSERT INTO runs VALUES (?, ?, ?)", "iss", score.id, identity, accepted->run);
    if (!api_conclude(self, request, work)) return;
    if (is_anothers) http_refuse(request, HTTP_UNPROCESSABLE, "another member has posted that very run");
    if (!is_anothers) respond_with_row(self, request, who, score, is_known ? HTTP_OK : HTTP_CREATED);
}

/* False if it has refused the request. */
static bool admit(service *self, exchange *request, const visitor *who, double cost) {
    return http_admit(request, rates_take(self->rates, &member_rate, (uint64_t)who->member, cost)) &&
           http_admit(request, rates_take(self->rates, &address_rate, request->client, cost));
}

static void charge(service *self, const exchange *request, const visitor *who, double cost) {
    rates_charge(self->rates, &member_rate, (uint64_t)who->member, cost);
    rates_charge(self->rates, &address_rate, request->client, cost);
}

/* The tokens are taken when its turn has come, since the runs ahead of it may have used them up. */
static void verify_and_store(service *self, exchange *request, const visitor *who, const buffer *run) {
    char date[16] = "1970-01-01";
    struct tm today;
    if (gmtime_r(&(time_t){time(NULL)}, &today)) (void)strftime(date, sizeof date, "%F", &today);
    verdict result = {0};
    workers_await_turn(&self->workers);
    if (admit(self, request, who, 1 + (double)run->size / BYTES_PER_TOKEN))
        result = workers_verify(&self->workers, who->member_name, date, run);
    charge(self, request, who,
           TOKENS_PER_SECOND_VERIFIED * json_number_value(json_object_get(result.outcome, "seconds")));
    workers_end_turn(&self->workers);
    if (result.run) {
        store_run(self, request, who, &result, date);
    } else if (result.outcome) {
        http_refuse(request, HTTP_UNPROCESSABLE, "%s", text_member(result.outcome, "problem"));
    } else if (!request->status) {
        http_refuse(request, HTTP_UNAVAILABLE, "the server could not finish verifying the run");
    }
    verdict_release(&result);
}

/* A run of newer rules is not refused for good: the server may be the last to be updated. */
void boards_add_run(service *self, exchange *request, const visitor *who) {
    int64_t rules = self->rules;
    buffer run = {0};
    if (!http_read_whole(request, "rules", INT32_MAX, &rules)) return;
    if (!who->member) {
        http_refuse(request, HTTP_FORBIDDEN, "only a member of the circle can post");
    } else if (rules > self->rules) {
        http_refuse(request, HTTP_CONFLICT, "the server has an older version of the game");
    } else if (admit(self, request, who, 0) && http_read_body(request, MAX_RUN_BYTES, &run)) {
        verify_and_store(self, request, who, &run);
    }
    buffer_release(&run);
}
