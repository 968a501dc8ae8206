/**
 * What an app's Node is started with. On a large machine V8 lets its young generation grow to 128 MB, and the
 * buffers that await a collection grow with it. The flag cannot be set once Node runs.
 */
export const NODE_FLAGS = ['--max-semi-space-size=16'];
