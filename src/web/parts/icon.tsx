import type { JSX } from "preact";

/** Each is one stroked path in a square of 24. */
const PATHS = {
  new: "M12 5v14M5 12h14",
  past: "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  position: "M15.500 15.500 21 21M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0",
  odds: "M5 19 19 5M9.500 7a2.500 2.500 0 1 1-5 0 2.500 2.500 0 0 1 5 0M19.500 17a2.500 2.500 0 1 1-5 0 2.500 2.500 0 0 1 5 0",
  rules: "M12 6q-4-3-9-1v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  correct: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
