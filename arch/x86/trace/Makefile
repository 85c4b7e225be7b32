# SPDX-License-Identifier: GPL-2.0
#
# Entry code that knows the tracer's own structures.

obj-$(CONFIG_FTRACE_FAST_ENTRIES)	+= entries.o
obj-$(CONFIG_FUNCTION_GRAPH_TRACER)	+= return.o

asflags-y += -iquote $(obj)
$(obj)/entries.o $(obj)/return.o: $(obj)/offsets.h

$(obj)/offsets.h: $(obj)/offsets.s FORCE
	$(call filechk,offsets,_X86_TRACE_OFFSETS_H)

targets += offsets.s
clean-files += offsets.h
