"""The runs of statements that bodies.py weaves into coroutines. They use tests/cases/witness.h.

An episode is steps with " / " between them. It touches only its own names, so anything may come
between two steps, and a jump may skip the rest. A step may start with a mark:

    ^  goes before the coroutine          <  goes at the top of the coroutine
    ?  may be nested, repeated or skipped

`a|b` is a choice, $ makes a name unique, SIZE is one size for the episode and NUM is any number.
OPEN declares a buffer, TEXT points into it, USE reads it, and AWAIT suspends.
MAKE is a function that returns an object, or a class.
"""

# The declaration, and the pointer.
BUFFERS = [
    ("char b$[SIZE]; / fill(b$, NUM);", "b$"),
    ('char b$[SIZE]; / std::snprintf(b$, sizeof b$, "%d", mode);', "b$"),
    ('char b$[SIZE] = "NUM";', "b$"),
    ("Blob<SIZE> b$; / fill(b$.text, NUM);", "b$.text"),
    ("`auto|Blob<SIZE>` b$ = make<SIZE>(`NUM|mode|tick()`);", "b$.data()"),
    ("Loud<SIZE> b$(NUM);", "b$.text"),
]

# Nothing stands in the way of an edit.
PLAIN = {
    "dead buffer": "OPEN / ?USE / AWAIT",
    "two buffers": "OPEN / char c$[SIZE]; / std::strcpy(c$, TEXT); / show(c$); / AWAIT",
    "early buffer": 'char b$[SIZE]`| = "NUM"| = {}`; / AWAIT / fill(b$, NUM); / show(b$);',
    "result": "OPEN / `int|const long|auto|unsigned char` n$ = show(TEXT); / AWAIT / ?say(n$);",
    "sum": "OPEN / ?total += show(TEXT); / AWAIT",
    "by value": "?`take|weigh`(MAKE<SIZE>(NUM)); / AWAIT",
    "error object": "if (mode == `0|1|2`) {\nauto e$ = MAKE<SIZE>(NUM);\ntake(e$);\n"
                    "`|co_return NUM;|throw e$;`\n} / AWAIT",
    "returned error": "?if (mode == 3) co_return take(make<SIZE>(NUM)); / AWAIT",
    "thrown": "?if (mode == 2) throw `make<SIZE>|Loud<SIZE>|Noisy<SIZE>`(NUM); / AWAIT",
    "operand": "?`|total += `co_await Send(`weigh|take`(MAKE<SIZE>(`NUM|mode|tick()`)));",
    "yielded": "?co_yield weigh(MAKE<SIZE>(NUM));",
    "awaited result": "`long|auto` n$ = co_await Send(weigh(MAKE<SIZE>(NUM))); / ?say(n$);",
    "inlined": "?`|total += `report<SIZE>(NUM); / AWAIT",
    "small values": "Pair p${NUM, mode}; / Pair q${tick(), NUM}; / bound(p$); / bound(q$); / "
                    "say(p$.second + q$.first); / AWAIT",
    "filled in a loop": "long a$[40]; / for (long &x$ : a$) x$ = mode; / say(a$[mode]); / AWAIT",
}

# Each makes p$ point into the buffer. It is read through p$ after a suspension.
LEAKS = {
    "assigned": "p$ = `TEXT|TEXT + 1|&TEXT[0]|mode ? TEXT : TEXT + 1|(tick(), TEXT)`;",
    "by a callee": "^inline void k$(const char **to, const char *s) { *to = s; } / k$(&p$, TEXT);",
    "by recursion": "^inline const char *k$(const char *s, int n) { return n ? k$(s, n - 1) : s; }"
                    " / p$ = k$(TEXT, mode);",
    "by a pointer": "^inline const char *i$(const char *s) { return s; } / ^auto *k$ = i$; / "
                    "p$ = k$(TEXT);",
    "by an override": '^struct A$ { virtual const char *f(const char *) { return ""; } }; / '
                      "^struct B$ : A$ { const char *f(const char *s) override { return s; } }; / "
                      "^B$ d$; A$ &a$ = d$; / p$ = a$.f(TEXT);",
    "by the C library": 'p$ = `std::strchr(TEXT, TEXT[0])|std::strcpy(TEXT, "NUM")|'
                        'std::strcat(TEXT, "+")|(char *)std::memset(TEXT, 65, 1)`;',
    "as bytes": "{ const char *t$ = TEXT; std::memcpy(&p$, &t$, sizeof t$); }",
    "as a number": "unsigned long u$ = (unsigned long)TEXT; / p$ = (const char *)`u$|(u$ ^ 0)`;",
    "as printed": 'char h$[32]; / std::snprintf(h$, 32, "%p", (void *)TEXT); / '
                  'std::sscanf(h$, "%p", (void **)&p$);',
    "through a view": "View v$`(TEXT)| = TEXT|; v$.point(TEXT)|; v$ = View(TEXT)`; / p$ = v$.text;",
    "through a reference": "`char &|const char &|auto &&`r$ = TEXT[0]; / p$ = &r$;",
    "through an array": 'const char *l$[] = {"", TEXT}; / for (auto x$ : l$) p$ = x$;',
    "through a lambda": "`[&] { p$ = TEXT; }()|[&](auto *s$) { p$ = s$; }(TEXT)`;",
    "through a binding": "View v$(TEXT); / auto`| &` [s$] = v$; / p$ = s$;",
    "through a throw": "try { throw +TEXT; } catch (char *s$) { p$ = s$; }",
    "by a destructor": "^struct K$ { const char *&to, *from; ~K$() { to = from; } }; / "
                       "{ K$ k${p$, TEXT}; }",
    "by a default member": "^struct K$ { const char **to, *from, *set = *to = from; }; / "
                           "(void)K${&p$, TEXT};",
    "by an inherited constructor":
        "^struct K$ { K$(const char **to, const char *s) { *to = s; } }; / "
        "^struct L$ : K$ { using K$::K$; }; / (void)L$(&p$, TEXT);",
    "by a variadic": "^inline const char *k$(int n, ...) { __builtin_va_list l; "
                     "__builtin_va_start(l, n); auto s = __builtin_va_arg(l, char *); "
                     "__builtin_va_end(l); return s; } / p$ = k$(1, TEXT);",
    "in one configuration": "DEBUG_ONLY(p$ = TEXT;)",
    "in a callee's configuration":
        "^inline const char *k$([[maybe_unused]] const char *s) {\n`#ifdef|#ifndef` NDEBUG\n"
        'return s;\n#else\nreturn "";\n#endif\n} / p$ = k$(TEXT);',
    "in a callee's assert": "^inline void k$([[maybe_unused]] const char **to, [[maybe_unused]] "
                            "const char *s) { assert((*to = s)); } / k$(&p$, TEXT);",
}
POINTER = '`^|<||^thread_local `const char *p$ = "unset";'

LIFETIMES = {
    f"leak {name}": f"{POINTER} / OPEN / {leak} / USE / AWAIT / ?show(p$);"
    for name, leak in LEAKS.items()
} | {
    "destructor": "`Noisy|Owner`<SIZE> o$(NUM); / ?weigh(o$); / AWAIT",
    "bystander": "OPEN / Noisy<16> o$(NUM); / USE / AWAIT",
    "late destructor": "Noisy<SIZE> o$(NUM); / AWAIT / Noisy<16> q$(NUM); / weigh(o$);",
    "last in a block": "{\nAWAIT\nNoisy<16> q$(NUM);\nNoisy<SIZE> o$(NUM);\nweigh(o$);\n"
                       "`|co_return tick();|risk(mode == 1);`\n}",
    "destructor in a member": "struct { Noisy<16> in{NUM}; char text[SIZE] = {}; } o$`|[1]`; / "
                              "say(sizeof o$); / AWAIT",
    "cleanup": "^inline void c$(Blob<SIZE> *blob) { weigh(*blob); } / "
               "{\n__attribute__((cleanup(c$))) Blob<SIZE> o$ = make<SIZE>(NUM);\ntick();\n}",
    "last word": "OPEN / LastWord w${TEXT}; / USE / AWAIT",
    "owned text": "Owner<SIZE> o$(NUM); / const char *p$ = o$.text; / AWAIT / ?show(p$);",
    "kept view": "OPEN / View v$(TEXT); / USE / AWAIT / ?weigh(v$);",
    "kept lambda": "OPEN / auto f$ = [`&|=`]() mutable { return show(TEXT); }; / AWAIT / ?f$();",
    "enrolled": f"{POINTER} / `Enrolled|Heir`<SIZE> o$(&p$, NUM); / AWAIT / ?show(p$);",
    "result in place": f"{POINTER} / OPEN / `Enrolled|Heir`<16> o$(&p$, show(TEXT)); / `|USE` / "
                       "AWAIT / weigh(o$); / ?show(p$);",
    "returned in place": f"{POINTER} / ^inline Enrolled<SIZE> m$(const char **to) "
                         "{ return {to, NUM}; } / auto o$ = m$(&p$); / AWAIT / ?show(p$);",
    "result object": "OPEN / `Loud|Noisy|Inward|Owner`<16> o$(show(TEXT)); / `|USE` / AWAIT / "
                     "?weigh(o$);",
    "result with an alias": f"{POINTER} / OPEN / auto o$ = MAKE<16>(NUM); / p$ = o$.text; / USE / "
                            "AWAIT / fill(o$.text, NUM); / ?show(p$);",
    "copy of inward": "Inward<SIZE> o$(NUM); / auto c$ = o$; / AWAIT / ?weigh(c$);",
    "extended": "`const auto &|auto &&`r$ = `make|Noisy|Loud`<SIZE>(NUM); / weigh(r$); / AWAIT / "
                "`|weigh(r$);`",
    "extended member": "OPEN / const auto &r$ = `make|Noisy`<16>(show(TEXT)).text; / AWAIT / "
                       "?show(r$);",
    "extended and leaked": "const auto &r$ = MAKE<SIZE>(NUM); / const char *p$ = r$.text; / "
                           "AWAIT / ?show(p$);",
    "lent": "OPEN / co_await Lend(TEXT); / AWAIT",
    "lent temporary": "?co_await Lend(`MAKE<SIZE>(NUM)|same(MAKE<SIZE>(NUM))|Owner<SIZE>(NUM)|"
                      "Inward<SIZE>(NUM)`.text);",
    "enrolled temporary": f"{POINTER} / co_await Lend((weigh(`Enrolled|Heir`<SIZE>(&p$, NUM)), "
                          "p$));",
    "noisy temporary": "?co_await Send(`weigh|take`(`Noisy|Loud|Owner`<SIZE>(NUM)));",
    "noisy argument": "Loud<SIZE> o$(NUM); / ?take(`o$|static_cast<Loud<SIZE> &&>(o$)`); / AWAIT",
    "thrown local": "try {\nLoud<SIZE> o$(NUM);\n`|AWAIT`\nreport<SIZE>(NUM);\nif (mode) throw o$;"
                    "\n} catch (const Loud<SIZE> &e$) {\nweigh(e$);\n} / AWAIT",
}

ORDER = {
    "early initialiser": "`auto b$ = make<SIZE>(tick())|Loud<SIZE> b$(NUM)|"
                         "Blob<SIZE> b${{char(65 + ticks % 9)}}`; / tick(); / AWAIT / weigh(b$);",
    "changed input": "`^|<|`int n$ = 1; / long a$[40] = {n$}; / ++n$; / AWAIT / bound(a$); / "
                     "say(a$[0]);",
    "volatile input": "volatile int n$ = NUM; / Pair p${n$, n$}; / AWAIT / n$ = 0; / bound(p$); / "
                      "say(p$.first);",
    "carried round a loop": 'char b$[SIZE] = "first"; / for (int i$ = 0; i$ < 2; ++i$) {\nAWAIT\n'
                            "show(b$);\nfill(b$, i$);\n}",
    "sequenced": "?co_await `Send(tick()).then(|(Send(tick()) << `weigh(MAKE<SIZE>(tick())));",
    "braced operands": "?co_await Send{tick(), weigh(MAKE<SIZE>(tick()))};",
    "after a comma": "int n$ = 0; / co_await Send((++n$, weigh(MAKE<SIZE>(n$))));",
    "not always evaluated": "?co_await Send(`mode && |mode ? 1 : `weigh(MAKE<SIZE>(NUM)));",
    "unevaluated": "?co_await Send(`sizeof|noexcept`(weigh(MAKE<SIZE>(tick()))) + "
                   "weigh(MAKE<SIZE>(NUM)));",
    "without braces": "`if (mode & 1)|if (mode) tick(); else|for (int i$ = 0; i$ < mode; ++i$)`\n"
                      "`co_await Send(weigh(MAKE<SIZE>(tick())))|take(make<SIZE>(NUM))`; / AWAIT",
    "in a condition": "int n$ = 0; / while (weigh(MAKE<SIZE>(n$)) && n$++ < 2) AWAIT",
    "in an initialiser": "if (auto o$ = MAKE<SIZE>(NUM); weigh(o$) > mode) AWAIT",
    "two awaits": "?co_await Send(weigh(MAKE<SIZE>(co_await Send(NUM))));",
    "jump inside": "for (int i$ = 0; i$ < 3; ++i$) {\nchar b$[SIZE];\nfill(b$, i$);\n"
                   "if (i$ == mode) `break|continue|co_return NUM`;\nshow(b$);\nAWAIT\n}",
    "throw inside": "OPEN / risk(mode == 1); / USE / AWAIT",
    "shared by cases": "switch (mode) {\ncase 0:\nchar b$[SIZE];\nfill(b$, NUM);\nshow(b$);\n"
                       "`break;|[[fallthrough]];`\ncase 1:\nfill(b$, NUM);\nshow(b$);\nbreak;\n"
                       "default:\nAWAIT\n}",
    "case in a block": "switch (mode) {\ncase 0:\nchar b$[SIZE];\nfill(b$, NUM);\nif (show(b$)) {\n"
                       "tick();\n[[fallthrough]];\ncase 1:\ntick();\n}\nbreak;\ndefault:\nAWAIT\n}",
    "leak across cases": 'const char *p$ = "unset"; / switch (mode) {\ncase 0:\nchar b$[SIZE];\n'
                         "fill(b$, NUM);\np$ = b$;\n[[fallthrough]];\ndefault:\n"
                         "AWAIT\nshow(p$);\n}",
}

# A declaration made while a buffer is in use, and a use of it after a suspension.
DECLARED = {
    "qualified": ("`const|volatile|constexpr|static|static const|thread_local` int n$ = NUM;",
                  "bound(n$);"),
    "constant": ("`const|constexpr` int n$ = 16 + NUM;", "say(sizeof(Blob<n$>));"),
    "constant or not": ("const int n$ = `NUM|__builtin_is_constant_evaluated()`;", "say(n$);"),
    "static": ("static int n$ = tick();", "say(++n$);"),
    "static object": ("static Loud<16> n$(show(TEXT));", "weigh(n$);"),
    "type": ("^using T$ = char; / `using T$ = long;|typedef long T$;|struct T$ { long x; };`",
             "say(sizeof(T$));"),
    "enumerator": ("^const int n$ = 1; / enum { n$ = NUM };", "say(n$);"),
    "hidden global": ("^int n$ = 1; / int n$ = show(TEXT);", "say(n$);"),
    "using": ("^namespace s$ { inline void f$(int) { tick(); } } / ^inline void f$(long) {} / "
              "using `s$::f$|namespace s$`;", "f$(1);"),
    "binding": ("`auto|const auto|auto &&` [x$, y$] = Pair{show(TEXT), NUM};", "say(x$ + y$);"),
    "reference": ("`long &|auto &|decltype(auto) `n$ = (total);", "++n$;"),
    "narrow": ("`char|short|bool|unsigned|float` n$ = show(TEXT);", "bound(n$); bound(+n$);"),
    "array": ("int n$[2] = {show(TEXT), NUM};", "bound(n$);"),
    "aligned": ("alignas(16) char n$ = show(TEXT);", "say(__alignof__(n$));"),
    "unused": ("[[maybe_unused]] int n$ = show(TEXT);", "assert(n$);"),
    "two in one": ("int m$ = NUM, n$ = show(TEXT) + m$;", "say(n$);"),
    "changed": ("int n$`| = 0`; / n$ = show(TEXT); / ++n$;", "say(n$);"),
    "only its type": ("long n$ = show(TEXT); / say(n$);", "which(decltype(n$)());"),
    "only when debugging": ("DEBUG_ONLY(int n$ = NUM;)", "DEBUG_ONLY(say(n$);)"),
}
# A declaration made before a buffer, and a use whose meaning a lambda might alter.
CAPTURED = {
    "binding": ("auto [x$, y$] = Pair{NUM, mode};", "say(x$ + y$);"),
    "bit-field": ("Bits n${1, 2};", "which(`n$.low|+n$.low|n$.wide - 3`);"),
    "declared type": ("`int|const int|int &&` n$ = NUM;",
                      "bound(static_cast<decltype(`n$|(n$)`)>(n$));"),
    "constexpr": ("constexpr int n$ = 16 + NUM;", "bound(n$); say(sizeof(Blob<n$>));"),
    "volatile": ("volatile int n$ = NUM;", "n$ = n$ + 1; bound(n$);"),
    "function name": ("", "say(`__func__|__FUNCTION__|__builtin_FUNCTION()`[0] == 'o');"),
    "caller's name": ("^inline void f$(const char *s = __builtin_FUNCTION()) "
                      "{ say(s[0] == 'o'); }", "f$();"),
    "caller's name in a member": ("^struct W$ { const char *s; W$(const char *t = "
                                  "__builtin_FUNCTION()) : s(t) {} };", "say(W$().s[0] == 'o');"),
    "name when debugging": ("", "DEBUG_ONLY(say(__func__[0] == 'o');)"),
    "jump in a macro": ("^#define LEAVE$(x) if (x) co_return NUM", "LEAVE$(mode == 1);"),
    "jump when debugging": ("", "DEBUG_ONLY(if (mode == 1) co_return NUM;)"),
    "await when debugging": ("", "DEBUG_ONLY(co_await Pause{};)"),
    "assertion": ("", "assert(`tick()|mode < 9|TEXT[0]`);"),
    "anonymous member": ("struct { union { int i; char c; }; } n${{NUM}};", "say(n$.i);"),
    "comment": ("", "tick(); // a comment with a } in it"),
    "raw string": ("", 'show(R"(one\n  two)");'),
    "spliced string": ("", 'show("one\\\n  two");'),
}

NAMES = {
    f"declared {name}": f"OPEN / {declaration} / `USE|?USE` / AWAIT / ?{use}"
    for name, (declaration, use) in DECLARED.items()
} | {
    f"captured {name}": f"{declaration} / OPEN / {use} / USE / AWAIT"
    for name, (declaration, use) in CAPTURED.items()
} | {
    "later use in assert": "`|^Blob<16> o$;` / auto o$ = MAKE<SIZE>(NUM); / weigh(o$); / AWAIT / "
                           "?`assert|DEBUG_ONLY`(weigh(o$));",
    "later use in a directive": "`|^Blob<16> o$;` / auto o$ = MAKE<SIZE>(NUM); / weigh(o$); / "
                                "AWAIT / `#ifdef|#ifndef` NDEBUG\nweigh(o$);\n#endif",
    "later use in a macro": "`|^Blob<16> o$;` / ^#define LOG$ `weigh|assert(weigh(o$)); (void)`"
                            "(o$) / auto o$ = MAKE<SIZE>(NUM); / weigh(o$); / AWAIT / ?LOG$;",
    "hidden use in a macro": "`|^Blob<16> o$;` / ^#define LOG$(x) DEBUG_ONLY(weigh(`o$|x##$`)) / "
                             "auto o$ = MAKE<SIZE>(NUM); / weigh(o$); / AWAIT / ?LOG$(o);",
    "earlier use in assert": '`|^char b$[8];` / char b$[SIZE] = "NUM"; / assert(show(b$)); / '
                             "AWAIT / show(b$);",
    "later size": "^char b$[8]; / OPEN / USE / AWAIT / ?say(sizeof(`b$|decltype(b$)`));",
    "later discarded use": "OPEN / USE / AWAIT / if constexpr (false) show(TEXT);",
    "several statements": "^#define BOTH$(x) show(x); `tick()|co_await Pause{}|int n$ = tick()` / "
                          "OPEN / BOTH$(TEXT); / AWAIT",
    "declaring macro": "^#define LOCAL$(x) int n$ = tick(); char x[SIZE] / LOCAL$(b$); / "
                       "fill(b$, NUM); / show(b$); / AWAIT / ?say(n$);",
    "quoted operand": "^#define TRACE$(x) (show(#x), x) / "
                      "?co_await Send(TRACE$(weigh(MAKE<SIZE>(NUM))));",
    "doubled operand": "^#define TWICE$(x) ((void)x, x) / "
                       "?co_await Send(TWICE$(weigh(MAKE<SIZE>(NUM))));",
    "redefined macro": "^#define V$ 1 / long a$[40] = {V$}; / #undef V$\n#define V$ 2 / AWAIT / "
                       "bound(a$); / say(a$[0]);",
    "initialiser's name": "^const int n$ = 1; / long a$[40] = {n$}; / const int n$ = 2; / AWAIT / "
                          "bound(a$); / say(a$[0] + n$);",
    "bound's name": "^const int n$ = SIZE; / char b$[n$]; / const int n$ = 16; / AWAIT / "
                    "fill(b$, n$); / show(b$); / say(sizeof b$);",
    "global until declared": '^char b$[16] = "global"; / show(b$); / OPEN / USE / AWAIT',
    "global until the result": "^int n$ = 1; / OPEN / say(n$); / int n$ = show(TEXT); / AWAIT / "
                               "?say(n$);",
    "two declarators": "char b$[SIZE], `c$ = 1|c$ = tick()`; / fill(b$, NUM); / show(b$); / "
                       "AWAIT / ?say(c$);",
    "operand's category": "?co_await Send(bound(`weigh(MAKE<SIZE>(NUM))|MAKE<SIZE>(NUM).text[1]|"
                          "same(MAKE<SIZE>(NUM)).text[1]|MAKE<SIZE>(NUM).text`));",
    "operand's promotion": "^inline Bits f$(const Blob<SIZE> &b) { return {1, b.text[1] + 0u}; } / "
                           "?co_await Send(which(f$(make<SIZE>(NUM)).`low|wide` `+ 0|- 999`));",
    "operand's type": "?co_await Send(which(`char|Colour|bool`(weigh(MAKE<SIZE>(NUM)) & 1)));",
    "operand's reference": "^long n$; inline long &f$(const Blob<SIZE> &) { return n$; } / "
                           "co_await Send(`++f$(make<SIZE>(NUM))|bound(f$(make<SIZE>(NUM)))`); / "
                           "say(n$);",
}

TRAPS = LIFETIMES | ORDER | NAMES
