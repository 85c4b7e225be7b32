/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The files through which users steer the tracer. A feature describes each of its
 * files with a struct control, and this layer makes them all keep the same rules:
 *
 * - A write is checked whole and then applied whole. A refused one changes
 *   nothing, and leaves its cause in error_log.
 * - Opening with '>' empties a list only as the first words are accepted, or at
 *   close if there were none.
 * - Blank lines, comments and line ends of any kind are skipped.
 * - No lock is held between open and close.
 *
 * Every file that can be written is taken to hold a setting, which the file status
 * lists if it is not the default, and which the file reset puts back. A number whose
 * default is 0, and a list that is empty by default, need say nothing about that.
 *
 * In every directory, &tracefs_place.data is the instance.
 */
#ifndef _TRACE_CONTROL_H
#define _TRACE_CONTROL_H

#include "../output/output.h"
#include "../tracefs/tracefs.h"

/* The most that one write may hold. A list takes more in several. */
#define CONTROL_WRITE_MAX	SZ_1M

/**
 * struct control_input - a write that is being checked
 * @tr: the instance
 * @place: the file's
 * @name: its name, for error_log
 * @replace: what a list holds is to be forgotten
 * @logged: its refusal is in error_log
 * @text: what was written; a NUL follows it
 * @length: of @text
 * @words: the place in it
 */
struct control_input {
	struct trace_array *tr;
	const struct tracefs_place *place;
	const char *name;
	bool replace;
	bool logged;
	const char *text;
	size_t length;
	struct words words;
};

/**
 * struct control - what a file does; every member is optional
 * @show: prints its contents
 * @prepare: runs as the file is opened for reading
 * @store: checks and applies a write. Returns 0 or an error.
 * @is_list: words may span writes, and '>' sets &control_input.replace
 * @by_lines: with @is_list: a write ends a line, unless it looks like a full buffer
 * @truncates: '>' sets it too, though a write is one value
 * @get: instead of @show, for a number
 * @set: instead of @store, for a number from @min to @max
 * @min: see @set
 * @max: see @set
 * @initial: the default of a number
 * @initial_text: what @show prints by default, without the line end. If NULL, that is
 *	nothing but comments. reset writes it, as with '>'.
 * @is_choice: @show lists the values, and the one in brackets is the setting
 * @is_default: for a default that neither of those can state
 * @reset: stands in for @store or @set in the write that reset makes
 * @no_setting: status and reset pass over it, since other files show all that it does
 * @runs: it starts something that other settings limit, so reset begins with it
 * @explain: tells @status what was lost, and what is or is not being recorded
 * @forget: drops the results that the file shows, once reset has stopped their source
 *
 * All run under instance_lock. An error that was not given to
 * control_refuse() is logged with a general cause.
 */
struct control {
	int (*show)(struct seq_file *m, const struct tracefs_place *place);
	int (*prepare)(const struct tracefs_place *place);
	int (*store)(struct control_input *in);
	bool is_list;
	bool by_lines;
	bool truncates;
	u64 (*get)(const struct tracefs_place *place);
	int (*set)(struct control_input *in, u64 value);
	u64 min;
	u64 max;
	u64 initial;
	const char *initial_text;
	bool is_choice;
	bool (*is_default)(const struct tracefs_place *place);
	int (*reset)(struct control_input *in);
	bool no_setting;
	bool runs;
	void (*explain)(struct status *status, const struct tracefs_place *place);
	void (*forget)(const struct tracefs_place *place);
};

/* input.c */

int control_refuse(struct control_input *in, int err, const char *cause);
int control_refuse_at(struct control_input *in, int err, const char *cause, const char *at);
int control_word(struct control_input *in);
int control_last_word(struct control_input *in);
int control_parse_number(struct control_input *in, u64 min, u64 max, u64 *value);
int control_choice(struct control_input *in, const char *what, int (*find)(const char *name));

/* file.c */

/* For a file whose &tracefs_place.arg is its struct control. */
extern const struct file_operations control_fops;

#define CONTROL_FILE(name, control)	TRACEFS_FILE(name, TRACEFS_WRITE, &control_fops, control)
#define CONTROL_VIEW(name, control)	TRACEFS_FILE(name, TRACEFS_READ, &control_fops, control)

ssize_t control_write_value(struct file *file, const struct control *control,
			    const char __user *from, size_t count);
int control_apply_at(const struct tracefs_place *place, const char *name, const char *text);
int control_apply(struct trace_array *tr, const struct control *control, const char *name,
		  const char *text);

/* Whether the write only empties a list. That is left to close(), and so should not fail. */
static inline bool control_only_empties(const struct control_input *in)
{
	return in->replace && !in->length;
}

/* The latest word that control_word() found. */
#define control_text(in)	((in)->words.word)

/* A CPU's number in its directory in per_cpu/, and RECORD_ALL_CPUS elsewhere. */
static inline int control_cpu(const struct tracefs_place *place)
{
	static_assert(TRACEFS_NO_INDEX == RECORD_ALL_CPUS);
	return place->index;
}

/* pids.c */

int control_show_pids(struct seq_file *m, struct pid_set __rcu **place, const char *none);
int control_store_pids(struct control_input *in, struct pid_set __rcu **place);

/* status.c: for &control.explain, which is called more than once for one reading. */

void status_source(struct status *status, bool works);
void status_stopped(struct status *status);
__printf(2, 3) void status_reason(struct status *status, const char *fmt, ...);
__printf(3, 4) void status_loss(struct status *status, u64 count, const char *fmt, ...);

/* tasks.c */

/**
 * struct control_tasks - a pid filter that every instance has, and set_trace_comm is part of
 * @what: what it limits, for status
 * @only: the file of &pid_filter.only
 * @never: and that of &pid_filter.never
 * @filter: finds it
 * @changed: if set, follows a change of the names
 * @link: among those added
 */
struct control_tasks {
	const char *what;
	const char *only;
	const char *never;
	struct pid_filter *(*filter)(struct trace_array *tr);
	void (*changed)(struct trace_array *tr);
	struct list_head link;
};

void control_add_task_filter(struct control_tasks *user);
bool control_explain_tasks(struct status *status, struct trace_array *tr,
			   const struct control_tasks *user);

/* text.c: an open view of the records keeps the instance from recording. */

extern struct trace_option pause_on_trace_option;

/* tree.c: features add their files while only the top instance exists. */

/* A section of the file README. */
struct control_help {
	const char *text;
	struct list_head link;
};

void control_add_instance_files(struct tracefs_table *files);
void control_add_top_files(struct tracefs_table *files);
void control_add_unlisted(struct tracefs_table *settings, bool top_only);
void control_add_help(struct control_help *help);
int control_init(void);
int control_publish(void);

/* settings.c: also for the boot parameters, with control_apply(). */

extern const struct control current_tracer_control;
extern const struct control trace_clock_control;
extern const struct control trace_options_control;

#endif /* _TRACE_CONTROL_H */
