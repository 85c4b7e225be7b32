// SPDX-License-Identifier: GPL-2.0
/*
 * costs GROUP...: measure these groups of rows, in this order.
 */
#include "costs.h"

static const struct group {
	const char *name;
	void (*measure)(void);
} groups[] = {
	{ "function",		measure_function },
	{ "function_graph",	measure_graph },
	{ "answers",		measure_answers },
	{ "instance",		measure_instance },
	{ "filter",		measure_filters },
	{ "marker",		measure_marker },
	{ "profile",		measure_profiler },
	{ "stack",		measure_stack },
	{ "event",		measure_events },
	{ "kprobe",		measure_probes },
	{ "printk",		measure_printk },
	{ "wall",		measure_wall },
	{ "scale",		measure_scale },
};

void report(const char *name, double value)
{
	if (value > 0 && value < 1e18)
		printf("%s %.4f\n", name, value);
}

void report_for(const char *group, const char *what, double value)
{
	char name[64];

	snprintf(name, sizeof(name), "%s.%s", group, what);
	report(name, value);
}

static const struct group *find_group(const char *name)
{
	for (int i = 0; i < COUNT(groups); i++)
		if (!strcmp(groups[i].name, name))
			return &groups[i];
	fprintf(stderr, "costs: there is no group %s\n", name);
	exit(2);
}

int main(int argc, char **argv)
{
	setlinebuf(stdout);
	if (!put("tracing_on", "0") || !put("buffer_size_kb", "1408") || !workload_start())
		return 1;
	report("off.round", untraced);
	for (int i = 1; i < argc; i++)
		find_group(argv[i])->measure();
	return 0;
}
