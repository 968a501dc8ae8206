// What benchmarks and other suites use to call the gateway.
export * from './calls';
export * from './cxf';
