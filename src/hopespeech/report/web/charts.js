const WIDTH = 330;
const percent = (share) => `${(100 * share).toFixed(share < 0.1 && share > 0 ? 1 : 0)}%`;
const note = (text) => element("p", { class: "note" }, text);
const label = (x, y, anchor, text) => element("text", { x, y, "text-anchor": anchor }, text);
const drawing = (height, description, ...shapes) =>
  element("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": description }, ...shapes);

/** Add the share of hope and Wilson's 95% interval to a group's counts. */
function withInterval(group) {
  const { hope, total } = group;
  const z = 1.96;
  const centre = (hope + z ** 2 / 2) / (total + z ** 2);
  const reach = (z / (total + z ** 2)) * Math.sqrt((hope * (total - hope)) / total + z ** 2 / 4);
  const [share, low, high] = [hope / total, Math.max(0, centre - reach), Math.min(1, centre + reach)];
  const summary = `${count(hope)} of ${count(total)}, ${percent(share)} (${percent(low)} to ${percent(high)})`;
  return { ...group, share, low, high, summary };
}

/** Draw counts by hundredth of score, in twenty bars. Heights are square roots, or the first bar would hide the rest. */
function spreadChart(counts, threshold) {
  const bars = Array.from({ length: 20 }, () => ({ total: 0, hope: 0 }));
  counts.forEach((number, hundredth) => {
    const bar = bars[Math.min(19, Math.floor(hundredth / 5))];
    bar.total += number;
    if (hundredth >= threshold) bar.hope += number;
  });
  const tallest = Math.max(1, ...bars.map((bar) => bar.total));
  const [base, step] = [104, WIDTH / 20];
  const shapes = bars.flatMap(({ total, hope }, place) => {
    const height = 88 * Math.sqrt(total / tallest);
    const range = `${(place / 20).toFixed(2)} to ${((place + 1) / 20).toFixed(2)}`;
    const bar = (kind, tall) =>
      element("rect", { class: kind, x: place * step + 1, y: base - tall, width: step - 2, height: tall, rx: 2 },
        element("title", {}, `${range}: ${count(total)}`));
    return total ? [bar("quiet", height), hope && bar("hopeful", (height * hope) / total)] : [];
  });
  const peak = bars.findIndex((bar) => bar.total === tallest);
  return [
    drawing(120, `Comments in each twentieth of the score: ${bars.map((bar) => bar.total).join(", ")}`, ...shapes,
      element("line", { class: "grid", x1: 0, x2: WIDTH, y1: base, y2: base }),
      peak >= 0 && label((peak + (peak > 9)) * step, 11, peak > 9 ? "end" : "start", count(tallest)),
      label(0, 119, "start", "0"), label(WIDTH / 2, 119, "middle", "0.5"), label(WIDTH, 119, "end", "1")),
    note("Bar heights are on a square-root scale."),
  ];
}

/** Draw a bar and an interval for each of the largest groups. */
function shareChart(groups, most = 8) {
  const rows = groups.sort((a, b) => b.total - a.total).slice(0, most).map(withInterval);
  const scale = WIDTH / Math.max(0.01, ...rows.map((row) => row.high));
  const bars = rows.map((row) =>
    element("div", { class: "share", title: row.summary },
      element("bdi", {}, safe(row.name)),
      element("span", {}, element("b", {}, percent(row.share)), element("span", { class: "note" }, ` of ${count(row.total)}`)),
      drawing(12, row.summary,
        element("rect", { class: "wash", width: row.share * scale, height: 12, rx: 3 }),
        element("line", { class: "interval", x1: row.low * scale, x2: row.high * scale, y1: 6, y2: 6 }))));
  return groups.length > most ? [...bars, note(`The ${most} with the most comments, of ${groups.length}.`)] : bars;
}

/** Draw the share in each period, on an axis of real time. */
function trendChart(groups, unit, undated) {
  if (groups.length < 2) return [note("The comments' times are missing, too rough or too close together for a trend.")];
  const rows = groups.map(withInterval).sort((a, b) => a.name.localeCompare(b.name));
  const [first, last] = [rows[0], rows.at(-1)];
  const top = Math.ceil(10 * Math.max(...rows.map((row) => row.high))) / 10;
  const elapsed = (row) => Date.parse(row.name) - Date.parse(first.name);
  const x = (row) => 40 + ((WIDTH - 44) * elapsed(row)) / elapsed(last);
  const y = (share) => 110 - (102 * share) / top;
  const fields = { year: {}, month: { month: "short" } }[unit] ?? { month: "short", day: "numeric" };
  const when = (row) => new Date(row.name).toLocaleDateString("en-GB", { year: "numeric", timeZone: "UTC", ...fields });
  return [
    drawing(130, rows.map((row) => `${when(row)}: ${row.summary}`).join("; "),
      ...[0, top / 2, top].flatMap((share) => [
        element("line", { class: "grid", x1: 34, x2: WIDTH, y1: y(share), y2: y(share) }),
        label(29, y(share) + 4, "end", `${Math.round(100 * share)}%`),
      ]),
      element("polyline", { class: "trend", points: rows.map((row) => `${x(row)},${y(row.share)}`).join(" ") }),
      ...rows.flatMap((row) => [
        element("line", { class: "range", x1: x(row), x2: x(row), y1: y(row.low), y2: y(row.high) }),
        element("circle", { class: "hopeful", cx: x(row), cy: y(row.share), r: 3 }, element("title", {}, `${when(row)}: ${row.summary}`)),
      ]),
      label(34, 128, "start", when(first)), label(WIDTH, 128, "end", when(last))),
    note(`By ${unit}.${undated ? ` Left out for a missing or rougher time: ${count(undated)}.` : ""}`),
  ];
}
