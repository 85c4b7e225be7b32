// SPDX-License-Identifier: GPL-2.0
/*
 * Defining synthetic events. In dynamic_events, "s:" or "s:synthetic/" comes first.
 *
 *	name field { [ ";" ] field } [ ";" ]
 *	field:	[ "unsigned" ] type name
 *
 * "[]" or "[length]" may follow the type of a field or its name.
 */
#include <linux/slab.h>

#include "event.h"

#define FIELDS_MAX	64
#define STRING_MAX	256

#define SPACES		" \t\r"

#define TYPE(c_type)	{ .type = #c_type, .size = sizeof(c_type), .is_signed = is_signed_type(c_type) }

static const struct trace_event_field types[] = {
	TYPE(s8), TYPE(s16), TYPE(s32), TYPE(s64), TYPE(u8), TYPE(u16), TYPE(u32), TYPE(u64),
	TYPE(unsigned char), TYPE(int), TYPE(unsigned int), TYPE(long), TYPE(unsigned long),
	TYPE(bool), TYPE(pid_t),
	{ .type = "char", .size = sizeof(char), .is_signed = true },
	{ .type = "gfp_t", .size = sizeof(gfp_t) },
};

/**
 * struct definition - a line that is being read
 * @command: the line
 * @event: what it becomes; its names are a copy of the line, which is cut up
 * @count: of the fields so far
 */
struct definition {
	struct dynamic_command *command;
	struct synthetic *event;
	unsigned int count;
};

static int refuse(struct definition *line, const char *cause, const char *at)
{
	return dynamic_refuse(line->command, -EINVAL, cause,
			      line->command->text + (at - line->event->names));
}

static char *next_word(char **text)
{
	if (*text)
		*text += strspn(*text, SPACES);
	return *text && **text ? strsep(text, SPACES) : NULL;
}

/* Ends @word at its '[', and returns what follows that, or NULL. */
static char *cut_brackets(char *word)
{
	strsep(&word, "[");
	return word;
}

static const struct trace_event_field *find_type(const char *name, bool is_unsigned)
{
	for (int i = 0; i < ARRAY_SIZE(types); i++) {
		size_t prefix = str_has_prefix(types[i].type, "unsigned ");

		if (!!prefix == is_unsigned && !strcmp(types[i].type + prefix, name))
			return &types[i];
	}
	return NULL;
}

/* @text follows the '['. Returns why it is refused, or NULL. */
static const char *make_array(struct trace_event_field *field, char *text)
{
	char *length = strsep(&text, "]");
	bool is_string = !strcmp(field->type, "char");

	if (!text || *text)
		return "Expected [] or [length]";
	if (!is_string && (*length || !strstr(field->type, "long")))
		return "An array is a string of char, or a stack: long[]";
	if (*length && (kstrtou16(length, 0, &field->length) || !field->length ||
			field->length > STRING_MAX))
		return "Expected a length from 1 to 256";
	field->kind = *length ? TRACE_FIELD_ARRAY : TRACE_FIELD_data_loc;
	field->size = *length ? field->length : sizeof(u32);
	return NULL;
}

/* @first is the first word of the field, and the others are in @rest. */
static int parse_field(struct definition *line, char *first, char **rest)
{
	struct trace_event_field *field = &line->event->fields[line->count];
	bool is_unsigned = !strcmp(first, "unsigned");
	char *type = is_unsigned ? next_word(rest) : first, *name = next_word(rest);
	char *of_type, *of_name;
	const struct trace_event_field *known;
	const char *cause = NULL;

	if (!name)
		return refuse(line, "Expected a type and a name", first);
	if (line->count == FIELDS_MAX)
		return refuse(line, "There can be 64 fields at most", first);
	of_type = cut_brackets(type);
	of_name = cut_brackets(name);
	if (!dynamic_name_is_valid(name))
		return refuse(line, "A name has letters, digits and '_'", name);
	if (field_find(line->event->fields, name, strlen(name)) ||
	    field_find(common_fields, name, strlen(name)))
		return refuse(line, "The event has such a field already", name);
	known = find_type(type, is_unsigned);
	if (!known)
		return refuse(line, "No such type", first);

	*field = *known;
	if (of_type || of_name)
		cause = of_type && of_name ? "Expected one pair of brackets" :
					     make_array(field, of_type ?: of_name);
	if (cause)
		return refuse(line, cause, of_name ? name : type);
	field->name = name;
	field->offset = line->event->size;
	line->event->size += ALIGN(field->size, sizeof(u64));
	line->count++;
	return 0;
}

static int parse(struct definition *line)
{
	char *start = line->event->names, *text = start, *name;
	int err = 0;

	if (!line->command->in_own_file) {
		if (!str_has_prefix(text, "s:"))
			return refuse(line, "Expected s:[synthetic/]<event>", start);
		text += str_has_prefix(text, "s:" SYNTHETIC_SYSTEM "/") ?: strlen("s:");
	}
	name = next_word(&text);
	if (name && strchr(name, '/'))
		return refuse(line, "A synthetic event can only be in the group synthetic", start);
	if (!name || !text || strchr(name, ';') || *skip_spaces(text) == ';')
		return refuse(line, "Expected a name, and then: type field[; type field]...", start);
	if (!dynamic_name_is_valid(name) || strlen(name) >= DYNAMIC_NAME_SIZE)
		return refuse(line, "A name has up to 63 letters, digits and '_'", name);
	dynamic_event_init(&line->event->event, SYNTHETIC_SYSTEM, name, &synthetic_source);

	for (char *part; !err && (part = strsep(&text, ";"));)
		for (char *word; !err && (word = next_word(&part));)
			err = parse_field(line, word, &part);
	if (!err && !line->count)
		return refuse(line, "An event needs a field", start);
	return err;
}

static struct synthetic *synthetic_in(struct dynamic_line *line)
{
	return container_of(line, struct synthetic, line);
}

static void release(struct dynamic_line *line)
{
	kfree(synthetic_in(line)->names);
	kfree(synthetic_in(line));
}

static int create(struct dynamic_command *command)
{
	struct synthetic *event = kzalloc(struct_size(event, fields, FIELDS_MAX + 1), GFP_KERNEL);
	struct definition line = { command, event };
	int err;

	if (!event)
		return -ENOMEM;
	event->size = sizeof(struct trace_entry);
	event->names = kstrdup(command->text, GFP_KERNEL);
	err = event->names ? parse(&line) : -ENOMEM;
	event->event.call.event.funcs = &synthetic_functions;
	err = err ?: dynamic_add(command, &event->line, &event->event);
	if (err)
		release(&event->line);
	return err;
}

static void show(struct seq_file *m, struct dynamic_line *line, bool in_own_file)
{
	const struct trace_event_field *first = synthetic_in(line)->fields;

	seq_printf(m, "%s%s\t", in_own_file ? "" : "s:" SYNTHETIC_SYSTEM "/", line->event->name);
	for (const struct trace_event_field *field = first; field->name; field++) {
		seq_printf(m, "%s%s", field == first ? "" : "; ", field->type);
		if (field->length)
			seq_printf(m, "[%u]", field->length);
		seq_printf(m, "%s %s", field_is_located(field) ? "[]" : "", field->name);
	}
}

static struct dynamic_kind kind = {
	.name = "synthetic_events",
	.letters = "s",
	.is_bare = true,
	.create = create,
	.show = show,
	.release = release,
};

static const struct tracefs_entry files[] = { CONTROL_FILE("synthetic_events", &kind.control) };
static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

/* Tools search this for the form in dynamic_events, and for the end of the example. */
static struct control_help help = {
	.text = "Synthetic events, which the actions of histograms generate\n"
		"  synthetic_events       [!]<event> <type> <field>[; <type> <field>]...\n"
		"  dynamic_events         s:[synthetic/]<event> and the same\n"
		"    <type>               u8 to u64, s8 to s64, [unsigned] char, int or long, bool,\n"
		"                         pid_t, gfp_t; char[<length>] or char[] for a string;\n"
		"                         long[] for a stack\n"
		"    echo 'slept u64 time; char[] who; long[] stack' >> synthetic_events\n",
};

int __init synthetic_events_init(void)
{
	dynamic_register(&kind);
	control_add_top_files(&table);
	control_add_help(&help);
	return 0;
}
