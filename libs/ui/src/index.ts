// What renders in Node as well as in a browser. `@trimodal/ui/page` adds what needs a browser.
export * from './format';
export * from './names';
export * from './parts/card';
export * from './parts/facts';
export * from './parts/notices';
export * from './styles';
