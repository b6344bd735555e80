// Connects each explorer on the page to Python, which runs in a worker.
import { connect } from "./canvas.js";

const holders = [...document.querySelectorAll("[data-explorer]")];
const worker = startWorker(new URL("worker.js", import.meta.url));
const port = worker.port ?? worker;
const say = (holder, text) => (holder.querySelector(".mc-status span").textContent = text);

// A shared worker outlives its page for a while, so the next one finds Python already running.
function startWorker(script) {
  try {
    return new SharedWorker(script, { type: "module", extendedLifetime: true });
  } catch {
    return new Worker(script, { type: "module" }); // on older phones, and inside some frames
  }
}

function fail(holder, reason) {
  console.error(reason);
  holder.dataset.state = "failed";
  holder.querySelector(".mc-explorer").outerHTML = stills[holders.indexOf(holder)];
  say(holder, "A still picture: Python could not start.");
}

function stateInAddress() {
  return new URLSearchParams(location.hash.slice(1)).get("state") ?? "";
}

// Browsers limit how often the address may change, so it follows when the dragging pauses.
let following;
function follow(holder, state) {
  clearTimeout(following);
  following = setTimeout(() => {
    const hash = state && `#${new URLSearchParams({ state })}`;
    if ("alone" in holder.dataset) history.replaceState(null, "", location.pathname + location.search + hash);
    else holder.querySelector(".mc-status a").hash = hash;
  }, 150);
}

const stills = holders.map((holder) => holder.querySelector(".mc-explorer").outerHTML);
const receivers = holders.map((holder, place) => {
  say(holder, "Starting Python…");
  const send = (move) => port.postMessage({ place, name: holder.dataset.explorer, move });
  const state = "alone" in holder.dataset ? stateInAddress() : "";
  return connect(holder.querySelector(".mc-explorer"), send, { state });
});

worker.onerror = (event) => holders.forEach((holder) => fail(holder, event.message));
port.onmessage = ({ data: { place, reply, failure } }) => {
  const holder = holders[place];
  if (failure) return fail(holder, failure);
  const answer = JSON.parse(reply);
  receivers[place](answer);
  follow(holder, answer.state);
  if (!holder.dataset.state) {
    holder.dataset.state = "live";
    say(holder, "Drag a point, or use the arrow keys.");
  }
};
addEventListener("hashchange", () => "alone" in holders[0].dataset && location.reload());
