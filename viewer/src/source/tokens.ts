// Just enough of C++'s lexical grammar to colour it.
export interface Token {
  text: string;
  kind?: string;
}

const KEYWORDS = new Set(
  `alignas alignof auto bool break case catch char char8_t char16_t char32_t class concept const const_cast consteval
  constexpr constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false
  float for friend goto if inline int long mutable namespace new noexcept nullptr operator private protected public
  reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this
  thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while`.split(
    /\s+/,
  ),
);

const PATTERNS = {
  comment: /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/,
  string:
    /(?:u8|[uUL])?(?:R"(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\.)*'?)/,
  directive: /#[ \t]*\w+/,
  number: /\d[\w.']*/,
  word: /[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*/,
};
const KINDS = Object.keys(PATTERNS);
const TOKEN = new RegExp(
  Object.entries(PATTERNS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join("|"),
  "g",
);

function kindOf({ 0: text, groups }: RegExpExecArray): string | undefined {
  if (/^co_(await|yield|return)$/.test(text)) return "suspend";
  return KEYWORDS.has(text) ? "keyword" : KINDS.find((kind) => groups![kind] !== undefined);
}

/** Gives the tokens of a line, counted from 1, and reads no further into the text than it has to. */
function tokenizer(text: string): (line: number) => Token[] {
  const lines: Token[][] = [[]];
  const add = (piece: string, kind?: string): void =>
    piece.split("\n").forEach((part, at) => {
      if (at > 0) lines.push([]);
      if (part) lines.at(-1)!.push({ text: part, kind });
    });
  let position = 0;
  return (line) => {
    while (lines.length <= line && position < text.length) {
      TOKEN.lastIndex = position;
      const match = TOKEN.exec(text);
      add(text.slice(position, match?.index));
      if (match) add(match[0], kindOf(match));
      position = match ? TOKEN.lastIndex : text.length;
    }
    return lines[line - 1] ?? [];
  };
}

let latest = { text: "", tokensOf: tokenizer("") };

/** Keeps the latest file, which the next coroutine or finding is likely to be in. */
export function tokensIn(text: string): (line: number) => Token[] {
  if (text !== latest.text) latest = { text, tokensOf: tokenizer(text) };
  return latest.tokensOf;
}
