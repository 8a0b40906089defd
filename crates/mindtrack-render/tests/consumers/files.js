// The folder of rendered files that the Rust test passes.

import { readFileSync } from "node:fs";
import { join } from "node:path";

export const folder = process.argv[2];

export const read = (name) => readFileSync(join(folder, name), "utf8");

export const readJson = (name) => JSON.parse(read(name));
