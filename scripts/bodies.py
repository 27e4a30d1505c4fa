"""Small programs of one coroutine each, woven at random from episodes and control flow."""

import random
import re

from episodes import BUFFERS, PLAIN, TRAPS

AWAITS = ["co_await Pause{};"] * 4 + [
    "co_await Send(total);", "total += co_await Send(NUM);", "co_yield NUM;",
    "co_await Risk(mode == 3);"]
CONDITION = "`mode & 1|mode < 3|mode != 1|tick() % 2`"
# What comes before and after the body, and the function that starts it.
FORMS = [("Task body(int mode) {", "}", "body")] * 6 + [
    ("struct Server {\nlong member = 0;\nTask body(int mode) {\n++member;", "}\n} server;",
     "[](int given) { return server.body(given); }"),
    ("auto body = [](int mode) -> Task {", "};", "[](int given) { return body(given); }"),
    ("template <class T> Task body(T mode) {", "}", "body<int>")]
DEEPEST = 2


class Body:
    """The program depends on nothing but the seed and its number."""

    def __init__(self, seed: int, number: int) -> None:
        self.dice = random.Random(f"{seed} {number}")
        self.name = f"p{number}"
        self.episodes: list[str] = []
        self.globals: list[str] = []
        self.locals = ["long total = mode;"]
        self.names = 0
        # One trap can stop every edit near it, so many programs have few.
        self.trap_share = self.dice.choice([0, 0.4, 0.7, 1])
        steps = self.block(0, in_loop=False)
        opening, closing, start = self.dice.choice(FORMS)
        self.text = self.lay_out([
            f"namespace {self.name} {{", *self.globals, opening, *self.locals, *steps,
            "co_return total;", closing, f"void go() {{ drive({start}); }}", "}"])

    def suffix(self) -> str:
        # It holds the program's name too, since macros ignore namespaces.
        self.names += 1
        return f"{self.names}{self.name}"

    def expand(self, text: str) -> str:
        """Makes the choices that a text leaves open."""
        text = re.sub("`([^`]*)`", lambda found: self.dice.choice(str(found[1]).split("|")), text)
        text = re.sub("MAKE", lambda _: self.dice.choice(["make", "Loud", "Loud"]), text)
        text = re.sub("AWAIT", lambda _: self.dice.choice(AWAITS), text)
        text = re.sub("NUM", lambda _: str(self.dice.randrange(1, 100)), text)
        return text.replace("SIZE", str(self.dice.choice([24, 200, 600, 2000])))

    def episode(self) -> list[str]:
        table = TRAPS if self.dice.random() < self.trap_share else PLAIN
        name = self.dice.choice(list(table))
        self.episodes.append(name)
        declaration, pointer = self.dice.choice(BUFFERS)
        text = table[name].replace("OPEN", declaration).replace("USE", "show(TEXT);")
        text = self.expand(text.replace("TEXT", pointer)).replace("$", self.suffix())
        steps = [step for step in text.split(" / ") if step]
        self.globals += [step[1:] for step in steps if step[0] == "^"]
        self.locals += [step[1:] for step in steps if step[0] == "<"]
        return [step for step in steps if step[0] not in "^<"]

    def block(self, depth: int, in_loop: bool) -> list[str]:
        count = self.dice.choice([1, 1, 2] if depth else [1, 2, 2, 3])
        strands = [self.episode() for _ in range(count)]
        if depth < DEEPEST and self.dice.random() < (0.2 if depth else 0.5):
            strands.append([self.control(depth + 1, in_loop)])
        if depth and self.dice.random() < 0.3:
            jump = "`break|continue`" if in_loop else "`co_return total|risk(true)`"
            strands.append([self.expand(f"if (mode == `1|2|3`) {jump};")])
        self.dice.shuffle(strands)
        steps = []
        while strands:
            if self.dice.random() < 0.15:
                self.dice.shuffle(strands)
            step = strands[0].pop(0)
            steps.append(self.nest(step[1:]) if step[0] == "?" else step)
            strands = [each for each in strands if each]
        return steps

    def nest(self, step: str) -> str:
        if self.dice.random() < 0.7:
            return step
        around = self.expand(self.dice.choice([
            "{\n@\n}", f"if ({CONDITION}) {{\n@\n}}", "if (mode == 1) {\nAWAIT\n} else {\n@\n}",
            "for (int i$ = 0; i$ < 2; ++i$) {\n@\n`|AWAIT`\n}"]))
        return around.replace("$", self.suffix()).replace("@", step)

    def control(self, depth: int, in_loop: bool) -> str:
        """A statement with a new block at each @."""
        loops = ["for (int i$ = 0; i$ < 2; ++i$) {\n@\n}", "do {\n@\n} while (false);",
                 "int i$ = 0;\nwhile (i$++ < mode) {\n@\n}"]
        shape = self.dice.choice(loops + [
            "{\n@\n}", f"if ({CONDITION}) {{\n@\n}}", f"if ({CONDITION}) {{\n@\n}} else {{\n@\n}}",
            "try {\n@\n} catch (`int|...`) {\n`tick()|report<SIZE>(NUM)|throw`;\n}",
            "switch (mode) {\ncase 0: {\n@\nbreak;\n}\ncase 1:\nAWAIT\nbreak;\ndefault:\n@\n}",
            # A jump may pass a declaration only if that has no initialiser.
            "switch (mode) {\ncase 0:\nchar c$[SIZE];\nfill(c$, NUM);\nshow(c$);\n"
            "`break;|[[fallthrough]];|AWAIT\nbreak;`\ncase 2:\nAWAIT\nbreak;\ndefault: {\n@\n}\n}"])
        return re.sub("@", lambda _: "\n".join(self.block(depth, in_loop or shape in loops)),
                      self.expand(shape).replace("$", self.suffix()))

    def lay_out(self, steps: list[str]) -> str:
        """Indents, and now and then puts two statements on a line, which an edit must part."""
        text, depth = "", 0
        for line in filter(None, "\n".join(steps).splitlines()):
            depth -= line.startswith("}")
            previous = text.rstrip("\n").rpartition("\n")[2]
            if previous.endswith(";") and line.endswith(";") and self.dice.random() < 0.04:
                text = f"{text[:-1]} {line}\n"
            else:
                text += f"{'  ' * depth}{line}\n"
            depth += line.endswith("{")
        return text
