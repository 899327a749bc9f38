// The row of tabs, which follows the address's fragment and the arrow keys.
import { element, find } from "./dom.js";
import type { Job } from "./job.js";

/** Calls `opened` with the tab that the address names, and again whenever another is chosen. */
export function createTabs(jobs: [Job, ...Job[]], opened: (job: Job) => void): void {
  const tabs = new Map(
    jobs.map((job) => [
      job,
      element("button", { id: `tab-${job.id}`, type: "button", role: "tab", "aria-controls": "panel" }, job.title),
    ]),
  );
  const open = (job: Job) => {
    for (const [other, tab] of tabs) {
      tab.setAttribute("aria-selected", String(other === job));
      tab.tabIndex = other === job ? 0 : -1;
    }
    find("#panel").setAttribute("aria-labelledby", `tab-${job.id}`);
    opened(job);
  };
  const choose = (job: Job | undefined) => {
    if (!job) return;
    if (tabs.get(job)?.getAttribute("aria-selected") === "true") return;
    history.pushState(null, "", `#${job.id}`);
    tabs.get(job)?.focus();
    open(job);
  };
  for (const [index, [job, tab]] of [...tabs].entries()) {
    const targets: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % jobs.length,
      Home: 0,
      End: -1,
    };
    tab.addEventListener("click", () => choose(job));
    tab.addEventListener("keydown", (event) => {
      const target = targets[event.key];
      if (target === undefined) return;
      event.preventDefault();
      choose(jobs.at(target));
    });
  }
  find("#tabs").append(...tabs.values());

  const followAddress = () => open(jobs.find(({ id }) => `#${id}` === location.hash) ?? jobs[0]);
  addEventListener("hashchange", followAddress);
  followAddress();
}
