import type { Tags } from '../compile/expression';
import type { CompiledFilter, CompiledPattern } from '../compile/pattern';
import type { Pattern } from '../syntax/tree';
import { Every, FollowedBy, Root, type Start, Unless, Waiter } from './instances';
import type { Consumer, Streams } from './streams';
import { WaitingRoom } from './waiting-room';

interface Gate {
  filter: CompiledFilter;
  room: WaitingRoom<Waiter>;
}

export function startPattern(
  pattern: CompiledPattern,
  streams: Streams,
  onMatch: (tags: Tags) => void,
): void {
  const gates: Gate[] = [];
  const noTags = Array.from(pattern.tags, () => undefined);

  function filterStarter(filter: CompiledFilter, repeats: boolean): Start {
    const room = new WaitingRoom<Waiter>(filter.keys);
    gates.push({ filter, room });
    return (parent, tags) => new Waiter(parent, tags, room, filter.tagIndex, repeats);
  }

  function starter(node: Pattern<CompiledFilter>): Start {
    switch (node.kind) {
      case 'filter':
        return filterStarter(node, false);
      case 'every': {
        if (node.repeated.kind === 'filter') return filterStarter(node.repeated, true);
        const repeated = starter(node.repeated);
        return (parent, tags) => new Every(parent, tags, repeated);
      }
      case 'followed-by': {
        const [first, next] = [starter(node.first), starter(node.next)];
        return (parent, tags) => new FollowedBy(parent, tags, first, next);
      }
      case 'unless': {
        const [wanted, cancels] = [starter(node.wanted), node.cancels.map(starter)];
        return (parent, tags) => new Unless(parent, tags, wanted, cancels);
      }
    }
  }

  starter(pattern.root)(new Root(onMatch), noTags);
  for (const type of new Set(pattern.filters.map((filter) => filter.type))) {
    const gatesOfType = gates.filter(({ filter }) => filter.type === type);
    streams.subscribe(type, waker(gatesOfType, noTags));
  }
}

function waker(gates: readonly Gate[], noTags: Tags): Consumer {
  const due: Waiter[] = [];
  return (event) => {
    // All are found before any is woken, because an instance must not see the event that started it.
    let dueCount = 0;
    for (const { filter, room } of gates) {
      if (!filter.accepts(event, noTags)) continue;
      for (let waiter = room.oldestFor(event); waiter; waiter = waiter.younger) {
        if (filter.correlates(event, waiter.tags)) due[dueCount++] = waiter;
      }
    }
    for (let index = 0; index < dueCount; index++) {
      if (!due[index].stopped) due[index].wake(event);
    }
  };
}
