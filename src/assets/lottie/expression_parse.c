/* From an expression's text to a tree of terms. */
#include "assets/lottie/expression.h"
#include "base/words.h"

#include <stdio.h>

enum { MAX_HEIGHT = 48 };
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"
#define DIGITS "0123456789"

term *brio_lottie_refuse(parser *self, const char *what, size_t length) {
    if (!*self->fault)
        (void)snprintf(self->fault, sizeof self->fault, "\"%.*s\"", length < 60 ? (int)length : 60, what);
    self->at = self->token = "";
    self->length = 0;
    self->nothing = (term){OP_NUMBER};
    return &self->nothing;
}

static term *refuse_token(parser *self) {
    return self->length ? brio_lottie_refuse(self, self->token, self->length) : brio_lottie_refuse(self, "its end", 7);
}

void brio_lottie_add_argument(parser *self, term *callee, term *argument) {
    if (argument->operation < OP_NUMBER || argument->is_callee) {
        const char *name = argument->text ? argument->text : "a layer";
        brio_lottie_refuse(self, name, strlen(name));
    } else if (callee->count == MAX_ARGUMENTS || argument->height >= MAX_HEIGHT) {
        brio_lottie_refuse(self, "so many terms", 13);
    } else if (!*self->fault) {
        callee->arguments[callee->count++] = argument;
        callee->varies |= argument->varies;
        if (argument->height >= callee->height) callee->height = argument->height + 1;
    }
}

term *brio_lottie_term(parser *self, operation op, term *first, term *second) {
    term *made =
        brio_lottie_spend(self->reader, 1) ? brio_import_allocate(self->reader->importer, 1, sizeof *made) : NULL;
    if (!made) return brio_lottie_refuse(self, "", 0);
    made->operation = op;
    made->varies = (op > OP_NUMBER && op < OP_ADD) || (op >= OP_RANDOM && op <= OP_SEED);
    self->moves |= op == OP_TIME || op == OP_WIGGLE || op == OP_RANDOM;
    if (first) brio_lottie_add_argument(self, made, first);
    if (second) brio_lottie_add_argument(self, made, second);
    return made;
}

term *brio_lottie_constant(parser *self, double number) {
    term *made = brio_lottie_term(self, OP_NUMBER, NULL, NULL);
    made->number = number;
    return made;
}

static const char *skip_blank(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*')) return at;
        const char *end = at[1] == '/' ? at + strcspn(at, "\r\n") : strstr(at + 2, "*/");
        at = !end ? "" : end + (at[1] == '*' ? 2 : 0);
    }
}

static void advance(parser *self) {
    const char *at = self->token = skip_blank(self->at), *end = at + (*at != '\0');
    double number;
    if (*at && strchr(LETTERS, *at)) {
        end += strspn(end, LETTERS DIGITS);
    } else if (*at == '"' || *at == '\'') {
        while (*end && *end != *at) end += 1 + (*end == '\\' && end[1]);
        end += *end != '\0';
    } else if (strspn(at + (*at == '.'), DIGITS) > 0) {
        end = at;
        if (!brio_scan_number(&end, &number)) end = at + 1;
    } else if (*at && strchr("+-&|", *at) && *end == *at) {
        end++;
    } else if (*at && strchr("+-*/<>=!", *at)) {
        end += strspn(end, "=");
    }
    self->length = (size_t)(end - at);
    self->at = end;
}

static bool is_at(const parser *self, const char *token) {
    return strlen(token) == self->length && strncmp(self->token, token, self->length) == 0;
}

static bool accept(parser *self, const char *token) {
    if (!is_at(self, token)) return false;
    advance(self);
    return true;
}

static void expect(parser *self, const char *token) {
    if (!accept(self, token)) refuse_token(self);
}

static bool is_at_name(const parser *self) {
    return self->length > 0 && strchr(LETTERS, *self->token);
}

/* The variable that the token names, or -1. */
static int find_variable(parser *self, bool declare) {
    for (size_t i = 0; i < self->variable_count; i++) {
        if (self->variables[i].length == self->length &&
            strncmp(self->variables[i].name, self->token, self->length) == 0)
            return (int)i;
    }
    if (!declare) return -1;
    if (self->variable_count == MAX_VARIABLES || !is_at_name(self)) return refuse_token(self), 0;
    self->variables[self->variable_count].name = self->token;
    self->variables[self->variable_count].length = self->length;
    return (int)self->variable_count++;
}

static term *use_variable(parser *self, operation op, int index, term *value) {
    term *made = brio_lottie_term(self, op, value, NULL);
    made->number = index;
    return made;
}

static term *parse_expression(parser *self);

static term *parse_name(parser *self, term *owner) {
    if (!is_at_name(self)) return refuse_token(self);
    const char *name = brio_import_text(self->reader->importer, self->token, self->length);
    advance(self);
    return name ? brio_lottie_name(self, owner, name) : refuse_token(self);
}

static term *parse_text(parser *self) {
    term *made = brio_lottie_term(self, OP_TEXT, NULL, NULL);
    char *text = brio_import_allocate(self->reader->importer, self->length, 1);
    made->text = text ? text : "";
    for (size_t i = 1; text && i + 1 < self->length; i++) *text++ = self->token[i += self->token[i] == '\\'];
    advance(self);
    return made;
}

static size_t parse_list(parser *self, term *items[MAX_ARGUMENTS], const char *end) {
    size_t count = 0;
    while (!is_at(self, end) && count < MAX_ARGUMENTS && !*self->fault) {
        items[count++] = parse_expression(self);
        if (!accept(self, ",")) break;
    }
    expect(self, end);
    return count;
}

static term *parse_primary(parser *self) {
    if (accept(self, "(")) {
        term *inner = parse_expression(self);
        while (accept(self, ",")) inner = brio_lottie_term(self, OP_BLOCK, inner, parse_expression(self));
        expect(self, ")");
        return inner;
    }
    if (accept(self, "[")) {
        term *items[MAX_ARGUMENTS], *list = brio_lottie_term(self, OP_LIST, NULL, NULL);
        size_t count = parse_list(self, items, "]");
        for (size_t i = 0; i < count; i++) brio_lottie_add_argument(self, list, items[i]);
        return count > 0 && count <= 4 ? list : brio_lottie_refuse(self, "such a list", 11);
    }
    if (*self->token == '"' || *self->token == '\'') return parse_text(self);
    double number;
    const char *end = self->token;
    if (!is_at_name(self) && brio_scan_number(&end, &number)) return advance(self), brio_lottie_constant(self, number);
    int variable = find_variable(self, false);
    if (variable < 0) return parse_name(self, NULL);
    advance(self);
    return self->variables[variable].fixed ? self->variables[variable].fixed
                                           : use_variable(self, OP_VARIABLE, variable, NULL);
}

static term *parse_postfix(parser *self) {
    for (term *made = parse_primary(self), *items[MAX_ARGUMENTS];;) {
        if (accept(self, ".")) {
            made = parse_name(self, made);
        } else if (accept(self, "(")) {
            size_t count = parse_list(self, items, ")");
            made = brio_lottie_call(self, made, items, count);
        } else if (accept(self, "[")) {
            term *index = parse_expression(self);
            expect(self, "]");
            made = index->operation == OP_TEXT ? brio_lottie_name(self, made, index->text)
                                               : brio_lottie_term(self, OP_INDEX, made, index);
        } else if (made->operation == OP_VARIABLE && (is_at(self, "++") || is_at(self, "--"))) {
            term *step = brio_lottie_constant(self, *self->token == '+' ? 1 : -1);
            term *stepped =
                use_variable(self, OP_ASSIGN, (int)made->number, brio_lottie_term(self, OP_ADD, made, step));
            made = brio_lottie_term(self, OP_SUBTRACT, stepped, step);
            advance(self);
        } else {
            return made;
        }
    }
}

static const struct {
    char token[4];
    uint8_t operation, level;
} operators[] = {{"||", OP_OR, 0},      {"&&", OP_AND, 1},      {"==", OP_EQUAL, 2},   {"===", OP_EQUAL, 2},
                 {"!=", OP_UNEQUAL, 2}, {"!==", OP_UNEQUAL, 2}, {"<", OP_LESS, 3},     {"<=", OP_AT_MOST, 3},
                 {">", OP_GREATER, 3},  {">=", OP_AT_LEAST, 3}, {"+", OP_ADD, 4},      {"-", OP_SUBTRACT, 4},
                 {"*", OP_MULTIPLY, 5}, {"/", OP_DIVIDE, 5},    {"%", OP_REMAINDER, 5}};

/* With the operators of that level and above. */
static term *parse_operators(parser *self, int level) {
    if (++self->depth > MAX_HEIGHT) return refuse_token(self);
    term *made = accept(self, "-")   ? brio_lottie_term(self, OP_NEGATE, parse_operators(self, 9), NULL)
                 : accept(self, "!") ? brio_lottie_term(self, OP_NOT, parse_operators(self, 9), NULL)
                 : accept(self, "+") ? parse_operators(self, 9)
                                     : parse_postfix(self);
    for (size_t i = 0; i < BRIO_COUNT(operators); i++) {
        if (operators[i].level < level || !accept(self, operators[i].token)) continue;
        made = brio_lottie_term(self, operators[i].operation, made, parse_operators(self, operators[i].level + 1));
        i = SIZE_MAX;
    }
    self->depth--;
    return made;
}

static term *parse_assignment(parser *self) {
    int variable = find_variable(self, true);
    advance(self);
    const char sign = *self->token;
    advance(self);
    term *value = parse_expression(self);
    for (size_t i = 0; sign != '=' && i < BRIO_COUNT(operators); i++) {
        if (*operators[i].token == sign)
            value =
                brio_lottie_term(self, operators[i].operation, use_variable(self, OP_VARIABLE, variable, NULL), value);
    }
    bool fixed = value->operation < OP_NUMBER || value->is_callee;
    /* Which of two layers it stands for would not be known until it runs. The result may be set many times. */
    if (self->variables[variable].fixed && variable > 0)
        return brio_lottie_refuse(self, self->variables[variable].name, self->variables[variable].length);
    if (fixed && variable > 0) self->variables[variable].fixed = value;
    return fixed ? value : use_variable(self, OP_ASSIGN, variable, value);
}

static term *parse_expression(parser *self) {
    if (++self->depth > MAX_HEIGHT) return refuse_token(self);
    const char *next = skip_blank(self->at);
    next += *next && strchr("+-*/", *next);
    bool assigns = is_at_name(self) && next[0] == '=' && next[1] != '=';
    term *made = assigns ? parse_assignment(self) : parse_operators(self, 0);
    if (accept(self, "?")) {
        made = brio_lottie_term(self, OP_IF, made, parse_expression(self));
        expect(self, ":");
        brio_lottie_add_argument(self, made, parse_expression(self));
    }
    self->depth--;
    return made;
}

static term *parse_statement(parser *self);

/* As a list of blocks, so that its length does not count as depth. */
static term *parse_statements(parser *self) {
    term *first = brio_lottie_term(self, OP_BLOCK, NULL, NULL), *last = first;
    while (self->length > 0 && !is_at(self, "}")) {
        last = last->rest = brio_lottie_term(self, OP_BLOCK, parse_statement(self), NULL);
        if (last->height > first->height) first->height = last->height;
    }
    return first;
}

static term *parse_statement(parser *self) {
    if (++self->depth > MAX_HEIGHT) return refuse_token(self);
    term *made = NULL;
    if (accept(self, "{")) {
        made = parse_statements(self);
        expect(self, "}");
    } else if (accept(self, "if")) {
        expect(self, "(");
        made = parse_expression(self);
        expect(self, ")");
        made = brio_lottie_term(self, OP_IF, made, parse_statement(self));
        if (accept(self, "else")) brio_lottie_add_argument(self, made, parse_statement(self));
    } else if (accept(self, "try")) { /* nothing in it can throw, so its `catch` is stepped over */
        made = parse_statement(self);
        expect(self, "catch");
        for (int open = 0; self->length > 0 && !(is_at(self, "}") && --open == 0); advance(self))
            open += is_at(self, "{");
        expect(self, "}");
    } else if (accept(self, "var") || accept(self, "let") || accept(self, "const")) {
        do {
            term *each = *skip_blank(self->at) == '=' ? parse_assignment(self) : (advance(self), NULL);
            if (each && each->operation == OP_ASSIGN) made = made ? brio_lottie_term(self, OP_BLOCK, made, each) : each;
        } while (accept(self, ","));
    } else if (!is_at(self, ";")) {
        made = parse_expression(self);
    }
    (void)accept(self, ";");
    self->depth--;
    return made && made->operation >= OP_NUMBER && !made->is_callee ? made
                                                                    : brio_lottie_term(self, OP_BLOCK, NULL, NULL);
}

void brio_lottie_compile(lottie_reader *reader, lottie_track *track, const char *source) {
    parser self = {reader, track, source, .variables = {{"$bm_rt", 6}}, .variable_count = 1};
    if (reader->link_depth++ > MAX_LINK_DEPTH) brio_lottie_refuse(&self, "so long a chain of links", 24);
    track->compiling = true;
    advance(&self);
    const term *body = parse_statements(&self);
    if (self.length > 0) refuse_token(&self);
    track->compiling = false;
    reader->link_depth--;
    if (*self.fault) {
        brio_import_warn(reader->importer, "an expression is left out, since Brio does not know %s in it", self.fault);
        return;
    }
    if (!reader->budget) reader->budget = brio_import_allocate(reader->importer, 1, sizeof *reader->budget);
    if (!(track->expression = brio_import_allocate(reader->importer, 1, sizeof *track->expression))) return;
    const lottie_sample own = brio_lottie_sample_keys(track, 0);
    /* As in After Effects, each layer and each property wiggles in its own way. */
    uint64_t seed = brio_hash_string((uint64_t)whole_of(reader->layer, "ind", 0), source);
    for (size_t i = 0; i < 4; i++) seed = brio_hash(seed, (uint64_t)(int64_t)(own.numbers[i] * 1000));
    *track->expression = (lottie_expression){body, reader->budget, reader->fps, seed, (double)NAN};
    track->moves |= self.moves;
    (void)brio_lottie_evaluate(track, brio_lottie_member(reader->layer, "ip", 0));
    (void)brio_lottie_spend(reader, (size_t)reader->budget->steps / 10);
    if (track->expression->failed)
        brio_import_warn(reader->importer, "an expression gives no value, or takes too long; its keys are used there");
}
