// SPDX-License-Identifier: GPL-2.0
/*
 * An instance's tracer, switch, clock, CPUs, options and error log.
 */
#include <linux/slab.h>

#include "files.h"

static bool is_available(struct trace_array *tr, const struct tracer *tracer)
{
	return tracer && !(tracer->top_only && tr->name);
}

static int show_tracers(struct seq_file *m, const struct tracefs_place *place)
{
	struct tracer *tracer;

	list_for_each_entry(tracer, &tracers, link)
		if (is_available(place->data, tracer))
			seq_printf(m, "%s%c", tracer->name, tracer == &nop_tracer ? '\n' : ' ');
	return 0;
}

const struct control available_tracers_control = { .show = show_tracers };

static int show_tracer(struct seq_file *m, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	seq_printf(m, "%s\n", tr->tracer->name);
	return 0;
}

static int store_tracer(struct control_input *in)
{
	const struct tracer *tracer;
	int err = control_last_word(in);

	if (err)
		return err;
	tracer = tracer_find(control_text(in));
	if (!is_available(in->tr, tracer))
		return control_refuse(in, -EINVAL, "No such tracer; see available_tracers");
	err = instance_set_tracer(in->tr, tracer);
	if (err == -EBUSY && tracer->report && in->tr->recorder.kept)
		return control_refuse(in, err, "It needs a snapshot, and reserved memory has none");
	if (err == -EBUSY && tracer->report)
		return control_refuse(in, err, "It needs the snapshot, which is armed or mapped");
	return err;
}

static void explain_tracer(struct status *status, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	if (tr->tracer != &nop_tracer)
		status_source(status, !tr->tracer->explain || tr->tracer->explain(status, tr));
}

const struct control current_tracer_control = {
	.show = show_tracer,
	.store = store_tracer,
	.initial_text = "nop",
	.runs = true,
	.explain = explain_tracer,
};

static u64 get_on(const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	return recorder_is_on(&tr->recorder);
}

static int set_on(struct control_input *in, u64 on)
{
	recorder_switch(&in->tr->recorder, on);
	/* For a reader of trace_pipe, off is the end of the file. */
	if (!on)
		recorder_wake_all(&in->tr->recorder);
	return 0;
}

static void explain_on(struct status *status, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;
	int stopped = atomic_read(&tr->recorder.stopped);

	if (stopped)
		status_stopped(status);
	if (stopped & RECORDER_OFF)
		status_reason(status, "tracing_on is 0");
	if (stopped >= RECORDER_PAUSE)
		status_reason(status, instance_has(tr, &pause_on_trace_option) ?
			      "trace is open, and pause-on-trace is set" : "the kernel has paused it");
}

const struct control tracing_on_control = {
	.get = get_on,
	.set = set_on,
	.max = U64_MAX,
	.initial = 1,
	.explain = explain_on,
};

static int show_clocks(struct seq_file *m, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	for (const struct timebase *base = timebases; base->name; base++)
		seq_printf(m, base == tr->recorder.timebase ? "[%s]%c" : "%s%c", base->name,
			   base[1].name ? ' ' : '\n');
	return 0;
}

static int find_clock(const char *name)
{
	const struct timebase *base = timebase_find(name);

	return base ? base - timebases : -EINVAL;
}

static int store_clock(struct control_input *in)
{
	int clock = control_choice(in, "clock", find_clock);

	if (clock < 0)
		return clock;
	instance_set_clock(in->tr, &timebases[clock]);
	return 0;
}

const struct control trace_clock_control = {
	.show = show_clocks,
	.store = store_clock,
	.initial_text = "local",
	.is_choice = true,
};

/* Raw pages give each record's time as the step from the last. */
static int show_timestamp_mode(struct seq_file *m, const struct tracefs_place *place)
{
	seq_puts(m, "[delta] absolute\n");
	return 0;
}

const struct control timestamp_mode_control = { .show = show_timestamp_mode };

static int show_cpumask(struct seq_file *m, const struct tracefs_place *place)
{
	struct cpumask *mask __free(kfree) = kzalloc(cpumask_size(), GFP_KERNEL);
	struct trace_array *tr = place->data;
	int cpu;

	if (!mask)
		return -ENOMEM;
	for_each_possible_cpu(cpu)
		if (!per_cpu_ptr(tr->recorder.cpus, cpu)->masked)
			cpumask_set_cpu(cpu, mask);
	seq_printf(m, "%*pb\n", cpumask_pr_args(mask));
	return 0;
}

static int store_cpumask(struct control_input *in)
{
	struct cpumask *mask __free(kfree) = kzalloc(cpumask_size(), GFP_KERNEL);
	int err = mask ? control_last_word(in) : -ENOMEM;

	if (err)
		return err;
	err = cpumask_parse(control_text(in), mask);
	if (err)
		return control_refuse(in, err, "Expected a mask of this machine's CPUs, in hex");
	recorder_set_cpumask(&in->tr->recorder, mask);
	if (in->tr->tracer->cpus_changed)
		in->tr->tracer->cpus_changed(in->tr);
	return 0;
}

static unsigned int count_masked(struct trace_array *tr, const struct cpumask *among)
{
	unsigned int count = 0;
	int cpu;

	for_each_cpu(cpu, among)
		count += per_cpu_ptr(tr->recorder.cpus, cpu)->masked;
	return count;
}

static bool has_all_cpus(const struct tracefs_place *place)
{
	return !count_masked(place->data, cpu_possible_mask);
}

static int reset_cpumask(struct control_input *in)
{
	recorder_set_cpumask(&in->tr->recorder, cpu_possible_mask);
	return 0;
}

static void explain_cpumask(struct status *status, const struct tracefs_place *place)
{
	if (count_masked(place->data, cpu_online_mask) < num_online_cpus())
		return;
	status_stopped(status);
	status_reason(status, "tracing_cpumask has no CPU that is online");
}

const struct control cpumask_control = {
	.show = show_cpumask,
	.store = store_cpumask,
	.is_default = has_all_cpus,
	.reset = reset_cpumask,
	.explain = explain_cpumask,
};

/* The core's options, and then those of the current tracer. */
static int show_options(struct seq_file *m, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	for (int of_tracer = 0; of_tracer < 2; of_tracer++) {
		for (struct trace_option **at = trace_options; *at; at++) {
			const struct trace_option *option = *at;

			if (instance_offers(tr, option) && !!option->tracer == of_tracer &&
			    (!of_tracer || !strcmp(option->tracer, tr->tracer->name)))
				seq_printf(m, "%s%s\n", instance_has(tr, option) ? "" : "no",
					   option->name);
		}
	}
	return 0;
}

/* Sets the options in @named as @wanted has them. */
static int set_options(struct trace_array *tr, const unsigned long *wanted,
		       const unsigned long *named)
{
	unsigned int bit;
	int err = 0;

	for_each_set_bit(bit, named, INSTANCE_OPTIONS_MAX)
		err = err ?: instance_set_option(tr, trace_options[bit], test_bit(bit, wanted));
	return err;
}

static int store_options(struct control_input *in)
{
	DECLARE_BITMAP(named, INSTANCE_OPTIONS_MAX) = {};
	DECLARE_BITMAP(wanted, INSTANCE_OPTIONS_MAX) = {};
	DECLARE_BITMAP(before, INSTANCE_OPTIONS_MAX);
	int err;

	while ((err = control_word(in)) > 0) {
		for (char *rest = control_text(in), *name; (name = strsep(&rest, ","));) {
			bool on;
			const struct trace_option *option = trace_option_parse(in->tr, name, &on);

			if (option) {
				__set_bit(option->bit, named);
				__assign_bit(option->bit, wanted, on);
			} else if (*name) {
				return control_refuse_at(in, -EINVAL, "No such option; see options/",
							 in->words.start + (name - control_text(in)));
			}
		}
	}
	if (err)
		return err;

	bitmap_copy(before, in->tr->options, INSTANCE_OPTIONS_MAX);
	err = set_options(in->tr, wanted, named);
	if (err)
		set_options(in->tr, before, named);
	return err;
}

const struct control trace_options_control = {
	.show = show_options,
	.store = store_options,
	.no_setting = true,
};

static u64 get_switch(const struct tracefs_place *place)
{
	return instance_has(place->data, trace_options[place->index]);
}

static int set_switch(struct control_input *in, u64 on)
{
	return instance_set_option(in->tr, trace_options[in->place->index], on);
}

static bool initial_switch(const struct tracefs_place *place)
{
	const struct trace_option *option = trace_options[place->index];

	return option->on || (option->on_at_top && place->data == top_instance);
}

static bool switch_is_default(const struct tracefs_place *place)
{
	return get_switch(place) == initial_switch(place);
}

static int reset_switch(struct control_input *in)
{
	return set_switch(in, initial_switch(in->place));
}

static const struct control option_control = {
	.get = get_switch,
	.set = set_switch,
	.max = 1,
	.is_default = switch_is_default,
	.reset = reset_switch,
};

static bool nth_option(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	if (n >= INSTANCE_OPTIONS_MAX || !trace_options[n])
		return false;
	if (instance_offers(dir->data, trace_options[n]))
		strscpy(child->name, trace_options[n]->name);
	child->mode = TRACEFS_WRITE;
	child->fops = &control_fops;
	child->place.arg = &option_control;
	child->place.index = n;
	return true;
}

struct tracefs_table options_table = { .child = nth_option };

static int show_errors(struct seq_file *m, void *unused)
{
	error_log_show(m->private, m);
	return 0;
}

static int open_errors(struct inode *inode, struct file *file)
{
	struct trace_array *tr = tracefs_place(file)->data;

	if (file->f_mode & FMODE_WRITE && file->f_flags & O_TRUNC)
		error_log_clear(&tr->errors);
	return single_open(file, show_errors, &tr->errors);
}

const struct file_operations error_log_fops = {
	.open		= open_errors,
	.read		= seq_read,
	.llseek		= seq_lseek,
	.write		= control_ignore_write,
	.release	= single_release,
};
