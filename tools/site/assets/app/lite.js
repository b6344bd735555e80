// What JupyterLite's settings can't do. This runs first, and then starts JupyterLite.
import { KERNEL } from "./built.js";
import { dropOutdatedCopies } from "./editions.js";
import { safekeeping } from "./safekeeping.js";
import { ROOT } from "./store.js";

const REMINDER_CHECK_MS = 60_000;
const isFromALink = new URLSearchParams(location.search).has("path");
// It tidies its address as it starts, and Back would only undo that, again and again.
history.pushState = history.replaceState;

function adapt(app) {
  const { sessions, workspaces } = app.serviceManager;
  // It takes two sessions of one name for the same, and a lesson and its sheet share a name.
  // The path is unique, and the notebook puts its own name back afterwards.
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
  // A link opens its notebook alone. Each earlier tab that reopened would start a Python too.
  if (isFromALink) workspaces.fetch = async (id) => ({ data: {}, metadata: { id } });
  // In a notebook that was not open, a link's heading is looked for before its cell is drawn.
  app.commands.commandExecuted.connect(async (_, { id, args, result }) => {
    if (id !== "rendermime:handle-local-link" || !args.id || args.id.includes("cell-id=")) return;
    await result;
    const notebook = [...app.shell.widgets("main")].find((tab) => tab.context?.path === args.path);
    await notebook?.revealed;
    await Promise.all(notebook?.content.widgets?.map((cell) => cell.ready) ?? []);
    notebook?.setFragment(args.id);
  });
  // On a phone the list of files would leave no room for the notebook.
  const makeRoom = () => innerWidth < 700 && app.shell.collapseLeft();
  app.shell.currentChanged.connect(makeRoom);
  sessions.runningChanged.connect(makeRoom);
}

async function saveOpenFiles() {
  const open = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  await Promise.all(open.filter((tab) => tab.context?.model.dirty).map((tab) => tab.context.save()));
}

// JupyterLite sets `jupyterapp` before it starts.
let made;
Object.defineProperty(window, "jupyterapp", {
  get: () => made,
  set(app) {
    made = app;
    adapt(app);
  },
});
setInterval(safekeeping(saveOpenFiles).remind, REMINDER_CHECK_MS);
await dropOutdatedCopies().catch(console.error);

// This settles the configuration, and adds the script that will read it. The kernel's addresses go
// in here, because a browser may hold the configuration files of an earlier build.
const LITE = new URL("practise/", ROOT);
await import(new URL("config-utils.js", LITE));
const holder = document.getElementById("jupyter-config-data");
const configuration = JSON.parse(holder.textContent);
const kernel = { ...KERNEL, pyodideUrl: new URL(KERNEL.pyodideUrl, LITE).href };
Object.assign(configuration.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"], kernel);
holder.textContent = JSON.stringify(configuration);
