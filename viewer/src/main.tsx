import { render } from "preact";
import { App } from "./App";
import { embeddedReport } from "./data/embedded";

render(<App embedded={embeddedReport()} />, document.getElementById("app")!);
