// SPDX-License-Identifier: GPL-2.0
/*
 * The profiler: how often each function is called, and how long it takes. It
 * follows the top instance's selection of functions and tasks.
 *
 * Only its own CPU changes a tally, by operations that an interrupt cannot split.
 */
#include <linux/hash.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "arch.h"
#include "profile.h"

/* A function that is not found in so many steps has no room. */
#define PROBES_MAX	256

/* In place of a function whose module is gone, and whose address may become another's. */
#define KEY_RETIRED	1

DEFINE_PER_CPU(struct profile *, cpu_profile);
DEFINE_PER_CPU(u64, profile_plain_who);

struct profiler profiler __read_mostly;

static __always_inline u64 now(bool by_counter)
{
	return likely(by_counter) ? arch_trace_counter() : trace_clock_local();
}

static noinline struct tally *search(struct profile *profile, unsigned long ip)
{
	u32 at = hash_32(ip, PROFILE_BITS);

	for (int probe = 0; probe < PROBES_MAX; probe++, at = (at + 1) % (1 << PROFILE_BITS)) {
		struct tally *tally = &profile->tallies[at];

		if (!READ_ONCE(tally->key) && !cmpxchg_local(&tally->key, 0, ip)) {
			tally->era = READ_ONCE(module_era);
			WRITE_ONCE(tally->ip, ip);
		}
		if (READ_ONCE(tally->key) == ip)
			return tally;
	}
	return &profile->others;
}

/* A frame's ip is the tally of its call, and its data the time of the calls inside it. */
static __always_inline void hook(struct return_frame *top, struct tally *tally, unsigned long *slot,
				 bool by_counter)
{
	struct return_frame *frame = return_claim(top);

	frame->ip = (unsigned long)tally;
	frame->data = 0;
	frame->state = 0;
	frame->time = now(by_counter);
	return_hook(frame, profiler.user.id, slot);
}

static noinline void count_with_care(unsigned long ip, unsigned long *slot)
{
	struct return_frame *top = return_top(current);
	u64 who = trace_who();

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (READ_ONCE(profiler.on) &&
	    pid_filter_admits(&selection_of(top_instance)->pids, current->pid)) {
		struct tally *tally = search(raw_cpu_read(cpu_profile), ip);

		local64_inc(&tally->calls);
		if (return_has_room(top) && !return_is_paused()) {
			hook(top, tally, slot, profiler.by_counter);
			if (profiler.by_counter)
				raw_cpu_write(profile_plain_who, who);
		}
	}
	preempt_enable_notrace();
}

/* arch/x86/trace/entries.S has the common case in assembly too. */
void profile_call(unsigned long ip, unsigned long *slot)
{
	struct return_frame *top;
	struct tally *tally;

	preempt_disable_notrace();
	tally = &raw_cpu_read(cpu_profile)->tallies[hash_32(ip, PROFILE_BITS)];
	top = return_top(current);
	if (unlikely(tally->key != ip || raw_cpu_read(profile_plain_who) != trace_who() ||
		     return_is_last(top))) {
		count_with_care(ip, slot);
		return;
	}
	local64_inc(&tally->calls);
	hook(top, tally, slot, true);
	preempt_enable_notrace();
}

static void profile_shared_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
				struct ftrace_regs *fregs)
{
	profile_call(ip, ftrace_regs_return_slot(fregs));
}

static __always_inline void count_return(struct tally *tally, u64 ns, u64 square)
{
	local64_inc(&tally->returns);
	local64_add(ns, &tally->ns);
	if (unlikely(local64_add_negative(square, &tally->squares)))
		local64_set(&tally->squares, S64_MAX);
}

static noinline void return_with_care(struct return_user *user, struct return_frame *frame,
				      unsigned long value, unsigned long *slot)
{
	struct return_frame *outer = return_innermost(frame - 1, &profiler.user);
	struct profile *profile = raw_cpu_read(cpu_profile);
	unsigned long ip = READ_ONCE(((struct tally *)frame->ip)->key);
	s64 counts = now(profiler.by_counter) - frame->time;
	u64 ns;

	if (READ_ONCE(profiler.own_time)) {
		if (outer)
			local64_add(counts, (local64_t *)&outer->data);
		counts -= frame->data;
	}
	return_pop(frame);

	/* The call may have begun on a CPU whose clock is ahead. */
	ns = mul_u64_u64_shr(max_t(s64, counts, 0), profiler.ns_per_count, 32);
	count_return(ip > KEY_RETIRED ? search(profile, ip) : &profile->others, ns,
		     ns >> (63 + SQUARE_SHIFT) / 2 ? S64_MAX : mul_u64_u64_shr(ns, ns, SQUARE_SHIFT));
}

/* For the counter. The call has begun on this CPU, and has taken less than 2^32 ns. */
static void return_plainly(struct return_user *user, struct return_frame *frame, unsigned long value,
			   unsigned long *slot)
{
	struct tally *tally = (struct tally *)frame->ip;
	u64 counts = arch_trace_counter() - frame->time, ns;

	if (unlikely((unsigned long)tally - (unsigned long)raw_cpu_read(cpu_profile) >=
		     sizeof(struct profile) || counts >= profiler.plain_counts)) {
		return_with_care(user, frame, 0, NULL);
		return;
	}
	return_pop(frame);
	ns = counts * profiler.ns_per_count >> 32;
	count_return(tally, ns, ns * ns >> SQUARE_SHIFT);
}

static void find_plain_counts(void)
{
	WRITE_ONCE(profiler.plain_counts, profiler.own_time || !profiler.ns_per_count ? 0 :
		   div64_u64(U64_MAX, profiler.ns_per_count));
}

static u64 read_clock(struct return_user *user)
{
	return now(profiler.by_counter);
}

static struct ftrace_ops profile_ops = {
	.func = profile_shared_call,
	.func_hash = &global_selection,
};

static int allocate_profiles(void)
{
	int cpu;

	for_each_possible_cpu(cpu) {
		struct profile **profile = per_cpu_ptr(&cpu_profile, cpu);

		*profile = *profile ?: kvzalloc_node(sizeof(**profile), GFP_KERNEL, cpu_to_node(cpu));
		if (!*profile)
			return -ENOMEM;
	}
	return 0;
}

static void forget_profiles(const struct tracefs_place *place)
{
	int cpu;

	for_each_possible_cpu(cpu)
		if (per_cpu(cpu_profile, cpu))
			memset(per_cpu(cpu_profile, cpu), 0, sizeof(struct profile));
}

static int start(void)
{
	int err = allocate_profiles() ?: return_register(&profiler.user);
	struct clock_scale scale;

	if (err)
		return err;
	scoped_guard(preempt)
		profiler.by_counter = timebase_scale(timebases, &scale);
	profiler.ns_per_count = (u64)scale.mult << (32 - scale.shift);
	profiler.user.returned = profiler.by_counter ? return_plainly : return_with_care;
	find_plain_counts();
	err = return_skip_sleep(&profiler.user, !instance_has(top_instance, &sleep_time_option));
	if (!err) {
		/* Only now, so that a start that finds no memory leaves the last results. */
		forget_profiles(NULL);
		err = hook_attach(&profile_ops);
	}
	if (err)
		return_unregister(&profiler.user);
	else
		WRITE_ONCE(profiler.on, true);
	return err;
}

/* Off first, for the entry code, which a preempted task may reach at any later time. */
static void stop(void)
{
	WRITE_ONCE(profiler.on, false);
	trace_epoch_advance();
	return_disown(&profiler.user);
	hook_detach(&profile_ops);
	return_unregister(&profiler.user);
}

int profiler_skip_sleep(bool skip)
{
	return profiler.on ? return_skip_sleep(&profiler.user, skip) : 0;
}

static u64 get_enabled(const struct tracefs_place *place)
{
	return profiler.on;
}

static int set_enabled(struct control_input *in, u64 on)
{
	if (on && !profiler.on)
		return start();
	if (!on && profiler.on)
		stop();
	return 0;
}

static int set_graph_time(struct trace_array *tr, bool on)
{
	WRITE_ONCE(profiler.own_time, !on);
	find_plain_counts();
	return 0;
}

static struct trace_option graph_time_option = {
	.name = "graph-time",
	.tracer = "function_graph",
	.on = true,
	.top_only = true,
	.changed = set_graph_time,
};

#ifdef CONFIG_MODULES
static int on_module(struct notifier_block *block, unsigned long state, void *mod)
{
	struct profile *profile;
	int cpu;

	if (state == MODULE_STATE_COMING)
		return NOTIFY_DONE;

	guard(mutex)(&instance_lock);
	for_each_possible_cpu(cpu) {
		profile = profiler.on ? per_cpu(cpu_profile, cpu) : NULL;
		for (int i = 0; profile && i < ARRAY_SIZE(profile->tallies); i++) {
			unsigned long ip = READ_ONCE(profile->tallies[i].ip);

			if (state == MODULE_STATE_GOING ? within_module(ip, mod) :
							  within_module_init(ip, mod))
				WRITE_ONCE(profile->tallies[i].key, KEY_RETIRED);
		}
	}
	return NOTIFY_OK;
}
#else
#define on_module	NULL
#endif

static struct notifier_block module_watch = { .notifier_call = on_module };

static const struct control enabled = {
	.get = get_enabled, .set = set_enabled, .max = U64_MAX, .runs = true, .forget = forget_profiles,
};

static const struct tracefs_entry files[] = {
	CONTROL_FILE("function_profile_enabled", &enabled),
	TRACEFS_DIR("trace_stat", &profile_stat_table, NULL),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The profiler\n"
		"  function_profile_enabled  1 starts counting afresh, and 0 stops\n"
		"  trace_stat/            the calls and the time of each function, by CPU\n",
};

int __init profiler_init(void)
{
	profiler.user.clock = read_clock;
	hook_set_entry(&profile_ops, ftrace_profile_entry);
	trace_options_register(&graph_time_option, 1);
	control_add_top_files(&table);
	control_add_help(&help);
	return register_module_notifier(&module_watch);
}
