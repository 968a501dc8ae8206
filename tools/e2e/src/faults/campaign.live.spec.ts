import { APP_NAMES } from '@trimodal/config';
import { Campaign } from './campaign';
import { commitsEarly } from './commits-early';
import { killAfterCommit, killBetweenWriteAndCommit, loseReplies, none, poison } from './faults';
import { rail } from './rail';
import { road } from './road';
import { sea } from './sea';

async function withCampaign(options, work) {
  const campaign = new Campaign({ ...options, seed: 1 });
  try {
    await campaign.hub.open();
    await work(campaign);
  } finally {
    await campaign.hub.close();
  }
}

const together = (faults) => async (scene) => void (await Promise.all(faults.map((fault) => fault(scene))));

it(
  'loses nothing to poison, lost replies and a kill of every app between write and commit',
  () =>
    withCampaign({ modes: [rail, road, sea] }, async (campaign) => {
      const mishaps = together([poison, ...['kafka', 'database', 's3'].map(loseReplies)]);

      for (const fault of [none, mishaps, together(APP_NAMES.map(killBetweenWriteAndCommit))])
        expect(await campaign.run(fault)).toMatchObject({ inputs: 600, findings: [], crashes: [] });
    }),
  400_000,
);

it('finds out a build that commits early', () =>
  withCampaign(commitsEarly(), async (campaign) => {
    const { findings } = await campaign.run(killAfterCommit);

    expect(findings).toContainEqual(expect.objectContaining({ kind: 'lost', where: 'S3' }));
  }));
