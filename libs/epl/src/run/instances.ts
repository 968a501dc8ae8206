// A running pattern is a tree of instances. Events wake its leaves, and matches and failures climb to its root.
import type { Tags } from '../compile/expression';
import type { EplEvent } from '../compile/types';
import type { Waiting, WaitingRoom } from './waiting-room';

/** Starts an instance of one part of a pattern. */
export type Start = (parent: Operator, tags: Tags) => Instance;

export abstract class Instance {
  /** Siblings are linked to each other, so that one leaves in constant time. */
  previous: Instance | undefined = undefined;
  next: Instance | undefined;
  stopped = false;

  constructor(protected readonly parent: Operator | undefined) {
    this.next = parent?.firstChild;
    if (this.next) this.next.previous = this;
    if (parent) parent.firstChild = this;
  }

  stop(): void {
    this.stopped = true;
    if (this.previous) this.previous.next = this.next;
    else if (this.parent) this.parent.firstChild = this.next;
    if (this.next) this.next.previous = this.previous;
    this.release();
  }

  protected abstract release(): void;
}

export abstract class Operator extends Instance {
  firstChild: Instance | undefined = undefined;

  /** A child that can match no more has stopped before it reports. */
  abstract childMatched(child: Instance, tags: Tags): void;

  /** The child has stopped, and will never match again. */
  abstract childFailed(child: Instance): void;

  protected fail(): void {
    this.stop();
    this.parent?.childFailed(this);
  }

  protected release(): void {
    while (this.firstChild) this.firstChild.stop();
  }
}

/** A filter that waits for its event. */
export class Waiter extends Instance implements Waiting<Waiter> {
  room: WaitingRoom<Waiter> | undefined = undefined;
  older: Waiter | undefined = undefined;
  younger: Waiter | undefined = undefined;

  /** @param repeats it keeps waiting after a match, which is all that `every` means for a filter */
  constructor(
    parent: Operator,
    readonly tags: Tags,
    room: WaitingRoom<Waiter>,
    private readonly tagIndex: number | undefined,
    private readonly repeats: boolean,
  ) {
    super(parent);
    room.add(this);
  }

  wake(event: EplEvent): void {
    if (!this.repeats) this.stop();
    this.parent?.childMatched(
      this,
      this.tagIndex === undefined ? this.tags : this.tags.with(this.tagIndex, event),
    );
  }

  protected release(): void {
    this.room?.remove(this);
  }
}

/** `every repeated`: starts it again whenever it matches or fails. */
export class Every extends Operator {
  constructor(
    parent: Operator,
    private readonly tags: Tags,
    private readonly startRepeated: Start,
  ) {
    super(parent);
    startRepeated(this, tags);
  }

  childMatched(_child: Instance, tags: Tags): void {
    this.startRepeated(this, this.tags);
    this.parent?.childMatched(this, tags);
  }

  childFailed(): void {
    this.startRepeated(this, this.tags);
  }
}

/** `first -> next`: each match of the first starts its own instance of the next. */
export class FollowedBy extends Operator {
  private readonly first: Instance;

  constructor(
    parent: Operator,
    tags: Tags,
    startFirst: Start,
    private readonly startNext: Start,
  ) {
    super(parent);
    this.first = startFirst(this, tags);
  }

  childMatched(child: Instance, tags: Tags): void {
    if (child === this.first) {
      this.startNext(this, tags);
      return;
    }
    if (!this.firstChild) this.stop();
    this.parent?.childMatched(this, tags);
  }

  childFailed(): void {
    if (!this.firstChild) this.fail();
  }
}

/** `wanted and not cancel`. */
export class Unless extends Operator {
  private readonly wanted: Instance;

  constructor(parent: Operator, tags: Tags, startWanted: Start, startCancels: readonly Start[]) {
    super(parent);
    this.wanted = startWanted(this, tags);
    for (const startCancel of startCancels) startCancel(this, tags);
  }

  childMatched(child: Instance, tags: Tags): void {
    if (child !== this.wanted) return this.fail();
    if (child.stopped) this.stop();
    this.parent?.childMatched(this, tags);
  }

  childFailed(child: Instance): void {
    if (child === this.wanted) this.fail();
  }
}

/** Hands the matches of the whole pattern to its statement. */
export class Root extends Operator {
  constructor(private readonly onMatch: (tags: Tags) => void) {
    super(undefined);
  }

  childMatched(_child: Instance, tags: Tags): void {
    this.onMatch(tags);
  }

  childFailed(): void {
    this.fail();
  }
}
