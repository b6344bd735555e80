// Pack the learner's files into a zip, and add the files of such a zip. Nothing here is replaced.
import { editionOf, parsed, sourcesOf } from "./editions.js";
import { unzipSync, zipSync } from "./fflate.js";
import * as store from "./store.js";

const FILENAME = "my-work.zip";
const MOST_MB = 500;
const PLAIN_PATH = /^([^./\\:][^/\\:]*\/)*[^./\\:][^/\\:]*$/;
const PROGRESS = /(^|\/)(my-)?progress[^/]*\.jsonl$/;
// What shows where a backup begins, if zipping it again has put a folder around it.
const LANDMARK = /^(|.*?\/)((notebooks|exercises|solutions)\/[^/]*\.ipynb|(my-|\.metrics-course\/)progress[^/]*\.jsonl)$/;

const decode = (bytes) => new TextDecoder().decode(bytes);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export async function backUp() {
  const files = (await store.allFiles()).map((file) => [file.path, store.bytesOf(file)]);
  if (!files.some(([, bytes]) => decode(bytes).trim())) return "There is no work to back up yet.";
  const packed = zipSync({ "my-progress.jsonl": new Uint8Array(), ...Object.fromEntries(files) });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([packed], { type: "application/zip" }));
  link.download = FILENAME;
  link.click();
  return `Your browser is saving ${FILENAME}. Keep that file in a safe place.`;
}

function unpacked(name, bytes) {
  let size = 0;
  let contents;
  const filter = (member) => (size += member.originalSize) <= MOST_MB * 1e6;
  try {
    contents = Object.entries(unzipSync(bytes, { filter }));
  } catch {
    throw new Error(`${name} is damaged, or is not a zip file. Choose a file that Back up saved.`);
  }
  if (size > MOST_MB * 1e6) throw new Error(`${name} holds more than the limit of ${MOST_MB} MB.`);
  contents = contents.filter(([path]) => !path.endsWith("/") && !path.includes("__MACOSX"));
  const roots = contents.flatMap(([path]) => LANDMARK.exec(path)?.[1] ?? []);
  if (!roots.length) throw new Error(`${name} holds no work from this course. Choose a file that Back up saved.`);
  const [root] = roots.sort((one, other) => one.length - other.length);
  return contents.filter(([path]) => path.startsWith(root)).map(([path, content]) => [path.slice(root.length), content]);
}

function fileEntry(path, bytes, notebook) {
  if (notebook) return store.entry(path, { type: "notebook", format: "json", content: notebook, size: bytes.length });
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return store.entry(path, { type: "file", format: "base64", content, size: bytes.length });
}

// A free place, or one that holds no work. Null if this file has been restored before.
async function placeFor(path, bytes, notebook, here) {
  for (let count = 0; ; count++) {
    const note = count ? ` (from backup${count > 1 ? ` ${count}` : ""})` : "";
    const place = path.replace(/(\.[^./]*)?$/, (suffix) => note + suffix);
    if (!here.has(place)) return place;
    const text = store.textOf(here.get(place));
    const other = parsed(text);
    if (notebook && other ? sourcesOf(other) === sourcesOf(notebook) : text === decode(bytes)) return null;
    if (await editionOf(other)) return place;
  }
}

export async function restore(file) {
  const contents = unpacked(file.name, new Uint8Array(await file.arrayBuffer()));
  const here = new Map((await store.allFiles()).map((each) => [each.path, each]));
  const known = new Set((await store.progressFiles()).flatMap((each) => store.textOf(each).split("\n")));
  const progress = [];
  const others = [];
  const told = [];
  let answers = 0;
  for (const [path, bytes] of contents) {
    if (PROGRESS.test(path)) {
      const lines = decode(bytes).split(/\r?\n/).filter((line) => line.startsWith("{") && !known.has(line));
      lines.forEach((line) => known.add(line));
      answers += lines.length;
      const name = `my-progress-backup-${Date.now()}-${progress.length}.jsonl`;
      if (lines.length) progress.push(store.textEntry(name, lines.join("\n")));
      continue;
    }
    const notebook = path.endsWith(".ipynb") ? parsed(decode(bytes)) : null;
    if (!PLAIN_PATH.test(path) || (await editionOf(notebook))) continue;
    const place = await placeFor(path, bytes, notebook, here);
    if (place) others.push(fileEntry(place, bytes, notebook));
    if (place && place !== path) told.push(`Your ${path} here is different, and was kept. Beside it is ${place}.`);
  }
  if (!answers && !others.length) return `Everything in ${file.name} was here already.`;
  await store.put([...progress, ...others]);
  return [`Restored ${counted(answers, "saved answer")} and ${counted(others.length, "file")}.`, ...told].join(" ");
}
