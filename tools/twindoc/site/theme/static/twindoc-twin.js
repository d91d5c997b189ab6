// The twin page: switching to the same place in it, and showing it beside this one.
// The build has put what they need in window.twindocTwin.
addEventListener("DOMContentLoaded", () => {
  const link = document.querySelector("a.twindoc-switch");
  const button = document.querySelector("button.twindoc-both");
  if (!link) return;
  const twinPage = link.href;
  const { places, rows } = window.twindocTwin ?? { places: [], rows: [] };
  const top = (element) => element.getBoundingClientRect().top;

  // The section that a link has led to, if it is still in sight; or else the one at the top of the window.
  function currentPlace() {
    const all = places
      .map(([here, there]) => ({ element: document.getElementById(here), there }))
      .filter(({ element }) => element?.getClientRects().length);
    const target = document.querySelector(":target");
    if (target && top(target) > -10 && top(target) < innerHeight) {
      const named = all.findLast(({ element }) => element === target || element.querySelector(":scope > span:target"));
      return named ?? all.findLast(({ element }) => top(element) <= top(target));
    }
    if (!scrollY) return undefined;
    const underHeader = ({ element }) => parseFloat(getComputedStyle(element).scrollMarginTop) - 10;
    const next = all.find((place) => top(place.element) >= underHeader(place));
    if (next && top(next.element) < innerHeight / 4) return next;
    return all.findLast(({ element }) => top(element) < innerHeight / 4);
  }

  function aim() {
    const there = currentPlace()?.there;
    link.href = twinPage + location.search + (there ? `#${there}` : "");
  }
  link.addEventListener("contextmenu", aim);
  link.addEventListener("auxclick", aim);
  link.addEventListener("click", () => {
    aim();
    localStorage.setItem("twindoc-language", link.hreflang.slice(0, 2));
  });

  if (!button || !rows.length) return;

  // These must stay where their lists have them, so the row goes inside.
  const isItem = (element) => element.matches("li, dt");
  const undo = [];

  function box(className, ...children) {
    const made = Object.assign(document.createElement("div"), { className });
    made.append(...children);
    return made;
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

  function showBoth() {
    for (const part of document.querySelectorAll("[data-part]")) {
      const said = (place) =>
        rows.filter(([number, where]) => number === Number(part.dataset.part) && where === place);
      const row = rowOf(part);
      row.classList.toggle("twindoc-same", said("same").length > 0);
      if (said("beside").length) row.append(twinCell(said("beside")));
      if (!said("after").length) continue;
      // What only the twin says must not take on the look of a signature or a field's name.
      const extra = box("twindoc-row twindoc-extra", twinCell(said("after")));
      if (part.matches("dt:has(+ dd)")) part.nextElementSibling.prepend(extra);
      else row.append(extra);
      undo.push(() => extra.remove());
    }
    const formulas = [...document.querySelectorAll(".twindoc-other .math")];
    if (window.MathJax) MathJax.startup?.promise?.then(() => MathJax.typesetPromise(formulas));
    else if (formulas.length) loadMathJax();
  }

  // It draws all formulas as it starts.
  function loadMathJax() {
    const [address, options] = JSON.parse(button.dataset.mathjax);
    window.MathJax = options;
    const src = new URL(address, new URL(button.dataset.root, location));
    document.head.append(Object.assign(document.createElement("script"), { src }));
  }

  function show(isBoth) {
    const parts = [...document.querySelectorAll("[data-part]")];
    const inSight = scrollY ? parts.find((part) => part.getBoundingClientRect().bottom > 120) : undefined;
    const before = inSight && top(inSight);
    document.documentElement.classList.toggle("twindoc-side-by-side", isBoth);
    button.setAttribute("aria-pressed", isBoth);
    if (isBoth) showBoth();
    else undo.splice(0).reverse().forEach((step) => step());
    if (inSight) scrollBy({ top: top(inSight) - before, behavior: "instant" });
  }

  button.hidden = false;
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
