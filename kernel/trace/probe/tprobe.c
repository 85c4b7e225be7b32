// SPDX-License-Identifier: GPL-2.0
/*
 * Probes on the raw arguments of a tracepoint. One that names none waits for a module.
 */
#include <linux/ctype.h>

#include "kinds.h"

/* @point is NULL while its @module is away. */
struct point_probe {
	struct probe probe;
	struct tracepoint *point;
	struct module *module;
};

static struct point_probe *point_probe_of(struct probe *probe)
{
	return container_of(probe, struct point_probe, probe);
}

/* What a tracepoint does not pass is whatever the registers and the caller's frame hold. */
static void on_point(struct point_probe *own, unsigned long a, unsigned long b, unsigned long c,
		     unsigned long d, unsigned long e, unsigned long f, unsigned long g,
		     unsigned long h, unsigned long i, unsigned long j, unsigned long k,
		     unsigned long l)
{
	const unsigned long saved[PROBE_SAVED_MAX] = { a, b, c, d, e, f, g, h, i, j, k, l };
	struct probe_hit hit = { .site = _RET_IP_, .saved = saved };
	struct tracepoint *point = READ_ONCE(own->point);

	if (point && rcu_is_watching()) {
		hit.ip = (unsigned long)point->probestub;
		probe_hit(&own->probe, &hit);
	}
}

static int arm(struct probe *probe)
{
	struct point_probe *own = point_probe_of(probe);

	return own->point ? tracepoint_probe_register(own->point, on_point, own) : 0;
}

static void disarm(struct probe *probe)
{
	struct point_probe *own = point_probe_of(probe);

	if (own->point)
		tracepoint_probe_unregister(own->point, on_point, own);
}

static void consider(struct tracepoint *point, struct module *module, void *data)
{
	struct point_probe *own = data;

	if (own->point || strcmp(point->name, own->probe.place) ||
	    (module && !module_is_live(module)))
		return;
	WRITE_ONCE(own->point, point);
	own->module = module;
}

static void consider_builtin(struct tracepoint *point, void *data)
{
	consider(point, NULL, data);
}

static void module_changed(struct probe *probe, struct module *module, unsigned long state)
{
	struct point_probe *own = point_probe_of(probe);

	if (state == MODULE_STATE_GOING && own->module == module) {
		if (probe_is_armed(probe))
			disarm(probe);
		WRITE_ONCE(own->point, NULL);
		own->module = NULL;
	} else if (state == MODULE_STATE_COMING && !own->point &&
		   !trace_module_has_bad_taint(module)) {
		for_each_module_tracepoint(consider, own);
		if (probe_is_armed(probe) && arm(probe)) {
			pr_warn("ftrace: the probe at %s cannot be placed\n", probe->place);
			WRITE_ONCE(own->point, NULL);
		}
	}
}

static int define(struct probe_spec *spec)
{
	struct point_probe *own;
	int err = probe_check_lockdown(spec);

	if (err)
		return err;
	for (const char *c = spec->place; *c; c++)
		if (!isalnum(*c) && *c != '_')
			return probe_refuse(spec, -EINVAL, "Expected the name of a tracepoint", c);
	spec->offers = PLACE_TRACEPOINT;
	spec->function.name = spec->place;
	probe_name_default(spec, "%s%s", isdigit(*spec->place) ? "_" : "", spec->place);
	err = probe_new(spec, "%s", spec->place);
	if (err)
		return err;

	own = point_probe_of(spec->probe);
	for_each_kernel_tracepoint(consider_builtin, own);
	if (!own->point)
		for_each_module_tracepoint(consider, own);
	if (!own->point && !IS_ENABLED(CONFIG_MODULES))
		return probe_refuse(spec, -ENOENT, "There is no such tracepoint", spec->place);
	return 0;
}

struct probe_kind tprobe_kind = {
	.dynamic = { PROBE_DYNAMIC_KIND("trace_fprobe", "t") },
	.group = "tracepoints",
	.size = sizeof(struct point_probe),
	.define = define,
	.arm = arm,
	.disarm = disarm,
	.module_changed = module_changed,
};
