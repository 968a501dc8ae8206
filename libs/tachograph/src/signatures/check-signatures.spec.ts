import { decodeTachograph, readRootKeys, summarize } from '..';
import { aCard, aDay, aUnit, change, DATE } from '../fixtures';
import { createAuthority, encodeCard, encodeUnit } from '../generate';

const changes = [change('00:00', 'BREAK_REST'), change('06:00', 'DRIVE')];
const DRIVE_WORD = Buffer.from('00001968', 'hex');
const card = (generation) => (signers?) =>
  encodeCard(aCard({ days: [aDay(DATE, ...changes)] }, { generation }), signers);
const unit = (generation) => (signers?) => encodeUnit(aUnit({ changes }, generation), signers);
const check = (bytes, { rootKeyFiles }) => decodeTachograph(bytes, readRootKeys(rootKeyFiles));
const statusOf = (bytes, authority) => summarize(check(bytes, authority)).signatureStatus;

const authority = createAuthority();
const expiredBefore = createAuthority({ validTo: '2026-05-01T00:00:00Z' });
const expiredAfter = createAuthority({ validTo: '2026-05-07T00:00:00Z' });

describe.each([
  ['a Gen1 card', card('gen1'), 'gen1.days'],
  ['a Gen2 card', card('gen2v2'), 'gen2.days'],
  ['a Gen1 unit', unit('gen1'), 'activities'],
  ['a Gen2 v1 unit', unit('gen2v1'), 'activities'],
  ['a Gen2 v2 unit', unit('gen2v2'), 'activities'],
])('%s', (_, encode, activities) => {
  it('is valid under its root', () => {
    expect(statusOf(encode(authority.signers), authority)).toBe('valid');
  });

  it('is invalid in just the part where driving was turned into rest', () => {
    const bytes = encode(authority.signers);
    bytes[bytes.lastIndexOf(DRIVE_WORD) + 2] &= ~0x18;
    const file = check(bytes, authority);

    expect(file.signatures.filter(({ status }) => status !== 'valid')).toMatchObject([
      { part: activities, status: 'invalid' },
    ]);
    expect(summarize(file).warnings[0]).toContain(`Invalid signature of ${activities}`);
  });

  it('is invalid if another authority signed it', () => {
    expect(statusOf(encode(expiredAfter.signers), authority)).toBe('invalid');
  });

  it('is unchecked without root keys or without certificates', () => {
    expect(statusOf(encode(authority.signers), { rootKeyFiles: [] })).toBe('unchecked');
    expect(statusOf(encode(), authority)).toBe('unchecked');
  });

  it('stays valid when its certificate expired after the download, but not before', () => {
    expect(statusOf(encode(expiredAfter.signers), expiredAfter)).toBe('valid');
    expect(statusOf(encode(expiredBefore.signers), expiredBefore)).toBe('invalid');
  });
});

it.each([
  ['P-521', 'brainpoolP384r1', 'P-256'],
  ['brainpoolP512r1', 'P-384', 'brainpoolP256r1'],
])('follows a chain from %s over %s to %s', (...curves) => {
  const mixed = createAuthority({ curves: curves as [string, string, string] });

  expect(statusOf(unit('gen2v2')(mixed.signers), mixed)).toBe('valid');
});

it('reaches a newer root through the link certificate that a card carries and a unit does not', () => {
  const linked = createAuthority({ linked: true });

  expect(statusOf(card('gen2v2')(linked.signers), linked)).toBe('valid');
  expect(check(unit('gen2v2')(linked.signers), linked).signatures[0]).toMatchObject({
    status: 'unchecked',
    reason: 'Root key FD45432002FFFF01 was not given',
  });
});

it('does not call a card valid from which a signature was removed', () => {
  const bytes = card('gen1')(authority.signers);

  expect(statusOf(bytes.subarray(0, -(5 + 128)), authority)).toBe('unchecked');
});

it('takes only roots from the files of a key folder', () => {
  const { gen1, gen2 } = authority.signers;
  const others = [
    gen1.certificates.memberState,
    gen2.certificates.memberState,
    Buffer.alloc(144, 65),
    Buffer.alloc(0),
  ];

  expect(readRootKeys([...others, ...authority.rootKeyFiles]).map(({ scheme }) => scheme)).toEqual([
    'gen1',
    'gen2',
  ]);
});
