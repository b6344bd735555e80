// Whatever scrolls sideways on a small screen must be reachable from the keyboard.
addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll("pre, .equation, .shown, .table-wrapper")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
  // Sphinx marks these as headings, and leaves out the level that a heading must have.
  for (const caption of document.querySelectorAll(".caption")) caption.ariaLevel = 2;
});
