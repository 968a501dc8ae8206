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
  // No class refers to the file that holds the namespace, so the compiler would not find it.
  const sources = [source, join(dir, 'traininfo', 'package-info.java')];
  const compile = ['-encoding', 'UTF-8', '-cp', jars, '-sourcepath', dir, '-d', dir, ...sources];
  await runTool(await jdkTool('javac'), compile);
  return dir + delimiter + jars;
}
