// Marks forecasts as out of date until their fresh answers come, and asks for deeper ones
// while the page is still and in view.

const FORECASTS = "#dangers, .forecast, #skip-preview";
const RETRY_MS = 4000;

let changes = 0;
const sent = new WeakMap(); // for each request, how many changes the board had seen
const timers = new Map();
const marks = new WeakMap(); // what the server last said that it was deepening

function later(forecast, event, wait) {
  const ask = () =>
    document.hidden ? later(forecast, event, RETRY_MS) : htmx.trigger(forecast, event);
  clearTimeout(timers.get(forecast));
  timers.set(forecast, setTimeout(ask, wait));
}

document.addEventListener(
  "board-changed",
  () => {
    changes += 1;
    timers.forEach(clearTimeout);
    timers.clear();
    for (const forecast of document.querySelectorAll(FORECASTS)) forecast.ariaBusy = "true";
  },
  { capture: true }, // before htmx sends the requests that it sets off
);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-deepen]")) htmx.trigger(target.closest(FORECASTS), "deepen");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { elt, parameters, triggeringEvent } = detail;
  if (!elt.matches(FORECASTS)) return;
  if (triggeringEvent?.type === "deepen" && !elt.ariaBusy) parameters.deepen = marks.get(elt) || "1";
  else marks.delete(elt);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  if (!elt.matches(FORECASTS)) return;
  // One that is folded away is asked for again as it opens.
  const opening = requestConfig.triggeringEvent?.type === "unfolded";
  if (elt.closest("details:not([open])") && !opening) event.preventDefault();
  clearTimeout(timers.get(elt));
  sent.set(xhr, changes);
});

// A card's own answer, if a change has overtaken it, could cover the fresh one sent with the dangers.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = event.detail;
  if (elt.matches(".forecast") && sent.get(xhr) !== changes) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { elt, xhr, successful, requestConfig } = detail;
  if (sent.get(xhr) !== changes) return; // not a forecast, or a fresher one is on its way
  if (!successful) {
    if (!xhr.status || xhr.status === 429 || xhr.status >= 500) later(elt, "retry", RETRY_MS);
    return;
  }
  const cards = requestConfig.formData.getAll("patient").map((who) => `forecast-${who}`);
  for (const id of [elt.id, ...cards]) document.getElementById(id)?.removeAttribute("aria-busy");
  const deeper = JSON.parse(xhr.getResponseHeader("Woundclock-Deepen"));
  if (!deeper) return;
  marks.set(elt, deeper.mark);
  later(elt, "deepen", deeper.wait * 1000);
});
