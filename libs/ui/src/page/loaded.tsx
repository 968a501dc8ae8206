import type { ComponentChildren, VNode } from 'preact';
import { Loading, Notice } from '../parts/notices';
import type { Resource } from './use-api';

export interface LoadedProps<T> {
  from: Resource<T>;
  children: (data: T) => ComponentChildren;
}

/** Shows a resource's data, or that it is loading, or why it failed. Data outlives a failed refresh. */
export function Loaded<T>({ from, children }: LoadedProps<T>): VNode {
  if (from.data === undefined && !from.error) return <Loading />;
  return (
    <>
      <Failure of={from} />
      {from.data !== undefined && children(from.data)}
    </>
  );
}

export function Failure({ of: { data, error, reload } }: { of: Resource<unknown> }): VNode | null {
  if (!error) return null;
  return (
    <Notice tone="bad">
      <span>
        <strong>{data === undefined ? 'This could not be loaded.' : 'This may be out of date.'}</strong>{' '}
        {error.message}
      </span>
      <button onClick={reload}>Try again</button>
    </Notice>
  );
}
