// Work in a worker. Its outcome is given only to those who ask with the inputs that made it.

import type { Progress } from "../engine.js";
import type { Jobs } from "../worker/main.js";
import { Runner } from "./runner.js";
import { update } from "./state.js";

/** Work that is over sooner does not turn its button into "Stop", which would only flicker. */
const MS_UNTIL_LONG = 200;

export interface Outcome<Value = unknown> {
  status: "started" | "long" | "done" | "stopped";
  /** Before it is done, as much as there is. */
  value?: Value;
  fault?: string;
  progress?: Progress;
}

export const isRunning = (outcome?: Outcome) => outcome?.status === "started" || outcome?.status === "long";

type Inputs<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Value<Name extends keyof Jobs> = ReturnType<Jobs[Name]>;

interface Options<Name extends keyof Jobs> {
  onResult?: (value: Value<Name>) => void;
  onProgress?: (progress: Progress) => void;
  /** Whether the worker ends with each job, as it must after a user's code. */
  isDisposable?: boolean;
}

export class Job<Name extends keyof Jobs> {
  readonly runner = new Runner();
  private key: string | undefined;
  private outcome: Outcome<Value<Name>> = { status: "done" };
  private timer: number | undefined;

  constructor(
    private readonly name: Name,
    private readonly options: Options<Name> = {},
  ) {}

  /** The outcome for these inputs, if they are the ones that it was started with. Work on any others is dropped. */
  about(inputs: Inputs<Name> | null): Outcome<Value<Name>> | undefined {
    if (JSON.stringify(inputs) === this.key) return this.outcome;
    if (isRunning(this.outcome)) this.forget();
    return undefined;
  }

  /** The same, but new inputs start it. `aids` help the work, and do not change what it is about. */
  follow(inputs: Inputs<Name>, aids: Partial<Inputs<Name>> = {}): Outcome<Value<Name>> {
    return this.about(inputs) ?? this.begin(inputs, aids);
  }

  start(inputs: Inputs<Name>, aids: Partial<Inputs<Name>> = {}): void {
    this.begin(inputs, aids);
    update();
  }

  /** For a button that starts the work, and stops it once it is long. */
  press(inputs: Inputs<Name>, aids: Partial<Inputs<Name>> = {}): void {
    if (this.about(inputs)?.status === "long") this.stop();
    else this.start(inputs, aids);
  }

  /** What it has so far stays. */
  stop(fault?: string): void {
    if (!isRunning(this.outcome)) return;
    clearTimeout(this.timer);
    this.runner.stop();
    this.change({ status: "stopped", ...(fault && { fault }) });
  }

  /** Ends the work at once and leaves no outcome, so that the same inputs can start it again. */
  cancel(): void {
    if (!isRunning(this.outcome)) return;
    this.runner.stop();
    this.forget();
  }

  private forget(): void {
    clearTimeout(this.timer);
    if (this.options.isDisposable) this.runner.stop();
    else this.runner.abandon();
    [this.key, this.outcome] = [undefined, { status: "done" }];
  }

  private change(more: Partial<Outcome<Value<Name>>>): void {
    this.outcome = { ...this.outcome, ...more };
    update();
  }

  private begin(inputs: Inputs<Name>, aids: Partial<Inputs<Name>>): Outcome<Value<Name>> {
    this.forget();
    [this.key, this.outcome] = [JSON.stringify(inputs), { status: "started" }];
    this.timer = setTimeout(() => this.change({ status: "long" }), MS_UNTIL_LONG);
    const end = (result: { value: Value<Name> } | { fault: string }) => {
      clearTimeout(this.timer);
      if (this.options.isDisposable) this.runner.stop();
      this.outcome = { status: "done", ...result };
      if ("value" in result) this.options.onResult?.(result.value);
      update();
    };
    const hear = (news: Progress | { partial: unknown }) => {
      if ("partial" in news) return this.change({ value: news.partial as Value<Name> });
      this.options.onProgress?.(news);
      this.change({ progress: news });
    };
    this.runner.run(this.name, { ...inputs, ...aids }, hear).then(
      (value) => end({ value }),
      (error: Error) => end({ fault: error.message }),
    );
    return this.outcome;
  }
}
