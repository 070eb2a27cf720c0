// Copies a secret that is shown once. A page without HTTPS has no clipboard API, so there it is only selected.

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copies) return;
  const field = document.getElementById(target.dataset.copies);
  field.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  target.textContent = target.dataset.done;
});
