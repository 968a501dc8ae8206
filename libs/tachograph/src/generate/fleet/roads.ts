/** A town, or a border post: a road enters a country at the first of its towns. */
export interface Town {
  name: string;
  country: string;
  latitude: number;
  longitude: number;
  /** From the road's first town, which is the depot. */
  alongKm: number;
}

export type Road = Town[];

const KM_PER_DEGREE = 111.2;
/** Motorways are about this much longer than the straight lines between their towns. */
const DETOUR = 1.15;

function road(...stops: [name: string, country: string, latitude: number, longitude: number][]): Road {
  let alongKm = 0;
  return stops.map(([name, country, latitude, longitude], i) => {
    const [, , lastLatitude, lastLongitude] = stops[Math.max(i - 1, 0)];
    const east = (longitude - lastLongitude) * Math.cos((latitude * Math.PI) / 180);
    alongKm += Math.round(Math.hypot(latitude - lastLatitude, east) * KM_PER_DEGREE * DETOUR);
    return { name, country, latitude, longitude, alongKm };
  });
}

// prettier-ignore
export const ROADS: Road[] = [
  road(
    ['Prague', 'CZ', 50.05, 14.29], ['Plzeň', 'CZ', 49.7, 13.4], ['Waidhaus', 'DE', 49.64, 12.5],
    ['Amberg', 'DE', 49.4, 11.85], ['Nuremberg', 'DE', 49.39, 11.06], ['Crailsheim', 'DE', 49.17, 10.07],
    ['Heilbronn', 'DE', 49.18, 9.2], ['Karlsruhe', 'DE', 49.0, 8.44], ['Strasbourg', 'FR', 48.57, 7.79],
    ['Mulhouse', 'FR', 47.76, 7.33], ['Besançon', 'FR', 47.27, 5.98], ['Beaune', 'FR', 47.01, 4.86],
    ['Mâcon', 'FR', 46.3, 4.8], ['Lyon', 'FR', 45.72, 4.9], ['Valence', 'FR', 44.91, 4.88],
    ['Orange', 'FR', 44.13, 4.79], ['Montpellier', 'FR', 43.58, 3.89], ['Narbonne', 'FR', 43.16, 2.98],
    ['La Jonquera', 'ES', 42.44, 2.87], ['Girona', 'ES', 41.97, 2.78], ['Barcelona', 'ES', 41.34, 2.12],
  ),
  road(
    ['Hamburg', 'DE', 53.5, 10.02], ['Bremen', 'DE', 53.05, 8.88], ['Osnabrück', 'DE', 52.3, 7.99],
    ['De Lutte', 'NL', 52.32, 7.02], ['Apeldoorn', 'NL', 52.18, 5.99], ['Utrecht', 'NL', 52.07, 5.14],
    ['Breda', 'NL', 51.57, 4.8], ['Meer', 'BE', 51.48, 4.73], ['Antwerp', 'BE', 51.2, 4.42],
    ['Ghent', 'BE', 51.03, 3.73], ['Tourcoing', 'FR', 50.75, 3.17], ['Arras', 'FR', 50.28, 2.87],
    ['Paris', 'FR', 48.86, 2.42], ['Orléans', 'FR', 47.91, 1.85], ['Tours', 'FR', 47.39, 0.7],
    ['Poitiers', 'FR', 46.59, 0.3], ['Saintes', 'FR', 45.75, -0.66], ['Bordeaux', 'FR', 44.83, -0.53],
  ),
  road(
    ['Warsaw', 'PL', 52.19, 20.86], ['Stryków', 'PL', 51.9, 19.62], ['Konin', 'PL', 52.16, 18.25],
    ['Poznań', 'PL', 52.35, 16.88], ['Świebodzin', 'PL', 52.3, 15.54], ['Frankfurt (Oder)', 'DE', 52.31, 14.55],
    ['Michendorf', 'DE', 52.3, 13.02], ['Magdeburg', 'DE', 52.19, 11.6], ['Hanover', 'DE', 52.42, 9.75],
    ['Bielefeld', 'DE', 51.96, 8.56], ['Dortmund', 'DE', 51.48, 7.55], ['Cologne', 'DE', 50.98, 6.92],
    ['Raeren', 'BE', 50.71, 6.11], ['Liège', 'BE', 50.67, 5.57], ['Brussels', 'BE', 50.87, 4.45],
  ),
  road(
    ['Munich', 'DE', 48.09, 11.63], ['Rosenheim', 'DE', 47.81, 12.12], ['Kufstein', 'AT', 47.6, 12.18],
    ['Innsbruck', 'AT', 47.26, 11.43], ['Brenner', 'IT', 47.0, 11.51], ['Bolzano', 'IT', 46.48, 11.32],
    ['Trento', 'IT', 46.08, 11.1], ['Verona', 'IT', 45.41, 10.92], ['Modena', 'IT', 44.66, 10.85],
    ['Bologna', 'IT', 44.49, 11.25], ['Florence', 'IT', 43.81, 11.16], ['Arezzo', 'IT', 43.44, 11.78],
    ['Orvieto', 'IT', 42.72, 12.14], ['Rome', 'IT', 41.91, 12.61], ['Naples', 'IT', 40.88, 14.32],
  ),
];

export function pointOn(towns: Road, alongKm: number): Pick<Town, 'country' | 'latitude' | 'longitude'> {
  const passed = towns.findLastIndex((town) => town.alongKm <= alongKm);
  const [last, next = last] = towns.slice(passed, passed + 2);
  const share = (alongKm - last.alongKm) / (next.alongKm - last.alongKm || 1);
  const between = (a: number, b: number): number => Math.round((a + (b - a) * share) * 1e5) / 1e5;
  return {
    country: last.country,
    latitude: between(last.latitude, next.latitude),
    longitude: between(last.longitude, next.longitude),
  };
}
