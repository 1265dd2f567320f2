import type { FunctionDefinition } from '../catalog/function-definition.ts';
import { returnsText } from '../catalog/signature.ts';
import type { Dialect } from './dialect.ts';
import type { Signature } from './editor-support.ts';

type Described = Pick<FunctionDefinition, 'name' | 'kind' | 'parameters' | 'returns' | 'comment'> &
  Pick<Signature, 'schema'>;

export function definitionSignature(definition: Described, typeName: Dialect['typeName']): Signature {
  const { schema, name, kind, parameters, comment } = definition;
  return {
    schema,
    name,
    kind,
    parameters: parameters.map((parameter) => ({ ...parameter, type: typeName(parameter.type) })),
    returns: returnsText(definition, typeName),
    description: comment,
  };
}
