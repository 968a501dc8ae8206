import { Empty } from '@trimodal/ui';
import { fromEvent } from 'file-selector';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface Props {
  tenant: string;
  onFiles: (files: File[]) => void;
}

/** Makes the whole window take dropped files and folders. */
export function DropTarget({ tenant, onFiles }: Props): VNode | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFileDrag = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        listening,
      );
    onFileDrag('dragover', () => setOver(true));
    onFileDrag('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    onFileDrag('drop', (event) => {
      setOver(false);
      void fromEvent(event).then((dropped) => onFiles(dropped as File[]));
    });
    return () => listening.abort();
  }, [onFiles]);
  return over ? <div class="drop-veil">Drop to import into “{tenant}”</div> : null;
}

export function FilePicker({
  onFiles,
  children,
}: Pick<Props, 'onFiles'> & { children: ComponentChildren }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = (): void => {
    onFiles([...input.current!.files!]);
    // Else choosing the same files again would be no change.
    input.current!.value = '';
  };
  return (
    <>
      <button class="primary" onClick={() => input.current!.click()}>
        {children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}

export function FirstFiles(): VNode {
  return (
    <div class="card drop-zone">
      <Empty title="Drop tachograph files here">
        <p>
          Downloads of driver cards and vehicle units (<code>.ddd</code>, <code>.esm</code>, <code>.tgd</code>
          , <code>.c1b</code>, <code>.v1b</code>), a folder of them, or a zip. Or choose them with{' '}
          <strong>Add files</strong>.
        </p>
        <p>
          Programs send events through the <a href="docs">API</a>. <code>trimodal up --demo</code> starts a
          hub with a generated fleet.
        </p>
      </Empty>
    </div>
  );
}
