import { delimiter, join } from 'node:path';
import { jdkTool, mavenClassPath, runTool } from '@trimodal/cli/stack';
import { ROOT } from '../../kit/programs';

/** Generates classes from a WSDL with CXF's own tool, compiles `source` against them, and gives the class path. */
export async function compileWithCxf(source: string, wsdl: string, dir: string): Promise<string> {
  const jars = await mavenClassPath('cxf', join(ROOT, 'tools/e2e/src/gateway/cxf/pom.xml'));
  const generate = [
    'org.apache.cxf.tools.wsdlto.WSDLToJava',
    '-validate',
    '-p',
    'traininfo',
    '-d',
    dir,
    wsdl,
  ];
  await runTool(await jdkTool('java'), ['-cp', jars, ...generate]);
  await runTool(await jdkTool('javac'), [
    '-encoding',
    'UTF-8',
    '-cp',
    jars,
    '-sourcepath',
    dir,
    '-d',
    dir,
    source,
  ]);
  return dir + delimiter + jars;
}
