// Keeps a phone in step with the class: it catches up on waking, and a screen reader hears what has changed.

const screen = document.getElementById("screen");
const currentQuestion = () => document.getElementById("question")?.dataset.question;
let shown = currentQuestion();

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.body.dispatchEvent(new Event("wake"));
});

screen.addEventListener("htmx:afterSwap", () => {
  const news = [...screen.querySelectorAll("[data-news]")];
  document.getElementById("news").textContent = news.map((part) => part.innerText).join(" ");
  if (shown !== currentQuestion()) scrollTo(0, 0);
  shown = currentQuestion();
});

// A message that says "Saved" must not stand above a change that has not been sent.
screen.addEventListener("input", (event) => event.target.form.querySelector(".notice")?.classList.add("stale"));

// The keyboard's Enter would send an answer before its student has seen that predictions are wanted.
screen.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.id !== "own") return;
  event.preventDefault();
  screen.querySelector(".predictions input").focus();
});
