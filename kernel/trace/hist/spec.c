// SPDX-License-Identifier: GPL-2.0
/*
 * Reading a line:
 *
 *	"hist" { ":" clause } [ "if" filter ] [ "[active]" | "[paused]" ]
 *
 * The state at the end is what the trigger file shows, and may be written back.
 */
#include <linux/ctype.h>
#include <linux/log2.h>
#include <linux/slab.h>

#include "spec.h"

const char * const handler_names[HANDLERS] = { "onmatch", "onmax", "onchange" };
const char * const deed_names[DEEDS] = { "trace", "save", "snapshot" };

/* What "sort=" may follow a column with. A false one only says what is so anyway. */
const char * const direction_names[2] = { [false] = ".ascending", [true] = ".descending" };

/**
 * struct clauses - the reading of a line
 * @parser: the place
 * @name: the word that the present clause began with
 * @sort: the clause "sort=", which has to wait for the columns
 */
struct clauses {
	struct parser parser;
	struct span name;
	const char *sort;
};

static int find_name(const char * const *names, int count, struct span name)
{
	while (count-- && !span_is(name, names[count]))
		;
	return count;
}

static int expect(struct parser *parser, char sign, const char *cause)
{
	return parser_take(parser, sign) ? 0 : refuse(parser->fault, cause, parser->at);
}

static bool is_at_filter(struct parser parser)
{
	return span_is(parser_name(&parser), "if");
}

static bool ends_clause(const struct parser *parser)
{
	const char *at = skip_spaces(parser->at);

	return !*at || *at == ':' || is_at_filter(*parser);
}

/* Returns its number, or -1. */
int spec_find_variable(const struct spec *spec, struct span name)
{
	int i = spec->variable_count;

	while (i-- && !span_equals(spec->variables[i].name, name))
		;
	return i;
}

/* What @term stands for if it is one of the line's own variables, and else itself. */
const struct term *spec_definition(const struct spec *spec, const struct term *term)
{
	int variable = term->kind == TERM_VARIABLE && !term->owner.event.length ?
		       spec_find_variable(spec, term->name) : -1;

	return variable < 0 ? term : spec->variables[variable].term;
}

static int parse_columns(struct parser *parser, struct term **columns, unsigned int *count,
			 unsigned int most, const char *too_many)
{
	do {
		struct term *term = term_parse(parser);

		if (!term)
			return -EINVAL;
		if (columns == parser->spec->values && term_equals(term, columns[0]))
			continue;
		if (*count == most)
			return refuse(parser->fault, too_many, term->at);
		columns[(*count)++] = term;
	} while (parser_take(parser, ','));
	return 0;
}

static int parse_keys(struct clauses *line)
{
	struct spec *spec = line->parser.spec;

	return parse_columns(&line->parser, spec->keys, &spec->key_count, SPEC_KEYS_MAX,
			     "There can be three keys at most");
}

static int parse_values(struct clauses *line)
{
	struct spec *spec = line->parser.spec;

	return parse_columns(&line->parser, spec->values, &spec->value_count, SPEC_VALUES_MAX,
			     "There can be seven values at most, beside hitcount");
}

static int put_off_sort(struct clauses *line)
{
	if (line->sort)
		return refuse(line->parser.fault, "The order is given twice", line->name.at);
	line->sort = line->name.at;
	while (!ends_clause(&line->parser))
		if (!parser_name(&line->parser).length)
			line->parser.at++;
	return 0;
}

static int parse_size(struct clauses *line)
{
	struct term *size = term_parse_operand(&line->parser);

	if (!size)
		return -EINVAL;
	if (size->kind != TERM_CONSTANT || size->number <= SPEC_SIZE_MIN / 2 ||
	    size->number > SPEC_SIZE_MAX)
		return refuse(line->parser.fault, "Expected a size from 128 to 131072", size->at);
	line->parser.spec->size = roundup_pow_of_two(size->number);
	return 0;
}

static struct span parse_word(struct parser *parser, const char *ends)
{
	struct span word = { parser->at, 0 };

	while (isgraph(word.at[word.length]) && !strchr(ends, word.at[word.length]))
		word.length++;
	parser->at += word.length;
	return word;
}

static int parse_name(struct clauses *line)
{
	line->parser.spec->name = parse_word(&line->parser, ":");
	return 0;
}

static int parse_clock(struct clauses *line)
{
	line->parser.spec->clock = parse_word(&line->parser, ":");
	return 0;
}

static const struct setting {
	const char *name;
	int (*parse)(struct clauses *line);
} settings[] = {
	{ "keys", parse_keys }, { "key", parse_keys },
	{ "values", parse_values }, { "vals", parse_values }, { "val", parse_values },
	{ "sort", put_off_sort }, { "size", parse_size }, { "name", parse_name },
	{ "clock", parse_clock },
};

static const struct setting *find_setting(struct span name)
{
	for (int i = 0; i < ARRAY_SIZE(settings); i++)
		if (span_is(name, settings[i].name))
			return &settings[i];
	return NULL;
}

/* The first name and its '=' have been read. */
static int parse_variables(struct parser *parser, struct span name)
{
	struct spec *spec = parser->spec;

	for (;;) {
		struct term *term;

		if (!name.length || isdigit(*name.at) || find_setting(name) || span_is(name, "if"))
			return refuse(parser->fault, "A variable cannot have this name", name.at);
		if (spec_find_variable(spec, name) >= 0)
			return refuse(parser->fault, "The variable is defined twice", name.at);
		if (spec->variable_count == SPEC_VARIABLES_MAX)
			return refuse(parser->fault, "There can be 16 variables at most", name.at);
		term = term_parse(parser);
		if (!term)
			return -EINVAL;
		spec->variables[spec->variable_count++] = (struct spec_variable){ name, term };

		if (!parser_take(parser, ','))
			return 0;
		name = parser_name(parser);
		if (!parser_take(parser, '='))
			return refuse(parser->fault, "Expected another variable, and '='", name.at);
	}
}

static int parse_cause(struct parser *parser, struct spec_action *action)
{
	const char *at = parser->at;

	if (action->handler == ON_MATCH) {
		action->match.system = parse_word(parser, ".):");
		if (parser_take(parser, '.'))
			action->match.event = parse_word(parser, ".):");
		if (!action->match.system.length || !action->match.event.length)
			return refuse(parser->fault, "Expected system.event", at);
		return 0;
	}
	action->watched = term_parse_operand(parser);
	if (!action->watched)
		return -EINVAL;
	if (action->watched->kind != TERM_VARIABLE)
		return refuse(parser->fault, "Expected a variable, with its '$'", at);
	return 0;
}

static int parse_parameters(struct parser *parser, struct spec_action *action)
{
	struct term **last = &action->parameters;

	do {
		*last = term_parse_operand(parser);
		if (!*last)
			return -EINVAL;
		last = &(*last)->next;
		action->count++;
	} while (parser_take(parser, ','));
	return 0;
}

static int parse_deed(struct parser *parser, struct spec_action *action)
{
	struct span name = parser_name(parser);
	int deed = find_name(deed_names, DEEDS, name), err = 0;

	if (!name.length || !parser_take(parser, '('))
		return refuse(parser->fault, "Expected trace(), save() or snapshot()", name.at);
	action->is_short = deed < 0;
	action->deed = action->is_short ? DO_TRACE : deed;
	if (action->handler == ON_MATCH && action->deed != DO_TRACE)
		return refuse(parser->fault, "onmatch() can only generate an event", name.at);

	if (action->deed == DO_TRACE)
		action->synthetic = action->is_short ? name : parser_name(parser);
	if (deed == DO_TRACE)
		err = expect(parser, ',', "Expected a synthetic event, and its values");
	if (!err && action->deed != DO_SNAPSHOT)
		err = parse_parameters(parser, action);
	return err ?: expect(parser, ')', "Expected ')'");
}

/* The handler's name and its '(' have been read. */
static int parse_action(struct parser *parser, struct span name)
{
	int handler = find_name(handler_names, HANDLERS, name);
	struct spec *spec = parser->spec;
	struct spec_action *action;

	if (handler < 0)
		return refuse(parser->fault, "Expected onmatch, onmax or onchange", name.at);
	if (spec->action_count == SPEC_ACTIONS_MAX)
		return refuse(parser->fault, "There can be eight actions at most", name.at);
	action = &spec->actions[spec->action_count++];
	action->handler = handler;
	return parse_cause(parser, action) ?: expect(parser, ')', "Expected ')'") ?:
	       expect(parser, '.', "Expected '.' and an action") ?: parse_deed(parser, action);
}

static int parse_flag(struct parser *parser, struct span name)
{
	struct spec *spec = parser->spec;

	if (span_is(name, "pause"))
		spec->pause = true;
	else if (span_is(name, "continue") || span_is(name, "cont"))
		spec->resume = true;
	else if (span_is(name, "clear"))
		spec->clear = true;
	else if (span_is(name, "nohitcount") || span_is(name, "NOHC"))
		spec->hides_hits = true;
	else
		return refuse(parser->fault, "No such parameter", name.at);
	if (spec->pause && spec->resume)
		return refuse(parser->fault, "Expected pause or continue, not both", name.at);
	return 0;
}

static int parse_clause(struct clauses *line)
{
	struct parser *parser = &line->parser;
	struct span name = parser_name(parser);
	const struct setting *setting = find_setting(name);

	line->name = name;
	if (parser_take(parser, '('))
		return parse_action(parser, name);
	if (!parser_take(parser, '='))
		return parse_flag(parser, name);
	if (ends_clause(parser))
		return refuse(parser->fault, "Nothing follows the '='", name.at);
	return setting ? setting->parse(line) : parse_variables(parser, name);
}

/* A column answers to its whole text, to its name, and to the field that a variable holds. */
static int find_column(const struct spec *spec, const struct term *wanted)
{
	unsigned int count = spec->key_count + spec->value_count;

	for (int i = 0; i < count; i++)
		if (term_equals(spec_column(spec, i), wanted))
			return i;
	if (wanted->modifier || wanted->kind == TERM_CONSTANT || !wanted->name.length)
		return -1;
	for (int i = 0; i < count; i++) {
		const struct term *column = spec_column(spec, i);

		if (span_equals(column->name, wanted->name) ||
		    span_equals(spec_definition(spec, column)->name, wanted->name))
			return i;
	}
	return -1;
}

/* The direction is hidden while the rest is read, since it looks like a modifier. */
static int parse_sort_key(struct parser *parser, struct spec_sort *sort)
{
	char *text = parser->spec->text, *start = text + (parser->at - text);
	char *end = start + strcspn(start, ",: \t"), *cut = end, hidden;
	struct term *term;
	int column;

	for (int i = 0; i < ARRAY_SIZE(direction_names); i++) {
		size_t length = strlen(direction_names[i]);

		if (end - start > length && !memcmp(end - length, direction_names[i], length)) {
			cut = end - length;
			sort->descending = i;
		}
	}
	hidden = *cut;
	*cut = '\0';
	term = term_parse(parser);
	*cut = hidden;
	if (!term)
		return -EINVAL;

	column = parser->at == cut ? find_column(parser->spec, term) : -1;
	if (column < 0)
		return refuse(parser->fault, "Only a key or a value can give the order", start);
	sort->column = column;
	parser->at = end;
	return 0;
}

static int parse_sort(struct parser *parser, const char *clause)
{
	struct spec *spec = parser->spec;
	int err;

	parser->at = strchr(clause, '=');
	parser_take(parser, '=');
	do {
		if (ends_clause(parser) || *parser->at == ',')
			return refuse(parser->fault, "Something to sort by is missing", clause);
		if (spec->sort_count == SPEC_SORTS_MAX)
			return refuse(parser->fault, "The order can have two parts at most", clause);
		err = parse_sort_key(parser, &spec->sorts[spec->sort_count++]);
	} while (!err && parser_take(parser, ','));

	if (!err && !ends_clause(parser))
		return refuse(parser->fault, "Expected ',' or ':'", parser->at);
	return err;
}

static bool cut_state(char *text, const char *state)
{
	size_t length = strlen(text), cut = strlen(state);

	if (length <= cut || strcmp(text + length - cut, state))
		return false;
	text[length - cut] = '\0';
	strim(text);
	return true;
}

static int parse_filter(struct parser *parser)
{
	if (!*parser->at)
		return 0;
	if (!is_at_filter(*parser))
		return refuse(parser->fault, "Expected ':', or 'if' and a filter", parser->at);
	parser->spec->filter = skip_spaces(parser->at + strlen("if"));
	return 0;
}

/* @fault points into the spec's text. */
int spec_parse(struct spec *spec, struct fault *fault)
{
	struct clauses line = { .parser = { spec, spec->text, fault } };
	struct parser *parser = &line.parser;
	int err = 0;

	if (strlen(spec->text) > SPEC_TEXT_MAX)
		return refuse(fault, "The line is too long", spec->text + SPEC_TEXT_MAX);
	spec->pause = !cut_state(spec->text, " [active]") && cut_state(spec->text, " [paused]");
	spec->values[spec->value_count++] = term_new(parser, TERM_FIELD);
	spec->values[0]->name = span_of("hitcount");

	parser_name(parser);
	while (!err && parser_take(parser, ':'))
		if (!ends_clause(parser))
			err = parse_clause(&line);
	err = err ?: parse_filter(parser);
	if (err)
		return err;

	if (!spec->key_count)
		return refuse(fault, "A histogram needs keys=", spec->text);
	if (spec->hides_hits && spec->value_count == 1)
		return refuse(fault, "nohitcount needs another value to show", spec->text);
	if (line.sort)
		return parse_sort(parser, line.sort);
	spec->sorts[spec->sort_count++].column = spec->key_count;
	return 0;
}

/* @line is one that begins with "hist", and has no white space at its ends. */
struct spec *spec_new(const char *line)
{
	/* No term takes less than a character, and hitcount is paid for by "hist". */
	unsigned int room = min_t(size_t, strlen(line), SPEC_TERMS_MAX);
	struct spec *spec = kvzalloc(struct_size(spec, terms, room), GFP_KERNEL);

	if (!spec)
		return NULL;
	spec->term_room = room;
	spec->size = SPEC_SIZE_DEFAULT;
	spec->text = kstrndup(line, SPEC_TEXT_MAX + 1, GFP_KERNEL);
	if (spec->text)
		return spec;
	kvfree(spec);
	return NULL;
}

void spec_free(struct spec *spec)
{
	if (spec) {
		kfree(spec->text);
		kvfree(spec);
	}
}
