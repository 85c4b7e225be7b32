# SPDX-License-Identifier: GPL-2.0
"""Changes the reserved memory, as Documentation/trace/ring-buffer-stored.rst describes it."""
import random
import struct
from collections.abc import Callable, Iterator
from functools import partial

from job import HARNESS
from outside import Guest

START, PAGES, PAGE, NOTE_PAGES = 0x8000000, 32, 4096, 4
SYMBOLS = 3
NOTE_WORDS = 3, 5, 8, 1, 1, 3
MOVE, IMAGE_MAX = 2 << 20, 256 << 20


def checksum(seed: int, data: bytes) -> int:
    low = high = 0
    for word, in struct.iter_unpack("<I", data):
        low += word
        high += low
    factor = 0x9e3779b97f4a7c15
    return ((seed * factor + low) * factor + high) % 2**64


def pages(memory: bytearray) -> Iterator[int]:
    """The offsets of those with records."""
    for at in range(NOTE_PAGES * PAGE, len(memory), PAGE):
        if memory[at:at + 4] == b"FTRP" and struct.unpack_from("<H", memory, at + 126)[0]:
            yield at


def symbols(memory: bytearray) -> list[int]:
    wanted = b"FTRN" + struct.pack("<HH", 1, SYMBOLS)
    return [at for at in range(0, NOTE_PAGES * PAGE, 64) if memory[at + 8:at + 16] == wanted]


def tear(memory: bytearray) -> None:
    third = sorted(pages(memory), key=lambda at: struct.unpack_from("<Q", memory, at + 16))[2]
    memory[third + 1000] ^= 1
    assert symbols(memory)
    for at in symbols(memory):
        memory[at + 40] ^= 1


def end_of_words(memory: bytearray, at: int) -> int:
    return at + 128 + 4 * struct.unpack_from("<H", memory, at + 124)[0]


def seal(memory: bytearray, at: int) -> None:
    head_sum = checksum((PAGES << 32) + at, memory[at:at + 64])
    struct.pack_into("<QQ", memory, at + 64, head_sum,
                     checksum(head_sum, memory[at + 124:end_of_words(memory, at)]))


def functions(memory: bytearray, at: int) -> Iterator[int]:
    """The offsets of a page's FUNCTION records. Its other records are events."""
    item = at + 128
    while item < end_of_words(memory, at):
        head, size = struct.unpack_from("<II", memory, item)
        kind = head >> 8 & 7
        if kind == 1:
            yield item
        item += 4 * (NOTE_WORDS[head & 0xff] if kind == 0 else {1: 3, 6: 2 + (size + 3) // 4}[kind])


def move_kernel(memory: bytearray) -> None:
    """As KASLR would have: so little that each old address is in another function now."""
    for at in pages(memory):
        base, = struct.unpack_from("<Q", memory, at + 32)
        struct.pack_into("<Q", memory, at + 32, base + MOVE)
        for word in (item + n for item in functions(memory, at) for n in (4, 8)):
            address, = struct.unpack_from("<I", memory, word)
            if (address - base) % 2**32 < IMAGE_MAX:
                struct.pack_into("<I", memory, word, address + MOVE)
        seal(memory, at)


def change_build(memory: bytearray) -> None:
    for at in pages(memory):
        memory[at + 40:at + 60] = range(1, 21)
        seal(memory, at)


def load_image(name: str, memory: bytearray) -> None:
    memory[:] = bytes(len(memory))
    at = 0
    for line in (HARNESS / "native/store" / name).read_text().splitlines():
        words = line.partition("#")[0].split()
        if words[:1] == ["at"]:
            at = int(words[1], 16)
        elif words and words[0] not in ("=", "pages"):
            struct.pack_into(f"<{len(words)}I", memory, at, *(int(word, 16) for word in words))
            at += 4 * len(words)


def randomise(memory: bytearray) -> None:
    memory[:] = random.Random(1).randbytes(len(memory))


def operate(guest: Guest) -> None:
    changes: dict[str, Callable[[bytearray], None]] = {
        "torn": tear,
        "moved": move_kernel,
        "other-build": change_build,
        "version-1": partial(load_image, "version-1.txt"),
        "random": randomise,
    }
    guest.step("write")
    for step, change in changes.items():
        guest.script.expect("^reset me\n")
        guest.monitor("stop")
        with guest.memory(START, PAGES * PAGE) as memory:
            change(memory)
        guest.reset()
        guest.step(step)
