// SPDX-License-Identifier: GPL-2.0
/* The layouts that the entry code in this folder relies on. */
#include <linux/kbuild.h>

#include "../../../kernel/trace/tracer/arch.h"
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
#include "../../../kernel/trace/return/return.h"
#endif
#ifdef CONFIG_FUNCTION_PROFILER
#include "../../../kernel/trace/tracer/profile.h"
#endif

static void __used offsets(void)
{
	OFFSET(HOT_task, pcpu_hot, current_task);
	OFFSET(HOT_preempt_count, pcpu_hot, preempt_count);

	OFFSET(TASK_flags, task_struct, thread_info.flags);
	OFFSET(TASK_serial, task_struct, trace_recursion);
	DEFINE(TASK_NEED_RESCHED_BIT, TIF_NEED_RESCHED);
#ifdef CONFIG_SMP
	OFFSET(TASK_migration_disabled, task_struct, migration_disabled);
#endif

	OFFSET(PASS_buffer, fast_pass, buffer);
	OFFSET(PASS_refused, fast_pass, refused);
	DEFINE(EXACT, PERMIT_EXACT);
	DEFINE(CALLS_CLOCK, PERMIT_CALLS_CLOCK);

	DEFINE(LANE_SIZE, RING_LANE_SIZE);
	OFFSET(LANE_permit, record_buffer, lanes[0].permit);
	OFFSET(LANE_count, record_buffer, lanes[0].count);
	OFFSET(LANE_open_call, record_buffer, lanes[0].open_call);
	OFFSET(LANE_depth, record_buffer, lanes[0].depth);
	OFFSET(LANE_limit, record_buffer, lanes[0].short_limit);
	OFFSET(LANE_busy, record_buffer, ring.lanes[0].busy);
	OFFSET(LANE_page, record_buffer, ring.lanes[0].page);
	OFFSET(LANE_next, record_buffer, ring.lanes[0].next);
	OFFSET(PAGE_fill, ring_page, fill);
	DEFINE(FILL_RECORD, RING_FILL_RECORD);

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	OFFSET(TASK_top_frame, task_struct, ret_stack);
	OFFSET(RETURN_address, return_frame, address);
	OFFSET(RETURN_key, return_frame, key);
	OFFSET(RETURN_ip, return_frame, ip);
	OFFSET(RETURN_time, return_frame, time);
	OFFSET(RETURN_data, return_frame, data);
	OFFSET(RETURN_state, return_frame, state);
	OFFSET(RETURN_owner, return_frame, owner);
	DEFINE(RETURN_FRAME, sizeof(struct return_frame));
	DEFINE(RETURN_UPPER_HALF, RETURN_STACK_SIZE / 2);

	/* One comparison checks both pairs. */
	BUILD_BUG_ON(offsetof(struct return_frame, owner) !=
		     offsetofend(struct return_frame, state));
	BUILD_BUG_ON(offsetof(struct record_lane, owner) != offsetofend(struct record_lane, depth));
#endif

#ifdef CONFIG_FUNCTION_PROFILER
	OFFSET(PROFILER_id, profiler, user.id);
	OFFSET(TALLY_key, profile, tallies[0].key);
	OFFSET(TALLY_calls, profile, tallies[0].calls);
	DEFINE(TALLY_SHIFT, ilog2(sizeof(struct tally)));
	DEFINE(TALLY_HASH_FACTOR, GOLDEN_RATIO_32);
	DEFINE(TALLY_HASH_SHIFT, 32 - PROFILE_BITS);
	BUILD_BUG_ON(offsetof(struct profile, tallies));
#endif
}
