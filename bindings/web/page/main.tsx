import { render } from "preact";

import { App } from "./App";
import { listen } from "./listeners";
import { restore } from "./storage";

await restore();
listen();
const root = document.getElementById("root");
root?.replaceChildren();
if (root) render(<App />, root);
