// Turns the texts of the page's fields into a request.

import type { Request } from "../engine.js";

export interface SearchRequest extends Request {
  /** Those that the algorithm uses, as they were typed. */
  settings: Record<string, string>;
}

/** An empty text gives nothing. */
export function wholeNumber(text: string | undefined, name: string): number | undefined {
  if (!/^\d{0,9}$/.test(text?.trim() ?? "")) throw new Error(`${name} must be a whole number`);
  return text?.trim() ? Number(text) : undefined;
}

export function withSettings({ settings, ...request }: SearchRequest): Request {
  const weight = Number(settings.weight?.replace(",", ".") || 1);
  if (!Number.isFinite(weight)) throw new Error("the weight must be a number from 1 to 100");
  return {
    ...request,
    ...settings,
    weight,
    depthLimit: wholeNumber(settings.depthLimit, "the depth limit"),
    seed: wholeNumber(settings.seed, "the seed") ?? 0,
    closedSet: settings.closedSet !== "no",
  };
}
