// Brings to life the HTML that Python drew: reports each move, and patches in Python's answer.

const MOST_IN_FLIGHT = 4;
// How far from a handle's centre a press still takes it, in pixels of the screen.
const REACH = { mouse: 16, finger: 24 };
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// Makes `element` hold `markup`, touching only what differs: new nodes cost far more to style,
// and a handle must outlive a redraw to keep the keyboard and the pointer.
function fill(element, markup) {
  const wanted = element.cloneNode(false);
  wanted.innerHTML = markup;
  patch(element, wanted);
}

function patch(element, wanted) {
  const nodes = [...wanted.childNodes];
  const names = (node) => `${node.nodeName} ${node.getAttributeNames?.()}`;
  while (element.childNodes.length > nodes.length) element.lastChild.remove();
  nodes.forEach((node, index) => {
    const old = element.childNodes[index];
    if (!old) element.append(node);
    else if (old.isEqualNode(node)) return;
    else if (names(old) !== names(node)) old.replaceWith(node);
    else if (node instanceof Text) old.data = node.data;
    else {
      for (const { name, value } of node.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      patch(old, node);
    }
  });
}

// Keeps a few moves in flight. The moves of one drag or slide are a stream, in which a move that
// has to wait is replaced by the next.
function createSender(send) {
  const view = Math.random().toString(36).slice(2);
  const waiting = [];
  let sent = 0;
  let answered = 0;
  let gesture = 0;
  function flush() {
    while (waiting.length && sent - answered < MOST_IN_FLIGHT) {
      send({ ...waiting.shift(), id: `${view} ${++sent}` });
    }
  }
  return {
    isAhead: () => sent > answered,
    beginGesture: () => gesture++,
    send({ flows, ...move }) {
      const stream = flows && `${view} ${gesture} ${move.control}`;
      if (stream && waiting.at(-1)?.stream === stream) waiting.pop();
      waiting.push({ ...move, stream });
      flush();
    },
    acknowledge(id) {
      const [sender, count] = id.split(" ");
      if (sender === view) answered = Number(count);
      flush();
    },
  };
}

const placeOf = (handle) => handle.getAttribute("transform").match(/-?[\d.]+/g).map(Number);
const tracksOf = (handle) => JSON.parse(handle.dataset.tracks);
const addressOf = (handle) => ({
  panel: Number(handle.closest(".mc-panel").dataset.panel),
  handle: [...handle.parentNode.children].indexOf(handle),
});
const within = ([, , low, high], pixels) => Math.min(Math.max(pixels, low), high);
const snapped = ([zero, step], pixels) => zero + Math.round((pixels - zero) / step) * step;

// Handles may overlap, and on a phone they are smaller than a finger, so the nearest one is taken.
function nearestHandle(target, { clientX, clientY }, reach) {
  const distance = (handle) => {
    const { e, f } = handle.getScreenCTM();
    return Math.hypot(e - clientX, f - clientY);
  };
  const handles = [...(target.closest(".mc-panel")?.querySelectorAll(".mc-handle") ?? [])];
  const [nearest] = handles.sort((one, other) => distance(one) - distance(other));
  return nearest && (distance(nearest) <= reach || target.closest(".mc-handle")) ? nearest : null;
}

// `send` takes a move to Python. Returns the function that takes Python's answers.
export function connect(root, send, { state = "", signal } = {}) {
  const sender = createSender(send);
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((element) => [element.dataset.part, element]),
  );
  // A handle goes where it is put at once, and stays there until Python has caught up.
  let moved = null;
  let grip = null;
  // The handle that the buttons for small steps move.
  let stepped = null;
  const drawnHandles = {};
  let hasOpened = false;
  const doneTasks = () => [...parts.tasks.querySelectorAll(".mc-done")];
  const on = (target, type, listener, options) =>
    target.addEventListener(type, listener, { signal, ...options });

  function put(handle, place) {
    moved = { handle, place };
    handle.setAttribute("transform", `translate(${place.map((pixels) => pixels.toFixed(1))})`);
  }

  function pointerIn(toPanel, { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPanel);
    return [x, y];
  }

  on(root, "pointerdown", (event) => {
    sender.beginGesture();
    const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    const handle = nearestHandle(event.target, event, reach);
    if (!handle || event.button) return;
    stepped = handle;
    showStepper();
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    handle.focus({ preventScroll: true });
    const toPanel = handle.closest(".mc-panel").getScreenCTM().inverse();
    const pointer = pointerIn(toPanel, event);
    grip = { handle, toPanel, offset: placeOf(handle).map((at, axis) => at - pointer[axis]) };
  });
  on(root, "pointermove", (event) => {
    if (!grip) return;
    const { handle, toPanel, offset } = grip;
    const by = pointerIn(toPanel, event).map((at, axis) => at + offset[axis]);
    const before = placeOf(handle);
    const place = tracksOf(handle).map((track, axis) =>
      track ? within(track, snapped(track, by[axis])) : before[axis],
    );
    if (place.every((at, axis) => Math.abs(at - before[axis]) < 0.11)) return;
    sender.send({ kind: "drag", flows: true, ...addressOf(handle), by });
    put(handle, place);
  });
  // A task counts by where a drag or a slide ends.
  const settle = () => sender.send({ kind: "settle" });
  on(root, "lostpointercapture", () => {
    if (grip) settle();
    grip = null;
  });
  on(root, "change", settle);
  // Browsers ignore touch-action inside an SVG; this stops a drag from scrolling the page.
  function holdPage(event) {
    if (nearestHandle(event.target, event.changedTouches[0], REACH.finger)) event.preventDefault();
  }
  on(root, "touchstart", holdPage, { passive: false });

  function nudge(handle, by) {
    sender.send({ kind: "nudge", ...addressOf(handle), by });
    const tracks = tracksOf(handle);
    const steps = tracks.every(Boolean) ? by : by.map(() => by[0] + by[1]);
    const step = (at, axis) => within(tracks[axis], at + steps[axis] * tracks[axis][1]);
    put(handle, placeOf(handle).map((at, axis) => (tracks[axis] ? step(at, axis) : at)));
  }

  function showStepper() {
    if (!stepped?.isConnected) return;
    const name = `${stepped.getAttribute("aria-label")}: ${stepped.getAttribute("aria-valuetext")}`;
    root.querySelector(".mc-stepped").textContent = name;
    for (const button of root.querySelectorAll("[data-arrow]")) {
      const axis = ARROWS[button.dataset.arrow][0] ? 0 : 1;
      button.hidden = !tracksOf(stepped)[axis];
    }
  }

  // Heard at the window, ahead of JupyterLab, which keeps every key that is not taken here.
  function onKey(event) {
    const { target, key } = event;
    if (!root.contains(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    sender.beginGesture();
    if (key in ARROWS && target.matches(".mc-handle")) {
      event.preventDefault();
      event.stopPropagation();
      nudge(target, ARROWS[key].map((steps) => steps * (event.shiftKey ? 10 : 1)));
    } else if (target.matches("input") ? /^(Arrow|Home|End)/.test(key) : key === "Enter") {
      if (!event.shiftKey && !target.matches(".mc-handle")) event.stopPropagation();
    } else if (key === "Tab" && !event.shiftKey) {
      // A notebook's other cells are out of the Tab order, so Tab would leap to the lesson's end.
      const next = root.closest(".jp-Cell")?.nextElementSibling;
      if (next && target === [...root.querySelectorAll(".mc-handle, button[data-move]")].at(-1)) {
        event.preventDefault();
        next.focus();
      }
    }
  }
  on(window, "keydown", onKey, { capture: true });

  function operate({ dataset: { move, control, task }, value }, flows) {
    sender.send({ kind: move, control: Number(control), task: Number(task), value, flows });
  }
  on(root, "click", ({ target }) => {
    if (target.dataset.move && target.matches("button")) operate(target);
    else if (target.dataset.arrow && stepped.isConnected) nudge(stepped, ARROWS[target.dataset.arrow]);
  });
  on(root, "input", ({ target }) => operate(target, true));

  // On a phone only one task is in view, and a tick must not appear out of sight.
  function showNewTick(doneBefore) {
    const ticked = doneTasks().find((task) => !doneBefore.includes(task));
    if (ticked) parts.tasks.scrollTo({ left: ticked.offsetLeft });
  }

  sender.send({ kind: "open", state });
  return function receive({ id, parts: changed }) {
    sender.acknowledge(id);
    const doneBefore = doneTasks();
    for (const [name, markup] of Object.entries(changed)) {
      if (name.startsWith("handles")) drawnHandles[name] = markup;
      fill(parts[name], markup);
    }
    if (hasOpened) showNewTick(doneBefore);
    hasOpened = true;
    showStepper();
    if (sender.isAhead()) {
      if (moved) put(moved.handle, moved.place);
      return;
    }
    if (moved?.handle.isConnected) {
      const layer = moved.handle.parentNode;
      if (!(layer.dataset.part in changed)) fill(layer, drawnHandles[layer.dataset.part]);
    }
    moved = null;
    for (const slider of root.querySelectorAll("input")) {
      if (slider.value !== slider.defaultValue) slider.value = slider.defaultValue;
    }
  };
}

// JupyterLab swaps the tab's icon whenever the kernel is busy, which is twice for every move and
// costs more than the drawing does. It finds the icon by this class, so hide that while in use.
function holdTabIcon(root) {
  let icon;
  const release = () => icon?.classList.add("favicon");
  root.addEventListener("focusin", () => {
    icon = document.querySelector('link.idle[rel="icon"]');
    icon?.classList.remove("favicon");
  });
  root.addEventListener("focusout", release);
  return release;
}

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const removal = new AbortController();
  const receive = connect(el, (move) => model.send(move), { signal: removal.signal });
  model.on("msg:custom", receive);
  const release = holdTabIcon(el);
  return () => {
    model.off("msg:custom", receive);
    removal.abort();
    release();
  };
}

export default { render };
