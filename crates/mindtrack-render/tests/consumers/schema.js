import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import Ajv from "ajv/dist/2020.js";

import { readJson } from "./files.js";

const path = new URL("../../../../docs/map.schema.json", import.meta.url);
const schema = () => JSON.parse(readFileSync(path, "utf8"));
const compile = (source) => new Ajv({ strict: true, allowUnionTypes: true }).compile(source);

test("maps follow the schema, and it describes every field that they have", () => {
  const closed = schema();
  for (const part of [closed, ...Object.values(closed.$defs)]) {
    if (part.type === "object") part.additionalProperties = false;
  }
  const validate = compile(closed);
  for (const name of ["meeting.json", "awkward.json", "empty.json"]) {
    assert(validate(readJson(name)), JSON.stringify(validate.errors));
  }
});

test("the schema refuses damaged maps", () => {
  const validate = compile(schema());
  for (const damage of [
    (map) => (map.schema = 2),
    (map) => (map.nodes = []),
    (map) => delete map.edges,
    (map) => map.mentions[0].span.pop(),
    (map) => (map.sentences[0].topic = -1),
  ]) {
    const map = readJson("meeting.json");
    damage(map);
    assert(!validate(map), String(damage));
  }
});
