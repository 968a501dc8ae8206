import { clientFault, excerpt, type SoapFault } from '../fault';
import { qualified, type XmlElement } from '../xml/parse-xml';
import type { Contract, Operation } from './contract';

/**
 * The operation that a request asks for. Its SOAPAction may be quoted, and may be a URI that ends in the
 * operation's name. Without one, the body's element decides.
 */
export function findOperation(contract: Contract, soapAction = '', payload?: XmlElement): Operation {
  const action = unquoted(soapAction.trim());
  const found = (): string => (payload ? qualified(payload) : 'nothing');
  const byBody =
    payload?.uri === contract.namespace
      ? contract.operations.find(({ request }) => request.element === payload.local)
      : undefined;
  if (action === '') {
    if (byBody) return byBody;
    throw unknown(
      contract,
      `There is no SOAPAction, and the Body holds ${found()}, which is no request in ${contract.namespace}.`,
    );
  }

  const byAction = contract.operations.find(({ name }) => endsInName(action, name));
  if (!byAction) throw unknown(contract, `The SOAPAction "${excerpt(action)}" is unknown.`);
  if (byAction !== byBody) {
    const wanted = qualified({ uri: contract.namespace, local: byAction.request.element });
    throw clientFault(
      'ACTION_MISMATCH',
      `The SOAPAction ${byAction.name} needs ${wanted} in the Body, which holds ${found()}.`,
    );
  }
  return byAction;
}

function unquoted(text: string): string {
  const isQuoted = text.length > 1 && `"'`.includes(text[0]) && text.endsWith(text[0]);
  return isQuoted ? text.slice(1, -1) : text;
}

function endsInName(action: string, name: string): boolean {
  return (
    action === name || (action.endsWith(name) && '/:#'.includes(action[action.length - name.length - 1]))
  );
}

function unknown({ operations }: Contract, cause: string): SoapFault {
  const known = operations.map(({ name }) => name).join(', ');
  return clientFault('UNKNOWN_ACTION', `${cause} The known actions are ${known}.`);
}
