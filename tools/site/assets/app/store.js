// The learner's files in this browser. They are JupyterLite's own, so pages and notebooks share them.

export const ROOT = new URL("../../", import.meta.url);
const DATABASE = `JupyterLite Storage - ${new URL("practise/", ROOT).pathname}`;
const FILES = "files";
// A notebook's kernel appends to another file, so that neither can overwrite the other.
const PAGES_PROGRESS = "my-progress-pages.jsonl";

export const isProgress = (path) => /^my-progress[^/]*\.jsonl$/.test(path);

function finished(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function open(version) {
  const request = indexedDB.open(DATABASE, version);
  request.addEventListener("upgradeneeded", () => {
    if (!request.result.objectStoreNames.contains(FILES)) request.result.createObjectStore(FILES);
  });
  const database = await finished(request);
  if (database.objectStoreNames.contains(FILES)) return database;
  database.close();
  return open(database.version + 1);
}

// The database is closed again each time, or JupyterLite could not add its other stores.
async function withFiles(mode, work) {
  const database = await open();
  try {
    const transaction = database.transaction(FILES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    const [result] = await Promise.all([work(transaction.objectStore(FILES)), committed]);
    return result;
  } finally {
    database.close();
  }
}

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content ?? ""), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : (content ?? ""));
}

export const textOf = (file) => new TextDecoder().decode(bytesOf(file));

// `fields` has the format, the content and the type, as in Jupyter's contents API.
export function entry(path, fields) {
  const now = new Date().toISOString();
  const name = path.split("/").at(-1);
  return { name, path, created: now, last_modified: now, writable: true, mimetype: "", size: 0, ...fields };
}

export const textEntry = (path, content) => entry(path, { type: "file", format: "text", content, size: content.length });

export async function allFiles() {
  const entries = await withFiles("readonly", (files) => finished(files.getAll()));
  return entries.filter(({ type }) => type !== "directory");
}

export async function progressFiles() {
  const range = IDBKeyRange.bound("my-progress", "my-progress\uffff");
  const found = await withFiles("readonly", (files) => finished(files.getAll(range)));
  return found.filter(({ path }) => isProgress(path));
}

export function appendProgress(lines) {
  return withFiles("readwrite", async (files) => {
    const old = await finished(files.get(PAGES_PROGRESS));
    files.put(textEntry(PAGES_PROGRESS, (old ? textOf(old) : "") + lines), PAGES_PROGRESS);
  });
}

// All of them are saved, or none. Each one's folders are made too.
export function put(entries) {
  return withFiles("readwrite", (files) => {
    for (const file of entries) {
      const parts = file.path.split("/");
      for (let depth = 1; depth < parts.length; depth++) {
        const folder = parts.slice(0, depth).join("/");
        files.put(entry(folder, { type: "directory", format: "json", content: null }), folder);
      }
      files.put(file, file.path);
    }
  });
}

export const remove = (paths) => withFiles("readwrite", (files) => paths.forEach((path) => files.delete(path)));
