# SPDX-License-Identifier: GPL-2.0
r"""What each fuzzer starts from: the lines of inputs/NAME.txt, and what is generated here.

A line is one input, with Python's escapes: \n, \f, \xff, \\. In it <<TEXT>>N stands for N
times TEXT, in which each %d counts up. Lines that begin with '#' are comments.
"""
import re
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
STORED_PAGE = 4096
NOTES_END = 4 * STORED_PAGE

SOURCE = b"""
int g(int);
__attribute__((weak, section(".init.text"))) int early(int x) { return g(x) + 1; }
int first(int x) { return g(x) * 2; }
"""

# A group, and no symbol for its section.
ASSEMBLY = b"""
.section .text.one,"axG",@progbits,one,comdat
.globl one
one: call __fentry__
jmp __fentry__
.data
.quad one
"""


def decode(line: str) -> bytes:
    line = re.sub(r"<<(.*?)>>(\d+)", lambda repeat: "".join(
        repeat[1].replace("%d", str(n)) for n in range(int(repeat[2]))), line)
    return line.encode().decode("unicode_escape").encode("latin-1")


def encode(data: bytes) -> str:
    line = data.decode("latin-1").encode("unicode_escape").decode()
    line = re.sub(r"^[# ]| $|<(?=<)", lambda sign: f"\\x{ord(sign[0]):02x}", line)
    return re.sub(r"(?:\\x00){4,}(?!\d)", lambda run: f"<<\\x00>>{len(run[0]) // 4}", line)


def stored_image(path: Path) -> bytes:
    """One of ../store's images in the form that store.c takes, without its sums and fills."""
    pieces: dict[int, list[int]] = {}
    text = re.sub(r"^=.*|#.*", "", path.read_text(), flags=re.M)
    for piece in re.split(r"^at ", text, flags=re.M)[1:]:
        at, *words = (int(word, 16) for word in piece.split())
        if at < NOTES_END:
            pieces[at] = [0, 0, *words[2:]]
        elif at % STORED_PAGE == 0:
            pieces[at] = words[:16]
        else:
            pieces[at + 4] = words[1:]
    return b"".join(struct.pack(f"<HH{len(words)}I", at // 64, len(words), *words)
                    for at, words in pieces.items())


def compiled(source: bytes, *options: str) -> bytes:
    return subprocess.run(["clang", "-c", *options, "-", "-o", "-"], input=source, check=True,
                          stdout=subprocess.PIPE).stdout


def generated(name: str) -> Iterator[bytes]:
    if name == "store":
        yield from map(stored_image, sorted(HERE.parent.glob("store/version-*.txt")))
        # Full pages, so that an item can be cut off by the end of one: calls, and a long event.
        for words in [0x100, 1, 2] * 330 + [0x200, 1], [0x600, 990 * 4] + [1] * 990:
            head = [0x50525446, 0x00080001, 0, 1] + [0] * 28
            yield struct.pack("<HH1024I", NOTES_END // 64, 1024, *head, *words)
    if name == "recordmcount":
        plain = "-xc", "-O2", "-pg", "-fno-pic", "-fno-ident", "-fno-asynchronous-unwind-tables"
        yield compiled(SOURCE, *plain, "-mfentry")
        yield compiled(SOURCE, *plain, "--target=armv7-linux-gnueabi", "-meabi", "gnu")
        yield compiled(ASSEMBLY, "-xassembler")


def written(name: str) -> list[bytes]:
    path = HERE / "inputs" / f"{name}.txt"
    lines = path.read_text().splitlines() if path.exists() else []
    return [decode(line) for line in lines if line and not line.startswith("#")]


def dictionary(name: str) -> str:
    """The words and signs of the written inputs, as libFuzzer takes them."""
    tokens = {token for data in written(name)
              for token in re.findall(rb"[:.$%]?[A-Za-z_][\w-]{0,23}[=(]?|[!-/:-@[-^{-~]{2}", data)
              if not re.search(rb"\d\d", token[1:-2]) and not re.fullmatch(rb"\W?[a-z]\d+\W?", token)}
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in token) + '"\n'
                   for token in sorted(tokens))
