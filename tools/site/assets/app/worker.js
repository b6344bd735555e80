// Runs the course's Python away from the page's thread, and saves progress. Pages may share it.
import { RUNTIME } from "./built.js";
import * as store from "./store.js";

// Pyodide waits for ever if one of its own downloads fails, so every download is watched here.
const failedDownload = new Promise((_, reject) => {
  const plainFetch = self.fetch.bind(self);
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
      response.clone().arrayBuffer().catch(reject);
      return response;
    } catch (error) {
      reject(error);
      throw error;
    }
  };
});

async function start() {
  const indexURL = new URL(RUNTIME.core, store.ROOT).href;
  const archive = fetch(new URL(RUNTIME.archive, store.ROOT)).then((response) => response.arrayBuffer());
  const lockFileURL = new URL(RUNTIME.lock, store.ROOT).href;
  const loading = import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL, lockFileURL }));
  const [pyodide, packages] = await Promise.all([loading, archive]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  return pyodide.pyimport("course_utils.practice.on_page").Page;
}

const started = Promise.race([start(), failedDownload]);
// It ends if it can't start, so that the next page tries afresh.
started.catch(() => setTimeout(close, 1000));

function serve(port) {
  const page = started.then((Page) => Page());
  page.catch(() => {}); // Each request reports the failure.
  let isUnsaved = false;

  async function answer(request) {
    const python = await page;
    // A drag needs no progress, and must not wait for it.
    if (!isUnsaved && (!request.move || request.move.kind === "open")) {
      const files = await store.progressFiles().catch(() => null);
      if (files) request.files = files.map(store.textOf);
    }
    const { reply, lines } = JSON.parse(python.answer(JSON.stringify(request)));
    if (lines && !isUnsaved) await store.appendProgress(lines).catch(() => (isUnsaved = true));
    return { reply, saved: lines && (isUnsaved ? "no" : "yes") };
  }

  let queue = Promise.resolve();
  port.onmessage = ({ data: request }) => {
    queue = queue
      .then(() => answer(request))
      .catch((error) => ({ failure: String(error) }))
      .then((result) => port.postMessage({ place: request.place, ...result }));
  };
}

if ("onconnect" in self) self.onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
