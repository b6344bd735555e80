// Connects an explorer on the page to Python.
import { connect } from "./canvas.js";

// Browsers limit how often the address may change, so it follows when the dragging pauses.
const FOLLOW_DELAY_MS = 150;

export function startExplorer(holder, join) {
  const isAlone = "alone" in holder.dataset;
  const canvas = () => holder.querySelector(".mc-explorer");
  const still = canvas().outerHTML;
  const say = (text) => (holder.querySelector(".mc-status span").textContent = text);
  let connection = new AbortController();
  let hasOwnNumbers = false;
  let following;

  function follow(state) {
    clearTimeout(following);
    following = setTimeout(() => {
      const hash = state && !hasOwnNumbers ? `#${new URLSearchParams({ state })}` : "";
      if (isAlone) history.replaceState(null, "", location.pathname + location.search + hash);
      else holder.querySelector(".mc-status a").hash = hash;
    }, FOLLOW_DELAY_MS);
  }

  function showPasted({ html, problem }) {
    holder.querySelector(".mc-paste output").innerHTML = problem ?? "";
    if (problem) return;
    hasOwnNumbers = true;
    connection.abort();
    connection = new AbortController();
    canvas().outerHTML = html;
    draw = connect(canvas(), send, { signal: connection.signal });
  }

  function receive(reply) {
    if (!reply.parts) return showPasted(reply);
    draw(reply);
    follow(reply.state);
    if (holder.dataset.state) return;
    holder.dataset.state = "live";
    say("Drag a point.");
  }

  function fail(reason) {
    console.error(reason);
    holder.dataset.state = "failed";
    canvas().outerHTML = still;
    say("A still picture: Python could not start. Reload the page to try again.");
  }

  const request = join({ receive, fail });
  const send = (move) => request({ name: holder.dataset.explorer, move });
  const state = isAlone ? (new URLSearchParams(location.hash.slice(1)).get("state") ?? "") : "";
  let draw = connect(canvas(), send, { state, signal: connection.signal });
  say("Starting Python…");
  holder.querySelector(".mc-paste button")?.addEventListener("click", () => {
    send({ kind: "paste", text: holder.querySelector(".mc-paste textarea").value });
  });
  if (isAlone) addEventListener("hashchange", () => location.reload());
}
