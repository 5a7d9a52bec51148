// Remembers which cards the reader has opened or folded. It is a cookie, so that the server draws
// them that way and nothing jumps.

const MOST_REMEMBERED = 40;
const YEAR = 365 * 86400;

function remember(who, open) {
  const others = (document.cookie.match("(?:^|; )cards=([^;]+)")?.[1].split("|") ?? []).filter(
    (choice) => !choice.startsWith(`${who}:`),
  );
  const choices = [...others, `${who}:${Number(open)}`].slice(-MOST_REMEMBERED);
  document.cookie = `cards=${choices.join("|")}; path=/; max-age=${YEAR}; samesite=lax`;
}

// Not on "toggle", which also tells of the cards that were drawn open.
document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-card] > summary")?.parentElement;
  if (!card) return;
  const opening = !card.open;
  remember(card.dataset.card, opening);
  const forecast = card.querySelector(".forecast");
  if (opening && forecast) htmx.trigger(forecast, "unfolded");
});

// A card may have left the board while its prognosis was being worked out.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.requestConfig.elt.matches("#dangers, .forecast")) return;
  const { body } = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  for (const part of body.querySelectorAll("[hx-swap-oob]")) {
    if (!document.getElementById(part.id)) part.remove();
  }
  detail.serverResponse = body.innerHTML;
});
