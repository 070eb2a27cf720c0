// Folding replies, and keeping a thread tidy as htmx adds to it.

document.addEventListener("click", (event) => {
  const button = event.target.closest(".fold");
  if (button) button.ariaExpanded = String(!button.closest("li").classList.toggle("folded"));
});

// The second click of a double click would land on the redrawn button and clear the vote.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button.vote")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("htmx:load", ({ target }) => {
  const post = target.matches(".replies > li") && target.querySelector(".post");
  if (!post) return;
  // Votes cast since the page loaded can move a reply that is already on screen into the next batch.
  if (document.querySelectorAll(`#${post.id}`).length > 1) target.remove();
  // The link or form that had the focus is gone, so the keyboard goes on from the first new reply.
  else if (document.activeElement === document.body) post.focus({ preventScroll: true });
});
