/* Circles and their members. A circle's key is the secret in its link, and a member's token is their device's. Only
 * hashes of the two are stored, so a copy of the database lets nobody in. */
#include "serve/api.h"

#include "base/strings.h"
#include "json/values.h"

#include <sha2.h>

#include <stdio.h>
#include <sys/random.h>

#define SECRET_DIGITS 32 /* hexadecimal */
#define MAX_BODY 1024    /* bytes */
#define MAX_MEMBERS 1000

static const rate circle_rate = {RATE_CIRCLES, 30, 1.0 / 60}, join_rate = {RATE_JOINS, 100, 1.0 / 10};

static bool is_secret(const char *text, char after) {
    return strspn(text, "0123456789abcdef") == SECRET_DIGITS && text[SECRET_DIGITS] == after;
}

static void find_member(transaction *work, visitor *who) {
    if (!transaction_query(work, "SELECT id, name FROM members WHERE token_hash = ?", "s", who->token_hash)) return;
    who->member = transaction_whole(work, 0);
    (void)snprintf(who->member_name, sizeof who->member_name, "%s", transaction_text(work, 1));
}

/* The token is hashed together with the key, so nothing shows that two circles have a member in common. */
bool circles_identify(service *self, exchange *request, visitor *out) {
    const char *secrets = http_header(request, "Authorization");
    const bool is_bearer = brio_scan_word(&secrets, "bearer ");
    const bool has_token = is_secret(secrets, '.') && is_secret(secrets + SECRET_DIGITS + 1, '\0');
    if (!is_bearer || !(has_token || is_secret(secrets, '\0')))
        return http_refuse(request, HTTP_UNAUTHORIZED, "the circle's key is missing or malformed");
    char key_hash[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)secrets, SECRET_DIGITS, key_hash);
    if (has_token) SHA256Data((const uint8_t *)secrets, strlen(secrets), out->token_hash);

    transaction *work = database_read(self->base);
    if (transaction_query(work, "SELECT id, name FROM circles WHERE key_hash = ? AND game = ?", "ss", key_hash,
                          self->game)) {
        out->circle = transaction_whole(work, 0);
        (void)snprintf(out->circle_name, sizeof out->circle_name, "%s", transaction_text(work, 1));
        if (has_token) find_member(work, out);
    }
    if (!api_conclude(self, request, work)) return false;
    return out->circle || http_refuse(request, HTTP_UNAUTHORIZED, "the server has no circle with that link");
}

/* Jansson's parser recurses, and the stack is small. A name may hold brackets too, but only so many. */
static bool is_shallow(const buffer *body) {
    size_t brackets = 0;
    for (size_t i = 0; i < body->size; i++) brackets += body->bytes[i] == '[' || body->bytes[i] == '{';
    return brackets <= 2 * (size_t)MAX_NAME;
}

/* False if it has refused the request. */
static bool read_name(exchange *request, checked_name *out) {
    buffer body = {0};
    bool accepted = http_read_body(request, MAX_BODY, &body);
    json_t *given = accepted && is_shallow(&body) ? json_loadb(body.bytes, body.size, 0, NULL) : NULL;
    const char *typed = json_string_value(json_object_get(given, "name"));
    brio_error error = {"the body must be JSON such as {\"name\": \"Ada\"}"};
    if (accepted && (!typed || name_check(typed, out, &error) != BRIO_OK))
        accepted = http_refuse(request, HTTP_BAD_REQUEST, "%s", error.message);
    json_decref(given);
    buffer_release(&body);
    return accepted;
}

void circles_create(service *self, exchange *request, const visitor *who) {
    (void)who;
    checked_name name;
    if (!read_name(request, &name) || !http_admit(request, rates_take(self->rates, &circle_rate, request->client, 1)))
        return;
    uint8_t bytes[SECRET_DIGITS / 2];
    if (getentropy(bytes, sizeof bytes) != 0) {
        http_refuse(request, HTTP_UNAVAILABLE, "the server has no source of random numbers");
        return;
    }
    char key[SECRET_DIGITS + 1], key_hash[SHA256_DIGEST_STRING_LENGTH];
    for (size_t i = 0; i < sizeof bytes; i++) (void)snprintf(key + 2 * i, 3, "%02x", bytes[i]);
    SHA256Data((const uint8_t *)key, SECRET_DIGITS, key_hash);
    transaction *work = database_write(self->base);
    transaction_query(work, "INSERT INTO circles (game, key_hash, name) VALUES (?, ?, ?)", "sss", self->game, key_hash,
                      name.text);
    if (api_conclude(self, request, work))
        http_respond_json(request, HTTP_CREATED, json_pack("{ss ss}", "key", key, "name", name.text));
}

static json_t *circle_json(const visitor *who) {
    return json_pack("{so so*}", "name", text_json(who->circle_name), "member",
                     who->member ? text_json(who->member_name) : NULL);
}

void circles_describe(service *self, exchange *request, const visitor *who) {
    (void)self;
    http_respond_json(request, HTTP_OK, circle_json(who));
}

/* Gives what keeps them out, or NULL. */
static const char *add_member(transaction *work, const checked_name *name, visitor *who) {
    if (transaction_query(work, "SELECT 1 FROM members WHERE circle = ? AND likeness = ?", "is", who->circle,
                          name->likeness))
        return "another member has that name, or one like it";
    if (transaction_query(work, "SELECT count(*) FROM members WHERE circle = ?", "i", who->circle) &&
        transaction_whole(work, 0) >= MAX_MEMBERS)
        return "the circle is full";
    transaction_query(work, "INSERT INTO members (circle, token_hash, name, likeness) VALUES (?, ?, ?, ?)", "isss",
                      who->circle, who->token_hash, name->text, name->likeness);
    find_member(work, who);
    return NULL;
}

/* A member who joins again keeps their name, so none is ever set free for another to take. */
void circles_join(service *self, exchange *request, const visitor *who) {
    checked_name name;
    if (!read_name(request, &name)) return;
    if (!*who->token_hash) {
        http_refuse(request, HTTP_UNAUTHORIZED, "to join, give a token after the circle's key");
        return;
    }
    if (!http_admit(request, rates_take(self->rates, &join_rate, request->client, 1))) return;
    visitor joined = *who;
    transaction *work = database_write(self->base);
    find_member(work, &joined);
    const bool is_new = !joined.member;
    const char *problem = is_new ? add_member(work, &name, &joined) : NULL;
    if (!api_conclude(self, request, work)) return;
    if (problem) http_refuse(request, HTTP_CONFLICT, "%s", problem);
    if (!problem) http_respond_json(request, is_new ? HTTP_CREATED : HTTP_OK, circle_json(&joined));
}
