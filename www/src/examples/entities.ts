import { formatJson } from "../json.js";

export const ENTITIES_EXAMPLES = {
  "Notes of a sales call": {
    source:
      "Call with Marta Ilves, who runs procurement at Norrvik Labs. Norrvik Labs was founded in 2011 and has 140 " +
      "employees. They want a pilot before the summer. Fenwick Capital, their main investor, has to approve the budget.",
    entities: formatJson([
      { name: "Marta Ilves", type: "Person", properties: { employer: "Norrvik Labs" } },
      { name: "Norrvik Labs", type: "Company", properties: { founded: 2012, employees: 140 } },
      { name: "Fenwik Capital", type: "Company" },
    ]),
  },
  "A list of suppliers": {
    source: `| Supplier | Country | Lead time | Minimum order |
|---|---|---|---|
| Orla Packaging | Ireland | 10 days | 500 |
| Nordlys Papir | Norway | 21 days | 2,000 |`,
    entities: formatJson([
      { name: "Orla Packaging", properties: { country: "IE", lead_time: "10 days" } },
      { name: "Nordlys Papir", properties: { country: "Norway", minimum_order: 500 } },
    ]),
  },
};
