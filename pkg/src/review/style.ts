/** The colours, cards and marks of the demo and the report. An underline's shape tells statuses apart without colour. */
export const REVIEW_STYLE = `
:root { color-scheme: light dark; --page: #f5f6fa; --card: #fff; --line: #d5d9e4; --text: #1a1e2b; --muted: #586075;
  --accent: #3a4fd7; --good: #12703f; --bad: #b8232c; --doubt: #875800;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11141c; --card: #1a1e29; --line: #343b4e; --text: #e8eaf2; --muted: #a0a8bd;
    --accent: #97a5ff; --good: #62d394; --bad: #ff8f94; --doubt: #f0c05a; }
}
* { box-sizing: border-box; }
body { max-width: 82rem; margin: 0 auto; padding: 1.25rem clamp(0.75rem, 3vw, 2rem) 3rem; background: var(--page);
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1, h2, p, ol, ul { margin: 0; padding: 0; list-style: none; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.hint { color: var(--muted); font-size: 0.85rem; }

[data-status], [data-mark], [data-outcome] { --tone: var(--bad); --stroke: wavy; }
[data-status="supported"], [data-mark="supported"], [data-outcome="passed"] { --tone: var(--good); --stroke: solid; }
[data-status="uncertain"], [data-mark="uncertain"], .flagged:is([data-status="supported"], [data-mark="supported"]) {
  --tone: var(--doubt); --stroke: dashed; }
[data-status="unchecked"], [data-mark="unchecked"] { --tone: var(--muted); --stroke: dotted; }

.results, .notes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5rem; overflow-wrap: anywhere; }
.notes { gap: 0.2rem; padding: 0 0.8rem; color: var(--muted); font-size: 0.9rem; }
:is(.results, .notes):empty { display: none; }
.result, .correction { display: flex; flex-wrap: wrap; gap: 0.15rem 0.75rem; align-items: baseline;
  justify-content: space-between; padding: 0.55rem 0.8rem; border: 1px solid var(--line); border-radius: 10px;
  background: var(--card); overflow-wrap: anywhere; break-inside: avoid; }
.result { border-left: 4px solid var(--tone); }
.result > strong { flex: 1 1 9rem; min-width: min(100%, 14rem); }
.result > p { flex-basis: 100%; font-size: 0.85rem; }
.result small { color: var(--muted); font-weight: 400; }
.result u { text-decoration: underline var(--stroke) var(--tone) 1.5px; text-underline-offset: 3px; }
.result :is(del, ins) { margin-right: 0.5rem; color: var(--bad); font-weight: 600; text-decoration: none; }
.result ins { color: var(--good); }
.badge { color: var(--tone); font-size: 0.85rem; font-weight: 600; }
.quote { padding-left: 0.6rem; border-left: 2px solid var(--line); }
.advice { color: var(--doubt); }
.corrected { flex-basis: 100%; white-space: pre-wrap; }

.sheet { margin-top: 0.2rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card);
  line-height: 1.7; }
.sheet.code, .code .sheet { font: 12.5px/1.6 var(--mono); }
@media screen {
  .sheet { max-height: 24rem; overflow-y: auto; }
  .corrected { max-height: 9rem; overflow-y: auto; }
}
mark { border-radius: 3px; background: none; color: inherit; }
mark[data-mark] { background: color-mix(in srgb, var(--tone) 14%, transparent);
  text-decoration: underline var(--stroke) var(--tone) 1.5px; text-underline-offset: 3px; text-decoration-skip-ink: none; }
mark.beside { background: color-mix(in srgb, var(--tone) 6%, transparent); text-decoration: none; }
mark.evidence { background: color-mix(in srgb, var(--accent) 8%, transparent); }
mark.telling { background: color-mix(in srgb, var(--accent) 18%, transparent); }
mark:is(.lit, :has(:target)) { background: color-mix(in srgb, var(--accent) 26%, transparent);
  box-shadow: 0 0 0 1.5px var(--accent); }
`;
