// The source, with suspensions in the gutter and the chosen variable's life beside it; or the lowered code.
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { nameOf } from "../data/names";
import { groupBy, useReport } from "../data/report";
import { Code, type Decoration } from "../source/Code";
import { clip, fileName, keyword } from "../ui/format";
import { useKeys, useLoaded } from "../ui/hooks";
import { amend, go, href } from "../ui/route";
import { Notice, Panel } from "../ui/widgets";
import { statusIn } from "./lookup";
import { selecting, useInspection } from "./selection";
import { Mark, STATUSES } from "./status";

const BADGES_ON_A_LINE = 2;

function StateBadges({ states }: { states: number[] }): VNode {
  const { coroutine, selection, select } = useInspection();
  // A crowded line shows its chosen state, and counts the others.
  const crowded = states.length > BADGES_ON_A_LINE;
  const shown = crowded ? [states.find((state) => state === selection.state) ?? states[0]!] : states;
  return (
    <span class="badges">
      {shown.map((state) => (
        <span
          key={state}
          class={`badge ${state === selection.state ? "chosen" : ""}`}
          title={`State ${state}: ${keyword(coroutine.states[state]!)}`}
          onClick={(event) => {
            event.stopPropagation();
            select({ state });
          }}
        >
          {state}
        </span>
      ))}
      {crowded && `+${states.length - 1}`}
    </span>
  );
}

/** The line of what was chosen last, since a variable and a state can be far apart. */
function useLineInSight(declaration: number | undefined, stateLine: number | undefined): number | undefined {
  const { variable, state, line } = useInspection().selection;
  const lastVariable = useRef<number>();
  return useMemo(() => {
    const isNew = variable !== lastVariable.current;
    lastVariable.current = variable;
    return line ?? (isNew ? (declaration ?? stateLine) : (stateLine ?? declaration));
  }, [variable, state, line]);
}

function Source({ file, text }: { file: string; text: string }): VNode {
  const { coroutine, route, selection, select } = useInspection();
  const { location, end, states, variables } = coroutine;
  const isHome = file === location.file;
  const statesByLine = useMemo(
    () =>
      groupBy(
        [...states.keys()].filter((state) => states[state]!.location.file === file),
        (state) => states[state]!.location.line,
      ),
    [file],
  );
  const namesByLine = useMemo(() => {
    const mentions = variables.flatMap((variable) =>
      [variable.location, ...variable.uses].map((place) => ({ variable, place })),
    );
    return groupBy(
      mentions.filter(({ place }) => place.file === file),
      ({ place }) => place.line,
    );
  }, [file]);
  const chosen = variables[selection.variable ?? -1];
  const suspension = states[selection.state ?? -1];
  const liveLines = (isHome && chosen?.live_lines) || [];
  const stateLine = suspension?.location.file === file ? suspension.location.line : undefined;
  const declaration = (chosen?.location.file === file && chosen.location.line) || undefined;
  const line = useLineInSight(declaration, stateLine);
  const elsewhere = isHome ? undefined : file;

  const decorate = (at: number): Decoration => {
    const here = statesByLine.get(at) ?? [];
    const status = here.map((state) => statusIn(states[state]!, selection)).find(Boolean);
    const isLive = liveLines.some(({ first, last }) => first <= at && at <= last);
    return {
      gutter: [
        here.length > 0 && <StateBadges states={here} />,
        (isLive || status) && <span class={`range ${isLive ? "live" : ""}`}>{status && <Mark status={status} />}</span>,
      ],
      chosen: at === line || at === stateLine,
      faded: isHome && (at < location.line || at > end.line),
      word(name) {
        const mentioned = namesByLine
          .get(at)
          ?.filter(({ variable }) => variable.name === name)
          .map(({ variable }) => variable);
        if (!mentioned?.[0]) return undefined;
        const { id } = mentioned[0];
        const role = suspension && statusIn(suspension, { variable: id });
        return {
          chosen: mentioned.some((variable) => variable === chosen),
          look: role,
          title: role && `${STATUSES[role].label} in state ${selection.state}`,
          choose: () => select({ variable: id, line: at, file: elsewhere }),
        };
      },
    };
  };
  const lastLine = useMemo(() => text.split("\n", end.line)[end.line - 1], [text]);
  const isStale = isHome && end.line > location.line && !lastLine?.includes("}");
  return (
    <>
      {isStale && (
        <Notice>Line {end.line} should end this coroutine. The file may have changed since it was analysed.</Notice>
      )}
      <Code
        label={file}
        text={text}
        start={isHome ? location.line : 1}
        line={line}
        marks="states"
        decorate={decorate}
        onLine={(at, byKey) => (byKey ? amend : go)(selecting(route, { line: at, file: elsewhere }))}
      />
      <p class="legend">
        <span>
          <span class="badge">1</span> state
        </span>
        {chosen && liveLines.length > 0 && (
          <span>
            <i class="swatch live" /> <code>{clip(nameOf(chosen), 24)}</code> is live
          </span>
        )}
        {suspension && (
          <span>
            <code class="variable used">underlined</code> by its mark in state {selection.state}
          </span>
        )}
      </p>
    </>
  );
}

export function CodePanel({ lowered }: { lowered?: string }): VNode {
  const report = useReport();
  const { coroutine, route, selection } = useInspection();
  const file = selection.file ?? coroutine.location.file;
  const source = useLoaded(() => report.source(file), [file]);
  const isLowered = route.tab === "lowered";
  useKeys({ l: () => go({ ...route, tab: isLowered ? undefined : "lowered" }) });

  const tools = (
    <>
      <a class="tab" href={href({ ...route, tab: undefined })} aria-current={!isLowered}>
        Source
      </a>
      <a class="tab" href={href({ ...route, tab: "lowered" })} aria-current={isLowered}>
        Lowered
      </a>
      <span class="aside end" title={file}>
        {isLowered ? "pseudo-C++" : fileName(file)}
      </span>
    </>
  );
  return (
    <Panel title="Code" area="source" tools={tools}>
      {isLowered ? (
        <Lowered text={lowered} />
      ) : (
        source &&
        ("text" in source ? <Source key={file} file={file} text={source.text} /> : <Notice>{source.problem}</Notice>)
      )}
    </Panel>
  );
}

function Lowered({ text }: { text?: string }): VNode {
  const { selection } = useInspection();
  const lines = useMemo(() => text?.split("\n") ?? [], [text]);
  if (text === undefined) return <Notice>A JSON result holds no lowered code. awaitlens report --from adds it.</Notice>;
  const line = lines.findIndex((each) => each.includes(`frame->index = ${selection.state};`)) + 1;
  return (
    <Code
      label="Lowered code"
      text={text}
      start={1}
      line={line || undefined}
      decorate={(at) => ({ chosen: at === line })}
    />
  );
}
