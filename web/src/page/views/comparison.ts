// Every usual search on one board, side by side.

import type { Comparison } from "../../engine.js";
import type { SearchRequest } from "../../worker/settings.js";
import { announce, byId, drawing, fill, make, reveal, table, whenChanged } from "../dom.js";
import { showButton, showOutcome } from "../fields.js";
import { isRunning, Job } from "../job.js";
import { searchName } from "../words.js";

const comparer = new Job("compare", {
  onResult({ rows }) {
    announce(`${rows.length - 1} searches are compared in the table below.`);
    requestAnimationFrame(() => reveal(byId("comparison")));
  },
});

export const compare = (search: SearchRequest) => comparer.press(search);

export function drawComparison(search: SearchRequest): void {
  const outcome = comparer.about(search);
  showButton("compare", "Compare", outcome);
  showOutcome("compare-message", outcome, isRunning(outcome) ? "Comparing…" : "");
  drawRows(outcome?.value);
}

const drawRows = whenChanged((comparison: Comparison | undefined) => {
  if (!comparison) return void fill(byId("comparison"));
  const { rows, bars, key } = comparison;
  const scale = "Boards expanded, on a logarithmic scale. An orange bar's solution is not optimal.";
  const weight = rows.some(([name]) => name?.includes(" x"))
    ? " Only the row with an x has your weight."
    : "";
  const chart = drawing(bars);
  chart.ariaHidden = "true";
  for (const label of chart.querySelectorAll("span")) label.textContent = searchName(label.textContent);
  fill(
    byId("comparison"),
    chart,
    make("p", { class: "aside" }, scale + weight),
    table("Searches compared", readable(rows)),
    rows[0]?.includes("least") && make("p", { class: "aside" }, key),
  );
});

/** A browser's clock ticks in tenths of a millisecond at best, so more digits would mislead. */
function readable(rows: string[][]): string[][] {
  const time = rows[0]?.indexOf("ms");
  const tenths = (cell: string) => cell.replace(/(\.\d)\d+$/, "$1").replace(/^0\.0$/, "<0.1");
  return rows.map((row) => row.map((cell, column) => (column === time ? tenths(cell) : searchName(cell))));
}
