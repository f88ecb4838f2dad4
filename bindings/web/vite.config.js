import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // The site works from any folder.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, license: { fileName: "LICENSE-JAVASCRIPT.md" } },
  worker: { format: "es" },
});
