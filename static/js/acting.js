// The GM's forms and buttons.

// By the second click of a double click, the first may have been answered with a fresh form, or
// another button may have moved under the pointer. A browser counts slow clicks as double too, so
// a button that is meant to be clicked again and again goes by the pause between them.
const DOUBLE_CLICK_PAUSE_MS = 250;
let clickedAt = 0;
let pause = Infinity;

document.addEventListener("mousedown", ({ timeStamp }) => (pause = timeStamp - clickedAt), true);
document.addEventListener(
  "click",
  (event) => {
    clickedAt = event.timeStamp;
    const button = event.target.closest("button");
    if (event.detail < 2 || !(button?.type === "submit" || button?.matches("[data-one-click]"))) return;
    if (button.matches("[data-repeatable]") && pause > DOUBLE_CLICK_PAUSE_MS) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// A one-click button sends a key, and the server applies the same click under one key once. The key
// lasts until the page learns what came of it, so only a retry after a lost answer is a repeat.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let key = newKey();

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-one-click]")) detail.parameters.key = key;
});
for (const news of ["acted", "board-changed"]) document.addEventListener(news, () => (key = newKey()));

// What a button was answered is out of date after the next action, or a later change to the board.
let answeredAt = 0;
const clearOutcome = () => document.querySelector("#outcome > p")?.remove();

document.addEventListener("acted", ({ timeStamp }) => {
  answeredAt = timeStamp;
  clearOutcome(); // this comes before the new answer is put there
});
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr, requestConfig } }) => {
  const { type, timeStamp } = requestConfig.triggeringEvent ?? {};
  if (elt.id === "poller" && type === "poll" && xhr.status === 200 && timeStamp > answeredAt) clearOutcome();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-everyone]")) return;
  const boxes = [...target.form.querySelectorAll("[name=who]")];
  const foes = target.dataset.everyone.split(" ");
  const party = boxes.filter((box) => !foes.includes(box.value));
  const checked = !party.every((box) => box.checked);
  for (const box of boxes) box.checked = checked && party.includes(box);
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

// The server redraws a form from what was typed into it. Its answer must not undo what has been
// typed since, nor take a control from under the pointer: then it is dropped and asked for again.
const REDRAW_AGAIN_MS = 300;
const typedIn = (form) => new URLSearchParams(new FormData(form)).toString();
const redrawnFrom = new WeakMap();

document.addEventListener("htmx:configRequest", ({ detail: { elt } }) => {
  if (elt.matches("[data-redraws]")) redrawnFrom.set(elt, typedIn(elt.closest("form")));
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  if (!detail.shouldSwap || !redrawnFrom.has(elt)) return;
  const form = elt.closest("form");
  const inUse = document.querySelector(":is(#panel:active, #action.htmx-request, #action select:open)");
  if (elt.isConnected && !inUse && typedIn(form) === redrawnFrom.get(elt)) {
    detail.serverResponse = withFoldsOf(form, detail.serverResponse);
  } else {
    detail.shouldSwap = false;
    setTimeout(() => elt.isConnected && htmx.trigger(elt, "redraw"), REDRAW_AGAIN_MS);
  }
});

// The poll says if the open form's lists have changed, and only odds that are shown can go stale.
document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  const open = elt.id === "poller" && document.querySelector("#action [data-lists]")?.dataset;
  if (open) Object.assign(parameters, { form: open.form, lists: open.lists });
});
document.addEventListener("board-changed", () => {
  if (document.querySelector("#odds figure")) htmx.trigger("#odds", "outdated");
});

function withFoldsOf(form, html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const open = [...form.querySelectorAll("details")].map((fold) => fold.open);
  body.querySelectorAll("#action details").forEach((fold, index) => (fold.open ||= open[index]));
  return body.innerHTML;
}

// Take the keyboard to what needs it next: a fault, a question, or a form opened from a card.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "panel") return;
  const urgent = target.querySelector("[aria-invalid], #question, #review");
  const first = target.querySelector("#action :is(input[type=text], select)");
  (urgent ?? (detail.requestConfig.elt.closest("#cards, #companions, #hold, #dangers") && first))?.focus();
});

document.addEventListener("skipped", () => {
  const skip = document.getElementById("skip");
  skip.open = false;
  skip.querySelector("summary").focus();
});

// Closing a player's form takes the keyboard back to the card that it came from.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.close) return;
  document.getElementById("panel").replaceChildren();
  document.querySelector(`#c-${target.dataset.close} footer button`)?.focus();
});
