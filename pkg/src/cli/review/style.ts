/** The page's style sheet. Its colours and underlines are the demo's. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6fa; --card: #fff; --line: #d5d9e4; --text: #1a1e2b; --muted: #586075;
  --accent: #3a4fd7; --good: #12703f; --bad: #b8232c; --doubt: #875800; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11141c; --card: #1a1e29; --line: #343b4e; --text: #e8eaf2; --muted: #a0a8bd;
    --accent: #97a5ff; --good: #62d394; --bad: #ff8f94; --doubt: #f0c05a; }
}
[data-status], [data-outcome] { --tone: var(--bad); --stroke: wavy; }
[data-status="supported"], [data-outcome="passed"] { --tone: var(--good); --stroke: solid; }
[data-status="uncertain"] { --tone: var(--doubt); --stroke: dashed; }
[data-status="unchecked"] { --tone: var(--muted); --stroke: dotted; }
* { box-sizing: border-box; }
body { max-width: 82rem; margin: 0 auto; padding: 1.25rem clamp(0.75rem, 3vw, 2rem) 3rem; background: var(--page);
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 0.5rem; font-size: 1.3rem; }
h2 { margin: 0 0 0.2rem; font-size: 0.85rem; }
p, ol, ul { margin: 0; padding: 0; }
a { color: inherit; text-decoration: none; }
a[href]:hover { text-decoration: underline; }
code, .code { font: 0.8rem/1.7 ui-monospace, Menlo, Consolas, monospace; }
code { padding: 0.1rem 0.3rem; border-radius: 4px; background: var(--page); }
.tally { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin-bottom: 0.75rem; list-style: none; }
.tally strong, .verdict, .badge { color: var(--tone); }
.hint, .notes, small { color: var(--muted); }
details { border-top: 1px solid var(--line); }
summary { padding: 0.6rem 0; cursor: pointer; }
summary > * { margin-right: 0.4rem; }
.review, .items, .documents { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5rem; align-content: start; }
.review { gap: 1rem; }
.items > li { display: flex; flex-wrap: wrap; gap: 0.2rem 0.75rem; justify-content: space-between; padding: 0.6rem 0.8rem;
  border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 10px; background: var(--card);
  break-inside: avoid; }
.items p { flex-basis: 100%; font-size: 0.9rem; }
.items .hint::first-letter { text-transform: uppercase; }
.badge { font-size: 0.85rem; font-weight: 600; }
.quote { padding-left: 0.6rem; border-left: 2px solid var(--line); }
.quote a { color: var(--accent); }
.notes { margin-top: 0.5rem; padding-left: 1.2rem; font-size: 0.9rem; }
.documents:not(:empty) { padding-bottom: 1.25rem; }
.sheet { padding: 0.5rem 0.8rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card);
  line-height: 1.7; white-space: pre-wrap; }
mark { background: color-mix(in srgb, var(--tone) 15%, transparent); color: inherit;
  text-decoration: underline var(--stroke) var(--tone); text-underline-offset: 0.2em; }
mark[data-evidence] { text-decoration: none; }
mark a { scroll-margin: 5rem; }
mark:has(:target) { outline: 2px solid var(--accent); }
@media screen { .sheet { max-height: 24rem; overflow-y: auto; } }
@media screen and (min-width: 52rem) {
  .review { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .items:not(:empty) { padding-bottom: 0.5rem; }
  .documents { position: sticky; top: 0; align-self: start; max-height: 100vh; overflow-y: auto; }
}
`;
