// A second tap must never make a different move from the first, whatever has come to lie under the finger meanwhile.

/** How far apart, in pixels, the two taps of a double tap may be. */
const NEAR = 30;

const last = { x: Number.NaN, y: Number.NaN };

/** How far down the window the latest tap was. It is NaN if a key has been pressed since. */
export function lastTapY(): number {
  return last.y;
}

/** Passes over a tap at the place of the last one, for as long as `isResting` after a move. */
export function guardTaps(isResting: () => boolean): void {
  const onClick = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, detail, target } = event;
    // A click that a key makes has no place.
    if (detail === 0) return;
    const atTable = (target as Element).closest(".tray, .paper");
    if (atTable && isResting() && Math.hypot(x - last.x, y - last.y) < NEAR) {
      event.stopPropagation();
      event.preventDefault();
    } else Object.assign(last, { x, y });
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", () => Object.assign(last, { x: Number.NaN, y: Number.NaN }), { capture: true });
}
