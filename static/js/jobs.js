// A request that has gone to a worker: show how far it is, then put its answer where it belongs.

const LOOK_EVERY_MS = 700;
const ACCEPTED = 202;
const box = document.getElementById("job-progress");
const followed = new Set();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const address = detail.xhr.getResponseHeader("Job-Location");
  if (!address) return;
  detail.shouldSwap = false;
  if (!followed.has(address)) follow(address, detail.requestConfig.elt, detail.target);
});

async function follow(address, source, target) {
  followed.add(address);
  show(0);
  do await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  while (await isUnderWay(address));
  followed.delete(address);
  box.hidden = !followed.size;
  // A poll may have redrawn the button, or the place for its answer.
  const place = target.isConnected ? target : document.getElementById(target.id);
  if (place) htmx.ajax("GET", address, { source: source.isConnected ? source : place, target: place });
}

// While the site is away, the job is kept for its return.
async function isUnderWay(address) {
  const response = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (response?.status === ACCEPTED) show(response.headers.get("Job-Percent"));
  return !response || [ACCEPTED, 502, 503, 504].includes(response.status);
}

function show(percent) {
  box.querySelector("progress").value = percent;
  box.hidden = false;
}
