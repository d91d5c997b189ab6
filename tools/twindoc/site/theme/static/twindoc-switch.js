// Carries the reader's place across to the twin page, whose anchors are in the other language.
(() => {
  const SAME = [
    ["parameters", "参数", "args", "arguments"],
    ["returns", "返回", "返回值", "return"],
    ["examples", "代码示例", "示例", "示例代码", "样例", "example"],
    ["shape", "形状", "shapes"],
    ["members", "方法", "methods"],
    ["attributes", "属性", "variables"],
    ["raises", "异常"],
  ];
  const PREFIX = "#twin=";
  const main = document.querySelector("[role=main], main, article") ?? document.body;
  const places = [...main.querySelectorAll("section[id], dt[id]")].slice(1);
  const sections = places.filter((place) => place.tagName === "SECTION");

  // What a place is called in both languages, where that can be told.
  function key(place) {
    if (place.matches(".sig")) return place.id.split(".").pop();
    const heading = place.tagName === "DT" ? place : place.querySelector("h1, h2, h3, h4, h5, h6");
    const title = (heading?.textContent ?? "").replace(/\(.*|[\s\d:：#¶]+$/gs, "");
    return SAME.find((names) => names.includes(title.toLowerCase()))?.[0] ?? title;
  }

  function current() {
    const top = (place) => place.getBoundingClientRect().top;
    const target = document.querySelector(":target")?.closest("section[id], dt[id]");
    if (places.includes(target) && top(target) > -10 && top(target) < innerHeight) return target;
    return scrollY ? places.findLast((place) => top(place) < innerHeight / 4) : undefined;
  }

  function describe(place) {
    const namesakes = places.filter((other) => key(other) === key(place));
    const section = sections.indexOf(place.closest("section"));
    return [key(place), namesakes.indexOf(place), section, sections.length];
  }

  // Headings that were translated can only be counted.
  function find([name, occurrence, section, count]) {
    const namesakes = places.filter((place) => key(place) === name);
    return namesakes[occurrence] ?? namesakes[0] ?? (count === sections.length ? sections[section] : undefined);
  }

  for (const link of document.querySelectorAll("a.twindoc-switch")) {
    const page = link.getAttribute("href");
    const aim = () => {
      const place = current();
      link.href = page + location.search + (place ? PREFIX + encodeURIComponent(JSON.stringify(describe(place))) : "");
    };
    link.addEventListener("contextmenu", aim);
    link.addEventListener("auxclick", aim);
    link.addEventListener("click", () => {
      aim();
      localStorage.setItem("twindoc-language", link.hreflang.slice(0, 2));
    });
  }

  if (location.hash.startsWith(PREFIX)) {
    const place = find(JSON.parse(decodeURIComponent(location.hash.slice(PREFIX.length))));
    if (place) location.replace(`#${place.id}`);
    else history.replaceState(null, "", location.pathname + location.search);
  }
})();
