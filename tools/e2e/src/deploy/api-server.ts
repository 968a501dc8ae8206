import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectOk, freePort, Program, runTool } from '@trimodal/cli/stack';
import { tool } from './tools';

export interface ApiServer {
  /** Points Helm and kubectl at it, and keeps them out of the user's home. */
  env: NodeJS.ProcessEnv;
  kubectl: (args: string[], input?: object) => Promise<string>;
  stop: () => Promise<void>;
}

/** A real Kubernetes API server. It validates and stores objects, and with no node it runs none of them. */
export async function startApiServer(dir: string): Promise<ApiServer> {
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const token = randomUUID();
  const file = (name: string, content: string | Buffer): string => {
    writeFileSync(join(dir, name), content);
    return join(dir, name);
  };
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signingKey = file('signing.key', privateKey.export({ type: 'sec1', format: 'pem' }));
  const cluster = {
    server: `https://127.0.0.1:${port}`,
    'certificate-authority': join(dir, 'apiserver.crt'),
  };
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  };
  const env = { HOME: dir, KUBECONFIG: file('kubeconfig', JSON.stringify(kubeconfig)) };
  const client = await tool('kubernetes', 'kubectl');
  const kubectl: ApiServer['kubectl'] = (args, input) =>
    runTool(client, args, { env, input: JSON.stringify(input) });

  const etcd = new Program({
    name: 'etcd',
    command: await tool('kubernetes', 'etcd'),
    args: [
      `--data-dir=${join(dir, 'etcd')}`,
      `--listen-client-urls=${etcdUrl}`,
      `--advertise-client-urls=${etcdUrl}`,
      `--listen-peer-urls=${peerUrl}`,
    ],
    log: join(dir, 'etcd.log'),
    expectReady: () => expectOk(`${etcdUrl}/health`),
  });
  const server = new Program({
    name: 'kube-apiserver',
    command: await tool('kubernetes', 'kube-apiserver'),
    args: [
      `--etcd-servers=${etcdUrl}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--secure-port=${port}`,
      `--cert-dir=${dir}`,
      `--token-auth-file=${file('tokens.csv', `${token},test,test,system:masters\n`)}`,
      `--service-account-key-file=${signingKey}`,
      `--service-account-signing-key-file=${signingKey}`,
      `--service-account-issuer=${cluster.server}`,
      '--service-cluster-ip-range=10.0.0.0/24',
    ],
    log: join(dir, 'kube-apiserver.log'),
    expectReady: () => kubectl(['get', '--raw=/readyz']),
  });
  await etcd.start();
  await server.start();
  return { env, kubectl, stop: () => server.kill().then(() => etcd.kill()) };
}
