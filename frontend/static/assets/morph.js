// Makes a part of the page equal to a newer copy by changing only what differs. Nodes that stay are the same nodes,
// so they keep their focus, their scroll position and whatever was typed into them.

export function morph(current, next) {
  const focused = document.activeElement;
  morphChildren(current, next);
  // A row that changed places was taken out of the page for a moment.
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
}

function morphChildren(parent, nextParent) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
  }
  const wanted = [...nextParent.childNodes].map((next) => {
    const match = spare.get(keyOf(next))?.shift();
    if (match) update(match, next);
    return match ?? next;
  });
  for (const node of [...spare.values()].flat()) node.remove();

  // Elements are put in order first, so that a stray piece of white space never causes one to move.
  let cursor = parent.firstElementChild;
  for (const element of wanted.filter((node) => node instanceof Element)) {
    if (element === cursor) cursor = cursor.nextElementSibling;
    else parent.insertBefore(element, cursor);
  }
  wanted.forEach((node, i) => {
    const place = i === 0 ? parent.firstChild : wanted[i - 1].nextSibling;
    if (!(node instanceof Element) && node !== place) parent.insertBefore(node, place);
  });
}

function keyOf(node) {
  return node.id || node.nodeName;
}

function update(node, next) {
  if (!(node instanceof Element)) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  // What a script has drawn, or a user is filling in, is theirs.
  if (node.matches("[data-keep], .menu[open], input:focus, select:focus")) return;
  const value = next.value;
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, next);
  if (node.matches("input, select") && node.value !== value) node.value = value;
}
