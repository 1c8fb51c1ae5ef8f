// Builds the files that the Python packages ship. With --check, it only compares them.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";

const BANNER = "/* Generated from web/ by `npm run build`. Do not edit. */";
const BUNDLES = [
  { entry: "src/app/main.tsx", out: "../service/kifu_service/server/web/static/app" },
  { entry: "src/page/main.tsx", out: "../replays/kifu_replays/render/page/static/page" },
];

process.chdir(import.meta.dirname);
execFileSync("buf", ["generate"], { stdio: "inherit" });

const isCheck = process.argv.includes("--check");
for (const { entry, out } of BUNDLES) {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    outfile: `${out}.js`,
    banner: { js: BANNER, css: BANNER },
    bundle: true,
    format: "iife",
    minify: true,
    preserveSymlinks: true,
    target: ["chrome111", "firefox115", "safari16.4"],
    write: false,
  });
  for (const { path, text } of outputFiles) {
    if (!isCheck) {
      writeFileSync(path, text);
    } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
      console.error(`${relative("..", path)} is out of date. Run npm run build in web/.`);
      process.exitCode = 1;
    }
  }
}
