// SPDX-License-Identifier: GPL-2.0
/*
 * recordmcount OBJECT - list an object's call sites for the function tracer
 *
 * With -pg, the compiler starts each function with a call to a profiling hook.
 * This finds those calls by their relocations, and adds a section with the
 * address of each: the linker then gathers one table for the whole kernel.
 *
 * Each address is relative to its section's symbol, never to a function's. A
 * weak function may be overridden, and its name then means other code.
 *
 * The work is done on a copy, which takes the object's place only once it is
 * complete. What the object already holds stays where it is in the file, except
 * for the tables that grow: those move to the end, with the new sections.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define TABLE_NAME	"__mcount_loc"

/**
 * struct arch - what differs between architectures
 * @machine: e_machine
 * @class: ELFCLASS32 or ELFCLASS64
 * @hook: the function that -pg calls
 * @call_size: the length of a call instruction
 * @operand_offset: where in that instruction its relocation applies
 * @is_call: tells a call from any other use of the hook's address
 * @address_reloc: the type of relocation that yields an absolute address
 * @relocs: SHT_RELA, or SHT_REL where an addend is kept in the place itself
 */
struct arch {
	unsigned int machine;
	unsigned int class;
	const char *hook;
	unsigned int call_size;
	unsigned int operand_offset;
	bool (*is_call)(const GElf_Rela *reloc, const uint8_t *instruction);
	unsigned int address_reloc;
	unsigned int relocs;
};

static bool x86_64_is_call(const GElf_Rela *reloc, const uint8_t *instruction)
{
	unsigned int type = GELF_R_TYPE(reloc->r_info);

	return (type == R_X86_64_PLT32 || type == R_X86_64_PC32) &&
	       reloc->r_addend == -4 && instruction[0] == 0xe8;
}

/* These types are for a BL alone, in ARM and in Thumb-2. */
static bool arm_is_call(const GElf_Rela *reloc, const uint8_t *instruction __attribute__((unused)))
{
	unsigned int type = GELF_R_TYPE(reloc->r_info);

	return type == R_ARM_CALL || type == R_ARM_THM_PC22;
}

static const struct arch arches[] = {
	{
		.machine	= EM_X86_64,
		.class		= ELFCLASS64,
		.hook		= "__fentry__",
		.call_size	= 5,
		.operand_offset	= 1,
		.is_call	= x86_64_is_call,
		.address_reloc	= R_X86_64_64,
		.relocs		= SHT_RELA,
	}, {
		.machine	= EM_ARM,
		.class		= ELFCLASS32,
		.hook		= "__gnu_mcount_nc",
		.call_size	= 4,
		.is_call	= arm_is_call,
		.address_reloc	= R_ARM_ABS32,
		.relocs		= SHT_REL,
	},
};

struct section {
	Elf_Scn *scn;
	GElf_Shdr header;
	size_t symbol;		/* its section symbol, or 0 */
	bool has_sites;
};

struct site {
	size_t section;
	uint64_t offset;
};

/* The one object that a run works on. Sections are known by their index. */
static struct {
	const char *path;
	char *copy_path;	/* set while the copy exists */
	int copy_fd;
	Elf *elf;
	const struct arch *arch;
	uint64_t end;		/* of the file, where new contents go */

	struct section *sections;
	size_t nr_sections;
	size_t names;		/* the section of section names */
	size_t symtab;
	size_t symtab_shndx;	/* section indices too big for a symbol, or 0 */
	bool has_table;

	size_t nr_symbols;
	size_t hook;		/* the hook's symbol, or 0 */

	struct site *sites;
	size_t nr_sites;
} obj;

static __attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...)
{
	va_list args;

	fprintf(stderr, "recordmcount: %s: ", obj.path);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
	if (obj.copy_path)
		unlink(obj.copy_path);
	exit(EXIT_FAILURE);
}

static void check_elf(bool ok, const char *action)
{
	if (!ok)
		fail("cannot %s: %s", action, elf_errmsg(-1));
}

static void check_os(bool ok, const char *action)
{
	if (!ok)
		fail("cannot %s: %s", action, strerror(errno));
}

static void *allocate(size_t count, size_t size)
{
	void *memory = calloc(count, size);

	check_os(memory, "allocate memory");
	return memory;
}

static size_t size_of(Elf_Type type)
{
	return gelf_fsize(obj.elf, type, 1, EV_CURRENT);
}

static Elf_Data *contents(size_t section)
{
	Elf_Data *data = elf_getdata(obj.sections[section].scn, NULL);

	if (!data)
		fail("cannot read section %zu: %s", section, elf_errmsg(-1));
	return data;
}

static size_t nr_entries(size_t section, Elf_Type type)
{
	const GElf_Shdr *header = &obj.sections[section].header;

	if (header->sh_entsize != size_of(type) || header->sh_size % size_of(type) ||
	    contents(section)->d_type != type)
		fail("section %zu is not made of whole entries", section);
	return header->sh_size / size_of(type);
}

static bool is_section(size_t index, unsigned int type)
{
	return index < obj.nr_sections && obj.sections[index].header.sh_type == type;
}

static bool has_addends(void)
{
	return obj.arch->relocs == SHT_RELA;
}

static Elf_Type reloc_type(void)
{
	return has_addends() ? ELF_T_RELA : ELF_T_REL;
}

/* One without an addend gets 0. */
static GElf_Rela get_reloc(Elf_Data *relocs, size_t index)
{
	GElf_Rela reloc;
	GElf_Rel plain;

	if (has_addends()) {
		check_elf(gelf_getrela(relocs, index, &reloc), "read a relocation");
		return reloc;
	}
	check_elf(gelf_getrel(relocs, index, &plain), "read a relocation");
	return (GElf_Rela){ .r_offset = plain.r_offset, .r_info = plain.r_info };
}

static void put_reloc(Elf_Data *relocs, size_t index, GElf_Rela reloc)
{
	GElf_Rel plain = { .r_offset = reloc.r_offset, .r_info = reloc.r_info };

	check_elf(has_addends() ? gelf_update_rela(relocs, index, &reloc) :
				  gelf_update_rel(relocs, index, &plain), "write a relocation");
}

/* Reading. Every index and offset is checked here, before anything follows it. */

static void open_copy(void)
{
	int fd = open(obj.path, O_RDONLY | O_NONBLOCK);
	struct stat status;
	char *path;

	check_os(fd >= 0 && !fstat(fd, &status), "open it");
	if (!S_ISREG(status.st_mode))
		fail("not a regular file");

	check_os(asprintf(&path, "%s.XXXXXX", obj.path) >= 0, "allocate memory");
	obj.copy_fd = mkstemp(path);
	check_os(obj.copy_fd >= 0, "create a file beside it");
	obj.copy_path = path;
	check_os(!fchmod(obj.copy_fd, status.st_mode), "copy its mode");
	for (;;) {
		ssize_t copied = sendfile(obj.copy_fd, fd, NULL, INT_MAX / 2);

		check_os(copied >= 0, "copy it");
		if (!copied)
			break;
		obj.end += copied;
	}
	close(fd);

	elf_version(EV_CURRENT);
	obj.elf = elf_begin(obj.copy_fd, ELF_C_RDWR, NULL);
}

static void read_file_header(void)
{
	GElf_Ehdr header;

	if (!obj.elf || !gelf_getehdr(obj.elf, &header))
		fail("not an ELF file, or truncated in its header");
	if (header.e_type != ET_REL || header.e_phnum)
		fail("not a relocatable object");

	for (size_t i = 0; i < sizeof(arches) / sizeof(*arches); i++) {
		if (arches[i].machine == header.e_machine &&
		    arches[i].class == header.e_ident[EI_CLASS])
			obj.arch = &arches[i];
	}
	if (!obj.arch)
		fail("unsupported machine %u (%d-bit)", header.e_machine,
		     header.e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64);

	/* libelf reports no sections if their headers do not fit in the file. */
	if (elf_getshdrnum(obj.elf, &obj.nr_sections) || !obj.nr_sections ||
	    header.e_shentsize != size_of(ELF_T_SHDR))
		fail("its section headers are truncated or missing");
	check_elf(!elf_getshdrstrndx(obj.elf, &obj.names), "find the section names");
}

static void read_section_header(size_t index)
{
	struct section *section = &obj.sections[index];
	GElf_Shdr *header = &section->header;

	section->scn = elf_getscn(obj.elf, index);
	check_elf(gelf_getshdr(section->scn, header), "read a section header");
	if (header->sh_type != SHT_NOBITS &&
	    (header->sh_offset > obj.end || header->sh_size > obj.end - header->sh_offset))
		fail("section %zu is truncated", index);
	if (header->sh_link >= obj.nr_sections)
		fail("section %zu links to a section that does not exist", index);

	if (header->sh_type == SHT_SYMTAB && obj.symtab)
		fail("more than one symbol table");
	if (header->sh_type == SHT_SYMTAB)
		obj.symtab = index;
	if (header->sh_type == SHT_SYMTAB_SHNDX)
		obj.symtab_shndx = index;
	if (header->sh_type == (has_addends() ? SHT_REL : SHT_RELA))
		fail("section %zu has relocations %s addends", index,
		     has_addends() ? "without" : "with");
}

static int by_offset(const void *left, const void *right)
{
	const GElf_Shdr *a = left, *b = right;

	if (a->sh_offset != b->sh_offset)
		return a->sh_offset < b->sh_offset ? -1 : 1;
	return (a->sh_size > b->sh_size) - (a->sh_size < b->sh_size);
}

/* libelf writes each, even an empty one, and zeroes the bytes from its end to the next. */
static void check_sections_apart(void)
{
	GElf_Shdr *headers = allocate(obj.nr_sections, sizeof(*headers));
	uint64_t end = size_of(ELF_T_EHDR);
	size_t count = 0;

	for (size_t i = 1; i < obj.nr_sections; i++) {
		if (!is_section(i, SHT_NOBITS))
			headers[count++] = obj.sections[i].header;
	}
	qsort(headers, count, sizeof(*headers), by_offset);
	for (size_t i = 0; i < count; i++) {
		if (headers[i].sh_offset < end)
			fail("a section overlaps another, or the ELF header");
		end = headers[i].sh_offset + headers[i].sh_size;
	}
}

static void read_sections(void)
{
	obj.sections = allocate(obj.nr_sections, sizeof(*obj.sections));
	for (size_t i = 1; i < obj.nr_sections; i++)
		read_section_header(i);

	if (!is_section(obj.names, SHT_STRTAB))
		fail("no table of section names");
	for (size_t i = 1; i < obj.nr_sections; i++) {
		const char *name = elf_strptr(obj.elf, obj.names, obj.sections[i].header.sh_name);

		if (!name)
			fail("section %zu has a bad name index", i);
		if (!strcmp(name, TABLE_NAME))
			obj.has_table = true;
	}
}

static void read_symbols(void)
{
	const GElf_Shdr *header = &obj.sections[obj.symtab].header;
	Elf_Data *symbols = contents(obj.symtab), *indices = NULL;

	obj.nr_symbols = nr_entries(obj.symtab, ELF_T_SYM);
	if (!header->sh_info || header->sh_info > obj.nr_symbols)
		fail("the count of local symbols is wrong");
	if (obj.symtab_shndx) {
		if (nr_entries(obj.symtab_shndx, ELF_T_WORD) != obj.nr_symbols)
			fail("the extended section indices do not match the symbols");
		indices = contents(obj.symtab_shndx);
	}

	for (size_t i = 1; i < obj.nr_symbols; i++) {
		Elf32_Word section;
		const char *name;
		GElf_Sym symbol;

		check_elf(gelf_getsymshndx(symbols, indices, i, &symbol, &section),
			  "read a symbol");
		name = elf_strptr(obj.elf, header->sh_link, symbol.st_name);
		if (!name)
			fail("symbol %zu has a bad name index", i);
		if (!strcmp(name, obj.arch->hook))
			obj.hook = i;

		if (symbol.st_shndx < SHN_LORESERVE)
			section = symbol.st_shndx;
		else if (symbol.st_shndx != SHN_XINDEX)
			continue;
		if (section >= obj.nr_sections || (symbol.st_shndx == SHN_XINDEX && !indices))
			fail("symbol %zu is in a section that does not exist", i);
		if (GELF_ST_TYPE(symbol.st_info) == STT_SECTION)
			obj.sections[section].symbol = i;
	}
}

/* @reloc, in the code of @section, names the hook. */
static void note_site(size_t section, const GElf_Rela *reloc)
{
	uint64_t offset = reloc->r_offset - obj.arch->operand_offset;
	const Elf_Data *code = contents(section);

	if (reloc->r_offset < obj.arch->operand_offset)
		return;
	if (offset + obj.arch->call_size > code->d_size)
		fail("a call runs past the end of section %zu", section);
	if (!obj.arch->is_call(reloc, (const uint8_t *)code->d_buf + offset))
		return;

	/* The array doubles whenever its length reaches a power of two. */
	if (!(obj.nr_sites & (obj.nr_sites - 1))) {
		obj.sites = reallocarray(obj.sites, 2 * obj.nr_sites + 1, sizeof(*obj.sites));
		check_os(obj.sites, "allocate memory");
	}
	obj.sites[obj.nr_sites++] = (struct site){ section, offset };
	obj.sections[section].has_sites = true;
}

static void read_relocations(size_t index)
{
	const GElf_Shdr *header = &obj.sections[index].header, *target;
	size_t count = nr_entries(index, reloc_type());
	Elf_Data *relocs = contents(index);
	bool in_code;

	if (!is_section(header->sh_link, SHT_SYMTAB))
		fail("section %zu has relocations but no symbol table", index);
	if (!header->sh_info || header->sh_info >= obj.nr_sections)
		fail("section %zu relocates a section that does not exist", index);
	target = &obj.sections[header->sh_info].header;
	in_code = target->sh_type == SHT_PROGBITS && (target->sh_flags & SHF_EXECINSTR);

	for (size_t i = 0; i < count; i++) {
		GElf_Rela reloc = get_reloc(relocs, i);

		if (GELF_R_SYM(reloc.r_info) >= obj.nr_symbols)
			fail("section %zu refers to a symbol that does not exist", index);
		if (!in_code)
			continue;
		if (reloc.r_offset >= target->sh_size)
			fail("section %zu has a relocation outside its code", index);
		if (obj.hook && GELF_R_SYM(reloc.r_info) == obj.hook)
			note_site(header->sh_info, &reloc);
	}
}

/* Writing. */

/* Reserves @size bytes at the end of the file, aligned for any table. */
static uint64_t claim_space(uint64_t size)
{
	uint64_t align = size_of(ELF_T_ADDR);
	uint64_t start = (obj.end + align - 1) / align * align;

	obj.end = start + size;
	return start;
}

static void write_header(struct section *section)
{
	check_elf(gelf_update_shdr(section->scn, &section->header), "write a section header");
}

/* Opens a zeroed gap of @size bytes at offset @at of a section, and returns it. */
static void *insert_gap(size_t index, size_t at, size_t size)
{
	struct section *section = &obj.sections[index];
	Elf_Data *data = contents(index);
	char *bytes = allocate(data->d_size + size, 1);

	memcpy(bytes, data->d_buf, at);
	memcpy(bytes + at + size, (char *)data->d_buf + at, data->d_size - at);
	data->d_buf = bytes;
	data->d_size += size;

	section->header.sh_size = data->d_size;
	section->header.sh_offset = claim_space(data->d_size);
	write_header(section);
	return bytes + at;
}

/* The symbols from @first on have moved up by @shift: follow them. */
static void renumber_symbols(size_t index, size_t first, size_t shift)
{
	struct section *section = &obj.sections[index];

	if (is_section(index, SHT_GROUP) && section->header.sh_info >= first) {
		section->header.sh_info += shift;
		write_header(section);
	}
	if (!is_section(index, obj.arch->relocs))
		return;

	for (size_t i = 0, count = nr_entries(index, reloc_type()); i < count; i++) {
		GElf_Rela reloc = get_reloc(contents(index), i);

		if (GELF_R_SYM(reloc.r_info) < first)
			continue;
		reloc.r_info += GELF_R_INFO(shift, 0);
		put_reloc(contents(index), i, reloc);
	}
}

static void write_section_symbol(size_t section, size_t index)
{
	bool extended = section >= SHN_LORESERVE;
	GElf_Sym symbol = {
		.st_info = GELF_ST_INFO(STB_LOCAL, STT_SECTION),
		.st_shndx = extended ? SHN_XINDEX : section,
	};

	check_elf(gelf_update_symshndx(contents(obj.symtab),
				       obj.symtab_shndx ? contents(obj.symtab_shndx) : NULL,
				       index, &symbol, extended ? section : 0),
		  "write a symbol");
	obj.sections[section].symbol = index;
}

static bool lacks_symbol(size_t section)
{
	return obj.sections[section].has_sites && !obj.sections[section].symbol;
}

/*
 * Assemblers leave out the section symbols that nothing uses. Local symbols
 * must precede the others, so adding some renumbers all that are global.
 */
static void add_section_symbols(void)
{
	GElf_Shdr *symtab = &obj.sections[obj.symtab].header;
	size_t first = symtab->sh_info, next = first, missing = 0;

	for (size_t i = 1; i < obj.nr_sections; i++)
		missing += lacks_symbol(i);
	if (!missing)
		return;

	symtab->sh_info += missing;
	insert_gap(obj.symtab, first * size_of(ELF_T_SYM), missing * size_of(ELF_T_SYM));
	if (obj.symtab_shndx)
		insert_gap(obj.symtab_shndx, first * size_of(ELF_T_WORD),
			   missing * size_of(ELF_T_WORD));

	for (size_t i = 1; i < obj.nr_sections; i++) {
		renumber_symbols(i, first, missing);
		if (lacks_symbol(i))
			write_section_symbol(i, next++);
	}
}

/* Adds a section with one zeroed entry of @type for each site. */
static Elf_Scn *add_section(GElf_Shdr header, Elf_Type type)
{
	struct section section = { .scn = elf_newscn(obj.elf), .header = header };
	Elf_Data *data = elf_newdata(section.scn);

	check_elf(data, "add a section");
	data->d_type = type;
	data->d_buf = allocate(obj.nr_sites, size_of(type));
	data->d_size = obj.nr_sites * size_of(type);
	data->d_align = size_of(ELF_T_ADDR);

	section.header.sh_size = data->d_size;
	section.header.sh_addralign = data->d_align;
	section.header.sh_offset = claim_space(data->d_size);
	write_header(&section);
	return section.scn;
}

static void add_table(void)
{
	/* The table's name is the tail of its relocations' name. */
	const char *name = has_addends() ? ".rela" TABLE_NAME : ".rel" TABLE_NAME;
	size_t name_index = contents(obj.names)->d_size, name_size = strlen(name) + 1;
	Elf_Scn *table, *relocs;

	memcpy(insert_gap(obj.names, name_index, name_size), name, name_size);
	table = add_section((GElf_Shdr){
		.sh_name	= name_index + name_size - sizeof(TABLE_NAME),
		.sh_type	= SHT_PROGBITS,
		.sh_flags	= SHF_ALLOC,
	}, ELF_T_ADDR);
	relocs = add_section((GElf_Shdr){
		.sh_name	= name_index,
		.sh_type	= obj.arch->relocs,
		.sh_flags	= SHF_INFO_LINK,
		.sh_link	= obj.symtab,
		.sh_info	= elf_ndxscn(table),
		.sh_entsize	= size_of(reloc_type()),
	}, reloc_type());

	for (size_t i = 0; i < obj.nr_sites; i++) {
		GElf_Rela reloc = {
			.r_offset = i * size_of(ELF_T_ADDR),
			.r_info = GELF_R_INFO(obj.sections[obj.sites[i].section].symbol,
					      obj.arch->address_reloc),
			.r_addend = obj.sites[i].offset,
		};

		put_reloc(elf_getdata(relocs, NULL), i, reloc);
		/* Only 32-bit machines do without addends. */
		if (!has_addends())
			((Elf32_Addr *)elf_getdata(table, NULL)->d_buf)[i] = reloc.r_addend;
	}
}

static void replace_object(void)
{
	GElf_Ehdr header;

	check_elf(gelf_getehdr(obj.elf, &header), "read the ELF header");
	header.e_shoff = claim_space(0);
	check_elf(gelf_update_ehdr(obj.elf, &header), "write the ELF header");

	elf_flagelf(obj.elf, ELF_C_SET, ELF_F_LAYOUT | ELF_F_DIRTY);
	check_elf(elf_update(obj.elf, ELF_C_WRITE) >= 0, "write the object");

	check_os(!close(obj.copy_fd), "write the object");
	check_os(!rename(obj.copy_path, obj.path), "replace it");
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fputs("usage: recordmcount OBJECT\n", stderr);
		return 2;
	}
	obj.path = argv[1];

	open_copy();
	read_file_header();
	read_sections();
	if (obj.symtab)
		read_symbols();
	for (size_t i = 1; i < obj.nr_sections; i++) {
		if (is_section(i, obj.arch->relocs))
			read_relocations(i);
	}

	if (obj.has_table || !obj.nr_sites) {
		check_os(!unlink(obj.copy_path), "remove its copy");
		return EXIT_SUCCESS;
	}
	check_sections_apart();
	add_section_symbols();
	add_table();
	replace_object();
	return EXIT_SUCCESS;
}
