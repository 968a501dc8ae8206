import { clientFault, excerpt, type SoapFault } from '../fault';
import { qualified, type XmlElement } from '../xml/parse-xml';
import type { Contract, Operation } from './contract';

/**
 * The operation that a request asks for. Its SOAPAction may be quoted, and may be a URI that ends in the
 * operation's name. Without one, the body's element decides.
 */
export function findOperation(contract: Contract, soapAction = '', payload?: XmlElement): Operation {
  const action = soapAction.trim().replace(/^(["'])(.*)\1$/, '$2');
  const found = payload ? qualified(payload) : 'nothing';
  const byBody =
    payload?.uri === contract.namespace
      ? contract.operations.find(({ request }) => request.element === payload.local)
      : undefined;
  if (action === '') {
    if (byBody) return byBody;
    throw unknown(
      contract,
      `There is no SOAPAction, and the Body holds ${found}, which is no request in ${contract.namespace}.`,
    );
  }

  const name = action.split(/[/:#]/).pop();
  const byAction = contract.operations.find((operation) => operation.name === name);
  if (!byAction) throw unknown(contract, `The SOAPAction "${excerpt(action)}" is unknown.`);
  if (byAction !== byBody) {
    const wanted = qualified({ uri: contract.namespace, local: byAction.request.element });
    throw clientFault(
      'ACTION_MISMATCH',
      `The SOAPAction ${name} needs ${wanted} in the Body, which holds ${found}.`,
    );
  }
  return byAction;
}

function unknown({ operations }: Contract, cause: string): SoapFault {
  const known = operations.map(({ name }) => name).join(', ');
  return clientFault('UNKNOWN_ACTION', `${cause} The known actions are ${known}.`);
}
