// Builds elements. Text only ever enters the page as text nodes.

/** @typedef {Node | string | null | undefined | false} Content */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Content[]} content
 */
export function el(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, content);
  return element;
}

/**
 * Replaces what `element` holds. A list may be too long to spread into arguments.
 * @param {Element} element
 * @param {Content[]} content
 */
export function fill(element, content) {
  element.replaceChildren();
  for (const part of content) if (part) element.append(part);
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {Content[]} content
 */
export function button(className, action, ...content) {
  const element = el("button", className, ...content);
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
export function moveTo(element, x, y) {
  element.style.translate = `${x}px ${y}px`;
}

/**
 * "1 topic", "2,400 topics"
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
