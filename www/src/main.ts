// Ties the tabs, inputs, settings and results together.
import { check, type Timed } from "./check.js";
import { type Checked, watchCopyButtons } from "./copy.js";
import { element, find, messageOf } from "./dom.js";
import type { Item, Job } from "./job.js";
import { answer } from "./jobs/answer.js";
import { entities } from "./jobs/entities.js";
import { extraction } from "./jobs/extraction.js";
import { facts } from "./jobs/facts.js";
import { subtitles } from "./jobs/subtitles.js";
import { translation } from "./jobs/translation.js";
import { lightCard, showBusy, showDownload, showError, showOutcome } from "./results.js";
import { judgeOption, thresholdOptions, watchSettings } from "./settings.js";
import { createTabs } from "./tabs.js";
import { Workspace } from "./workspace.js";

const TYPING_PAUSE_MS = 350;

const examples = find<HTMLSelectElement>("#examples");
const workspaces = new Map<Job, Workspace>();
let workspace: Workspace;
let latest: Checked | undefined;
let running = new AbortController();
let pause: ReturnType<typeof setTimeout> | undefined;

function pointed(item: Item | undefined): void {
  workspace.light(item);
  lightCard(item);
}

/** Drops the check that is under way or waiting, as its inputs are out of date. */
function restart(): AbortSignal {
  clearTimeout(pause);
  running.abort();
  running = new AbortController();
  showBusy(true);
  return running.signal;
}

function edited(): void {
  restart();
  pause = setTimeout(run, TYPING_PAUSE_MS);
}

async function run(judge?: Record<string, string>): Promise<void> {
  const signal = restart();
  const { job, texts } = workspace;
  const thresholds = thresholdOptions();
  try {
    const request = job.request(texts);
    const show = ({ result, milliseconds }: Timed, isPartial: boolean) => {
      signal.throwIfAborted();
      const outcome = job.outcome(result, texts);
      latest = { job, request, result, thresholds, judge };
      workspace.mark(outcome.items);
      showOutcome({ outcome, texts, milliseconds, isPartial }, pointed);
    };
    const onFirstResult = (first: Timed) => show(first, true);
    show(
      await check(job, request, { options: { ...thresholds, judge }, signal, onFirstResult, onDownload: showDownload }),
      false,
    );
  } catch (error) {
    if (signal.aborted) return;
    latest = undefined;
    showError(messageOf(error));
  }
  showBusy(false);
}

function openTab(job: Job): void {
  workspace = workspaces.get(job) ?? new Workspace(job, { edited, pointed, failed: showError });
  workspaces.set(job, workspace);
  find("#blurb").textContent = job.blurb;
  find("#inputs").replaceChildren(...workspace.elements);
  examples.replaceChildren(...Object.keys(job.examples).map((name) => element("option", {}, name)));
  examples.value = workspace.example;
  run();
}

examples.addEventListener("change", () => {
  workspace.useExample(examples.value);
  run();
});
find("#ask-judge").addEventListener("click", () => run(judgeOption()));
// A file that misses an input would otherwise replace the page, and the edits with it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
watchSettings(edited);
watchCopyButtons(() => latest);
createTabs([entities, extraction, answer, facts, translation, subtitles], openTab);
// Without one the page still works, but not offline.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
