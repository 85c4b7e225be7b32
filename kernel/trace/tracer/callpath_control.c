// SPDX-License-Identifier: GPL-2.0
/*
 * Starting, stopping and clearing the callpath tracer, and its folder.
 */
#include <linux/module.h>

#include "arch.h"
#include "callpath.h"

#define DEFAULT_MAX_PATHS	SZ_128K

/**
 * struct callpath - the tracer in one instance
 * @follower: has @sums while the tracer runs
 * @sums: stay to be read when it stops; NULL before it has run
 * @max_paths: the room in the next ones
 */
struct callpath {
	struct follower follower;
	struct callpath_sums *sums;
	u32 max_paths;
};

static struct instance_part part;
static struct tracer callpath_tracer;

static struct callpath *callpath_of(struct trace_array *tr)
{
	return instance_part(tr, &part);
}

static void replace_sums(struct callpath *callpath, struct callpath_sums *sums)
{
	callpath_sums_put(callpath->sums);
	callpath->sums = sums;
}

static int start(struct trace_array *tr)
{
	struct callpath *callpath = callpath_of(tr);
	struct callpath_sums *sums = callpath_sums_new(callpath->max_paths);
	int err = sums ? follower_start(&callpath->follower, &callpath_fast_entry, tr) : -ENOMEM;

	if (err) {
		callpath_sums_put(sums);
		return err;
	}
	replace_sums(callpath, sums);
	follower_resume(&callpath->follower, sums);
	return 0;
}

static void stop(struct trace_array *tr)
{
	follower_stop(&callpath_of(tr)->follower, &callpath_fast_entry);
}

static struct tracer callpath_tracer = {
	.name = "callpath",
	.start = start,
	.stop = stop,
	.explain = selection_explain,
};

int callpath_skip_sleep(struct trace_array *tr, bool skip)
{
	return follower_skip_sleep(&callpath_of(tr)->follower, skip);
}

/* Forgets the sums. A tracer that is running goes on, with room for @max_paths. */
static int clear(struct trace_array *tr, u32 max_paths)
{
	struct callpath *callpath = callpath_of(tr);
	struct callpath_sums *sums = NULL;

	if (tr->tracer == &callpath_tracer) {
		sums = callpath_sums_new(max_paths);
		if (!sums)
			return -ENOMEM;
		follower_suspend(&callpath->follower);
		follower_resume(&callpath->follower, sums);
	}
	replace_sums(callpath, sums);
	callpath->max_paths = max_paths;
	return 0;
}

static int open_view(struct inode *inode, struct file *file)
{
	const struct tracefs_place *place = tracefs_place(file);
	struct callpath *callpath = callpath_of(place->data);
	int err = 0;

	guard(mutex)(&instance_lock);
	if (file->f_mode & FMODE_WRITE && file->f_flags & O_TRUNC)
		err = clear(place->data, callpath->max_paths);
	return err ?: callpath_view_open(file, place->arg,
					 file->f_mode & FMODE_READ ? callpath->sums : NULL);
}

/* Opening has done all. This is so that "echo >" succeeds. */
static ssize_t write_view(struct file *file, const char __user *from, size_t count, loff_t *position)
{
	return count;
}

static const struct file_operations view_fops = {
	.open		= open_view,
	.read_iter	= seq_read_iter,
	.splice_read	= copy_splice_read,
	.llseek		= seq_lseek,
	.write		= write_view,
	.release	= callpath_view_release,
};

static u64 get_max_paths(const struct tracefs_place *place)
{
	return callpath_of(place->data)->max_paths;
}

static int set_max_paths(struct control_input *in, u64 paths)
{
	return paths == get_max_paths(in->place) ? 0 : clear(in->tr, paths);
}

static const struct control max_paths_control = {
	.get = get_max_paths, .set = set_max_paths, .min = 1, .max = SZ_16M,
	.initial = DEFAULT_MAX_PATHS,
};

static const char * const loss_names[LOSSES] = {
	[LOSS_NO_PATH]		= "calls without a path",
	[LOSS_NO_HISTOGRAM]	= "calls without a histogram",
	[LOSS_TOO_DEEP]		= "calls too deep",
};

static int show_stats(struct seq_file *m, const struct tracefs_place *place)
{
	struct callpath_sums *sums = callpath_of(place->data)->sums;

	seq_printf(m, "paths: %d\n", sums ? atomic_read(&sums->paths.used) - 1 : 0);
	for (int loss = 0; loss < LOSSES; loss++)
		seq_printf(m, "%s: %llu\n", loss_names[loss],
			   sums ? callpath_sums_lost(sums, loss) : 0);
	return 0;
}

static void explain_stats(struct status *status, const struct tracefs_place *place)
{
	struct callpath_sums *sums = callpath_of(place->data)->sums;

	for (int loss = 0; sums && loss < LOSSES; loss++)
		status_loss(status, callpath_sums_lost(sums, loss), "%s", loss_names[loss]);
}

static void forget_sums(const struct tracefs_place *place)
{
	clear(place->data, get_max_paths(place));
}

static const struct control stats_control = {
	.show = show_stats, .explain = explain_stats, .forget = forget_sums,
};

#ifdef CONFIG_MODULES
static int on_module(struct notifier_block *block, unsigned long state, void *module)
{
	struct trace_array *tr;

	if (state == MODULE_STATE_COMING)
		return NOTIFY_DONE;

	guard(mutex)(&instance_lock);
	for_each_instance(tr) {
		struct callpath *callpath = callpath_of(tr);

		if (tr->tracer == &callpath_tracer)
			callpath_sums_retire(callpath->sums, module, state == MODULE_STATE_LIVE);
	}
	return NOTIFY_OK;
}
#else
#define on_module	NULL
#endif

static struct notifier_block module_watch = { .notifier_call = on_module };

static int create(struct trace_array *tr)
{
	struct callpath *callpath = callpath_of(tr);

	callpath->max_paths = DEFAULT_MAX_PATHS;
	callpath_set_callbacks(&callpath->follower);
	return 0;
}

static void destroy(struct trace_array *tr)
{
	replace_sums(callpath_of(tr), NULL);
}

static struct instance_part part = { sizeof(struct callpath), create, destroy };

static const struct tracefs_entry directory_files[] = {
	TRACEFS_FILE("folded", TRACEFS_WRITE, &view_fops, &callpath_folded_ops),
	TRACEFS_FILE("latency", TRACEFS_WRITE, &view_fops, &callpath_latency_ops),
	CONTROL_FILE("max_paths", &max_paths_control),
	CONTROL_VIEW("stats", &stats_control),
};

static struct tracefs_table directory = { TRACEFS_ENTRIES(directory_files) };
static const struct tracefs_entry files[] = { TRACEFS_DIR("callpath", &directory, NULL) };
static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The callpath tracer adds up time, for as long as it runs\n"
		"  callpath/folded        task;outer;inner nanoseconds, for flame graph tools;\n"
		"                         without the time asleep if the option sleep-time is off\n"
		"  callpath/latency       how long the calls of each function took;\n"
		"                         echo > either file starts afresh\n"
		"  callpath/max_paths     the room for paths\n"
		"  callpath/stats         how much of it is used, and the calls that did not fit\n",
};

int __init callpath_tracer_init(void)
{
	int err = instance_part_register(&part);

	if (err)
		return err;
	fast_entry_init(&callpath_fast_entry, ftrace_callpath_entry);
	tracer_register(&callpath_tracer);
	control_add_instance_files(&table);
	control_add_help(&help);
	return register_module_notifier(&module_watch);
}
