// Runs the course's Python away from the page's thread, and saves progress. Pages may share it.
import { RUNTIME } from "./built.js";
import * as store from "./store.js";

const plainFetch = self.fetch.bind(self);

async function download(...request) {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  return response;
}

// Pyodide waits for ever if one of its own downloads fails, so each of them is watched here.
const failedDownload = new Promise((_, reject) => {
  self.fetch = (...request) => {
    const arriving = download(...request);
    arriving.then((response) => response.clone().arrayBuffer()).catch(reject);
    return arriving;
  };
});

async function start() {
  let archive;
  // This runs when Python's own files have arrived. So the course arrives while Python starts.
  async function fsInit() {
    const arriving = download(new URL(RUNTIME.archive, store.ROOT));
    archive = arriving.then((response) => response.blob());
    await Promise.race([arriving, archive]).catch(() => {}); // `archive` reports a failure below.
  }
  const indexURL = new URL(RUNTIME.core, store.ROOT).href;
  const lockFileURL = new URL(RUNTIME.lock, store.ROOT).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, lockFileURL, fsInit });
  const packages = await (await archive).arrayBuffer();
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
