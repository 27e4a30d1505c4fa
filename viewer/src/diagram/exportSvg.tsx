import { render } from "preact";
import { Drawing, type DrawingProps } from "./Drawing";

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
export function exportSvg({ coroutine, hidden }: Pick<DrawingProps, "coroutine" | "hidden">): void {
  const holder = document.createElement("div");
  render(<Drawing coroutine={coroutine} hidden={hidden} selection={{}} />, holder);
  const svg = holder.firstElementChild!;
  const style = document.createElementNS(svg.namespaceURI, "style");
  style.textContent = styleOfDrawings();
  svg.prepend(style);

  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  link.download = `${coroutine.name.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(-80)}.svg`;
  link.click();
}
