import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ComparisonView } from "./comparison/ComparisonView";
import { CoroutineView } from "./coroutine/CoroutineView";
import { titleOf } from "./data/names";
import { ReportContext, type Report } from "./data/report";
import { FindingsView } from "./findings/FindingsView";
import { GraphView, prepareGraph } from "./graph/GraphView";
import { Overview } from "./overview/Overview";
import { FilePicker, OpenAnother, useOpener, type Opener } from "./ui/FilePicker";
import { Help } from "./ui/Help";
import { number } from "./ui/format";
import { useKeys, useScrollOfPages } from "./ui/hooks";
import { usePrepare } from "./ui/prepare";
import { amend, go, href, useRoute, type Route } from "./ui/route";
import { useTheme } from "./ui/theme";
import { Advice, Notice } from "./ui/widgets";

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

const OUTDATED =
  "An earlier release wrote this result. It does not say what causes waste, or what each slot holds in each state. " +
  "`awaitlens report --from` adds the rest.";

interface ShellProps {
  tabs?: VNode[];
  /** Given where another result can take this one's place. */
  opener?: Opener;
  notice?: string | false;
  /** Each page is scrolled as the user left it. */
  page?: string;
  children: ComponentChildren;
}

function Shell({ tabs, opener, notice, page = "", children }: ShellProps): VNode {
  const main = useScrollOfPages(page);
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
        {opener && <OpenAnother opener={opener} />}
        <button onClick={showHelp}>Legend and keys</button>
        <button onClick={toggleTheme}>{dark ? "Light" : "Dark"} theme</button>
      </header>
      {opener?.problem && (
        <p role="alert" class="banner problem">
          {opener.problem}
        </p>
      )}
      {notice && (
        <p class="banner">
          <Advice text={notice} />
        </p>
      )}
      <main ref={main}>{children}</main>
      {helpDialog}
    </>
  );
}

function Views({ report, opener }: { report: Report; opener?: Opener }): VNode {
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
  const title = `${chosen ? titleOf(chosen) : current.label} – awaitlens`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);

  const links = tabs.map(({ view, label }) => (
    <a key={view} href={href(routeOf(view))} aria-current={view === current.view ? "page" : undefined}>
      {label}
    </a>
  ));
  const page = `${current.view} ${route.id}`;
  return (
    <ReportContext.Provider value={report}>
      <Shell tabs={links} opener={opener} notice={report.outdated && OUTDATED} page={page}>
        <Guarded key={page}>
          <current.View route={route} />
        </Guarded>
      </Shell>
    </ReportContext.Provider>
  );
}

function EmptyViewer(): VNode {
  const [opened, setOpened] = useState<{ report: Report; count: number }>();
  const opener = useOpener((report) => {
    // The selection in the URL is one of the result before.
    if (opened) amend({});
    setOpened((last) => ({ report, count: (last?.count ?? 0) + 1 }));
  });
  if (opened) return <Views key={opened.count} report={opened.report} opener={opener} />;
  return (
    <Shell>
      <FilePicker opener={opener} />
    </Shell>
  );
}

export const App = ({ embedded }: { embedded?: Report }): VNode =>
  embedded ? <Views report={embedded} /> : <EmptyViewer />;
