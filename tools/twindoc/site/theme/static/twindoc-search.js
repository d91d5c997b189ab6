// The search boxes: results as one types, on the search page and under the box in the header.
(() => {
  const root = new URL("..", document.currentScript.src);
  const language = document.documentElement.lang.startsWith("zh") ? "zh" : "en";
  const WORDS = {
    en: {
      search: "Search",
      hint: "An API name or a few words, in English or Chinese",
      results: "Results",
      found: "Pages found: {}",
      none: "No page matches. Try other or shorter words.",
      more: "Show more",
      broken: "The search index could not be loaded.",
    },
    zh: {
      search: "搜索",
      hint: "输入 API 名称或关键词，中英文均可",
      results: "搜索结果",
      found: "找到 {} 个页面",
      none: "没有找到相关页面，请换用其他或更短的关键词。",
      more: "显示更多",
      broken: "无法加载搜索索引。",
    },
  }[language];
  const ON_THE_PAGE = 30;
  const IN_THE_HEADER = 8;

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  // The index is large, so it is loaded when someone first searches. Without the twin's, search still works.
  let loading;
  function loadSearch() {
    const other = document.querySelector("a.twindoc-switch")?.hreflang.slice(0, 2);
    const files = ["_static/twindoc-entries.js", "_static/twindoc-terms.js", "_static/twindoc-ranking.js", "searchindex.js"];
    if (other) files.push("../searchtwins.js", `../${other}/searchindex.js`);
    const load = (file) =>
      new Promise((done) => {
        const script = element("script", { src: new URL(file, root) });
        script.onload = script.onerror = done;
        document.head.append(script);
      });
    loading ??= Promise.all(files.map(load)).then(
      () => window.twindocIndex?.[language] && window.twindocRanking?.(language, other),
    );
    return loading;
  }

  function option(hit, id) {
    const { url, title, heading, pieces } = hit.describe();
    const name = element("strong", {}, title);
    const place = heading ? [name, element("span", {}, ` › ${heading}`)] : [name];
    const excerpt = pieces.map((piece, n) => (n % 2 ? element("mark", {}, piece) : piece));
    const link = { id, href: new URL(url, root), role: "option", tabindex: -1, "aria-describedby": `${id}-text` };
    const text = { id: `${id}-text`, "aria-hidden": true };
    return element("li", { role: "none" }, element("a", link, ...place), element("p", text, ...excerpt));
  }

  // Makes an input a combobox. `onResults` hears of each new list of hits.
  function attach(input, list, batch, onResults) {
    let hits = [];
    let chosen = -1;
    const attributes = { role: "combobox", "aria-controls": list.id, "aria-expanded": false };
    Object.assign(attributes, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);

    function showMore() {
      const start = list.children.length;
      list.append(...hits.slice(start, start + batch).map((hit, n) => option(hit, `${list.id}-${start + n}`)));
    }

    function choose(number) {
      list.children[chosen]?.firstChild.removeAttribute("aria-selected");
      chosen = number;
      const item = list.children[chosen]?.firstChild;
      item?.setAttribute("aria-selected", true);
      item?.parentElement.scrollIntoView({ block: "nearest" });
      input.setAttribute("aria-activedescendant", item?.id ?? "");
    }

    async function refresh() {
      const query = input.value.trim();
      const search = await loadSearch();
      if (query !== input.value.trim()) return; // more has been typed meanwhile
      hits = search && query ? search(query) : [];
      list.replaceChildren();
      showMore();
      choose(-1);
      list.hidden = !hits.length;
      input.setAttribute("aria-expanded", !list.hidden);
      const status = hits.length ? WORDS.found.replace("{}", hits.length) : WORDS.none;
      onResults(query, !query ? "" : search ? status : WORDS.broken);
    }

    input.addEventListener("focus", loadSearch);
    input.addEventListener("input", (event) => event.isComposing || refresh()); // pinyin is not a query yet
    input.addEventListener("compositionend", refresh);
    input.addEventListener("keydown", (event) => {
      // These keys are the input method's. Safari says so only by the code.
      if (event.isComposing || event.keyCode === 229) return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) choose(Math.max(-1, Math.min(chosen + step, list.children.length - 1)));
      else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
      else return;
      event.preventDefault();
    });
    list.addEventListener("click", ({ target }) => {
      if (!target.closest("a") && getSelection().isCollapsed) target.closest("li")?.querySelector("a").click();
    });
    return { refresh, showMore, hasMore: () => list.children.length < hits.length };
  }

  const listbox = (id) =>
    element("ul", { id, class: "twindoc-hits", role: "listbox", "aria-label": WORDS.results, hidden: "" });

  function onSearchPage(results) {
    const input = element("input", { type: "search", name: "q", "aria-label": WORDS.search, placeholder: WORDS.hint });
    const count = element("p", { id: "search-count", role: "status" });
    results.before(element("form", { class: "twindoc-search", role: "search" }, input), count);
    const list = listbox("twindoc-results");
    const more = element("button", { type: "button", hidden: "" }, WORDS.more);
    results.append(list, more);
    const box = attach(input, list, ON_THE_PAGE, (query, status) => {
      history.replaceState(null, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
      count.textContent = status;
      more.hidden = !box.hasMore();
    });
    more.addEventListener("click", () => {
      box.showMore();
      more.hidden = !box.hasMore();
    });
    input.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await box.refresh();
      list.firstChild?.click();
    });
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
    box.refresh();
  }

  function inHeader(input) {
    const list = listbox("twindoc-suggestions");
    const status = element("p", { role: "status" });
    const panel = element("div", { class: "twindoc-suggestions" }, list, status);
    input.form.append(panel);
    attach(input, list, IN_THE_HEADER, (_, said) => (status.textContent = said));
    panel.addEventListener("mousedown", (event) => event.preventDefault()); // it shows while the input has focus
    list.addEventListener("click", () => input.blur());
    input.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && input.blur());
  }

  const header = document.querySelector(".searchbox input[name=q]");
  const results = document.querySelector("h1 + #search-results");
  if (header?.form.matches(".twindoc-header-search")) inHeader(header);
  if (results) onSearchPage(results);
})();
