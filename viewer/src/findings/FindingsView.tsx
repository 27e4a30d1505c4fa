// Each finding as a story to step through, beside its source.
import type { VNode } from "preact";
import type { Finding } from "../data/model";
import { fullTitleOf, titleOf } from "../data/names";
import { contains, coroutineAt, useReport } from "../data/report";
import { Code, type Decoration } from "../source/Code";
import { fullPlace, plural, shortPlace } from "../ui/format";
import { neighbour, useKeys, useLoaded } from "../ui/hooks";
import { failedUnits } from "../ui/NoFrames";
import { amend, coroutineRoute, go, href, type Route } from "../ui/route";
import { Advice, Notice, Paged, Panel } from "../ui/widgets";

type Step = Finding["notes"][number];

const ROLES: Record<string, string> = {
  borrow: "Borrow",
  death: "Death of the owner",
  suspension: "Suspension",
  use: "Use",
  finding: "Finding",
};

/** The notes, led by the finding itself unless a note is on its line. */
function stepsOf({ notes, message, location }: Finding): Step[] {
  const isTold = notes.some((note) => note.location.file === location.file && note.location.line === location.line);
  return isTold ? notes : [{ role: "finding", message, location }, ...notes];
}

export function FindingLink({
  finding,
  index,
  current,
}: {
  finding: Finding;
  index: number;
  current?: boolean;
}): VNode {
  const owner = useReport().coroutines[finding.coroutine ?? -1];
  return (
    <a class="finding" href={href({ view: "findings", finding: index })} aria-current={current}>
      <span class="tag bad">{finding.rule}</span>
      <span class="message">{finding.message}</span>
      {owner && (owner.instance ?? owner.label) && (
        <code class="owner" title={fullTitleOf(owner)}>
          {titleOf(owner)}
        </code>
      )}
      <span class="aside" title={fullPlace(finding.location)}>
        {shortPlace(finding.location)}
      </span>
    </a>
  );
}

function StepSource({
  finding,
  steps,
  current,
  choose,
}: {
  finding: Finding;
  steps: Step[];
  current: number;
  choose: (step: number) => void;
}): VNode {
  const report = useReport();
  const { file, line } = steps[current]!.location;
  const source = useLoaded(() => report.source(file), [file]);
  const stepsAt = (at: number): number[] =>
    [...steps.keys()].filter((step) => steps[step]!.location.file === file && steps[step]!.location.line === at);
  // A story can pass through other coroutines than its own.
  const place = steps[current]!.location;
  const owner = report.coroutines[finding.coroutine ?? -1];
  const id = owner && contains(owner, place) ? finding.coroutine : coroutineAt(report, place);
  const tools = (
    <>
      <span class="aside">{file}</span>
      {id !== undefined && (
        <a class="end" href={href(coroutineRoute(id, { line }))}>
          States and frame of <code>{titleOf(report.coroutines[id]!)}</code>
        </a>
      )}
    </>
  );
  const decorate = (at: number): Decoration => ({
    chosen: at === line,
    gutter: stepsAt(at).length > 0 && (
      <span class="badges">
        {stepsAt(at).map((step) => (
          <span key={step} class={`badge step ${step === current ? "chosen" : ""}`}>
            {step + 1}
          </span>
        ))}
      </span>
    ),
  });
  const onLine = (at: number): void => choose(stepsAt(at).find((step) => step > current) ?? stepsAt(at)[0] ?? current);
  return (
    <Panel title="Source" area="source" tools={tools}>
      {source &&
        ("text" in source ? (
          <Code
            label={file}
            text={source.text}
            start={line - 6}
            line={line}
            marks="steps"
            decorate={decorate}
            onLine={onLine}
          />
        ) : (
          <Notice>{source.problem}</Notice>
        ))}
    </Panel>
  );
}

function Story({ finding, route }: { finding: Finding; route: Route }): VNode {
  const owner = useReport().coroutines[finding.coroutine ?? -1];
  const steps = stepsOf(finding);
  const current = Math.min(route.step ?? 0, steps.length - 1);
  const move = (by: number): void => amend({ ...route, step: neighbour([...steps.keys()], current, by) });
  useKeys({ n: () => move(1), p: () => move(-1) });
  const tools = (
    <>
      <span class="tag bad">{finding.rule}</span>
      <span class="aside">{finding.severity}</span>
      <button class="end" disabled={current === 0} onClick={() => move(-1)}>
        Previous step
      </button>
      <button disabled={current === steps.length - 1} onClick={() => move(1)}>
        Next step
      </button>
    </>
  );
  return (
    <div class="detail">
      <Panel title="Story" area="story" tools={tools}>
        <div class="scroller prose">
          <h1>{finding.message}</h1>
          {owner && (
            <p class="concerns">
              It concerns{" "}
              <a href={href(coroutineRoute(finding.coroutine!))}>
                <code title={fullTitleOf(owner)}>{titleOf(owner)}</code>
              </a>
              .
            </p>
          )}
          <ol class="steps">
            {steps.map(({ role, message, location }, step) => (
              <li key={step}>
                <a href={href({ ...route, step })} aria-current={step === current && "step"}>
                  <span class={`badge step ${step === current ? "chosen" : ""}`}>{step + 1}</span>
                  <b>{ROLES[role] ?? "Note"}</b>
                  <span>{message}</span>
                  <span class="aside" title={fullPlace(location)}>
                    {shortPlace(location)}
                  </span>
                </a>
              </li>
            ))}
          </ol>
          <p>
            {finding.advice && (
              <>
                <b>What to do:</b> <Advice text={finding.advice} />.{" "}
              </>
            )}
            <span class="aside">
              More: <code>awaitlens explain {finding.rule}</code>
            </span>
          </p>
        </div>
      </Panel>
      <StepSource finding={finding} steps={steps} current={current} choose={(step) => go({ ...route, step })} />
    </div>
  );
}

export function FindingsView({ route }: { route: Route }): VNode {
  const report = useReport();
  const { findings } = report;
  const chosen = route.finding ?? 0;
  const move = (by: number): void => amend({ view: "findings", finding: neighbour([...findings.keys()], chosen, by) });
  useKeys({ j: () => move(1), k: () => move(-1) });
  const failed = failedUnits(report).length;
  if (findings.length === 0)
    return (
      <Notice>There are no findings{failed > 0 && `, but ${plural(failed, "unit")} could not be analysed`}.</Notice>
    );
  const finding = findings[chosen];
  return (
    <div class="master">
      <Panel title="Findings" area="choices">
        <div class="scroller">
          <Paged items={findings} page={50} including={finding && chosen}>
            {(each, index) => <FindingLink finding={each} index={index} current={index === chosen} />}
          </Paged>
        </div>
      </Panel>
      {finding ? (
        <Story finding={finding} route={{ ...route, finding: chosen }} />
      ) : (
        <Notice>This report has no finding {chosen}.</Notice>
      )}
    </div>
  );
}
