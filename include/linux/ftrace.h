/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Attaching callbacks to kernel functions, and what the rest of the kernel tells
 * the tracer. Documentation/trace/ftrace-uses.rst describes the API.
 *
 * Many files rely on what this one includes.
 */
#ifndef _LINUX_FTRACE_H
#define _LINUX_FTRACE_H

#include <linux/bitops.h>
#include <linux/fs.h>
#include <linux/init.h>
#include <linux/jump_label.h>
#include <linux/kallsyms.h>
#include <linux/ktime.h>
#include <linux/linkage.h>
#include <linux/ptrace.h>
#include <linux/sched.h>
#include <linux/trace_clock.h>
#include <linux/trace_recursion.h>
#include <linux/types.h>

#include <asm/ftrace.h>

struct ctl_table;
struct ftrace_hash;
struct ftrace_ops;
struct ftrace_regs;
struct module;

/* Callers. Only the first is known without frame pointers, unless the architecture can tell. */

#ifndef ftrace_return_address
#ifdef CONFIG_FRAME_POINTER
#define ftrace_return_address(level)	__builtin_return_address(level)
#else
#define ftrace_return_address(level)	0UL
#endif
#endif

#define CALLER_ADDR0	((unsigned long)__builtin_return_address(0))
#define CALLER_ADDR1	((unsigned long)ftrace_return_address(1))
#define CALLER_ADDR2	((unsigned long)ftrace_return_address(2))
#define CALLER_ADDR3	((unsigned long)ftrace_return_address(3))
#define CALLER_ADDR4	((unsigned long)ftrace_return_address(4))
#define CALLER_ADDR5	((unsigned long)ftrace_return_address(5))
#define CALLER_ADDR6	((unsigned long)ftrace_return_address(6))

/* The nearest caller that is not itself a locking primitive. */
static __always_inline unsigned long get_lock_parent_ip(void)
{
	if (!in_lock_functions(CALLER_ADDR0))
		return CALLER_ADDR0;
	return in_lock_functions(CALLER_ADDR1) ? CALLER_ADDR2 : CALLER_ADDR1;
}

/* The core. */

#define MAX_TRACER_SIZE	100

#ifdef CONFIG_TRACING

void early_trace_init(void);
void trace_init(void);
void disable_trace_on_warning(void);
void ftrace_task_renamed(struct task_struct *task);
void ftrace_clock_changed(void);

/* For kernel/sysctl.c. */
extern char ftrace_dump_on_oops[MAX_TRACER_SIZE];
extern int __disable_trace_on_warning, tracepoint_printk, stack_tracer_enabled;

int tracepoint_printk_sysctl(const struct ctl_table *table, int write, void *buffer,
			     size_t *length, loff_t *position);
int stack_trace_sysctl(const struct ctl_table *table, int write, void *buffer,
		       size_t *length, loff_t *position);

#else

static inline void early_trace_init(void) { }
static inline void trace_init(void) { }
static inline void disable_trace_on_warning(void) { }
static inline void ftrace_task_renamed(struct task_struct *task) { }
static inline void ftrace_clock_changed(void) { }

#endif /* CONFIG_TRACING */

#ifdef CONFIG_TRACE_PREEMPT_TOGGLE
void trace_preempt_off(unsigned long ip, unsigned long parent_ip);
void trace_preempt_on(unsigned long ip, unsigned long parent_ip);
#else
/* Macros, so that the callers are not looked up for nothing. */
#define trace_preempt_off(ip, parent_ip)	do { } while (0)
#define trace_preempt_on(ip, parent_ip)		do { } while (0)
#endif

/* All entry code is static, so there is no generated code to report. */

static inline bool is_ftrace_trampoline(unsigned long address) { return false; }
static inline struct ftrace_ops *ftrace_ops_trampoline(unsigned long address) { return NULL; }

static inline int ftrace_mod_address_lookup(unsigned long address, unsigned long *size,
					    unsigned long *offset, char **module,
					    const unsigned char **build_id, char *name)
{
	return 0;
}

static inline int ftrace_mod_get_kallsym(unsigned int n, unsigned long *address, char *type,
					 char *name, char *module, int *exported)
{
	return -ERANGE;
}

/* kexec runs alone with interrupts off, so nothing can be patched under it. */
static inline int __ftrace_enabled_save(void) { return 0; }
static inline void __ftrace_enabled_restore(int saved) { }

/* Callbacks on function entry. */

/* Runs in the traced function's context, whatever that is, with preemption disabled. */
typedef void (*ftrace_func_t)(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			      struct ftrace_regs *fregs);

#ifdef CONFIG_FUNCTION_TRACER

#ifdef CONFIG_FTRACE_MCOUNT_USE_PATCHABLE_FUNCTION_ENTRY
#define FTRACE_CALLSITE_SECTION	"__patchable_function_entries"
#else
#define FTRACE_CALLSITE_SECTION	"__mcount_loc"
#endif

enum {
	/* ftrace_get_regs() must work. */
	FTRACE_OPS_FL_SAVE_REGS		= BIT(0),
	/* The same, wherever the architecture can. */
	FTRACE_OPS_FL_SAVE_REGS_IF_SUPPORTED =
		IS_ENABLED(CONFIG_DYNAMIC_FTRACE_WITH_REGS) ? FTRACE_OPS_FL_SAVE_REGS : 0,
	/* The callback changes the instruction pointer; a function can have one such. */
	FTRACE_OPS_FL_IPMODIFY		= BIT(1),
	/* kernel.ftrace_enabled may not turn it off. */
	FTRACE_OPS_FL_PERMANENT		= BIT(2),
	/* Do not call it from within itself. */
	FTRACE_OPS_FL_RECURSION		= BIT(3),
	/* Do not call it where RCU is not watching. */
	FTRACE_OPS_FL_RCU		= BIT(4),
	/* It will be freed, as any may be once it is unregistered. */
	FTRACE_OPS_FL_DYNAMIC		= BIT(5),
	/* The tracer sets these two: it is registered, and as a direct call. */
	FTRACE_OPS_FL_ENABLED		= BIT(6),
	FTRACE_OPS_FL_DIRECT		= BIT(7),
};

/* What the owner of a direct call is asked, when it shares a function with IPMODIFY. */
enum ftrace_ops_cmd {
	FTRACE_OPS_CMD_ENABLE_SHARE_IPMODIFY_SELF,	/* it is the one that comes second */
	FTRACE_OPS_CMD_ENABLE_SHARE_IPMODIFY_PEER,	/* the other is coming */
	FTRACE_OPS_CMD_DISABLE_SHARE_IPMODIFY_PEER,	/* the other has gone */
};

/**
 * struct ftrace_hash - a set of call sites
 * @count: how many it holds. The rest is private to the tracer.
 */
struct ftrace_hash {
	unsigned long count;
};

/**
 * struct ftrace_ops_hash - a selection of functions
 * @filter_hash: these, or all if NULL
 * @notrace_hash: but not these
 */
struct ftrace_ops_hash {
	struct ftrace_hash __rcu *filter_hash;
	struct ftrace_hash __rcu *notrace_hash;
};

/**
 * struct ftrace_ops - a callback and the functions that it is attached to
 * @func: the callback
 * @flags: FTRACE_OPS_FL_*
 * @private: the client's
 * @ops_func: for a direct call that can share a function with IPMODIFY
 * @saved_func: @func, as it was registered
 * @func_hash: the selection in force: @local_hash, or one that is shared
 * @local_hash: its own selection
 * @trampoline: entry code that does @func's job where it has a function to itself
 * @direct_call: the target of a direct call
 * @link: among those that are registered
 *
 * A client zeroes it and sets the first four.
 */
struct ftrace_ops {
	ftrace_func_t func;
	unsigned long flags;
	void *private;
	int (*ops_func)(struct ftrace_ops *ops, enum ftrace_ops_cmd command);
	ftrace_func_t saved_func;
	struct ftrace_ops_hash *func_hash;
	struct ftrace_ops_hash local_hash;
	unsigned long trampoline;
	unsigned long direct_call;
	struct list_head link;
};

int register_ftrace_function(struct ftrace_ops *ops);
int unregister_ftrace_function(struct ftrace_ops *ops);

int ftrace_set_filter(struct ftrace_ops *ops, unsigned char *pattern, int length, int reset);
int ftrace_set_notrace(struct ftrace_ops *ops, unsigned char *pattern, int length, int reset);
int ftrace_set_filter_ip(struct ftrace_ops *ops, unsigned long ip, int remove, int reset);
int ftrace_set_filter_ips(struct ftrace_ops *ops, unsigned long *ips, unsigned int count,
			  int remove, int reset);
void ftrace_ops_set_global_filter(struct ftrace_ops *ops);
void ftrace_free_filter(struct ftrace_ops *ops);

unsigned long ftrace_location(unsigned long address);
unsigned long ftrace_location_range(unsigned long first, unsigned long last);
int ftrace_lookup_symbols(const char **sorted_names, size_t count, unsigned long *addresses);

void ftrace_init(void);
void ftrace_free_init_mem(void);
void ftrace_module_init(struct module *mod);
void ftrace_module_enable(struct module *mod);
void ftrace_free_mem(struct module *mod, void *start, void *end);
void ftrace_release_mod(struct module *mod);

/* The architecture's general entry code, without and with all the registers. */
void ftrace_caller(void);
void ftrace_regs_caller(void);

#else /* !CONFIG_FUNCTION_TRACER */

static inline int register_ftrace_function(struct ftrace_ops *ops) { return -ENODEV; }
static inline int unregister_ftrace_function(struct ftrace_ops *ops) { return -ENODEV; }

static inline unsigned long ftrace_location(unsigned long address) { return 0; }

static inline unsigned long ftrace_location_range(unsigned long first, unsigned long last)
{
	return 0;
}

static inline int ftrace_lookup_symbols(const char **sorted_names, size_t count,
					unsigned long *addresses)
{
	return -EOPNOTSUPP;
}

static inline int ftrace_set_filter_ip(struct ftrace_ops *ops, unsigned long ip, int remove,
				       int reset)
{
	return -ENODEV;
}

static inline void ftrace_free_filter(struct ftrace_ops *ops) { }
static inline void ftrace_init(void) { }
static inline void ftrace_free_init_mem(void) { }
static inline void ftrace_module_init(struct module *mod) { }
static inline void ftrace_module_enable(struct module *mod) { }
static inline void ftrace_free_mem(struct module *mod, void *start, void *end) { }
static inline void ftrace_release_mod(struct module *mod) { }

#endif /* CONFIG_FUNCTION_TRACER */

/* Whether a call site overlaps the bytes from @first to @last. */
static inline int ftrace_text_reserved(const void *first, const void *last)
{
	return !!ftrace_location_range((unsigned long)first, (unsigned long)last);
}

#ifdef CONFIG_DYNAMIC_FTRACE_WITH_DIRECT_CALLS

int register_ftrace_direct(struct ftrace_ops *ops, unsigned long target);
int unregister_ftrace_direct(struct ftrace_ops *ops, unsigned long target, bool free_filters);
int modify_ftrace_direct(struct ftrace_ops *ops, unsigned long target);
int modify_ftrace_direct_nolock(struct ftrace_ops *ops, unsigned long target);

#else

static inline int register_ftrace_direct(struct ftrace_ops *ops, unsigned long target)
{
	return -ENODEV;
}

static inline int unregister_ftrace_direct(struct ftrace_ops *ops, unsigned long target,
					   bool free_filters)
{
	return -ENODEV;
}

static inline int modify_ftrace_direct(struct ftrace_ops *ops, unsigned long target)
{
	return -ENODEV;
}

static inline int modify_ftrace_direct_nolock(struct ftrace_ops *ops, unsigned long target)
{
	return -ENODEV;
}

#endif /* CONFIG_DYNAMIC_FTRACE_WITH_DIRECT_CALLS */

/* Hooked returns. */

#ifdef CONFIG_FUNCTION_GRAPH_TRACER

/* For a function that returns as another task. */
#define __notrace_funcgraph	notrace

/* Where a hooked call returns to. */
void return_to_handler(void);

void ftrace_graph_init_task(struct task_struct *child);
void ftrace_graph_init_idle_task(struct task_struct *idle, int cpu);
void ftrace_graph_exit_task(struct task_struct *task);
unsigned long ftrace_graph_ret_addr(struct task_struct *task, int *cursor, unsigned long address,
				    unsigned long *key);

/* Around code that returns twice or never. */
void pause_graph_tracing(void);
void unpause_graph_tracing(void);

#else

#define __notrace_funcgraph

static inline void ftrace_graph_init_task(struct task_struct *child)
{
	ftrace_task_renamed(child);
}

static inline void ftrace_graph_init_idle_task(struct task_struct *idle, int cpu) { }
static inline void ftrace_graph_exit_task(struct task_struct *task) { }

static inline unsigned long ftrace_graph_ret_addr(struct task_struct *task, int *cursor,
						  unsigned long address, unsigned long *key)
{
	return address;
}

static inline void pause_graph_tracing(void) { }
static inline void unpause_graph_tracing(void) { }

#endif /* CONFIG_FUNCTION_GRAPH_TRACER */

#endif /* _LINUX_FTRACE_H */
