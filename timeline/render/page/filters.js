// Choosing entries. filters.py applies the same rules for `timeline render`.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("’", "'");
const wordsOf = (query) => fold(query).split(/\s+/).filter(Boolean);
const textOf = (root) => fold(all(root, "[dir=auto]").map((part) => part.textContent).join(" "));

function readEntries(section) {
  return all(section, ".entry").map((element) => ({
    element,
    date: element.dataset.date,
    rank: Number(element.dataset.rank),
    category: element.dataset.category,
    threads: all(element, "[data-thread]").map((row) => row.dataset.thread),
  }));
}

// The entries that pass every filter but `top`, best first.
function matching(entries, view) {
  const words = wordsOf(view.q);
  const passes = (entry) =>
    (!view.from || entry.date >= view.from) &&
    (!view.to || entry.date <= view.to) &&
    (!view.category.length || view.category.includes(entry.category)) &&
    (!view.thread || entry.threads.includes(view.thread)) &&
    words.every((word) => (entry.text ??= textOf(entry.element)).includes(word));
  return entries.filter(passes).sort((a, b) => a.rank - b.rank);
}

const MOST_MARKED = 200;

// Mark the words that were searched for, and unfold the supporting posts where only they hold one.
function markFound(section, shown, query) {
  for (const support of all(section, ".support[data-found]")) {
    support.open = false;
    delete support.dataset.found;
  }
  const words = wordsOf(query);
  const ranges = [];
  for (const { element } of words.length ? shown.slice(0, MOST_MARKED) : []) {
    const parts = all(element, "[dir=auto]");
    const inSight = fold(parts.filter((part) => !part.closest(".support")).map((part) => part.textContent).join(" "));
    const support = element.querySelector(".support:not([open])");
    if (support && !words.every((word) => inSight.includes(word))) {
      support.open = true;
      support.dataset.found = "";
    }
    for (const part of parts) {
      const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) ranges.push(...rangesOf(walker.currentNode, words));
    }
  }
  if (!CSS.highlights) return;
  const found = new Highlight();
  for (const range of ranges) found.add(range);
  CSS.highlights.set("found", found);
}

function* rangesOf(node, words) {
  const folded = fold(node.data);
  if (!words.some((word) => folded.includes(word))) return;
  // Folding changes lengths, so note where each folded character came from.
  const origins = [];
  let offset = 0;
  for (const character of node.data) {
    for (let left = character < "\x80" ? 1 : fold(character).length; left > 0; left--) origins.push(offset);
    offset += character.length;
  }
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + word.length)) {
      const [startOffset, endOffset] = [origins[at], origins[at + word.length] ?? offset];
      yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
    }
  }
}
