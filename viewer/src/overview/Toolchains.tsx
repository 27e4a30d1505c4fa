// What the sizes are true for.
import type { VNode } from "preact";
import type { Unit } from "../data/model";
import { cached, groupBy, useReport, type Report } from "../data/report";
import { plural } from "../ui/format";
import { Paged } from "../ui/widgets";

export function describeToolchain({ toolchain }: Unit): string {
  if (!toolchain) return "";
  return `${toolchain.compiler} ${toolchain.optimization}, ${toolchain.standard}, ${toolchain.target}`;
}

const setupsOf = cached(({ units }: Report) => {
  const compiled = units.filter(({ toolchain }) => toolchain);
  return {
    toolchains: [...groupBy(compiled, describeToolchain)],
    flags: [...groupBy(compiled, (unit) => unit.flags.join(" "))].filter(([flags]) => flags),
    notes: [...new Set(units.flatMap((unit) => unit.notes))],
  };
});

export function Toolchains(): VNode {
  const { toolchains, flags, notes } = setupsOf(useReport());
  const [commonFlags] = flags.length === 1 ? flags[0]! : [];
  const share = (units: Unit[]): string => (units.length === 1 ? units[0]!.file : plural(units.length, "unit"));
  return (
    <div class="toolchains">
      {toolchains.map(([toolchain, units]) => (
        <p key={toolchain}>
          Sizes are for <b>{toolchain}</b>
          {toolchains.length > 1 && ` in ${share(units)}`}
        </p>
      ))}
      {commonFlags !== undefined && commonFlags.length <= 120 ? (
        <p>
          Flags: <code>{commonFlags}</code>
        </p>
      ) : (
        flags.length > 0 && (
          <details>
            <summary>{plural(flags.length, "set")} of flags</summary>
            <Paged items={flags} page={10}>
              {([text, units]) => (
                <p>
                  {share(units)}: <code>{text}</code>
                </p>
              )}
            </Paged>
          </details>
        )
      )}
      {notes.length > 0 && (
        <Paged items={notes} page={3}>
          {(note) => <p>Note: {note}</p>}
        </Paged>
      )}
    </div>
  );
}
