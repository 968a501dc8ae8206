export { type Authority, type AuthorityOptions, createAuthority, type Signers } from './authority';
export { type ApplicationContent, type CardContent, encodeCard } from './encode-card';
export { encodeUnit, type UnitContent } from './encode-unit';
export * from './fleet/generate-fleet';
export type { TrueActivity, TrueOffence, TruePosition } from './fleet/truth';
