import { useLayoutEffect, useState } from "preact/hooks";

const system = matchMedia("(prefers-color-scheme: dark)");

/** Whether the page is dark, and a switch. It starts as the system is, and changes with it. */
export function useTheme(): [boolean, () => void] {
  const [dark, setDark] = useState(system.matches);
  useLayoutEffect(() => {
    const follow = (): void => setDark(system.matches);
    system.addEventListener("change", follow);
    return () => system.removeEventListener("change", follow);
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  return [dark, () => setDark(!dark)];
}
