import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, HttpException } from '@nestjs/common';
import { BaseExceptionFilter } from '@nestjs/core';
import { Refusal } from './refusal';

@Catch(Refusal)
export class RefusalFilter extends BaseExceptionFilter {
  override catch({ status, reason }: Refusal, host: ArgumentsHost): void {
    super.catch(
      new HttpException({ message: reason, error: STATUS_CODES[status], statusCode: status }, status),
      host,
    );
  }
}
