// SPDX-License-Identifier: GPL-2.0
/*
 * Which kinds of probe and which files there are. Tools search README for the lines
 * of syntax, to learn what they may write.
 */
#include "kinds.h"

static struct probe_kind * const kinds[] __initconst = {
#ifdef CONFIG_KPROBE_EVENTS
	&kprobe_kind,
#endif
#ifdef CONFIG_UPROBE_EVENTS
	&uprobe_kind,
#endif
#ifdef CONFIG_FPROBE_EVENTS
	&fprobe_kind,
#endif
#ifdef CONFIG_PROBE_EVENTS_ON_TRACEPOINTS
	&tprobe_kind,
#endif
	&eprobe_kind,
};

static const struct tracefs_entry files[] = {
#ifdef CONFIG_KPROBE_EVENTS
	CONTROL_FILE("kprobe_events", &kprobe_kind.dynamic.control),
	CONTROL_VIEW("kprobe_profile", &kprobe_profile_control),
#endif
#ifdef CONFIG_UPROBE_EVENTS
	CONTROL_FILE("uprobe_events", &uprobe_kind.dynamic.control),
	CONTROL_VIEW("uprobe_profile", &uprobe_profile_control),
#endif
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Probes, as lines of dynamic_events\n"
#if defined(CONFIG_KPROBE_EVENTS) || defined(CONFIG_UPROBE_EVENTS)
		"  p[:[<group>/][<event>]] <place> [<args>]\n"
		"  r[maxactive][:[<group>/][<event>]] <place> [<args>]\n"
#endif
#ifdef CONFIG_FPROBE_EVENTS
		"  f[:[<group>/][<event>]] <func-name>[%return] [<args>]\n"
#endif
#ifdef CONFIG_PROBE_EVENTS_ON_TRACEPOINTS
		"  t[:[<group>/][<event>]] <tracepoint> [<args>]\n"
#endif
		"  e[:[<group>/][<event>]] <attached-group>.<attached-event> [<args>] [if <filter>]\n"
#ifdef CONFIG_KPROBE_EVENTS
		"  kprobe_events and kprobe_profile show the probes at\n"
		"    place: [<module>:]<symbol>[+<offset>]|<memaddr>\n"
		"    place (kretprobe): [<module>:]<symbol>[+<offset>]%return|<memaddr>\n"
#endif
#ifdef CONFIG_UPROBE_EVENTS
		"  uprobe_events and uprobe_profile show those at\n"
		"    place (uprobe): <path>:<offset>[%return][(ref_ctr_offset)]\n"
#endif
		"  args: [<name>=]<fetcharg>[:<type>]\n"
		"    fetcharg: %<register>, @<address>, @<symbol>[+|-<offset>], $<field>,\n"
		"              $stack<index>, $stack, $retval, $comm,\n"
		"              +|-[u]<offset>(<fetcharg>), \\imm-value, \\\"imm-string\"\n"
#ifdef CONFIG_HAVE_FUNCTION_ARG_ACCESS_API
		"              $arg<N>; kernel return probes support: $arg<N> as it was on entry\n"
#endif
#ifdef CONFIG_PROBE_EVENTS_BTF_ARGS
		"              <argname>[->field[->field|.field...]], $retval->field, $arg*\n"
#endif
		"    type: s8/16/32/64, u8/16/32/64, x8/16/32/64, char, string, ustring,\n"
		"          symbol, symstr, %pd/%pD, b<bit-width>@<bit-offset>/<container-size>,\n"
		"          <type>\\[<array-size>\\]\n",
};

int __init probes_init(void)
{
	for (int i = 0; i < ARRAY_SIZE(kinds); i++)
		dynamic_register(&kinds[i]->dynamic);
	control_add_top_files(&table);
	control_add_help(&help);
	return probe_modules_init();
}
