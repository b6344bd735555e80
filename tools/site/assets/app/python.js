// The page's line to the Python worker.

const WORKER_NAME = "python worker";

// A shared worker outlives its page for a while, so the next page finds Python already running.
function startWorker() {
  const script = new URL("worker.js", import.meta.url);
  try {
    // A reload must get a new Python, in case the old one is stuck in a download.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (isReload && localStorage.getItem(`${WORKER_NAME} is ready`) !== "yes") localStorage.setItem(WORKER_NAME, Date.now());
    localStorage.removeItem(`${WORKER_NAME} is ready`);
    const name = localStorage.getItem(WORKER_NAME) ?? "";
    const worker = new SharedWorker(script, { type: "module", name, extendedLifetime: true });
    const onFirst = ({ data }) => data.failure || localStorage.setItem(`${WORKER_NAME} is ready`, "yes");
    worker.port.addEventListener("message", onFirst, { once: true });
    return worker;
  } catch {
    return new Worker(script, { type: "module" }); // on older phones, and inside some frames
  }
}

// `onSaved` hears whether new progress could be stored.
export function startPython(onSaved) {
  const worker = startWorker();
  const port = worker.port ?? worker;
  const clients = [];
  worker.addEventListener("error", (event) => clients.forEach((client) => client.fail(event.message)));
  port.onmessage = ({ data: { place, reply, failure, saved } }) => {
    if (failure) return clients[place].fail(failure);
    clients[place].receive(reply);
    if (saved) onSaved(saved === "yes");
  };
  // A client has `receive` and `fail`. Returns the function that sends its requests.
  return function join(client) {
    const place = clients.push(client) - 1;
    return (request) => port.postMessage({ place, ...request });
  };
}
