// Lets the arrow keys, and so a presenter's clicker, step through the survey.

const BUTTONS = { ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back" };

document.addEventListener("keydown", (event) => {
  const button = document.getElementById(BUTTONS[event.key]);
  if (!button || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
});

document.addEventListener("click", (event) => {
  const question = event.target.closest("a[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  // The button under the pointer changes with each step, so a double click would take two.
  if (event.detail > 1 && event.target.closest("footer form")) event.preventDefault();
  if (event.target.id !== "full-screen") return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
