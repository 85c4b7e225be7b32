// SPDX-License-Identifier: GPL-2.0
/*
 * Writing out a tree that is to be kept. What it shows is said in messages as well as
 * in marks, since raw pages have no place for those.
 */
#include <linux/string_choices.h>

#include "keep.h"

/* Two names of functions, of a usual length, and a task's. */
#define REMARK_MAX	200

/**
 * struct writing - a tree on its way to the buffer
 * @recorder: the buffer
 * @tree: the tree
 * @origin: the call at which the root's error began, or NULL
 * @slowest: the innermost that has most of the root's time, or NULL if that is of no interest
 */
struct writing {
	struct recorder *recorder;
	struct keep_tree *tree;
	const struct kept_call *origin;
	const struct kept_call *slowest;
};

/* Gives the errors on the way their sign, where an int's register lacked it. */
static const struct kept_call *follow_trail(struct keep_tree *tree)
{
	struct kept_call *last = tree_call(tree, 0);
	u32 index = 0;

	if (!last->error)
		return NULL;
	last->value = -(long)last->error;
	for (u32 i = 1; i < tree->count && !(last->flags & CALL_UNSURE); i++) {
		struct kept_call *call = tree_call(tree, i);

		if (call->flags & CALL_CAUSE && call->parent == index) {
			call->value = last->value;
			last = call;
			index = i;
		}
	}
	return last;
}

/* The calls with more than half of the time are all inside one another. */
static const struct kept_call *find_slowest(const struct keep_tree *tree)
{
	u64 half = tree_call(tree, 0)->duration / 2;
	u32 i = tree->count - 1;

	while (i && tree_call(tree, i)->duration <= half)
		i--;
	return tree_call(tree, i);
}

static struct record_late late_of(const struct writing *writing, const struct record_moment *moment,
				  unsigned int depth)
{
	return (struct record_late){ tree_call(writing->tree, 0)->ended.count, moment, 0, depth };
}

static __printf(4, 5) void remark(const struct writing *writing, const struct record_late *late,
				  unsigned long ip, const char *format, ...)
{
	DEFINE_RAW_FLEX(struct print_entry, entry, buf, REMARK_MAX);
	va_list args;
	int length;

	va_start(args, format);
	length = vscnprintf(entry->buf, REMARK_MAX - 1, format, args);
	va_end(args);
	entry->buf[length++] = '\n';
	entry->ip = ip;
	record_late_event(writing->recorder, late, &entry->common, ENTRY_PRINT,
			  struct_size(entry, buf, length + 1));
}

static void write_heading(const struct writing *writing, const struct clock_scale *scale)
{
	const struct kept_call *root = tree_call(writing->tree, 0), *origin = writing->origin;
	struct record_late late = late_of(writing, &root->began, 0);
	char name[TASK_COMM_LEN];

	text_task_name(name, current->comm);
	if (origin)
		remark(writing, &late, root->ip, "%s-%d: %s began in %ps%s", name, current->pid,
		       errname(-origin->error), (void *)origin->ip,
		       origin->flags & CALL_UNSURE ? " or below" : "");
	if (writing->slowest)
		remark(writing, &late, root->ip, "%s-%d: %llu us, mostly in %ps", name, current->pid,
		       div_u64(clock_scale_span(scale, root->duration), NSEC_PER_USEC),
		       (void *)writing->slowest->ip);
	if (!origin && !writing->slowest)
		remark(writing, &late, root->ip, "%s-%d", name, current->pid);
}

static void write_return(const struct writing *writing, const struct kept_call *call)
{
	struct record_late late = late_of(writing, &call->ended, call->depth);

	if (call->left_out)
		remark(writing, &late, call->ip, "%lu call%s left out", call->left_out,
		       str_plural(call->left_out));
	if (call == writing->origin)
		late.marks |= call->flags & CALL_UNSURE ? RECORD_ORIGIN_BELOW : RECORD_ORIGIN;
	if (call == writing->slowest)
		late.marks |= RECORD_SLOWEST;
	late.depth--;
	record_late_return(writing->recorder, &late, call->ip, call->duration, call->value);
}

/* Ends the call at @index and its callers, as far as they are @depth deep or more. */
static void write_returns(const struct writing *writing, u32 index, unsigned int depth)
{
	const struct kept_call *call = tree_call(writing->tree, index);

	for (int open = call->depth; open >= depth; open--) {
		write_return(writing, call);
		call = tree_call(writing->tree, call->parent);
	}
}

/* A tree gets at most half of the buffer, or its end would overwrite its beginning. */
static void fit(struct recorder *recorder, struct keep_tree *tree, const struct clock_scale *scale)
{
	unsigned long bytes = raw_cpu_read(recorder->cpus->pages) * recorder_page_size(recorder);
	u32 room = min_t(unsigned long, bytes / 2 / RECORD_LATE_CALL_BYTES, TREE_CALLS + 1);
	u64 shortest = 0;

	if (trace_thresh() && scale->mult)
		shortest = mul_u64_u64_div_u64(trace_thresh(), BIT_ULL(scale->shift), scale->mult);
	if (shortest || tree->count >= room)
		keep_tree_prune(tree, room, shortest);
}

/* The root of @tree has returned. @for_duration: its time is of interest. */
void keep_tree_write(struct trace_array *tr, struct keep_tree *tree, const struct clock_scale *scale,
		     bool for_duration)
{
	struct writing writing = { &tr->recorder, tree };
	struct trace_quiet quiet;

	trace_quiet_begin(&quiet);
	fit(writing.recorder, tree, scale);
	writing.origin = follow_trail(tree);
	writing.slowest = for_duration ? find_slowest(tree) : NULL;
	write_heading(&writing, scale);

	for (u32 i = 0; i < tree->count; i++) {
		const struct kept_call *call = tree_call(tree, i);
		struct record_late late = late_of(&writing, &call->began, call->depth - 1);

		record_late_call(writing.recorder, &late, call->ip);
		write_returns(&writing, i, i + 1 < tree->count ? tree_call(tree, i + 1)->depth : 1);
	}
	trace_quiet_end(&quiet);
}
