// The Back up and Restore buttons, and a reminder to use them. None of this needs Python.
import * as store from "./store.js";

const DAY_MS = 86_400_000;
const REMIND_AFTER_MS = 3 * DAY_MS;
const ANSWERS_WORTH_KEEPING = 8;
const LAST_BACKUP = `last backup of ${store.ROOT.pathname}`;
const LAST_REMINDER = `last reminder of ${store.ROOT.pathname}`;
const RESTORED = "restored";

function notify(text, ...buttons) {
  document.querySelector(".mc-notice")?.remove();
  const notice = document.createElement("div");
  notice.className = "mc-notice";
  notice.role = "status";
  const words = document.createElement("span");
  words.textContent = text;
  notice.append(words, ...buttons, button("Close", () => notice.remove()));
  document.body.append(notice);
}

function button(label, onClick) {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = label;
  made.addEventListener("click", onClick);
  return made;
}

export const warnUnsaved = () =>
  notify("This browser does not let the page save your answers. They will be lost when you leave the page.");

// `saveOpenFiles` first writes what is being edited, so that a backup is always current.
export function safekeeping(saveOpenFiles = async () => {}) {
  async function attempt(work) {
    try {
      await saveOpenFiles();
      await work(await import("./backup.js"));
    } catch (error) {
      notify(error.message);
    }
  }

  function backUp() {
    return attempt(async (backup) => {
      notify(await backup.backUp());
      localStorage.setItem(LAST_BACKUP, Date.now());
    });
  }

  function restore() {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
    const work = async (backup) => {
      sessionStorage.setItem(RESTORED, await backup.restore(chooser.files[0]));
      location.reload();
    };
    chooser.addEventListener("change", () => attempt(work));
    chooser.click();
  }

  let hasAskedToPersist = false;

  // Call it when work may have been saved.
  async function remind() {
    const since = (key) => Date.now() - Number(localStorage.getItem(key));
    const files = await store.progressFiles();
    const answers = files.map(store.textOf).join("").split('"format"').length - 1;
    if (answers < ANSWERS_WORTH_KEEPING) return;
    if (!hasAskedToPersist) navigator.storage?.persist?.();
    hasAskedToPersist = true;
    const isNew = files.some((file) => Date.now() - Date.parse(file.last_modified) < since(LAST_BACKUP));
    if (!isNew || since(LAST_BACKUP) < REMIND_AFTER_MS || since(LAST_REMINDER) < DAY_MS) return;
    localStorage.setItem(LAST_REMINDER, Date.now());
    notify("Your work is only in this browser. Some browsers delete it after a week without a visit.", button("Back up", backUp));
  }

  for (const holder of document.querySelectorAll("[data-safekeeping]")) {
    holder.append(button("Back up", backUp), button("Restore", restore));
  }
  try {
    if (sessionStorage.getItem(RESTORED)) notify(sessionStorage.getItem(RESTORED));
    sessionStorage.removeItem(RESTORED);
  } catch {
    // A browser that keeps nothing has restored nothing.
  }
  return { remind: () => remind().catch(() => {}) };
}
