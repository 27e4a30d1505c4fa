import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ComparisonView } from "./comparison/ComparisonView";
import { CoroutineView } from "./coroutine/CoroutineView";
import { ReportContext, type Report } from "./data/report";
import { FindingsView } from "./findings/FindingsView";
import { GraphView, prepareGraph } from "./graph/GraphView";
import { Overview } from "./overview/Overview";
import { FilePicker } from "./ui/FilePicker";
import { Help } from "./ui/Help";
import { number, shortName } from "./ui/format";
import { useKeys } from "./ui/hooks";
import { usePrepare } from "./ui/prepare";
import { go, href, useRoute, type Route } from "./ui/route";
import { useTheme } from "./ui/theme";
import { Notice } from "./ui/widgets";

interface Tab {
  view: string;
  label: string;
  View: (props: { route: Route }) => VNode | null;
}

function tabsOf(report: Report): Tab[] {
  return [
    { view: "overview", label: "Overview", View: Overview },
    { view: "coroutine", label: "Coroutine", View: CoroutineView },
    { view: "findings", label: `Findings (${number(report.findings.length)})`, View: FindingsView },
    { view: "graph", label: "Await graph", View: GraphView },
    ...(report.comparison ? [{ view: "comparison", label: "Comparison", View: ComparisonView }] : []),
  ];
}

function Guarded({ children }: { children: ComponentChildren }): VNode {
  const [error] = useErrorBoundary() as [Error | undefined, unknown];
  return error ? <Notice>This view cannot be shown. {error.message}</Notice> : <>{children}</>;
}

function Shell({ tabs, children }: { tabs?: VNode[]; children: ComponentChildren }): VNode {
  const [dark, toggleTheme] = useTheme();
  const help = useRef<HTMLDialogElement>(null);
  const helpDialog = useMemo(() => <Help dialog={help} />, []);
  const showHelp = (): void => help.current?.showModal();
  useKeys({ t: toggleTheme, "?": showHelp });
  return (
    <>
      <header class="top">
        <span class="brand">
          await<b>lens</b>
        </span>
        <nav aria-label="Views">{tabs}</nav>
        <button onClick={showHelp}>Legend and keys</button>
        <button onClick={toggleTheme}>{dark ? "Light" : "Dark"} theme</button>
      </header>
      <main>{children}</main>
      {helpDialog}
    </>
  );
}

function Views({ report }: { report: Report }): VNode {
  const route = useRoute();
  const tabs = tabsOf(report);
  const current = tabs.find(({ view }) => view === route.view) ?? tabs[0]!;
  // Each tab returns to where the user left it.
  const lastRoutes = useRef(new Map<string, Route>()).current.set(current.view, route);
  const routeOf = (view: string): Route => lastRoutes.get(view) ?? { view };

  const prepare = usePrepare(prepareGraph);
  useLayoutEffect(() => prepare(report), [report]);

  const [searches, setSearches] = useState(0);
  const search = (): void => {
    go(routeOf("overview"));
    setSearches(searches + 1);
  };
  useLayoutEffect(() => {
    const box = document.querySelector<HTMLInputElement>("input[type=search]");
    if (!box || searches === 0) return;
    box.closest("section")?.scrollIntoView({ block: "nearest" });
    box.focus();
    box.select();
  }, [searches]);
  useKeys({ "/": search, ...Object.fromEntries(tabs.map(({ view }, at) => [at + 1, () => go(routeOf(view))])) });

  const chosen = current.view === "coroutine" && route.id !== undefined ? report.coroutines[route.id] : undefined;
  const title = `${chosen ? shortName(chosen.name) : current.label} – awaitlens`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);

  const links = tabs.map(({ view, label }) => (
    <a key={view} href={href(routeOf(view))} aria-current={view === current.view ? "page" : undefined}>
      {label}
    </a>
  ));
  return (
    <Shell tabs={links}>
      <Guarded key={`${current.view} ${route.id}`}>
        <current.View route={route} />
      </Guarded>
    </Shell>
  );
}

export function App({ embedded }: { embedded?: Report }): VNode {
  const [report, setReport] = useState(embedded);
  if (!report)
    return (
      <Shell>
        <FilePicker onOpen={setReport} />
      </Shell>
    );
  return (
    <ReportContext.Provider value={report}>
      <Views report={report} />
    </ReportContext.Provider>
  );
}
