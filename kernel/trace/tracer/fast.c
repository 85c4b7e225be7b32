// SPDX-License-Identifier: GPL-2.0
/*
 * Lending a tracer's entry code to an instance. The code is static and writes to
 * one recorder, so other instances with the same tracer use the general entry.
 *
 * The code decides nothing. The client's callback does, and leaves a refusal in the
 * CPU's pass, or a permit in the buffer to which that leads. A new epoch closes all
 * passes, so that the code need not look at it. A task can be preempted on its way into
 * the code for any length of time, so the code takes its pass only after disabling
 * preemption.
 */
#include "tracer.h"

DEFINE_PER_CPU(struct fast_pass, function_pass);
DEFINE_PER_CPU(struct fast_pass, graph_pass);

/* One for each CPU, since the attempt to claim a lane is a store. */
static DEFINE_PER_CPU(struct record_buffer, closed_buffer);

static void close_pass(struct fast_pass __percpu *passes, int cpu)
{
	struct record_buffer *closed = per_cpu_ptr(&closed_buffer, cpu);
	struct fast_pass *pass = per_cpu_ptr(passes, cpu);

	if (READ_ONCE(pass->buffer) != closed)
		WRITE_ONCE(pass->buffer, closed);
}

static void close_passes(void)
{
	int cpu;

	for_each_possible_cpu(cpu) {
		close_pass(&function_pass, cpu);
		close_pass(&graph_pass, cpu);
	}
}

/* Before any return is hooked. */
void __init fast_passes_init(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		for (int level = 0; level < RING_LANES; level++)
			per_cpu(closed_buffer, cpu).ring.lanes[level].busy = 1;
	close_passes();
	trace_epoch_advanced = close_passes;
}

/**
 * fast_entry_permit - let entry code write by itself, on this CPU
 * @entry: the code
 * @client: whose callback asks; nothing happens unless it has the code
 * @who: trace_who(), from before the callback decided to record, which it just has
 * @owner: what the code must find in a call's frame
 */
void fast_entry_permit(struct fast_entry *entry, struct fast_client *client, u64 who, u32 owner)
{
	struct record_buffer *buffer = raw_cpu_read(client->tr->recorder.cpus->live);
	struct fast_pass *pass = raw_cpu_ptr(entry->passes);

	if (READ_ONCE(entry->first) != client)
		return;
	if (READ_ONCE(pass->buffer) != buffer) {
		record_revoke(buffer);
		WRITE_ONCE(pass->refused, 0);
		barrier();
		WRITE_ONCE(pass->buffer, buffer);
		/* Pairs with trace_epoch_advance(): it closes the pass, or we see it and do. */
		smp_mb();
	}
	record_permit(&client->tr->recorder, buffer, who, owner);
	if (unlikely(trace_who() != who))
		close_pass(entry->passes, raw_smp_processor_id());
}

/* Lets it return at once for @who, from before the callback decided not to record. */
void fast_entry_refuse(struct fast_entry *entry, struct fast_client *client, u64 who)
{
	if (READ_ONCE(entry->first) == client) {
		close_pass(entry->passes, raw_smp_processor_id());
		WRITE_ONCE(raw_cpu_ptr(entry->passes)->refused, who);
	}
}

/* Takes back either answer, so that the code asks again on @cpu, which may be another. */
void fast_entry_withdraw(struct fast_entry *entry, struct fast_client *client, int cpu)
{
	if (READ_ONCE(entry->first) == client) {
		close_pass(entry->passes, cpu);
		WRITE_ONCE(per_cpu_ptr(entry->passes, cpu)->refused, 0);
	}
}

/* Keeps the code from recording the current task's calls, on this CPU and for a moment. */
void fast_entry_hush(struct fast_entry *entry, struct fast_client *client, bool hush)
{
	if (hush)
		fast_entry_refuse(entry, client, trace_who());
	else
		fast_entry_withdraw(entry, client, raw_smp_processor_id());
}

void __init fast_entry_init(struct fast_entry *entry, void (*code)(void))
{
	entry->code = code;
	INIT_LIST_HEAD(&entry->clients);
}

static void lend_to_first(struct fast_entry *entry)
{
	struct fast_client *first = list_first_entry_or_null(&entry->clients, typeof(*first), link);

	WRITE_ONCE(entry->first, first);
	trace_epoch_advance();
	if (first && !first->ops.trampoline)
		hook_set_entry(&first->ops, entry->code);
}

static void leave(struct fast_entry *entry, struct fast_client *client)
{
	list_del(&client->link);
	client->ops.trampoline = 0;
	lend_to_first(entry);
}

/* Attaches @client's callback to the functions that @tr selects. Under instance_lock. */
int fast_entry_attach(struct fast_entry *entry, struct fast_client *client, struct trace_array *tr)
{
	int err;

	client->tr = tr;
	client->ops.func_hash = selection_of(tr)->functions;
	list_add_tail(&client->link, &entry->clients);
	lend_to_first(entry);

	err = hook_attach(&client->ops);
	if (err)
		leave(entry, client);
	return err;
}

void fast_entry_detach(struct fast_entry *entry, struct fast_client *client)
{
	hook_detach(&client->ops);
	leave(entry, client);
	/* For code that took its pass before that was closed. */
	synchronize_rcu_expedited();
}

/* For &trace_option.changed, if that has values recorded: a crash dump could not load their types. */
int fast_entry_reconsider_values(struct trace_array *tr, bool on)
{
	if (on)
		prototypes_load();
	return trace_option_reconsider(tr, on);
}
