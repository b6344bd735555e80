const box = document.getElementById("rows");

document.querySelector("main").addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox") return;
  const others = box.value.split("\n").filter((row) => row && row !== target.value);
  const rows = target.checked ? [...others, target.value] : others;
  box.value = rows.map((row) => `${row}\n`).join("");
  box.scrollTop = box.scrollHeight;
});

document.getElementById("copy").addEventListener("click", () => {
  box.select();
  navigator.clipboard?.writeText(box.value);
});
