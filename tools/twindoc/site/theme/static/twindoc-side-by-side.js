// The side-by-side view: each part of the twin beside this page's. The build has put them in window.twindocTwin.
addEventListener("DOMContentLoaded", () => {
  const link = document.querySelector("a.twindoc-switch");
  if (!link || !window.twindocTwin) return;
  const { rows } = window.twindocTwin;
  const data = document.querySelector("script[data-mathjax]"); // it stands at the end of the article
  const twinPage = link.href;
  const WORDS =
    link.lang === "en"
      ? { button: "对照", nothing: "本页没有可供对照的英文内容。" }
      : { button: "Side by side", nothing: "This page has no Chinese text to show beside it." };
  const top = (element) => element.getBoundingClientRect().top;

  // These must stay where their lists have them, so the row goes inside.
  const isItem = (element) => element.matches("li, dt");
  const undo = [];

  function box(className, ...children) {
    const made = Object.assign(document.createElement("div"), { className });
    made.append(...children);
    return made;
  }

  // sphinx-copybutton looks for code only once, but hears of a click on any button like its own.
  let listings = 0;
  function addCopyButton(code) {
    if (typeof iconCopy === "undefined") return;
    code.id = `twin-code-${listings++}`;
    const copy = Object.assign(document.createElement("button"), { className: "copybtn o-tooltip--left", innerHTML: iconCopy });
    Object.assign(copy.dataset, { tooltip: messages[locale].copy, clipboardTarget: `#${code.id}` });
    code.after(copy);
  }

  function twinPart(html) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const element of content.querySelectorAll("*")) {
      element.removeAttribute("data-part");
      for (const name of ["href", "src"].filter((name) => element.hasAttribute(name))) {
        const address = element.getAttribute(name);
        if (!/^([a-z][\w+.-]*:|\/)/i.test(address)) element.setAttribute(name, new URL(address, twinPage));
      }
      for (const name of ["id", "for", "name"].filter((name) => element.hasAttribute(name))) {
        element.setAttribute(name, `twin-${element.getAttribute(name)}`);
      }
    }
    content.querySelectorAll(".headerlink").forEach((anchor) => anchor.remove());
    content.querySelectorAll("div.highlight pre").forEach(addCopyButton);
    const part = content.firstElementChild;
    if (!isItem(part)) return content;
    return box(part.matches("dt") ? "twindoc-term" : "twindoc-item", ...part.childNodes);
  }

  function twinCell(said) {
    const cell = box("twindoc-other", ...said.map(([, , html]) => twinPart(html)));
    cell.lang = link.lang;
    return cell;
  }

  function rowOf(part) {
    const own = box("twindoc-own");
    const row = box("twindoc-row", own);
    if (isItem(part)) {
      own.append(...part.childNodes);
      part.append(row);
    } else {
      part.replaceWith(row);
      own.append(part);
    }
    undo.push(() => row.replaceWith(...own.childNodes));
    return row;
  }

  function extraRow(said) {
    const extra = box("twindoc-row twindoc-extra", twinCell(said));
    undo.push(() => extra.remove());
    return extra;
  }

  function sayThereIsNothing() {
    const note = Object.assign(document.createElement("p"), { className: "twindoc-note", role: "status" });
    note.append(WORDS.nothing);
    data.parentElement.prepend(note);
    undo.push(() => note.remove());
  }

  function showBoth() {
    if (!rows.length) return sayThereIsNothing();
    for (const part of document.querySelectorAll("[data-part]")) {
      const said = (place) =>
        rows.filter(([number, where]) => number === Number(part.dataset.part) && where === place);
      const row = rowOf(part);
      row.classList.toggle("twindoc-same", said("same").length > 0);
      if (said("beside").length) row.append(twinCell(said("beside")));
      if (said("before").length) row.before(extraRow(said("before")));
      if (!said("after").length) continue;
      // What only the twin says must not take on the look of a signature or a field's name.
      if (part.matches("dt:has(+ dd)")) part.nextElementSibling.prepend(extraRow(said("after")));
      else row.append(extraRow(said("after")));
    }
    const formulas = [...document.querySelectorAll(".twindoc-other .math")];
    if (window.MathJax) MathJax.startup?.promise?.then(() => MathJax.typesetPromise(formulas));
    else if (formulas.length) loadMathJax();
  }

  // It draws all formulas as it starts.
  function loadMathJax() {
    const [address, options] = JSON.parse(data.dataset.mathjax);
    window.MathJax = options;
    const src = new URL(address, document.querySelector("script[src*='twindoc-side-by-side.js']").src);
    document.head.append(Object.assign(document.createElement("script"), { src }));
  }

  function show(isBoth) {
    const parts = [...document.querySelectorAll("[data-part]")];
    const inSight = scrollY ? parts.find((part) => part.getBoundingClientRect().bottom > 120) : undefined;
    const before = inSight && top(inSight);
    document.documentElement.classList.toggle("twindoc-side-by-side", isBoth && rows.length > 0);
    button.setAttribute("aria-pressed", isBoth);
    if (isBoth) showBoth();
    else undo.splice(0).reverse().forEach((step) => step());
    if (inSight) scrollBy({ top: top(inSight) - before, behavior: "instant" });
  }

  const button = Object.assign(document.createElement("button"), { className: "twindoc-both", type: "button" });
  button.append(WORDS.button);
  button.setAttribute("aria-pressed", false);
  link.before(button);
  button.addEventListener("click", () => {
    const isBoth = button.getAttribute("aria-pressed") !== "true";
    localStorage.setItem("twindoc-side-by-side", isBoth);
    show(isBoth);
  });
  if (localStorage.getItem("twindoc-side-by-side") === "true") {
    show(true);
    document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  }
});
