const PAGE = 25;
const REASONS = { no_text: "no text", unsupported: "another language", too_long: "too long" };
const STORE = `hopespeech-marks-${data.id}`;
const textOf = (comment) => comment.parts.join("");
const searchable = (text) => text.normalize("NFKC").toLowerCase();
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
let selection = [];
let marks = new Map(); // from a comment's text to its label and score

function filters() {
  const [language, video, own] = [byId("language").value, byId("video").value, byId("own").checked];
  return {
    threshold: Number(byId("threshold").value),
    admits: (row) => (!language || row.language === language) && (!video || row.video === Number(video)) && (own || !row.own),
  };
}

// Marks

function loadMarks() {
  try {
    marks = new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    // Storage is blocked, and `saveMarks` will say so.
  }
  showMarkCount();
}

function saveMarks() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...marks]));
  } catch {
    byId("selection").textContent = "This browser cannot keep your marks. Download them before you leave the page.";
  }
  showMarkCount();
}

function showMarkCount() {
  byId("download-marks").hidden = !marks.size;
  byId("download-marks").textContent = `Download ${plural(marks.size, "mark")}`;
}

/** Make the two buttons. They judge the call at the report's own threshold, so moving the slider changes no mark. */
function verdict(comment) {
  const text = textOf(comment);
  const called = hundredths(comment.score) >= data.threshold ? "hope" : "not_hope";
  const choices = [["Right", called], ["Wrong", called === "hope" ? "not_hope" : "hope"]];
  const buttons = choices.map(([name]) => element("button", { class: name.toLowerCase() }, name));
  const show = () => buttons.forEach((button, place) => button.setAttribute("aria-pressed", marks.get(text)?.[0] === choices[place][1]));
  buttons.forEach((button, place) => button.addEventListener("click", () => {
    const chosen = choices[place][1];
    if (marks.get(text)?.[0] === chosen) marks.delete(text);
    else marks.set(text, [chosen, comment.score]);
    saveMarks();
    show();
  }));
  show();
  const claim = called === "hope" ? "Called hope" : "Called not hope";
  return element("span", { class: "verdict", role: "group", "aria-label": claim }, claim, ...buttons);
}

// Downloads

/** Save rows as CSV that Excel opens, with the same guard against formulas as `hopespeech score`. */
function downloadCsv(name, rows) {
  const isFormula = (text) => /^'*([\t\r]|\s*[-=+@＝＋－＠])/.test(text) && !/^[-+](\d+([.,]\d+)*|[.,]\d+)([eE][-+]?\d+)?%?$/.test(text);
  const cell = (value) => `"${isFormula(String(value ?? "")) ? "'" : ""}${String(value ?? "").replaceAll('"', '""')}"`;
  const content = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  element("a", { download: name, href: URL.createObjectURL(new Blob(["\ufeff", ...content], { type: "text/csv" })) }).click();
}

const downloadSelection = () => downloadCsv("hopeful-comments.csv", [
  ["author", "likes", "copies", "url", "text", "hope_score", "hope_language"],
  ...selection.map((row) => [row.author, row.likes, row.copies, row.url, textOf(row), row.score, row.language]),
]);
const downloadMarks = () => downloadCsv("labels.csv", [["text", "label", "hope_score"], ...[...marks].map((mark) => mark.flat())]);

// The list

function card(comment) {
  const fact = (shown, text) => shown && element("span", {}, text);
  const site = comment.url?.includes("reddit.com/") ? "Reddit" : "YouTube";
  return element("li", { class: "card", tabindex: -1 },
    element("div", { class: "meta" },
      scoreBadge(comment.score, hundredths(comment.score) >= data.threshold),
      comment.author && element("bdi", {}, safe(comment.author)),
      fact(comment.own, "creator"),
      fact(comment.likes !== undefined, plural(comment.likes ?? 0, "like")),
      fact(true, languageName(comment.language)),
      fact(comment.copies > 1, `posted ${count(comment.copies)} times`)),
    comment.parent && element("blockquote", {}, "Replying to ", element("bdi", {}, safe(comment.parent[0] || "a comment")), ": ",
      element("bdi", {}, safe(comment.parent[1]))),
    commentText(comment.parts, comment.language),
    element("div", { class: "actions" },
      comment.url && element("a", { href: comment.url, target: "_blank", rel: "noopener noreferrer" }, `Open on ${site}`),
      verdict(comment)));
}

function showMore() {
  const shown = byId("comments").children.length;
  const cards = selection.slice(shown, shown + PAGE).map(card);
  byId("comments").append(...cards);
  byId("more").hidden = shown + PAGE >= selection.length;
  return cards[0];
}

function showList() {
  const { threshold, admits } = filters();
  const words = searchable(byId("search").value).split(/\s+/).filter(Boolean);
  const folded = new Map();
  let below = 0;
  for (const comment of data.comments.filter(admits)) {
    if (words.length) comment.words ??= searchable(`${textOf(comment)} ${comment.author ?? ""}`);
    if (!words.every((word) => comment.words.includes(word))) continue;
    if (hundredths(comment.score) < threshold) below += 1;
    else if (folded.has(comment.group)) folded.get(comment.group).copies += 1;
    else folded.set(comment.group, { ...comment, copies: 1 });
  }
  selection = [...folded.values()];
  byId("selection").textContent = [
    selection.length ? `${plural(selection.length, "comment")}, with duplicates folded.` : "No comment matches.",
    below && `Lower the score to see ${count(below)} more.`,
    data.comments.length < data.scored && `This page lists only the top ${count(data.comments.length)} of ${count(data.scored)} comments.`,
  ].filter(Boolean).join(" ");
  byId("download").disabled = !selection.length;
  byId("comments").replaceChildren();
  showMore();
}

// The charts

const cells = data.cells.map(([language, video, period, own, counts]) => ({ language, video, period, own, counts }));

function showCharts() {
  const { threshold, admits } = filters();
  const spread = new Array(101).fill(0);
  const totals = cells.filter(admits).map((cell) => {
    const sums = { ...cell, total: 0, hope: 0 };
    for (let place = 0; place < cell.counts.length; place += 2) {
      const [hundredth, number] = [cell.counts[place], cell.counts[place + 1]];
      spread[hundredth] += number;
      sums.total += number;
      if (hundredth >= threshold) sums.hope += number;
    }
    return sums;
  });
  const groups = (key, name) => {
    const found = new Map();
    for (const cell of totals) {
      const { total = 0, hope = 0 } = found.get(cell[key]) ?? {};
      found.set(cell[key], { name: name(cell[key]), total: total + cell.total, hope: hope + cell.hope });
    }
    return [...found.values()];
  };
  const periods = groups("period", (period) => period);
  const [{ total, hope } = { total: 0, hope: 0 }] = groups("", String);
  byId("summary").replaceChildren(element("b", {}, plural(hope, "hopeful comment")), ` among ${count(total)}`, total ? ` (${percent(hope / total)})` : "");
  byId("threshold-value").textContent = (threshold / 100).toFixed(2);
  byId("threshold").setAttribute("aria-valuetext", byId("threshold-value").textContent);
  byId("spread").replaceChildren(...spreadChart(spread, threshold));
  byId("by-language").replaceChildren(...shareChart(groups("language", languageName)));
  byId("by-video").replaceChildren(...shareChart(groups("video", (video) => data.videos[video])));
  byId("over-time").replaceChildren(...trendChart(periods.filter((row) => row.name), data.unit, periods.find((row) => !row.name)?.total));
}

function showAll() {
  showCharts();
  showList();
}

// Start

const languages = Object.keys(LANGUAGES).filter((code) => cells.some((cell) => cell.language === code));
const ownCount = cells.filter((cell) => cell.own).flatMap((cell) => cell.counts).reduce((sum, number, place) => sum + (place % 2) * number, 0);
const tally = [["Comments read", data.read], ["Scored", data.scored],
  ...Object.entries(data.skipped).map(([reason, number]) => [`Skipped: ${REASONS[reason] ?? reason}`, number])];

byId("language").append(...languages.map((code) => new Option(LANGUAGES[code], code)));
byId("video").append(...data.videos.map((name, place) => new Option(safe(name), place)));
byId("video-filter").hidden = byId("video-chart").hidden = data.videos.length < 2;
byId("own-filter").hidden = !ownCount;
byId("own-label").textContent = `Include the creator's own ${plural(ownCount, "comment")}`;
byId("threshold").value = data.threshold;
byId("highlighted").textContent = count(data.highlighted);
byId("counts").append(...tally.flatMap(([name, number]) => [element("dt", {}, name), element("dd", {}, count(number))]));

for (const id of ["language", "video", "own", "threshold"]) byId(id).addEventListener("input", showAll);
byId("search").addEventListener("input", showList);
byId("more").addEventListener("click", () => showMore().focus());
byId("download").addEventListener("click", downloadSelection);
byId("download-marks").addEventListener("click", downloadMarks);
addEventListener("storage", () => { loadMarks(); showList(); }); // the same report is open in another tab
loadMarks();
showAll();
