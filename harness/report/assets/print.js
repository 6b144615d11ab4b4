// Print gives all of the open case or, from the overview, the whole report with every case that the filters leave.

const READY = 200;
let undoPrint = [];

const printedCases = () =>
  overview?.hidden === false ? all(".row.matches").map((row) => articles.get(row.dataset.position)) : [];
const printedPairs = () => (overview?.hidden === false ? all(".pair.matches > .opened") : []);

// A browser does not wait for unpacking once it has begun to print, so a report of modest size unpacks beforehand.
async function unpackAhead() {
  const holders = all("[data-packed]");
  if (holders.length > READY) return;
  for (const holder of holders) await unpack(holder);
}

async function printAll() {
  await Promise.all([...printedCases(), ...printedPairs()].map(unpack));
  print();
}

function setForPrint(nodes, property, value) {
  for (const node of nodes.filter((each) => each[property] !== value)) {
    node[property] = value;
    undoPrint.push(() => (node[property] = !value));
  }
}

addEventListener("beforeprint", () => {
  const cases = printedCases().filter((article) => !article.dataset.packed);
  const whole = ![...printedCases(), ...printedPairs()].some((holder) => holder.dataset.packed);
  cases.forEach(showReview);
  matchingPairs().forEach(showSides);
  setForPrint([...cases, ...all(".matches"), ...(whole ? [] : all("#unprinted"))], "hidden", false);
  setForPrint(all("details"), "open", true);
});

addEventListener("afterprint", () => {
  for (const undo of undoPrint) undo();
  undoPrint = [];
});

document.getElementById("print").addEventListener("click", printAll);
document.addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  printAll();
});
