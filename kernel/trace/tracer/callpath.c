// SPDX-License-Identifier: GPL-2.0
/*
 * The callpath tracer: adds up time by call path, and writes no records.
 *
 * A frame's ip is the number of its path, and its data the time of the calls inside
 * it. A call counts when it ends. The paths of an interrupt begin anew at the task's
 * name, or else each would be repeated behind every path that it ever interrupted.
 */
#include "arch.h"
#include "callpath.h"

/* In a frame's state, besides those of graph.h. */
#define BEYOND		BIT(GRAPH_STATE_BITS)	/* it has no path, and the ip is its caller's */
#define CONTEXT_SHIFT	(GRAPH_STATE_BITS + 1)	/* its interrupt_context_level() */
#define CONTEXT_MASK	((PATH_CONTEXTS - 1) << CONTEXT_SHIFT)
#define FUNCTION_SHIFT	16			/* the number of its function */

static_assert(!(CONTEXT_MASK >> FUNCTION_SHIFT));
static_assert(RETURN_ASLEEP >> FUNCTION_SHIFT >> FUNCTION_BITS);

struct fast_entry callpath_fast_entry __read_mostly;

static __always_inline struct callpath_cpu *cpu_sums(struct follower *follower,
						     struct callpath_sums *sums)
{
	struct callpath_cpu *cpu = raw_cpu_ptr(sums->cpus);

	if (follower_must_ask(&cpu->gate)) {
		cpu->task = TASK_UNKNOWN;
		follower_ask(follower, &cpu->gate);
		cpu->rooted = site_set_at(&graph_limits.roots) ? ROOTED : 0;
	}
	return cpu;
}

/* A call's place among the paths, as a frame has it. */
struct place {
	u32 path;
	u32 state;
};

static struct place extend(struct callpath_sums *sums, struct place place, unsigned long ip)
{
	u32 path = NO_ROOM;

	if (!(place.state & BEYOND))
		path = path_find(&sums->paths, place.path, ip) ?: path_of_call(sums, place.path, ip);
	return path ? (struct place){ path, place.state } :
		      (struct place){ place.path, place.state | BEYOND };
}

/* The place of any call of @ip with @state, inside @outer if that is not NULL. */
static struct place find_place(struct callpath_sums *sums, struct callpath_cpu *cpu,
			       const struct return_frame *outer, unsigned long ip, u32 state)
{
	u32 level = interrupt_context_level(), context = level << CONTEXT_SHIFT;
	struct place place;

	if (outer && (state & DEPTH_MASK) + !!(state & HIDDEN) > 1 &&
	    (!level || context == (outer->state & CONTEXT_MASK))) {
		place = (struct place){ outer->ip, state | context | (outer->state & BEYOND) };
	} else {
		if (cpu->task == TASK_UNKNOWN)
			cpu->task = path_of_task(sums);
		place = (struct place){ cpu->task, state | context | (cpu->task ? 0 : BEYOND) };
		if (level)
			place = extend(sums, place, level);
	}
	if (state & HIDDEN)
		return place;

	place = extend(sums, place, ip);
	place.state |= (place.state & BEYOND ? function_number(sums, ip) :
					       sums->paths.paths[place.path].function) << FUNCTION_SHIFT;
	return place;
}

static __always_inline void hook(struct follower *follower, struct return_frame *top,
				 unsigned long *slot, struct place place, u64 now)
{
	struct return_frame *frame = return_claim(top);

	frame->ip = place.path;
	frame->state = place.state;
	frame->data = 0;
	frame->time = now;
	return_hook(frame, follower->user.id, slot);
}

static void begin_call(struct follower *follower, unsigned long ip, unsigned long *slot)
{
	struct callpath_sums *sums = follower_memory(follower);
	struct return_frame *frame = return_top(current), *outer;
	struct place place;
	struct callpath_cpu *cpu;
	u32 state;

	if (unlikely(!sums) || trace_is_quiet())
		return;
	cpu = cpu_sums(follower, sums);
	if (!cpu->gate.admits)
		return;
	outer = frame ? return_innermost(frame, &follower->user) : NULL;
	state = graph_state_for(follower->client.tr, ip, outer ? outer->state : 0);
	if (!state)
		return;
	if (unlikely(!return_has_room(frame))) {
		local64_inc(&cpu->lost[LOSS_TOO_DEEP]);
		return;
	}

	place = find_place(sums, cpu, outer, ip, state);
	hook(follower, frame, slot, place, follower_now(follower, &cpu->gate));
}

/* The common case: a task, on a path that has been taken before. */
static __always_inline bool begin_plain_call(struct follower *follower, unsigned long ip,
					     unsigned long *slot)
{
	struct callpath_sums *sums = follower_memory(follower);
	struct return_frame *top;
	struct place place;
	u32 parent;

	if (unlikely(!sums || raw_cpu_read(sums->cpus->gate.plain) != trace_who()))
		return false;
	top = return_top(current);
	if (unlikely(!follower_is_undisturbed(top) ||
		     (top->state & (ROOTED | HIDDEN | BEYOND)) != raw_cpu_read(sums->cpus->rooted)))
		return false;
	if (likely(follower_owns(follower, top)))
		parent = top->ip;
	else if (return_is_floor(top))
		parent = raw_cpu_read(sums->cpus->task);
	else
		return false;
	place.path = path_find(&sums->paths, parent, ip);
	if (unlikely(!place.path))
		return false;

	place.state = (top->state & (ROOTED | DEPTH_MASK)) + 1 +
		      (sums->paths.paths[place.path].function << FUNCTION_SHIFT);
	hook(follower, top, slot, place, arch_trace_counter());
	return true;
}

/* Apart, so that the common case has no registers to save. */
static noinline void begin_any_call(unsigned long ip, unsigned long *slot, unsigned long irqs,
				    struct follower *follower)
{
	if (follower)
		begin_call(follower, ip, slot);
	raw_local_irq_restore(irqs);
}

void callpath_call(unsigned long ip, unsigned long *slot)
{
	struct follower *follower;
	unsigned long irqs;

	raw_local_irq_save(irqs);
	follower = follower_at(&callpath_fast_entry);
	if (likely(follower && begin_plain_call(follower, ip, slot)))
		raw_local_irq_restore(irqs);
	else
		begin_any_call(ip, slot, irqs, follower);
}

static void callpath_shared_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
				 struct ftrace_regs *fregs)
{
	unsigned long irqs;

	raw_local_irq_save(irqs);
	begin_any_call(ip, ftrace_regs_return_slot(fregs), irqs,
		       container_of(ops, struct follower, client.ops));
}

static __always_inline void count_in_octave(struct octave *octave, u64 ns)
{
	local64_inc(&octave->counts[(ns >> (octave_of(ns) - STEP_BITS)) % STEPS]);
	local64_add(ns, &octave->total);
	if (unlikely(ns > octave->max))
		WRITE_ONCE(octave->max, ns);
}

/* Returns how much of the time of @frame's call is now in the sums. */
static u64 count_call(struct follower *follower, struct callpath_sums *sums,
		      const struct return_frame *frame, u64 now)
{
	struct callpath_cpu *cpu = cpu_sums(follower, sums);
	u64 counts = follower_elapsed(frame, now ?: follower_now(follower, &cpu->gate));
	u64 ns = clock_scale_span(&cpu->gate.scale, counts);
	u32 function = frame->state >> FUNCTION_SHIFT;
	struct octave *octave = NULL;

	if (!cpu->gate.records || frame->state & HIDDEN)
		return frame->data;

	if (frame->state & BEYOND) {
		raw_atomic64_add(ns - frame->data, &sums->paths.paths[frame->ip].beyond);
		local64_inc(&cpu->lost[LOSS_NO_PATH]);
	} else {
		local64_add(ns - frame->data, &cpu->self[frame->ip]);
	}

	if (function != NO_ROOM)
		octave = octave_find(sums, cpu, octave_key(function, octave_of(ns)), true);
	if (octave)
		count_in_octave(octave, ns);
	else
		local64_inc(&cpu->lost[LOSS_NO_HISTOGRAM]);
	return ns;
}

/* The scheduler makes a few calls after the clock of their caller has stopped. */
static __always_inline void tell_caller(struct return_frame *outer, u64 ns)
{
	if (likely(!(outer->state & RETURN_ASLEEP)))
		outer->data += ns;
}

/*
 * @now is 0 unless the common case has read the clock. A later reading could fall into
 * the next octave, and then the one that it looked for would never be made.
 */
static noinline void end_any_call(struct follower *follower, struct return_frame *frame,
				  unsigned long irqs, u64 now)
{
	struct return_frame *outer = return_innermost(frame - 1, &follower->user);
	struct callpath_sums *sums = follower_memory(follower);
	u64 ns = sums ? count_call(follower, sums, frame, now) : 0;

	if (outer)
		tell_caller(outer, ns);
	return_pop(frame);
	raw_local_irq_restore(irqs);
}

/* The common case: it has a path, was brief, and its octave is where the search begins. */
static __always_inline bool end_plain_call(struct follower *follower, struct return_frame *frame,
					   u64 *now)
{
	struct callpath_sums *sums = follower_memory(follower);
	struct callpath_cpu *cpu;
	struct octave *octave;
	u64 counts, ns;
	u32 key;

	if (unlikely(!sums || frame->state & (HIDDEN | BEYOND)))
		return false;
	cpu = raw_cpu_ptr(sums->cpus);
	if (unlikely(cpu->gate.plain != trace_who() ||
		     (!follower_owns(follower, frame - 1) && !return_is_floor(frame - 1))))
		return false;

	*now = arch_trace_counter();
	counts = *now - frame->time;
	if (unlikely(counts > S32_MAX))
		return false;
	ns = counts * cpu->gate.scale.mult >> cpu->gate.scale.shift;
	key = octave_key(frame->state >> FUNCTION_SHIFT, octave_of(ns));
	octave = &cpu->octaves[octave_home(sums, key)];
	if (unlikely(octave->key != key))
		return false;

	count_in_octave(octave, ns);
	local64_add(ns - frame->data, &cpu->self[frame->ip]);
	/* If that is the floor, nothing reads its data. Its state is 0. */
	tell_caller(frame - 1, ns);
	return_pop(frame);
	return true;
}

static void callpath_return(struct return_user *user, struct return_frame *frame, unsigned long value,
			    unsigned long *slot)
{
	struct follower *follower = container_of(user, struct follower, user);
	unsigned long irqs;
	u64 now = 0;

	raw_local_irq_save(irqs);
	if (likely(end_plain_call(follower, frame, &now)))
		raw_local_irq_restore(irqs);
	else
		end_any_call(follower, frame, irqs, now);
}

/* Its times are always by the default clock, which counts nanoseconds. */
void callpath_set_callbacks(struct follower *follower)
{
	follower->timebase = timebases;
	follower->user.returned = callpath_return;
	follower->client.ops.func = callpath_shared_call;
}
