// Ties the tabs, inputs, settings and results together.
import { check, type Timed } from "./check.js";
import { type Checked, watchCopyButtons } from "./copy.js";
import { find, messageOf } from "./dom.js";
import { showDraftBar, watchDraftBar } from "./draft-bar.js";
import { InputError, type Job } from "./job.js";
import { answer } from "./jobs/answer.js";
import { entities } from "./jobs/entities.js";
import { extraction } from "./jobs/extraction.js";
import { facts } from "./jobs/facts.js";
import { subtitles } from "./jobs/subtitles.js";
import { translation } from "./jobs/translation.js";
import { ask, askingFor, hasSentAnything } from "./judged.js";
import { Places } from "./places.js";
import { requestOf } from "./request.js";
import { focusedItem, lightCard, type Shown, showBusy, showDownload, showError, showReview } from "./results.js";
import type { Item } from "./review.js";
import { judgeOption, thresholdOptions, watchSettings } from "./settings.js";
import { createTabs } from "./tabs.js";
import { Workspace } from "./workspace.js";

const TYPING_PAUSE_MS = 350;
const JOBS: [Job, ...Job[]] = [answer, extraction, entities, facts, translation, subtitles];

const askButton = find<HTMLButtonElement>("#ask-judge");
const workspaces = JOBS.map((job) => new Workspace(job, { edited, pointed }));
let workspace: Workspace;
let latest: Checked | undefined;
let running = new AbortController();
let pause: ReturnType<typeof setTimeout> | undefined;

function pointed(item = focusedItem()): void {
  workspace.light(item);
  lightCard(item);
}

/** Drops the check that is under way or waiting, as its inputs are out of date. */
function restart(): AbortSignal {
  clearTimeout(pause);
  running.abort();
  running = new AbortController();
  showDraftBar(workspace, workspaces);
  showBusy(true);
  return running.signal;
}

function edited(): void {
  restart();
  pause = setTimeout(run, TYPING_PAUSE_MS);
}

async function run({ asksJudge = false } = {}): Promise<void> {
  const signal = restart();
  const { job, texts } = workspace;
  const [thresholds, judge] = [thresholdOptions(), judgeOption()];
  const key = JSON.stringify([job.id, texts, thresholds, judge]);
  const showButton = () => {
    const state = askingFor(key)?.state;
    askButton.disabled = state === "waiting" || state === "answered";
    askButton.textContent = { waiting: "Asking…", answered: "Asked", failed: "Ask again", new: "Ask the judge" }[
      state ?? "new"
    ];
  };
  try {
    const request = requestOf(job, texts);
    if (asksJudge) {
      const send = () => check(job, request, { options: { ...thresholds, judge }, onDownload: showDownload });
      ask(key, send, (result) => job.review(request, result).usage);
    }
    const asking =
      asksJudge || askingFor(key)?.isSent || askingFor(key)?.state === "answered" ? askingFor(key) : undefined;
    showButton();
    const places = new Places(job, texts);
    const show = ({ result, milliseconds }: Timed, waitsFor?: Shown["waitsFor"]) => {
      signal.throwIfAborted();
      const review = job.review(request, result);
      latest = { job, request, result, thresholds, judge: asking && judge };
      workspace.mark(review.items, places);
      const corrected = review.correction ? places.corrected(review.correction) : {};
      // Once the text has changed, the correction would undo that.
      const apply = () => signal.aborted || workspace.replace("the correction", corrected);
      const reveal = (item: Item) => workspace.reveal(item);
      const events = { pointed, reveal, ...(Object.keys(corrected).length > 0 && { apply }) };
      showReview({ review, milliseconds, waitsFor, hasSent: hasSentAnything() }, events);
    };
    const first = check(job, request, { options: { ...thresholds, nli: false }, signal });
    // Both are awaited from the start, so that neither's failure goes unhandled.
    const [, last] = await Promise.all([
      first.then((timed) => show(timed, asking?.state === "waiting" ? "judge" : "model")),
      asking?.reply ?? first.then(() => check(job, request, { options: thresholds, signal, onDownload: showDownload })),
    ]);
    show(last);
  } catch (error) {
    if (signal.aborted) return;
    running.abort();
    latest = undefined;
    const input = error instanceof InputError ? error : undefined;
    workspace.markError(messageOf(error), input?.place);
    showError(messageOf(error), input?.isEmpty);
  }
  showButton();
  showBusy(false);
}

function openTab(job: Job): void {
  workspace = workspaces[JOBS.indexOf(job)] ?? workspace;
  find("#blurb").textContent = job.blurb;
  find("#inputs").replaceChildren(...workspace.elements);
  showError("", true);
  run();
}

askButton.addEventListener("click", () => run({ asksJudge: true }));
// A file that misses an input would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
watchDraftBar(() => workspace, workspaces);
watchSettings(edited);
watchCopyButtons(() => latest);
createTabs(JOBS, openTab);
// Without one the page still works, but not offline.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
