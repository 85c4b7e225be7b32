// SPDX-License-Identifier: GPL-2.0
/*
 * Probes on all functions that match a pattern. sites.c serves them, unless a return
 * probe has a limit, which is what Linux's fprobe has.
 */
#include <linux/ctype.h>
#include <linux/fprobe.h>
#include <linux/slab.h>

#include "../hook/hook.h"
#include "kinds.h"

/* Made anew each time, since a return may still be using the last one. */
struct limited {
	struct fprobe fprobe;
	struct probe *probe;
	struct rcu_head rcu;
};

struct function_probe {
	struct probe probe;
	char *pattern;
	struct limited *limited;
};

static struct function_probe *function_probe_of(struct probe *probe)
{
	return container_of(probe, struct function_probe, probe);
}

static int on_call(struct fprobe *fprobe, unsigned long ip, unsigned long caller,
		   struct pt_regs *regs, void *saved)
{
	probe_save_arguments(&container_of(fprobe, struct limited, fprobe)->probe->args, regs, saved);
	return 0;
}

static void on_return(struct fprobe *fprobe, unsigned long ip, unsigned long caller,
		      struct pt_regs *regs, void *saved)
{
	const struct probe_hit hit = { ip, caller, caller, regs, saved };

	probe_hit(container_of(fprobe, struct limited, fprobe)->probe, &hit);
}

static int arm_limited(struct function_probe *own)
{
	struct limited *limited = kzalloc(sizeof(*limited), GFP_KERNEL);
	int err;

	if (!limited)
		return -ENOMEM;
	limited->probe = &own->probe;
	limited->fprobe.entry_handler = on_call;
	limited->fprobe.exit_handler = on_return;
	limited->fprobe.nr_maxactive = own->probe.limit;
	limited->fprobe.entry_data_size = own->probe.args.saved_count * sizeof(long);
	err = register_fprobe(&limited->fprobe, own->pattern, NULL);
	if (err)
		kfree(limited);
	else
		own->limited = limited;
	return err;
}

/* The caller holds hook_lock. Returns the draft of a set, which is empty if nothing matches. */
static struct site_set *find_sites(const char *pattern)
{
	struct site_set *draft = site_set_draft(NULL);
	const char *cause;

	if (draft && site_set_edit(draft, pattern, &cause) == -ENOMEM) {
		site_set_free(draft);
		return NULL;
	}
	return draft;
}

/* In @module, or with NULL everywhere. A batch is open, so nothing else takes hook_lock. */
static int add_sites(struct function_probe *own, struct module *module)
{
	struct site_table *table;
	struct site_set *draft;
	struct site *site;
	int err = 0;

	guard(mutex)(&hook_lock);
	draft = find_sites(own->pattern);
	if (!draft)
		return -ENOMEM;
	for_each_site_table(table) {
		/* Probes may have been told already that a module is going. */
		if ((module && table->module != module) ||
		    (table->module && !module_is_live(table->module)))
			continue;
		for_each_site_in(site, table)
			if (!err && site_set_has(draft, site_number(table, site)))
				err = probe_site_add(&own->probe, site_address(table, site));
	}
	site_set_free(draft);
	return err;
}

static int arm(struct probe *probe)
{
	int err;

	if (probe->limit)
		return arm_limited(function_probe_of(probe));
	event_batch_begin();
	err = add_sites(function_probe_of(probe), NULL);
	err = event_batch_end() ?: err;
	if (err)
		probe_sites_remove(probe);
	return err;
}

static void disarm(struct probe *probe)
{
	struct function_probe *own = function_probe_of(probe);

	probe_sites_remove(probe);
	if (probe->limit) {
		unregister_fprobe(&own->limited->fprobe);
		kfree_rcu(own->limited, rcu);
	}
}

static void module_changed(struct probe *probe, struct module *module, unsigned long state)
{
	if (state != MODULE_STATE_COMING)
		probe_sites_leave(probe, module, state);
	else if (probe_is_armed(probe) && !probe->limit && add_sites(function_probe_of(probe), module))
		pr_warn("ftrace: there is not enough memory for the probe at %s\n", probe->place);
}

static void destroy(struct probe *probe)
{
	kfree(function_probe_of(probe)->pattern);
}

static int check_pattern(struct probe_spec *spec)
{
	struct site_set *draft;
	bool found;

	guard(mutex)(&hook_lock);
	draft = find_sites(spec->place);
	if (!draft)
		return -ENOMEM;
	/* set_ftrace_filter would take a number for a line of its list. */
	found = draft->hash.count && !isdigit(*spec->place);
	if (draft->hash.count == 1)
		spec->function.name = spec->place;
	site_set_free(draft);
	return found ? 0 : probe_refuse(spec, -ENOENT, "No traceable function matches", spec->place);
}

static int define(struct probe_spec *spec)
{
	int err = probe_check_lockdown(spec) ?: probe_take_suffix(spec, spec->place) ?:
		  check_pattern(spec);

	if (err)
		return err;
	if (strstr(spec->rest, "$retval"))
		spec->is_return = true;
	spec->offers = PLACE_ARGUMENTS;
	probe_name_default(spec, "%s__%s", spec->place, spec->is_return ? "exit" : "entry");
	err = probe_new(spec, "%s%s", spec->place, spec->is_return ? "%return" : "");
	if (err)
		return err;
	function_probe_of(spec->probe)->pattern = kstrdup(spec->place, GFP_KERNEL);
	return function_probe_of(spec->probe)->pattern ? 0 : -ENOMEM;
}

struct probe_kind fprobe_kind = {
	.dynamic = { PROBE_DYNAMIC_KIND("trace_fprobe", "f") },
	.group = "fprobes",
	.size = sizeof(struct function_probe),
	.define = define,
	.arm = arm,
	.disarm = disarm,
	.destroy = destroy,
	.module_changed = module_changed,
};
