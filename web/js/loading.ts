// What the user hears when a file of the site does not arrive.

/** A tab can outlive its build, whose files are then gone from the site. */
export function withWayOut(cause: unknown): string {
  const words = cause instanceof Error ? cause.message : String(cause);
  // Where a browser names the file, the rest of its sentence adds nothing.
  const file = /https?:\/\/\S*\/([\w.-]*\w)/.exec(words)?.[1];
  const lead = file ? `\`${file}\` did not arrive` : words.replace(/\.$/, "");
  return `${lead}; check the connection, or reload the page in case the site was updated`;
}

export function failToLoad(cause: unknown): never {
  throw new Error(withWayOut(cause));
}
