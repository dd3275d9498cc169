// Renders people's text and log lines. Of Markdown, only code, links, bold and quotes are formatted.

import { button, copy, el, outsideLink, visible } from "./dom.js";

// Each repeat is bounded, so that a long line of stray brackets takes linear time.
const INLINE =
  /`([^`\n]{1,500})`|\[([^[\]\n]{1,200})\]\((https?:\/\/[^\s()]{1,2000})\)|(https?:\/\/[^\s<>"`]{0,2000}[^\s<>"`.,;:!?')\]*])|\B\*\*(\w[^*\n]{0,200})\*\*\B/gi;
const FENCE = /^\s{0,8}(`{3,}(?=[^`]*$)|~{3,})/;
const PROMPT = /^[ \t]{0,8}\$ /gm;
const INDENT = /^( {4}|\t)/;
const LONGEST_LINE = 2000;

/** @param {string} code */
function copyableCode(code) {
  const copyButton = button("", () => copy(code.replace(PROMPT, ""), "Code copied."), "copy");
  copyButton.title = copyButton.ariaLabel = `Copy ${visible(code)}`;
  return el("code", "", code, copyButton);
}

/**
 * @param {string} text
 * @param {boolean} copyable Whether each piece of code gets a button that copies it.
 */
export function inline(text, copyable = false) {
  /** @type {Child[]} */
  const pieces = [];
  let done = 0;
  for (const found of text.matchAll(INLINE)) {
    const [whole, code, label, target, address, bold] = found;
    pieces.push(text.slice(done, found.index));
    if (code) pieces.push(copyable ? copyableCode(code) : el("code", "", code));
    else if (bold) pieces.push(el("strong", "", bold));
    else pieces.push(outsideLink(target ?? address, label ?? address));
    done = found.index + whole.length;
  }
  return [pieces, text.slice(done)];
}

/** @param {string} code */
export function codeBlock(code) {
  const copyButton = button("Copy", () => copy(code.replace(PROMPT, ""), "Code copied."), "small");
  return el("div", "code", el("pre", { tabindex: 0 }, code), copyButton);
}

/**
 * @param {string} line
 * @param {{type: string, lines: string[]}} [last] The block before it.
 */
function typeOf(line, last) {
  const previous = last?.lines.at(-1) ?? "";
  if (line.search(PROMPT) === 0 || (last?.type === "command" && previous.endsWith("\\"))) return "command";
  if (INDENT.test(line) && line.trim() && (last?.type === "indented" || !previous.trim())) return "indented";
  return line.startsWith(">") ? "quote" : "text";
}

/** @param {string} text */
function splitBlocks(text) {
  /** @type {{type: string, lines: string[]}[]} */
  const blocks = [];
  let fence = "";
  for (const line of text.split(/\r?\n/)) {
    const mark = FENCE.exec(line)?.[1];
    const last = blocks.at(-1);
    const type = typeOf(line, last);
    if (fence && mark?.startsWith(fence)) {
      fence = "";
    } else if (fence) {
      last?.lines.push(line);
    } else if (mark) {
      fence = mark;
      blocks.push({ type: "code", lines: [] });
    } else if (last?.type === type) {
      last.lines.push(line);
    } else {
      blocks.push({ type, lines: [line] });
    }
  }
  return blocks;
}

/**
 * @param {string} text
 * @param {boolean} copyable As for inline().
 */
export function prose(text, copyable = false) {
  const blocks = splitBlocks(text).map(({ type, lines }) => {
    const joined = lines.join("\n");
    if (type === "code" || type === "command") return codeBlock(joined);
    if (type === "indented") return codeBlock(lines.map((line) => line.replace(INDENT, "")).join("\n"));
    if (type === "quote") return el("blockquote", "", inline(joined.replace(/^> ?/gm, "")));
    return joined.trim() && el("p", "", inline(joined.trim(), copyable));
  });
  return el("div", "prose", blocks);
}

/**
 * Log lines, scrolled to the first that is marked.
 * @param {{line?: number, text: string, marked: boolean}[]} lines
 * @param {string} style
 */
export function logLines(lines, style = "") {
  const rows = lines.map(({ line, text, marked }, index) => {
    const skips = line !== undefined && line > (lines[index - 1]?.line ?? line) + 1;
    const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
    return el(
      "div",
      [marked && "marked", skips && "after-gap"].filter(Boolean).join(" "),
      el("span", "number", line),
      el(marked ? "mark" : "span", "", shown || " "),
    );
  });
  const box = el("div", { class: `log ${style}`, tabindex: 0, role: "group", "aria-label": "Lines of the log" }, rows);
  const first = rows[lines.findIndex(({ marked }) => marked)];
  // The box has a height only once the view is on the page, so scrolling waits for that.
  const placed = new ResizeObserver(() => {
    if (!box.clientHeight) return;
    if (first) box.scrollTop = first.offsetTop - Math.max(0, (box.clientHeight - first.offsetHeight) / 2);
    placed.disconnect();
  });
  placed.observe(box);
  return box;
}

/**
 * The lines of stored text, marked where they hold one of the messages. A big log is stored in pieces, so the messages
 * are looked for, and their line numbers are not relied on.
 * @param {string} text
 * @param {string[]} messages
 */
export function markedLines(text, messages) {
  /** @type {(line: string) => string} */
  const squeeze = (line) => line.replace(/\s+/g, " ").trim();
  const openings = messages.map((message) => squeeze(message.split("\n", 1)[0] ?? "").slice(0, 120)).filter(Boolean);
  return text
    .trimEnd()
    .split("\n")
    .map((line) => {
      const squeezed = squeeze(line);
      return { text: line.trimEnd(), marked: openings.some((opening) => squeezed.includes(opening)) };
    });
}
