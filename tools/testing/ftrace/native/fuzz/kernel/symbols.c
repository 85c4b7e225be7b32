// SPDX-License-Identifier: GPL-2.0
/*
 * kallsyms, and the call sites of its functions.
 */
#include "fuzz.h"
#include "hook/hook.h"

#define KERNEL_TEXT	0xffffffff81000000UL
#define MODULE_TEXT	0xffffffffa0000000UL

struct module modules[2] = { { .name = "ext4" }, { .name = "snd_pcm" } };

/* Those of a module stand together. The last of the kernel's has no site. */
static const struct {
	const char *name;
	struct module *module;
} symbols[] = {
	{ "vfs_read" }, { "vfs_write" }, { "odd" }, { "many" }, { "twin" }, { "twin" },
	{ "vfs_read.isra.0" }, { "deadbeefdeadbeef" }, { "jiffies" },
	{ "ext4_read", &modules[0] }, { "ext4_write", &modules[0] }, { "odd", &modules[0] },
	{ "snd_pcm_read", &modules[1] },
};

static unsigned long address_of(int n)
{
	return (symbols[n].module ? MODULE_TEXT : KERNEL_TEXT) + n * FUNCTION_SIZE;
}

static int symbol_at(unsigned long address)
{
	int n = ARRAY_SIZE(symbols);

	while (n-- && address - address_of(n) >= FUNCTION_SIZE)
		;
	return n;
}

unsigned long kallsyms_lookup_name(const char *name)
{
	for (int n = 0; n < ARRAY_SIZE(symbols); n++)
		if (!strcmp(symbols[n].name, name))
			return address_of(n);
	return 0;
}

int kallsyms_lookup_size_offset(unsigned long address, unsigned long *size, unsigned long *offset)
{
	*size = FUNCTION_SIZE;
	*offset = address % FUNCTION_SIZE;
	return symbol_at(address) >= 0;
}

const char *kallsyms_lookup(unsigned long address, unsigned long *size, unsigned long *offset,
			    char **module, char *name)
{
	int n = symbol_at(address);

	if (n < 0)
		return NULL;
	if (module)
		*module = symbols[n].module ? symbols[n].module->name : NULL;
	strscpy(name, symbols[n].name, KSYM_NAME_LEN);
	return name;
}

int lookup_symbol_name(unsigned long address, char *name)
{
	return kallsyms_lookup(address, NULL, NULL, NULL, name) ? 0 : -ERANGE;
}

/* As long as any can be. */
int sprint_symbol(char *to, unsigned long address)
{
	memset(to, 's', KSYM_SYMBOL_LEN - 1);
	to[KSYM_SYMBOL_LEN - 1] = '\0';
	return KSYM_SYMBOL_LEN - 1;
}

int kallsyms_on_each_symbol(int (*visit)(void *, const char *, unsigned long), void *data)
{
	for (int n = 0; !symbols[n].module; n++)
		visit(data, symbols[n].name, address_of(n));
	return 0;
}

int kallsyms_on_each_match_symbol(int (*visit)(void *, unsigned long), const char *name, void *data)
{
	for (int n = 0; !symbols[n].module; n++)
		if (!strcmp(symbols[n].name, name))
			visit(data, address_of(n));
	return 0;
}

int module_kallsyms_on_each_symbol(const char *module,
				   int (*visit)(void *, const char *, unsigned long), void *data)
{
	for (int n = 0; n < ARRAY_SIZE(symbols); n++)
		if (symbols[n].module && (!module || !strcmp(symbols[n].module->name, module)))
			visit(data, symbols[n].name, address_of(n));
	return 0;
}

struct module *__module_text_address(unsigned long address)
{
	return symbol_at(address) < 0 ? NULL : symbols[symbol_at(address)].module;
}

bool event_module_is_loaded(const char *name)
{
	return !strcmp(name, modules[0].name) || !strcmp(name, modules[1].name);
}

unsigned int full_name_hash(const void *salt, const char *name, unsigned int length)
{
	return length * GOLDEN_RATIO_32;
}

static void add_sites(struct module *module)
{
	unsigned long sites[ARRAY_SIZE(symbols)];
	unsigned int count = 0;

	for (int n = 0; n < ARRAY_SIZE(symbols); n++)
		if (symbols[n].module == module)
			sites[count++] = address_of(n);
	site_table_add(sites[0], count * FUNCTION_SIZE, module, sites, count - !module)->live = true;
}

void sites_prepare(void)
{
	add_sites(NULL);
	add_sites(&modules[0]);
	add_sites(&modules[1]);
	REQUIRE(!site_names_load());
}
