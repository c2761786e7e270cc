"use strict";
// Draws the step that `view` names. Every value comes already printed and is set only as text, and every picture comes
// already drawn, with its text escaped. move.js follows this file, and changes the view.
const byId = id => document.getElementById(id);
let data;
// beat indexes the lesson's beats, picked is the answer just given, and key is the one being followed.
const view = { run: null, index: 0, beat: -1, picked: null, key: null };

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className || "";
  element.append(...children.filter(child => child));
  return element;
}

function button(text, action, className) {
  return Object.assign(make("button", className, text), { type: "button", onclick: action });
}

const span = (className, ...children) => make("span", className, ...children);
const number = n => n.toLocaleString("en");
const coloured = line => (line ?? []).map(([className, text]) => span(className, text));
const prose = text => text.split(/`([^`\n]+)`/).map((part, i) => i % 2 ? make("code", "", part) : part);
const currentStep = () => view.run.Steps[view.index];

// say fills in a label, whose places are %s in turn or %[2]s by number.
function say(name, ...values) {
  let next = 0;
  return data.Labels[name].replace(/%(?:\[(\d)\])?s/g, (_, place) => values[place ? place - 1 : next++]);
}

// fill replaces what an element holds. If that had the keyboard's focus, its like gets it.
function fill(id, ...children) {
  const element = byId(id), stops = () => [...element.querySelectorAll("button:enabled")];
  const focused = stops().reverse().indexOf(document.activeElement);
  element.replaceChildren(...children.filter(child => child));
  if (focused >= 0) {
    (stops().reverse()[focused] ?? stops()[0])?.focus({ preventScroll: true });
  }
}

function showValue(text) {
  byId("value").textContent = text;
  byId("dialog").showModal();
}

// brief shows the start of a long text, and the rest on request.
function brief(className, text, most = 160) {
  if (text.length <= most) {
    return span(className, text);
  }
  const more = button("…", () => showValue(text), "ellipsis");
  more.title = more.ariaLabel = say("showAll");
  return span(className, [...text.slice(0, 2 * most)].slice(0, most).join(""), more);
}

const expand = markup => markup.replace(/<use href="#p(\d+)" x="(-?\d+)" y="(-?\d+)"\/>/g,
  (_, piece, x, y) => `<g transform="translate(${x} ${y})">${expand(data.Pieces[piece])}</g>`);

// drawFlow takes the widest layout whose text would still be large enough to read.
function drawFlow(step, travels) {
  const flow = byId("flow"), layouts = view.run.Layouts;
  const fitting = layouts.findIndex(layout => flow.clientWidth / layout.Width >= 0.76);
  const chosen = fitting < 0 ? layouts.length - 1 : fitting, { Width, Height } = layouts[chosen];
  const picture = expand(step.Pictures[chosen]);
  flow.innerHTML = `<svg role="group" viewBox="0 0 ${Width} ${Height}" width="${Width * 1.15}">${picture}</svg>`;
  flow.firstChild.ariaLabel = say("flow", step.Number);
  flow.classList.toggle("still", !travels);
  for (const row of flow.querySelectorAll(".cut")) {
    Object.assign(row, { tabIndex: 0, role: "button", onclick: () => showValue(data.Values[row.dataset.value]) });
    row.onkeydown = event => event.key === "Enter" && (event.preventDefault(), row.onclick());
  }
}

function drawCall(step) {
  const failure = step.Failure ?? (step.Number === view.run.Total && view.run.Failure);
  const follows = step.Group && step.Group !== view.key && followButton(step);
  fill("call",
    make("div", "bar", make("h2", "", say("where", step.Function, view.run.Tasks[step.Task]), " ",
      span("muted", step.Mode)), follows),
    make("div", "call", make("b", "method accent", step.Method), "(", brief("args", step.Args), ")",
      step.Returns && span("good", " → ", brief("returns", step.Returns))),
    make("p", "", step.Why),
    step.Output && make("pre", "", span("muted", say("printed") + " "), brief("", step.Output, 600)),
    step.Unrepeatable && make("p", "failure", say("unrepeatable")),
    failure && make("pre", "failure", brief("", "✗ " + failure, 600)));
}

function followButton({ Group, Colour }) {
  const name = Group.length > 40 ? Group.slice(0, 39) + "…" : Group;
  return button(say("follow", name), () => follow(Group), "pill key" + Colour);
}

function fieldRows(id, label, fields) {
  const rows = (fields ?? []).map((field, i) => make("tr", "",
    make("th", "", i === 0 && label), make("td", "muted name", field.Name),
    make("td", "", "Before" in field && span("muted", brief("before", field.Before), " → "),
      brief("Before" in field ? "after changed" : "after", field.Value))));
  return Object.assign(make("tbody", "", ...rows), { id });
}

function drawState(step) {
  fill("state",
    make("table", "", fieldRows("buffer", say("buffer", step.Buffer), step.State),
      fieldRows("self", say("self"), step.Fields), fieldRows("statics", say("static"), step.Statics)),
    step.Live > 0 && make("p", "muted live", say("live", number(step.Live))));
}

function drawSource({ Source: place }) {
  const pane = byId("source"), file = place && view.run.Sources[place.File];
  byId("source-name").textContent = file?.Name ?? say("source");
  if (!file) {
    pane.file = null;
    fill("source", make("p", "muted", say("noSource")));
    return;
  }
  if (pane.file !== file) {
    pane.file = file;
    pane.replaceChildren();
    file.Lines.forEach((line, i) => pane.append(make("div", "", span("gutter", `${i + 1}`), span("", ...coloured(line)))));
  }
  [...pane.children].forEach((line, i) => {
    line.className = i + 1 === place.Failed ? "failing" : i + 1 >= place.From && i < place.To ? "running" : "";
  });
  const failing = pane.querySelector(".failing");
  pane.scrollTop = failing ? failing.offsetTop - pane.clientHeight / 2 : pane.querySelector(".running")?.offsetTop - 24;
}

function drawLesson() {
  const beat = beats[view.beat], here = beat && isHere(beat), note = here && beat.note, asked = note && note.Question;
  const mover = (name, direction) => Object.assign(button(say(name), () => moveBeat(direction)),
    { disabled: nextBeat(direction) < 0 });
  const title = here ? say("note", data.Notes.indexOf(note) + 1, data.Notes.length) : say("lesson");
  const parts = [make("div", "bar", make("h2", "", title), span("", mover("previousNote", -1), " ", mover("nextNote", 1)))];
  if (here && beat.asks) {
    parts.push(asked.Coming && make("p", "muted", say("coming", asked.Coming)), make("p", "ask", ...prose(asked.Text)),
      make("div", "answers", ...asked.Answers.map((text, i) => button(text, () => goToBeat(view.beat + 1, i)))));
  } else if (here) {
    const right = asked && view.picked === asked.Right, other = data.Runs[note.Beside];
    parts.push(
      asked && view.picked !== null &&
        make("p", right ? "good" : "bad", make("b", "", say(right ? "right" : "wrong", asked.Answers[asked.Right]))),
      make("p", note.Say.includes("  ") ? "say table" : "say", ...prose(note.Say)),
      note.Checked && make("pre", "", ...note.Checked.Lines.flatMap(line => [...coloured(line), "\n"])),
      other && button(say("compare", other.Case), () => open(other, other.Opening)));
  }
  fill("lesson", ...parts);
  document.body.classList.toggle("asking", Boolean(here && beat.asks));
  document.body.dataset.pane = here && !beat.asks ? note.Pane : "";
}

function drawControls(step) {
  const steps = view.run.Steps, stops = followed();
  byId("slider").value = view.index;
  byId("slider").ariaValueText = say("step", step.Number, view.run.Total);
  byId("back").ariaDisabled = neighbour(-1) < 0;
  byId("forward").ariaDisabled = neighbour(1) < 0;
  Object.assign(byId("link"), { textContent: `${step.Number}/${view.run.Total}`, href: address(), title: say("link") });
  for (const part of byId("timeline").children) {
    part.ariaCurrent = part.first <= step.Number && step.Number <= part.last;
  }
  const spelt = `(${step.Args})${step.Returns ? " → " + step.Returns : ""}`.slice(0, 200);
  fill("caption", make("div", "call", make("b", "accent", step.Method), spelt), make("p", "", step.Why));
  const place = stops.filter(index => index <= view.index).length;
  fill("following", ...view.key === null ? [] : [
    span("key" + steps[stops[0]].Colour, say("following", view.key, place, stops.length)),
    button(say("unfollow"), () => follow(null), "pill")]);
}

function draw(travels) {
  const step = currentStep();
  if (beats.length) {
    drawLesson();
  }
  if (step) {
    const { asks, note } = beats[view.beat] && isHere(beats[view.beat]) ? beats[view.beat] : {};
    [drawCall, drawState, drawControls].forEach(drawPart => drawPart(step));
    drawSource(asks && note.Question.ShowsCode ? view.run.Steps.find(held => held.Number === note.Step) : step);
    drawFlow(step, travels);
  }
}

function drawResult({ Result: { Columns, Rows, Total }, Failure }) {
  const row = (tag, cells) => make("tr", "", ...cells.map(cell => make(tag, "", brief("", cell, 80))));
  const left = Total - (Rows?.length ?? 0);
  byId("result-pane").hidden = Failure && !Total;
  byId("result-name").textContent = say("result", number(Total));
  fill("result", left > 0 && make("p", "muted", say("rowsLeft", number(left))),
    make("table", "", row("th", Columns), ...(Rows ?? []).map(cells => row("td", cells))));
}

function drawTimeline({ Timeline, Steps }) {
  fill("timeline", ...(Timeline ?? []).map(({ Name, First, Last }) => {
    const held = Steps.filter(step => step.Number >= First && step.Number <= Last);
    const part = Object.assign(button(Name, () => open(view.run, First)), { first: First, last: Last, tabIndex: -1 });
    part.style.flexGrow = held.length;
    return held.length > 0 && part;
  }));
  byId("slider").max = Steps.length - 1;
}

// drawRun draws what stays the same from step to step.
function drawRun() {
  const run = view.run;
  const toFailure = run.Total > 0 && Object.assign(make("a", "", say("toFailure", run.Total)),
    { href: address(run.Total), onclick: () => (open(run, run.Total), byId("flow").scrollIntoView(), false) });
  fill("verdict",
    run.Failure && make("div", "failure", make("b", "", "✗ " + say("failed")), " ", toFailure,
      make("pre", "", brief("", run.Failure, 300))),
    ...[run.Part, data.Omitted, !run.Total && say("noCalls")].map(text => text && make("p", "part", text)));
  fill("cases", ...data.Runs.length < 2 ? [] : data.Runs.map(other => Object.assign(
    button(other.Case || data.Title, () => open(other, other.Opening), "pill"), { ariaPressed: other === run })));
  fill("query", ...run.Query.Lines.flatMap(line => [...coloured(line), "\n"]));
  const named = run.Case && data.Runs.length < 2 && say("case", run.Case);
  byId("plan").textContent = [[named, run.Plan].filter(part => part).join(" · "), ...run.Choices ?? []].join("\n");
  document.body.classList.toggle("no-steps", !run.Steps.length);
  document.body.classList.toggle("no-source", !run.Sources);
  drawResult(run);
  drawTimeline(run);
}
