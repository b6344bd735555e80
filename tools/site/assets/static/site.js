// What a page does without modules or Python, so also when it is opened straight from a folder.
{
  // What follows a "Guess first" is hidden until the guess is made.
  const guessKey = (holder) => `guessed ${holder.dataset.name}`;

  function lift(holder) {
    delete holder.dataset.veil;
    try {
      localStorage.setItem(guessKey(holder), "yes");
    } catch {
      // The reader is then asked again next time.
    }
  }

  function wasGuessed(holder) {
    try {
      return localStorage.getItem(guessKey(holder));
    } catch {
      return false;
    }
  }

  // A link to a later heading, or a search, must be able to reach its place.
  function liftUpToTarget() {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const isSearch = document.referrer.includes("/search.html");
    for (const holder of document.querySelectorAll("[data-veil]")) {
      const isAbove = target && holder.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (isAbove || isSearch || wasGuessed(holder)) delete holder.dataset.veil;
    }
    target?.scrollIntoView();
  }

  function showStill(holder) {
    holder.dataset.state = "failed";
    holder.ariaBusy = "false";
    holder.querySelector(".mc-body").innerHTML = holder.querySelector("template").innerHTML;
  }

  // Whatever scrolls sideways on a small screen must be reachable from the keyboard.
  const scrollers = () => document.querySelectorAll("pre, .equation, .shown, .table-wrapper, .mc-panels, .mc-tasks");
  function markScrollers() {
    for (const box of scrollers()) if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }

  document.fonts.addEventListener("loadingdone", markScrollers);
  addEventListener("click", ({ target }) => {
    const holder = target.closest("button, summary")?.closest("[data-veil]");
    if (holder) lift(holder);
  });
  addEventListener("answered", ({ target }) => "veil" in target.dataset && lift(target));
  addEventListener("without-python", ({ target }) => showStill(target));
  addEventListener("hashchange", liftUpToTarget);
  addEventListener("DOMContentLoaded", () => {
    liftUpToTarget();
    if (location.protocol === "file:") document.querySelectorAll("[data-panel][data-root]").forEach(showStill);
    const sizes = new ResizeObserver(markScrollers);
    scrollers().forEach((box) => sizes.observe(box));
    // Sphinx marks these as headings, and leaves out the level that a heading must have.
    for (const caption of document.querySelectorAll(".caption")) caption.ariaLevel = 2;
  });
}
