// The page without data: it takes a JSON result by drop or from a picker.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { openFile } from "../data/openFile";
import type { Report } from "../data/report";

export function FilePicker({ onOpen }: { onOpen: (report: Report) => void }): VNode {
  const [problem, setProblem] = useState("");
  const [hovered, setHovered] = useState(false);

  const open = (files: FileList | null | undefined): void => {
    const [file, another] = files ?? [];
    if (another) setProblem("Open one file. awaitlens merge joins several.");
    else if (file)
      openFile(file).then(onOpen, (error: Error) => setProblem(`Cannot open ${file.name}: ${error.message}`));
  };
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setHovered(event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer?.files);
  };
  const onPick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    open(input.files);
    // The same file can be picked again once it is mended.
    input.value = "";
  };

  return (
    <div class={`picker ${hovered ? "hovered" : ""}`} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <h1>Drop a result here</h1>
      <p>
        Write one with <code>awaitlens audit --format=json -o result.json</code>. It stays in this browser.
      </p>
      <input type="file" aria-label="Result to open" accept=".json,application/json" onChange={onPick} />
      <p role="alert" class="problem">
        {problem}
      </p>
    </div>
  );
}
