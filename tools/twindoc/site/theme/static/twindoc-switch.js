// The language switch. The passage in the middle of the screen stays there in the twin.
// The link says which of the twin's parts that is, and the twin reads it from its own address.
addEventListener("DOMContentLoaded", () => {
  const link = document.querySelector("a.twindoc-switch");
  if (!link) return;
  const twinPage = link.href;
  const { partners, lacking } = window.twindocTwin ?? { partners: [], lacking: {} };
  const PREFIX = "#twindoc:";
  const LACKS = link.lang === "en" ? "本页没有 {} 的中文说明。" : "This page has no English text for {}.";

  const numberOf = (part) => Number(part.dataset.part);
  const allParts = () => [...document.querySelectorAll("[data-part]")];
  const listing = () => [...document.querySelectorAll(".twindoc-folder")]; // a generated one has no parts
  const isShown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;
  // A long table or list is one part, whose rows need not be as high in both languages.
  const rowsIn = (parts) => parts.flatMap((part) => [...part.querySelectorAll("tr, li")]).filter(isShown);

  function extentOf(elements) {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    return { top: Math.min(...boxes.map(({ top }) => top)), bottom: Math.max(...boxes.map(({ bottom }) => bottom)) };
  }

  // Of several at that height, the last, which lies within the others.
  function nearest(elements, height) {
    let best = { distance: Infinity };
    for (const element of elements) {
      const { top, bottom } = element.getBoundingClientRect();
      const distance = Math.max(top - height, height - bottom, 0);
      if (distance <= best.distance) best = { element, distance };
    }
    return best;
  }

  // The reader means the member that a link has just led to, or else the one in the middle.
  function lackedMember(parts, middle) {
    const target = document.querySelector(":target")?.getBoundingClientRect().top;
    const isTargetInSight = target >= 0 && target < innerHeight;
    if (!isTargetInSight && !scrollY) return undefined;
    const part = isTargetInSight
      ? parts.find((each) => each.getBoundingClientRect().bottom > target)
      : nearest(parts, middle).element;
    return part && lacking[numberOf(part)];
  }

  // Which parts of the twin to show, how far down them the point is, and at what height it stands.
  function currentPlace() {
    const parts = allParts().filter(isShown);
    const middle = innerHeight / 2;
    const lacks = lackedMember(parts, middle);
    if (lacks) return { lacks };
    const paired = parts.filter((part) => partners[numberOf(part)]?.length && !lacking[numberOf(part)]);
    const { element } = nearest(paired, middle);
    const theirs = element ? partners[numberOf(element)].join("-") : "";
    const passage = element ? paired.filter((part) => partners[numberOf(part)].join("-") === theirs) : listing();
    if (!passage.length || !scrollY) return undefined;
    const rows = rowsIn(passage);
    const row = nearest(rows, middle);
    const pointIn = (elements) => {
      const { top, bottom } = extentOf(elements);
      const point = Math.min(Math.max(middle, top), bottom);
      const isInSight = Math.abs(point - middle) < innerHeight / 3;
      return [(point - top) / (bottom - top || 1), isInSight ? point : middle].map((each) => each.toFixed(3));
    };
    const place = { parts: theirs, point: pointIn(passage).join("_") };
    if (row.distance > 0) return place;
    return { ...place, row: [rows.indexOf(row.element), rows.length, ...pointIn([row.element])].join("_") };
  }

  function aim() {
    const place = currentPlace();
    link.href = twinPage + location.search + (place ? PREFIX + new URLSearchParams(place) : "");
  }
  link.addEventListener("contextmenu", aim);
  link.addEventListener("auxclick", aim);
  link.addEventListener("click", () => {
    aim();
    localStorage.setItem("twindoc-language", link.hreflang.slice(0, 2));
  });

  function sayLacking(member) {
    const [before, after] = LACKS.split("{}");
    const note = Object.assign(document.createElement("p"), { className: "twindoc-note", role: "status" });
    note.append(before, Object.assign(document.createElement("code"), { textContent: member }), after);
    document.querySelector("script[data-mathjax]")?.parentElement.prepend(note);
  }

  // Near the end of a shorter page, that takes some room below it.
  const filler = document.createElement("div");
  function bring(elements, share, height) {
    const { top, bottom } = extentOf(elements);
    const wanted = scrollY + top + share * (bottom - top) - height;
    const shortfall = wanted - (document.documentElement.scrollHeight - innerHeight);
    if (shortfall > 1) {
      filler.style.height = `${filler.offsetHeight + shortfall}px`;
      document.body.append(filler);
    }
    scrollTo({ top: wanted, behavior: "instant" });
  }

  function goTo(place) {
    const numbers = (name, separator) => place.get(name)?.split(separator).map(Number) ?? [];
    const wanted = numbers("parts", "-");
    const passage = place.get("parts") ? allParts().filter((part) => wanted.includes(numberOf(part)) && isShown(part)) : listing();
    const rows = rowsIn(passage);
    const [row, count, ...inRow] = numbers("row", "_");
    if (rows.length === count && rows[row]) bring([rows[row]], ...inRow);
    else if (passage.length) bring(passage, ...numbers("point", "_"));
  }

  // Formulas and images move the page as they are drawn, so the place is held until then, or until the reader acts.
  function hold(place) {
    const observer = new ResizeObserver(() => requestAnimationFrame(keep));
    let isHeld = true;
    const keep = () => isHeld && goTo(place);
    const release = () => {
      isHeld = false;
      observer.disconnect();
    };
    for (const action of ["wheel", "pointerdown", "keydown"]) addEventListener(action, release, { passive: true });
    addEventListener("load", async () => {
      await window.MathJax?.startup?.promise;
      keep();
      requestAnimationFrame(() => requestAnimationFrame(release));
    });
    observer.observe(document.body);
    keep();
  }

  if (!location.hash.startsWith(PREFIX)) return;
  const place = new URLSearchParams(location.hash.slice(PREFIX.length));
  history.replaceState(null, "", location.pathname + location.search);
  if (/^\w+$/.test(place.get("lacks") ?? "")) sayLacking(place.get("lacks")); // a name, not anyone's message
  else hold(place);
});
