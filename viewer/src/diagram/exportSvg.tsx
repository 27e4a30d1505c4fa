// The diagram as a file that stands alone: with a title, a legend and its styles.
import { render, type VNode } from "preact";
import { STATUSES, type Status } from "../coroutine/status";
import { labelOf, titleOf } from "../data/names";
import { clip, shortPlace } from "../ui/format";
import { frameSize } from "../ui/widgets";
import { LETTER_WIDTH, ROW_HEIGHT } from "./cards";
import { Chip, Drawing, type DrawingProps } from "./Drawing";
import { pictureOf } from "./picture";

type Subject = Pick<DrawingProps, "coroutine" | "hidden" | "waiting">;

const MARGIN = 16;
const HEAD = 48;
const COLUMN = 200;

const ARROWS = { resume: "resume", exception: "exception", destroy: "destroy", borrow: "points at" };

function Sheet({ coroutine, hidden, waiting }: Subject): VNode {
  const picture = pictureOf(coroutine);
  const marks = Object.keys(STATUSES) as Status[];
  const arrows = Object.entries(ARROWS).filter(([kind]) => !(hidden as string[]).includes(kind));
  const width = Math.max(picture.width, 2 * COLUMN);
  const height = HEAD + picture.height + marks.length * ROW_HEIGHT + 2 * MARGIN;
  const columns = Math.floor((width - 2 * MARGIN) / LETTER_WIDTH);
  return (
    <svg class="drawing" width={width} height={height} viewBox={`0 0 ${width} ${height}`}>
      <title>States of {titleOf(coroutine)}</title>
      <text class="title caption" x={MARGIN} y={20}>
        {clip(`States of ${titleOf(coroutine)}`, columns)}
      </text>
      <text class="quiet caption" x={MARGIN} y={36}>
        {clip(`${frameSize(coroutine)}, ${shortPlace(coroutine.location)}`, columns)}
      </text>
      <g transform={`translate(${(width - picture.width) / 2} ${HEAD})`}>
        <Drawing coroutine={coroutine} hidden={hidden} waiting={waiting} selection={{}} />
      </g>
      <g class="key" transform={`translate(${MARGIN} ${HEAD + picture.height + MARGIN})`}>
        {marks.map((status, at) => (
          <g key={status} class={status} transform={`translate(0 ${at * ROW_HEIGHT})`}>
            <Chip status={status} x={0} />
            <text x={24} y={4}>
              {STATUSES[status].label}
            </text>
          </g>
        ))}
        {arrows.map(([kind, label], at) => (
          <g key={kind} transform={`translate(${COLUMN + MARGIN} ${at * ROW_HEIGHT})`}>
            <g class={`arrow ${kind}`}>
              <path class="line" d="M0 0h24" />
            </g>
            <text x={32} y={4}>
              {label}
            </text>
          </g>
        ))}
      </g>
    </svg>
  );
}

/** The page's rules for drawings, with the current theme's colours written out. */
function styleOfDrawings(): string {
  const theme = getComputedStyle(document.documentElement);
  return [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))
    .filter((rule) => rule.startsWith(".drawing"))
    .join("\n")
    .replace(/var\((--[\w-]+)\)/g, (_, name: string) => theme.getPropertyValue(name));
}

/** Saves the whole diagram, where the page draws only the part in sight. */
export function exportSvg(subject: Subject): void {
  const holder = document.createElement("div");
  render(<Sheet {...subject} />, holder);
  const svg = holder.firstElementChild!;
  const style = document.createElementNS(svg.namespaceURI, "style");
  style.textContent = styleOfDrawings();
  svg.append(style);

  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  link.download = `${(labelOf(subject.coroutine).match(/[\p{L}\p{N}_]+/gu) ?? []).join("-").slice(-80)}.svg`;
  link.click();
}
