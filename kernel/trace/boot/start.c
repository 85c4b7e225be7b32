// SPDX-License-Identifier: GPL-2.0
/*
 * The order in which the tracer starts. If a step fails, none after it is taken,
 * and tracefs stays away; what has started by then goes on working.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/ftrace.h>
#include <linux/security.h>

#include "../crash/crash.h"
#include "../event/event.h"
#include "../export/export.h"
#include "../hist/hist.h"
#include "../probe/probe.h"
#include "../trace.h"
#include "../tracer/tracer.h"
#include "../trigger/trigger.h"
#include "boot.h"

typedef int (*step_t)(void);

static int __init make_top_instance(void)
{
	return recorders_init() ?: instances_init(boot_buffer_kb());
}

/* Before the scheduler, so that nearly all of boot can be traced. */
static const step_t early_steps[] __initconst = {
	module_history_init,
	make_top_instance,
	printer_options_init,
	trace_printk_init,
	trace_formats_init,
	control_init,
	event_files_init,
	marker_init,
#ifdef CONFIG_TRACE_THRESH
	thresh_init,
#endif
#ifdef CONFIG_TRACER_MAX_TRACE
	max_latency_init,
#endif
#ifdef CONFIG_FUNCTION_TRACER
	selection_init,
	function_lists_init,
	commands_init,
	function_tracer_init,
#endif
#ifdef CONFIG_TRACE_WORST
	worst_init,
#endif
#ifdef CONFIG_TRACE_CRITICAL_SECTIONS
	critical_tracers_init,
#endif
#ifdef CONFIG_SCHED_TRACER
	wakeup_tracers_init,
#endif
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	callpath_tracer_init,
	graph_tracer_init,
	keep_init,
#endif
#ifdef CONFIG_FUNCTION_PROFILER
	profiler_init,
#endif
#ifdef CONFIG_STACK_TRACER
	stack_tracer_init,
#endif
#ifdef CONFIG_BLK_DEV_IO_TRACE
	blk_adapter_init,
#endif
#ifdef CONFIG_HWLAT_TRACER
	hwlat_init,
#endif
	dump_init,
#ifdef CONFIG_KGDB_KDB
	kdb_read_init,
#endif
#if defined(CONFIG_KGDB_KDB) && defined(CONFIG_FUNCTION_TRACER)
	kdb_select_init,
#endif
	boot_apply_settings,
	NULL
};

/* Once RCU works. */
static const step_t later_steps[] __initconst = {
	events_init,
	dynamic_events_init,
#ifdef CONFIG_SYNTH_EVENTS
	synthetic_events_init,
#endif
	exports_init,
	triggers_init,
#ifdef CONFIG_HIST_TRIGGERS
	histograms_init,
#endif
	probes_init,
	control_publish,
	boot_make_instances,
	boot_start_events,
	NULL
};

/* Once kprobes work: arm64 is late with memory for their code, and with its debug monitors. */
static const step_t core_steps[] __initconst = {
#ifdef CONFIG_TRACE_BTF
	prototypes_init,
#endif
	boot_start_probes,
	NULL
};

/* Once there are filesystems. */
static const step_t file_steps[] __initconst = {
	tracefs_init,
	rv_init_interface,
	NULL
};

static const step_t last_steps[] __initconst = {
	boot_take_snapshots,
#ifdef CONFIG_HWLAT_TRACER
	hwlat_boot_done,
#endif
	NULL
};

static bool given_up __initdata;

static void __init take_steps(const step_t *step)
{
	for (; *step && !given_up; step++) {
		int err = (*step)();

		if (err)
			pr_err("%ps failed (%pe), so tracing is not available\n", *step, ERR_PTR(err));
		given_up = err;
	}
}

void __init early_trace_init(void)
{
	given_up = security_locked_down(LOCKDOWN_TRACEFS);
	take_steps(early_steps);
}

void __init trace_init(void)
{
	take_steps(later_steps);
}

static int __init trace_core_init(void)
{
	take_steps(core_steps);
	return 0;
}
postcore_initcall_sync(trace_core_init);

static int __init trace_files_init(void)
{
	take_steps(file_steps);
	return 0;
}
fs_initcall(trace_files_init);

static int __init trace_last_init(void)
{
	take_steps(last_steps);
	return 0;
}
late_initcall_sync(trace_last_init);
