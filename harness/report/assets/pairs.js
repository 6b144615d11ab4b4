// What changed between any two arms or runs. Each row holds every arm's answer, and two are shown.

const pairList = document.getElementById("pairs");
const pairFields = pairList && bindForm(pairList, "changes");
const pairRows = all(".pair").map((node) => {
  const sides = all("[data-state]", node).map(({ dataset }) => [dataset.side, JSON.parse(dataset.state)]);
  return { node, sides: new Map(sides) };
});

function changeOf(before, after) {
  if (!before || !after) return null;
  if ((before.share === null) !== (after.share === null)) return "Not comparable";
  if (before.share !== after.share) return after.share > before.share ? "Worse" : "Better";
  if (before.context !== after.context) return "Other passages";
  if (before.wording === after.wording) return null;
  return after.share ? "Still faulty" : "Reworded";
}

function showSides({ node, sides }) {
  const { from, to } = pairFields();
  for (const side of all("[data-side]", node)) {
    side.hidden = ![from.value, to.value].includes(side.dataset.side);
    if (side.dataset.side === to.value && side.nextElementSibling) side.parentElement.append(side);
  }
  const contexts = [from, to].map(({ value }) => String(sides.get(value).context));
  for (const diff of all("[data-contexts]", node)) diff.hidden = diff.dataset.contexts !== contexts.join(" ");
  for (const passages of all("[data-context]", node)) passages.hidden = !contexts.includes(passages.dataset.context);
}

const matchingPairs = () => pairRows.filter(({ node }) => node.matches(".matches"));

async function showPairs() {
  if (!pairList) return;
  const { from, to, change } = pairFields();
  const groups = new Map([...change.options].slice(1).map(({ value }) => [value, []]));
  for (const { node, sides } of pairRows) {
    const kind = changeOf(sides.get(from.value), sides.get(to.value));
    const tag = node.querySelector(".change");
    tag.textContent = kind ?? "";
    tag.className = `tag change ${{ Worse: "high", Better: "right" }[kind] ?? ""}`;
    groups.get(kind)?.push(node);
  }
  const matching = change.value ? groups.get(change.value) : [...groups.values()].flat();
  const opened = matching.find((node) => node.dataset.case === address().get("answers"));
  listRows(pairList, matching, Math.max(limitOf("changes"), matching.indexOf(opened) + 1));
  const counts = [...groups].filter(([, rows]) => rows.length).map(([kind, rows]) => `${kind}: ${rows.length}.`);
  pairList.querySelector("[role=status]").textContent = counts.join(" ") || "These two gave the same answers.";
  if (opened) {
    await unpack(opened.querySelector(".opened"));
    opened.open = true;
  }
  matchingPairs().forEach(showSides);
  return opened;
}

pairList?.addEventListener("click", (event) => {
  const row = event.target.closest(".pair > summary")?.parentElement;
  if (!row) return;
  event.preventDefault();
  row.open = !row.open;
  go(amended({ answers: row.open ? row.dataset.case : "", at: "" }), { replace: !row.open, quiet: true });
});
