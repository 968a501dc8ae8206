import type { Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { AppName, Config } from '@trimodal/config';
import type { TopicSpec } from '@trimodal/kafka';

export interface TopicUse {
  topic: TopicSpec;
  actions: ('send' | 'receive')[];
  description: string;
  /** What a record's value is: types of the contract, or `text`. Empty for any JSON. */
  values: string[] | 'text';
}

/** All that tells one app from another. */
export interface ServiceDefinition {
  name: AppName;
  /** Opens `/docs`, in Markdown. */
  description: string;
  module: Type;
  /** `schemas/<name>.schema.json`, which `npm run generate` derives from the app's `contract.ts`. */
  contract: { definitions: Record<string, object> };
  /** These are created if missing, and make up the AsyncAPI document. */
  topics: (config: Config) => TopicUse[];
  /** The largest request body that Fastify's own parsers take. Default: 1 MB. */
  bodyLimitBytes?: number;
  /** For content-type parsers and Fastify plugins. */
  configure?: (app: NestFastifyApplication, config: Config) => void | Promise<void>;
  /** Describes the routes that such a plugin adds. */
  pluginPaths?: OpenAPIObject['paths'];
}
