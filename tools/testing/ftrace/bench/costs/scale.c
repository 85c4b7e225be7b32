// SPDX-License-Identifier: GPL-2.0
/*
 * How costs grow. Each subject is measured at a usual size and then at ten times that,
 * and so prints each of its rows twice: "name size flat|linear value".
 *
 * A flat row is the cost of something that should not depend on the size. A linear
 * one is the whole cost of something that is done to every item.
 */
#include "costs.h"

/* The functions that write the records, whatever else is chosen. */
#define BUSY_NAMES	"*lock*\n*alloc*\nvfs_*\n"

/* On one architecture or another, these have the workload's calls inside them. */
#define ROOTS		"x64_sys_call\ninvoke_syscall*\nsys_*\nhandle_mm_fault\n"

static const char *subject;
static int size;

/* Unlike other rows, one that failed is printed, so that it can be missed. */
static void row(const char *what, const char *growth, double value)
{
	printf("scale.%s.%s %d %s %.4f\n", subject, what, size, growth,
	       value > 0 && isfinite(value) ? value : 0);
}

static void flat(const char *what, double ns)
{
	row(what, "flat", ns);
}

static void linear(const char *what, double ns)
{
	row(what, "linear", ns);
}

/* What the settings have left to be freed later is no part of the next row. */
static void settle(void)
{
	sleep(10);
}

static bool put_number(const char *path, long number)
{
	char text[32];

	snprintf(text, sizeof(text), "%ld", number);
	return put(path, text);
}

/* The time to write each line of @lines by itself, as "echo >>" would. Some may be refused. */
static double timed_appends(const char *path, const char *lines)
{
	char *copy = strdup(lines);
	double start = now(), ns;

	for (char *line = strtok(copy, "\n"); line; line = strtok(NULL, "\n"))
		put_with(path, line, O_APPEND);
	ns = now() - start;
	free(copy);
	return ns;
}

/* The time to read one line of the trace that has been recorded. */
static double line_cost(const char *path)
{
	long lines = buffer_stat("entries:");

	return timed_read(path, lines) / lines;
}

/* Buffer: @size is in KB. */

/* Leaves the buffer full, and returns the ns added to a call while it wraps. */
static double wrapping_call(void)
{
	/* Enough to fill it twice, at 12 bytes for each of 300 calls. */
	int rounds = 2 * size * 1024.0 / (12 * 300);
	double ns = (recorded_work(rounds) - untraced) * rounds;

	return buffer_stat("overrun:") ? ns / records_written() : 0;
}

static double first_lines(void)
{
	double start = now(), ns;
	FILE *f = fopen("trace", "r");
	char line[256] = "#";

	while (f && line[0] == '#' && fgets(line, sizeof(line), f))
		;
	ns = now() - start;
	if (f)
		fclose(f);
	return strstr(line, " <-") ? ns : 0;
}

static double counting(void)
{
	return timed_read("per_cpu/cpu0/stats", 1);
}

static double clearing(void)
{
	double ns;

	wrapping_call();
	ns = timed_put("trace", "");
	return buffer_stat("entries:") ? 0 : ns;
}

static double snapshot(void)
{
	long entries;
	double ns;

	wrapping_call();
	entries = buffer_stat("entries:");
	ns = timed_put("snapshot", "1");
	return entries && !buffer_stat("entries:") && timed_read("snapshot", 1) ? ns : 0;
}

/* For what is shorter than a tick of the timer, which may land in one try. */
static double least_of_three(double (*measure)(void))
{
	return fmin(fmin(measure(), measure()), measure());
}

static void scale_buffer(void)
{
	double start;

	put("buffer_size_kb", "8");
	start = now();
	linear("resize", put_number("buffer_size_kb", size) ? now() - start : 0);

	put("current_tracer", "function");
	flat("call", wrapping_call());
	flat("first_line", first_lines());
	linear("stats", least_of_three(counting));
	flat("read_trace", line_cost("trace"));
	flat("read_raw", line_cost("per_cpu/cpu0/trace_pipe_raw"));
	flat("clear", least_of_three(clearing));

	/* The first snapshot allocates its buffer. */
	put("snapshot", "1");
	flat("snapshot", least_of_three(snapshot));

	put("snapshot", "0");
	put("current_tracer", "nop");
	put("buffer_size_kb", "1408");
}

/* Names in the filter */

/* spread_names() passes over some, and the kernel refuses others, so scale by those it took. */
static double for_listed(const char *path, double ns)
{
	long listed = count_lines(path, "");

	return listed >= 0.6 * size ? ns * size / listed : 0;
}

static void scale_names(void)
{
	char *names = spread_names(size, "");

	/* The first use of a name makes the index. */
	put("set_ftrace_filter", "vfs_read");
	linear("set", for_listed("set_ftrace_filter", timed_put("set_ftrace_filter", names)));
	linear("list", for_listed("set_ftrace_filter", timed_read("set_ftrace_filter", size / 2)));
	linear("start", for_listed("set_ftrace_filter", timed_put("current_tracer", "function")));

	put("set_ftrace_filter", "vfs_read");
	linear("append", for_listed("set_ftrace_filter", timed_appends("set_ftrace_filter", names)));
	put_with("set_ftrace_filter", BUSY_NAMES, O_APPEND);
	settle();
	flat("call", cost_per_line(" <-"));
	put("current_tracer", "nop");
	put("set_ftrace_filter", "");

	if (!put("set_graph_function", names))
		abort();
	timed_appends("set_graph_function", ROOTS);
	put("current_tracer", "function_graph");
	flat("graph_call", cost_per_line("()"));
	put("current_tracer", "nop");
	put("set_graph_function", "");
	free(names);
}

/* Probes, each on a function of its own */

enum { HITS = 10000 };

/* A round would meet more of the other probes, the more there are. This calls almost nothing. */
static double timed_hits(void)
{
	int fd = open("/dev/null", O_RDONLY);
	double start = now(), ns;
	char byte;

	for (int i = 0; i < HITS; i++)
		if (read(fd, &byte, 1))
			abort();
	ns = now() - start;
	close(fd);
	return ns;
}

static double hit_cost(double plain)
{
	double ns;

	put("trace", "");
	put("tracing_on", "1");
	ns = timed_hits() - plain;
	put("tracing_on", "0");
	return count_lines("trace", " one: ") >= HITS ? ns / records_written() : 0;
}

/* Reads which events are enabled, and returns the time to enable them again by their names. */
static double timed_set_event(void)
{
	FILE *f = fopen("set_event", "r");
	char *events = NULL;
	size_t room = 0;
	double ns = 0;

	if (f && getdelim(&events, &room, '\0', f) > 0 && put("set_event", ""))
		ns = timed_put("set_event", events);
	if (f)
		fclose(f);
	free(events);
	return ns;
}

static void scale_probes(void)
{
	char *probes = spread_names(size, "p ");
	double plain = timed_hits(), ns;

	linear("define", for_listed("kprobe_events", timed_appends("kprobe_events", probes)));
	linear("list", for_listed("kprobe_events", timed_read("kprobe_events", size / 2)));
	put_with("kprobe_events", "p:busy/one vfs_read", O_APPEND);
	put("events/busy/enable", "1");

	ns = timed_put("events/kprobes/enable", "1");
	linear("enable", for_listed("set_event", ns));
	flat("hit", hit_cost(plain));
	flat("read_trace", line_cost("trace"));
	linear("set_event", for_listed("set_event", timed_set_event()));

	put("events/busy/enable", "0");
	ns = for_listed("kprobe_events", timed_put("events/kprobes/enable", "0"));
	linear("disable", count_lines("set_event", "") ? 0 : ns);
	ns = for_listed("kprobe_events", 1);
	ns *= timed_put("kprobe_events", "");
	linear("remove", count_lines("kprobe_events", "") ? 0 : ns);
	free(probes);
}

/* Tasks, which pass a byte round a ring of pipes, so that each has its turn */

enum { TURNS = 4000 };

static int ring_in, ring_out;

/* Returns their pids, with ours. */
static char *start_tasks(void)
{
	char *pids = malloc(12 * (size + 1)), *end = pids, byte;
	int link[2];

	if (pipe(link))
		abort();
	ring_out = link[1];
	end += sprintf(end, "%d\n", getpid());
	for (int i = 0; i < size; i++) {
		int from = link[0];
		pid_t pid = pipe(link) ? -1 : fork();

		if (pid < 0)
			abort();
		if (!pid) {
			close(ring_out);
			while (read(from, &byte, 1) == 1 && write(link[1], &byte, 1) == 1)
				;
			_exit(0);
		}
		close(from);
		close(link[1]);
		end += sprintf(end, "%d\n", pid);
	}
	ring_in = link[0];
	return pids;
}

static void end_tasks(void)
{
	close(ring_out);
	while (wait(NULL) > 0)
		;
	close(ring_in);
}

static double timed_turns(const char *tracing_on)
{
	double start, ns;
	char byte = 0;

	put("trace", "");
	put("tracing_on", tracing_on);
	start = now();
	for (int turn = 0; turn < TURNS; turn += size)
		if (write(ring_out, &byte, 1) != 1 || read(ring_in, &byte, 1) != 1)
			abort();
	ns = now() - start;
	put("tracing_on", "0");
	return ns;
}

/* The ns that tracing adds to a record, where the turns took @plain without it. */
static double turn_record(double plain)
{
	double ns = timed_turns("1") - plain;

	return records_written() > 10 * TURNS ? ns / records_written() : 0;
}

static void scale_tasks(void)
{
	char *pids = start_tasks();
	double plain;

	timed_turns("0");
	plain = timed_turns("0");

	/* With few functions, or patching them all would hide what the tasks cost. */
	put("set_ftrace_filter", BUSY_NAMES);
	linear("graph_start", timed_put("current_tracer", "function_graph"));
	flat("graph_record", turn_record(plain));
	flat("graph_read", line_cost("trace"));
	linear("graph_stop", timed_put("current_tracer", "nop"));
	put("set_ftrace_filter", "");

	put("current_tracer", "function");
	flat("call", turn_record(plain));
	flat("read_trace", line_cost("trace"));
	linear("set_pids", for_listed("set_ftrace_pid", timed_put("set_ftrace_pid", pids)));
	linear("list_pids", timed_read("set_ftrace_pid", size / 10));
	flat("pid_call", turn_record(plain));

	put("current_tracer", "nop");
	put("set_ftrace_pid", "");
	end_tasks();
	free(pids);
}

/* Instances */

static char *instance_path(int n, const char *file)
{
	static char path[96];

	snprintf(path, sizeof(path), "/sys/kernel/tracing/instances/%d/%s", n, file);
	return path;
}

static double timed_put_all(const char *file, const char *text)
{
	double start = now();

	for (int n = 0; n < size; n++)
		if (!put(instance_path(n, file), text))
			return 0;
	return now() - start;
}

/* The ns added to a round that every instance records. */
static double shared_round(const char *mark)
{
	double ns;

	settle();
	timed_put_all("trace", "");
	timed_put_all("tracing_on", "1");
	ns = work(10 * SAMPLE_ROUNDS) - untraced;
	timed_put_all("tracing_on", "0");
	for (int n = 0; n < size; n++)
		if (count_lines(instance_path(n, "trace"), mark) < 10 * SAMPLE_ROUNDS)
			return 0;
	return ns;
}

static void scale_instances(void)
{
	double start = now();
	int done = 0;

	for (int n = 0; n < size; n++)
		done += !mkdir(instance_path(n, ""), 0755);
	linear("create", done == size ? now() - start : 0);
	timed_put_all("tracing_on", "0");

	/* The newest records, and the others are idle. */
	if (chdir(instance_path(size - 1, "")))
		abort();
	put("current_tracer", "function");
	flat("call", cost_per_line(" <-"));
	put("current_tracer", "nop");
	put("events/kmem/enable", "1");
	flat("event", cost_per_line(": "));
	put("events/kmem/enable", "0");
	if (chdir("../.."))
		abort();

	/* Not those of kmem, which the enabling itself would set off. */
	linear("enable_all", timed_put_all("events/signal/enable", "1"));
	timed_put_all("events/signal/enable", "0");
	timed_put_all("events/kmem/enable", "1");
	linear("event_in_all", shared_round("kmem_cache_alloc:"));
	timed_put_all("events/kmem/enable", "0");

	timed_put_all("set_ftrace_filter", "vfs_*");
	linear("start_all", timed_put_all("current_tracer", "function"));
	linear("call_in_all", shared_round("vfs_read <-"));

	/* Pages are left out: the allocator takes the first few MB back more cheaply than the rest. */
	timed_put_all("buffer_size_kb", "8");
	start = now();
	for (int n = 0; n < size; n++)
		done -= !rmdir(instance_path(n, ""));
	linear("remove", done ? 0 : now() - start);
}

void measure_scale(void)
{
	static const struct {
		const char *name;
		int usual;
		void (*measure)(void);
	} subjects[] = {
		{ "buffer",	1408,	scale_buffer },
		{ "names",	NAMES,	scale_names },
		{ "probes",	PROBES,	scale_probes },
		{ "tasks",	200,	scale_tasks },
		{ "instances",	8,	scale_instances },
	};

	for (int i = 0; i < COUNT(subjects); i++) {
		subject = subjects[i].name;
		for (size = subjects[i].usual; size <= 10 * subjects[i].usual; size *= 10)
			subjects[i].measure();
	}
}
