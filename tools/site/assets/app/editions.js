// Tells a notebook that was only run from one that the learner has typed in, as editions.py does.
import { EDITIONS } from "./built.js";
import { allFiles, remove, textOf } from "./store.js";

export function parsed(text) {
  try {
    const notebook = JSON.parse(text);
    return Array.isArray(notebook.cells) ? notebook : null;
  } catch {
    return null;
  }
}

export function sourcesOf(notebook) {
  const sources = notebook.cells.map(({ source }) => [source].flat().join(""));
  return sources.filter(Boolean).join("\0");
}

// The edition that it still is, or null if it has been edited.
export async function editionOf(notebook) {
  if (!notebook || !crypto.subtle) return null;
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(sourcesOf(notebook)));
  const digest = [...new Uint8Array(hash, 0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return [notebook.metadata?.[EDITIONS.key], ...EDITIONS.unstamped].includes(digest) ? digest : null;
}

// A saved copy hides the site's own, so one that holds no work gives way to a newer edition.
export async function dropOutdatedCopies() {
  const outdated = [];
  for (const file of (await allFiles()).filter(({ path }) => path in EDITIONS.current)) {
    const edition = await editionOf(parsed(textOf(file)));
    if (edition && edition !== EDITIONS.current[file.path]) outdated.push(file.path);
  }
  await remove(outdated);
}
