/* SPDX-License-Identifier: GPL-2.0 */
/* What parse.c, which knows no types, shares with typed.c, which has them from BTF. */
#ifndef _TRACE_PROBE_PARSER_H
#define _TRACE_PROBE_PARSER_H

#include <linux/ctype.h>

#include "args.h"

/**
 * struct parser - an argument that is being parsed
 * @command: the line
 * @args: those before it
 * @function: whose they are
 * @arg: the argument
 * @stands_for: if its text is not in the line, the word there that it is made from
 * @value: where its value begins
 * @type: of the value so far; VALUE_VOID if that is not known
 * @is_part: the value is only some of the bits at its place
 * @is_named: the text names a parameter or a member, which must then suit the type
 */
struct parser {
	struct dynamic_command *command;
	struct probe_args *args;
	struct probe_function *function;
	struct probe_arg *arg;
	const char *stands_for;
	const char *value;
	struct value_type type;
	bool is_part;
	bool is_named;
};

static inline int refuse(struct parser *p, const char *cause, const char *at)
{
	return dynamic_refuse(p->command, -EINVAL, cause, p->stands_for ?: at);
}

static inline bool place_has(struct parser *p, unsigned int what)
{
	return p->args->place & what;
}

static inline int set_source(struct parser *p, enum probe_source source, u64 operand)
{
	p->arg->source = source;
	p->arg->operand = operand;
	return 0;
}

static inline int set_style(struct parser *p, enum probe_style style, unsigned int size)
{
	p->arg->column.style = style;
	p->arg->column.size = size;
	return 0;
}

/* How long the name of a variable or a member at @text is. */
static inline size_t identifier_length(const char *text)
{
	size_t length = 0;

	while (isascii(text[length]) && (isalnum(text[length]) || text[length] == '_'))
		length++;
	return length;
}

/* parse.c */

int parser_add(struct parser *p, char *word);
int parser_add_load(struct parser *p, long offset, bool from_user, const char *at);
int parser_take_argument(struct parser *p, unsigned int word, const char *at);
int parser_need_arguments(struct parser *p, const char *at);
bool parser_name_is_taken(struct parser *p, const char *name);

/* typed.c */

#ifdef CONFIG_PROBE_EVENTS_BTF_ARGS
int typed_add(struct parser *p, char *word);
int typed_parse_parameter(struct parser *p, const char *text);
int typed_parse_result(struct parser *p, const char *text);
int typed_reach_string(struct parser *p);
int typed_choose_style(struct parser *p);
#else
static inline int typed_add(struct parser *p, char *word)
{
	return parser_add(p, word);
}

static inline int typed_parse_parameter(struct parser *p, const char *text)
{
	return refuse(p, "Names and members need a kernel with BTF; write $arg1 or +OFFSET(...)", text);
}

static inline int typed_parse_result(struct parser *p, const char *text)
{
	return text[strlen("$retval")] ? typed_parse_parameter(p, text) :
					 set_source(p, FROM_RESULT, 0);
}

static inline int typed_reach_string(struct parser *p) { return 0; }
static inline int typed_choose_style(struct parser *p) { return -EINVAL; }
#endif

#endif /* _TRACE_PROBE_PARSER_H */
