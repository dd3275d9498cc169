// The pages of a report, of a single fix, and of an entry that ships with dejafail or comes from the repository.

import { button, el, isWebAddress, outsideLink } from "./dom.js";
import { timeline } from "./failure.js";
import { fixCard, fixesOf, fixList } from "./fixes.js";
import {
  badge,
  counted,
  details,
  emptyState,
  failureLink,
  reportDetails,
  section,
  sourceBadge,
  when,
} from "./parts.js";
import { hrefOf } from "./router.js";
import { codeBlock, logLines, markedLines, prose } from "./text.js";

/** More lines than this make a browser slow, so the rest wait for a click. */
const LINES_AT_FIRST = 1000;

/** @param {StoredReport} report */
function storedLog(report) {
  const lines = markedLines(
    report.body,
    report.causes.map((cause) => cause.text),
  );
  const start = Math.max(0, lines.findIndex((line) => line.marked) - LINES_AT_FIRST / 2);
  const box = el("div", "stack", logLines(lines.slice(start, start + LINES_AT_FIRST), "tall"));
  if (start > 0 || lines.length > LINES_AT_FIRST) {
    const showAll = () => box.replaceChildren(logLines(lines, "tall"));
    box.append(el("div", "row", button(`Show all ${counted(lines.length, "stored line")}`, showAll)));
  }
  return section("Log", box);
}

/** @param {StoredReport} report */
function thread(report) {
  const opening = { body: report.body, author: report.author, created: report.created, url: undefined };
  const posts = [opening, ...report.comments]
    .filter((post) => post.body.trim())
    .map(({ body, author, created, url }) =>
      el(
        "article",
        "card post",
        details(author && el("b", "", author), when(created), isWebAddress(url) && outsideLink(url, "Source")),
        prose(body),
      ),
    );
  return posts.length > 0 && section(report.format === "issue" ? "Thread" : "Description", posts);
}

/**
 * @param {StoredReport} report
 * @returns {View}
 */
export function reportView(report) {
  const title = report.title || report.ref;
  const causes = report.causes.map((cause) =>
    el("li", "", el("div", "", failureLink(cause.failure, cause), details(cause.failure, cause.tool))),
  );
  const patterns = (report.patterns ?? []).map(({ type, steps }) => [details(type), codeBlock(steps.join("\n"))]);
  const content = [
    el("header", "stack", el("h1", "clamp", title), reportDetails(report, report.resolution)),
    el(
      "div",
      "columns",
      el(
        "div",
        "sections",
        causes.length > 0 && section(causes.length > 1 ? "Causes" : "Cause", el("ul", "card list", causes)),
        section("Fixes", fixesOf(report)),
        patterns.length > 0 && section("Recognised by", patterns),
        report.format === "log" ? storedLog(report) : thread(report),
      ),
      el(
        "aside",
        "sections",
        section("From", el("p", "muted", outsideLink(report.ref, report.ref))),
        report.labels &&
          section(
            "Labels",
            el(
              "div",
              "row",
              report.labels.map((label) => badge(label)),
            ),
          ),
        report.history.length > 0 && section("History", timeline(report.history)),
      ),
    ),
  ];
  return { title, content };
}

/**
 * @param {StoredFix} fix
 * @returns {View}
 */
export function fixView(fix) {
  const owner = fix.failure ?? fix.report;
  const back = owner && el("a", { class: "button", href: hrefOf(owner) }, `See all fixes of ${owner}`);
  const body = fix.removed
    ? emptyState("This fix was removed", "Others may remain.", back)
    : [fixCard(fix, { namesSource: true }), el("div", "row", back)];
  return { title: `Fix ${fix.id}`, content: el("div", "narrow stack", el("h1", "", `Fix ${fix.id}`), body) };
}

/**
 * @param {Entry} entry
 * @returns {View}
 */
export function entryView(entry) {
  const evidence = entry.evidence.map((source) => el("li", "", outsideLink(source, source)));
  const content = el(
    "div",
    "narrow sections",
    el(
      "header",
      "stack",
      el("h1", "", entry.title),
      details(sourceBadge(entry.id), entry.id, entry.file && el("code", "", entry.file)),
    ),
    entry.example && el("pre", { class: "error", tabindex: 0 }, entry.example),
    entry.explanation && prose(entry.explanation),
    section("Fixes", fixList(entry.fixes, entry.fixes.length)),
    evidence.length > 0 && section("Evidence", el("ul", "bullets", evidence)),
  );
  return { title: entry.title, content };
}
