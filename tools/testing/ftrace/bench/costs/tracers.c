// SPDX-License-Identifier: GPL-2.0
/*
 * What the function tracers cost, and choosing their functions.
 */
#include "costs.h"

static long free_kb(void)
{
	struct sysinfo info;

	sysinfo(&info);
	return info.freeram * info.mem_unit / 1024;
}

/* Memory really taken for each KB that buffer_size_kb asks for. */
static double kb_per_buffer_kb(void)
{
	long before;
	double taken;

	put("buffer_size_kb", "1408");
	before = free_kb();
	put("buffer_size_kb", "132480");
	taken = (before - free_kb()) / 131072.0;
	put("buffer_size_kb", "1408");
	return taken < 1 ? 1 : taken;
}

static void measure_tracer(const char *tracer, const char *call_mark)
{
	double kb_per_kb = kb_per_buffer_kb();
	long before = free_kb(), calls;
	double start = timed_put("current_tracer", tracer), call, raw;

	if (!start)
		return;
	report_for(tracer, "start_ms", start / 1e6);
	call = cost_per_line(call_mark);
	report_for(tracer, "call", call);
	report_for(tracer, "calls_seen", lines_per_round);
	report_for(tracer, "paused_call", (work(ROUNDS) - untraced) / lines_per_round);
	calls = count_lines("trace", call_mark);
	if (before - free_kb() > 8192)	/* history bought with memory outside the buffer */
		kb_per_kb += (before - free_kb()) / 1408.0;
	report_for(tracer, "bytes_per_call", 1408 * 1024 * kb_per_kb / calls);

	/* Readers run with the tracer still hooked in, as they do for users. */
	report_for(tracer, "read_trace", timed_read("trace", calls) / calls);
	report_for(tracer, "read_pipe", timed_read("trace_pipe", calls) / calls);
	recorded_work(ROUNDS);
	calls = count_lines("trace", call_mark);
	raw = timed_read("per_cpu/cpu0/trace_pipe_raw", calls) / calls;
	if (call && raw)
		report_for(tracer, "call_and_raw_read", call + raw);
	report_for(tracer, "stop_ms", timed_put("current_tracer", "nop") / 1e6);
}

/* The calls in @rounds, as function_graph shows them. */
static long graph_calls(int rounds)
{
	recorded_work(rounds);
	return count_lines("trace", "()");
}

/* Added ns for a round under set_graph_keep, or 0 unless a failure is then explained. */
static double kept_work(void)
{
	double ns = recorded_work(ROUNDS) - untraced;
	bool failed;

	put("tracing_on", "1");
	failed = access("/no/such/file", F_OK);
	put("tracing_on", "0");
	return failed && count_lines("trace", "origin of -ENOENT") == 1 ? ns : 0;
}

/* Neither feature writes a record for each call, so a plain graph counts those. */
void measure_answers(void)
{
	double calls, ns;

	if (access("set_graph_keep", F_OK) || !put("current_tracer", "function_graph"))
		return;
	put("buffer_size_kb", "16384");
	calls = (double)(graph_calls(2 * SAMPLE_ROUNDS) - graph_calls(SAMPLE_ROUNDS)) / SAMPLE_ROUNDS;
	put("buffer_size_kb", "1408");

	if (put("current_tracer", "callpath")) {
		ns = recorded_work(ROUNDS) - untraced;
		if (count_lines("callpath/folded", ";vfs_read;") &&
		    count_lines("callpath/stats", ": 0") == 3)
			report("callpath.call", ns / calls);
	}

	if (put("set_graph_keep", "error") && put("current_tracer", "function_graph")) {
		report("keep.call", kept_work() / calls);
		/* With these roots, the page fault is in a tree too. */
		if (put("set_graph_function", "x64_sys_call handle_mm_fault"))
			report("keep.rooted_call", kept_work() / calls);
	}
	put("current_tracer", "nop");
	put("set_graph_function", "");
	put("set_graph_keep", "");
}

/* The way Perfetto traces: in an instance of its own, on the boot clock. */
void measure_instance(void)
{
	if (mkdir("instances/costs", 0755) || chdir("instances/costs"))
		return;
	if (put("tracing_on", "0") && put("current_tracer", "function")) {
		report("instance.call", cost_per_line(" <-"));
		if (put("trace_clock", "boot"))
			report("instance.boot_clock_call", cost_per_line(" <-"));
	}
	if (chdir("../..") || rmdir("instances/costs"))
		abort();
}

void measure_filters(void)
{
	char *names = spread_names(NAMES, "");
	long asked = 0;
	double ns;

	for (char *c = names; *c; c++)
		asked += *c == '\n';
	ns = timed_put("set_ftrace_filter", names);
	if (count_lines("set_ftrace_filter", "") >= asked)
		report("filter.name_us", ns / asked / 1e3);
	report("filter.glob_ms", timed_put("set_ftrace_filter", "*lock*") / 1e6);
	report("filter.list_ms", timed_read("available_filter_functions", 5000) / 1e6);

	put("set_ftrace_filter", "vfs_read");
	report("filter.start_one_ms", timed_put("current_tracer", "function") / 1e6);
	report("filter.one_call", cost_per_line("vfs_read"));
	put("current_tracer", "nop");
	put("set_ftrace_filter", "");
	free(names);
}

static void measure_pid_filter(void)
{
	if (put("set_ftrace_pid", "1") && put("current_tracer", "function"))
		report("function.other_pid_call",
		       (recorded_work(ROUNDS) - untraced) / lines_per_round);
	put("current_tracer", "nop");
	put("set_ftrace_pid", "");
}

static void measure_switch(const char *name, const char *path, const char *result,
			   const char *mark)
{
	double ns;

	if (!put(path, "1"))
		return;
	ns = recorded_work(ROUNDS) - untraced;
	put(path, "0");
	if (count_lines(result, mark))
		report(name, ns);
}

void measure_function(void)
{
	measure_tracer("function", " <-");
	measure_pid_filter();
}

void measure_graph(void)
{
	measure_tracer("function_graph", "()");
}

void measure_profiler(void)
{
	measure_switch("profile.round", "function_profile_enabled", "trace_stat/function0",
		       "vfs_read");
}

void measure_stack(void)
{
	measure_switch("stack.round", "/proc/sys/kernel/stack_tracer_enabled", "stack_trace",
		       "+0x");
}
