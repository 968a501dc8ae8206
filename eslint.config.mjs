import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.spec.ts'];
const FRAMEWORKS = ['@nestjs/*', 'nestjs-pino', '@opentelemetry/*', 'typeorm', 'fastify'];
const DRIVERS = ['kafkajs', 'pg', '@aws-sdk/*'];
const LOG_CALL = 'CallExpression[callee.property.name=/^(debug|info|warn|error|fatal)$/]';

const interpolatedLogMessage = {
  selector: `${LOG_CALL}:matches([callee.object.name="log"], [callee.object.property.name="log"]) > :matches(TemplateLiteral[expressions.length>0], BinaryExpression)`,
  message: 'Put values in the fields, and keep the message constant.',
};
const clockRead = {
  selector:
    'CallExpression[callee.object.name="Date"][callee.property.name="now"], NewExpression[callee.name="Date"][arguments.length=0]',
  message: 'Pure libraries take the time as an argument.',
};
const kafkajs = { group: ['kafkajs', 'kafkajs/*'], message: 'Use @trimodal/kafka.' };

export default ts.config(
  { ignores: ['dist/', '.nx/', '.cache/', 'coverage/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    plugins: { '@nx': nx },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      'no-restricted-syntax': ['error', interpolatedLogMessage],
      'no-restricted-imports': ['error', { patterns: [kafkajs] }],
      '@nx/enforce-module-boundaries': [
        'error',
        {
          allow: ['@trimodal/schemas/**'],
          checkDynamicDependenciesExceptions: ['@trimodal/**'],
          // Tests everywhere use the kit in tools/e2e, which itself uses the libraries.
          ignoredCircularDependencies: [['e2e', '*']],
          depConstraints: [
            {
              sourceTag: 'pure',
              onlyDependOnLibsWithTags: ['pure'],
              bannedExternalImports: [...FRAMEWORKS, ...DRIVERS],
            },
            {
              sourceTag: 'plain',
              onlyDependOnLibsWithTags: ['pure', 'plain'],
              bannedExternalImports: FRAMEWORKS,
            },
            { sourceTag: 'nest', onlyDependOnLibsWithTags: ['pure', 'plain', 'nest'] },
            {
              sourceTag: 'browser',
              onlyDependOnLibsWithTags: ['pure'],
              bannedExternalImports: [...FRAMEWORKS, ...DRIVERS],
            },
            { sourceTag: 'app', onlyDependOnLibsWithTags: ['pure', 'plain', 'nest', 'browser'] },
            {
              sourceTag: 'cli',
              onlyDependOnLibsWithTags: ['pure', 'plain', 'browser'],
              bannedExternalImports: FRAMEWORKS,
            },
            {
              sourceTag: 'tool',
              onlyDependOnLibsWithTags: ['pure', 'plain', 'nest', 'browser', 'cli', 'tool'],
            },
          ],
        },
      ],
    },
  },
  {
    files: ['apps/**/*.ts', 'libs/**/*.ts'],
    ignores: [...TESTS, 'libs/config/**'],
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Only @trimodal/config reads the environment.' },
      ],
    },
  },
  {
    files: ['libs/{events,soap,ais,tachograph,epl,processing,plans}/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': ['error', clockRead],
      'no-restricted-imports': [
        'error',
        {
          patterns: [{ regex: '^node:(?!(crypto|buffer|zlib|util)$)', message: 'Pure libraries do no I/O.' }],
        },
      ],
    },
  },
  // The benchmarks' ceilings use kafkajs bare.
  { files: ['libs/kafka/**', 'tools/bench/**'], rules: { 'no-restricted-imports': 'off' } },
  {
    files: TESTS,
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
);
