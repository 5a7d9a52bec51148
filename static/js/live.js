// Polls while the page is in view, and says aloud what has changed.

const POLL_MS = 4000;
const BUSY_POLL_MS = 700;

const newest = () =>
  ["#hold-reason", "#journal .told .sentence"]
    .map((part) => document.querySelector(part)?.textContent.trim() ?? "")
    .join(" ");
let announced = newest();
let timer;

function poll() {
  if (!document.hidden) htmx.trigger("#poller", "poll");
  wait();
}

function wait() {
  const busy = ["skipping", "catching up"].includes(document.getElementById("clock").dataset.status);
  clearTimeout(timer);
  timer = setTimeout(poll, busy ? BUSY_POLL_MS : POLL_MS);
}

document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
wait();

document.addEventListener("board-changed", () => {
  if (newest() !== announced) document.getElementById("announcer").textContent = announced = newest();
  wait();
});

document.addEventListener("alerts", ({ detail }) => {
  document.querySelector(".alerts-link .unread").hidden = !detail.unread;
});

// "Sent to the GM" goes once the list of requests shows that one as answered or withdrawn.
document.addEventListener("board-changed", () => {
  for (const notice of document.querySelectorAll("[data-awaits]")) {
    if (document.getElementById(notice.dataset.awaits)?.hasAttribute("data-closed")) notice.remove();
  }
});

// The server knows nothing of what the reader has opened or ticked.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (name) => !["open", "checked"].includes(name),
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-kept"),
});
