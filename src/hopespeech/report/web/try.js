const LABELS = {
  hope: "Hope",
  not_hope: "Not hope",
  not_in_language: "Not in the scheme's language",
  no_text: "No words to score",
  unsupported: "Not one of the five languages",
  too_long: "Too long to score",
};
const latest = { result: 0, report: 0 };

/** Post to the service and show `view` of its answer in an element, unless a later request has been made for it. */
async function post(id, path, type, body, view) {
  const turn = ++latest[id];
  let nodes;
  try {
    const headers = { "Content-Type": type, ...(data.needs_key && { Authorization: `Bearer ${byId("key").value}` }) };
    const response = await fetch(path, { method: "POST", headers, body });
    if (!response.ok) throw new Error((await response.json()).detail);
    nodes = await view(response);
  } catch (error) {
    nodes = [element("p", { class: "error", role: "alert" }, safe(error.message))];
  }
  if (turn === latest[id]) byId(id).replaceChildren(...nodes);
}

function scoreText() {
  const text = byId("text").value;
  post("result", "v1/explain", "application/json", JSON.stringify({ text }), async (response) => {
    const { score, label, language, parts } = await response.json();
    const answer = element("p", { class: "answer" },
      score !== null && scoreBadge(score, label === "hope"),
      element("b", {}, LABELS[label]),
      score !== null && element("span", { class: "note" }, languageName(language)));
    return text.trim() ? [answer, commentText(parts, language)] : [];
  });
}

function makeReport(file) {
  if (!file) return;
  if (file.size > data.most_upload_bytes) {
    const advice = `This file is over ${data.most_upload_bytes / 1e6} MB. Use the command: hopespeech report FILE`;
    byId("report").replaceChildren(element("p", { class: "error", role: "alert" }, advice));
    return;
  }
  byId("report").replaceChildren(element("p", { class: "note" }, `Reading ${safe(file.name)}…`));
  post("report", `v1/report?name=${encodeURIComponent(file.name)}`, "application/octet-stream", file, async (response) => {
    const href = URL.createObjectURL(await response.blob());
    return [element("p", { class: "answer" },
      element("a", { class: "button primary", href, target: "_blank" }, "Open the report"),
      element("a", { class: "button", href, download: "report.html" }, "Download it"),
      element("bdi", { class: "note" }, safe(file.name)))];
  });
}

let typing;
byId("key-field").hidden = !data.needs_key;
byId("key").addEventListener("change", scoreText);
byId("text").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(scoreText, 150);
});
for (const button of document.querySelectorAll(".examples button")) {
  button.addEventListener("click", () => {
    byId("text").value = button.textContent;
    scoreText();
  });
}
byId("file").addEventListener("change", (event) => {
  makeReport(event.target.files[0]);
  event.target.value = "";
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", name === "dragover");
    if (name === "drop") makeReport(event.dataTransfer.files[0]);
  });
}
