// Which source of knowledge an id belongs to. All sources but the server's own database are read-only.

/**
 * Words for the badge of an id such as builtin:ID, repo:ID or pack:NAME:R40. Empty for the server's own F12, R40 or X7.
 * @param {string} id
 */
export function sourceLabel(id) {
  const [prefix, name] = id.split(":");
  if (prefix === "builtin") return "Ships with dejafail";
  if (prefix === "repo") return "From the repository";
  return prefix === "pack" ? `From the pack ${name}` : "";
}

/** @param {string} id */
export function isReadOnly(id) {
  return sourceLabel(id) !== "";
}
