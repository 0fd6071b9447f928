// The page's scripts are joined in one element, this file first. They display
// what pack.go and html.go wrote, and know no rule of any game.
"use strict";

const byId = (id) => document.getElementById(id);

// element makes an element. Strings among its children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// breakable lets a path in a narrow column be broken after its slashes.
const breakable = (path) => path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", {})]);

// setVisible works on SVG elements too, which have no hidden property.
function setVisible(id, visible) {
  byId(id).toggleAttribute("hidden", !visible);
}

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

const verdictClass = (verdict) => (verdict === "ok" ? "verdict ok" : "verdict");

function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = binary.charCodeAt(i);
  }
  return bytes;
}

// unpack opens one of the page's packs: 0 is the index, and the chunks follow.
function unpack(number) {
  const pack = document.querySelectorAll('script[type="application/gzip"]')[number];
  const stream = new Response(fromBase64(pack.textContent)).body;
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).json();
}

