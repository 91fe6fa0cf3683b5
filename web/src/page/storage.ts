// Keeps the state in the browser: for this tab, and for the next one that opens.

import { type State, state, USUAL_STATE } from "./state.js";

const NAME = "taquin 1";
/** These are kept apart, so that a move in one tab does not overwrite what was typed in another. */
const APART = ["code", "answer"] as const;

const saved = new Map<string, string>();

/** A browser may refuse storage, or have no room. The page then works without. */
function inEachStore<T>(use: (store: Storage) => T): T[] {
  return (["localStorage", "sessionStorage"] as const).flatMap((name) => {
    try {
      return [use(window[name])];
    } catch {
      return [];
    }
  });
}

function parts(whole: State): [name: string, json: string][] {
  const rest: Partial<State> = { ...whole };
  for (const name of APART) delete rest[name];
  const apart = APART.map((name) => [name, { [name]: whole[name] }] as const);
  return [["rest", rest] as const, ...apart].map(([name, part]) => [`${NAME} ${name}`, JSON.stringify(part)]);
}

export function load(): State {
  const stored = parts(USUAL_STATE).flatMap(([name]) =>
    inEachStore((store) => JSON.parse(store.getItem(name) ?? "{}")),
  );
  const whole = Object.assign({ ...USUAL_STATE }, ...stored);
  for (const [name, json] of parts(whole)) saved.set(name, json);
  return whole;
}

export function save(): void {
  for (const [name, json] of parts(state)) {
    if (saved.get(name) === json) continue;
    saved.set(name, json);
    inEachStore((store) => store.setItem(name, json));
  }
}
