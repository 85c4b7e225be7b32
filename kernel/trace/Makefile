# SPDX-License-Identifier: GPL-2.0
#
# Every object of the tracer is listed here, in the order of the layers. A
# Makefile in a subfolder would not inherit the flags below.

# A tracer that traced itself would never return.
ccflags-remove-y += $(CC_FLAGS_FTRACE)

# Both call back into code that has call sites or that turns interrupts off.
KCSAN_SANITIZE := n
KCOV_INSTRUMENT := n

# base
obj-$(CONFIG_TRACE_CLOCK)		+= base/clock.o
obj-$(CONFIG_TRACING)			+= base/seq.o base/epoch.o base/timebase.o
obj-$(CONFIG_TRACING)			+= base/text.o base/words.o base/errors.o
obj-$(CONFIG_TRACING)			+= base/pids.o base/comms.o base/symbols.o
obj-$(CONFIG_TRACE_ARM_COUNTER)		+= base/arm_counter.o
ifeq ($(CONFIG_MODULES)$(CONFIG_KALLSYMS),yy)
obj-$(CONFIG_TRACING)			+= base/modules.o
endif
obj-$(CONFIG_TRACE_BTF)			+= base/prototypes.o base/types.o

# tracefs
obj-$(CONFIG_TRACING)			+= tracefs/node.o tracefs/inode.o
obj-$(CONFIG_TRACING)			+= tracefs/super.o tracefs/client.o
obj-$(CONFIG_FTRACE_KUNIT_TEST)		+= tracefs/node_test.o

# ring
obj-$(CONFIG_TRACING)			+= ring/write.o ring/read.o ring/memory.o

# record
obj-$(CONFIG_TRACING)			+= record/write.o record/read.o record/cursor.o
obj-$(CONFIG_TRACING)			+= record/reader.o record/wake.o record/switch.o
obj-$(CONFIG_TRACING)			+= record/recorder.o record/resize.o record/short.o
obj-$(CONFIG_TRACE_WORST)		+= record/excerpt.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= record/late.o

# store
obj-$(CONFIG_TRACING)			+= store/check.o store/notes.o store/pages.o
obj-$(CONFIG_TRACING)			+= store/recover.o

# hook
obj-$(CONFIG_FUNCTION_TRACER)		+= hook/sites.o hook/text.o hook/names.o
obj-$(CONFIG_FUNCTION_TRACER)		+= hook/sets.o hook/patterns.o hook/patch.o
obj-$(CONFIG_FUNCTION_TRACER)		+= hook/ops.o hook/filters.o
obj-$(CONFIG_DYNAMIC_FTRACE_WITH_DIRECT_CALLS)	+= hook/direct.o
ifdef CONFIG_FUNCTION_TRACER
obj-$(CONFIG_FTRACE_KUNIT_TEST)		+= hook/patterns_test.o
endif

# return
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= return/stacks.o return/users.o

# filter
obj-$(CONFIG_EVENT_TRACING)		+= filter/field.o filter/parse.o filter/compare.o
obj-$(CONFIG_EVENT_TRACING)		+= filter/match.o
obj-$(CONFIG_FTRACE_KUNIT_TEST)		+= filter/filter_test.o

# instance
obj-$(CONFIG_TRACING)			+= instance/instance.o instance/tracers.o
obj-$(CONFIG_TRACING)			+= instance/options.o instance/switch.o
obj-$(CONFIG_TRACING)			+= instance/plans.o instance/plain.o
obj-$(CONFIG_TRACING)			+= instance/printk.o instance/formats.o
obj-$(CONFIG_TRACING)			+= instance/stack.o instance/export.o

# output
obj-$(CONFIG_TRACING)			+= output/stream.o output/printer.o
obj-$(CONFIG_TRACING)			+= output/columns.o output/message.o
obj-$(CONFIG_TRACING)			+= output/lines.o output/numbers.o output/tasks.o
obj-$(CONFIG_TRACING)			+= output/raw.o output/values.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= output/graph.o
obj-$(CONFIG_TRACE_BTF)			+= output/signatures.o

# control
obj-$(CONFIG_TRACING)			+= control/input.o control/file.o control/pids.o
obj-$(CONFIG_TRACING)			+= control/tree.o control/settings.o control/buffers.o
obj-$(CONFIG_TRACING)			+= control/text.o control/pipe.o control/names.o
obj-$(CONFIG_TRACING)			+= control/raw.o control/raw_map.o
obj-$(CONFIG_TRACING)			+= control/tasks.o control/walk.o
obj-$(CONFIG_TRACING)			+= control/status.o control/reset.o

# event
obj-$(CONFIG_TRACING)			+= event/marker.o
obj-$(CONFIG_EVENT_TRACING)		+= event/registry.o event/file.o event/select.o
obj-$(CONFIG_EVENT_TRACING)		+= event/write.o event/own.o event/format.o
obj-$(CONFIG_EVENT_TRACING)		+= event/text.o event/printf.o event/pieces.o
obj-$(CONFIG_EVENT_TRACING)		+= event/printk.o event/tree.o event/batch.o
obj-$(CONFIG_EVENT_TRACING)		+= event/enable_files.o event/filter_files.o
obj-$(CONFIG_DYNAMIC_EVENTS)		+= event/dynamic.o
obj-$(CONFIG_FTRACE_SYSCALLS)		+= event/syscalls.o
obj-$(CONFIG_SYNTH_EVENTS)		+= event/synthetic.o event/synthetic_file.o
ifdef CONFIG_MODULES
obj-$(CONFIG_EVENT_TRACING)		+= event/modules.o
endif
ifdef CONFIG_PERF_EVENTS
obj-$(CONFIG_EVENT_TRACING)		+= event/perf.o
obj-$(CONFIG_FUNCTION_TRACER)		+= event/perf_function.o
endif

# tracer
obj-$(CONFIG_TRACE_THRESH)		+= tracer/thresh.o
obj-$(CONFIG_TRACER_MAX_TRACE)		+= tracer/max_latency.o
obj-$(CONFIG_FUNCTION_TRACER)		+= tracer/selection.o tracer/lists.o
obj-$(CONFIG_FUNCTION_TRACER)		+= tracer/commands.o tracer/actions.o
obj-$(CONFIG_FUNCTION_TRACER)		+= tracer/fast.o tracer/function.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/graph.o tracer/follow.o
obj-$(CONFIG_FTRACE_SHORTCUTS)		+= tracer/shortcut.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/keep.o tracer/keep_condition.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/keep_control.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/keep_tree.o tracer/keep_write.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/callpath.o tracer/callpath_sums.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= tracer/callpath_files.o tracer/callpath_control.o
obj-$(CONFIG_FUNCTION_PROFILER)		+= tracer/profile.o tracer/profile_stat.o
obj-$(CONFIG_STACK_TRACER)		+= tracer/stack.o
obj-$(CONFIG_BLK_DEV_IO_TRACE)		+= tracer/blk.o
obj-$(CONFIG_HWLAT_TRACER)		+= tracer/hwlat.o tracer/hwlat_sample.o
obj-$(CONFIG_TRACE_WORST)		+= tracer/worst.o
obj-$(CONFIG_TRACE_CRITICAL_SECTIONS)	+= tracer/critical.o
obj-$(CONFIG_SCHED_TRACER)		+= tracer/wakeup.o
ifdef CONFIG_FUNCTION_TRACER
obj-$(CONFIG_TRACE_WORST)		+= tracer/worst_calls.o
endif

# export
obj-$(CONFIG_TRACING)			+= export/boots.o export/timeline.o export/json.o export/survey.o
obj-$(CONFIG_TRACING)			+= export/dat_sections.o export/dat.o export/file.o

# trigger
obj-$(CONFIG_EVENT_TRACING)		+= trigger/actions.o trigger/file.o
obj-$(CONFIG_FUNCTION_TRACER)		+= trigger/function.o

# hist
obj-$(CONFIG_HIST_TRIGGERS)		+= hist/table.o hist/term.o hist/spec.o hist/describe.o
obj-$(CONFIG_HIST_TRIGGERS)		+= hist/update.o hist/names.o hist/values.o hist/bind.o
obj-$(CONFIG_HIST_TRIGGERS)		+= hist/show.o hist/trigger.o

# probe
obj-$(CONFIG_PROBE_EVENTS)		+= probe/parse.o probe/fetch.o probe/text.o
obj-$(CONFIG_PROBE_EVENTS)		+= probe/event.o probe/define.o probe/eprobe.o
obj-$(CONFIG_PROBE_EVENTS)		+= probe/files.o
obj-$(CONFIG_PROBE_EVENTS_BTF_ARGS)	+= probe/typed.o
obj-$(CONFIG_PROBE_EVENTS_ON_SITES)	+= probe/sites.o
obj-$(CONFIG_PROBE_EVENTS_ON_TRACEPOINTS)	+= probe/tprobe.o
obj-$(CONFIG_KPROBE_EVENTS)		+= probe/kprobe.o
obj-$(CONFIG_UPROBE_EVENTS)		+= probe/uprobe.o
obj-$(CONFIG_FPROBE_EVENTS)		+= probe/fprobe.o
obj-$(CONFIG_BPF_EVENTS)		+= probe/bpf.o
ifdef CONFIG_PERF_EVENTS
obj-$(CONFIG_KPROBE_EVENTS)		+= probe/perf.o
obj-$(CONFIG_UPROBE_EVENTS)		+= probe/perf.o
endif

# crash
obj-$(CONFIG_TRACING)			+= crash/print.o crash/dump.o
ifdef CONFIG_TRACING
obj-$(CONFIG_KGDB)			+= crash/debugger.o
obj-$(CONFIG_KGDB_KDB)			+= crash/kdb_read.o
endif
ifdef CONFIG_FUNCTION_TRACER
obj-$(CONFIG_KGDB_KDB)			+= crash/kdb_select.o
endif
obj-$(CONFIG_TRACING)			+= crash/survive.o crash/past_events.o
ifeq ($(CONFIG_MODULES)$(CONFIG_KALLSYMS),yy)
obj-$(CONFIG_TRACING)			+= crash/past_modules.o
endif

# boot
obj-$(CONFIG_TRACING)			+= boot/start.o boot/parameters.o

# Linux's own clients of the tracer
ifdef CONFIG_BLOCK
obj-$(CONFIG_EVENT_TRACING)		+= blktrace.o
endif
obj-$(CONFIG_BPF_EVENTS)		+= bpf_trace.o
CFLAGS_bpf_trace.o			:= -I$(src)
obj-$(CONFIG_FPROBE)			+= fprobe.o
obj-$(CONFIG_PREEMPTIRQ_DELAY_TEST)	+= preemptirq_delay_test.o
obj-$(CONFIG_PREEMPTIRQ_TRACEPOINTS)	+= trace_preemptirq.o
obj-$(CONFIG_RETHOOK)			+= rethook.o
obj-$(CONFIG_RV)			+= rv/
obj-$(CONFIG_TRACEPOINTS)		+= error_report-traces.o power-traces.o
ifdef CONFIG_PM
obj-$(CONFIG_TRACEPOINTS)		+= rpm-traces.o
endif

# These keep their call sites: tracefs is a filesystem like any other.
traceable := $(filter tracefs/%,$(obj-y))
$(foreach object,$(traceable),$(eval CFLAGS_$(object) += $(CC_FLAGS_FTRACE)))
