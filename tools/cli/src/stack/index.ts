export { jdkTool, mavenClassPath } from './java';
export { expectOk, freePort, isPortFree } from './ports';
export { Program, type ProgramSpec } from './program';
export * from './temporary';
export { cachedTool } from './toolchain/cache';
export { condaEnvironment, pinnedEnvironment } from './toolchain/conda';
export { cacheDir } from './toolchain/folders';
export { runTool } from './toolchain/processes';
