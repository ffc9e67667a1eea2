// The entries on the overview: a dot for each, callouts for the best, and a drag to choose dates.

const DAY = 864e5;
const DAY_WORDS = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });
const inWords = (date) => DAY_WORDS.format(Date.parse(date));
const colourOf = (element) => element?.className.match(/\bc\d+/)?.[0] ?? "";

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function shorten(text, length) {
  const characters = [...text];
  return characters.length <= length ? text : `${characters.slice(0, length).join("").replace(/[,;:]?\s+\S{0,14}$/, "")}…`;
}

function captionOf({ element, date }, length) {
  // A warning's summary comes before the words that it folds.
  const part = element.querySelector(".aside") ? element.querySelector(".passage:not(.aside)") : element;
  const words = part.querySelector(".warning > summary, h3[dir], h4, .post > [dir], .sentence > [dir]");
  return [make("b", "", inWords(date)), make("span", "", make("bdi", "", shorten(words?.textContent ?? "", length)))];
}

function goTo({ element }) {
  element.tabIndex = -1;
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

class Overview {
  shown = [];

  constructor(section, entries, change) {
    const figure = section.querySelector(".overview");
    this.entries = entries;
    this.first = Date.parse(figure.dataset.first);
    this.days = Number(figure.dataset.days);
    this.chart = figure.querySelector(".chart");
    this.callouts = figure.querySelector(".callouts");
    this.range = this.chart.appendChild(make("div", "range"));
    this.tip = this.chart.appendChild(make("div", "tip"));
    this.tip.hidden = true;
    figure.querySelector("figcaption").append(
      make("span", "key dot", `${section.dataset.noun === "day" ? "Days" : "Events"}, sized by rank`),
      make("span", "hint", "Click to jump, or drag to choose dates"),
    );
    this.listen(change);
  }

  // Both count from 0 at the left edge to 1 at the right.
  placeOf(date, withinDay = 0.5) {
    return Math.min(Math.max(((Date.parse(date) - this.first) / DAY + withinDay) / this.days, 0), 1);
  }

  dateAt(place) {
    const day = Math.min(Math.max(Math.floor(place * this.days), 0), this.days - 1);
    return new Date(this.first + day * DAY).toISOString().slice(0, 10);
  }

  draw(shown, view, colour) {
    this.shown = shown;
    const kept = new Set(shown);
    const scale = Math.min(Math.max(innerWidth / 9 / this.entries.length, 0.55), 1);
    const order = [...this.entries.filter((entry) => !kept.has(entry)), ...shown.toReversed()];
    const marks = document.createDocumentFragment();
    for (const entry of order) {
      const mark = marks.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "circle"));
      const { classList } = entry.element;
      mark.setAttribute("cx", `${100 * this.placeOf(entry.date)}%`);
      const radius = classList.contains("lead") ? 7.5 : classList.contains("major") ? 5.5 : 4;
      mark.setAttribute("r", scale * (kept.has(entry) ? radius : 3));
      mark.setAttribute("class", kept.has(entry) ? colour || colourOf(entry.element) : "out");
    }
    this.chart.querySelector(".marks").replaceChildren(marks);
    this.drawRange(view.from, view.to);
    this.drawCallouts(colour);
  }

  drawRange(from, to) {
    this.range.hidden = !from && !to;
    this.range.style.left = `${from ? 100 * this.placeOf(from, 0) : 0}%`;
    this.range.style.right = `${to ? 100 - 100 * this.placeOf(to, 1) : 0}%`;
  }

  drawCallouts(colour) {
    const placed = placeCallouts(this.shown.slice(0, 12).map((entry) => ({ entry, x: this.placeOf(entry.date) })));
    const buttons = placed.sort((a, b) => a.x - b.x).map(({ entry, x, tier, left, right }) => {
      const width = right - left;
      const classes = `callout ${colour || colourOf(entry.element)} ${left < x ? "flipped" : ""}`;
      const button = make("button", classes, ...captionOf(entry, Math.min(innerWidth, 1000) * width * 0.26));
      button.style.cssText = `left: ${100 * left}%; width: ${100 * width}%; --tier: ${tier}`;
      button.onclick = () => goTo(entry);
      return button;
    });
    this.callouts.classList.add("drawn");
    this.callouts.replaceChildren(...buttons);
  }

  listen(change) {
    const { chart, tip } = this;
    let start = null;
    const place = (event) => (event.clientX - chart.getBoundingClientRect().left) / chart.clientWidth;
    const dragged = (event) => start !== null && Math.abs(place(event) - start) * chart.clientWidth > 8;
    const dates = (event) => [this.dateAt(start), this.dateAt(place(event))].sort();
    const nearest = (event) => {
      const x = place(event);
      const distance = (entry) => Math.abs(this.placeOf(entry.date) - x);
      return this.shown.reduce((best, entry) => (distance(entry) < distance(best) ? entry : best), this.shown[0]);
    };
    chart.onpointerdown = (event) => {
      if (event.button !== 0) return;
      start = place(event);
      chart.setPointerCapture(event.pointerId);
    };
    chart.onpointermove = (event) => {
      if (dragged(event)) this.drawRange(...dates(event));
      const entry = start === null && nearest(event);
      tip.hidden = !entry;
      if (!entry) return;
      tip.className = `tip ${colourOf(entry.element)}`;
      tip.replaceChildren(...captionOf(entry, 110));
      tip.style.left = `clamp(0px, ${100 * this.placeOf(entry.date)}% - 7.5rem, 100% - 15rem)`;
    };
    chart.onpointerup = (event) => {
      if (dragged(event)) {
        const [from, to] = dates(event);
        change({ from, to }, true);
      } else if (start !== null) {
        change({});
        if (this.shown.length) goTo(nearest(event));
      }
      start = null;
    };
    chart.onpointercancel = () => {
      start = null;
      change({});
    };
    chart.onpointerleave = () => (tip.hidden = true);
  }
}
