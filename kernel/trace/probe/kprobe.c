// SPDX-License-Identifier: GPL-2.0
/*
 * Probes at any instruction of the kernel, and at the return of any function.
 *
 * Each is registered with Linux's kprobes as soon as its code is there, since only that
 * can tell a bad place. But one at a function's call site stays disabled there, and is
 * served by sites.c.
 */
#include <linux/ctype.h>
#include <linux/ftrace.h>
#include <linux/kprobes.h>
#include <linux/slab.h>

#include "kinds.h"

/* How many calls a kretprobe follows at once, unless its line says otherwise. */
#define DEFAULT_LIMIT	1024

#define REMOVAL_BATCH	512

/* A probe in Linux's hands. Returns still come once it is disabled; @armed is NULL then. */
struct trap {
	struct kretprobe hook;
	struct probe *armed;
	struct list_head link;
};

/**
 * struct kernel_probe - a kprobe event's probe
 * @probe: the common part
 * @symbol: "[MODULE:]SYMBOL", or NULL if an address was given
 * @offset: from @symbol
 * @address: where it is, or 0 while its module is away
 * @site: the call site that serves it, or 0
 * @trap: Linux's part, while @address is not 0
 */
struct kernel_probe {
	struct probe probe;
	char *symbol;
	unsigned int offset;
	unsigned long address;
	unsigned long site;
	struct trap *trap;
};

/* Traps to unregister: [0] has the kprobes, and [1] the kretprobes. */
static struct list_head spent[] = { LIST_HEAD_INIT(spent[0]), LIST_HEAD_INIT(spent[1]) };

static struct kernel_probe *kernel_probe_of(struct probe *probe)
{
	return container_of(probe, struct kernel_probe, probe);
}

static int on_trap(struct kprobe *kprobe, struct pt_regs *regs)
{
	struct probe *probe = READ_ONCE(container_of(kprobe, struct trap, hook.kp)->armed);
	const struct probe_hit hit = {
		.ip = (unsigned long)kprobe->addr, .site = instruction_pointer(regs), .regs = regs,
	};

	if (probe)
		probe_hit(probe, &hit);
	/* Where a BPF program has had the function skipped, the instruction must not be stepped. */
	return instruction_pointer(regs) != hit.site;
}
NOKPROBE_SYMBOL(on_trap);

static __always_inline struct probe *probe_of_call(struct kretprobe_instance *call)
{
	struct kretprobe *hook = get_kretprobe(call);

	return hook ? READ_ONCE(container_of(hook, struct trap, hook)->armed) : NULL;
}

static int on_call(struct kretprobe_instance *call, struct pt_regs *regs)
{
	struct probe *probe = probe_of_call(call);

	if (probe)
		probe_save_arguments(&probe->args, regs, (unsigned long *)call->data);
	return !probe;
}
NOKPROBE_SYMBOL(on_call);

static int on_return(struct kretprobe_instance *call, struct pt_regs *regs)
{
	struct probe *probe = probe_of_call(call);
	unsigned long caller = get_kretprobe_retaddr(call);
	struct probe_hit hit = {
		.caller = caller, .site = caller, .regs = regs, .saved = (unsigned long *)call->data,
	};

	if (probe) {
		hit.ip = READ_ONCE(kernel_probe_of(probe)->address);
		probe_hit(probe, &hit);
	}
	return 0;
}
NOKPROBE_SYMBOL(on_return);

struct search {
	const char *name;
	unsigned long address;
	unsigned int count;
};

static int count_address(void *data, unsigned long address)
{
	struct search *search = data;

	search->address = address;
	search->count++;
	return 0;
}

static int count_name(void *data, const char *name, unsigned long address)
{
	return strcmp(name, ((struct search *)data)->name) ? 0 : count_address(data, address);
}

/* Returns 0, -ENOENT, -EADDRNOTAVAIL if there are several, or -EAGAIN if the module is away. */
static int find_symbol(const char *symbol, unsigned long *address)
{
	const char *colon = strchr(symbol, ':');
	struct search search = { colon ? colon + 1 : symbol };
	char module[MODULE_NAME_LEN] = "";

	if (colon) {
		if (colon == symbol || colon - symbol >= sizeof(module))
			return -ENOENT;
		memcpy(module, symbol, colon - symbol);
		if (!event_module_is_loaded(strreplace(module, '-', '_')))
			return -EAGAIN;
	} else {
		kallsyms_on_each_match_symbol(count_address, symbol, &search);
	}
	module_kallsyms_on_each_symbol(colon ? module : NULL, count_name, &search);
	*address = search.address;
	return search.count == 1 ? 0 : search.count ? -EADDRNOTAVAIL : -ENOENT;
}

static bool has_site(unsigned long address)
{
	unsigned long size, offset;

	return kallsyms_lookup_size_offset(address, &size, &offset) &&
	       ftrace_location_range(address - offset, address - offset + size - 1);
}

/* The tracer may call a function that has no site, and so must not be called from there. */
static bool is_traceable(unsigned long address)
{
	char name[KSYM_NAME_LEN], *suffix;

	if (!IS_ENABLED(CONFIG_DYNAMIC_FTRACE) || IS_ENABLED(CONFIG_KPROBE_EVENTS_ON_NOTRACE) ||
	    has_site(address))
		return true;
	/* A piece that the compiler has split off is as its function is. */
	suffix = lookup_symbol_name(address, name) ? NULL : strchr(name, '.');
	if (!suffix)
		return false;
	*suffix = '\0';
	return has_site(kallsyms_lookup_name(name));
}

/* Probes have been told that such a module is going, and would not be told again. */
static bool is_going(unsigned long address)
{
	struct module *module;

	guard(preempt)();
	module = __module_text_address(address);
	return module && !module_is_live(module);
}

bool kprobe_is_at_entry(unsigned long address)
{
	return !kprobe_on_func_entry((kprobe_opcode_t *)address, NULL, 0);
}

static int set_trap(struct kernel_probe *own, unsigned long address, bool for_return)
{
	struct trap *trap = kzalloc(sizeof(*trap), GFP_KERNEL);
	struct probe *probe = &own->probe;
	int err;

	if (!trap)
		return -ENOMEM;
	trap->hook.kp.addr = (kprobe_opcode_t *)address;
	trap->hook.kp.flags = KPROBE_FLAG_DISABLED;
	if (for_return) {
		trap->hook.entry_handler = on_call;
		trap->hook.handler = on_return;
		trap->hook.maxactive = probe->limit ?: max(DEFAULT_LIMIT, 2 * num_possible_cpus());
		trap->hook.data_size = probe->args.saved_count * sizeof(long);
		err = register_kretprobe(&trap->hook);
	} else {
		trap->hook.kp.pre_handler = on_trap;
		err = register_kprobe(&trap->hook.kp);
	}
	if (err)
		kfree(trap);
	else
		own->trap = trap;
	return err;
}

static int bind(struct kernel_probe *own, unsigned long address)
{
	unsigned long site = kprobe_is_at_entry(address) && probe_suits_sites(&own->probe) ?
			     ftrace_location(address) : 0;
	int err;

	if (is_going(address) || !is_traceable(address))
		return -EINVAL;
	err = set_trap(own, address, !site && probe_is_return(&own->probe));
	if (err)
		return err;
	own->site = site;
	WRITE_ONCE(own->address, (unsigned long)own->trap->hook.kp.addr);
	return 0;
}

static unsigned long missed_by_trap(const struct trap *trap)
{
	return trap ? trap->hook.kp.nmissed + trap->hook.nmissed : 0;
}

/* The probe is not armed. flush() must follow. */
static void unbind(struct kernel_probe *own)
{
	atomic_long_add(missed_by_trap(own->trap), &own->probe.missed);
	if (own->trap)
		list_add(&own->trap->link, &spent[!!own->trap->hook.handler]);
	own->trap = NULL;
	own->site = 0;
	WRITE_ONCE(own->address, 0);
}

/* Linux waits for a grace period each time, so it gets many at once. */
static void free_traps(struct list_head *traps, bool are_returns)
{
	static union {
		struct kprobe *entries[REMOVAL_BATCH];
		struct kretprobe *returns[REMOVAL_BATCH];
	} batch;
	struct trap *trap;

	while (!list_empty(traps)) {
		int count = 0;

		list_for_each_entry(trap, traps, link) {
			if (are_returns)
				batch.returns[count] = &trap->hook;
			else
				batch.entries[count] = &trap->hook.kp;
			if (++count == REMOVAL_BATCH)
				break;
		}
		if (are_returns)
			unregister_kretprobes(batch.returns, count);
		else
			unregister_kprobes(batch.entries, count);
		while (count--) {
			trap = list_first_entry(traps, struct trap, link);
			list_del(&trap->link);
			kfree(trap);
		}
	}
}

static void flush(void)
{
	free_traps(&spent[0], false);
	free_traps(&spent[1], true);
}

static void disarm(struct probe *probe)
{
	struct trap *trap = kernel_probe_of(probe)->trap;

	probe_sites_remove(probe);
	if (trap && trap->armed) {
		disable_kprobe(&trap->hook.kp);
		WRITE_ONCE(trap->armed, NULL);
	}
}

static int arm(struct probe *probe)
{
	struct kernel_probe *own = kernel_probe_of(probe);
	int err = 0;

	if (!own->trap || kprobe_gone(&own->trap->hook.kp))
		return 0;
	if (own->site) {
		err = probe_site_add(probe, own->site);
	} else {
		WRITE_ONCE(own->trap->armed, probe);
		err = enable_kprobe(&own->trap->hook.kp);
	}
	if (err)
		disarm(probe);
	return err;
}

static void module_changed(struct probe *probe, struct module *module, unsigned long state)
{
	struct kernel_probe *own = kernel_probe_of(probe);
	unsigned long address;
	int err;

	if (own->address && probe_code_leaves(own->address, module, state)) {
		disarm(probe);
		unbind(own);
		flush();
	}
	if (own->address || !own->symbol || state != MODULE_STATE_COMING ||
	    find_symbol(own->symbol, &address) || !within_module(address, module))
		return;

	err = bind(own, address + own->offset);
	if (!err && probe_is_armed(probe))
		err = arm(probe);
	if (err)
		pr_warn("ftrace: the probe at %s cannot be placed: %pe\n", probe->place, ERR_PTR(err));
}

static void locate(struct probe *probe, struct probe_location *where)
{
	struct kernel_probe *own = kernel_probe_of(probe);

	*where = (struct probe_location){
		own->symbol, own->offset, own->address,
		atomic_long_read(&probe->missed) + missed_by_trap(own->trap)
	};
}

static void destroy(struct probe *probe)
{
	unbind(kernel_probe_of(probe));
	kfree(kernel_probe_of(probe)->symbol);
}

static int refuse_place(struct probe_spec *spec, int err)
{
	const char *cause = "No probe can stand here";

	if (err == -ENOENT)
		cause = "There is no such symbol";
	else if (err == -EADDRNOTAVAIL)
		cause = "Several symbols have this name; give a module or an address";
	else if (err == -EILSEQ)
		cause = "No instruction begins here";
	return err == -ENOMEM ? err : probe_refuse(spec, err, cause, spec->place);
}

/* Leaves only the symbol in the place. *@address is 0 if its module is away. */
static int parse_symbol(struct probe_spec *spec, unsigned int *offset, unsigned long *address)
{
	char *number = spec->place, *symbol = strsep(&number, "+");
	int err;

	if ((number && kstrtouint(number, 0, offset)) || strchr(symbol, '/') ||
	    strchr(strchr(symbol, ':') ?: symbol, '-'))
		return probe_refuse(spec, -EINVAL, "Expected [MODULE:]SYMBOL[+OFFSET]", symbol);
	err = find_symbol(symbol, address);
	if (err == -EAGAIN) {
		spec->offers |= PLACE_AWAITED;
		return 0;
	}
	*address += *offset;
	return err ? refuse_place(spec, err) : 0;
}

static int define(struct probe_spec *spec)
{
	int err = probe_check_lockdown(spec) ?: probe_take_suffix(spec, spec->place);
	char letter = spec->is_return ? 'r' : 'p';
	unsigned long address = 0;
	struct kernel_probe *own;
	unsigned int offset = 0;
	bool is_named;

	if (err)
		return err;
	is_named = kstrtoul(spec->place, 0, &address);
	if (is_named)
		err = parse_symbol(spec, &offset, &address);
	if (err)
		return err;

	spec->offers |= PLACE_REGISTERS;
	if (address ? kprobe_is_at_entry(address) : !offset)
		spec->offers |= PLACE_ARGUMENTS;
	else if (spec->is_return)
		return probe_refuse(spec, -EINVAL, "A return probe stands at the start of a function",
				    spec->place);
	if (address && spec->offers & PLACE_ARGUMENTS) {
		spec->function.address = address;
		if (is_named && !offset)
			spec->function.name = strchr(spec->place, ':') ? strchr(spec->place, ':') + 1 :
									 spec->place;
	}

	if (is_named) {
		probe_name_default(spec, "%c_%s_%u", letter, spec->place, offset);
		err = offset ? probe_new(spec, "%s+%u", spec->place, offset) :
			       probe_new(spec, "%s", spec->place);
	} else {
		probe_name_default(spec, "%c_0x%lx", letter, address);
		err = probe_new(spec, "0x%lx", address);
	}
	if (err)
		return err;

	own = kernel_probe_of(spec->probe);
	own->offset = offset;
	own->symbol = is_named ? kstrdup(spec->place, GFP_KERNEL) : NULL;
	if (is_named && !own->symbol)
		return -ENOMEM;
	err = spec->offers & PLACE_AWAITED ? 0 : bind(own, address);
	return err ? refuse_place(spec, err) : 0;
}

/* A place with a slash is a uprobe's. */
static bool claims(const char *text)
{
	const char *place = skip_spaces(text + strcspn(text, " \t"));

	return place[strcspn(place, "/ \t")] != '/';
}

struct probe_kind kprobe_kind = {
	.dynamic = { PROBE_DYNAMIC_KIND("trace_kprobe", "pr"), .claims = claims, .flush = flush },
	.group = "kprobes",
	.size = sizeof(struct kernel_probe),
	.flags = TRACE_EVENT_FL_KPROBE,
	.define = define,
	.arm = arm,
	.disarm = disarm,
	.locate = locate,
	.destroy = destroy,
	.module_changed = module_changed,
};

static int show_profile(struct seq_file *m, const struct tracefs_place *place)
{
	struct dynamic_line *line;

	guard(mutex)(&event_mutex);
	for_each_dynamic_line(line, &kprobe_kind.dynamic) {
		struct probe *probe = probe_of_line(line);
		struct probe_location where;

		locate(probe, &where);
		seq_printf(m, "  %-44s %15lu %15lu\n", line->event->name, probe_count_hits(probe),
			   where.missed);
	}
	return 0;
}

const struct control kprobe_profile_control = { .show = show_profile };

/* For the boot parameter. */
int __init kprobe_event_add(const char *text)
{
	return control_apply(top_instance, &kprobe_kind.dynamic.control, "kprobe_event", text);
}

/* Enables all that there are, in the top instance. */
int __init kprobe_events_enable(void)
{
	struct dynamic_line *line;
	int err = 0;

	guard(mutex)(&instance_lock);
	guard(mutex)(&event_mutex);
	event_batch_begin();
	for_each_dynamic_line(line, &kprobe_kind.dynamic)
		err = event_switch(top_instance, line->event->call.registered, true) ?: err;
	return event_batch_end() ?: err;
}
