// SPDX-License-Identifier: GPL-2.0
/*
 * An event's format file. Tools parse its "print fmt" as C but know no enums, so
 * the names from TRACE_DEFINE_ENUM() are replaced by their values on the way out.
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "event.h"

/* A run of the names that an object defines. */
struct evals {
	struct trace_eval_map **first;
	struct trace_eval_map **end;
};

static struct evals kernel_evals;

int __init event_formats_init(void)
{
	size_t count = __stop_ftrace_eval_maps - __start_ftrace_eval_maps;

	kernel_evals.first = kmemdup_array(__start_ftrace_eval_maps, count,
					   sizeof(*kernel_evals.first), GFP_KERNEL);
	if (!kernel_evals.first)
		return -ENOMEM;
	kernel_evals.end = kernel_evals.first + count;
	return 0;
}

/* The shortest run that has all names of the type's system. */
static struct evals evals_for(const struct event_type *type)
{
	struct evals evals = kernel_evals;

#ifdef CONFIG_MODULES
	if (type->module) {
		evals.first = type->module->trace_evals;
		evals.end = evals.first + type->module->num_trace_evals;
	}
#endif
	while (evals.first < evals.end && strcmp(evals.first[0]->system, type->system->name))
		evals.first++;
	while (evals.first < evals.end && strcmp(evals.end[-1]->system, type->system->name))
		evals.end--;
	return evals;
}

static bool is_in_word(char c)
{
	return isalnum(c) || c == '_';
}

static const struct trace_eval_map *eval_at(const struct event_type *type, struct evals evals,
					    const char *at)
{
	if (!is_in_word(*at))
		return NULL;
	for (struct trace_eval_map **eval = evals.first; eval < evals.end; eval++) {
		const char *name = (*eval)->eval_string;
		size_t length = *at == *name ? str_has_prefix(at, name) : 0;

		if (length && !is_in_word(at[length]) &&
		    !strcmp((*eval)->system, type->system->name))
			return *eval;
	}
	return NULL;
}

/* Returns the end of the string, the word, the member's name or the sign that begins at @at. */
static const char *token_end(const char *at)
{
	if (*at == '"') {
		for (at++; *at && *at != '"'; at++)
			at += *at == '\\' && at[1];
		return at + !!*at;
	}
	if (*at == '.' || str_has_prefix(at, "->"))
		at += *at == '.' ? 1 : 2;
	else if (!is_in_word(*at))
		return at + 1;
	while (is_in_word(*at))
		at++;
	return at;
}

static void show_print_format(const struct event_type *type, struct seq_file *m)
{
	const char *at = type->call->event.funcs->format, *shown = at;
	struct evals evals = evals_for(type);

	while (*at) {
		const struct trace_eval_map *eval = eval_at(type, evals, at);

		if (eval) {
			seq_write(m, shown, at - shown);
			seq_printf(m, "%ld", eval->eval_value);
			at += strlen(eval->eval_string);
			shown = at;
		} else {
			at = token_end(at);
		}
	}
	seq_puts(m, shown);
}

static void show_declaration(const struct trace_event_field *field, struct seq_file *m)
{
	const char *brackets = strcmp(field->type, "cpumask_t") ? "[]" : "";

	if (field->kind == TRACE_FIELD_data_loc)
		seq_printf(m, "__data_loc %s%s %s", field->type, brackets, field->name);
	else if (field->kind == TRACE_FIELD_rel_loc)
		seq_printf(m, "__rel_loc %s %s%s", field->type, field->name, brackets);
	else if (field->length)
		seq_printf(m, "%s %s[%u]", field->type, field->name, field->length);
	else
		seq_printf(m, "%s %s%s", field->type, field->name,
			   field->kind == TRACE_FIELD_ARRAY ? "[]" : "");
}

static void show_fields(const struct trace_event_field *field, struct seq_file *m)
{
	for (; field->name; field++) {
		seq_puts(m, "\tfield:");
		show_declaration(field, m);
		seq_printf(m, ";\toffset:%u;\tsize:%u;\tsigned:%d;\n", field->offset, field->size,
			   field->is_signed);
	}
	seq_putc(m, '\n');
}

/* A retired type's own print format has gone, so this one shows its fields by their names. */
static void show_plain_format(const struct event_type *type, struct seq_file *m)
{
	const struct trace_event_field *field;

	seq_putc(m, '"');
	for (field = type->fields; field->name; field++) {
		seq_printf(m, "%s%s=%%", field == type->fields ? "" : " ", field->name);
		if (field->kind != TRACE_FIELD_PLAIN || !field_is_number(field))
			seq_putc(m, 's');
		else
			seq_printf(m, "%s%c", field->size == 8 ? "ll" : field->size == 4 ? "" :
				   field->size == 2 ? "h" : "hh", field->is_signed ? 'd' : 'u');
	}
	seq_putc(m, '"');

	for (field = type->fields; field->name; field++) {
		const char *rel = field->kind == TRACE_FIELD_rel_loc ? "rel_" : "";
		const char *name = field->name;

		if (field_is_located(field) && field_holds_string(field))
			seq_printf(m, ", __get_%sstr(%s)", rel, name);
		else if (field->kind == TRACE_FIELD_data_loc)
			seq_printf(m, ", __print_hex(__get_dynamic_array(%s), __get_dynamic_array_len(%s))",
				   name, name);
		else if (field_is_located(field))
			seq_puts(m, ", \"?\"");
		else if (field->kind == TRACE_FIELD_PLAIN ? field_is_number(field) :
							    field_holds_string(field))
			seq_printf(m, ", REC->%s", name);
		else
			seq_printf(m, ", __print_hex(REC->%s, %u)", name, field->size);
	}
}

/* @type may have retired. */
void event_show_format(const struct event_type *type, struct seq_file *m)
{
	const struct event_source *source = type->call ? type->call->class->source : NULL;

	lockdep_assert_held(&event_mutex);
	seq_printf(m, "name: %s\nID: %u\nformat:\n", type->name, type->id);
	show_fields(common_fields, m);
	show_fields(type->fields, m);

	seq_puts(m, "print fmt: ");
	if (!type->call)
		show_plain_format(type, m);
	else if (source && source->show_format)
		source->show_format(type, m);
	else
		show_print_format(type, m);
	seq_putc(m, '\n');
}

/* These two describe raw pages. Tools copy them into their recordings. */
void event_show_header_page(size_t page_size, struct seq_file *m)
{
	size_t data = sizeof(u64) + sizeof(long);
	const struct {
		const char *declaration;
		size_t offset, size;
		bool is_signed;
	} fields[] = {
		{ "u64 timestamp", 0, sizeof(u64), false },
		{ "local_t commit", sizeof(u64), sizeof(long), true },
		{ "int overwrite", sizeof(u64), 1, true },
		{ "char data", data, page_size - data, false },
	};

	for (int i = 0; i < ARRAY_SIZE(fields); i++)
		seq_printf(m, "\tfield: %s;\toffset:%zu;\tsize:%zu;\tsigned:%d;\n",
			   fields[i].declaration, fields[i].offset, fields[i].size,
			   fields[i].is_signed);
}

void event_show_header_event(struct seq_file *m)
{
	seq_puts(m, "# compressed entry header\n"
		    "\ttype_len    :    5 bits\n"
		    "\ttime_delta  :   27 bits\n"
		    "\tarray       :   32 bits\n\n"
		    "\tpadding     : type == 29\n"
		    "\ttime_extend : type == 30\n"
		    "\ttime_stamp : type == 31\n"
		    "\tdata max type_len  == 28\n");
}
