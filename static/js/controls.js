// <button data-copy="ID"> copies the value or text of the element with that id.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  const label = (button.dataset.label ??= button.textContent);
  let outcome = "Copied";
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) outcome = "Could not copy";
  }
  button.textContent = document.getElementById("announcer").textContent = outcome;
  setTimeout(() => {
    button.textContent = label;
    document.getElementById("announcer").textContent = "";
  }, 2000);
});

// A drop-down menu closes on a click elsewhere, and on Escape.
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A double click sends an ordinary form once. htmx has already taken over its own forms.
const justSent = new WeakSet();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (justSent.has(event.target)) return event.preventDefault();
  justSent.add(event.target);
  setTimeout(() => justSent.delete(event.target), 1000);
});

// htmx's own way to tell opening from closing needs eval, which the page's policy forbids.
document.addEventListener("toggle", ({ target }) => target.open && target.dispatchEvent(new Event("opened")), true);
