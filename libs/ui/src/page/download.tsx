import type { ComponentChildren, VNode } from 'preact';
import { Notice } from '../parts/notices';
import { apiUrl, callApi, saveFile } from './api';
import { currentKey } from './api-key';
import { useAction } from './use-api';

export interface DownloadProps {
  path: string;
  /** The saved file's. */
  name: string;
  children: ComponentChildren;
}

/** A link to a file of the API. Where no key is needed the browser streams it to disk by itself. */
export function Download({ path, name, children }: DownloadProps): VNode {
  const fetching = useAction(async () => saveFile(name, await (await callApi(path)).blob()));
  const fetchWithKey = (event: Event): void => {
    if (currentKey() === null) return;
    event.preventDefault();
    fetching.run();
  };
  return (
    <>
      <a href={apiUrl(path)} download={name} title={name} onClick={fetchWithKey}>
        {fetching.busy ? 'Fetching…' : children}
      </a>
      {fetching.error && <Notice tone="bad">{fetching.error.message}</Notice>}
    </>
  );
}
