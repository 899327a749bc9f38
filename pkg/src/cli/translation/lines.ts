// The lines on which things stand in a file.

const JSON_TOKEN = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[{}[\],]/g;

/** Gives the line, from 1, of an offset into the text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** The line of each key of a JSON or YAML text that is known to parse, by its path joined with dots. */
export async function linesOfKeys(text: string): Promise<Map<string, number>> {
  const lineAt = lineFinder(text);
  const lines = new Map<string, number>();
  const note = (path: unknown[], offset: number) => lines.set(path.join("."), lineAt(offset));
  if (/^\s*([{[]|\/[/*])/.test(text)) scanJson(text, note);
  else await scanYaml(text, note);
  return lines;
}

type Note = (path: unknown[], offset: number) => void;

function scanJson(text: string, note: Note): void {
  // An object's entry is undefined until its key is read; a list's is the index.
  const path: (string | number | undefined)[] = [];
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    const last = path.at(-1);
    if (token === "{" || token === "[") path.push(token === "[" ? 0 : undefined);
    else if (token === "}" || token === "]") path.pop();
    else if (token === ",") path[path.length - 1] = typeof last === "number" ? last + 1 : undefined;
    else if (token.startsWith('"') && typeof last !== "string") {
      if (last === undefined) path[path.length - 1] = keyOf(token);
      note(path, index);
    }
  }
}

/** A file that starts like JSON may be YAML, whose strings have more escapes. */
function keyOf(token: string): string {
  try {
    return JSON.parse(token);
  } catch {
    return token.slice(1, -1);
  }
}

async function scanYaml(text: string, note: Note): Promise<void> {
  const { isMap, isNode, isSeq, parseDocument } = await import("yaml");
  const walk = (node: unknown, path: unknown[]): void => {
    const entries = isMap(node)
      ? node.items.map(({ key, value }) => [key, key, value])
      : isSeq(node)
        ? node.items.map((item, index) => [index, item, item])
        : [];
    for (const [name, start, value] of entries) {
      if (isNode(start) && start.range) note([...path, name], start.range[0]);
      walk(value, [...path, name]);
    }
  };
  walk(parseDocument(text.replace(/\r(?!\n)/g, "\n"), { uniqueKeys: false }).contents, []);
}
