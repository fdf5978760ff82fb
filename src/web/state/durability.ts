/** How far the browser will keep the page and what it stores. */
export class Durability {
  /** Whether it has promised not to delete the storage. Undefined until it has been asked. */
  isLasting: boolean | undefined;
  worksOffline = false;
  /** Offers to install the page, where the browser lets the page do that. */
  install: (() => void) | undefined;
  /** Takes up a new version of the page, if one is waiting. */
  applyUpdate: (() => void) | undefined;
  private readonly draw: () => void;

  constructor(draw: () => void) {
    this.draw = draw;
    addEventListener("beforeinstallprompt", (event) =>
      this.update({ install: () => (event as Event & { prompt(): void }).prompt() }),
    );
    addEventListener("appinstalled", () => this.update({ install: undefined, isLasting: undefined }));
  }

  update(change: Partial<Durability>): void {
    Object.assign(this, change);
    this.draw();
  }

  /** Firefox puts the question to the person, who may never answer. So what holds already is shown meanwhile. */
  async askToLast(): Promise<void> {
    // A page that is served without HTTPS has no `navigator.storage`.
    this.update({ isLasting: (await navigator.storage?.persisted()) === true });
    if (!this.isLasting) this.update({ isLasting: (await navigator.storage?.persist()) === true });
  }
}
