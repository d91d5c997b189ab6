// What search can find in one language's index: each page, and each member that a page describes.
// Returns them by the page's address. The page comes first, and keeps the passages that are no member's.
window.twindocEntries = (index) => {
  function entriesOf([url, title, names, summary, passages, mentions]) {
    const [subject, ...others] = Object.keys(names);
    const page = { url, title, name: subject, anchor: "", summary, passages: [], mentions };
    const members = others
      .filter((name) => names[name])
      .map((name) => ({ url, title: name, name, anchor: names[name], passages: [], mentions, page }));
    let current = page;
    for (const passage of passages) {
      const [anchor, heading] = passage;
      const isWithin = current !== page && heading.startsWith(`${current.name.split(".").pop()} › `);
      current = members.find((member) => member.anchor === anchor) ?? (isWithin ? current : page);
      current.passages.push(passage);
    }
    for (const member of members) member.summary = member.passages[0]?.[2] ?? "";
    return [page, ...members];
  }
  return new Map(index?.pages.map((row) => [row[0], entriesOf(row)]));
};
