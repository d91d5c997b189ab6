// Ranks the pages in window.twindocIndex, and their members, for a query. Returns the function that searches.
//
// A query is a row of slots: its Chinese characters and its other words. A term is something to look
// for that would account for some of the slots: a word, two neighbouring characters, a synonym, a
// translation. A page scores, for each slot, its best term there, so a partial match ranks lower
// without being dropped.
window.twindocRanking = (language, other) => {
  const own = window.twindocIndex[language];
  const { pages: twinAddresses, words: learnt } = window.twindocTwins ?? { pages: [], words: [] };

  const FIELDS = { name: 3, sentence: 2, opening: 1.6, body: 0.8 }; // what a term is worth in each
  const CROWDING = 0.3; // a long field is likelier to have a term by chance
  const IN_THE_TWIN = 0.8;
  const TRANSLATED = 0.8;
  const SAME_THING = 0.9; // another name from twindoc-terms.js
  const HINT = 0.4; // the worth of one character out of a word
  const NAME_BONUS = 2.5;
  const MEMBER = 0.85; // a page is more often meant than one of its members
  const MEMBER_NAME = 0.6; // the share of the name's bonus for a member's name alone
  const CLASS_AND_MEMBER = 2; // and for its class's name with words that describe it
  const REPEATED = 0.93; // for each member of the same name that is listed higher
  const MOST_REPEATS = 4;
  const PHRASE_BONUS = 4; // shared among the pages that have the phrase
  const HEADING_BONUS = 20; // for a heading that is the whole query; it falls fast if many pages have one
  const PARTICLE = /[的了吗呢吧把]/;
  const QUESTION = /请问|如何|怎么样|怎么办|怎么|怎样|为什么|什么是|是什么|什么|哪[个些里块种]?|有没有|我[想要]|一下|用法/g;
  const STOP_WORDS = new Set(
    "a an and are can do does for from how i in into is it many me my of on or should the to use what when where which why with".split(" "),
  );

  // Letter case, full-width forms, the spaces beside Chinese and a hyphen for a space make no difference.
  const fold = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/ +(?=\p{sc=Han})|(?<=\p{sc=Han}) +/gu, "").replace(/\b-\b/g, " ");
  const isHan = (text) => /^\p{sc=Han}/u.test(text);
  const isLetter = (character) => character >= "a" && character <= "z";
  const ENDING = /(?<=.{4})(ations?|ions?|ely|es|e|ies|y|(?<=ic)al)$|(?<=.{3})((?<=([dgmnpt]))\3)?(ing|(?<!e)ed)$|(?<=.{2}[^su])s$/;
  const stem = (word) => word.replace(ENDING, "");
  // "MaxPool2D" is made of max, pool and 2d.
  const piecesOf = (name) => (name.match(/\d+[Dd]?(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map(fold);

  const shortName = (name) => name.split(".").pop();
  const namePieces = (name) => piecesOf(shortName(name)).filter((piece) => !/^\d+d$/.test(piece));

  // What a member's class is for says something of the member too.
  function fieldsOf({ title, name = "", summary, passages, page }) {
    const firstSentence = (text) => fold(text.split(/。|\. /)[0]);
    const body = passages.map(([, heading, text]) => `${heading}\n${text}`).join("\n");
    return {
      name: fold(`${title}\n${name}\n${piecesOf(name).join(" ")}`),
      sentence: page ? summary.split("\n", 2).map(firstSentence).join("\n") : firstSentence(summary), // a note may come first
      opening: fold(passages[0]?.[2] ?? "") + (page ? `\n${firstSentence(page.summary)}` : ""),
      body: fold(`${body}\n${name}`),
    };
  }

  const twinEntries = window.twindocEntries(window.twindocIndex[other]);
  const twinOf = new Map(twinAddresses.map((pair) => (language === "zh" ? pair : [pair[1], pair[0]])));
  const entries = [...window.twindocEntries(own).values()].flat().map((entry) => {
    const [twinPage, ...twinMembers] = twinEntries.get(twinOf.get(entry.url)) ?? [];
    const twin = entry.page ? twinMembers.find(({ name }) => shortName(name) === shortName(entry.name)) : twinPage;
    const depth = entry.name ? Math.max(1, entry.name.split(".").length - 1) : 2;
    const mentions = 1 + entry.mentions + (twinPage?.mentions ?? 0);
    return {
      ...entry,
      texts: twin ? [fieldsOf(entry), fieldsOf(twin)] : [fieldsOf(entry)],
      pieces: namePieces(entry.name ?? entry.title),
      ownerPieces: entry.page ? namePieces(entry.name.replace(/\.?[^.]*$/, "")) : namePieces(entry.name ?? ""),
      depth,
      // Pages that others mention, and APIs near the top of their package, are more often the ones meant.
      standing: (entry.page ? MEMBER * mentions ** 0.05 : mentions ** 0.1) / (1 + depth) ** 0.3,
    };
  });
  const allTexts = entries.flatMap(({ texts }) => texts);
  const meanLength = (field) => allTexts.reduce((sum, fields) => sum + fields[field].length, 0) / allTexts.length;
  const usualLength = Object.fromEntries(Object.keys(FIELDS).map((field) => [field, meanLength(field)]));

  const chinese = entries.flatMap(({ texts }) => texts[language === "zh" ? 0 : 1]?.body.split("\n") ?? []);

  const bothWays = (pairs, worth) =>
    pairs.flatMap(([a, b]) => [[fold(a), fold(b), worth], [fold(b), fold(a), worth]]);
  // The word list takes a phrase apart, but "full" is no translation of the word for "fully connected".
  const preferred = new Map(own.synonyms);
  const phrases = new Set(own.translations.filter(([, english]) => english.includes(" ")).map(([chinese]) => chinese));
  const wordPairs = [...own.translations, ...learnt.filter(([chinese]) => !phrases.has(preferred.get(chinese) ?? chinese))];
  const termPairs = window.twindocTerms.map(([from, to]) => [from, to, SAME_THING]);
  const equivalents = [...bothWays(own.synonyms, 0.95), ...termPairs, ...bothWays(wordPairs, TRANSLATED)];

  // How often a term occurs, up to a few times. A word must begin there, and a short one have only an ending after it.
  function count(text, term) {
    let found = 0;
    for (let at = text.indexOf(term); at >= 0 && found < 5; at = text.indexOf(term, at + 1)) {
      const after = text.slice(at + term.length, at + term.length + 5);
      if (!isLetter(term[0])) found += 1;
      else if (isLetter(text[at - 1])) continue;
      else found += term.length > 3 || /^(e?s?|.?ed|.?ing)(?![a-z])/.test(after) ? 1 : 0.2;
    }
    return found;
  }

  function worthIn(fields, term) {
    let worth = 0;
    for (const [field, weight] of Object.entries(FIELDS)) {
      const found = count(fields[field], term);
      if (!found) continue;
      const crowding = field === "name" ? 0 : (CROWDING * fields[field].length) / usualLength[field];
      worth += (weight * found) / (found + crowding) / (worth ? 4 : 1);
    }
    return worth;
  }

  // Names shorten words: conv for convolution, inv for inverse. But mod is no model, so the page must have the word too.
  const shortens = (piece, word) => piece.length > 2 && word.length > piece.length + 1 && word.startsWith(piece);

  const looked = new Map(); // most of a query's terms were in it a keystroke ago
  function lookUp(text) {
    if (!looked.has(text)) {
      const worths = entries.map(({ texts: [here, there], pieces }) => {
        const worth = Math.max(worthIn(here, text), there ? IN_THE_TWIN * worthIn(there, text) : 0);
        return worth && pieces.some((piece) => shortens(piece, text)) ? Math.max(worth, 0.5 * FIELDS.name) : worth;
      });
      const rarity = Math.log(1.5 + entries.length / (1 + worths.filter(Boolean).length));
      looked.set(text, { worths, rarity });
    }
    return looked.get(text);
  }

  function slotsOf(query) {
    const slots = (text) => text.match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+|[^\p{L}\p{N}]+/gu) ?? [];
    const isWord = (slot) => /^[\p{L}\p{N}_]/u.test(slot);
    const all = slots(query.normalize("NFKC").toLowerCase().replace(QUESTION, " "));
    const telling = all.filter((slot) => !STOP_WORDS.has(slot));
    // A gap stays as an empty slot, so that characters across it are not taken for neighbours.
    return (telling.some(isWord) ? telling : slots(fold(query))).map((slot) => (isWord(slot) ? slot : ""));
  }

  // A word too rare to have a learnt translation may still have one: the parameter that it describes.
  function parameterCalled(word) {
    const lines = chinese.filter((line) => line.includes(word));
    const names = lines.map((line) => line.match(/^(\w{3,}) ?\(/)?.[1]);
    return names.every((name) => name === names[0]) ? names[0] : undefined;
  }

  function termsOf(slots) {
    const terms = [];
    const add = (text, start, end, worth) => terms.push({ text, start, end, worth, ...lookUp(text) });
    slots.forEach((slot, at) => {
      if (!isHan(slot)) return slot && add(stem(slot), at, at + 1, 1);
      const isAlone = !isHan(slots[at - 1] ?? "") && !isHan(slots[at + 1] ?? "");
      if (isAlone || !PARTICLE.test(slot)) add(slot, at, at + 1, isAlone ? 1 : HINT);
      const pair = slot + (slots[at + 1] ?? "");
      if (!isHan(slots[at + 1] ?? "")) return;
      add(pair, at, at + 2, PARTICLE.test(pair) ? HINT : 1);
      const parameter = parameterCalled(pair);
      if (parameter) add(stem(parameter), at, at + 2, TRANSLATED);
    });
    const stems = slots.map(stem);
    for (const [from, to, worth] of equivalents) {
      if (!isHan(from) && !stems.some((each) => each && from.includes(each))) continue;
      const wanted = (isHan(from) ? [...from] : from.split(" ").filter((word) => !STOP_WORDS.has(word)).map(stem)).join();
      for (let start = 0; start < slots.length; start++) {
        if (!stems[start] || !wanted.startsWith(stems[start])) continue;
        for (let end = start + 1; end <= Math.min(slots.length, start + 8); end++) {
          if (stems[end - 1] && stems.slice(start, end).filter(Boolean).join() === wanted) add(stem(to), start, end, worth);
        }
      }
    }
    // Known words are not cut up: 模 in 模型 has no translation of its own, and 算范 in 计算范数 is no word.
    const isLiteral = ({ start, end, text }) => text === slots.slice(start, end).join("");
    const words = terms.filter((term) => isHan(slots[term.start]) && term.end - term.start > 1 && !isLiteral(term));
    const isInside = (at) => words.some(({ start, end }) => start <= at && at < end);
    const isJoin = (at) =>
      words.some(({ end }) => end === at) && words.some(({ start }) => start === at) &&
      !words.some(({ start, end }) => start < at && at < end);
    // Nor is a term of the field translated by its parts: 交叉熵 is no cross, and 随机失活 is not rand.
    const wholes = terms.filter(({ worth, worths }) => worth === SAME_THING && worths.some(Boolean));
    const isPart = ({ start, end }) =>
      wholes.some((whole) => whole.start <= start && end <= whole.end && end - start < whole.end - whole.start);
    return terms.filter((term) => {
      const isOneSlot = term.end - term.start === 1;
      if (isLiteral(term)) return isOneSlot || !isJoin(term.start + 1);
      return !(isOneSlot && isInside(term.start)) && !(term.worth === TRANSLATED && isPart(term));
    });
  }

  // Gives a page's score and how much of the query it covers. The rarer a slot's words, the more it counts.
  function scorer(slots, terms) {
    const known = terms.filter(({ worths }) => worths.some(Boolean));
    const covering = slots.map((_, at) => known.filter(({ start, end }) => start <= at && at < end));
    const shares = covering.map((some, at) => {
      const rarity = Math.max(0, ...some.map(({ rarity, worth }) => (worth === 1 ? rarity : rarity / 2)));
      return rarity * (PARTICLE.test(slots[at]) ? 0.1 : isHan(slots[at]) ? 0.5 : 1);
    });
    const whole = shares.reduce((a, b) => a + b, 0);
    return (number) => {
      let [score, covered] = [0, 0];
      covering.forEach((some, at) => {
        const there = some.filter(({ worths }) => worths[number]);
        score += shares[at] * Math.max(0, ...there.map(({ worths, worth }) => worths[number] ** 0.7 * worth));
        covered += shares[at] * Math.max(0, ...there.map(({ worth }) => (worth > HINT ? 1 : HINT)));
      });
      const hasWord = known.some(({ worths, worth }) => worths[number] && worth > HINT);
      return { text: score / whole, coverage: hasWord ? covered / whole : 0 };
    };
  }

  // How much of a name the query accounts for: all of `save`, half of `save_group`.
  function nameFit(pieces, words) {
    if (pieces.length > 1 && words.includes(stem(pieces.join("")))) return 1; // typed as it is written: LayerList
    const isOne = (piece) => words.some((word) => word === stem(piece) || `${word}iz` === stem(piece) || shortens(piece, word));
    const isTwo = (piece) => [3, 4].some((at) => isOne(piece.slice(0, at)) && isOne(piece.slice(at))); // matmul
    const fits = (piece) => isOne(piece) || isTwo(piece);
    return pieces.length ? (pieces.filter(fits).length / pieces.length) ** 2 : 0;
  }

  // A query may name a class, and go on to say what its member does. How much of that rest does this entry say?
  function memberFit({ ownerPieces, texts }, words, terms, slots) {
    const owner = nameFit(ownerPieces, words);
    if (!owner) return 0;
    const isIn = (text, at) => terms.some((term) => term.worth > HINT && term.start <= at && at < term.end && count(text, term.text));
    const ownerName = [...ownerPieces, ownerPieces.join("")].join(" ");
    const rest = [...slots.keys()].filter((at) => slots[at] && !PARTICLE.test(slots[at]) && !isIn(ownerName, at));
    const said = texts.map(({ name, sentence }) => `${name}\n${sentence}`).join("\n");
    return rest.length ? owner * (rest.filter((at) => isIn(said, at)).length / rest.length) ** 2 : 0;
  }

  // The words together, and the more so when they are most of what the field says.
  function phraseFit({ texts }, phrase) {
    const fit = (fields) =>
      Object.entries(FIELDS).map(([field, weight]) =>
        fields[field].includes(phrase) ? (field === "name" ? 2 : weight) * (0.5 + phrase.length / fields[field].length) : 0,
      );
    return Math.max(...texts.flatMap(fit));
  }

  // Whether the query is the API's or the module's name, in full or by its last parts.
  function namedFit({ name, title, page }, typed) {
    const fit = (whole) => {
      if (!`.${whole}`.toLowerCase().endsWith(`.${typed.toLowerCase()}`)) return 0;
      const exactness = (whole.length === typed.length ? 2 : 1) + whole.endsWith(typed) / 2;
      return exactness - (page ? 0.6 : 0) - whole.split(".").length / 100;
    };
    return Math.max(name ? fit(name) : 0, title.includes(".") ? fit(title) : 0);
  }

  // Where the link leads and what it shows: the place that the query names, or else has most of.
  function describe(entry, { isNamed, headed }, terms, phrase) {
    const marked = terms.filter(({ worth }) => worth > HINT).map(({ text }) => text);
    const worth = (text) => {
      const folded = fold(text);
      const found = terms.filter((term) => term.worth > HINT && count(folded, term.text));
      return found.reduce((sum, { rarity, worth }) => sum + rarity * worth, folded.includes(phrase) ? 3 : 0);
    };
    const title = entry.name ?? entry.title;
    const lines = (headed?.[2] ?? entry.summary).split("\n");
    const line = entry.page ? lines.reduce((a, b) => (worth(b) > worth(a) ? b : a)) : lines.join("\n");
    let best = { anchor: headed?.[0] ?? entry.anchor, heading: headed?.[1], line };
    let most = isNamed || headed ? Infinity : worth(`${title}\n${entry.title}\n${line}`) * 1.2;
    for (const [anchor, heading, text] of entry.passages) {
      for (const line of text.split("\n")) {
        const found = worth(`${heading}\n${line}`) + worth(heading) / 2;
        if (found > most) [best, most] = [{ anchor, heading, line }, found];
      }
    }
    // A member's headings begin with its name, which the title has.
    if (entry.page) best.heading = best.heading?.split(" › ")[1];
    const escaped = marked.sort((a, b) => b.length - a.length).map((text) => text.replace(/[^\p{L}\p{N}]/gu, "."));
    const pattern = new RegExp(`((?:${escaped.join("|") || "$^"})+[a-z]*)`, "iu");
    const start = best.line === line ? 0 : Math.max(0, best.line.search(pattern) - 50);
    const shown = (start ? "…" : "") + best.line.slice(start, start + 160) + (best.line.length > start + 160 ? "…" : "");
    const url = entry.url + (best.anchor ? `#${best.anchor}` : "");
    return { url, title, heading: best.heading, pieces: shown.split(pattern) };
  }

  // A page is listed once, at its best place. A method that many classes have does not fill the list.
  function varied(hits) {
    const byScore = (a, b) => b.score - a.score;
    const best = new Map();
    const repeats = new Map();
    for (const hit of hits.sort(byScore)) {
      const listed = best.get(hit.entry.url);
      // A class that is named scores high, but the reader means the member that says all the rest.
      const isMeant = listed && !listed.entry.page && hit.described === 1 && listed.described < 1;
      if (isMeant) best.set(hit.entry.url, { ...hit, score: listed.score });
      if (listed) continue;
      best.set(hit.entry.url, hit);
      if (!hit.entry.page) continue;
      const name = shortName(hit.entry.name);
      repeats.set(name, (repeats.get(name) ?? -1) + 1);
      hit.score *= REPEATED ** Math.min(repeats.get(name), MOST_REPEATS);
    }
    return [...best.values()].sort(byScore);
  }

  return (query) => {
    const slots = slotsOf(query.slice(0, 200));
    const terms = termsOf(slots);
    const wordsIn = (number) => {
      const found = terms.filter(({ worths, worth }) => worths[number] && worth > HINT);
      const meant = terms.filter(({ start, end }) => found.some((each) => each.start < end && start < each.end));
      return meant.flatMap(({ text }) => text.split(/[ _]/));
    };
    const textScore = scorer(slots, terms);
    const phrase = fold(query.replace(QUESTION, " ").trim() || query);
    // It may be a name, perhaps with spaces for its dots.
    const typed = query.normalize("NFKC").replace(QUESTION, " ").trim().replace(/\(\)$/, "").replace(/ +/g, ".");
    const phraseFits = entries.map((entry) => (slots.length > 1 ? phraseFit(entry, phrase) : 0));
    const quoted = phraseFits.filter(Boolean).length;
    const headings = entries.map(({ page, passages }) => (page ? undefined : passages.find(([, heading]) => fold(heading) === phrase)));
    const namesakes = headings.filter(Boolean).length;
    const hits = [];
    entries.forEach((entry, number) => {
      const { text, coverage } = textScore(number);
      if (!(coverage > 0.25)) return;
      const words = wordsIn(number);
      const named = namedFit(entry, typed);
      const headed = named ? undefined : headings[number];
      const ownName = nameFit(entry.pieces, words);
      const described = memberFit(entry, words, terms, slots);
      const name = entry.page ? MEMBER_NAME * ownName + CLASS_AND_MEMBER * described : ownName;
      const together = (PHRASE_BONUS * phraseFits[number]) / Math.max(1, quoted);
      const heading = headed ? HEADING_BONUS / namesakes ** 2 : 0;
      const fit = (NAME_BONUS * name) / entry.depth + together + heading;
      const score = (text + fit) * coverage * entry.standing + 100 * named;
      hits.push({ entry, score, described, describe: () => describe(entry, { isNamed: named > 0, headed }, terms, phrase) });
    });
    return varied(hits);
  };
};
