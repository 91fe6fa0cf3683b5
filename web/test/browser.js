// The browser for the tests, the benchmark and the README's picture.

import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const PAGE = new URL("../dist/index.html", import.meta.url).href;

/** FIREFOX names that browser. Without it the browser is Chromium, from CHROMIUM or else from the path. */
export const IS_FIREFOX = Boolean(process.env.FIREFOX);

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export function launch() {
  if (IS_FIREFOX) {
    // Playwright 1.65 sends a command that Debian's Firefox lacks, and no version can tell it to keep still.
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath(process.env.FIREFOX),
      firefoxUserPrefs,
    });
  }
  const executablePath = onPath(process.env.CHROMIUM ?? "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
