import type { EplSource } from '@trimodal/epl';
import type { Module, ModuleContext, Plan } from '../module';
import type { Parameter } from '../parameters';
import { HOUR_MS } from '../time';
import { type OwnModuleEntry, type PlanFile, readPlanFile } from './plan-file';

/** A file of the operator's folder. Each `.yaml` file is a plan, and names the other files that it uses. */
export interface OperatorFile {
  name: string;
  text: string;
  /** The default export of a script (see `isScript`), which the app has imported. */
  exported?: unknown;
}

/** What an operator's plan can build on. */
export interface BuiltIns {
  modules: readonly Module[];
  eplModule(key: string, file: EplSource, statement: string): Module;
}

/** What a script exports by default. */
interface Script {
  description?: string;
  /** The keys of the built-in modules whose output it reads. */
  needs?: string[];
  parameters?: Parameter[];
  columns?: string[];
  run(context: ModuleContext): unknown;
}

export function isScript(fileName: string): boolean {
  return /\.m?[jt]s$/.test(fileName);
}

/** @throws an Error that names the file at fault */
export function operatorPlans(files: readonly OperatorFile[], builtIns: BuiltIns): Plan[] {
  return files
    .filter(({ name }) => /\.ya?ml$/i.test(name))
    .map(({ name, text }) => {
      try {
        return buildPlan(readPlanFile(text), files, builtIns);
      } catch (error) {
        throw new Error(`${name}: ${(error as Error).message}`, { cause: error });
      }
    });
}

/** Its result holds the output of each of the operator's own modules, by key. The last one's is the main table. */
function buildPlan(
  plan: PlanFile,
  files: readonly OperatorFile[],
  builtIns: BuiltIns,
): Plan<Record<string, unknown>> {
  const listed = plan.modules.map((entry) =>
    typeof entry === 'string' ? builtInModule(entry, builtIns) : ownModule(entry, files, builtIns),
  );
  const own = listed.filter((module) => !builtIns.modules.includes(module));
  const last = own.at(-1);
  if (!last) throw new Error('modules must include one of your own, as {key, file, statement}');

  const modules = [...new Set(listed.flatMap(afterItsNeeds))];
  const repeated = modules.find(
    (module, index) => modules.findIndex(({ key }) => key === module.key) < index,
  );
  if (repeated) throw new Error(`Two modules have the key ${repeated.key}`);

  const marginMs = plan.marginHours * HOUR_MS;
  return {
    key: plan.key,
    aliases: plan.aliases,
    description: plan.description,
    strategies: plan.strategies,
    input: { domains: plan.domains, beforeMs: marginMs, afterMs: marginMs },
    modules,
    result: (context) => Object.fromEntries(own.map((module) => [module.key, context.outputOf(module)])),
    table: { columns: last.columns ?? [], rows: (result) => [result[last.key] ?? []].flat() },
  };
}

function afterItsNeeds(module: Module): Module[] {
  return [...(module.needs ?? []).flatMap(afterItsNeeds), module];
}

function builtInModule(key: string, { modules }: BuiltIns): Module {
  const module = modules.find((candidate) => candidate.key === key);
  if (module) return module;
  const keys = new Set(modules.map((candidate) => candidate.key));
  throw new Error(`There is no built-in module ${key}; the modules are ${[...keys].join(', ')}`);
}

function ownModule(
  { key, file: name, statement }: OwnModuleEntry,
  files: readonly OperatorFile[],
  builtIns: BuiltIns,
): Module {
  const file = files.find((candidate) => candidate.name === name);
  if (!file) throw new Error(`The folder has no file ${name}`);
  if (isScript(name)) return scriptModule(key, file, builtIns);
  if (statement === undefined)
    throw new Error(`The module ${key} must name the statement of ${name} that gives its rows`);
  return builtIns.eplModule(key, file, statement);
}

function scriptModule(key: string, file: OperatorFile, builtIns: BuiltIns): Module {
  const script = file.exported as Script | undefined;
  if (typeof script?.run !== 'function')
    throw new Error(`${file.name} must export by default an object with run()`);
  const incomplete = script.parameters?.some(({ name, accepts }: Partial<Parameter>) => !name || !accepts);
  if (incomplete) throw new Error(`Each parameter of ${file.name} must have a name and accepts()`);
  return {
    key,
    engine: 'TYPESCRIPT',
    description: script.description ?? `The script ${file.name}.`,
    parameters: script.parameters,
    columns: script.columns,
    needs: script.needs?.map((needed) => builtInModule(needed, builtIns)),
    run: (context) => script.run(context),
  };
}
