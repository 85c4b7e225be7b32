// SPDX-License-Identifier: GPL-2.0
/*
 * Lending a tracer's entry code to an instance. The code is static and writes to
 * one recorder, so other instances with the same tracer use the general entry.
 *
 * A task can be preempted on its way into the code for any length of time. The
 * code therefore looks up its recorder only after disabling preemption, and there
 * is always one to find.
 */
#include "tracer.h"

/* Its lane is never free, which turns entry code away. */
static struct record_buffer closed_buffer = { .ring.lanes[0].busy = 1 };
static DEFINE_PER_CPU(struct recorder_cpu, no_recorder) = { .live = &closed_buffer };

void __init fast_entry_init(struct fast_entry *entry, void (*code)(void))
{
	entry->code = code;
	INIT_LIST_HEAD(&entry->clients);
	entry->cpus = &no_recorder;
}

static void lend_to_first(struct fast_entry *entry)
{
	struct fast_client *first = list_first_entry_or_null(&entry->clients, typeof(*first), link);

	WRITE_ONCE(entry->cpus, first ? first->tr->recorder.cpus : &no_recorder);
	WRITE_ONCE(entry->first, first);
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
	/* The next tracer's permits are not meant for this code. */
	synchronize_rcu_expedited();
}

/* For &trace_option.changed, where the option decides whether entry code may write. */
int fast_entry_reconsider(struct trace_array *tr, bool on)
{
	trace_epoch_advance();
	return 0;
}

/* The same, for one that has values recorded. A crash dump could not load their types. */
int fast_entry_reconsider_values(struct trace_array *tr, bool on)
{
	if (on)
		prototypes_load();
	return fast_entry_reconsider(tr, on);
}
