// Every htmx request carries the CSRF token, and none fails in silence.

const UNREACHABLE = "Woundclock cannot be reached. Nothing you typed is lost.";
const SIGNED_OUT = "You have been signed out.";
const SERVER_FAULT = "Something went wrong on the server. Check what took effect, then try again.";
const UNSURE = "Your last change may not have gone through. Check, then try again.";
const TROUBLE = {
  0: UNREACHABLE,
  401: SIGNED_OUT,
  403: "That was refused: your role or your sign-in has changed. Reload the page.",
  404: "That is no longer there. Reload the page.",
  413: "That is too large to send.",
  429: "Too many tries. Wait a minute, then try again.",
  502: UNREACHABLE,
  503: UNREACHABLE,
  504: UNREACHABLE,
};

const notice = document.querySelector("#request-trouble .notice");
const words = notice.querySelector(".trouble");
// A poll that gets through must not hide the news that a change did not.
let aboutLastChange = "";
let cutOff = false;

function show(text) {
  // Polls fail again and again; a screen reader should hear of it once.
  if (words.textContent === text) return;
  words.textContent = text;
  notice.querySelector("a").hidden = text !== SIGNED_OUT;
  notice.hidden = !text;
}

const isChange = ({ requestConfig: { verb, elt } }) => verb !== "get" && !elt.matches("[data-read-only]");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The cookie, unlike a token in the page, is still right after signing in again.
  const name = document.querySelector("meta[name=csrf-cookie]").content;
  detail.headers["X-CSRFToken"] = document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
  detail.formData.delete("csrfmiddlewaretoken");
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    const text = detail.xhr.getResponseHeader("Job-Trouble") ?? TROUBLE[detail.xhr.status] ?? SERVER_FAULT;
    const passing = [UNREACHABLE, SIGNED_OUT].includes(text);
    cutOff ||= passing;
    if (isChange(detail)) aboutLastChange = passing ? UNSURE : text;
    show(text);
  });
}

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status >= 400 && detail.xhr.status !== 422) return;
  if (isChange(detail)) aboutLastChange = "";
  show(aboutLastChange);
  // Parts of the page that failed to load meanwhile try again.
  if (cutOff) htmx.trigger(document.body, "reconnected");
  cutOff = false;
});

notice.querySelector("button").addEventListener("click", () => show((aboutLastChange = "")));
