// Text only ever reaches the page as text nodes, never as markup.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const tool = (label, onclick) => make("button", { type: "button", className: "tool", onclick }, label);

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name.replace(/[^\p{L}\p{N}.]+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
