// Drafts that survive a reload, quoting a selection, and Ctrl+Enter to send.

const SENT = "draft-sent";
const keyOf = (form) => `draft:${form.dataset.draft}`;
const textFields = (form) => [...form.querySelectorAll("textarea, input:not([type=hidden])")];
const editorOf = (event) => event.target.closest?.("form[data-draft]");

function save(form) {
  const fields = Object.fromEntries(textFields(form).map((field) => [field.name, field.value]));
  localStorage.setItem(keyOf(form), JSON.stringify(fields));
}

function restore(form) {
  const draft = JSON.parse(localStorage.getItem(keyOf(form)));
  if (!draft || "returned" in form.dataset) return;
  const quotation = "closable" in form.dataset ? form.elements.body.value : "";
  for (const field of textFields(form)) field.value = draft[field.name] ?? field.value;
  if (quotation) form.elements.body.value = `${draft.body}\n\n${quotation}`.trimStart();
}

// A form sent without htmx has succeeded unless this page is that form, returned with an error.
if (!document.querySelector("form[data-returned]") && document.querySelector(".focus")) {
  localStorage.removeItem(sessionStorage.getItem(SENT));
}
sessionStorage.removeItem(SENT);
document.querySelectorAll("form[data-draft]").forEach(restore);

let selection = "";
document.addEventListener("pointerdown", (event) => {
  const chosen = getSelection();
  const isInPost = event.target.closest(".post")?.querySelector(".prose")?.contains(chosen.anchorNode);
  selection = isInPost ? chosen.toString().trim() : "";
});

document.addEventListener("htmx:load", ({ target: form }) => {
  if (!form.matches("form[data-closable]")) return;
  const { body } = form.elements;
  if (selection && !body.value) body.value = `${selection.replace(/^/gm, "> ")}\n\n`;
  restore(form);
  form.closest(".post")?.querySelector(".menu")?.removeAttribute("open");
  body.setSelectionRange(body.value.length, body.value.length);
});

document.addEventListener("input", (event) => editorOf(event) && save(editorOf(event)));

document.addEventListener("submit", (event) => {
  if (editorOf(event) && !event.defaultPrevented) sessionStorage.setItem(SENT, keyOf(event.target));
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.target === editorOf(event) && event.detail.successful) event.target.reset();
});

document.addEventListener("reset", (event) => {
  const form = editorOf(event);
  if (!form) return;
  localStorage.removeItem(keyOf(form));
  form.querySelector(".preview").replaceChildren();
  form.elements.body.defaultValue = "";
  // The main post keeps a form at all times.
  if (form.closest(".post")) form.remove();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editorOf(event)?.requestSubmit();
});
