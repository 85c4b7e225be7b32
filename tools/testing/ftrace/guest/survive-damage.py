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


def change_build(memory: bytearray) -> None:
    for at in pages(memory):
        memory[at + 40:at + 60] = range(1, 21)
        head_sum = checksum((PAGES << 32) + at, memory[at:at + 64])
        words, = struct.unpack_from("<H", memory, at + 124)
        seal = checksum(head_sum, memory[at + 124:at + 128 + 4 * words])
        struct.pack_into("<QQ", memory, at + 64, head_sum, seal)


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
        "other-build": change_build,
        "version-1": partial(load_image, "version-1.txt"),
        "random": randomise,
    }
    guest.step("write")
    for step, change in changes.items():
        guest.script.expect("^reset me$")
        guest.monitor("stop")
        with guest.memory(START, PAGES * PAGE) as memory:
            change(memory)
        guest.reset()
        guest.step(step)
