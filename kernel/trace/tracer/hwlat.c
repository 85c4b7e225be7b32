// SPDX-License-Identifier: GPL-2.0
/*
 * The hwlat tracer: the threads that take a sample in each window, and their settings.
 *
 * Samples hold a CPU, so one instance at a time may run it. The threads take no lock.
 * They read each setting anew, and are woken when one changes.
 */
#include <linux/cpu.h>
#include <linux/hrtimer.h>
#include <linux/kthread.h>
#include <linux/smpboot.h>

#include "hwlat.h"

/* What a CPU is left between samples, however wide they are. */
#define REST_MIN	NSEC_PER_MSEC

/* How soon to look again whether there is a CPU that records. */
#define RETRY		(100 * NSEC_PER_MSEC)

/* Half the range, so that the time now can be added. */
#define WINDOW_MAX_US	(KTIME_MAX / 2 / NSEC_PER_USEC)

enum mode { MODE_NONE, MODE_ROUND_ROBIN, MODE_PER_CPU, MODES };

#define DEFAULT_WIDTH_US	(USEC_PER_SEC / 2)
#define DEFAULT_WINDOW_US	USEC_PER_SEC

static const char * const mode_names[MODES] = { "none", "round-robin", "per-cpu" };

/**
 * struct detector - the tracer's state, which instance_lock guards
 * @tr: the instance that runs it, or NULL
 * @width: of a sample, in nanoseconds
 * @window: from the start of one to the start of the next
 * @mode: which threads there are
 * @booted: threads can be made
 * @thread: the only one, unless each CPU has its own
 * @thresh_before: tracing_thresh, as it was before the tracer started
 * @thresh_last: and as it was when the tracer last stopped
 */
struct detector {
	struct trace_array *tr;
	u64 width;
	u64 window;
	enum mode mode;
	bool booted;
	struct task_struct *thread;
	u64 thresh_before;
	u64 thresh_last;
};

static struct detector detector = {
	.width = DEFAULT_WIDTH_US * NSEC_PER_USEC,
	.window = DEFAULT_WINDOW_US * NSEC_PER_USEC,
	.mode = MODE_ROUND_ROBIN,
};

static DEFINE_PER_CPU(struct task_struct *, cpu_thread);

static int is_wanted(unsigned int cpu)
{
	return !READ_ONCE(per_cpu_ptr(detector.tr->recorder.cpus, cpu)->masked);
}

/* One window. */
static void sample_and_rest(unsigned int unused)
{
	bool sampled = hwlat_sample(detector.tr, READ_ONCE(detector.width));
	ktime_t since = ktime_get(), until;

	do {
		s64 rest;

		/* Before the settings are read; pairs with the wake-up in wake_threads(). */
		set_current_state(TASK_INTERRUPTIBLE);
		rest = max_t(s64, READ_ONCE(detector.window) - READ_ONCE(detector.width), REST_MIN);
		until = ktime_add_ns(since, sampled ? rest : RETRY);
	} while (!kthread_should_stop_or_park() && schedule_hrtimeout(&until, HRTIMER_MODE_ABS));
	__set_current_state(TASK_RUNNING);
}

/* Linux parks these as their CPUs go, and makes one for each CPU that comes. */
static struct smp_hotplug_thread cpu_threads = {
	.store = &cpu_thread,
	.thread_should_run = is_wanted,
	.thread_fn = sample_and_rest,
	.thread_comm = "hwlatd/%u",
};

/* The move to a CPU that is offline fails, so hotplug needs no more care here. */
static int take_turns(void *unused)
{
	unsigned int next = 0, cpu;

	while (!kthread_should_stop()) {
		for_each_cpu_wrap(cpu, cpu_online_mask, next)
			if (is_wanted(cpu) && !set_cpus_allowed_ptr(current, cpumask_of(cpu)))
				break;
		next = (cpu + 1) % nr_cpu_ids;
		sample_and_rest(cpu);
	}
	return 0;
}

/* Leaves the choice to the scheduler or the user, for as long as that is a CPU which records. */
static int stay(void *unused)
{
	static struct cpumask wanted;
	unsigned int cpu;

	while (!kthread_should_stop()) {
		if (!is_wanted(raw_smp_processor_id())) {
			for_each_possible_cpu(cpu)
				__assign_bit(cpu, cpumask_bits(&wanted), is_wanted(cpu));
			set_cpus_allowed_ptr(current, &wanted);
		}
		sample_and_rest(0);
	}
	return 0;
}

/* Returns the one thread, NULL if each CPU has its own, or an error. */
static struct task_struct *start_threads(enum mode mode)
{
	if (mode == MODE_PER_CPU)
		return ERR_PTR(smpboot_register_percpu_thread(&cpu_threads));
	return kthread_run(mode == MODE_NONE ? stay : take_turns, NULL, "hwlatd");
}

static void stop_threads(void)
{
	if (detector.thread)
		kthread_stop(detector.thread);
	else
		smpboot_unregister_percpu_thread(&cpu_threads);
	detector.thread = NULL;
}

static bool has_threads(void)
{
	return detector.tr && detector.booted;
}

static void wake_threads(struct trace_array *unused)
{
	unsigned int cpu;

	if (!has_threads())
		return;
	if (detector.thread) {
		wake_up_process(detector.thread);
		return;
	}
	guard(cpus_read_lock)();
	for_each_online_cpu(cpu)
		if (is_wanted(cpu))
			wake_up_process(per_cpu(cpu_thread, cpu));
}

static int check(struct trace_array *tr)
{
	return detector.tr ? -EBUSY : 0;
}

static int start(struct trace_array *tr)
{
	struct task_struct *thread;

	detector.tr = tr;
	/* The recorder is paused until this returns, so the threads take no sample yet. */
	thread = detector.booted ? start_threads(detector.mode) : NULL;
	if (IS_ERR(thread)) {
		detector.tr = NULL;
		return PTR_ERR(thread);
	}
	detector.thread = thread;

	hwlat_samples_reset(tr);
	detector.thresh_before = trace_thresh();
	trace_thresh_set(trace_thresh() ?: detector.thresh_last ?: HWLAT_DEFAULT_THRESH);
	return 0;
}

static void stop(struct trace_array *tr)
{
	if (has_threads())
		stop_threads();
	detector.tr = NULL;
	detector.thresh_last = trace_thresh();
	trace_thresh_set(detector.thresh_before);
}

static struct tracer hwlat_tracer = {
	.name = "hwlat",
	.check = check,
	.start = start,
	.stop = stop,
	.cpus_changed = wake_threads,
};

static int set_times(struct control_input *in, u64 width, u64 window)
{
	if (width > window)
		return control_refuse(in, -EINVAL, "The width cannot be more than the window");
	WRITE_ONCE(detector.width, width);
	WRITE_ONCE(detector.window, window);
	wake_threads(NULL);
	return 0;
}

static u64 get_width(const struct tracefs_place *place)
{
	return div_u64(detector.width, NSEC_PER_USEC);
}

static int set_width(struct control_input *in, u64 us)
{
	return set_times(in, us * NSEC_PER_USEC, detector.window);
}

static u64 get_window(const struct tracefs_place *place)
{
	return div_u64(detector.window, NSEC_PER_USEC);
}

static int set_window(struct control_input *in, u64 us)
{
	return set_times(in, detector.width, us * NSEC_PER_USEC);
}

static int show_mode(struct seq_file *m, const struct tracefs_place *place)
{
	for (enum mode mode = 0; mode < MODES; mode++)
		seq_printf(m, mode == detector.mode ? "[%s]%c" : "%s%c", mode_names[mode],
			   mode < MODES - 1 ? ' ' : '\n');
	return 0;
}

static int find_mode(const char *name)
{
	return match_string(mode_names, MODES, name);
}

/* The new threads come before the old ones go, so that a failure changes nothing. */
static int store_mode(struct control_input *in)
{
	int mode = control_choice(in, "mode", find_mode);
	struct task_struct *thread;

	if (mode < 0)
		return mode;
	if (has_threads() && mode != detector.mode) {
		thread = start_threads(mode);
		if (IS_ERR(thread))
			return PTR_ERR(thread);
		stop_threads();
		detector.thread = thread;
	}
	detector.mode = mode;
	return 0;
}

static const struct control width_control = {
	.get = get_width, .set = set_width, .max = WINDOW_MAX_US, .initial = DEFAULT_WIDTH_US,
};

static const struct control window_control = {
	.get = get_window, .set = set_window, .max = WINDOW_MAX_US, .initial = DEFAULT_WINDOW_US,
};

static void forget_thresh(const struct tracefs_place *place)
{
	detector.thresh_last = 0;
}

static const struct control mode_control = {
	.show = show_mode,
	.store = store_mode,
	.initial_text = "round-robin",
	.is_choice = true,
	.forget = forget_thresh,
};

static const struct tracefs_entry detector_files[] = {
	CONTROL_FILE("width", &width_control),
	CONTROL_FILE("window", &window_control),
	CONTROL_FILE("mode", &mode_control),
};

static struct tracefs_table detector_table = { TRACEFS_ENTRIES(detector_files) };

static const struct tracefs_entry files[] = {
	TRACEFS_DIR("hwlat_detector", &detector_table, NULL),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The hwlat tracer\n"
		"  hwlat_detector/width   microseconds to watch the clock for, with interrupts off\n"
		"  hwlat_detector/window  microseconds from the start of one such sample to the next\n"
		"  hwlat_detector/mode    where: none (anywhere), round-robin, or per-cpu (all at once)\n",
};

int __init hwlat_init(void)
{
	hwlat_samples_init();
	tracer_register(&hwlat_tracer);
	control_add_top_files(&table);
	control_add_help(&help);
	return 0;
}

/* The boot parameters choose a tracer before there can be any thread. */
int __init hwlat_boot_done(void)
{
	struct task_struct *thread;

	guard(mutex)(&instance_lock);
	thread = detector.tr ? start_threads(detector.mode) : NULL;
	if (IS_ERR(thread))
		return PTR_ERR(thread);
	detector.thread = thread;
	detector.booted = true;
	return 0;
}
