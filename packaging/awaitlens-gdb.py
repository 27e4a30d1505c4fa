"""gdb commands for C++20 coroutines: awaitlens list, awaitlens bt and awaitlens frame.

Load them with `source awaitlens-gdb.py`. They only draw what `awaitlens inspect` computes.
"""
import contextlib
import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

import gdb  # type: ignore[import]

Json = dict[str, Any]

INSTALLED = Path(__file__).resolve().parent.parent.parent / "bin/awaitlens"


class Input(gdb.Parameter):  # type: ignore[misc]
    """The INPUT of awaitlens inspect, such as `-p build` or `--from frames.json`."""

    set_doc = "Set what awaitlens analyses."
    show_doc = "Show what awaitlens analyses."

    def __init__(self) -> None:
        super().__init__("awaitlens-input", gdb.COMMAND_DATA, gdb.PARAM_STRING_NOESCAPE)


INPUT = Input()
# By inferior and INPUT, until the program runs on.
snapshots: dict[tuple[int, str], Json] = {}


@contextlib.contextmanager
def core() -> Iterator[str]:
    """A process has one tracer only, so gdb dumps it, to memory."""
    files = gdb.execute("info files", to_string=True)
    if loaded := re.search(r"core dump file:\s+[`\"](.*)['\"], file type", files):
        yield loaded[1]
        return
    with os.fdopen(os.memfd_create("core")) as dump:
        path = f"/proc/{os.getpid()}/fd/{dump.fileno()}"
        gdb.execute(f"generate-core-file {path}", to_string=True)
        yield path


def inspect(*arguments: str) -> str:
    program = gdb.current_progspace().filename
    if not program or not gdb.selected_inferior().threads():
        raise gdb.GdbError("There is no process and no core.")
    command = [str(INSTALLED) if INSTALLED.is_file() else "awaitlens", "inspect"]
    with core() as path:
        command += ["--core", path, "--program", program, *arguments]
        try:
            done = subprocess.run(command + shlex.split(INPUT.value or ""), capture_output=True,
                                  stdin=subprocess.DEVNULL, text=True, errors="replace")
        except (OSError, ValueError) as cause:
            raise gdb.GdbError(f"Cannot run awaitlens: {cause}") from cause
    if done.returncode != 0:
        raise gdb.GdbError(done.stderr.strip())
    return done.stdout


def snapshot() -> Json:
    key = (gdb.selected_inferior().num, INPUT.value)
    if key not in snapshots:
        snapshots[key] = json.loads(inspect("--frames", "--format=json"))
        snapshots[key]["by_address"] = {each["address"]: each for each in snapshots[key]["frames"]}
    return snapshots[key]


def frame_at(expression: str) -> Json:
    """Takes an address, or a coroutine_handle."""
    if not expression:
        raise gdb.GdbError("Give a frame's address; `awaitlens list` has them.")
    try:
        value = gdb.parse_and_eval(expression)
        while (kind := value.type.strip_typedefs()).code == gdb.TYPE_CODE_STRUCT and kind.fields():
            value = value[kind.fields()[0]]
        address = int(value)
    except gdb.error as cause:
        raise gdb.GdbError(str(cause)) from cause
    frame: Optional[Json] = snapshot()["by_address"].get(address)
    if frame is None:
        raise gdb.GdbError(f"There is no coroutine's frame at {address:#x}.")
    return frame


def state_of(frame: Json) -> Optional[Json]:
    if "state_index" not in frame:
        return None
    state: Json = snapshot()["coroutines"][frame["coroutine"]]["states"][frame["state_index"]]
    return state


def describe(frame: Json) -> str:
    text = f"{frame['address']:#x} {frame['name']}"
    if state := state_of(frame):
        lines = " or ".join(str(each["line"]) for each in [state["location"],
                                                           *state["alternatives"]])
        text += f" at {state['location']['file']}:{lines}: {state['text']}"
    else:
        text += f", {frame['status']}"
    text += "".join(f" ({mark})" for mark in ("leaked", "uncertain") if frame[mark])
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text)


def types_in_debug_information(frame: Json, variable: Json) -> Iterator[Any]:
    """The variable is described in some scope of one of its coroutine's functions."""
    for function in map(gdb.block_for_pc, frame["functions"]):
        while function and function.superblock and not function.superblock.is_static:
            function = function.superblock
        if not function or not function.function:
            continue
        # A block does not list those inside it.
        for block in [function, *map(gdb.block_for_pc, range(function.start, function.end))]:
            yield from (symbol.type for symbol in block or []
                        if (symbol.name, symbol.line) == (variable["name"], variable["line"]))


def type_named(name: str) -> Any:
    """gdb looks up only a plain name, but parses a cast."""
    if name.endswith("&"):
        return type_named(name.rstrip("&")).reference()
    element, bracket, bounds = name.partition("[")
    cast = f"({element} (*){bracket}{bounds})0" if bracket else f"({name} *)0"
    return gdb.parse_and_eval(cast).type.target()


def type_of(frame: Json, variable: Json) -> Any:
    for found in types_in_debug_information(frame, variable):
        if found.sizeof == variable["size"]:
            return found
    with contextlib.suppress(gdb.error):
        if (found := type_named(variable["type"])).sizeof == variable["size"]:
            return found
    return None


def value_of(frame: Json, variable: Json) -> str:
    if "offset" not in variable:
        return "<dead>" if variable["status"] == "dead" else "<optimized out>"
    address = frame["address"] + variable["offset"]
    kind = type_of(frame, variable)
    if kind is None:
        return f"<at {address:#x}; gdb does not know the type>"
    try:
        value = gdb.Value(address).cast(kind.pointer()).dereference()
        text = value.format_string(deref_refs=True)
    except gdb.error as cause:
        return f"<{cause}>"
    return f"{text} <may lag>" if variable["status"] == "may_lag" else str(text)


class Prefix(gdb.Command):  # type: ignore[misc]
    """Show the coroutines of the process or the core. See also `set awaitlens-input`."""

    def __init__(self) -> None:
        super().__init__("awaitlens", gdb.COMMAND_DATA, prefix=True)


class List(gdb.Command):  # type: ignore[misc]
    """List each coroutine's frame, with its address and where it waits.
Usage: awaitlens list [TEXT]
With TEXT, list only the lines that contain it."""

    def __init__(self) -> None:
        super().__init__("awaitlens list", gdb.COMMAND_DATA)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        self.dont_repeat()
        for line in map(describe, snapshot()["frames"]):
            if argument in line:
                print(line)
        for note in snapshot()["notes"]:
            print(f"Note: {note}.")


class Backtrace(gdb.Command):  # type: ignore[misc]
    """Show async stacks, innermost first.
Usage: awaitlens bt [ADDRESS]
With ADDRESS, show that frame and those that await it. Without, show all stacks, grouped."""

    def __init__(self) -> None:
        super().__init__("awaitlens bt", gdb.COMMAND_STACK, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        self.dont_repeat()
        if not argument:
            print(inspect(), end="")
            return
        chain = [frame_at(argument)]
        while "parent" in chain[-1]:
            chain.append(snapshot()["by_address"][chain[-1]["parent"]])
        for depth, frame in enumerate(chain):
            print(f"#{depth}  {describe(frame)}")


class Frame(gdb.Command):  # type: ignore[misc]
    """Show a suspended frame's state and its variables.
Usage: awaitlens frame ADDRESS
ADDRESS is any expression, and may be a coroutine_handle.
A value that "may lag" lacks any arithmetic on it that the optimiser has put off."""

    def __init__(self) -> None:
        super().__init__("awaitlens frame", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        self.dont_repeat()
        frame = frame_at(argument)
        print(describe(frame))
        for variable in (state_of(frame) or {}).get("variables", []):
            print(f"  {variable['name']}: {variable['type']} = {value_of(frame, variable)}")


for events in (gdb.events.cont, gdb.events.exited, gdb.events.memory_changed,
               gdb.events.inferior_call, gdb.events.new_objfile, gdb.events.new_thread):
    events.connect(lambda _: snapshots.clear())
Prefix()
List()
Backtrace()
Frame()
