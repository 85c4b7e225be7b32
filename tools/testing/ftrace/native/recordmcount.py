#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Test scripts/recordmcount, built with ASan and UBSan.

    recordmcount.py KBUILD_OUTPUT [TEST...]

The oracle is GCC's -mrecord-mcount. KBUILD_OUTPUT is a kernel that was built
with our tool; some of its objects are compared too.
"""
import os
import random
import shlex
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parents[4] / "scripts/recordmcount.c"
CFLAGS = ["-O2", "-fno-pic", "-mcmodel=kernel", "-fno-asynchronous-unwind-tables",
          "-pg", "-mfentry"]
KERNEL_OBJECTS = ["init/main.o", "fs/read_write.o", "kernel/dma/mapping.o",
                  "arch/x86/kernel/callthunks.o", "arch/x86/kernel/time.o",
                  "kernel/sys_ni.o"]

SHT_RELA = 4
SHN_LORESERVE, SHN_XINDEX = 0xff00, 0xffff
STT_SECTION, R_X86_64_64 = 3, 1
HEADER = struct.Struct("<IIQQQQIIQQ")
SYMBOL = struct.Struct("<IBBHQQ")
RELOC = struct.Struct("<QIIq")

SAMPLE = """
int g(int);
__attribute__((weak, section(".init.text"))) int early(int x) { return g(x) + 1; }
int first(int x) { return g(x) * 2; }
int second(int x) { return g(x) * 3; }
"""

Site = tuple[str, int]


class Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    align: int
    entsize: int


class Object:
    """A 64-bit little-endian ELF object, read without the tool's library."""

    def __init__(self, path: Path) -> None:
        self.image = path.read_bytes()
        self.headers_at = struct.unpack_from("<Q", self.image, 40)[0]
        count, names = struct.unpack_from("<HH", self.image, 60)
        zeroth = self.header(0)
        self.sections = [self.header(i) for i in range(count or zeroth.size)]
        strings = self.sections[zeroth.link if names == SHN_XINDEX else names]
        self.names = [self.string(strings, s.name) for s in self.sections]
        self.index = {name: i for i, name in enumerate(self.names)}

    def header(self, index: int) -> Section:
        return Section(*HEADER.unpack_from(self.image, self.headers_at + index * HEADER.size))

    def string(self, table: Section, index: int) -> str:
        start = table.offset + index
        return self.image[start:self.image.index(0, start)].decode()

    def section(self, name: str) -> Section:
        return self.sections[self.index[name]]

    def contents(self, section: Section) -> bytes:
        return self.image[section.offset:section.offset + section.size]

    def symbol(self, index: int) -> str:
        """A symbol's name, which for a section symbol is its section's."""
        symtab = self.section(".symtab")
        name, info, _, section, _, _ = SYMBOL.unpack_from(
            self.image, symtab.offset + index * SYMBOL.size)
        if info & 15 != STT_SECTION:
            return self.string(self.sections[symtab.link], name)
        if section == SHN_XINDEX:
            at = self.section(".symtab_shndx").offset + index * 4
            section = struct.unpack_from("<I", self.image, at)[0]
        return self.names[section]

    def relocations(self, section: Section) -> list[tuple[int, int, str, int]]:
        return [(offset, kind, self.symbol(symbol), addend)
                for offset, kind, symbol, addend in RELOC.iter_unpack(self.contents(section))]

    def sites(self) -> list[Site]:
        if "__mcount_loc" not in self.index:
            return []
        table, relocs = self.section("__mcount_loc"), self.section(".rela__mcount_loc")
        entries = self.relocations(relocs)
        assert self.sections[relocs.info] == table
        assert [e[:2] for e in entries] == [(at, R_X86_64_64) for at in range(0, table.size, 8)]
        return sorted(e[2:] for e in entries)

    def meaning(self) -> dict[str, object]:
        """All that the tool must leave alone, with symbols by name."""
        rewritten = (".symtab", ".symtab_shndx", ".shstrtab", "__mcount_loc", ".rela__mcount_loc")
        return {name: self.relocations(s) if s.type == SHT_RELA else (s, self.contents(s))
                for name, s in zip(self.names[1:], self.sections[1:])
                if name not in rewritten and not name.startswith((".bss", ".group"))}


def generated_source(rng: random.Random) -> str:
    kinds = ["", "static __attribute__((used))", "__attribute__((weak))", "__attribute__((cold))",
             "__attribute__((no_instrument_function))", '__attribute__((section(".init.text")))',
             '__attribute__((weak, section(".odd")))', '__attribute__((section(".exit.text")))']
    bodies = ["return x;", "return g(x);", "while (g(x)) x++; return x;",
              "if (x) { static int n; n += g(x); return n; } __builtin_trap();",
              "return g((long)__fentry__);", 'asm("lea __fentry__(%%rip), %%rax" ::: "rax"); '
              "return 0;"]
    functions = [f"{rng.choice(kinds)} int f{i}(int x) {{ {rng.choice(bodies)} }}"
                 for i in range(rng.randrange(1, 40))]
    return "\n".join(["int g(int); void __fentry__(void);",
                      "void (*in_data)(void) = __fentry__;", *functions])


class Case(unittest.TestCase):
    tool: Path
    kernel: Path

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = self.folder / "test.o"

    def compile(self, source: str, *flags: str, language: str = "c") -> Object:
        subprocess.run(["gcc", *CFLAGS, *flags, "-c", "-x", language, "-", "-o", self.path],
                       input=source, text=True, check=True)
        return Object(self.path)

    def run_tool(self) -> subprocess.CompletedProcess[str]:
        # The tool frees nothing: it works on one object and exits.
        options = {"ASAN_OPTIONS": "detect_leaks=0:exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
        result = subprocess.run([self.tool, self.path], env=os.environ | options, text=True,
                                capture_output=True, timeout=60, check=False)
        self.assertEqual(list(self.folder.glob("test.o.*")), [])
        return result

    def record(self) -> Object:
        before = Object(self.path)
        result = self.run_tool()
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        after = Object(self.path)
        self.assertTrue(after.meaning() == before.meaning(), "the object's own contents changed")
        return after

    def link(self, *arguments: str | Path) -> Object:
        linked = self.folder / "linked"
        subprocess.run(["ld", "--fatal-warnings", "-z", "noexecstack", *arguments, "-o", linked],
                       check=True)
        return Object(linked)


class Table(Case):
    def test_equals_the_compilers_on_generated_sources(self) -> None:
        optional = ["-ffunction-sections", "-g", "-O0", "-Os", "-fcf-protection=branch",
                    "-fasynchronous-unwind-tables", "-fpatchable-function-entry=16,16"]
        total = 0
        for seed in range(15):
            rng = random.Random(seed)
            source = generated_source(rng)
            flags = [flag for flag in optional if rng.random() < 0.3]
            with self.subTest(seed=seed, flags=flags):
                expected = self.compile(source, *flags, "-mrecord-mcount").sites()
                self.compile(source, *flags)
                self.assertEqual(self.record().sites(), expected)
                self.assertEqual(self.link("-r", self.path).sites(), expected)
                total += len(expected)
        self.assertGreater(total, 100)

    def test_equals_the_compilers_on_kernel_objects(self) -> None:
        built = [self.kernel / name for name in KERNEL_OBJECTS if (self.kernel / name).exists()]
        self.assertGreaterEqual(len(built), 4, f"{self.kernel} is not a built kernel")
        for path in built:
            with self.subTest(object=path):
                saved = path.with_name(f".{path.name}.cmd").read_text().partition("\n")[0]
                command = shlex.split(saved.partition(":=")[2].partition(";")[0])
                self.assertNotIn("-mrecord-mcount", command)
                command = [word for word in command if not word.startswith("-Wp,-M")]
                command[command.index("-o") + 1] = str(self.path)
                subprocess.run([*command, "-mrecord-mcount"], cwd=self.kernel, check=True)
                self.assertTrue(Object(path).sites())
                self.assertEqual(Object(path).sites(), Object(self.path).sites())

    def test_section_counts_around_the_16_bit_limit(self) -> None:
        def assemble(count: int) -> Object:
            # Only every 97th section has a site, which keeps the test quick.
            lines = [f'.section .text.{i},"ax"\n.weak f{i}\nf{i}: call __fentry__\ncall g'
                     if i in with_site else f'.section .text.{i},"ax"' for i in range(count)]
            return self.compile("\n".join(lines) + "\n", language="assembler")

        with_site = set(range(0, 64000, 97))
        overhead = len(assemble(64000).sections) - 64000
        # With the first count, it is the tool's two sections that cross the limit.
        for count in SHN_LORESERVE - 2 - overhead, 66000:
            with self.subTest(count=count):
                with_site |= {i for i in range(65000, count, 97) if count == 66000}
                assemble(count)
                after = self.record()
                self.assertGreaterEqual(len(after.sections), SHN_LORESERVE)
                self.assertEqual(after.sites(), sorted((f".text.{i}", 0) for i in with_site))

    def test_pc32_calls_count_and_other_uses_do_not(self) -> None:
        self.compile("""
            .reloc .+1, R_X86_64_PC32, __fentry__-4
            .byte 0xe8, 0, 0, 0, 0
            jmp __fentry__
            call __fentry__+1
            call __fentry__
            .data
            call __fentry__
        """, language="assembler")
        self.assertEqual(self.record().sites(), [(".text", 0), (".text", 15)])

    def test_overridden_weak_function_keeps_its_own_site(self) -> None:
        other = self.folder / "strong.o"
        self.compile("int early(int x) { return x; } int g(int x) { return x; }"
                     "__attribute__((no_instrument_function)) void __fentry__(void) {}")
        self.record()
        self.path.rename(other)
        self.compile(SAMPLE)
        self.record()

        program = self.link("-e", "first", self.path, other)
        table = program.contents(program.section("__mcount_loc"))
        sites = {address for address, in struct.iter_unpack("<Q", table)}
        self.assertEqual(len(sites), 5)
        self.assertIn(program.section(".init.text").address, sites)

    def test_section_group_keeps_its_signature(self) -> None:
        self.compile('.section .text.f,"axG",@progbits,f,comdat\n.weak f\nf: call __fentry__\n',
                     language="assembler")
        after = self.record()
        self.assertEqual(after.symbol(after.section(".group").info), "f")
        self.assertEqual(after.sites(), [(".text.f", 0)])

    def test_nothing_to_do_changes_nothing(self) -> None:
        for source, flags in ("", []), ("int data = 1;", []), (SAMPLE, ["-mrecord-mcount"]):
            before = self.compile(source, *flags).image
            self.assertEqual(self.record().image, before)

        self.compile(SAMPLE)
        self.path.chmod(0o640)
        once = self.record().image
        self.assertEqual(self.record().image, once)
        self.assertEqual(self.path.stat().st_mode & 0o777, 0o640)


class BrokenObjects(Case):
    def assert_refused(self, image: bytes, cause: str) -> None:
        self.path.write_bytes(image)
        result = self.run_tool()
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, rf"\Arecordmcount: {self.path}: .*({cause}).*\n\Z")
        self.assertEqual(self.path.read_bytes(), image)

    def test_each_fault_is_named(self) -> None:
        good = self.compile(SAMPLE)

        def header(name: str, field: int) -> int:
            return good.headers_at + good.index[name] * HEADER.size + field

        reloc = good.section(".rela.text").offset
        symbol = good.section(".symtab").offset + 2 * SYMBOL.size
        faults = [
            (0, "B", 0, "not an ELF file"),
            (16, "H", 2, "not a relocatable object"),
            (18, "H", 183, "unsupported machine 183"),
            (40, "Q", 1 << 40, "section headers are truncated"),
            (62, "H", 1, "no table of section names"),
            (header(".text", 0), "I", 9999, "section 1 has a bad name index"),
            (header(".text", 32), "Q", 1 << 63, "section 1 is truncated"),
            (header(".comment", 24), "Q", 0, "overlaps another, or the ELF header"),
            (header(".comment", 24), "Q", good.section(".text").offset, "overlaps another"),
            (header(".data", 24), "Q", 0, "overlaps another"),
            (header(".rela.text", 32), "Q", 25, "not made of whole entries"),
            (header(".rela.text", 40), "I", 99, "links to a section that does not exist"),
            (header(".rela.text", 40), "I", 1, "no symbol table"),
            (header(".rela.text", 44), "I", 99, "relocates a section that does not exist"),
            (header(".symtab", 44), "I", 99, "count of local symbols"),
            (symbol, "I", 9999, "symbol 2 has a bad name index"),
            (symbol + 6, "H", 99, "symbol 2 is in a section that does not exist"),
            (symbol + 6, "H", SHN_XINDEX, "symbol 2 is in a section that does not exist"),
            (reloc, "Q", 1 << 20, "relocation outside its code"),
            (reloc, "Q", good.section(".text").size - 1, "runs past the end"),
            (reloc + 12, "I", 99, "symbol that does not exist"),
        ]
        for offset, kind, value, cause in faults:
            with self.subTest(cause=cause):
                image = bytearray(good.image)
                struct.pack_into("<" + kind, image, offset, value)
                self.assert_refused(bytes(image), cause)

    def test_other_files(self) -> None:
        self.assert_refused(b"", "not an ELF file")
        self.assert_refused(b"!<arch>\n", "not an ELF file")
        subprocess.run(["as", "--32", "-o", self.path], input=b"nop\n", check=True)
        self.assert_refused(self.path.read_bytes(), r"unsupported machine 3 \(32-bit\)")

        self.path.unlink()
        self.assertIn("No such file", self.run_tool().stderr)
        os.mkfifo(self.path)
        self.assertIn("not a regular file", self.run_tool().stderr)

    def test_truncation(self) -> None:
        image = self.compile(SAMPLE).image
        for length in [*range(4, len(image), 61), len(image) - 1]:
            with self.subTest(length=length):
                self.assert_refused(image[:length], "truncated")

    def test_mutations(self) -> None:
        """Whatever the damage, the tool either succeeds or refuses cleanly."""
        image = self.compile(SAMPLE).image
        rng = random.Random(1)
        statuses = set()
        for round_ in range(int(os.environ.get("MUTATIONS", 300))):
            mutant = bytearray(image)
            for _ in range(rng.randint(1, 4)):
                at = rng.randrange(0, len(image), rng.choice([1, 4, 8]))
                mutant[at] = rng.choice([0, 1, 2, 4, 8, 17, 18, 0xff, rng.randrange(256)])
            self.path.write_bytes(mutant)
            result = self.run_tool()
            statuses.add(result.returncode)
            with self.subTest(round=round_):
                self.assertIn(result.returncode, (0, 1), result.stderr)
                self.assertEqual(len(result.stderr.splitlines()), result.returncode)
                self.assertLess(self.path.stat().st_size, 4 * len(image))
                if result.returncode:
                    self.assertEqual(self.path.read_bytes(), mutant)
        self.assertEqual(statuses, {0, 1})


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    Case.kernel = Path(sys.argv.pop(1)).resolve()
    with tempfile.TemporaryDirectory() as folder:
        Case.tool = Path(folder) / "recordmcount"
        subprocess.run(["gcc", "-O1", "-g", "-Wall", "-Wextra", "-Werror",
                        "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                        SOURCE, "-o", Case.tool, "-lelf"], check=True)
        unittest.main()


if __name__ == "__main__":
    main()
