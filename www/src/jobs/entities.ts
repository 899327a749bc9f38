import { defineJob, type Item, placesIn } from "../job.js";
import { formatJson, pointerStep, valuePlaces } from "../json.js";
import { explain } from "./explain.js";

export const entities = defineJob({
  id: "entities",
  title: "Entities",
  blurb: "Names and properties that a model extracted.",
  method: "verifyEntities",
  inputs: [
    { name: "source", label: "Source" },
    { name: "entities", label: "Extracted entities", look: "code", isJson: true },
  ],
  examples: {
    "A news story": {
      source:
        "Norrvik Labs was founded in Tartu in 2011 by Marta Ilves. She had studied physics at the University of " +
        "Helsinki. In March 2024 the company raised €4.5 million from Fenwick Capital, which is based in Leeds.",
      entities: formatJson([
        { name: "Marta Ilves", type: "Person", properties: { educatedAt: "University of Helsinki" } },
        { name: "Norrvik Labs", type: "Company", properties: { founded: 2012, headquarters: "Leeds" } },
        { name: "Fenwik Capital", type: "Company" },
      ]),
    },
    "A table": {
      source:
        "| Ship | Flag | Length | Built |\n|---|---|---|---|\n| Orla Star | Ireland | 142 m | 1998 |\n" +
        "| Nordlys | Norway | 121 m | 2004 |",
      entities: formatJson([
        { name: "Orla Star", properties: { flag: "IE", length: "142 metres" } },
        { name: "Nordlys", properties: { flag: "Norway", built: 1998 } },
      ]),
    },
  },
  outcome({ passed, entities, usage }, texts) {
    const places = valuePlaces("entities", texts.entities);
    const items = entities.flatMap((entity, index): Item[] => [
      {
        ...entity,
        ...explain(entity, "entities"),
        label: entity.name,
        claim: places.get(`/${index}/name`),
        evidence: placesIn("source", entity.evidence),
      },
      ...entity.properties.map((property) => ({
        ...property,
        ...explain(property, "entities"),
        label: `${property.key}: ${JSON.stringify(property.value)}`,
        claim: places.get(`/${index}/properties${pointerStep(property.key)}`),
        evidence: placesIn("source", property.evidence),
        nested: true,
      })),
    ]);
    return { passed, items, usage };
  },
});
