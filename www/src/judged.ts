// What has been put to the judge during this visit. A request outlives an edit or a change of tab, and is paid for once.
import type { Timed } from "./check.js";
import type { Usage } from "./veracade.js";

interface Asking {
  reply: Promise<Timed>;
  /** `failed` may be asked again. */
  state: "waiting" | "answered" | "failed";
  /** False only once it is known that the judge was not needed. */
  isSent: boolean;
}

const askings = new Map<string, Asking>();

export function askingFor(key: string): Readonly<Asking> | undefined {
  return askings.get(key);
}

export function hasSentAnything(): boolean {
  return [...askings.values()].some(({ isSent }) => isSent);
}

export function ask(key: string, send: () => Promise<Timed>, usageOf: (result: unknown) => Usage | undefined): void {
  const earlier = askings.get(key);
  if (earlier && earlier.state !== "failed") return;
  const reply = send().then(
    (timed) => {
      const usage = usageOf(timed.result);
      asking.state = usage?.judge_failure ? "failed" : "answered";
      asking.isSent = Boolean(earlier?.isSent || usage?.judge_calls || usage?.judge_failure);
      return timed;
    },
    (error) => {
      // The options or the request were refused, which comes before anything is sent.
      Object.assign(asking, { state: "failed", isSent: earlier?.isSent ?? false });
      throw error;
    },
  );
  const asking: Asking = { reply, state: "waiting", isSent: true };
  askings.set(key, asking);
}
