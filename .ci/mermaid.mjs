// Parses every Mermaid block in the files, and checks that Mermaid sees just the
// nodes and edges that were written: a title that leaks into the syntax can
// change them without being an error.
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";

globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");

let graphs = 0;
for (const file of process.argv.slice(2)) {
  for (const [, source] of readFileSync(file, "utf8").matchAll(/^```mermaid\n(.*?)\n```$/gms)) {
    await mermaid.parse(source);
    const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
    const labelled = [...db.getVertices().values()].filter((node) => node.text.startsWith(`${node.id} `));
    const got = `${db.getVertices().size} nodes, ${labelled.length} labels, ${db.getEdges().length} edges`;
    const nodes = source.match(/^ {2}T\d+\[/gm).length;
    const want = `${nodes} nodes, ${nodes} labels, ${source.match(/^ {2}T\d+ --> T\d+$/gm).length} edges`;
    if (got !== want) throw new Error(`${file}: Mermaid sees ${got}, not ${want}, in:\n${source}`);
    graphs++;
  }
}
if (graphs === 0) throw new Error("no file has a graph");
console.log(`Mermaid parsed ${graphs} graphs.`);
