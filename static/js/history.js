// Back and Forward may restore a page from memory, whatever its headers say, and even after
// signing out. So a page is put away hidden, and is fetched afresh when it returns.
addEventListener("pagehide", ({ persisted }) => {
  if (persisted) document.documentElement.style.visibility = "hidden";
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
