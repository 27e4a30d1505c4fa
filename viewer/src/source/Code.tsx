// Highlighted C++, of which only the lines in sight are drawn.
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useReveal, useScroll, useViewport, visibleRows } from "../ui/viewport";
import { tokensIn, type Token } from "./tokens";

const LINE_HEIGHT = 19;
/** A generated table can be megabytes on one line. */
const TOKENS_ON_A_LINE = 600;

/** A member or a type can have the name of a variable on its line. */
const BEFORE_MEMBER = /(::|->|(?<!\.)\.)$/;

interface Target {
  chosen: boolean;
  look?: string;
  title?: string;
  choose: () => void;
}

export interface Decoration {
  gutter?: ComponentChildren;
  chosen?: boolean;
  faded?: boolean;
  /** Makes an identifier selectable. */
  word?: (name: string) => Target | undefined;
}

interface CodeProps {
  label: string;
  text: string;
  /** The line that is at the top at first. */
  start: number;
  /** The line to keep in sight. */
  line?: number;
  /** What the gutter keeps room for. */
  marks?: "states" | "steps";
  decorate: (line: number) => Decoration;
  onLine?: (line: number, byKey: boolean) => void;
}

function Word({ text, target }: { text: string; target: Target }): VNode {
  const onClick = (event: Event): void => {
    event.stopPropagation();
    target.choose();
  };
  return (
    <span
      class={`variable ${target.look ?? ""} ${target.chosen ? "chosen" : ""}`}
      title={target.title}
      onClick={onClick}
    >
      {text}
    </span>
  );
}

/** Plain tokens that follow one another make one text node. */
function highlighted(tokens: Token[], word: Decoration["word"]): (VNode | string)[] {
  const pieces: (VNode | string)[] = [];
  for (const [at, { text, kind }] of tokens.slice(0, TOKENS_ON_A_LINE).entries()) {
    const isName = (kind === "word" || text === "this") && !BEFORE_MEMBER.test(tokens[at - 1]?.text ?? "");
    const target = isName ? word?.(text) : undefined;
    if (target) pieces.push(<Word text={text} target={target} />);
    else if (kind && kind !== "word") pieces.push(<span class={kind}>{text}</span>);
    else pieces.push(typeof pieces.at(-1) === "string" ? (pieces.pop() as string) + text : text);
  }
  return tokens.length > TOKENS_ON_A_LINE ? [...pieces, " …"] : pieces;
}

export function Code({ label, text, start, line, marks, decorate, onLine }: CodeProps): VNode {
  const tokensOf = tokensIn(text);
  const count = useMemo(() => text.split("\n").length, [text]);
  const viewport = useViewport();
  useScroll(viewport, "left", () => 0, [text, start]);
  useScroll(viewport, "top", () => (start - 4) * LINE_HEIGHT, [text, start]);
  useReveal(viewport, line === undefined ? undefined : (line - 1) * LINE_HEIGHT, LINE_HEIGHT, 2 * LINE_HEIGHT);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !onLine) return;
    event.preventDefault();
    onLine(Math.max(1, Math.min(count, (line ?? start) + step)), true);
  };
  // Dragging over text in order to copy it is no choice of a line.
  const onClick = (at: number): void => void (getSelection()?.isCollapsed !== false && onLine?.(at, false));
  const shown = visibleRows(viewport, LINE_HEIGHT, count);
  return (
    <div
      class="scroller code"
      data-marks={marks}
      ref={viewport.ref}
      tabIndex={0}
      role="group"
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      <div class="lines" style={{ height: count * LINE_HEIGHT, "--digits": `${String(count).length}ch` }}>
        <div style={{ height: (shown[0] ?? 0) * LINE_HEIGHT }} />
        {shown.map((index) => {
          const at = index + 1;
          const { gutter, chosen, faded, word } = decorate(at);
          return (
            <div
              key={at}
              data-line={at}
              class={`line ${chosen ? "chosen" : ""} ${faded ? "faded" : ""}`}
              onClick={() => onClick(at)}
            >
              <span class="gutter">
                <span class="line-number">{at}</span>
                {gutter}
              </span>
              <code>{highlighted(tokensOf(at), word)}</code>
            </div>
          );
        })}
      </div>
    </div>
  );
}
