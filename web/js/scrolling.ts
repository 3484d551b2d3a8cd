// Scrolling within one list.

/** Scrolls a list until one of its items shows. `scrollIntoView` would move the whole page too. */
export function scrollToItem(item: HTMLElement): void {
  const list = item.parentElement;
  if (!list) return;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(
    Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0)),
    Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0)),
  );
}
