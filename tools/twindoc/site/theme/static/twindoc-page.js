// Small comforts on every page.
addEventListener("DOMContentLoaded", () => {
  const article = document.querySelector("[role=main], main, article") ?? document.body;

  // A legend scrolls without its caption. Shrunk to a phone's width, it could not be read.
  function frameLegends() {
    for (const image of article.querySelectorAll(".twindoc-legend > img")) {
      const frame = Object.assign(document.createElement("div"), { className: "twindoc-frame" });
      image.replaceWith(frame);
      frame.append(image);
    }
  }

  // A browser breaks a line after any hyphen, even in --skip. A long word has to break somewhere.
  const LONGEST_UNBROKEN = 24;
  function keepOptionsWhole() {
    for (const word of article.querySelectorAll("code .pre")) {
      const text = word.textContent;
      if (text.includes("-") && text.length <= LONGEST_UNBROKEN) word.classList.add("twindoc-whole");
    }
  }

  // A name too long for its place breaks between its words, not before its last letter.
  const JOINT = /(?<=[a-z\d][._/])(?=[a-zA-Z])|(?<=[a-z]{2})(?=[A-Z][a-z])/;
  function markJoints(root, selector) {
    for (const link of root.querySelectorAll(selector)) {
      for (const text of [link, ...link.querySelectorAll("*")].flatMap((each) => [...each.childNodes])) {
        if (!(text instanceof Text) || !JOINT.test(text.data)) continue;
        text.replaceWith(...text.data.split(JOINT).flatMap((word) => [document.createElement("wbr"), word]).slice(1));
      }
    }
  }
  markJoints(document, ".localtoc a, .globaltoc a");

  // A browser would let the stop after a formula begin the next line.
  function keepMarksWithFormulas() {
    for (const formula of article.querySelectorAll("span.math")) {
      const text = formula.nextSibling;
      if (formula.parentElement.matches(".twindoc-whole") || !/^[,.;:)，。；：、）]/.test(text?.data ?? "")) continue;
      const whole = Object.assign(document.createElement("span"), { className: "twindoc-whole" });
      text.splitText(1);
      formula.before(whole);
      whole.append(formula, text);
    }
  }

  function markHiddenEdges({ classList, scrollLeft, scrollWidth, clientWidth }) {
    classList.toggle("twindoc-more-left", scrollLeft > 1);
    classList.toggle("twindoc-more-right", scrollLeft + clientWidth < scrollWidth - 1);
  }
  article.addEventListener("scroll", ({ target }) => target.matches(".twindoc-scrolls") && markHiddenEdges(target), true);

  // What is wider than its place says so, and can be scrolled from the keyboard.
  function markScrollers() {
    const isTooWide = (element) => {
      if (!element.matches("span")) {
        const isLong = element.matches(".twindoc-output pre") && element.scrollHeight > element.clientHeight;
        return isLong || element.scrollWidth > element.clientWidth + 1;
      }
      const room = element.parentElement.closest("p, li, dd, dt, td, div").clientWidth;
      return element.querySelector("svg")?.getBoundingClientRect().width > room;
    };
    const candidates = [...article.querySelectorAll(".math, .table-wrapper, .twindoc-frame, pre")];
    for (const [element, scrolls] of candidates.map((element) => [element, isTooWide(element)])) {
      if (element.classList.contains("twindoc-scrolls") === scrolls) continue;
      element.classList.toggle("twindoc-scrolls", scrolls);
      if (scrolls) element.tabIndex = 0;
      else element.removeAttribute("tabindex");
    }
    article.querySelectorAll(".twindoc-scrolls").forEach(markHiddenEdges);
  }

  function fit() {
    frameLegends();
    keepOptionsWhole();
    markJoints(article, "td a, .twindoc-hits a");
    keepMarksWithFormulas();
    markScrollers();
  }
  fit();
  // The article changes size with the window, when formulas are drawn, and when its twin is shown.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(article);
  addEventListener("load", () => window.MathJax?.startup?.promise?.then(markScrollers));

  // Shibuya closes its drawers at a click anywhere but in them.
  for (const link of document.querySelectorAll(".sy-rside a")) {
    link.addEventListener("click", () => document.body.click());
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && document.body.click());

  // Another version opens at this page, where it can be seen to have one.
  for (const link of document.querySelectorAll(".twindoc-versions a")) {
    link.addEventListener("click", async (event) => {
      const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
      if (!isPlainClick || !link.protocol.startsWith("http") || link.origin !== location.origin) return;
      event.preventDefault();
      const root = new URL(link.closest("[data-root]").dataset.root, location).pathname;
      const same = new URL(location.pathname.slice(root.length), link.href);
      const reply = await fetch(same, { method: "HEAD" }).catch(() => null);
      location.assign(reply?.ok ? same + location.hash : link.href);
    });
  }
});
