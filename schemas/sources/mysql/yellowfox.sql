-- The reference layout of a YELLOWFOX_DB source. docs/road-sources.md describes each column of the view.
-- Times are in UTC.

-- The rows of get_d8_bookings.php. Its "date" is booked_at here, and its "key" is card_number.
CREATE TABLE yellowfox_d8_bookings (
  eventid varchar(64) PRIMARY KEY,
  booked_at datetime(3) NOT NULL,
  vehicle varchar(64) NOT NULL,
  card_number varchar(16),
  eventtype integer NOT NULL,
  state integer,
  ignition smallint,
  lat double,
  lon double,
  odometer_km double
);
CREATE INDEX yellowfox_bookings_by_vehicle ON yellowfox_d8_bookings (vehicle, booked_at);
CREATE INDEX yellowfox_bookings_by_card ON yellowfox_d8_bookings (card_number, booked_at);

-- The rows of get_pos.php.
CREATE TABLE yellowfox_positions (
  id bigint AUTO_INCREMENT PRIMARY KEY,
  utcdate datetime(3) NOT NULL,
  vehicle varchar(64) NOT NULL,
  lat double,
  lon double,
  speed double,
  ign smallint,
  km double
);
CREATE INDEX yellowfox_positions_by_vehicle ON yellowfox_positions (vehicle, utcdate);

CREATE VIEW yellowfox_records AS
  SELECT eventid AS row_id, booked_at AS occurred_at, vehicle, card_number, eventtype AS event_type, state,
         ignition, lat AS latitude, lon AS longitude, NULL AS speed_kmh, odometer_km
  FROM yellowfox_d8_bookings
  UNION ALL
  SELECT concat('p', id), utcdate, vehicle, NULL, NULL, NULL,
         ign, lat, lon, speed, km
  FROM yellowfox_positions;
