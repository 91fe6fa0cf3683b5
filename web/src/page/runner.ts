import type { Jobs, Message, News } from "../worker/main.js";
import { byId } from "./dom.js";

const SOURCE = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
/** A job that is no longer wanted gets this long to end, since a new worker must build its tables again. */
const MS_TO_FINISH = 1500;

interface Task {
  order: { job: keyof Jobs; request: unknown };
  resolve(result: never): void;
  reject(error: Error): void;
  onProgress: ((news: News) => void) | undefined;
}

/**
 * A worker that serves only the latest request. The promise of a job that is stopped, or
 * overtaken by another, never settles, so code after an `await` always has a result that is wanted.
 */
export class Runner {
  private worker: Worker | undefined;
  private running: Task | undefined;
  private wanted: Task | undefined;
  private deadline: number | undefined;

  run<Job extends keyof Jobs>(
    job: Job,
    request: Parameters<Jobs[Job]>[0],
    onProgress?: (news: News) => void,
  ): Promise<ReturnType<Jobs[Job]>> {
    return new Promise((resolve, reject) => {
      this.abandon();
      this.wanted = { order: { job, request }, resolve, reject, onProgress };
      this.start();
    });
  }

  /** Drops the job, but lets a short one end by itself. */
  abandon(): void {
    this.wanted = undefined;
    if (!this.running) return;
    this.deadline ??= setTimeout(() => {
      this.terminate();
      this.start();
    }, MS_TO_FINISH);
  }

  /** Ends the job and its worker at once. */
  stop(): void {
    this.wanted = undefined;
    this.terminate();
  }

  /** Starts the worker, which takes a moment, ahead of its first job. */
  prepare(): Worker {
    if (this.worker) return this.worker;
    this.worker = new Worker(SOURCE);
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = ({ message }) => {
      this.wanted?.reject(new Error(`this browser could not do the work: ${message}`));
      this.stop();
    };
    return this.worker;
  }

  private start(): void {
    if (this.running || !this.wanted) return;
    this.running = this.wanted;
    this.prepare().postMessage(this.running.order);
  }

  private hear(message: Message): void {
    const task = this.running === this.wanted ? this.wanted : undefined;
    if ("progress" in message) {
      task?.onProgress?.(message.progress);
      return;
    }
    if (task) this.wanted = undefined;
    if ("failure" in message && message.isFatal) this.terminate();
    this.becomeIdle();
    if ("result" in message) task?.resolve(message.result as never);
    else task?.reject(new Error(message.failure));
    this.start();
  }

  private terminate(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.becomeIdle();
  }

  private becomeIdle(): void {
    clearTimeout(this.deadline);
    this.running = this.deadline = undefined;
  }
}
