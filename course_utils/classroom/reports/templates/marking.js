// Students' words reach the page only as textContent, and their pictures only as images.
const byId = (id) => document.getElementById(id);
const work = JSON.parse(byId("work").textContent);
const answers = work.tasks.flatMap((task) => task.answers.map((answer) => ({ ...answer, task })));
let kept = { marks: {}, at: "" };
let unsaved = false;
let place = 0;

// Read again before each change, in case the page is open twice.
function load() {
  try {
    kept = JSON.parse(localStorage.getItem(work.store)) ?? kept;
  } catch {
    // `keep` says so if this browser keeps nothing.
  }
}

function keep() {
  try {
    localStorage.setItem(work.store, JSON.stringify(kept));
    byId("storage").textContent = `Your marks are kept in this browser. When you have finished, save them and send ${work.filename} to whoever runs the grading.`;
  } catch {
    byId("storage").textContent = "This browser will not keep your marks. Save them before you leave.";
    onbeforeunload = (event) => (unsaved ? event.preventDefault() : undefined);
  }
}

// A mark has its ticks, its score as typed, what that was out of, a comment and a time.
function markOf({ code, saved, task }) {
  let local = kept.marks[code];
  if (local && !local.at) {
    // An earlier version of this page kept no time and no points.
    const isSaved = saved && Number(local.score) === Number(saved.score) && local.comment === saved.comment;
    local = { ...local, outOf: saved?.outOf ?? task.points, at: isSaved ? 1 : (saved?.at ?? 0) + 1, version: task.version };
  }
  const candidates = [saved, local].filter((mark) => mark?.version === task.version);
  const [newest] = candidates.sort((first, second) => second.at - first.at);
  if (!newest) return { ticks: [], score: "", outOf: task.points, comment: "", at: 0, version: task.version };
  const value = numberIn(newest.score);
  if (newest.outOf === task.points || !(value <= newest.outOf)) return newest;
  return { ...newest, score: rounded((value * task.points) / newest.outOf), outOf: task.points };
}

const rounded = (value) => String(Math.round(1e4 * value) / 1e4);
const numberIn = (typed) => (/^\s*(\d+[.,]?\d*|[.,]\d+)\s*$/.test(typed) ? Number(typed.replace(",", ".")) : NaN);
const isMarked = (answer) => numberIn(markOf(answer).score) <= answer.task.points;
const isMistyped = (answer) => markOf(answer).score.trim() !== "" && !isMarked(answer);

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function change(changes) {
  load();
  const answer = answers[place];
  const mark = markOf(answer);
  const at = Math.max(Date.now(), mark.at + 1);
  kept.marks[answer.code] = { ...mark, ...changes, outOf: answer.task.points, at };
  unsaved = true;
  keep();
  showMarks();
}

const scoreFor = (ticks, { points, rubric }) => rounded((points * ticks.length) / rubric.length);
const setTicks = (ticks) => change({ ticks, score: scoreFor(ticks, answers[place].task) });

// Where the ticks decided the score, the student is told which lines they missed.
function remarks(answer) {
  const { ticks, score, comment } = markOf(answer);
  const isTold = Math.abs(numberIn(score) - scoreFor(ticks, answer.task)) < 1e-3;
  const missed = answer.task.rubric.filter((_, line) => isTold && !ticks.includes(line));
  return [comment, ...missed.map((line) => work.missing + line)].join("\n").trim();
}

function toggle(line) {
  const { ticks } = markOf(answers[place]);
  if (line >= answers[place].task.rubric.length) return;
  setTicks(ticks.includes(line) ? ticks.filter((other) => other !== line) : [...ticks, line]);
}

// Each line of a comment on this question can be used again.
function reusable() {
  const others = answers.filter((a, at) => at !== place && a.task.question === answers[place].task.question);
  return [...new Set(others.flatMap((answer) => markOf(answer).comment.split("\n")))].filter((line) => line.trim());
}

function reuse(line) {
  const { comment } = markOf(answers[place]);
  if (line && !comment.includes(line)) change({ comment: `${comment}\n${line}`.trim() });
}

function showMarks() {
  const { ticks, score, comment } = markOf(answers[place]);
  byId("rubric").querySelectorAll("input").forEach((box, line) => (box.checked = ticks.includes(line)));
  if (document.activeElement !== byId("score")) byId("score").value = score;
  if (byId("comment").value !== comment) byId("comment").value = comment;
  byId("problem").textContent = isMistyped(answers[place]) ? `Type a number from 0 to ${answers[place].task.points}.` : "";
  byId("count").textContent = `Answer ${place + 1} of ${answers.length}. Marked: ${answers.filter(isMarked).length}.`;
}

function go(to) {
  place = Math.min(Math.max(to, 0), answers.length - 1);
  load();
  const { task, text, elsewhere, exhibits, code } = answers[place];
  kept.at = code;
  keep();
  document.activeElement.blur();
  byId("question").textContent = task.title;
  for (const part of ["prompt", "task", "model"]) byId(part).innerHTML = task[part];
  byId("text").textContent = text;
  byId("points").textContent = task.points;
  for (const part of ["exhibits", "rubric", "reusable"]) byId(part).replaceChildren();
  for (const exhibit of [...exhibits, ...(elsewhere ? [{ text: elsewhere, elsewhere: true }] : [])]) {
    const textContent = exhibit.elsewhere ? "From elsewhere in the notebook" : "With the answer";
    add(byId("exhibits"), "p", { className: "quiet", textContent });
    if (exhibit.picture) add(byId("exhibits"), "img", { src: exhibit.picture, alt: "The student's picture" });
    else add(byId("exhibits"), "pre", { textContent: exhibit.text, tabIndex: 0 });
  }
  task.rubric.forEach((line, index) => {
    const label = add(byId("rubric"), "label");
    add(label, "input", { type: "checkbox", onchange: () => toggle(index) });
    add(label, "kbd", { textContent: index + 1 });
    add(label, "span", { textContent: line });
  });
  reusable().forEach((line, index) => {
    add(byId("reusable"), "button", { textContent: `${index + 1}. ${line}`, onclick: () => reuse(line) });
  });
  showMarks();
  scrollTo(0, 0);
}

function goToUnmarked() {
  const order = answers.map((_, step) => (place + 1 + step) % answers.length);
  go(order.find((at) => !isMarked(answers[at])) ?? place);
}

function save() {
  load();
  const mistyped = answers.findIndex(isMistyped);
  if (mistyped >= 0) {
    go(mistyped);
    byId("problem").textContent += " Nothing was saved yet: correct this score, and save again.";
    return;
  }
  // The apostrophe keeps a spreadsheet from running a comment as a formula.
  const cell = (value) => `"${String(value).replace(/^(?=\s*[-=+@])/, "'").replaceAll('"', '""')}"`;
  const rows = answers.filter((answer) => markOf(answer).at).map((answer) => {
    const { code, task } = answer;
    const { score, at } = markOf(answer);
    // The letter keeps a spreadsheet from rounding the time.
    return [code, task.question, "", task.points, isMarked(answer) ? numberIn(score) : "", remarks(answer), work.marker, `t${at}`];
  });
  const text = [work.columns, ...rows].map((row) => row.map(cell).join(",")).join("\r\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: work.filename }).click();
  unsaved = false;
}

byId("score").oninput = ({ target }) => change({ score: target.value });
byId("comment").oninput = ({ target }) => change({ comment: target.value });
const actions = {
  ArrowLeft: (byId("previous").onclick = () => go(place - 1)),
  ArrowRight: (byId("next").onclick = () => go(place + 1)),
  u: (byId("unmarked").onclick = goToUnmarked),
  s: (byId("save").onclick = save),
  c: () => byId("comment").focus(),
  f: () => setTicks([...answers[place].task.rubric.keys()]),
};
onkeydown = (event) => {
  if (event.key === "Escape") return event.target.blur?.();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea, #score")) return;
  const digit = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? NaN);
  const act = actions[event.key] ?? actions[event.key.toLowerCase()];
  if (digit === 0) setTicks([]);
  else if (digit && event.shiftKey) reuse(reusable()[digit - 1]);
  else if (digit) toggle(digit - 1);
  else if (act) act();
  else return;
  event.preventDefault();
};

// Chromium sometimes gives a local file an empty, temporary storage if the file asks too early, even
// at the load event. A marker's work would then be lost at a reload. So first wait until the
// browser has answered another request from this page.
Promise.allSettled([navigator.locks?.request(work.store, () => {})]).then(() => {
  load();
  go(answers.findIndex(({ code }) => code === kept.at));
});
