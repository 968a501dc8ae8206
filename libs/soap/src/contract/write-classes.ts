import type { Contract, Field, Operation, RecordType, SimpleType } from './contract';

/** TypeScript for a contract: a class for each record, and an interface with a method for each operation. */
export function writeClasses(contract: Contract): string {
  const declarations = [
    '// Generated from the XSD beside this file. Do not edit.',
    ...contract.simpleTypes.map(writeAlias),
    ...contract.recordTypes.map(writeClass),
    `export interface ${contract.name}PortType<Context> {\n${contract.operations.map(writeMethod).join('')}}`,
  ];
  return `${declarations.join('\n\n')}\n`;
}

function writeAlias({ name, base, values }: SimpleType): string {
  return `export type ${name} = ${values.map((value) => `'${value}'`).join(' | ') || primitive(base)};`;
}

function writeClass({ name, fields, documentation }: RecordType): string {
  return `${comment(documentation, '')}export class ${name} {\n${fields.map(writeField).join('')}}`;
}

function writeField({ name, type, optional, documentation }: Field): string {
  const typeName = type.name === type.base ? primitive(type.base) : type.name;
  return `${comment(documentation, '  ')}  ${name}${optional ? '?' : '!'}: ${typeName};\n`;
}

function writeMethod({ name, request, response }: Operation): string {
  return `  ${name}(request: ${request.type.name}, context: Context): Promise<${response.type.name}>;\n`;
}

function primitive(base: SimpleType['base']): string {
  return base === 'int' ? 'number' : 'string';
}

function comment(documentation: string | undefined, indent: string): string {
  return documentation ? `${indent}/** ${documentation} */\n` : '';
}
