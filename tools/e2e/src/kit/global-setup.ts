export default function globalSetup(): void {
  if (!process.env.TRIMODAL_TEST_SERVICES) throw new Error('Set TRIMODAL_TEST_SERVICES.');
}
