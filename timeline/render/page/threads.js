// Threads as lines down the margin. Each row paints its own stretch as a background, so nothing is
// measured, and the lines stay right when text reflows or is printed.

const narrow = matchMedia("(max-width: 47rem)");

// Give the longest threads a lane each, sharing lanes between threads that never overlap.
function assignLanes(rows, followed) {
  const stops = new Map();
  rows.forEach((row, index) => {
    const id = row.dataset.thread;
    if (id === undefined || (followed && id !== followed)) return;
    if (!stops.has(id)) stops.set(id, []);
    stops.get(id).push(index);
  });
  const lanes = Array.from({ length: narrow.matches ? 3 : 6 }, () => []);
  const lines = [];
  for (const own of [...stops.values()].sort((a, b) => b.length - a.length)) {
    if (own.length < 2 && !followed) break;
    const line = { stops: own, first: own[0], last: own.at(-1), colour: rows[own[0]].className.match(/\bc\d+/)[0] };
    const overlaps = (other) => other.first <= line.last && line.first <= other.last;
    line.lane = lanes.findIndex((lane) => !lane.some(overlaps));
    if (line.lane < 0 || lines.some((other) => other.colour === line.colour && overlaps(other))) continue;
    lanes[line.lane].push(line);
    lines.push(line);
  }
  return lines;
}

function drawThreads(section, followed) {
  if (!section.querySelector("[data-thread]")) return;
  const rows = all(section, ".period:not([hidden]) > .row, .entry:not([hidden]) > .row");
  const lines = assignLanes(rows, followed);
  const layers = rows.map(() => []);
  for (const row of rows) {
    row.classList.remove("stop");
    row.classList.toggle("aside", Boolean(followed) && row.matches(".passage") && row.dataset.thread !== followed);
  }
  for (const { stops, first, last, colour, lane } of lines) {
    const x = `var(--margin) + 8px + ${lane + 1} * var(--lane)`;
    for (const index of stops) {
      rows[index].classList.add("stop");
      rows[index].style.setProperty("--x", `calc(${x})`);
    }
    for (let index = first; index <= last && first < last; index++) {
      const [top, height] = [index === first ? ".8rem" : "0", index === last ? ".8rem" : "100%"];
      layers[index].push(`linear-gradient(var(--${colour}) 0 0) calc(${x} - 1px) ${top} / 2px ${height} no-repeat`);
    }
  }
  rows.forEach((row, index) => (row.style.background = layers[index].join()));
  section.querySelector(".entries").style.setProperty("--lanes", Math.max(0, ...lines.map((line) => line.lane + 1)));
}
