// Brings a page's explorers and panels to life. Python starts only if the page has one.
import { startExplorer } from "./explorer.js";
import { connect } from "./panel.js";
import { startPython } from "./python.js";
import { safekeeping, warnUnsaved } from "./safekeeping.js";

function startPanel(holder, join) {
  const { panel: kind, name = "", lesson, root = "" } = holder.dataset;
  let hasOpened = false;

  function receive(reply) {
    // A click that came before Python started is answered next, and stays marked until then.
    const isOvertaken = !hasOpened && holder.ariaBusy === "true";
    hasOpened = true;
    holder.dataset.state = "live";
    if (!isOvertaken) draw(reply);
    if (holder.querySelector(".mc-feedback")) holder.dispatchEvent(new Event("answered", { bubbles: true }));
  }

  function fail(reason) {
    console.error(reason);
    holder.dispatchEvent(new Event("without-python", { bubbles: true }));
  }

  const request = join({ receive, fail });
  const send = (action) => request({ kind, name, lesson: lesson ? Number(lesson) : null, root, action });
  const draw = connect(holder, send);
  send({ do: "open" });
}

const keeper = safekeeping();
const holders = document.querySelectorAll("[data-explorer], [data-panel][data-root]");
// A reminder must not interrupt an exam.
const mayRemind = !document.querySelector('[data-panel="exam"], .reveal, [data-alone]');
if (holders.length) {
  const join = startPython((isSaved) => (isSaved ? mayRemind && keeper.remind() : warnUnsaved()));
  for (const holder of holders) (holder.dataset.explorer ? startExplorer : startPanel)(holder, join);
}
