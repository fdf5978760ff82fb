import { EMPTY, type Side } from "./side.js";

/** Hole id → score, for the filled holes of one card. */
export type Filled = Record<string, number>;

/** Told of each thing that a strategy reads: the bit of a hole that it looks up on a card, or one of the two below. */
export type OnRead = (what: number) => void;
/** The dice, or what follows from them alone. */
export const READ_DICE = 0;
/** Any other part of the position. */
export const READ_OTHER_STATE: number = 1 << 30;

/** What a plain copy of a card costs, counted in look-ups on a proxy. */
const COPY_COST = 40;
const MAX_CREDIT = 1 << 20;

/**
 * Hands out cards to one strategy. A plain object takes longer to build than many decisions take, so a strategy that only
 * looks up some holes gets a proxy that acts just like one. A strategy that reads a great deal, or lists the keys, gets copies.
 */
export class CardViews {
  /** What the proxies have saved so far, less what they have cost. */
  credit: number;
  readonly onRead: OnRead | undefined;
  private readonly mayUseProxies: () => boolean;

  constructor(mayUseProxies = (): boolean => true, onRead?: OnRead, credit = 50 * COPY_COST) {
    this.credit = credit;
    this.mayUseProxies = mayUseProxies;
    this.onRead = onRead;
  }

  /** A copy of these views that reports each read to `onRead`. */
  watchedBy(onRead: OnRead): CardViews {
    return new CardViews(this.mayUseProxies, onRead, this.credit);
  }

  of(side: Side): Filled {
    if (this.credit > 0 && this.mayUseProxies()) {
      this.credit = Math.min(this.credit + COPY_COST, MAX_CREDIT);
      return new Proxy(new CardView(side, this), CardView.handler) as unknown as Filled;
    }
    this.onRead?.(READ_OTHER_STATE);
    const copy = side.filled();
    // V8 has a fast path for `Object.entries` only on shapes whose keys it has listed before.
    if (this.credit <= 0) Object.keys(copy);
    return copy;
  }
}

/** For a player that is asked too little to gain by proxies, or whose code is not known. */
export const PLAIN_COPIES: CardViews = new CardViews(() => false);

/**
 * The target of a card's proxy: the card as it was at one moment. A score never changes once it is written, so the mask of
 * the unfilled holes is all that need be copied. For anything but a look-up, it first turns itself into the plain object.
 */
class CardView {
  /** Undefined once it is the plain object. */
  #side: Side | undefined;
  readonly #unfilled: number;
  readonly #views: CardViews;

  constructor(side: Side, views: CardViews) {
    this.#side = side;
    this.#unfilled = side.unfilled;
    this.#views = views;
  }

  /** Node looks at a proxy's target to print it. */
  [Symbol.for("nodejs.util.inspect.custom")](): unknown {
    return { ...this };
  }

  static #lookUp(view: CardView, { scores }: Side, hole: number): number | undefined {
    view.#views.credit--;
    view.#views.onRead?.(1 << hole);
    // A hole that has been filled since then reads as `EMPTY`, which is −1. This takes no branch.
    const score = scores[hole] | -((view.#unfilled >> hole) & 1);
    return score === EMPTY ? undefined : score;
  }

  static #plain(view: CardView): CardView {
    const side = view.#side;
    view.#views.credit -= COPY_COST;
    view.#views.onRead?.(READ_OTHER_STATE);
    view.#side = undefined;
    return side ? Object.assign(Object.setPrototypeOf(view, Object.prototype), side.filled(view.#unfilled)) : view;
  }

  static readonly handler: ProxyHandler<CardView> = {
    set: (view, key, value, proxy) => Reflect.set(CardView.#plain(view), key, value, proxy),
    ownKeys: (view) => Reflect.ownKeys(CardView.#plain(view)),
    getOwnPropertyDescriptor: (view, key) => Reflect.getOwnPropertyDescriptor(CardView.#plain(view), key),
    defineProperty: (view, key, descriptor) => Reflect.defineProperty(CardView.#plain(view), key, descriptor),
    deleteProperty: (view, key) => Reflect.deleteProperty(CardView.#plain(view), key),
    getPrototypeOf: (view) => Reflect.getPrototypeOf(CardView.#plain(view)),
    setPrototypeOf: (view, prototype) => Reflect.setPrototypeOf(CardView.#plain(view), prototype),
    preventExtensions: (view) => Reflect.preventExtensions(CardView.#plain(view)),
    // V8 searches for a trap at every use, from the last one back.
    has(view, key) {
      const side = view.#side;
      if (!side) return key in CardView.#plain(view);
      const hole = side.card.exactIndex(key);
      return hole < 0 ? key in Object.prototype : CardView.#lookUp(view, side, hole) !== undefined;
    },
    get(view, key, proxy) {
      const side = view.#side;
      if (!side) return Reflect.get(CardView.#plain(view), key, proxy);
      const hole = side.card.exactIndex(key);
      return hole < 0 ? Reflect.get(Object.prototype, key, proxy) : CardView.#lookUp(view, side, hole);
    },
  };
}
