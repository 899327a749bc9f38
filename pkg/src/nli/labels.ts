import { VeracadeError } from "../error.js";

/** Which of a model's outputs is which. A two-way model has no output for contradiction. */
export interface LabelOrder {
  entailment: number;
  contradiction: number | undefined;
  neutral: number;
  /** How many outputs there are. */
  count: number;
}

/** Reads the order from a config's `id2label`. "Not entailment" counts as neutral: it does not say the claim is false. */
export function labelOrder(id2label: Record<string, string> | undefined): LabelOrder {
  const labels = Object.entries(id2label ?? {});
  const find = (pattern: RegExp) => {
    const label = labels.find(([id, name]) => pattern.test(name) && Number(id) in labels);
    return label && Number(label[0]);
  };
  const entailment = find(/^entail/i);
  const contradiction = find(/^contradict/i);
  const neutral = find(contradiction === undefined ? /^no[nt][-_ ]?entail/i : /^neutral/i);
  if (entailment === undefined || neutral === undefined || labels.length !== (contradiction === undefined ? 2 : 3)) {
    const found = JSON.stringify(labels.map(([, name]) => name));
    const expected = "entailment, contradiction and neutral, or entailment and not_entailment";
    throw new VeracadeError("invalid_input", `id2label must name ${expected}, but has ${found}`);
  }
  return { entailment, contradiction, neutral, count: labels.length };
}
