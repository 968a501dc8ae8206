export { jdkTool, mavenClassPath } from './java';
export { expectOk, freePort } from './ports';
export { Program, type ProgramSpec } from './program';
export * from './temporary';
export { cachedTool } from './toolchain/cache';
export { condaEnvironment, pinnedEnvironment } from './toolchain/conda';
export { findOnPath, runTool } from './toolchain/processes';
