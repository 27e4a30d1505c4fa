"""A program with a million frames in a 1 GiB heap, and the peer of `inspect`: one read of it."""

import ctypes
import json
import sys
import time
from pathlib import Path

HEADERS = Path(__file__).resolve().parent.parent / "tests/cases/inspect"
FRAMES = 1_000_000
# The fastest way to read: in pieces that stay in the processor's cache.
PIECE = 256 << 10

# Each stack has two frames, which own a string and a buffer that is full of text.
PROGRAM = f"""#include "lazy.h"
#include "stage.h"
#include <cstring>
#include <string>
#include <vector>
std::vector<std::coroutine_handle<>> waiting;
struct Wait : std::suspend_always {{
  void await_suspend(std::coroutine_handle<> frame) {{ waiting.push_back(frame); }}
}};
[[gnu::noinline]] Task receive() {{
  char buffer[1500];
  std::memset(buffer, 'x', sizeof buffer);
  asm volatile("" : : "r"(buffer) : "memory");
  co_await Wait{{}};
  write(1, buffer, sizeof buffer);
}}
[[gnu::noinline]] Task session() {{
  std::string peer(400, 'y');
  co_await receive();
  write(1, peer.data(), peer.size());
}}
int main() {{
  std::vector<Task> tasks;
  for (int count = 0; count < {FRAMES} / 2; ++count)
    tasks.emplace_back(session()).handle.resume();
  hold();
}}
"""


def read_once(pid: int) -> tuple[float, int]:
    """Gives the CPU seconds, and the bytes of all resident writable mappings."""
    libc = ctypes.CDLL(None)
    vector = ctypes.c_size_t * 2
    buffer = ctypes.create_string_buffer(PIECE)
    here = vector(ctypes.addressof(buffer), PIECE)
    pieces = []
    begin = end = 0
    for words in map(str.split, Path(f"/proc/{pid}/smaps").read_text().splitlines()):
        if "-" in words[0]:
            begin, end = (int(each, 16) for each in words[0].split("-"))
            end = end if words[1].startswith("rw") else begin
        elif words[0] == "Rss:" and int(words[1]):
            pieces += [vector(at, min(PIECE, end - at)) for at in range(begin, end, PIECE)]
    one, none = ctypes.c_ulong(1), ctypes.c_ulong(0)
    start = time.process_time()
    total = sum(libc.process_vm_readv(pid, here, one, there, one, none) for there in pieces)
    seconds = time.process_time() - start
    if total != sum(there[1] for there in pieces):
        sys.exit("cannot read the program's memory")
    return seconds, total


def pause_in(file: Path) -> float:
    """The seconds for which a snapshot paused the program. Exits unless its counts are right."""
    snapshot = json.loads(file.read_text())
    stacks = [(each["count"], len(each["frames"])) for each in snapshot["stacks"]]
    if snapshot["count"] != FRAMES or stacks != [(FRAMES // 2, 2)] or snapshot["leaked"]:
        sys.exit(f"inspect miscounted: {snapshot['count']} frames in {stacks}")
    return float(snapshot["paused_microseconds"]) / 1e6
