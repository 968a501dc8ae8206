/** ISO 3166-1 alpha-2 by tachograph nation code, from 1. */
// prettier-ignore
const COUNTRIES = [
  'AT', 'AL', 'AD', 'AM', 'AZ', 'BE', 'BG', 'BA', 'BY', 'CH', 'CY', 'CZ', 'DE', 'DK', 'ES', 'EE', 'FR', 'FI', 'LI',
  'FO', 'GB', 'GE', 'GR', 'HU', 'HR', 'IT', 'IE', 'IS', 'KZ', 'LU', 'LT', 'LV', 'MT', 'MC', 'MD', 'MK', 'NO', 'NL',
  'PT', 'PL', 'RO', 'SM', 'RU', 'SE', 'SK', 'SI', 'TM', 'TR', 'UA', 'VA', 'YU', 'ME', 'RS', 'UZ', 'TJ', 'KG', 'IL',
];

/** Codes such as "rest of the world" have no country. */
export function countryOf(nation: number): string | undefined {
  return COUNTRIES[nation - 1];
}

/** Zero, which means "none", for a country that has no code. */
export function nationOf(country: string): number {
  return COUNTRIES.indexOf(country) + 1;
}
