# SPDX-License-Identifier: GPL-2.0
#
# Builds the fuzzers in the current folder, for ./run. KBUILD is Kbuild's output folder.

here := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
top := $(abspath $(here)/../../../../..)
linux := $(KBUILD)/source
shim := $(here)../shim

# Payloads are aligned to four bytes, and Linux's lists step from a pointer that is NULL.
sanitize := -fsanitize=address,undefined -fno-sanitize=alignment,pointer-overflow \
	-fno-sanitize-recover=all
# Without the depth of the stack, which differs from one run to the next.
guide := -fsanitize-coverage=inline-8bit-counters,pc-table$(if $(QUICK),, \
	-fsanitize-coverage=trace-cmp -fprofile-instr-generate -fcoverage-mapping)
cc := clang -std=gnu11 -O1 -gline-tables-only -MMD -MP -fno-pie \
	-funsigned-char -fno-strict-aliasing -fno-strict-overflow -Wno-address-of-packed-member \
	-Werror=implicit-function-declaration

# With Linux's headers. Ours come first, so that nothing need be laid.
as_kernel := -nostdinc -D__KERNEL__ -DKBUILD_MODNAME='"fuzz"' -DKBUILD_MODFILE=KBUILD_MODNAME \
	-DCC_USING_FENTRY -D__DISABLE_EXPORTS -DCONFIG_PROBE_EVENTS_BTF_ARGS \
	$(addprefix -I,$(top)/kernel/trace $(top)/include $(top)/arch/x86/include \
	  $(foreach in,arch/x86/include include,$(linux)/$(in) $(KBUILD)/$(in) \
	    $(KBUILD)/$(in)/generated $(linux)/$(in)/uapi $(KBUILD)/$(in)/generated/uapi)) \
	-include linux/kconfig.h -include linux/compiler_types.h -include $(here)kernel/unprivileged.h \
	-Wno-gnu -Wno-pointer-sign -Wno-duplicate-decl-specifier
with_shim := -D_GNU_SOURCE -DSANITIZED -Iempty -I$(shim) -I$(top)/kernel/trace \
	-include $(shim)/kernel.h

ours = $(patsubst $(top)/kernel/trace/%.c,$1/%.o, \
	$(filter-out %_test.c,$(wildcard $(patsubst %,$(top)/kernel/trace/%.c,$2))))

tracer := $(call ours,ours,base/words base/text base/types control/input filter/* hist/* \
	trigger/actions trigger/file $(addprefix hook/,patterns sets names sites) tracer/keep_condition \
	$(addprefix event/,dynamic file filter_files registry synthetic synthetic_file) \
	$(addprefix probe/,define parse typed fetch text event files [kufte]probe))
guiding := $(addprefix guiding/,kstrtox.o glob.o)
library := $(addprefix linux/,fs/seq_file.o arch/x86/lib/hweight.o $(addprefix lib/,bitmap.o \
	bitmap-str.o ctype.o errname.o find_bit.o hexdump.o kasprintf.o rbtree.o seq_buf.o sort.o \
	string_helpers.o xarray.o))
stand_ins := $(addprefix fuzz/kernel/,btf.o machine.o memory.o payload.o symbols.o writes.o)
store := $(call ours,shimmed,base/epoch output/raw ring/* record/* store/*) \
	$(addprefix native/,fuzz/store.o store/machine.o shim/kernel.o shim/check.o)

link := clang -fuse-ld=bfd -no-pie -fsanitize=fuzzer,address,undefined \
	$(if $(QUICK),,-fprofile-instr-generate)

# What the parsers never call is left undefined.
words filter patterns spec events: %: fuzz/%.o fuzz/kernel/entry.o idle.o kernel.a
	$(link) -o $@ $(filter %.o,$^) kernel.a -Wl,--unresolved-symbols=ignore-all \
		-Wl,--defsym=const_pcpu_hot=pcpu_hot,-u,pcpu_hot,-z,noexecstack
events: fuzz/kernel/world.o

store: $(store)
	$(link) -o $@ $^

recordmcount: plain/recordmcount.o
	$(link) -o $@ $^ -lelf

kernel.a: $(tracer) $(guiding) $(library) $(stand_ins)
	rm -f $@ && ar rcs --thin $@ $^

define compile
	@mkdir -p $(@D)
	$(cc) $1 -c $< -o $@
endef

ours/%.o: $(top)/kernel/trace/%.c
	$(call compile,$(as_kernel) $(sanitize) $(guide))
guiding/%.o: $(linux)/lib/%.c
	$(call compile,$(as_kernel) $(sanitize) $(guide) -w)
linux/%.o: $(linux)/%.c
	$(call compile,$(as_kernel) -fsanitize=address -w)
linux/%.o: $(linux)/%.S
	$(call compile,$(as_kernel) -D__ASSEMBLY__ -w)
fuzz/%.o: $(here)%.c
	$(call compile,$(as_kernel) $(sanitize))
shimmed/%.o: $(top)/kernel/trace/%.c | empty
	$(call compile,$(with_shim) $(sanitize) $(guide))
native/%.o: $(here)../%.c | empty
	$(call compile,$(with_shim) $(sanitize))
plain/%.o: $(here)%.c
	$(call compile,$(sanitize) $(guide))

empty:
	$(shim)/empty-headers $@

idle.o: $(here)kernel/idle.list
	sed -E 's/#.*//; s/\S+/.globl &; &:/g; $$a xor %eax, %eax; ret' $< | clang -c -xassembler - -o $@

ours/base/types.o ours/probe/typed.o fuzz/kernel/btf.o: as_kernel += -include $(here)kernel/btf.h
fuzz/kernel/btf.o: described.btf
described.btf: $(here)kernel/described.c
	gcc -gbtf -c $< -o described.o
	objcopy --dump-section .BTF=$@ described.o

.SECONDARY:
-include $(shell find . -name '*.d')
