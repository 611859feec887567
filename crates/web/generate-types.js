// Writes schema.d.ts, the types of the HTTP API, from the recorded schema. The page imports them as "#schema".

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const { routes, refusal, progress, $defs } = JSON.parse(readFileSync("tests/fixtures/schema-v1.json", "utf8"));

const objectOf = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const byRoute = (part) => {
  const withPart = Object.entries(routes).filter(([, route]) => route[part]);
  return objectOf(Object.fromEntries(withPart.map(([path, route]) => [path.replace("/api/", ""), route[part]])));
};

const api = { ...objectOf({ requests: byRoute("request"), answers: byRoute("answer"), refusal, progress }), $defs };
writeFileSync("schema.d.ts", await compile(api, "Api", { additionalProperties: false }));
