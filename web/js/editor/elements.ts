// The parts of a tooltip. A string always becomes text, never markup.

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** What stands between backticks is set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((piece, index) => (index % 2 ? element("code", "", piece) : piece));
}
