/** The library, compiled once for the page and its workers. Whatever imports this runs after it has loaded. */

import init from "../wasm/native";
import address from "../wasm/native_bg.wasm?url";

export const module = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
// The page itself only edits and draws.
await init({ module_or_path: module });
