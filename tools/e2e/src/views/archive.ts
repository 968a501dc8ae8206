import type { RunningApp } from '../kit/running-app';

export interface ArchivedLine {
  partition: number;
  offset: number;
  appendedAt: string;
  reason?: string;
  event: Record<string, unknown>;
}

/** Every line that S3 holds of a topic, read through the view builder's own routes. */
export async function archivedLines(
  views: RunningApp,
  topic: string,
  dropped = false,
): Promise<ArchivedLine[]> {
  const { hours } = await views.json<{ hours: { hour: string }[] }>(`/api/views/${topic}?dropped=${dropped}`);
  const texts = await Promise.all(
    hours.map(async ({ hour }) =>
      (await views.fetch(`/api/views/${topic}/${hour}?dropped=${dropped}`)).text(),
    ),
  );
  return texts
    .flatMap((text) => text.split('\n').slice(0, -1))
    .map((line) => JSON.parse(line) as ArchivedLine);
}
