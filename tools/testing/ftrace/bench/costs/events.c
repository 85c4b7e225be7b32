// SPDX-License-Identifier: GPL-2.0
/*
 * What markers, trace events and probes cost.
 */
#include "costs.h"

void measure_marker(void)
{
	int fd = open("trace_marker", O_WRONLY);
	double start, ns;

	put("trace", "");
	put("tracing_on", "1");
	start = now();
	for (int i = 0; i < ROUNDS; i++)
		if (write(fd, "In critical area\n", 17) != 17)
			break;
	ns = (now() - start) / ROUNDS;
	put("tracing_on", "0");
	close(fd);
	if (count_lines("trace", "In critical area") == ROUNDS)
		report("marker.write", ns);
}

void measure_events(void)
{
	const char *trigger = "events/kmem/kmem_cache_alloc/trigger";
	double ns;

	if (!put("events/kmem/enable", "1"))
		return;
	report("event.record", cost_per_line(": "));
	put("events/kmem/enable", "0");

	put("events/kmem/kmem_cache_alloc/enable", "1");
	if (put("events/kmem/kmem_cache_alloc/filter", "bytes_req > 100000 && node == 7"))
		report("event.rejected_round", recorded_work(ROUNDS) - untraced);
	put("events/kmem/kmem_cache_alloc/filter", "0");
	put("events/kmem/kmem_cache_alloc/enable", "0");

	if (put(trigger, "hist:keys=call_site:vals=bytes_req")) {
		ns = recorded_work(ROUNDS) - untraced;
		if (count_lines("events/kmem/kmem_cache_alloc/hist", "hitcount:"))
			report("event.hist_round", ns);
		put_with(trigger, "!hist:keys=call_site:vals=bytes_req", O_APPEND);
	}
}

void measure_probes(void)
{
	char *probes = spread_names(PROBES, "p ");
	long made;

	if (!put("kprobe_events", "p:one vfs_read n=$arg3"))
		return;
	put("events/kprobes/enable", "1");
	report("kprobe.hit", cost_per_line("one: "));
	put("events/kprobes/enable", "0");
	put("kprobe_events", "");

	/* Some names are refused (ambiguous, or closed to probes): count those made. */
	for (char *line = strtok(probes, "\n"); line; line = strtok(NULL, "\n"))
		put_with("kprobe_events", line, O_APPEND);
	made = count_lines("kprobe_events", "");
	report("kprobe.enable_ms", timed_put("events/kprobes/enable", "1") / made / 1e6);
	report("kprobe.remove_ms", (timed_put("events/kprobes/enable", "0") +
				    timed_put("kprobe_events", "")) / made / 1e6);
	free(probes);
}
