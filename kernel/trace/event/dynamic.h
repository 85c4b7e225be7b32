/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Events that users define, a line each, in dynamic_events or in a file of their kind.
 * A part of event.h.
 *
 * A kind parses its lines and writes its events. Listing, removing, and taking back
 * a write that is refused halfway are done here. Everything runs under event_mutex.
 *
 * An event is busy, and cannot be removed, while it is attached to a sink or somebody
 * has called event_pin() on its type.
 */
#ifndef _TRACE_EVENT_DYNAMIC_H
#define _TRACE_EVENT_DYNAMIC_H

/* The room for the name of a group or an event, with its NUL. */
#define DYNAMIC_NAME_SIZE	64

struct dynamic_kind;

/**
 * struct dynamic_event - an event that one line or more define
 * @call: its owner sets &trace_event_call.event.funcs; the type is @call.registered
 * @class: that of @call
 * @lines: how many define it
 * @group: its directory
 * @name: its name
 */
struct dynamic_event {
	struct trace_event_call call;
	struct trace_event_class class;
	unsigned int lines;
	char group[DYNAMIC_NAME_SIZE];
	char name[DYNAMIC_NAME_SIZE];
};

/**
 * struct dynamic_line - a definition
 * @kind: who parsed it
 * @event: what it defines
 * @is_new: the write in progress has made it
 * @is_doomed: the write in progress removes it
 * @link: in dynamic_lines
 */
struct dynamic_line {
	struct dynamic_kind *kind;
	struct dynamic_event *event;
	bool is_new;
	bool is_doomed;
	struct list_head link;
};

/**
 * struct dynamic_command - a line that is being parsed
 * @text: a copy to cut up, without a comment or space at either end; never empty
 * @in_own_file: it was not written to dynamic_events
 * @kind: whose it is, if that is known
 * @in: the write, or NULL if refusals are not to be logged
 * @origin: where @text stands in that
 */
struct dynamic_command {
	char *text;
	bool in_own_file;
	struct dynamic_kind *kind;
	struct control_input *in;
	const char *origin;
};

/**
 * struct dynamic_kind - a kind of line
 * @name: who refuses, in error_log
 * @letters: with which its lines begin
 * @is_bare: in its own file they have no letter, and "!NAME" removes one
 * @claims: optional; tells its lines from those of a kind with the same letter
 * @create: parses a line, and ends with dynamic_add()
 * @show: prints a line, without the line end
 * @matches: optional; whether the @words behind the name in a removal describe @line
 * @stands_on: optional; whether @line has pinned @type
 * @doom: optional; @line is to be removed, or no longer is; for the pins that it holds
 * @missed: optional; how many hits of @line could not be recorded
 * @release: frees a line that no writer or reader can see any more. Its event is
 *	not touched again if &dynamic_event.lines is 0.
 * @flush: optional; follows a series of @release
 * @control: set by dynamic_register(); the kind's own file, for CONTROL_FILE()
 * @link: in the list of kinds
 */
struct dynamic_kind {
	const char *name;
	const char *letters;
	bool is_bare;
	bool (*claims)(const char *text);
	int (*create)(struct dynamic_command *command);
	void (*show)(struct seq_file *m, struct dynamic_line *line, bool in_own_file);
	bool (*matches)(struct dynamic_line *line, const char *words);
	bool (*stands_on)(struct dynamic_line *line, const struct event_type *type);
	void (*doom)(struct dynamic_line *line, bool doomed);
	unsigned long (*missed)(struct dynamic_line *line);
	void (*release)(struct dynamic_line *line);
	void (*flush)(void);
	struct control control;
	struct list_head link;
};

extern struct list_head dynamic_lines;

#define for_each_dynamic_line(line, of_kind) \
	list_for_each_entry(line, &dynamic_lines, link) \
		if (line->kind == (of_kind) && !line->is_doomed)

void dynamic_register(struct dynamic_kind *kind);
int dynamic_refuse(struct dynamic_command *command, int err, const char *cause, const char *at);
bool dynamic_name_is_valid(const char *name);
void dynamic_event_init(struct dynamic_event *event, const char *group, const char *name,
			const struct event_source *source);
struct dynamic_line *dynamic_find(const char *group, const char *name);
int dynamic_check_idle(struct dynamic_command *command, struct dynamic_event *event);
int dynamic_add(struct dynamic_command *command, struct dynamic_line *line,
		struct dynamic_event *event);

#ifdef CONFIG_DYNAMIC_EVENTS
int dynamic_events_init(void);
#else
static inline int dynamic_events_init(void) { return 0; }
#endif

#endif /* _TRACE_EVENT_DYNAMIC_H */
