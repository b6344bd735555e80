// Reports each click in a panel to Python, and shows the HTML that Python sends back.

const DRAFT_DELAY_MS = 400;
const FOCUSABLE = "button, input, textarea, a, summary";

function download(name, html) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  link.download = name;
  link.click();
}

// The result of an exam as a page of its own, with every fold open and every link absolute.
function keep(root, name) {
  const page = document.implementation.createHTMLDocument(root.querySelector(".mc-title").textContent);
  const copy = root.querySelector(".mc-result").cloneNode(true);
  for (const link of copy.querySelectorAll("a")) link.setAttribute("href", link.href);
  for (const fold of copy.querySelectorAll("details")) fold.open = true;
  page.head.insertAdjacentHTML(
    "afterbegin",
    `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
    <style>body { font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
    .mc-title { font-size: 1.4em; font-weight: 600 } td, th { padding: 3px 8px; text-align: left }
    summary { font-weight: 600; margin-top: 1.5em }</style>`,
  );
  page.documentElement.lang = "en";
  page.body.append(copy);
  download(name, `<!DOCTYPE html>${page.documentElement.outerHTML}`);
}

// `send` takes an action to Python. Returns the function that takes Python's replies.
export function connect(root, send, { signal } = {}) {
  const body = root.querySelector(".mc-body");
  const spoken = root.querySelector(".mc-spoken");
  const box = () => body.querySelector("[data-box]");
  let drafting;
  let pressed = null;
  // The box as Python last heard of it. Anything typed since then must survive a reply.
  let sentText = box()?.value;

  function act(action, value = "") {
    clearTimeout(drafting);
    sentText = box()?.value;
    send({ do: action, value, text: sentText ?? "" });
  }

  function press(button) {
    // Until the reply comes, the buttons may belong to a question that Python has already left.
    if (root.ariaBusy === "true") return;
    root.ariaBusy = "true";
    pressed = button;
    button.classList.add("mc-pressed");
    act(button.dataset.do, button.value);
  }

  function onClick({ target }) {
    const button = target.closest("button");
    if (button?.dataset.keep) keep(root, button.dataset.keep);
    else if (button?.dataset.do) press(button);
  }

  function onInput({ target }) {
    if (!("drafts" in target.dataset)) return;
    clearTimeout(drafting);
    drafting = setTimeout(() => root.ariaBusy === "true" || act("draft"), DRAFT_DELAY_MS);
  }

  // Heard at the window, ahead of JupyterLab, which keeps every key that is not taken here.
  function onKey(event) {
    const { target, key } = event;
    if (!root.contains(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && !event.shiftKey) {
      event.stopPropagation();
      if (target.matches("input")) press(body.querySelector(".mc-main"));
    } else if (key === "Tab" && !event.shiftKey) {
      // A notebook's other cells are out of the Tab order, so Tab would leap to the lesson's end.
      const next = root.closest(".jp-Cell")?.nextElementSibling;
      if (next && target === [...body.querySelectorAll(FOCUSABLE)].at(-1)) {
        event.preventDefault();
        next.focus();
      }
    }
  }

  root.addEventListener("click", onClick, { signal });
  root.addEventListener("input", onInput, { signal });
  window.addEventListener("keydown", onKey, { signal, capture: true });

  function focusLike(old, isNewScreen) {
    const same = (button) => button.dataset.do === old.dataset.do && button.value === old.value;
    const again = old.dataset.box ? box() : [...body.querySelectorAll("button")].find(same);
    const title = body.querySelector(".mc-title");
    const next = (isNewScreen ? title : again) ?? title ?? box();
    next?.focus({ preventScroll: true });
    (body.querySelector(".mc-feedback") ?? next)?.scrollIntoView({ block: "nearest" });
  }

  return function receive({ html }) {
    if (html === undefined) return;
    const oldBox = box();
    const oldTitle = body.querySelector(".mc-title")?.textContent;
    const focused = body.contains(document.activeElement) ? document.activeElement : pressed;
    body.innerHTML = html;
    root.ariaBusy = "false";
    if (oldBox && oldBox.value !== sentText && box()?.dataset.box === oldBox.dataset.box) {
      box().value = oldBox.value;
    } else {
      sentText = box()?.value;
    }
    if (focused) focusLike(focused, oldTitle !== body.querySelector(".mc-title")?.textContent);
    if (pressed) spoken.textContent = body.querySelector(".mc-feedback")?.textContent ?? "";
    pressed = null;
    // Following a link in this tab would close the notebook.
    if (root.closest(".jp-Cell")) for (const link of body.querySelectorAll("a")) link.target = "_blank";
  };
}

function render({ model, el }) {
  el.innerHTML = `<div class="mc-panel-box mathjax_ignore tex2jax_ignore" data-lm-suppress-shortcuts="true">
    <div class="mc-body"></div><div class="mc-spoken" role="status"></div></div>`;
  const removal = new AbortController();
  const receive = connect(el.firstChild, (action) => model.send(action), { signal: removal.signal });
  receive({ html: model.get("html") });
  for (const link of el.querySelectorAll("a")) link.target = "_blank";
  model.on("msg:custom", receive);
  return () => {
    model.off("msg:custom", receive);
    removal.abort();
  };
}

export default { render };
