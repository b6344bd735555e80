const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

document.getElementById("search").addEventListener("input", ({ target }) => {
  const words = plain(target.value).split(/\s+/);
  for (const row of document.querySelectorAll("#students tbody tr")) {
    const text = plain(row.textContent);
    row.hidden = !words.every((word) => text.includes(word));
  }
});
