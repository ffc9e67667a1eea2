// Keeps the page and its address in step.

const opening = document.querySelector(".timeline");
const picker = document.querySelector(".picker");
const subjectOf = (section) => section.id.slice("subject=".length);
const unopened = new Map(all(document, "noscript[data-subject]").map((each) => [each.dataset.subject, each]));
const sheets = new Map();
const markPicked = picker && startPicker(picker, (subject) => change({ ...WHOLE_VIEW, subject }, true));
let view = readAddress();

function sectionOf(subject) {
  const source = unopened.get(subject);
  if (unopened.delete(subject)) source.outerHTML = source.textContent;
  return document.getElementById(`subject=${subject}`) ?? opening;
}

function show() {
  const section = sectionOf(view.subject);
  for (const each of all(document, ".timeline")) each.hidden = each !== section;
  if (picker) {
    markPicked(subjectOf(section));
    document.title = `${section.querySelector("h1").textContent}: a timeline`;
  }
  if (!section.querySelector(".entry")) return;
  if (!sheets.has(section)) sheets.set(section, new Sheet(section, change));
  sheets.get(section).show(view);
}

function change(parts, isStep = false) {
  view = { ...view, ...parts };
  writeAddress(view, isStep);
  show();
}

if (opening) {
  show();
  addEventListener("hashchange", () => {
    view = readAddress();
    show();
  });
  narrow.addEventListener("change", show);
  // Most sites refuse to be shown in a frame, such as a notebook's.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("main a");
    if (link && window.top !== window) link.target = "_blank";
  });
}
