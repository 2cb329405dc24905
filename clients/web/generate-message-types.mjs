// Writes the type of the page's message keys and their parameters, from the English catalogues.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { FluentResource } from "@fluent/bundle";

/** Returns the names of the variables in `node`, a part of a parsed message. */
function findVariables(node) {
  if (typeof node !== "object" || node === null) return [];
  return node.type === "var" ? [node.name] : Object.values(node).flatMap(findVariables);
}

const CATALOGUE_DIRECTORY = "../../locales/en";
const fileNames = (await readdir(CATALOGUE_DIRECTORY)).filter((name) => /^page(-.+)?\.ftl$/.test(name));
const sources = await Promise.all(
  fileNames.map((name) => readFile(`${CATALOGUE_DIRECTORY}/${name}`, "utf8")),
);
// An id that is in two files becomes a duplicate member, which is a type error.
const { body } = new FluentResource(sources.join("\n"));
const members = body.map(({ id, value }) => {
  const fields = [...new Set(findVariables(value))].map((name) => `${name}: string | number`);
  return `  "${id.replaceAll("-", ".")}": [${fields.length ? `{ ${fields.join("; ")} }` : ""}];\n`;
});
await writeFile("src/gen/messages.ts", `export interface MessageArguments {\n${members.join("")}}\n`);
