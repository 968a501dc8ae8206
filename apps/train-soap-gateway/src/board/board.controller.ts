import { Controller, Get, NotFoundException, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { TrainStatus } from '@trimodal/schemas/train-info.generated';
import { Fails, pageOf, Returns } from '@trimodal/service';
import { StatusStore } from '../status/status.store';
import { BoardStore } from './board.store';
import { MovementsQuery, PageQuery, TrainsQuery } from './page-query';
import type { StationPage, StatusPage } from './pages';

@ApiTags('Trains and stations')
@Controller('api')
export class BoardController {
  constructor(
    private readonly statuses: StatusStore,
    private readonly boards: BoardStore,
  ) {}

  @Get('trains')
  @ApiOperation({ summary: "Every train's status" })
  @Returns('StatusPage', 'By train number.')
  async trains(@Query() { cursor = '', limit, search = '' }: TrainsQuery): Promise<StatusPage> {
    return pageOf(
      await this.statuses.after(cursor, limit + 1, search),
      limit,
      ({ trainNumber }) => trainNumber,
    );
  }

  @Get('trains/:trainNumber')
  @ApiOperation({ summary: "One train's status" })
  @ApiParam({ name: 'trainNumber', example: 'IC 101' })
  @Returns('TrainStatus', 'What GetTrainStatus answers.')
  @Fails(404, 'No movement of the train is known.')
  async train(@Param('trainNumber') trainNumber: string): Promise<TrainStatus> {
    const status = await this.statuses.of(trainNumber);
    if (!status) throw new NotFoundException(`No movement of the train "${trainNumber}" is known`);
    return status;
  }

  @Get('trains/:trainNumber/journey')
  @ApiOperation({ summary: "A train's arrivals and departures, with their delays" })
  @ApiParam({ name: 'trainNumber', example: 'IC 101' })
  @Returns('StatusPage', 'The latest first, with corrections applied.')
  journey(@Param('trainNumber') trainNumber: string, @Query() page: MovementsQuery): Promise<StatusPage> {
    return this.boards.movements('train_number', trainNumber, page);
  }

  @Get('stations')
  @ApiOperation({ summary: 'Every station at which a train was reported' })
  @Returns('StationPage', 'By station code.')
  stations(@Query() page: PageQuery): Promise<StationPage> {
    return this.boards.stations(page);
  }

  @Get('stations/:code/board')
  @ApiOperation({ summary: "A station's arrivals and departures" })
  @ApiParam({ name: 'code', example: 'CTR' })
  @Returns('StatusPage', 'The latest first, with corrections applied.')
  board(@Param('code') code: string, @Query() page: MovementsQuery): Promise<StatusPage> {
    return this.boards.movements('station_code', code, page);
  }
}
