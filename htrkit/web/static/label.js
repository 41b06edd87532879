const $ = (id) => document.getElementById(id);
const COLUMNS = 6;
const skipped = [];
const history = []; // each entry undoes one step
let word = null;
let list = null; // { text, labelled, start }
let busy = false;

function say(text, fault = false) {
  $("status").textContent = text;
  $("status").classList.toggle("fault", fault);
}

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, body && { ...post, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.detail), { conflict: response.status === 409 });
  const { words, labelled, classes } = answer.progress;
  $("bar").value = labelled / words;
  $("progress").textContent = `${labelled} of ${words} words labelled, ${classes} different`;
  return answer.result;
}

// One step at a time, so that a key that is held down decides nothing unseen.
async function step(work) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    say(`Not done: ${error.message}.`, true);
    if (error.conflict) await showNext().catch(() => {});
  } finally {
    busy = false;
    document.body.ariaBusy = "false";
    $("undo").disabled = !history.length;
  }
}

function show(name) {
  for (const id of ["word", "list", "done"]) $(id).hidden = id !== name;
  $("found").hidden = true;
}

function showWord(number, text) {
  word = number;
  list = null;
  if (word === null) return show("done");
  $("line").removeAttribute("src");
  $("line").src = `lines/${word}.jpg`;
  $("text").value = text;
  show("word");
  $("text").focus();
  $("text").select();
}

async function showNext() {
  const next = await ask("next", { words: skipped });
  showWord(next.word, next.suggestion);
}

const tiles = () => [...$("grid").children];
const isTicked = (tile) => tile.ariaPressed === "true";
const tick = (tile, on) => (tile.ariaPressed = String(on));

async function showList(text, labelled = false, start = 0) {
  const hits = await ask(`list?${new URLSearchParams({ text, labelled, start })}`);
  if (!hits.length) return false;
  list = { text, labelled, start };
  $("class").textContent = text;
  $("question").textContent = labelled ? "Are these rightly labelled" : "Which of these are";
  $("other").textContent = labelled ? "Show its hit list (L)" : "Check its labels (L)";
  $("grid").replaceChildren(...hits.map((hit) => {
    const tile = document.createElement("button");
    tile.append(Object.assign(new Image(), { src: `words/${hit.word}.jpg`, alt: `Word ${hit.word}` }));
    tile.dataset.word = hit.word;
    tile.onclick = () => tick(tile, !isTicked(tile));
    tick(tile, hit.sure);
    return tile;
  }));
  show("list");
  tiles()[0].focus();
  return true;
}

async function save(changes, rejections, message, goBack) {
  await ask("labels", { changes, rejections });
  say(`Saved: ${message}.`);
  history.push(async () => {
    await ask("labels", {
      changes: changes.map(({ word, text, was }) => ({ word, text: was, was: text })),
      rejections: rejections.map((each) => ({ ...each, rejected: false })),
    });
    say(`Undone: ${message}.`);
    await goBack();
  });
}

async function saveWord() {
  const [shown, text] = [word, $("text").value.trim()];
  if (!text) return;
  await save([{ word: shown, text, was: "" }], [], `“${text}”`, () => showWord(shown, text));
  if (!(await showList(text))) await showNext();
}

async function confirmList() {
  const { text, labelled, start } = list;
  const words = (ticked) => tiles().filter((t) => isTicked(t) === ticked).map((t) => Number(t.dataset.word));
  const [yes, no] = [words(true), words(false)];
  const changes = labelled ? no.map((word) => ({ word, text: "", was: text })) : yes.map((word) => ({ word, text, was: "" }));
  const rejections = no.map((word) => ({ word, text, rejected: true }));
  await save(changes, rejections, `${yes.length} are “${text}”, and ${no.length} are not`, () => showList(text, labelled, start));
  // A list goes on for as long as it is mostly right.
  const more = labelled || yes.length > no.length;
  if (!(more && (await showList(text, labelled, labelled ? start + yes.length : 0)))) await showNext();
}

async function skip() {
  const [shown, text] = [word, $("text").value];
  skipped.push(shown);
  history.push(() => showWord(skipped.pop(), text));
  say("Skipped.");
  await showNext();
}

async function undo() {
  if (!history.length) return;
  try {
    await history.at(-1)();
    history.pop();
  } catch (error) {
    if (error.conflict) history.pop();
    throw error;
  }
}

async function otherList() {
  if (!(await showList(list.text, !list.labelled))) say("There are none.");
}

async function search() {
  const text = $("search").value;
  const found = await ask(`search?${new URLSearchParams({ text })}`);
  if (text !== $("search").value) return;
  $("found").replaceChildren(...found.map(({ text, labelled }) => {
    const [item, button] = ["li", "button"].map((name) => document.createElement(name));
    button.textContent = `${text} (${labelled})`;
    button.onclick = () => step(async () => (await showList(text)) || showList(text, true));
    item.append(button);
    return item;
  }));
  if (!found.length) $("found").textContent = "No label has that in it.";
  $("found").hidden = false;
}

function gridKey(key, place) {
  const all = tiles();
  const move = { arrowleft: -1, arrowright: 1, arrowup: -COLUMNS, arrowdown: COLUMNS }[key];
  if (move) all[place < 0 ? 0 : place + move]?.focus();
  else if (["a", "n", "u"].includes(key)) all.forEach((tile, n) => tick(tile, key === "a" || (key === "u" && n <= place)));
  else if (key === "l") step(otherList);
  else if (key === "enter" && (place >= 0 || document.activeElement === document.body)) step(confirmList);
  else return false;
  return true;
}

function handle(event) {
  const key = event.key.toLowerCase();
  const searching = event.target === $("search");
  if (event.ctrlKey || event.metaKey) {
    if (key === "k") $("search").focus();
    else if (key === "z" && !searching) step(undo);
    else return false;
  } else if (key === "enter" && event.repeat) {
    return true;
  } else if (key === "escape" && (searching || !$("found").hidden)) {
    $("found").hidden = true;
    (list ? tiles()[0] : $("text")).focus();
  } else if (searching) {
    if (key !== "enter" && key !== "arrowdown") return false;
    search().then(() => $("found").querySelector("button")?.[key === "enter" ? "click" : "focus"]());
  } else if (key === "escape") {
    if (list || word !== null) step(list ? showNext : skip);
  } else {
    return Boolean(list) && gridKey(key, tiles().indexOf(event.target));
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  if (!event.isComposing && !event.altKey && handle(event)) event.preventDefault();
});
$("word").onsubmit = (event) => {
  event.preventDefault();
  step(saveWord);
};
$("search").oninput = () => search().catch((error) => say(error.message, true));
$("line").onerror = () => say("This word's page cannot be read. Has its image been moved?", true);
const buttons = { skip, undo, confirm: confirmList, other: otherList, leave: showNext };
for (const [id, work] of Object.entries(buttons)) $(id).onclick = () => step(work);
$("export").onclick = () => step(async () => {
  say("Exporting…");
  const { folder, lines, failures } = await ask("export", {});
  say([`${lines} lines as CSV, PAGE and line images are in ${folder}.`, ...failures].join(" "), failures.length > 0);
});
step(showNext);
