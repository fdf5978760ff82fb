// A second tap must never do something other than the first did, whatever has come to lie under the finger meanwhile.

/** How far apart the two taps of a double tap may be. A mouse counts its own clicks. */
const DOUBLE = { pixels: 30, milliseconds: 600 };
/** A control of the class `once`, such as Undo, may be pressed again and again, but no faster than this. */
const REPEAT_MS = 400;

let last: { x: number; y: number; at: number; control: Element | null } | undefined;
let byFinger = false;

/** How far down the window the latest tap was. It is NaN if a key has been pressed since. */
export function lastTapY(): number {
  return last?.y ?? Number.NaN;
}

/** Two dice or keys may well be tapped quickly, one after the other, near their common edge. */
function areNeighbours(...controls: (Element | null)[]): boolean {
  return controls.every((control) => control?.matches(".die, .key") && control.isConnected);
}

/** Passes over a second tap that meets another control than the first, or meets the table while it `isResting` after a move. */
export function guardTaps(isResting: () => boolean): void {
  const onClick = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, timeStamp: at, detail } = event;
    const target = event.target as Element;
    const control = target.closest("label") ?? target.closest("button, a, input, summary");
    // A click that a key makes has no place.
    if (detail === 0) return;
    const before = last && Math.hypot(x - last.x, y - last.y) < DOUBLE.pixels ? last : undefined;
    const doubled = before && (detail > 1 || (byFinger && at - before.at < DOUBLE.milliseconds));
    if (
      (last?.control === control && control?.matches(".once") && at - last.at < REPEAT_MS) ||
      (doubled && control !== before.control && !areNeighbours(control, before.control)) ||
      (before && isResting() && target.closest(".tray, .paper"))
    ) {
      event.stopPropagation();
      event.preventDefault();
    } else last = { x, y, at, control };
  };
  const onPointer = ({ pointerType }: PointerEvent): void => {
    byFinger = pointerType !== "mouse";
  };
  const onKey = (): void => {
    last = undefined;
  };
  addEventListener("pointerdown", onPointer, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
