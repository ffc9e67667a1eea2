// One timeline with its controls. `change` takes the parts of the view that the reader has altered.

class Sheet {
  constructor(section, change) {
    this.section = section;
    this.entries = readEntries(section);
    this.overview = new Overview(section, this.entries, change);
    const legend = section.querySelector(".legend");
    const [controls, status] = document.getElementById("controls").content.cloneNode(true).children;
    legend.before(controls);
    legend.after(status);
    legend.hidden = false;
    this.status = status;
    this.fields = Object.fromEntries(all(section, "[name]").map((field) => [field.name, field]));
    cutLongComments(section);
    this.listen(change);
  }

  listen(change) {
    const { q, top, slider, from, to, thread, more, reset } = this.fields;
    for (const field of [q, from, to]) field.oninput = () => change({ [field.name]: field.value });
    top.oninput = () => change({ top: Math.max(parseInt(top.value) || 0, 0) });
    top.onblur = () => (top.value = slider.value);
    slider.oninput = () => change({ top: slider.value === slider.max ? 0 : Number(slider.value) });
    if (thread) thread.onchange = () => change({ thread: thread.value }, true);
    more.onclick = () => more.setAttribute("aria-expanded", more.getAttribute("aria-expanded") === "false");
    reset.onclick = () => {
      change(WHOLE_VIEW, true);
      this.section.querySelector("h1").focus();
    };
    this.section.onclick = ({ target }) => {
      const button = target.closest("button");
      const { category, follow } = button?.dataset ?? {};
      if (category !== undefined) {
        const others = this.view.category.filter((name) => name !== category);
        change({ category: this.view.category.includes(category) ? others : [...others, category] }, true);
      } else if (follow !== undefined) {
        // Days above come and go: keep the sentence where the reader was looking.
        const before = button.getBoundingClientRect().top;
        change({ thread: this.view.thread === follow ? "" : follow }, true);
        scrollBy(0, button.getBoundingClientRect().top - before);
      }
    };
  }

  show(view) {
    this.view = view;
    const { section, entries } = this;
    const matches = matching(entries, view);
    const shown = matches.slice(0, view.top || undefined);
    const kept = new Set(shown);
    for (const entry of entries) entry.element.hidden = !kept.has(entry);
    for (const period of all(section, ".period")) period.hidden = !period.querySelector(".entry:not([hidden])");
    const stop = view.thread ? section.querySelector(`[data-thread="${CSS.escape(view.thread)}"]`) : null;
    section.classList.toggle("searched", view.q.trim() !== "");
    markFound(section, shown, view.q);
    drawThreads(section, view.thread);
    this.overview.draw(shown, view, colourOf(stop));
    this.showFields(view, shown.length, matches.length);
    this.showStatus(view, shown.length, stop);
  }

  showFields(view, shown, matches) {
    const { top, slider } = this.fields;
    top.max = slider.max = Math.max(matches, 1);
    slider.value = shown;
    if (document.activeElement !== top) top.value = slider.value;
    for (const name of ["q", "from", "to", "thread"]) {
      const field = this.fields[name];
      if (field && field.value !== view[name]) field.value = view[name];
    }
    for (const button of all(this.section, "button[data-category], button[data-follow]")) {
      const { category, follow } = button.dataset;
      button.setAttribute("aria-pressed", follow === view.thread || view.category.includes(category));
    }
  }

  showStatus(view, shown, stop) {
    const [total, noun] = [this.entries.length, this.section.dataset.noun];
    const filters = [
      stop && `following ${stop.querySelector(".tag").textContent}`,
      view.category.join(", "),
      view.q.trim() && `“${view.q.trim()}”`,
      [view.from && `from ${inWords(view.from)}`, view.to && `to ${inWords(view.to)}`].join(" ").trim(),
    ].filter(Boolean);
    const active = shown < total || filters.length > 0;
    const count = `${shown ? shown.toLocaleString("en") : "None"} of ${total.toLocaleString("en")} ${noun}${total === 1 ? "" : "s"}`;
    this.status.className = `status ${active ? "active" : ""} ${colourOf(stop)}`;
    this.status.firstChild.textContent = active ? [count, ...filters].join(" · ") : "";
    this.fields.reset.hidden = !active;
  }
}
