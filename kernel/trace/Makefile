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
obj-$(CONFIG_TRACING)			+= base/seq.o

# tracefs
obj-$(CONFIG_TRACING)			+= tracefs/node.o tracefs/inode.o
obj-$(CONFIG_TRACING)			+= tracefs/super.o tracefs/client.o
obj-$(CONFIG_FTRACE_KUNIT_TEST)		+= tracefs/node_test.o

# ring

# record

# hook

# return

# instance

# output

# control

# tracer

# crash

# boot
obj-$(CONFIG_TRACING)			+= scaffold.o

# Linux's own clients of the tracer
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
