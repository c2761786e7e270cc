
// Moves through the run: by step, task, note, key and search.
const playDelay = 1400;
let player = null;
// A beat is a note, or the question before it, with its place.
let beats = [];

function address(step = currentStep()?.Number ?? 0) {
  const run = data.Runs.indexOf(view.run);
  return run > 0 ? `#case-${run + 1}-step-${step}` : `#step-${step}`;
}

const indexesOf = fits => view.run.Steps.flatMap((step, index) => fits(step, index) ? [index] : []);
const followed = () => view.key === null ? [] : indexesOf(step => step.Group === view.key);
const isHere = beat => beat.run === view.run && beat.step === (currentStep()?.Number ?? 0);

// nearest returns the next step in a direction that fits, or -1.
function nearest(direction, fits) {
  const steps = view.run.Steps;
  let index = view.index + direction;
  while (steps[index] && !fits(steps[index], index)) {
    index += direction;
  }
  return steps[index] ? index : -1;
}

const neighbour = direction => nearest(direction, step => view.key === null || step.Group === view.key);

function go(index, beat = -1, picked = null) {
  if (index < 0) {
    return;
  }
  const travels = index >= view.index;
  Object.assign(view, { index, picked });
  const here = beat >= 0 ? beat : beats.findIndex(isHere);
  view.beat = here >= 0 ? here : view.beat;
  draw(travels);
  try {
    history.replaceState(null, "", address());
  } catch {
    // Some browsers limit how often the address changes; the link beside the slider is always right.
  }
}

// open goes to a step of a run, or to the next that the page holds.
function open(run, step, beat, picked) {
  if (run !== view.run) {
    Object.assign(view, { run, index: 0, key: null });
    drawRun();
    search();
  }
  const index = run.Steps.findIndex(held => held.Number >= step);
  go(index < 0 ? Math.max(run.Steps.length - 1, 0) : index, beat, picked);
}

function followLink() {
  const [, run, step] = location.hash.match(/^#(?:case-(\d+)-)?step-(\d+)/) ?? [];
  if (step === undefined && beats.length) {
    goToBeat(0);
  } else {
    open(data.Runs[run - 1] ?? data.Runs[0], Number(step ?? data.Runs[0].Opening));
  }
}

const goToBeat = (index, picked) => open(beats[index].run, beats[index].step, index, picked);

// nextBeat goes by the lesson's order from a note, and from elsewhere to the run's nearest. It returns -1 at the end.
function nextBeat(direction) {
  const at = currentStep()?.Number ?? 0, ahead = beat => beat.run === view.run && (beat.step - at) * direction > 0;
  const near = direction > 0 ? beats.findIndex(ahead) : beats.findLastIndex(ahead);
  const index = near < 0 || beats[view.beat] && isHere(beats[view.beat]) ? view.beat + direction : near;
  return beats[index] ? index : -1;
}

const moveBeat = direction => nextBeat(direction) >= 0 && goToBeat(nextBeat(direction));

function follow(key) {
  view.key = key;
  go(key === null || currentStep().Group === key ? view.index : followed()[0]);
}

const wanted = () => byId("search").value.trim().toLowerCase();

function isHit(step) {
  const fields = [step.State, step.Fields, step.Statics].flatMap(all => all ?? []).map(field => field.Value);
  step.text ??= [step.Method, step.Key, step.Args, step.Returns, step.Output, step.Failure, ...fields]
    .join("\n").toLowerCase();
  return wanted() !== "" && step.text.includes(wanted());
}

// moveHit goes to the next match, and round at the end.
function moveHit(direction) {
  const next = nearest(direction, isHit);
  go(next >= 0 ? next : indexesOf(isHit).at(direction > 0 ? 0 : -1) ?? -1);
}

// search counts the matching calls, and offers to follow the keys that match best.
function search() {
  const hits = view.run.Steps.filter(isHit);
  const keyed = hits.filter(step => step.Group?.toLowerCase().includes(wanted()));
  const keys = [...new Map(keyed.map(step => [step.Group, step])).values()];
  fill("hits", ...wanted() === "" ? [] : [
    span("muted", say("matches", number(hits.length))),
    hits.length > 0 && button(say("previousHit"), () => moveHit(-1), "pill"),
    hits.length > 0 && button(say("nextHit"), () => moveHit(1), "pill"),
    ...keys.sort((a, b) => a.Group.length - b.Group.length).slice(0, 5).map(followButton)]);
}

// togglePlay plays to the end, or to a note, which needs time to be read.
function togglePlay() {
  clearInterval(player);
  const advance = () => {
    go(neighbour(1));
    if (neighbour(1) < 0 || beats.some(isHere)) {
      togglePlay();
    }
  };
  player = player ? null : setInterval(advance, playDelay);
  byId("play").textContent = say(player ? "pause" : "play");
  if (player && neighbour(1) < 0) {
    go(followed()[0] ?? 0);
  } else if (player) {
    advance();
  }
}

const startsTask = (step, index) => step.Task !== view.run.Steps[index - 1]?.Task;
const turnPage = direction => beats.length ? moveBeat(direction) : go(neighbour(direction));
const keys = new Map([
  ["ArrowLeft h", () => go(neighbour(-1))], ["ArrowRight l", () => go(neighbour(1))],
  ["Home g", () => go(followed()[0] ?? 0)], ["End G", () => go(followed().at(-1) ?? view.run.Steps.length - 1)],
  ["[", () => go(nearest(-1, startsTask))], ["]", () => go(nearest(1, startsTask))],
  ["PageUp", () => turnPage(-1)], ["PageDown", () => turnPage(1)],
  ["/", () => byId("search").focus()], ["n", () => moveHit(1)], ["N", () => moveHit(-1)],
  ["f", () => follow(view.key === null ? currentStep().Group ?? null : null)], ["Escape", () => follow(null)],
].flatMap(([names, action]) => names.split(" ").map(name => [name, action]))).set(" ", togglePlay);

// reveal scrolls the heading away once the reader moves, if it leaves no room for the picture and the call.
function reveal() {
  const main = document.querySelector("main"), floor = document.querySelector("nav").offsetTop;
  const hidden = byId("call-pane").getBoundingClientRect().bottom - floor + 8;
  const by = Math.min(hidden, main.getBoundingClientRect().top - 8);
  if (by > 0) {
    scrollBy(0, by);
  }
}

function onKey(event) {
  const typing = event.target === byId("search");
  const presses = event.key === " " && event.target.matches?.("button, summary");
  const theirs = event.ctrlKey || event.metaKey || event.altKey || presses || byId("dialog").open;
  if (typing && event.key === "Escape") {
    event.target.blur();
  } else if (keys.has(event.key) && !typing && !theirs && currentStep()) {
    event.preventDefault();
    keys.get(event.key)();
    if (event.key !== "/") {
      reveal();
    }
  }
}

async function start() {
  const packed = Uint8Array.from(atob(byId("data").textContent), character => character.charCodeAt(0));
  data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  data.Runs.forEach(run => run.Steps ??= []);
  beats = (data.Notes ?? []).flatMap(note => {
    const run = data.Runs[note.Run], before = run.Steps.findLast(step => step.Number < note.Step)?.Number;
    const told = { note, run, step: note.Step };
    return note.Question ? [{ note, run, step: before ?? note.Step, asks: true }, told] : [told];
  });
  document.querySelectorAll("[data-label]").forEach(element => element.textContent = say(element.dataset.label));
  document.querySelectorAll("[data-name]").forEach(element => element.ariaLabel = say(element.dataset.name));
  fill("about", ...prose(data.About));
  byId("result-pane").open = !beats.length; // in a lesson it would give answers away
  Object.assign(byId("search"), { placeholder: say("search"), oninput: search });
  byId("finder").onsubmit = () => (moveHit(1), false);
  byId("back").onclick = keys.get("ArrowLeft");
  byId("forward").onclick = keys.get("ArrowRight");
  byId("play").onclick = togglePlay;
  document.querySelector("nav").onclick = reveal;
  byId("slider").oninput = event => go(Number(event.target.value));
  document.onkeydown = onKey;
  window.onhashchange = followLink;
  window.onresize = () => currentStep() && drawFlow(currentStep(), false);
  document.body.classList.add("ready");
  followLink();
}

start();
