/** The events of a topic, or the records that were dropped from them. */
export interface Tree {
  topic: string;
  dropped: boolean;
}

/** `2027-01-02T13`, in UTC. */
export function hourOf(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(0, 13);
}

export function treePrefix({ topic, dropped }: Tree): string {
  return `${dropped ? '_dropped/' : ''}${topic}/`;
}

export function hourPrefix(tree: Tree, hour: string): string {
  return `${treePrefix(tree)}date=${hour.slice(0, 10)}/hour=${hour.slice(11)}/`;
}

/** One object per hour and partition, so replicas never share one. */
export function objectKey(tree: Tree, hour: string, partition: number): string {
  return `${hourPrefix(tree, hour)}partition-${partition}.jsonl`;
}

/** Undefined for an object that is not ours. */
export function hourOfKey(key: string): string | undefined {
  const match = /\/date=(\d{4}-\d\d-\d\d)\/hour=(\d\d)\/partition-\d+\.jsonl$/.exec(key);
  return match ? `${match[1]}T${match[2]}` : undefined;
}
