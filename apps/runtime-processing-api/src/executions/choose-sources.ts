import type { RoadConfig } from '@trimodal/config';
import { SOURCE_FAMILIES } from '@trimodal/events';
import { Refusal } from '../requests/refusal';
import { databaseOf, noSuchDatabase, type SourceChoice } from '../sources/sources';
import type { SourceInput, SourceSelection } from './requests';

const FILES = 'TACHOGRAPH_FILE_SESSION';

export interface ChosenSources {
  choice: SourceChoice;
  /** Sessions that were named on the hub's backend. Once imported, their files give the hub's events of them. */
  mustBeImported: string[];
  warnings: string[];
}

/** What is wrong between the fields of a selection, each of which is sound. */
export function selectionProblems(selection: SourceSelection, path: string): string[] {
  const { sourceInputs, sourceFamilies, sessionIds } = selection;
  if (sourceInputs) {
    const shorthand = (['sourceFamilies', 'eventBackend', 'sessionIds'] as const).filter(
      (name) => selection[name],
    );
    return [
      ...shorthand.map((name) => `${path}${name} must not be given beside sourceInputs`),
      ...sourceInputs.flatMap((input, index) => inputProblems(input, `${path}sourceInputs.${index}.`)),
    ];
  }
  if (sessionIds && sourceFamilies?.includes(FILES) === false)
    return [`${path}sessionIds are only for ${FILES}`];
  return inputsOf(selection).flatMap((input) => inputProblems(input, path));
}

function inputProblems({ sourceFamily, eventBackend, sessionIds }: SourceInput, path: string): string[] {
  if (sourceFamily !== FILES) return sessionIds ? [`${path}sessionIds are only for ${FILES}`] : [];
  return eventBackend === 'SOURCE_DB' && !sessionIds
    ? [`${path}sessionIds must name the sessions to read`]
    : [];
}

function inputsOf({
  sourceInputs,
  sourceFamilies,
  eventBackend,
  sessionIds,
}: SourceSelection): SourceInput[] {
  const unnamed = sessionIds
    ? ([FILES] as const)
    : SOURCE_FAMILIES.filter((one) => one !== FILES || eventBackend !== 'SOURCE_DB');
  return (
    sourceInputs ??
    (sourceFamilies ?? unnamed).map((sourceFamily) => ({
      sourceFamily,
      eventBackend,
      sessionIds: sourceFamily === FILES ? sessionIds : undefined,
    }))
  );
}

/** @throws Refusal where nothing is left to read */
export function chooseSources(selection: SourceSelection, road: RoadConfig): ChosenSources {
  const { tenantKey } = selection;
  const inputs = inputsOf(selection);
  const sessionsOf = (some: SourceInput[]): string[] =>
    distinct(some.flatMap((input) => input.sessionIds ?? []));
  const direct = inputs.filter((input) => input.eventBackend === 'SOURCE_DB');
  const databases = distinct(direct.map((input) => input.sourceFamily).filter((family) => family !== FILES));
  const choice = {
    tenantKey,
    sessionIds: sessionsOf(inputs),
    hubFamilies: distinct(
      inputs.filter((one) => !direct.includes(one) && !one.sessionIds).map((one) => one.sourceFamily),
    ),
    databases: databases.filter((family) => databaseOf(road, tenantKey, family)),
  };
  const warnings = databases
    .filter((family) => !choice.databases.includes(family))
    .map((family) => noSuchDatabase(road, tenantKey, family));
  if (choice.sessionIds.length + choice.hubFamilies.length + choice.databases.length === 0) {
    throw new Refusal(404, warnings.join('. '));
  }
  return {
    choice,
    warnings,
    mustBeImported: sessionsOf(inputs.filter((one) => one.eventBackend === 'EVENTHUB_DB')),
  };
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}
