// The dialogs that are open are named in the page's address, after the #. Each has an entry in the browser's history.

const SCREEN_NAMES = ["new", "past", "odds", "rules", "correct", "score", "review", "record", "position"] as const;
const MAX_SCREENS = 8;

export type ScreenName = (typeof SCREEN_NAMES)[number];
/** `value` is what follows the = in the address. `key` stays the same for as long as the dialog is open. */
export type OpenScreen = { name: ScreenName; value: string; key: number };

/** A game that storage refused, and what storage held at the time. */
export type UnsavedGame = { record: string; over: string | null };

function screensIn(hash: string): OpenScreen[] {
  const parts = hash.matchAll(new RegExp(`(?:^#|/)(${SCREEN_NAMES.join("|")})(?:=([^/]*))?(?=/|$)`, "g"));
  const screens = Array.from(parts, ([, name, value = ""]) => ({
    name: name as ScreenName,
    value,
    key: Math.random(),
  }));
  return screens.slice(0, MAX_SCREENS);
}

export function addressOf(screens: readonly Omit<OpenScreen, "key">[]): string {
  const path = screens.map(({ name, value }) => (value ? `${name}=${value}` : name)).join("/");
  return `${location.href.replace(/#.*/s, "")}${path && `#${path}`}`;
}

export class Address {
  /** From the bottom up. */
  screens: readonly OpenScreen[] = screensIn(location.hash);
  /** It goes along to each entry of the history, so that it outlasts a reload at any of them. */
  unsaved: UnsavedGame | undefined = history.state?.unsaved;
  /** Whether the browser has been asked to go back, and has not yet done so. */
  private isGoingBack = false;
  private readonly draw: () => void;

  constructor(draw: () => void) {
    this.draw = draw;
    addEventListener("popstate", () => {
      const stillOpen = (screen: OpenScreen, depth: number): OpenScreen =>
        screen.name === this.screens[depth]?.name && screen.value === this.screens[depth].value
          ? this.screens[depth]
          : screen;
      const screens = this.isGoingBack ? this.screens : screensIn(location.hash).map(stillOpen);
      this.isGoingBack = false;
      this.show(screens);
    });
    this.write();
  }

  /** Opens a dialog on top of the lowest `depth` of those that are open. */
  open(name: ScreenName, value = "", depth = this.screens.length): void {
    this.show([...this.screens.slice(0, depth), { name, value, key: Math.random() }]);
  }

  /** Closes a dialog, and all that are above it. */
  close({ key }: OpenScreen): void {
    const depth = this.screens.findIndex((screen) => screen.key === key);
    if (depth >= 0) this.show(this.screens.slice(0, depth));
  }

  /** Keeps the address up to date with what a dialog shows. */
  setValue({ key }: OpenScreen, value: string): void {
    this.screens = this.screens.map((screen) => (screen.key === key ? { ...screen, value } : screen));
    this.write();
  }

  keepUnsaved(unsaved: UnsavedGame | undefined): void {
    if (!unsaved && !this.unsaved) return;
    this.unsaved = unsaved;
    this.write();
  }

  private show(screens: readonly OpenScreen[]): void {
    this.screens = screens;
    this.write();
    this.draw();
  }

  private write(): void {
    if (this.isGoingBack) return;
    const { screens, unsaved } = this;
    // An entry with no state came from a link or a bookmark. It has none under it yet, so Back would leave the site.
    const depth = history.state && history.length > 1 ? screensIn(location.hash).length : 0;
    this.isGoingBack = depth > screens.length;
    if (this.isGoingBack) return void history.go(screens.length - depth);
    try {
      history.replaceState({ unsaved }, "", addressOf(screens.slice(0, depth)));
      for (let at = depth + 1; at <= screens.length; at++)
        history.pushState({ unsaved }, "", addressOf(screens.slice(0, at)));
    } catch {
      // Safari limits how often this may be done. The next change writes it again.
    }
  }
}
