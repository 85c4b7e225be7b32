// SPDX-License-Identifier: GPL-2.0
/*
 * BPF programs on kprobes and uprobes. They are attached through perf, get the
 * registers, and decide whether perf is to see the hit. Instances see it regardless.
 */
#include <linux/bpf.h>
#include <linux/error-injection.h>
#include <linux/filter.h>
#include <linux/kprobes.h>

#include "kinds.h"

/* The caller holds event_mutex. Of an event's probes, BPF is told of the first. */
static struct probe *first_probe(struct trace_event_call *call)
{
	return list_first_entry(&probe_event_of(call)->probes, struct probe, sibling);
}

#ifdef CONFIG_KPROBE_EVENTS

/* Preemption is disabled. A program that overrides the function changes the registers. */
bool probe_run_kernel_programs(struct probe *probe, const struct probe_hit *hit)
{
	struct trace_event_call *call = &probe->event->dynamic.call;
	struct kprobe_ctlblk *state = get_kprobe_ctlblk();
	unsigned long status = state->kprobe_status;
	unsigned long ip = instruction_pointer(hit->regs), shown;
	struct kprobe *outer = kprobe_running();
	struct kprobe stand_in = {
		.addr = (kprobe_opcode_t *)hit->ip, .flags = KPROBE_FLAG_ON_FUNC_ENTRY,
	};
	bool wanted;

	if (outer && outer->addr == stand_in.addr)
		return trace_call_bpf(call, hit->regs);

	/*
	 * It came by a call site. Programs are to find all as a kprobe there would leave it:
	 * bpf_get_func_ip() asks the running one, and tools step back over its breakpoint.
	 */
	shown = probe_is_return(probe) ? ip : ip + sizeof(kprobe_opcode_t);
	instruction_pointer_set(hit->regs, shown);
	__this_cpu_write(current_kprobe, &stand_in);
	state->kprobe_status = KPROBE_HIT_ACTIVE;

	wanted = trace_call_bpf(call, hit->regs);

	state->kprobe_status = status;
	__this_cpu_write(current_kprobe, outer);
	if (instruction_pointer(hit->regs) == shown)
		instruction_pointer_set(hit->regs, ip);
	return wanted;
}

/* A program that overrides runs at each of the event's probes, so all must allow it. */
static bool holds_for_all(struct trace_event_call *call, bool (*test)(unsigned long address))
{
	struct probe_location where;
	struct probe *probe;

	guard(mutex)(&event_mutex);
	list_for_each_entry(probe, &probe_event_of(call)->probes, sibling) {
		probe->kind->locate(probe, &where);
		if (probe_is_return(probe) || !where.address || !test(where.address))
			return false;
	}
	return true;
}

bool trace_kprobe_on_func_entry(struct trace_event_call *call)
{
	return holds_for_all(call, kprobe_is_at_entry);
}

static bool may_fail(unsigned long address)
{
	return within_error_injection_list(address);
}

bool trace_kprobe_error_injectable(struct trace_event_call *call)
{
	return holds_for_all(call, may_fail);
}

int bpf_get_kprobe_info(const struct perf_event *event, u32 *kind, const char **symbol,
			u64 *offset, u64 *address, unsigned long *missed, bool is_listed)
{
	struct probe *probe = first_probe(event->tp_event);
	struct probe_location where;

	probe->kind->locate(probe, &where);
	*kind = probe_is_return(probe) ? BPF_FD_TYPE_KRETPROBE : BPF_FD_TYPE_KPROBE;
	*symbol = where.name;
	*offset = where.offset;
	*address = kallsyms_show_value(current_cred()) ? where.address : 0;
	if (missed)
		*missed = where.missed;
	return 0;
}

#endif /* CONFIG_KPROBE_EVENTS */

#ifdef CONFIG_UPROBE_EVENTS

/* In the probed task, as a consumer of its uprobe. The programs may sleep. */
bool probe_run_user_programs(struct probe *probe, const struct probe_hit *hit)
{
	struct trace_event_call *call = &probe->event->dynamic.call;
	struct uprobe_dispatch_data dispatch = { hit->ip };
	struct bpf_prog_array *programs;
	bool wanted;

	/* The field is otherwise unused until the instruction is stepped. */
	current->utask->vaddr = (unsigned long)&dispatch;
	rcu_read_lock_trace();
	programs = rcu_dereference_check(call->prog_array, rcu_read_lock_trace_held());
	wanted = bpf_prog_run_array_uprobe(programs, hit->regs, bpf_prog_run);
	rcu_read_unlock_trace();
	return wanted;
}

int bpf_get_uprobe_info(const struct perf_event *event, u32 *kind, const char **file,
			u64 *offset, u64 *counter, bool is_listed)
{
	struct probe *probe = first_probe(event->tp_event);
	struct probe_location where;

	probe->kind->locate(probe, &where);
	*kind = probe_is_return(probe) ? BPF_FD_TYPE_URETPROBE : BPF_FD_TYPE_UPROBE;
	*file = where.name;
	*offset = where.offset;
	*counter = where.address;
	return 0;
}

#endif /* CONFIG_UPROBE_EVENTS */
