"use strict";
(() => {
  const element = (id) => document.getElementById(id);
  const data = JSON.parse(element("data").textContent);
  const svg = element("board").querySelector("svg");
  const tiles = [...svg.querySelectorAll("[data-cell]")];
  const stones = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
  const MOST_LISTED = 400;

  // A cell is its number, or its name if it lies on the plane beyond the picture.
  const name = (cell) => data.names[cell] ?? cell;
  const pairsOf = data.names.map(() => []);
  for (const [number, a, b] of data.pairs.filter(([, a, b]) => a !== b)) {
    pairsOf[a].push({ number, cell: a, partner: b });
    pairsOf[b]?.push({ number, cell: b, partner: a });
  }
  const sets = (data.sets ?? []).map(([label, cells]) => {
    const inside = new Set(cells);
    const held = (pair) => pair.cell < pair.partner && inside.has(pair.partner);
    return { label, cells, pairs: cells.flatMap((cell) => pairsOf[cell]).filter(held) };
  });
  sets.sort((a, b) => Math.sign(a.pairs.length) - Math.sign(b.pairs.length));

  // Maker's moves are the whole state: Breaker's follow from them.
  const moves = [];
  let owners, report, over, winning;

  function light(inSet, inPair) {
    for (const tile of svg.querySelectorAll(".in-set, .in-pair")) tile.removeAttribute("class");
    for (const cell of inSet) tiles[cell].classList.add("in-set");
    for (const cell of inPair) tiles[cell]?.classList.add("in-pair");
  }

  function rest() {
    light(winning?.cells ?? [], []);
    element("status").textContent = report;
  }

  function pointAtSet(set) {
    light(set.cells, set.pairs.flatMap((pair) => [pair.cell, pair.partner]));
    const spell = (pair) => `pair ${pair.number}: ${name(pair.cell)} and ${name(pair.partner)}`;
    const held = set.pairs.map(spell).join("; ") || "no pair";
    element("status").textContent = `${set.label} holds ${held}.`;
  }

  function pointAtCell(cell) {
    light(winning?.cells ?? [], [cell, ...pairsOf[cell].map((pair) => pair.partner)]);
    const partners = pairsOf[cell].map((pair) => name(pair.partner)).join(" and ");
    const fact = `${name(cell)} ${partners ? `is paired with ${partners}` : "is in no pair"}.`;
    element("status").textContent = moves.length ? `${report} ${fact}` : fact;
  }

  const isBlocked = (set) => set.cells.some((cell) => owners[cell] === "breaker");

  // Breaker takes the partner of Maker's cell if it is free, and otherwise any cell.
  function answer(cell) {
    const pair = pairsOf[cell]?.find((pair) => !owners[pair.partner]);
    const reply = pair ? pair.partner : owners.indexOf(null);
    if (reply === -1) return "";
    if (typeof reply !== "number") return `Breaker takes its partner ${reply}, beyond the picture.`;
    owners[reply] = "breaker";
    return `Breaker takes ${pair ? "its partner " : ""}${name(reply)}.`;
  }

  function replay() {
    owners = [...data.stones];
    report = "Point at a winning set to see its pair, or click a cell to play Maker.";
    if (data.first === "breaker") report = `${answer(null)} ${report}`;
    const completed = () => sets.find((set) => set.cells.every((cell) => owners[cell] === "maker"));
    for (const [index, cell] of moves.entries()) {
      owners[cell] = "maker";
      const won = index === moves.length - 1 && completed();
      report = `You take ${name(cell)}. ${won ? "" : answer(cell)}`.trim();
    }
    winning = completed();
    over = Boolean(winning) || !owners.includes(null) || (data.sets && sets.every(isBlocked));
    if (winning) report += ` Maker wins with ${winning.label}.`;
    else if (over && !data.sets && !data.wins) report += " The board is full.";
    else if (over && data.endless) report += " Every winning set in the picture is blocked.";
    else if (over) report += " Every winning set is blocked: Breaker wins.";
    stones.replaceChildren(...owners.flatMap((owner, cell) => (owner ? [stone(owner, cell)] : [])));
    list();
    rest();
  }

  function stone(owner, cell) {
    const { x, y, width, height } = tiles[cell].getBBox();
    const circle = document.createElementNS(svg.namespaceURI, "circle");
    const look = { cx: x + width / 2, cy: y + height / 2, r: 11, class: `stone ${owner}` };
    for (const [key, value] of Object.entries(look)) circle.setAttribute(key, value);
    circle.dataset.on = cell;
    return circle;
  }

  function take(cell) {
    if (over) element("status").textContent = `${report} Restart to play again.`;
    else if (owners[cell]) element("status").textContent = `${name(cell)} is taken.`;
    else {
      moves.push(cell);
      replay();
    }
  }

  function list() {
    const found = sets.filter((set) => set.label.includes(element("filter").value));
    const button = (set) => {
      const button = document.createElement("button");
      button.textContent = set.label;
      button.classList.toggle("unhandled", set.pairs.length === 0);
      button.classList.toggle("blocked", isBlocked(set));
      button.onmouseover = button.onfocus = button.onclick = () => pointAtSet(set);
      button.onmouseout = button.onblur = rest;
      return button;
    };
    element("sets").replaceChildren(...found.slice(0, MOST_LISTED).map(button));
    element("count").textContent = data.sets
      ? `${Math.min(found.length, MOST_LISTED)} of ${sets.length} shown.`
      : "There are too many to list.";
  }

  for (const [cell, tile] of tiles.entries()) {
    tile.onmouseover = () => pointAtCell(cell);
    tile.onmouseout = rest;
    tile.onclick = () => take(cell);
  }
  element("move").onsubmit = (event) => {
    event.preventDefault();
    const typed = element("cell").value;
    const spellings = [typed, typed.trim(), `(${typed.replace(/\s/g, "")})`];
    const cell = spellings.map((text) => data.names.indexOf(text)).find((cell) => cell >= 0);
    if (cell === undefined) element("status").textContent = `${typed} is not a cell of the picture.`;
    else take(cell);
    element("cell").value = "";
  };
  element("undo").onclick = () => (moves.pop(), replay());
  element("restart").onclick = () => ((moves.length = 0), replay());
  element("filter").oninput = list;
  replay();
})();
