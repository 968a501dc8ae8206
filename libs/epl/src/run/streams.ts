import type { EplEvent, EventType } from '../compile/types';

export type Consumer = (event: EplEvent) => void;

/** No outside event sets off this many others, unless statements feed each other without end. */
const MAX_INSERTS_PER_EVENT = 2_000_000;

/** Carries events to the statements that read their type. */
export class Streams {
  private readonly consumers = new Map<EventType, Consumer[]>();
  /** Inserted events wait here until the event at hand has reached every statement. */
  private readonly queuedEvents: EplEvent[] = [];
  private readonly queuedConsumers: Consumer[][] = [];
  private queued = 0;

  subscribe(type: EventType, consumer: Consumer): void {
    this.consumersOf(type).push(consumer);
  }

  /** For events from outside. The function returns once the event and all that it set off have been handled. */
  senderTo(type: EventType): Consumer {
    const consumers = this.consumersOf(type);
    return (event) => {
      this.queued = 0;
      for (const consume of consumers) consume(event);
      for (let index = 0; index < this.queued; index++) {
        for (const consume of this.queuedConsumers[index]) consume(this.queuedEvents[index]);
      }
    };
  }

  /** For `insert into`. */
  inserterInto(type: EventType): Consumer {
    const consumers = this.consumersOf(type);
    return (event) => {
      if (this.queued === MAX_INSERTS_PER_EVENT) {
        throw new Error(`The statements that insert into ${type.name} feed each other without end`);
      }
      this.queuedConsumers[this.queued] = consumers;
      this.queuedEvents[this.queued++] = event;
    };
  }

  private consumersOf(type: EventType): Consumer[] {
    const consumers = this.consumers.get(type) ?? [];
    this.consumers.set(type, consumers);
    return consumers;
  }
}
