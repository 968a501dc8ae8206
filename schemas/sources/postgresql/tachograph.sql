-- The reference layout of a TACHOGRAPH_DB source. docs/road-sources.md describes each column.
-- A row is one interval, or one snapshot.
CREATE TABLE tachograph_records (
  row_id varchar(200) PRIMARY KEY,
  source_kind varchar(20) NOT NULL DEFAULT 'DRIVER_CARD',
  extraction_code varchar(40) NOT NULL DEFAULT 'CARD_ACTIVITY',
  event_domain varchar(40) NOT NULL DEFAULT 'DRIVER_ACTIVITY',
  event_type varchar(80) NOT NULL,
  started_at timestamptz NOT NULL,
  ended_at timestamptz,
  driver_key varchar(80),
  vehicle_key varchar(80),
  vin varchar(17),
  card_slot varchar(10),
  crew boolean,
  manual_entry boolean,
  latitude double precision,
  longitude double precision,
  odometer_km double precision,
  end_odometer_km double precision,
  country varchar(2),
  download_last_record_at timestamptz
);
CREATE INDEX tachograph_records_by_driver ON tachograph_records (driver_key, started_at, ended_at);
CREATE INDEX tachograph_records_by_vehicle ON tachograph_records (vehicle_key, started_at, ended_at);
