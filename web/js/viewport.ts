// Panning, zooming and export of an SVG drawing. The drawing is the one child of an element that scrolls.

const SCALES = { least: 0.05, most: 4 };
/** A press that moves further is a drag, and no click. */
const CLICK_SLACK = 4;
const KEY_FACTORS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

function drawingIn(frame: HTMLElement): SVGSVGElement {
  const drawing = frame.querySelector("svg");
  if (!drawing) throw new Error("there is no drawing");
  return drawing;
}

/** Keeps the point of the drawing under `focus` where it is. With none, that in the middle. */
export function zoom(frame: HTMLElement, factor: number, focus?: { x: number; y: number }): void {
  const drawing = drawingIn(frame);
  const [outer, before] = [frame.getBoundingClientRect(), drawing.getBoundingClientRect()];
  const { x, y } = focus ?? { x: outer.x + outer.width / 2, y: outer.y + outer.height / 2 };
  // From now on the frame keeps its size, so that the answer around it stays still.
  if (!document.fullscreenElement) Object.assign(frame.style, { width: `${outer.width}px`, height: `${outer.height}px` });
  const natural = drawing.viewBox.baseVal.width;
  const scale = Math.min(Math.max((before.width * factor) / natural, SCALES.least), SCALES.most);
  Object.assign(drawing.style, { width: `${natural * scale}px`, minWidth: "0", maxWidth: "none" });
  const after = drawing.getBoundingClientRect();
  const grown = after.width / before.width;
  frame.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

/** Shows the whole drawing. */
export function fit(frame: HTMLElement): void {
  const { width, height } = drawingIn(frame).getBoundingClientRect();
  zoom(frame, Math.min((frame.offsetWidth - 4) / width, (frame.offsetHeight - 4) / height));
}

/** The corner of a wide drawing is often empty, so it opens at its first box. */
function showStart(frame: HTMLElement): void {
  const boxes = [...frame.querySelectorAll(".leaf")].map((box) => box.getBoundingClientRect());
  const [first] = boxes.toSorted((a, b) => a.y - b.y);
  const outer = frame.getBoundingClientRect();
  if (first) frame.scrollBy(first.x + first.width / 2 - (outer.x + outer.width / 2), 0);
}

/** A drag pans, and Ctrl with the wheel, a pinch or a key zooms. The wheel alone still scrolls the page. */
export function steer(frame: HTMLElement): void {
  requestAnimationFrame(() => showStart(frame));
  let press: { x: number; y: number } | undefined;
  frame.addEventListener("pointerdown", (event) => {
    // A finger pans by scrolling, and the scroll bars have their own drag.
    const isOnBar = event.target === frame && (event.offsetX > frame.clientWidth || event.offsetY > frame.clientHeight);
    press = event.pointerType === "mouse" && !isOnBar ? { x: event.x, y: event.y } : undefined;
  });
  frame.addEventListener("pointermove", (event) => {
    if (!press || event.buttons !== 1) return;
    const [dx, dy] = [press.x - event.x, press.y - event.y];
    if (!frame.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < CLICK_SLACK) return;
    // The capture also keeps the click that ends the drag from reaching a state.
    frame.setPointerCapture(event.pointerId);
    frame.scrollBy(dx, dy);
    press = { x: event.x, y: event.y };
  });
  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(frame, 2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 150), event);
  };
  frame.addEventListener("wheel", onWheel, { passive: false });
  frame.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey) return;
    if (key === "0") fit(frame);
    else if (key in KEY_FACTORS) zoom(frame, KEY_FACTORS[key]);
  });
}

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor"];

/** A value as drawing programs read it: they know no `color()`, and need no page in a `url()`. */
function portable(value: string): string {
  const mixed = /^color\(srgb ([\d.e-]+) ([\d.e-]+) ([\d.e-]+)(?: \/ ([\d.e-]+))?\)$/.exec(value);
  if (!mixed) return value.replace(/^url\("?[^#]*(#[\w-]+)"?\)/, "url($1)");
  const channels = mixed.slice(1, 4).map((part) => Math.round(Number(part) * 255));
  return `rgba(${channels.join(", ")}, ${mixed[4] ?? 1})`;
}

/** The drawing as a file that looks the same without the page's style sheets. */
export function exportSvg(frame: HTMLElement): string {
  const drawing = drawingIn(frame);
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, index) => {
    if (["g", "defs", "pattern", "title"].includes(element.tagName)) return;
    const style = getComputedStyle(element);
    for (const name of element instanceof SVGTextContentElement ? [...PAINT, ...TYPE] : PAINT) {
      copies[index].setAttribute(name, portable(style.getPropertyValue(name)));
    }
  });
  const { width, height } = drawing.viewBox.baseVal;
  const paper = document.createElementNS(drawing.namespaceURI, "rect");
  for (const element of [copy, paper]) {
    element.setAttribute("width", `${width}`);
    element.setAttribute("height", `${height}`);
  }
  paper.setAttribute("fill", getComputedStyle(document.body).backgroundColor);
  copy.removeAttribute("style");
  copy.prepend(paper);
  // A name may hold control characters, which XML cannot.
  return new XMLSerializer().serializeToString(copy).replaceAll(/[^\P{Cc}\t\n\r]/gu, "\ufffd");
}
