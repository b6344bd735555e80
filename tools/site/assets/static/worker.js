// Runs the explorers' own Python, away from the page's thread. Several pages may share it.
import { loadPyodide } from "../pyodide/pyodide.mjs";

const PYTHON = `
import json
from course_utils import explorers
from course_utils.charts.live import Live

def for_one_page():
    shown = {}

    def answer(place, name, move):
        if place not in shown:
            shown[place] = Live(explorers.load(name))
        return json.dumps(shown[place].answer(json.loads(move)))

    return answer

for_one_page
`;

async function start() {
  const indexURL = new URL("../pyodide/", import.meta.url).href;
  const packages = fetch(`${indexURL}explorers.zip`).then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await packages, "zip", { extractDir });
  return pyodide.runPython(PYTHON);
}

const started = start();
// It ends if it can't start, so that a reload tries afresh.
started.catch(() => setTimeout(close, 1000));

function serve(port) {
  const answer = started.then((forOnePage) => forOnePage());
  port.onmessage = async ({ data: { place, name, move } }) => {
    try {
      port.postMessage({ place, reply: (await answer)(place, name, JSON.stringify(move)) });
    } catch (error) {
      port.postMessage({ place, failure: String(error) });
    }
  };
}

if ("onconnect" in self) self.onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
