// Placing the overview's callouts. Each hangs on one side of its stem, in the upper or the lower tier.
// Distances are shares of the chart's width.

function clash(a, b) {
  const covers = (box, x) => box.left - 0.008 < x && x < box.right + 0.008;
  if (a.tier === b.tier) return covers(a, b.left) || covers(b, a.left);
  return a.tier < b.tier ? covers(a, b.x) : covers(b, a.x);
}

// Search every arrangement for the one that captions the best entries. Stems come best first.
function placeCallouts(stems, placed = []) {
  const [widest, most] = narrow.matches ? [0.46, 3] : [0.21, 5];
  if (!stems.length || placed.length === most) return placed;
  const [{ entry, x }, ...rest] = stems;
  const sides = [{ left: x, right: Math.min(x + widest, 1) }, { left: Math.max(x - widest, 0), right: x }];
  const worth = (boxes) => boxes.reduce((sum, box) => sum + box.worth, 0);
  const arrangements = [1, 0]
    .flatMap((tier) => sides.map((side) => ({ entry, x, tier, worth: 2 ** rest.length, ...side })))
    .filter((box) => box.right - box.left > 0.8 * widest && !placed.some((other) => clash(box, other)))
    .map((box) => placeCallouts(rest, [...placed, box]));
  return arrangements.sort((a, b) => worth(b) - worth(a))[0] ?? placeCallouts(rest, placed);
}
