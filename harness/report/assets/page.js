"use strict";
// What every part of the page uses. The files of this folder are joined into one script.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const overview = document.getElementById("overview");
const articles = new Map(all(".case").map((article) => [article.dataset.position, article]));

// The HTML that an element holds. In a large report it is compressed until it is needed.
async function source(holder) {
  if (!holder.dataset.packed) return holder.innerHTML;
  const text = atob(holder.dataset.packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).text();
}

async function unpack(holder) {
  if (!holder.dataset.packed) return;
  const html = await source(holder);
  if (holder.dataset.packed) holder.innerHTML = html;
  delete holder.dataset.packed;
}

function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// Shows the first rows of those that match, in their order, and keeps the rest for "Show more" and for print.
const PAGE = 50;

function listRows(section, matching, limit) {
  const list = section.querySelector(".list");
  const [wanted, shown] = [new Set(matching), new Set(matching.slice(0, limit))];
  for (const row of list.children) {
    row.hidden = !shown.has(row);
    row.classList.toggle("matches", wanted.has(row));
  }
  // Moving a row takes the focus from it, so rows that are in order stay put.
  if (all(".matches", list).some((row, index) => row !== matching[index])) list.append(...matching);
  section.querySelector(".more").hidden = matching.length <= limit;
}
