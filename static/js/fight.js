// The fight screen: pick an attack, then whom it hits.

const byId = (id) => document.getElementById(id);
const screen = byId("fight");
const [hint, rolled, several, apply, cancel] = ["hint", "rolled", "several", "apply", "cancel"].map((part) => byId(`aim-${part}`));
const IDLE_HINT = hint.textContent;

let picked = null; // the id of an attack's button
let lastPicked = null;
let sending = Promise.resolve();
const targets = new Set();

const fighterOf = (element) => element.closest(".fighter").dataset.who;

// A poll redraws the rows as the server knows them, so this is done again after each.
function draw() {
  const attack = picked && byId(picked);
  if (!attack) picked = null;
  for (const who of targets) if (!attack || !byId(`target-${who}`)) targets.delete(who);
  screen.classList.toggle("aiming", Boolean(attack));
  for (const button of screen.querySelectorAll("[data-attack]")) button.ariaPressed = String(button === attack);
  for (const button of screen.querySelectorAll(".target")) {
    button.ariaPressed = several.checked ? String(targets.has(fighterOf(button))) : null;
  }
  const text = attack ? `${attack.dataset.title}: pick ${several.checked ? "the targets" : "a target"}.` : IDLE_HINT;
  if (hint.textContent !== text) hint.textContent = text;
  apply.hidden = !several.checked;
  apply.disabled = !targets.size;
  cancel.disabled = !attack;
}

function fetchOdds() {
  const attack = byId(picked);
  const values = { by: fighterOf(attack), attack: attack.dataset.attack };
  htmx.trigger("#aim-odds", "htmx:abort");
  htmx.ajax("get", screen.dataset.odds, { source: "#aim-odds", swap: "none", values }).catch(() => {});
}

function pick(attack) {
  picked = lastPicked = attack.id;
  for (const odds of screen.querySelectorAll(".fighter-odds")) odds.replaceChildren();
  draw();
  fetchOdds();
  const opposite = attack.closest("#side-foes") ? "#side-party" : "#side-foes";
  // The keyboard goes on to the other side. A pointer has no need to, and the page must not scroll.
  screen.querySelector(`${opposite} .target`)?.focus({ preventScroll: !attack.matches(":focus-visible") });
}

function putDown() {
  picked = null;
  draw();
  byId(lastPicked)?.focus({ preventScroll: true });
}

// Blows go one after another, however fast they are entered, each under a key of its own.
function strike(who) {
  const attack = byId(picked);
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const values = { by: fighterOf(attack), attack: attack.dataset.attack, who, rolled: rolled.value, key };
  const request = { source: "#aim", target: "#outcome", swap: "afterbegin", values }; // a question stays until answered
  sending = sending.then(() => htmx.ajax("post", screen.dataset.strike, request)).catch(() => {});
  rolled.value = "";
  several.checked = false;
  putDown();
}

function aimAt(who, adding) {
  if (adding) several.checked = true;
  if (!several.checked) return strike([who]);
  if (!targets.delete(who)) targets.add(who);
  draw();
}

screen.addEventListener("click", ({ target, shiftKey }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.id === picked || button === cancel) putDown();
  else if (button.dataset.attack) pick(button);
  else if (button.matches(".target")) aimAt(fighterOf(button), shiftKey);
  else if (button === apply) strike([...targets]);
  else if (button.matches("[data-drop]")) {
    button.form.remove();
    putDown();
  } else if (button.id === "close-panel") {
    byId("panel").replaceChildren();
    byId("other-harm").focus();
  }
});

several.addEventListener("change", () => {
  targets.clear();
  draw();
});

// Up and down go through the targets while an attack is picked, and otherwise through the attacks.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picked) return putDown();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const kind = picked ? ".target" : "[data-attack]";
  if (!step || !event.target.matches(kind)) return;
  const buttons = [...screen.querySelectorAll(kind)];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  event.preventDefault();
});

document.addEventListener("board-changed", () => {
  draw();
  if (picked) fetchOdds();
  if (document.activeElement === document.body) byId(lastPicked)?.focus({ preventScroll: true });
});

// A question or a refusal must be seen.
byId("outcome").addEventListener("htmx:load", ({ target }) => {
  if (target.matches(".question")) target.focus();
  else target.scrollIntoView({ block: "nearest" });
});

// On a phone the forms open far below the button that asks for them.
byId("panel").addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig.elt.closest("#other-harm, .fighter")) byId("close-panel").focus();
});

screen.addEventListener("change", ({ target }) => {
  if (target.id !== "round-markup") return;
  const text = byId("round-text");
  text.textContent = JSON.parse(text.dataset.texts)[target.value];
});
