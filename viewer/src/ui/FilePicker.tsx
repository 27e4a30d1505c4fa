// The page without data takes JSON results, by drop or from a picker.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { openFile } from "../data/openFile";
import type { Report } from "../data/report";

export interface Opener {
  open(files: FileList | null | undefined): void;
  /** Why the last file did not open. */
  problem: string;
  /** A file is being dragged over the page. */
  hovered: boolean;
}

/** Also takes what is dropped anywhere on the page. */
export function useOpener(onOpen: (report: Report) => void): Opener {
  const [problem, setProblem] = useState("");
  const [hovered, setHovered] = useState(false);
  const open: Opener["open"] = (files) => {
    const [file, another] = files ?? [];
    if (!file) return;
    setProblem(another ? "Open one file. awaitlens merge joins several." : "");
    if (!another)
      openFile(file).then(onOpen, (error: Error) => setProblem(`Cannot open ${file.name}: ${error.message}`));
  };
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovered(event.type === "dragover");
      if (event.type === "drop") open(event.dataTransfer.files);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  });
  return { open, problem, hovered };
}

const inputFor = ({ open }: Opener) =>
  ({
    type: "file",
    accept: ".json,application/json",
    "aria-label": "Result to open",
    onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
      open(input.files);
      // The same file can be picked again once it is mended.
      input.value = "";
    },
  }) as const;

export function OpenAnother({ opener }: { opener: Opener }): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>Open a result</button>
      <input ref={input} hidden {...inputFor(opener)} />
    </>
  );
}

export function FilePicker({ opener }: { opener: Opener }): VNode {
  return (
    <div class={`picker ${opener.hovered ? "hovered" : ""}`}>
      <h1>Drop a result here</h1>
      <p>
        Write one with <code>awaitlens audit --format=json -o result.json</code>. It stays in this browser.
      </p>
      <input {...inputFor(opener)} />
      <p role="alert" class="problem">
        {opener.problem}
      </p>
    </div>
  );
}
