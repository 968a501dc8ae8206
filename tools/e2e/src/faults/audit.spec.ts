import { Audit } from './audit';
import { Ledger } from './ledger';

const kinds = ({ findings }) => findings.map(({ kind, what }) => `${kind} ${what}`);

it('tells what is lost from what is duplicated or invented', () => {
  const audit = new Audit(new Ledger());

  audit.exactly('S3', ['a', 'b', 'b', 'c', 'd'], ['b', 'c', 'c', 'd', 'e']);

  expect(kinds(audit)).toEqual(['lost a', 'lost b', 'duplicated c', 'invented e']);
});

it('allows a second copy of an input only after an attempt whose outcome is unknown', async () => {
  const ledger = new Ledger();
  const attempts = { unsure: ['unknown', 'acknowledged'], refused: ['failed', 'acknowledged'] };
  for (const [id, outcomes] of Object.entries(attempts))
    await ledger.deliver({ id, send: async () => outcomes.shift() });
  const audit = new Audit(ledger);

  audit.arrived('topic', ['unsure', 'refused'], ['unsure', 'unsure', 'refused', 'refused']);

  expect([kinds(audit), audit.repeats]).toEqual([['duplicated refused'], 1]);
});
