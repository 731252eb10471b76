/** The connection takes a turn of the event loop to decode a queued message, and another to handle it. */
const QUIET_TURNS = 3;

/** The longest that a message waits, beside the one step that is under way. */
const SLICE_MS = 2;

/** Work that may be set aside, or dropped, wherever it yields. It yields a number to rest for so many milliseconds. */
export type Steps = Iterator<number | void, void>;

/** Does work a slice at a time, after the messages that are queued and with no fixed delay. */
export class Pacer {
  private steps: Steps | undefined;
  private turnsLeft = 0;
  private rest: NodeJS.Timeout | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** Drops the work that is under way. */
  start(steps: Steps): void {
    clearTimeout(this.rest);
    this.steps = steps;
    this.giveWay();
  }

  private giveWay(): void {
    if (this.turnsLeft === 0) setImmediate(() => this.turn());
    this.turnsLeft = QUIET_TURNS;
  }

  private turn(): void {
    if (--this.turnsLeft > 0) return void setImmediate(() => this.turn());
    const { steps } = this;
    const end = performance.now() + SLICE_MS;
    try {
      for (let step = steps?.next(); step && !step.done; step = steps?.next()) {
        if (step.value) return void (this.rest = setTimeout(() => this.giveWay(), step.value));
        if (performance.now() >= end) return this.giveWay();
      }
    } catch (error) {
      this.onError(error);
    }
    if (this.steps === steps) this.steps = undefined;
  }
}
