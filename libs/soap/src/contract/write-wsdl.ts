import { escapeXml } from '../xml/escape';
import type { Contract, Message, Operation } from './contract';

/** One self-contained WSDL 1.1 document, document/literal over HTTP. */
export function writeWsdl(contract: Contract, address: string): string {
  const { name, namespace, xsd, operations, fault } = contract;
  const schema = xsd.replace(/^<\?xml.*?\?>/, '').trim();
  const messages = [...operations.flatMap(({ request, response }) => [request, response]), fault];

  const message = ({ element }: Message): string => `
  <wsdl:message name="${element}">
    <wsdl:part name="${element === fault.element ? 'fault' : 'parameters'}" element="tns:${element}"/>
  </wsdl:message>`;

  const abstractOperation = ({ name, request, response }: Operation): string => `
    <wsdl:operation name="${name}">
      <wsdl:input message="tns:${request.element}"/>
      <wsdl:output message="tns:${response.element}"/>
      <wsdl:fault name="${fault.element}" message="tns:${fault.element}"/>
    </wsdl:operation>`;

  const boundOperation = ({ name }: Operation): string => `
    <wsdl:operation name="${name}">
      <soap:operation soapAction="${name}" style="document"/>
      <wsdl:input><soap:body use="literal"/></wsdl:input>
      <wsdl:output><soap:body use="literal"/></wsdl:output>
      <wsdl:fault name="${fault.element}"><soap:fault name="${fault.element}" use="literal"/></wsdl:fault>
    </wsdl:operation>`;

  return `<?xml version="1.0" encoding="UTF-8"?>
<wsdl:definitions xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/"
                  xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
                  xmlns:tns="${namespace}"
                  targetNamespace="${namespace}"
                  name="${name}Service">

  <wsdl:types>
${schema.replace(/^(?=.)/gm, '    ')}
  </wsdl:types>
${messages.map(message).join('')}

  <wsdl:portType name="${name}PortType">${operations.map(abstractOperation).join('')}
  </wsdl:portType>

  <wsdl:binding name="${name}Binding" type="tns:${name}PortType">
    <soap:binding style="document" transport="http://schemas.xmlsoap.org/soap/http"/>${operations.map(boundOperation).join('')}
  </wsdl:binding>

  <wsdl:service name="${name}Service">
    <wsdl:port name="${name}Port" binding="tns:${name}Binding">
      <soap:address location="${escapeXml(address)}"/>
    </wsdl:port>
  </wsdl:service>
</wsdl:definitions>
`;
}
