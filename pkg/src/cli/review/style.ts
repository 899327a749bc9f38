/** How the report lays out the parts that it shares with the demo. */
export const PAGE_STYLE = `
body { overflow-wrap: anywhere; }
h1 { margin-bottom: 0.5rem; font-size: 1.3rem; }
h2 { font-size: 0.85rem; }
a { color: inherit; text-decoration: none; }
a[href]:hover { text-decoration: underline; }
.quote a { color: var(--accent); }
mark a { scroll-margin: 5rem; }
.tally { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin-bottom: 0.75rem; }
.tally strong, .verdict { color: var(--tone); }
details { border-top: 1px solid var(--line); }
summary { padding: 0.6rem 0; cursor: pointer; }
summary > * { margin-right: 0.4rem; }
.review, .findings, .documents { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5rem; align-content: start; }
.review:has(.sheet) { gap: 1rem 1.5rem; padding-bottom: 1.25rem; }
.sheet { padding: 0.5rem 0.8rem; white-space: pre-wrap; }
@media screen and (min-width: 52rem) {
  .review { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .documents { position: sticky; top: 0; align-self: start; max-height: 100vh; overflow-y: auto; }
}
`;
