// It runs before any button is drawn, so that a press which the other scripts miss is not lost in silence.

for (const type of ["click", "submit"]) {
  document.addEventListener(type, function (event) {
    const notice = document.getElementById("loading");
    const loaded = document.documentElement.classList.contains("loaded");
    if (!loaded && type === "click" && !event.target.closest("button")) return;
    if (!loaded) event.preventDefault();
    if (notice) notice.hidden = loaded;
  }, true);
}

document.addEventListener("DOMContentLoaded", function () {
  if (window.HTMLDialogElement) return;
  const notice = document.getElementById("loading");
  notice.textContent = "This browser is too old for the table’s buttons. Update it: an iPhone needs iOS 15.4 or later.";
  notice.hidden = false;
});
