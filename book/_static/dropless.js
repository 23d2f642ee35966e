// A recorded output links to a lab as a notebook, which here is a page.
function linkToPages() {
  for (const link of document.querySelectorAll(".dropless a[href$='.ipynb']")) {
    link.href = link.href.replace(/ipynb$/, "html");
  }
}

// A time stays on one line with its unit. Code is left as it is, for copying.
function tieUnits() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const tied = text.data.replace(/(\d) (m?s)\b/g, "$1\u00a0$2");
    if (tied !== text.data && !text.parentElement.closest("pre, code, script")) text.data = tied;
  }
}

// On a phone, a table of sentences would get a word a line. The style sheet stacks those that are marked here.
function markSentences() {
  for (const table of document.querySelectorAll("table.table:has(thead)")) {
    const cells = [...table.querySelectorAll("td")];
    if (!cells.some((cell) => cell.textContent.length > 40)) continue;
    table.classList.add("dropless-sentences");
    // A first cell is its card's title, and needs its heading only if it is a bare number.
    for (const cell of cells.filter((it) => (it.cellIndex ? /\S/ : /^\s*[\d.:]+\s*$/).test(it.textContent))) {
      const heading = table.tHead.rows[0].cells[cell.cellIndex].textContent.trim();
      cell.querySelector("p")?.setAttribute("data-heading", heading);
    }
  }
}

// On a phone the style sheet fits a drawing to the screen. A tap or Enter enlarges it, around that spot.
function enlarge(event) {
  const frame = event.target.closest(".bd-content div[tabindex]");
  if (!frame?.querySelector(":scope > svg") || (event.key && event.key !== "Enter")) return;
  const { left, width } = frame.getBoundingClientRect();
  (frame.closest("[data-part]") ?? frame).classList.toggle("dropless-enlarged"); // an explorer replaces its frame
  frame.scrollLeft = (((event.clientX ?? left) - left) / width) * (frame.scrollWidth - width);
}

// Conveniences for folded results. Every fold also works without them.
function addFoldControls() {
  const folds = [...document.querySelectorAll("details.dropless-fold")];
  if (!folds.length) return;

  const button = Object.assign(document.createElement("button"), { className: "dropless-unfold" });
  const allOpen = () => folds.every((fold) => fold.open);
  const label = () => (button.textContent = allOpen() ? "Fold all" : "Unfold all");
  const setAll = (open) => folds.forEach((fold) => (fold.open = open));
  button.addEventListener("click", () => setAll(!allOpen()));
  folds.forEach((fold) => fold.addEventListener("toggle", label));
  document.querySelector("article h1").after(button);
  label();

  // A link from the behaviour index leads to a result, so show it.
  const openTarget = () => {
    const fold = document.getElementById(location.hash.slice(1))?.querySelector(":scope > .dropless-fold");
    if (fold) fold.open = true;
  };
  addEventListener("hashchange", openTarget);
  addEventListener("beforeprint", () => setAll(true));
  openTarget();
}

// For voice control, a button's name must hold the text that it shows. Two of the theme's names do not.
function nameButtons() {
  for (const icon of document.querySelectorAll(".theme-switch-button > i")) {
    icon.removeAttribute("title");
    icon.setAttribute("aria-hidden", "true");
  }
  for (const button of document.querySelectorAll(".search-button-field")) button.removeAttribute("aria-label");
}

// This script is deferred, and so runs before the theme's, which then gives a tab stop to whatever scrolls.
linkToPages();
tieUnits();
markSentences();
addFoldControls();
nameButtons();
addEventListener("click", enlarge);
addEventListener("keydown", enlarge);
