import { render } from "preact";
import { embeddedReport } from "./data/embedded";
import { plural } from "./ui/format";

render(<h1>{plural(embeddedReport()?.coroutines.length ?? 0, "coroutine")}</h1>, document.getElementById("app")!);
