const { header, rows, name } = JSON.parse(document.getElementById("data").textContent);
const cells = [...document.querySelectorAll(".cell")];
const input = (cell) => cell.querySelector("input");
let unsaved = false;

function accept(cell, on) {
  cell.classList.toggle("accepted", on);
  cell.querySelector(".toggle").ariaPressed = String(on);
  document.getElementById("count").textContent = document.querySelectorAll(".accepted").length;
  unsaved = true;
}

function acceptAndGoOn(cell) {
  input(cell).value = input(cell).value.trim() || "<blank>";
  accept(cell, true);
  const next = cells[cells.indexOf(cell) + 1];
  (next ? input(next) : document.getElementById("save")).focus();
  next?.scrollIntoView({ block: "center" });
}

for (const cell of cells) {
  input(cell).onfocus = () => input(cell).select();
  input(cell).oninput = () => accept(cell, Boolean(input(cell).value.trim()));
  input(cell).onkeydown = (event) => {
    if (event.key === "Enter" && !event.repeat && !event.isComposing) acceptAndGoOn(cell);
    if (event.key === "Escape") accept(cell, false);
  };
  cell.querySelector(".toggle").onclick = () => (cell.matches(".accepted") ? accept(cell, false) : acceptAndGoOn(cell));
  for (const button of cell.querySelectorAll(".other")) {
    button.onclick = () => {
      input(cell).value = button.textContent;
      acceptAndGoOn(cell);
    };
  }
}

// As htrkit writes CSV: an apostrophe keeps a spreadsheet from running text as a formula.
const guarded = (text) => (/^'*[=+\-@\t\r]/.test(text) && !/^([-+]?\d+(\.\d+)?|[-+]+)$/.test(text) ? `'${text}` : text);
const quoted = (value) => `"${guarded(String(value)).replaceAll('"', '""')}"`;

function save() {
  const table = rows.map((row) => [...row]);
  for (const cell of document.querySelectorAll(".accepted")) {
    table[cell.dataset.cell][header.indexOf("text")] = input(cell).value.trim();
  }
  const text = [header, ...table].map((row) => `${row.map(quoted).join(",")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  unsaved = false;
}

document.getElementById("save").onclick = save;
document.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    event.preventDefault();
    save();
  }
};
window.onbeforeunload = (event) => {
  if (unsaved) event.preventDefault();
};
if (cells.length) input(cells[0]).focus();
