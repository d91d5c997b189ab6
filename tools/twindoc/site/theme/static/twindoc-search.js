// Searches the text of every page, which searchindex.js has put in window.twindocIndex.
(() => {
  const { words, synonyms, pages: rows } = window.twindocIndex;
  const BATCH = 30;

  // Letter case, full-width forms and the spaces beside Chinese make no difference.
  const fold = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/ +(?=\p{sc=Han})|(?<=\p{sc=Han}) +/gu, "");
  const split = (query) => query.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+/gu) ?? [];
  const isHan = (term) => /^\p{sc=Han}/u.test(term);

  const pages = rows.map(([url, title, names, summary, text]) => ({
    url, title, names, summary, text,
    fields: [
      `${title} ${Object.keys(names)[0] ?? ""}`,
      summary.split(/[。\n]|\. /)[0],
      summary,
      `${text}\n${Object.keys(names)}`,
    ].map(fold),
  }));
  const WEIGHTS = [30, 12, 8, 1]; // of the fields: title and name, first sentence, summary, the rest

  // The query, and the query with each glossary variant in it put as the preferred term, and back.
  function spellings(query) {
    const found = new Set([query]);
    for (const pair of Object.entries(synonyms)) {
      const [variant, preferred] = pair.map(fold);
      for (const [from, to] of [[variant, preferred], [preferred, variant]]) {
        if (!query.includes(from) || (!isHan(from) && !split(query).includes(from) && query !== from)) continue;
        for (const known of [...found].slice(0, 8)) found.add(known.replaceAll(from, to));
      }
    }
    return [...found];
  }

  // 稀疏卷积 is also found in 稀疏的二维卷积: each character must be in a pair that is there.
  function isScattered(term, text) {
    const has = (at) => at >= 0 && at + 2 <= term.length && text.includes(term.slice(at, at + 2));
    return isHan(term) && term.length > 3 && term.split("").every((_, at) => has(at) || has(at - 1));
  }

  function termScore(page, term) {
    let best = 0;
    page.fields.forEach((text, field) => {
      const at = text.indexOf(term);
      const isPart = at >= 0 && !isHan(term) && !new RegExp(`(?<![a-z0-9])${term}(?![a-z0-9])`).test(text);
      const quality = at < 0 ? 0.4 * isScattered(term, text) : isPart ? 0.5 : 1;
      best = Math.max(best, quality * WEIGHTS[field]);
    });
    return best;
  }

  // Each term's share of the score: the rarer, the greater.
  function shares(terms) {
    const pagesWith = (term) => pages.filter((page) => page.fields[3].includes(term)).length;
    const rarity = terms.map((term) => Math.log(1 + pages.length / (1 + pagesWith(term))));
    return rarity.map((each) => each / rarity.reduce((a, b) => a + b));
  }

  function textScore(page, { query, terms, share }) {
    let score = 0;
    for (const [n, term] of terms.entries()) {
      const found = termScore(page, term);
      if (!found) return 0;
      score += found * share[n];
    }
    if (!score) return 0;
    // The words together, and the more so when they are most of what the field says.
    page.fields.forEach((text, field) => {
      if (text.includes(query)) score += WEIGHTS[field] * (2 + query.length / text.length);
    });
    return score;
  }

  // The API that a word of the query names, in full or by its last parts.
  function named(page, typed) {
    let best = { score: 0 };
    for (const word of typed) {
      for (const [name, anchor] of Object.entries(page.names)) {
        if (!`.${name}`.toLowerCase().endsWith(`.${word.toLowerCase()}`)) continue;
        const fit = (name.length === word.length ? 2 : 1) + name.endsWith(word) / 2 - !!anchor / 4;
        const score = fit - name.split(".").length / 100;
        if (score > best.score) best = { score, name, anchor };
      }
    }
    return best;
  }

  function search(query) {
    const typed = query.normalize("NFKC").match(/[A-Za-z_](?:[\w.]*\w)?/g) ?? [];
    const asked = spellings(fold(query)).map((spelling) => {
      const terms = split(spelling);
      return { query: spelling, terms, share: shares(terms) };
    });
    const onlyName = typed.length === 1 && /^[\w.]+(\(\))?$/.test(query);
    const hits = [];
    for (const page of pages) {
      const text = Math.max(...asked.map((spelling, n) => textScore(page, spelling) * (n ? 0.95 : 1)));
      if (!text) continue;
      const api = named(page, typed);
      hits.push({ page, api, score: text + api.score * (onlyName ? 1000 : 6) });
    }
    return { hits: hits.sort((a, b) => b.score - a.score), terms: asked.flatMap(({ terms }) => terms) };
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function excerpt({ summary, text }, terms, isNamed) {
    const pattern = new RegExp(`(${[...terms].sort((a, b) => b.length - a.length).join("|")})`, "iu");
    const count = (line) => terms.filter((term) => line.toLowerCase().includes(term)).length;
    const lines = isNamed ? [] : text.split("\n").slice(1);
    const line = lines.reduce((best, next) => (count(next) > count(best) ? next : best), summary);
    const start = isNamed ? 0 : Math.max(0, line.search(pattern) - 60);
    const shown = (start ? "…" : "") + line.slice(start, start + 160) + (line.length > start + 160 ? "…" : "");
    return shown.split(pattern).map((piece, n) => (n % 2 ? element("mark", {}, piece) : piece));
  }

  const root = document.documentElement.dataset.content_root ?? "";
  const [input, count, results] = [".twindoc-search input", "#search-count", "#search-results"].map((selector) =>
    document.querySelector(selector),
  );

  function show(query) {
    const { hits, terms } = search(query);
    const item = ({ page, api }) => {
      const href = root + page.url + (api.anchor ? `#${api.anchor}` : "");
      const title = api.name ?? Object.keys(page.names)[0] ?? page.title;
      const isNamed = api.name && terms.every((term) => fold(api.name).includes(term));
      return element("li", {}, element("a", { href }, title), element("p", {}, ...excerpt(page, terms, isNamed)));
    };
    const list = element("ul", { className: "twindoc-hits" });
    const more = element("button", { type: "button" }, words.more);
    more.onclick = () => {
      list.append(...hits.slice(list.children.length, list.children.length + BATCH).map(item));
      more.hidden = list.children.length === hits.length;
    };
    more.onclick();
    results.replaceChildren(list, more);
    count.textContent = !query ? "" : hits.length ? words.found.replace("{}", hits.length) : words.none;
  }

  function typed(event) {
    if (event.isComposing) return; // pinyin on its way to becoming Chinese
    history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`);
    show(input.value.trim());
  }
  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!input.value) input.focus();
  show(input.value.trim());
})();
