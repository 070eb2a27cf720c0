// Dragging and shortcuts for the grouping board. Each only ticks boxes and presses the form's own buttons.

const board = document.getElementById("board");
const byId = (id) => document.getElementById(id);
const boxes = () => [...board.querySelectorAll(".groups input")];
const ticked = () => boxes().filter((box) => box.checked);
const suggested = (selector) => [...byId("suggestions").querySelectorAll(selector)];
const unticked = () => suggested("input[name=group]:not(:checked)").map(({ value }) => value);
const rowOf = (node) => node.closest?.(".groups > [draggable]");
const SHORTCUTS = { m: "merge", h: "hide", s: "show", u: "undo" };

function enableButtons() {
  const count = ticked().length;
  const isMet = { one: count === 1, several: count > 1, any: count > 0 };
  for (const button of board.querySelectorAll("[data-needs]")) button.disabled = !isMet[button.dataset.needs];
}

board.addEventListener("change", enableButtons);

board.addEventListener("keydown", (event) => {
  if (event.target.id === "filter" && event.key === "Enter") {
    event.preventDefault();
    boxes()[0]?.focus();
  }
  if (!rowOf(event.target) || event.altKey || event.ctrlKey || event.metaKey) return;
  const box = rowOf(event.target).querySelector("input");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const key = event.key.toLowerCase();
  if (step) boxes()[boxes().indexOf(box) + step]?.focus();
  else if (key === "r" || key in SHORTCUTS) {
    if (key !== "u" && !ticked().length) box.click();
    if (key === "r") Object.assign(byId("name"), { value: ticked()[0].value }).select();
    else byId(SHORTCUTS[key])?.click();
  } else if (!(event.key === "Enter" && event.target === box)) return;
  event.preventDefault();
});

let dragged, keeper;
board.addEventListener("dragstart", (event) => {
  dragged = rowOf(event.target);
  if (dragged) event.dataTransfer.setData("text/plain", dragged.querySelector("input").value);
});
board.addEventListener("dragend", () => (dragged = null));
board.addEventListener("dragover", (event) => {
  const row = rowOf(event.target);
  if (!dragged || !row || row === dragged) return;
  event.preventDefault();
  row.classList.add("drop-here");
});
board.addEventListener("dragleave", (event) => rowOf(event.target)?.classList.remove("drop-here"));
board.addEventListener("drop", (event) => {
  if (!dragged || !rowOf(event.target)) return;
  event.preventDefault();
  const [from, onto] = [dragged, rowOf(event.target)].map((row) => row.querySelector("input"));
  if (!from.checked) for (const box of ticked()) box.checked = false;
  from.checked = onto.checked = true;
  keeper = onto.value;
  enableButtons();
  byId("merge").click();
});

// A merge keeps the name of the first group that is sent, which after a drop is the one dropped on.
board.addEventListener("htmx:configRequest", ({ detail: { formData, verb } }) => {
  if (verb !== "post" || !keeper) return;
  const others = formData.getAll("group").filter((name) => name !== keeper);
  formData.delete("group");
  for (const name of [keeper, ...others]) formData.append("group", name);
  keeper = null;
});

board.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  if (formData.get("edit") === "accept_all") for (const name of unticked()) formData.append("group", name);
});

// The board is drawn afresh after each edit, so the keyboard is put back where it was.
let place;
board.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target !== board) return;
  const box = ticked()[0] ?? rowOf(document.activeElement)?.querySelector("input");
  const inSuggestions = byId("suggestions").contains(document.activeElement);
  place = { name: box?.value, index: Math.max(boxes().indexOf(box), 0), inSuggestions };
});
board.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== board) return;
  enableButtons();
  const box = boxes().find(({ value }) => value === place.name) ?? boxes()[place.index] ?? boxes().at(-1);
  const next = place.inSuggestions ? (board.querySelector(".suggestion button") ?? byId("suggestions")) : box;
  next?.focus({ preventScroll: true });
});

// Another page or search takes the keyboard to its first answer, unless that is still in the search field.
board.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "listing") return;
  enableButtons();
  if (document.activeElement === document.body) boxes()[0]?.focus({ preventScroll: true });
});

// Fresh suggestions arrive unasked, so they keep what was unticked, and the keyboard's place.
let review;
board.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target.id !== "suggestions") return;
  const hasFocus = detail.target.contains(document.activeElement);
  const index = suggested("button, [type=checkbox]").indexOf(document.activeElement);
  review = { unticked: new Set(unticked()), hasFocus, index };
});
board.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "suggestions") return;
  for (const box of suggested("input[name=group]")) box.checked = !review.unticked.has(box.value);
  if (review.hasFocus) (suggested("button, [type=checkbox]")[review.index] ?? target).focus({ preventScroll: true });
});

enableButtons();
