/** What an app's Node is started with. */
export const NODE_FLAGS = [
  // On a large machine V8 lets its young generation grow to 128 MB, and the buffers that await a collection with it.
  '--max-semi-space-size=16',
  // Once it has seen a batch outlive a collection, V8 would put every later one straight into the old generation.
  '--no-allocation-site-pretenuring',
];
