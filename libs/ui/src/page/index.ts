// What a page needs in a browser. `@trimodal/ui` has the parts that also render in Node.
export * from './api';
export * from './copy';
export * from './loaded';
export * from './route';
export * from './shell';
export * from './use-api';
