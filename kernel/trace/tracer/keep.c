// SPDX-License-Identifier: GPL-2.0
/*
 * set_graph_keep: following the calls under each root. keep.h has the design.
 *
 * A frame's data is its tree. If no memory was left to begin that, the root's frame
 * has NULL there, and nothing inside it is hooked.
 */
#include "arch.h"
#include "keep.h"

/* In a frame's state, besides those of graph.h. */
#define LEFT_OUT	BIT(GRAPH_STATE_BITS)		/* the tree had no room for it */
#define OUTERMOST	BIT(GRAPH_STATE_BITS + 1)
#define IS_SYSCALL	BIT(GRAPH_STATE_BITS + 2)

struct fast_entry keep_fast_entry __read_mostly;

static __always_inline struct keep_tree *tree_of(const struct return_frame *frame)
{
	return (struct keep_tree *)(unsigned long)frame->data;
}

static __always_inline struct follower_gate *gate_of(struct follower *follower,
						     struct keep_pool *pool)
{
	struct follower_gate *gate = &raw_cpu_ptr(pool->cpus)->gate;

	if (follower_must_ask(gate))
		follower_ask(follower, gate);
	return gate;
}

static __always_inline void hook(struct follower *follower, struct return_frame *top,
				 unsigned long *slot, struct keep_tree *tree, u32 state, u64 time)
{
	struct return_frame *frame = return_claim(top);

	frame->data = (unsigned long)tree;
	frame->state = state;
	frame->time = time;
	return_hook(frame, follower->user.id, slot);
}

/* @tree has room. The caller fills in when it began. */
static __always_inline struct kept_call *add_call(struct keep_tree *tree, unsigned long ip, u32 state)
{
	struct kept_call *call = tree_call(tree, tree->count);

	call->ip = ip;
	call->left_out = 0;
	call->depth = state & DEPTH_MASK;
	call->flags = CALL_OPEN;
	call->parent = tree->open;
	call->error = 0;
	call->given = 0;
	tree->open = tree->count++;
	return call;
}

/**
 * struct arrival - a call that is beginning
 * @ip: the function
 * @slot: where its return address is
 * @given: the errno among its first arguments, or 0
 * @irqs: see record_moment_take()
 * @preempt: likewise
 * @kind: IS_SYSCALL if it comes as the root that a system call is, or 0
 */
struct arrival {
	unsigned long ip;
	unsigned long *slot;
	u32 given;
	unsigned long irqs;
	u32 preempt;
	u32 kind;
};

static void begin_call(struct follower *follower, const struct arrival *arrival)
{
	struct return_frame *top = return_top(current), *outer;
	struct keep_pool *pool = follower_memory(follower);
	struct trace_array *tr = follower->client.tr;
	struct follower_gate *gate;
	struct keep_tree *tree;
	u32 state, around, kind = arrival->kind;
	struct kept_call *call;

	if (!pool || trace_is_quiet() || in_nmi())
		return;
	gate = gate_of(follower, pool);
	outer = top ? return_innermost(top, &follower->user) : NULL;
	around = outer ? outer->state : 0;
	tree = outer ? tree_of(outer) : NULL;
	if (around & ROOTED ? !tree || kind || return_is_paused() :
			      !gate->admits || !kind == !site_set_at(&graph_limits.roots))
		return;
	state = graph_state_for(tr, arrival->ip, around);
	if (!state)
		return;

	if (!return_has_room(top)) {
		return_count_overrun();
		if (!tree) {
			record_count_missed(&tr->recorder);
		} else if (!(state & HIDDEN)) {
			tree_call(tree, tree->open)->left_out++;
			tree_call(tree, tree->open)->flags |= CALL_UNSURE;
		}
		return;
	}

	if (state & HIDDEN) {
		hook(follower, top, arrival->slot, tree, state | (around & LEFT_OUT), 0);
		return;
	}
	state |= ROOTED;
	if (!tree) {
		state |= OUTERMOST | kind;
		tree = keep_tree_new(pool);
		state |= tree ? 0 : LEFT_OUT;
	} else if (around & LEFT_OUT || (tree->count == tree->room && !keep_tree_make_room(pool, tree))) {
		state |= LEFT_OUT;
		tree_call(tree, tree->open)->left_out++;
	}

	if (state & LEFT_OUT) {
		hook(follower, top, arrival->slot, tree, state, follower_now(follower, gate));
		return;
	}
	call = add_call(tree, arrival->ip, state);
	call->given = arrival->given;
	record_moment_take(&call->began, arrival->irqs, arrival->preempt);
	call->began.count = follower_now(follower, gate);
	hook(follower, top, arrival->slot, tree, state, call->began.count);
}

/* The common case: a task, inside a tree that has room. */
static __always_inline bool begin_plain_call(struct follower *follower, unsigned long ip,
					     unsigned long *slot, unsigned long irqs)
{
	struct keep_pool *pool = follower_memory(follower);
	struct return_frame *top;
	struct keep_tree *tree;
	struct kept_call *call;
	u32 state;

	if (unlikely(!pool || raw_cpu_read(pool->cpus->gate.plain) != trace_who()))
		return false;
	top = return_top(current);
	tree = tree_of(top);
	if (unlikely(!follower_is_undisturbed(top) || !follower_owns(follower, top) ||
		     top->state & (HIDDEN | LEFT_OUT) || tree->count == tree->room))
		return false;

	state = (top->state & DEPTH_MASK) + 1 + ROOTED;
	call = add_call(tree, ip, state);
	record_moment_take(&call->began, irqs, 0);
	call->began.count = arch_trace_counter();
	hook(follower, top, slot, tree, state, call->began.count);
	return true;
}

/* Apart, so that the common case has few registers to save. */
static noinline void begin_any_call(unsigned long ip, unsigned long *slot, u32 given)
{
	struct arrival arrival = { ip, slot, given };
	struct follower *follower;

	raw_local_irq_save(arrival.irqs);
	follower = follower_at(&keep_fast_entry);
	if (follower)
		begin_call(follower, &arrival);
	raw_local_irq_restore(arrival.irqs);
}

void keep_call(unsigned long ip, unsigned long *slot, unsigned long first_argument,
	       unsigned long second_argument)
{
	struct follower *follower;
	unsigned long irqs;

	if (unlikely(errno_in(first_argument) || errno_in(second_argument))) {
		begin_any_call(ip, slot, errno_in(second_argument) ?: errno_in(first_argument));
		return;
	}
	raw_local_irq_save(irqs);
	follower = follower_at(&keep_fast_entry);
	if (likely(follower && begin_plain_call(follower, ip, slot, irqs))) {
		raw_local_irq_restore(irqs);
		return;
	}
	raw_local_irq_restore(irqs);
	begin_any_call(ip, slot, 0);
}

static void arrive(struct keep *keep, unsigned long ip, struct ftrace_regs *fregs, u32 kind)
{
	struct arrival arrival = {
		.ip = ip,
		.slot = ftrace_regs_return_slot(fregs),
		.given = errno_in(ftrace_regs_get_argument(fregs, 1)) ?:
			 errno_in(ftrace_regs_get_argument(fregs, 0)),
		.preempt = PREEMPT_DISABLE_OFFSET,
		.kind = kind,
	};

	trace_forget_error(fregs);
	raw_local_irq_save(arrival.irqs);
	begin_call(&keep->follower, &arrival);
	raw_local_irq_restore(arrival.irqs);
}

static void keep_shared_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			     struct ftrace_regs *fregs)
{
	arrive(container_of(ops, struct keep, follower.client.ops), ip, fregs, 0);
}

/* It was attached later, and so runs after the callback above, which would take this for a callee. */
static void keep_syscall(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			 struct ftrace_regs *fregs)
{
	struct keep *keep = container_of(ops, struct keep, syscalls);
	struct site_set *excluded = site_set_at(&keep->follower.client.ops.func_hash->notrace_hash);

	if (!excluded || !site_set_has(excluded, site_number_at(ip)))
		arrive(keep, ip, fregs, IS_SYSCALL);
}

static __always_inline struct kept_call *end_call(struct keep_tree *tree, u32 index,
						  const struct return_frame *frame, u64 now,
						  unsigned long value, unsigned long irqs)
{
	struct kept_call *call = tree_call(tree, index);

	call->ended.count = now;
	call->duration = follower_elapsed(frame, now);
	call->value = value;
	call->flags &= ~CALL_OPEN;
	tree->open = call->parent;
	record_moment_take(&call->ended, irqs, PREEMPT_DISABLE_OFFSET);
	return call;
}

static void end_root(struct keep *keep, struct keep_pool *pool, const struct return_frame *frame,
		     unsigned long value, unsigned long irqs)
{
	struct event_filter *condition = rcu_dereference_raw_check(keep->condition);
	struct follower_gate *gate = gate_of(&keep->follower, pool);
	struct trace_array *tr = keep->follower.client.tr;
	u64 now = follower_now(&keep->follower, gate);
	struct keep_tree *tree = tree_of(frame);
	struct keep_outcome outcome = {
		.duration = clock_scale_span(&gate->scale, follower_elapsed(frame, now)),
	};

	/* A system call returns a long, of which any may be an offset or an address. */
	if (!(frame->state & IS_SYSCALL) || IS_ERR_VALUE(value))
		outcome.error = keep_is_errno(errno_in(value)) ? errno_in(value) : 0;

	if (gate->records && filter_match_preds(condition, &outcome)) {
		if (tree) {
			end_call(tree, 0, frame, now, value, irqs);
			keep_tree_note_error(tree, 0, outcome.error);
			keep_tree_write(tr, tree, &gate->scale, keep_condition_is_timed(condition));
		} else {
			record_count_missed(&tr->recorder);
		}
	}
	if (tree)
		keep_tree_free(pool, tree);
}

static void finish_call(struct keep *keep, struct return_frame *frame, unsigned long value,
			unsigned long irqs)
{
	struct keep_pool *pool = follower_memory(&keep->follower);
	struct keep_tree *tree = tree_of(frame);

	if (!pool || frame->state & HIDDEN)
		return;

	if (frame->state & OUTERMOST) {
		end_root(keep, pool, frame, value, irqs);
	} else if (!(frame->state & LEFT_OUT)) {
		u64 now = follower_now(&keep->follower, gate_of(&keep->follower, pool));
		u32 index = tree->open;

		end_call(tree, index, frame, now, value, irqs);
		keep_tree_note_error(tree, index, errno_in(value));
	} else if (keep_is_errno(errno_in(value))) {
		tree_call(tree, tree->open)->flags |= CALL_UNSURE;
	}
}

static noinline void end_any_call(struct keep *keep, struct return_frame *frame, unsigned long value,
				  unsigned long irqs)
{
	finish_call(keep, frame, value, irqs);
	return_pop(frame);
	raw_local_irq_restore(irqs);
}

static void keep_return(struct return_user *user, struct return_frame *frame, unsigned long value,
			unsigned long *slot)
{
	struct keep *keep = container_of(user, struct keep, follower.user);
	struct keep_pool *pool = follower_memory(&keep->follower);
	unsigned long irqs;

	raw_local_irq_save(irqs);
	if (unlikely(!pool || frame->state & (OUTERMOST | HIDDEN | LEFT_OUT) || errno_in(value) ||
		     raw_cpu_read(pool->cpus->gate.plain) != trace_who())) {
		end_any_call(keep, frame, value, irqs);
		return;
	}
	end_call(tree_of(frame), tree_of(frame)->open, frame, arch_trace_counter(), value, irqs);
	return_pop(frame);
	raw_local_irq_restore(irqs);
}

/* A task that ends does so inside a root, as a rule. */
void keep_task_freed(void *data, struct task_struct *task)
{
	struct follower *follower = data;
	struct return_frame *frame;
	struct keep_pool *pool;
	unsigned long irqs;

	raw_local_irq_save(irqs);
	pool = follower_memory(follower);
	if (pool && return_top(task)) {
		for_each_return_frame(frame, return_top(task), &follower->user)
			if (frame->state & OUTERMOST && tree_of(frame))
				keep_tree_free(pool, tree_of(frame));
	}
	raw_local_irq_restore(irqs);
}

void keep_set_callbacks(struct keep *keep)
{
	keep->follower.user.returned = keep_return;
	keep->follower.client.ops.func = keep_shared_call;
	keep->syscalls.func = keep_syscall;
}
