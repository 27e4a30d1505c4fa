// Which coroutines the list shows, and in what order.
import { labelOf } from "../data/names";
import { cached, findingsByCoroutine, groupBy, isOverBudget, sizeOf, wasteOf } from "../data/report";
import type { Report, Summary } from "../data/report";
import { shortName } from "../ui/format";
import type { Route } from "../ui/route";

export interface Item {
  id: number;
  summary: Summary;
  findings: number;
  label: string;
  /** The label in lower case, to sort by. */
  folded: string;
  /** What a search looks through. */
  words: string;
  /** The same for every instantiation of a template. */
  group: number;
}

export interface Row {
  /** For a group, the first of its instantiations in the list's order. */
  item: Item;
  /** Set on the row that stands for several instantiations. */
  members?: Item[];
  nested?: boolean;
}

export const itemsOf = cached((report: Report): Item[] => {
  const groups = new Map<string, number>();
  return report.coroutines.map((summary, id) => {
    const { file, line, column } = summary.location;
    const place = `${file}:${line}:${column}`;
    const key = `${summary.name} ${place}`;
    if (!groups.has(key)) groups.set(key, id);
    const findings = findingsByCoroutine(report).get(id)?.length ?? 0;
    const label = shortName(labelOf(summary));
    return {
      id,
      summary,
      findings,
      label,
      folded: label.toLowerCase(),
      words: `${key} ${summary.label ?? ""}${summary.instance ?? ""}`.toLowerCase(),
      group: groups.get(key)!,
    };
  });
});

export const FILTERS: Record<string, { label: string; accepts: (item: Item) => boolean }> = {
  self: { label: "self-referential", accepts: (item) => item.summary.self_referential },
  findings: { label: "has findings", accepts: (item) => item.findings > 0 },
  budget: { label: "over budget", accepts: (item) => isOverBudget(item.summary) },
  library: { label: "library code", accepts: (item) => item.summary.library },
  own: { label: "own code", accepts: (item) => !item.summary.library },
};

const alphabetical = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const stackOf = ({ stack }: Summary): number => Math.max(stack?.ramp ?? 0, stack?.resume ?? 0);

/** Each in the direction that a first click should give. */
const ORDERS = {
  size: (a, b) => sizeOf(b.summary) - sizeOf(a.summary),
  floor: (a, b) => (b.summary.frame?.floor ?? 0) - (a.summary.frame?.floor ?? 0),
  waste: (a, b) => wasteOf(b.summary) - wasteOf(a.summary),
  suspensions: (a, b) => b.summary.suspensions - a.summary.suspensions,
  stack: (a, b) => stackOf(b.summary) - stackOf(a.summary),
  name: (a, b) => alphabetical(a.folded, b.folded),
  location: ({ summary: { location: a } }, { summary: { location: b } }) =>
    alphabetical(a.file, b.file) || a.line - b.line,
} satisfies Record<string, (a: Item, b: Item) => number>;

export type SortKey = keyof typeof ORDERS;

export function orderOf(sort = ""): { key: SortKey; reversed: boolean } {
  const key = sort.replace(/^-/, "");
  return { key: Object.hasOwn(ORDERS, key) ? (key as SortKey) : "size", reversed: sort.startsWith("-") };
}

export function sorted(items: Item[], sort?: string): Item[] {
  const { key, reversed } = orderOf(sort);
  const compare = ORDERS[key];
  return [...items].sort(reversed ? (a, b) => compare(b, a) : compare);
}

/** Those that have most of something, with one instantiation of each template. */
export function leadersOf(items: Item[], measure: (summary: Summary) => number, count: number): Item[] {
  let leaders: Item[] = [];
  for (const item of items) {
    const rival = leaders.find(({ group }) => group === item.group) ?? leaders[count - 1];
    if (measure(item.summary) <= (rival ? measure(rival.summary) : 0)) continue;
    leaders = [...leaders.filter((each) => each !== rival), item];
    leaders.sort((a, b) => measure(b.summary) - measure(a.summary));
  }
  return leaders;
}

/** Bin N holds the sizes above 2^(N-1), up to 2^N. */
export const binOf = (size: number): number => Math.ceil(Math.log2(Math.max(size, 32)));

export const listIn = (text: string | undefined): string[] => (text ? text.split(",") : []);

export function toggled(text: string | undefined, word: string): string {
  const words = listIn(text);
  return (words.includes(word) ? words.filter((each) => each !== word) : [...words, word]).join(",");
}

export function matching(items: Item[], { search = "", only, bin }: Route): Item[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const filters = Object.entries(FILTERS).filter(([name]) => listIn(only).includes(name));
  return items.filter(
    (item) =>
      words.every((word) => item.words.includes(word)) &&
      filters.every(([, { accepts }]) => accepts(item)) &&
      (bin === undefined || (item.summary.frame && binOf(item.summary.frame.size) === bin)),
  );
}

export function rowsOf(items: Item[], open?: string): Row[] {
  const opened = new Set(listIn(open).map(Number));
  const rows: Row[] = [];
  for (const [group, members] of groupBy(items, (item) => item.group)) {
    rows.push({ item: members[0]!, members: members.length > 1 ? members : undefined });
    if (members.length > 1 && opened.has(group)) for (const item of members) rows.push({ item, nested: true });
  }
  return rows;
}
