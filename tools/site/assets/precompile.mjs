// Runs precompile.py inside Pyodide, since only its own Python can make bytecode for it.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: `${folder}/` });
await pyodide.loadPackage(["regression-metrics-course", "jedi", "micropip", "sympy"]);
pyodide.runPython(readFileSync(script, "utf8"));
for (const name of ["pages.zip", "python_stdlib.zip", "bytecode.zip"]) {
  writeFileSync(`${folder}/${name}`, pyodide.FS.readFile(`/tmp/${name}`));
}
