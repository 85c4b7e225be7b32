// SPDX-License-Identifier: GPL-2.0
/*
 * Probes at the call sites of functions. All entry probes share one callback and all
 * return probes another, so any number are armed with one round of patching.
 *
 * A return probe hooks the call on its task's own stack of returns, which cannot be
 * used up by other tasks. The frame names the site, and the probe's stint: a number
 * that is new each time it is armed. A frame holds two of the function's arguments;
 * for more, the call is hooked again by frames of stint 0, which lie beneath.
 */
#include <linux/hashtable.h>
#include <linux/kprobes.h>
#include <linux/rethook.h>
#include <linux/slab.h>

#include "../hook/hook.h"
#include "../return/return.h"
#include "kinds.h"

#define SAVED_PER_FRAME	2

/* A probe at a site. @link is in the probe's sites. */
struct placing {
	struct hlist_node node;
	unsigned long site;
	struct probe *probe;
	struct list_head link;
	struct rcu_head rcu;
};

/**
 * struct hub - a callback and its probes
 * @ops: the callback
 * @work: brings the sites of @ops in line with @placings
 * @count: of @placings
 * @placings: by site; RCU protects them
 */
struct hub {
	struct ftrace_ops ops;
	struct event_work work;
	unsigned int count;
	DECLARE_HASHTABLE(placings, 10);
};

static struct hub entries, returns;

#define for_each_placing_at(placing, hub, address) \
	hash_for_each_possible_rcu_notrace((hub)->placings, placing, node, address) \
		if ((placing)->site == (address))

static void on_entry(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
		     struct ftrace_regs *fregs)
{
	struct pt_regs *regs = ftrace_get_regs(fregs);
	const struct probe_hit hit = { .ip = ip, .site = instruction_pointer(regs), .regs = regs };
	struct placing *placing;

	instruction_pointer_set(regs, ip);
	for_each_placing_at(placing, &entries, ip) {
		probe_hit(placing->probe, &hit);
		/* A BPF program has had the function skipped. */
		if (IS_ENABLED(CONFIG_BPF_KPROBE_OVERRIDE) && instruction_pointer(regs) != ip)
			return;
	}
	instruction_pointer_set(regs, hit.site);
}

static unsigned int frames_for(const struct probe *probe)
{
	return DIV_ROUND_UP(probe->args.saved_count, SAVED_PER_FRAME) ?: 1;
}

/* Others may have hooked the same return. */
static unsigned long true_caller(unsigned long *slot)
{
	struct llist_node *node __maybe_unused = NULL;
	unsigned long address = return_true_address(*slot, slot);

#ifdef CONFIG_RETHOOK
	if (is_rethook_trampoline(address))
		address = rethook_find_ret_addr(current, (unsigned long)slot, &node);
#elif defined(CONFIG_KRETPROBES)
	/* This call is the innermost that the task has. */
	for (node = current->kretprobe_instances.first; node && is_kretprobe_trampoline(address);
	     node = node->next)
		address = (unsigned long)container_of(node, struct kretprobe_instance, llist)->ret_addr;
#endif
	return address;
}

static void report_return(struct probe *probe, struct return_frame *frame, unsigned long value,
			  unsigned long *slot)
{
	unsigned long saved[PROBE_SAVED_MAX] __uninitialized;
	struct pt_regs regs __uninitialized;
	struct probe_hit hit = { .ip = frame->ip, .regs = &regs, .saved = saved };

	for (unsigned int i = 0; i < frames_for(probe); i++) {
		saved[i * SAVED_PER_FRAME] = (frame - i)->time;
		saved[i * SAVED_PER_FRAME + 1] = (frame - i)->data;
	}
	hit.caller = true_caller(slot);
	hit.site = hit.caller;
	hit.stack = trace_return_regs(&regs, slot, hit.caller, value);
	return_pop(frame);
	probe_hit(probe, &hit);
}

static void on_return(struct return_user *user, struct return_frame *frame, unsigned long value,
		      unsigned long *slot)
{
	struct placing *placing;

	if (frame->state && rcu_is_watching()) {
		for_each_placing_at(placing, &returns, frame->ip) {
			if (READ_ONCE(placing->probe->stint) == frame->state) {
				report_return(placing->probe, frame, value, slot);
				return;
			}
		}
	}
	return_pop(frame);
}

static struct return_user user = { .returned = on_return };

static bool hook_return(struct probe *probe, unsigned long ip, struct ftrace_regs *fregs)
{
	struct return_frame *top = return_top(current), *frame;
	unsigned int frames = frames_for(probe);
	unsigned long saved[PROBE_SAVED_MAX] = { };

	if (return_is_paused() || !top || trace_is_quiet())
		return false;
	for (unsigned int i = 0; i < frames; i++)
		if (!return_has_room(top + i))
			return false;

	for (unsigned int i = 0; i < probe->args.saved_count; i++)
		saved[i] = ftrace_regs_get_argument(fregs, probe->args.saved[i]);
	while (frames--) {
		frame = return_claim(top++);
		frame->ip = ip;
		frame->state = frames ? 0 : READ_ONCE(probe->stint);
		frame->time = saved[frames * SAVED_PER_FRAME];
		frame->data = saved[frames * SAVED_PER_FRAME + 1];
		return_hook(frame, user.id, ftrace_regs_return_slot(fregs));
	}
	return true;
}

static void on_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
		    struct ftrace_regs *fregs)
{
	struct placing *placing;

	for_each_placing_at(placing, &returns, ip)
		if (!hook_return(placing->probe, ip, fregs))
			atomic_long_inc(&placing->probe->missed);
}

static int select_sites(struct hub *hub)
{
	struct placing *placing;
	struct site_set *draft;
	unsigned int bucket;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(NULL);
	if (!draft)
		return -ENOMEM;
	/* Should the only sites have gone with init text, it must not select everything. */
	draft->orphaned = true;
	hash_for_each(hub->placings, bucket, placing, node)
		if (site_table_at(placing->site))
			site_set_assign(draft, site_number_at(placing->site), true);
	return hook_install(&hub->ops.local_hash.filter_hash, draft);
}

static int start(struct hub *hub)
{
	int err = hub == &returns ? return_register(&user) : 0;

	if (err)
		return err;
	err = hook_attach(&hub->ops);
	if (err && hub == &returns)
		return_unregister(&user);
	return err;
}

static int update(struct event_work *work)
{
	struct hub *hub = container_of(work, struct hub, work);
	bool running = hub->ops.flags & FTRACE_OPS_FL_ENABLED;

	if (hub->count)
		return select_sites(hub) ?: running ? 0 : start(hub);
	if (running) {
		hook_detach(&hub->ops);
		if (hub == &returns)
			return_unregister(&user);
	}
	return 0;
}

static struct hub entries = {
	.ops = { .func = on_entry, .flags = FTRACE_OPS_FL_SAVE_REGS | FTRACE_OPS_FL_RCU },
	.work = { update },
};

static struct hub returns = {
	.ops = { .func = on_call, .flags = FTRACE_OPS_FL_RCU },
	.work = { update },
};

static struct hub *hub_of(const struct probe *probe)
{
	return probe_is_return(probe) ? &returns : &entries;
}

/*
 * A site can stand in for a kprobe only where it is the function's first instruction.
 * A hooked return has no limit, and knows only a few registers.
 */
bool probe_suits_sites(const struct probe *probe)
{
	const struct probe_arg *arg;
	unsigned long words[2] = { };
	struct pt_regs regs;

	if (!probe_is_return(probe))
		return IS_ENABLED(CONFIG_HAVE_FENTRY);
	trace_return_regs(&regs, &words[1], 1, 1);
	for_each_probe_arg(arg, &probe->args)
		if (arg->source == FROM_REGISTER && !regs_get_register(&regs, arg->operand))
			return false;
	/* Behind a prologue, those on the stack have moved. */
	for (unsigned int i = 0; i < probe->args.saved_count; i++)
		if (IS_ENABLED(CONFIG_ARM) && probe->args.saved[i] >= RECORD_ARGS_KNOWN)
			return false;
	return !probe->limit;
}

/* Arms @probe at one more site. After an error, call probe_sites_remove(). */
int probe_site_add(struct probe *probe, unsigned long site)
{
	struct placing *placing = kzalloc(sizeof(*placing), GFP_KERNEL);
	struct hub *hub = hub_of(probe);
	static u32 last_stint;

	if (!placing)
		return -ENOMEM;
	if (list_empty(&probe->sites)) {
		last_stint = last_stint % (RETURN_ASLEEP - 1) + 1;
		WRITE_ONCE(probe->stint, last_stint);
	}
	placing->site = site;
	placing->probe = probe;
	list_add(&placing->link, &probe->sites);
	hash_add_rcu(hub->placings, &placing->node, site);
	hub->count++;
	return event_defer(&hub->work);
}

/* Takes @probe off what goes away as @module enters @state, or with NULL off all sites. */
void probe_sites_leave(struct probe *probe, struct module *module, unsigned long state)
{
	struct hub *hub = hub_of(probe);
	unsigned int before = hub->count;
	struct placing *placing, *next;

	list_for_each_entry_safe(placing, next, &probe->sites, link) {
		if (module && !probe_code_leaves(placing->site, module, state))
			continue;
		list_del(&placing->link);
		hash_del_rcu(&placing->node);
		kfree_rcu(placing, rcu);
		hub->count--;
	}
	/* If this fails, the sites go on calling and find no probe. */
	if (hub->count != before)
		event_defer(&hub->work);
}

void probe_sites_remove(struct probe *probe)
{
	probe_sites_leave(probe, NULL, 0);
}
