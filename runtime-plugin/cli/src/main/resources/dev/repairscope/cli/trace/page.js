"use strict";
// Recorded text is only ever set as text. Only the rows in view are drawn, so size costs nothing.
const ROW = 28, INDENT = 20, GUTTER = 62, DEEPEST = 14, SPARE_ROWS = 12, MOST_ARCS = 200;
const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const tree = $("tree");
const canvas = tree.appendChild(Object.assign(element("div"), { id: "canvas" }));
let run, rows = [], positions, incidents, selected, region;

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  return Object.assign(made, { onclick: action, disabled: !action });
}

function drawTotals(totals) {
  const figures = [
    [totals.runs === 1 ? "run" : "runs", totals.runs],
    ["tool calls", totals.calls],
    ["failed", totals.failures, "bad"],
    ["repaired", totals.repaired, "good"],
    ["recovered by the agent", totals.recovered],
    ["repair tokens", totals.repairTokens],
    [totals.estimated ? "agent tokens (estimated)" : "agent tokens", totals.agentTokens],
    ...(totals.money ? [["money", totals.money]] : []),
    ...(totals.repaired ? [["tokens saved (estimated)", totals.savedTokens]] : []),
    ...(totals.repaired && totals.money ? [["money saved (estimated)", totals.savedMoney]] : []),
    ...(totals.badRecords ? [["bad records or gaps", totals.badRecords, "bad"]] : []),
  ];
  for (const [name, value, tone] of figures) {
    const figure = element("dd", value ? tone : "", number(value));
    $("totals").append(element("div", "", element("dt", "", name), figure));
  }
  if (data.runs.length < totals.runs) {
    $("left-out").textContent = `The ${data.runs.length} whose failures cost most.`;
  }
}

function drawForecast({ conclusion, table, notes, repeatedWrites, losingRules }) {
  const tableRow = (cells, index) => element("tr", "", ...cells.map((cell) => element(index ? "td" : "th", "", cell)));
  const list = (title, lines) => section(title, ...lines.map((line) => element("p", "", line)));
  const figures = element("div", "", element("table", "", ...table.map(tableRow)), ...notes.map((note) => element("p", "hint", note)));
  $("forecast").append(
    element("summary", "", `With this policy: ${conclusion}`),
    element(
      "div",
      "columns",
      figures,
      list("Writes that were at risk of running twice", repeatedWrites),
      list("Rules that cost more than they can save", losingRules)));
  $("forecast").hidden = false;
}

function drawCostly(kind) {
  const isOfKind = (incident) => incident.tool === kind.tool && incident.form === kind.form;
  const example = data.runs.find((each) => each.incidents.some(isOfKind));
  const share = element("span", "wide share");
  share.style.width = `${(100 * kind.tokens) / (data.costly[0].tokens || 1)}%`;
  const item = button(
    "item",
    example && (() => openRun(example, example.incidents.find(isOfKind).node)),
    element("b", "", `${kind.tool} ×${number(kind.times)}`),
    element("span", "hint", count(kind.tokens, "token")),
    element("span", "wide hint", kind.form),
    share);
  $("costly").append(Object.assign(item, { title: kind.form }));
}

function drawRun(each) {
  const request = each.rows.find((row) => row.type === "request" && row.id >= 0);
  const failures = each.incidents.filter((incident) => incident.ending !== "normalized");
  each.item = button(
    "item",
    () => openRun(each),
    element("b", "", `Run ${each.number}`),
    element("span", failures.length ? "hint bad" : "hint", count(failures.length, "failure")),
    element("span", "wide hint", request?.output.slice(0, 200) || each.id));
  $("runs").append(each.item);
}

function openRun(chosen, node) {
  run?.item.removeAttribute("aria-current");
  run = chosen;
  rows = run.rows;
  run.item.setAttribute("aria-current", "true");
  positions = new Map(rows.map((row, position) => [row.id, position]));
  incidents = new Map(run.incidents.map((each) => [each.node, each]));
  $("title").textContent = [`Run ${run.number}`, run.outcome, count(rows.length, "node"), run.briefPlace]
    .filter(Boolean).join(" · ");
  $("title").title = `${run.id} ${run.place}`;
  canvas.style.height = `${rows.length * ROW}px`;
  tree.scrollTop = 0;
  const cost = (each) => each.repairTokens + each.agentTokens;
  const dearest = [...run.incidents].sort((a, b) => cost(b) - cost(a))[0];
  select(positions.get(node) ?? positions.get(dearest?.node) ?? 0);
}

function select(position) {
  selected = Math.max(0, Math.min(rows.length - 1, position));
  let owner = rows[selected];
  while (owner && !incidents.has(owner.id)) owner = rows[owner.parent];
  region = new Set(incidents.get(owner?.id)?.region);
  const top = selected * ROW - tree.scrollTop;
  if (top < 0 || top + ROW > tree.clientHeight) tree.scrollTop += top - tree.clientHeight / 2;
  drawTree();
  drawDetails(rows[selected]);
  location.replace(`#${run.number}/${rows[selected].id}`);
}

function selectNext(step, test) {
  for (let moved = 1; moved <= rows.length; moved++) {
    const position = (selected + step * moved + rows.length) % rows.length;
    if (test(rows[position])) {
      select(position);
      return true;
    }
  }
  return false;
}

const x = (position) => GUTTER + Math.min(rows[position].depth, DEEPEST) * INDENT;
const y = (position) => position * ROW + ROW / 2;

function drawTree() {
  const first = Math.max(0, Math.floor(tree.scrollTop / ROW) - SPARE_ROWS);
  const end = Math.min(rows.length, first + Math.ceil(tree.clientHeight / ROW) + 2 * SPARE_ROWS);
  const inView = Array.from({ length: end - first }, (_, offset) => first + offset);
  const width = GUTTER + (DEEPEST + 1) * INDENT, height = (end - first) * ROW;
  const drawing = shape("svg", { width, height, viewBox: `0 ${first * ROW} ${width} ${height}` });
  drawing.style.top = `${first * ROW}px`;
  drawing.append(branches(first, end), ...arcs(first, end), ...inView.map(dot));
  canvas.replaceChildren(...inView.map(drawRow), drawing);
}

function branches(first, end) {
  const paths = new Set();
  rows.forEach(({ parent }, position) => {
    if (parent >= 0 && parent < end && position >= first) {
      const from = Math.max(parent, first - 1), to = Math.min(position, end);
      paths.add(`M${x(parent)} ${y(from)}V${y(to) - 6}q0 6 6 6H${x(position)}`);
    }
  });
  return shape("path", { class: "branch", d: [...paths].join("") });
}

function arcs(first, end) {
  const links = run.flow.map((ids) => ids.map((id) => positions.get(id)));
  const lit = links.filter((link) => link.includes(selected)).slice(0, MOST_ARCS);
  const near = links.filter((link) => link.every((at) => at >= first && at < end));
  return [...new Set([...near.slice(0, MOST_ARCS), ...lit])].map(([from, to]) => {
    const edge = GUTTER - 12, bend = edge - Math.min(56, 14 + 4 * Math.abs(to - from));
    const curve = `C${bend} ${y(from)} ${bend} ${y(to)} ${edge} ${y(to)}`;
    const isLit = from === selected || to === selected;
    const head = isLit ? `H${x(to) - 8}m-4 -4l4 4l-4 4` : "";
    const d = `M${isLit ? x(from) : edge} ${y(from)}H${edge}${curve}${head}`;
    return shape("path", { class: isLit ? "arc lit" : "arc", d });
  });
}

function dot(position) {
  const { type, status } = rows[position], name = `dot ${type} ${status}`;
  return type === "repair"
    ? shape("path", { class: name, d: `M${x(position)} ${y(position) - 7}l7 7l-7 7l-7 -7z` })
    : shape("circle", { class: name, cx: x(position), cy: y(position), r: 5 });
}

function badge(incident) {
  const tier = incident.ending === "repaired" ? ` · ${incident.tier}` : "";
  return element("span", `badge ${incident.ending}`, incident.label + tier);
}

function drawRow(position) {
  const row = rows[position], incident = incidents.get(row.id);
  const state = { running: "no result", withheld: "not run", unknown: "outcome unknown" }[row.status];
  const made = element(
    "div",
    `row ${row.type} ${row.status} ${region.has(row.id) ? "region" : ""}`,
    element("b", "", row.label),
    row.retry && element("span", "hint", "again"),
    row.input && row.input !== "{}" && element("code", "", row.briefInput),
    element("span", "output", row.briefOutput),
    state && element("span", "badge", state),
    incident ? badge(incident) : row.notes[0] && element("span", "badge", row.notes[0].split(/ \(|:/)[0]),
    row.tokens && element("span", "hint", count(row.tokens, "token")));
  made.style.top = `${position * ROW}px`;
  made.style.paddingLeft = `${x(position) + 14}px`;
  made.setAttribute("role", "treeitem");
  made.setAttribute("aria-level", row.depth + 1);
  made.setAttribute("aria-selected", position === selected);
  made.onclick = () => select(position);
  return made;
}

function section(title, ...parts) {
  return parts.some(Boolean) && element("section", "", element("h3", "", title), ...parts);
}

function links(ids) {
  const link = (at) => button("link", () => select(at), `${rows[at].reference} ${rows[at].label}`);
  return ids.filter((id) => positions.has(id)).slice(0, 100).map((id) => link(positions.get(id)));
}

function changes({ path, before, after }) {
  return [
    before && element("pre", "bad", `− ${path}: ${before}`),
    after && element("pre", "good", `+ ${path}: ${after}`),
  ];
}

// Gives JSON places to wrap. Parsing it would round long numbers.
const spaced = (json) => json.replace(/("(?:[^"\\]|\\.)*")|([,:]) ?/g, (_, text, mark) => text ?? `${mark} `);

function drawDetails(row) {
  const incident = incidents.get(row.id);
  const failed = row.status === "failed" || row.status === "unknown";
  const decisions = incident?.decisions ?? row.notes;
  const steps = decisions.map((step) => element("li", "", step));
  const refusals = decisions.filter((step) => step.startsWith("refused")).map((step) => step.replace(/^.*?: /, ""));
  const facts = [
    row.reference,
    incident?.kind ? `${incident.kind} failure` : row.status,
    row.millis && `${number(row.millis)} ms`,
    row.tokens && count(row.tokens, "token"),
  ];
  const costs = incident && [
    incident.tier && `${count(incident.repairTokens, "token")} for the repair`,
    incident.agentTokens && `${count(incident.agentTokens, "token")} for the agent to try again`,
  ].filter(Boolean).join(", ");
  const sources = run.flow.filter(([, to]) => to === row.id).map(([from]) => from);
  $("details").replaceChildren(element(
    "div",
    "",
    element("h2", "", row.label),
    element("p", "hint", incident && badge(incident), " ", facts.filter(Boolean).join(" · ")),
    section("Arguments", row.input && element("pre", "", row.type === "tool-call" ? spaced(row.input) : row.input)),
    section(failed ? "Error" : "Said", row.output && element("pre", failed ? "bad" : "", row.output)),
    incident && section("Outcome", incident.reason && element("p", "", incident.reason)),
    section("Refused", ...refusals.map((reason) => element("pre", "bad", reason))),
    incident && section("Arguments changed", ...incident.changes.slice(0, 100).flatMap(changes)),
    section("Cost", costs && element("p", "", costs)),
    incident && section(
      incident.regionImagined ? "The region that WM-SAR would select" : "The region that the repair saw",
      ...links(incident.region)),
    section("Decisions", steps.length && element("ol", "", ...steps)),
    section("Values came from", ...links(sources))));
}

const isTrouble = (row) => incidents.has(row.id) || row.status === "failed" || row.notes.length > 0;

function find(step) {
  const wanted = $("find").value.toLowerCase();
  const has = (row) => `${row.label}\n${row.input}\n${row.output}`.toLowerCase().includes(wanted);
  $("find").setAttribute("aria-invalid", !selectNext(step, has));
}

drawTotals(data.totals);
if (data.forecast) drawForecast(data.forecast);
data.costly.forEach(drawCostly);
if (!data.costly.length) $("costly").append(element("p", "hint", "No call failed."));
data.runs.forEach(drawRun);
if (data.runs.length) {
  const [runNumber, node] = location.hash.slice(1).split("/").map(Number);
  openRun(data.runs.find((each) => each.number === runNumber) ?? data.runs[0], node);
  tree.onscroll = window.onresize = $("forecast").ontoggle = drawTree;
  $("next").onclick = () => selectNext(1, isTrouble);
  $("previous").onclick = () => selectNext(-1, isTrouble);
  $("find").onkeydown = (event) => void (event.key === "Enter" && find(event.shiftKey ? -1 : 1));
  document.onkeydown = (event) => {
    const action = {
      ArrowDown: () => select(selected + 1),
      ArrowUp: () => select(selected - 1),
      n: $("next").onclick,
      p: $("previous").onclick,
    }[event.key];
    if (action && event.target !== $("find") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  };
}
