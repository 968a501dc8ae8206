import { parseConfig, type Settings } from '@trimodal/config';
import { servicesElsewhere } from '../hub/servers';
import { yellowFoxUrl } from './drivers/yellowfox';

/** What the demo sets on top of the local hub's own settings. */
export function demoSettings(local: Settings, user: Settings): Settings {
  const elsewhere = servicesElsewhere(user);
  if (elsewhere.length > 0) {
    throw new Error(
      `The demo would send generated traffic to your own services. Run it without ${elsewhere.join(' and ')}.`,
    );
  }

  const { database, topics } = parseConfig(local, user);
  return {
    road: { sources: [{ sourceFamily: 'YELLOWFOX_DB', url: yellowFoxUrl(database.url) }] },
    views: {
      flushInterval: '1m',
      // The page opens on the first. Trains are archived by when they were reported, so they start with one hour.
      topics: [{ topic: topics.runtimeEvents.name }, { topic: topics.trainEvents.name }],
    },
    // A demo that is left running must not fill the disk.
    sea: { publishedHistory: 3, historyRetention: '2d' },
    topics: { nmea: { retention: '7d' }, aisMessages: { retention: '6h' } },
  };
}
