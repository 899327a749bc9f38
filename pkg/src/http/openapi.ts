// The OpenAPI document, from the route table and the schemas of the Rust types.
import { definitions, jobSchemas } from "../generated/schemas.js";
import { STATUS } from "./errors.js";
import { ROUTES, type Route } from "./routes.js";

const RUST_REFERENCE = "#/$defs/";
const REFERENCE = "#/components/schemas/";
/** Of the routes, which keep their shape across releases of the package. */
const API_VERSION = "1";

const object = (properties: Record<string, object>, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});
const json = (schema: object) => ({ "application/json": { schema } });
const reply = (description: string, schema: object) => ({ description, content: json(schema) });

/** The document that `GET /openapi.json` serves. */
export function openApiDocument(): object {
  const string = { type: "string" };
  const error = object({ code: { enum: Object.keys(STATUS) }, message: string });
  const health = object({ status: { enum: ["healthy", "model_off", "unhealthy"] }, error }, ["status"]);
  const healthCheck = {
    operationId: "health",
    summary: "Load the model, and say whether it loaded",
    security: [],
    responses: { 200: reply("The server works", health), 503: reply("It does not, with the cause", health) },
  };
  const paths = {
    "/health": { get: healthCheck },
    ...Object.fromEntries(ROUTES.map((route) => [route.path, { post: operation(route) }])),
  };
  const document = {
    openapi: "3.1.0",
    info: { title: "Veracade", version: API_VERSION },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { ...definitionsUsedBy(paths), Refusal: object({ error }) },
    },
  };
  return JSON.parse(JSON.stringify(document).replaceAll(RUST_REFERENCE, REFERENCE));
}

function operation({ job, summary }: Route): object {
  // `predict` does not pass through the verifier module, so it has no Rust type.
  const { request, result } = jobSchemas[job] ?? predictSchemas();
  return {
    operationId: job,
    summary,
    requestBody: { required: true, content: json(request) },
    responses: {
      200: reply("The result, whether or not the text passed", result),
      default: reply("The request was refused", { $ref: `${REFERENCE}Refusal` }),
    },
  };
}

function predictSchemas(): { request: object; result: object } {
  const probability = { type: "number", minimum: 0, maximum: 1 };
  const scores = { entailment: probability, contradiction: probability, neutral: probability };
  return {
    request: object({ premise: { type: "string" }, hypothesis: { type: "string" } }),
    result: object({ ...scores, tokens: { type: "integer" }, truncated: { type: "boolean" } }, Object.keys(scores)),
  };
}

/** Leaves out the options and the package's helper operations, which no route takes. */
function definitionsUsedBy(schema: object, used: Record<string, object> = {}): Record<string, object> {
  for (const [, name = ""] of JSON.stringify(schema).matchAll(/"#\/\$defs\/([^"]+)"/g)) {
    const definition = definitions[name];
    if (!definition || name in used) continue;
    used[name] = definition;
    definitionsUsedBy(definition, used);
  }
  return used;
}
