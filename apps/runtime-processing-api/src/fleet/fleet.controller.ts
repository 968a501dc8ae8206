import { Controller, Delete, Get, NotFoundException, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ALL_TENANTS } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { Caller, CurrentCaller, Fails, Returns } from '@trimodal/service';
import { DriverKey, VehicleName } from '../requests/fields';
import { API, TenantScope } from '../requests/scope';
import { KnownSubjects } from '../sources/known-subjects';
import { eraseDriver } from './erase-driver';
import { Fleet } from './fleet';
import type { DriverList, Erasure, TenantList, VehicleList } from './responses';

class DriversQuery extends TenantScope {
  @DriverKey({ description: 'Only this driver.', optional: true })
  driverKey?: string;
}

class VehiclesQuery extends TenantScope {
  @VehicleName({ description: 'Only this vehicle.', optional: true })
  vehicleKey?: string;
}

class DriverPath {
  @DriverKey()
  driverKey!: string;
}

@ApiTags('Drivers and vehicles')
@Controller(API)
export class FleetController {
  constructor(
    private readonly database: Database,
    private readonly fleet: Fleet,
  ) {}

  @Get('tenants')
  @ApiOperation({ summary: 'The tenants that the key names, or else all that have data.' })
  @Returns('TenantList', 'By name.')
  async tenants(@CurrentCaller() caller: Caller): Promise<TenantList> {
    return { tenants: caller.reaches(ALL_TENANTS) ? await this.fleet.tenants() : [...caller.tenants].sort() };
  }

  @Get('drivers')
  @ApiOperation({ summary: 'The drivers, with their last download, the next one due, gaps and card expiry.' })
  @Returns('DriverList', 'By key.')
  async drivers(@Query() { tenantKey, driverKey }: DriversQuery): Promise<DriverList> {
    return { drivers: await this.fleet.drivers(tenantKey, driverKey) };
  }

  @Get('vehicles')
  @ApiOperation({ summary: 'The vehicles, with their last download, the next one due and gaps.' })
  @Returns('VehicleList', 'By key.')
  async vehicles(@Query() { tenantKey, vehicleKey: name }: VehiclesQuery): Promise<VehicleList> {
    const vehicleKey = name && ((await KnownSubjects.of(this.database, tenantKey)).vehicleKey(name) ?? name);
    return { vehicles: await this.fleet.vehicles(tenantKey, vehicleKey) };
  }

  @Delete('drivers/:driverKey')
  @ApiOperation({
    summary: 'Erase a driver.',
    description:
      "Deletes the driver's events, card downloads and stored results. Downloads of vehicle units, source databases and Kafka topics are not changed.",
  })
  @Returns('Erasure', 'What was deleted.')
  @Fails(404, 'The hub holds nothing of this driver.')
  async erase(@Query() { tenantKey }: TenantScope, @Param() { driverKey }: DriverPath): Promise<Erasure> {
    const erasure = await this.database.transaction((sql) => eraseDriver(sql, tenantKey, driverKey));
    if (Object.values(erasure).some((count) => typeof count === 'number' && count > 0)) return erasure;
    throw new NotFoundException(`The tenant "${tenantKey}" has no driver ${driverKey}`);
  }
}
