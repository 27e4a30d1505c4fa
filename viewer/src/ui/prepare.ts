// Work done ahead, while the user reads, so that the next view opens at once.
import { useLayoutEffect, useRef } from "preact/hooks";

/** Longer than the gap between the repeats of a held key, so that what is passed over is not prepared. */
const PAUSE = 60;

/** Gives a function that runs `work` after a pause, unless it is called again first. */
export function usePrepare<Subject>(work: (subject: Subject) => Promise<unknown>): (subject: Subject) => void {
  const timer = useRef<number>();
  useLayoutEffect(() => () => clearTimeout(timer.current), []);
  return (subject) => {
    clearTimeout(timer.current);
    // The view that needs the outcome meets the same failure, and shows it.
    timer.current = setTimeout(() => work(subject).catch(() => {}), PAUSE);
  };
}
