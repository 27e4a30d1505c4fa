import { useLayoutEffect, useState } from "preact/hooks";

const system = matchMedia("(prefers-color-scheme: dark)");
const KEY = "awaitlens-theme";

/** A browser may deny storage to a page. The choice then lasts until the page is loaded again. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Whether the page is dark, and a switch. It follows the system, unless the user chose the other theme. */
export function useTheme(): [boolean, () => void] {
  const [systemDark, setSystemDark] = useState(system.matches);
  const [choice, setChoice] = useState(() => withStorage((storage) => storage.getItem(KEY)));
  const dark = choice ? choice === "dark" : systemDark;
  useLayoutEffect(() => {
    const follow = (): void => setSystemDark(system.matches);
    system.addEventListener("change", follow);
    return () => system.removeEventListener("change", follow);
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  const toggle = (): void => {
    const next = dark !== systemDark ? undefined : dark ? "light" : "dark";
    withStorage((storage) => (next ? storage.setItem(KEY, next) : storage.removeItem(KEY)));
    setChoice(next);
  };
  return [dark, toggle];
}
