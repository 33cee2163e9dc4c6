"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const LANGUAGES = { en: "English", ta: "Tamil", ml: "Malayalam", kn: "Kannada", hi: "Hindi", other: "Other" };
const languageName = (code) => LANGUAGES[code] ?? "No words";
const count = (number) => number.toLocaleString("en");

/** Make an element. Strings among the children become text, never markup. */
function element(tag, attributes, ...children) {
  const isDrawing = ["svg", "rect", "line", "text", "circle", "polyline", "title"].includes(tag);
  const node = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

/** Drop the controls with which a comment could show itself or its neighbours backwards. */
const safe = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** Show a comment, given as parts of which every second is highlighted. */
function commentText(parts, language) {
  const nodes = parts.map((part, place) => (place % 2 ? element("mark", {}, safe(part)) : safe(part)));
  return element("p", { class: "text", dir: "auto", lang: language?.length === 2 ? language : "" }, ...nodes);
}

/** Show a score cut to two places, so that it never seems to reach a threshold that it is under. */
const hundredths = (score) => Math.floor(score * 100 + 1e-9);
const scoreBadge = (score, isHope) =>
  element("span", { class: isHope ? "score hope" : "score", title: "Hope score" }, (hundredths(score) / 100).toFixed(2));

byId("model").textContent = data.model;
