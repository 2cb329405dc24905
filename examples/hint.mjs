// Asks for a hint over Connect JSON, with no packages: node examples/hint.mjs [URL]
import { readFile } from "node:fs/promises";

const server = process.argv[2] ?? "http://127.0.0.1:8080";
const view = JSON.parse(await readFile(new URL("view.json", import.meta.url), "utf8"));
const response = await fetch(`${server}/funjai.v1.Funjai/SuggestMove`, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ view, budget: { timeMs: 100 } }),
});
const reply = await response.json();
if (!response.ok) throw new Error(`${reply.code}: ${reply.message}`);

// JSON leaves out a field that is 0 or empty.
for (const { text, winProbability = 0, reasons = [] } of reply.candidates.slice(0, 3)) {
  console.log(`${Math.round(100 * winProbability)}% ${text}: ${reasons.map((r) => r.text).join("; ")}`);
}
