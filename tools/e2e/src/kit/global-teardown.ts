export default async function globalTeardown(): Promise<void> {
  if (!globalThis.startedServices) return;
  await globalThis.startedServices.dispose();
  // In watch mode, the next run starts its own.
  globalThis.startedServices = undefined;
  delete process.env.TRIMODAL_TEST_SERVICES;
}
