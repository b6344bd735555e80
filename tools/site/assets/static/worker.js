// Runs the explorers' own Python, away from the page's thread.
import { loadPyodide } from "../pyodide/pyodide.mjs";

const PYTHON = `
import json
from course_utils import explorers
from course_utils.charts.live import Live

shown = {}

def answer(place, name, move):
    if place not in shown:
        shown[place] = Live(explorers.load(name))
    return json.dumps(shown[place].answer(json.loads(move)))

answer
`;

async function start() {
  const indexURL = new URL("../pyodide/", import.meta.url).href;
  const packages = fetch(`${indexURL}explorers.zip`).then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL, stdLibURL: `${indexURL}explorers-stdlib.zip` });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await packages, "zip", { extractDir });
  return pyodide.runPython(PYTHON);
}

const started = start();
onmessage = async ({ data: { place, name, move } }) => {
  try {
    postMessage({ place, reply: (await started)(place, name, JSON.stringify(move)) });
  } catch (error) {
    postMessage({ place, failure: String(error) });
  }
};
